"""Rendered hands through the shipped weights, from the deal to the shuffle."""

from dataclasses import replace
from itertools import chain as joined

import pytest

from tests.films import SHORT_DOMINO, SHORT_TRANQUE, filmed_hand, plain_hand
from tests.pictures import sorted_tiles
from tranque.app.labels import read_labels
from tranque.datasets.screenplay import Untidiness
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.scoring.chain import bad_joints
from tranque.scoring.rules import PRESETS
from tranque.scoring.tiles import canonical, flipped
from tranque.vision.live.events import ChainChanged, HandEnded, Passed
from tranque.vision.live.pipeline import follow

PAREJAS = PRESETS["parejas"]


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind) and getattr(event, "final", True)]


def watched(eyes, hand, **options):
    return list(follow(hand.frames(), eyes, hand.rules, **options))


@pytest.mark.parametrize(
    "mess",
    [
        "chain_pushed camera_bumped",
        "tile_taken_back light_changes partner_hides",
        "touched_tile elbows_on_the_table shown_in_turn",
        "losers_heap heap_by_the_chain",
    ],
)
def test_an_untidy_table_gives_one_right_and_sure_result(eyes, mess):
    hand = plain_hand(SHORT_DOMINO, untidiness=Untidiness(**dict.fromkeys(mess.split(), True)))
    events = watched(eyes, hand)
    (ended,) = of_kind(HandEnded, events)
    assert (ended.result.verdict, ended.result.doubts) == (hand.truth.verdict, ())
    assert hand.screenplay.ended < ended.time <= hand.screenplay.shuffled + 5
    assert ended.watched
    chains = of_kind(ChainChanged, events)
    truth = tuple(hand.truth.position.chain)
    longest = max((one.tiles for one in chains), key=len)
    assert longest in (truth, tuple(map(flipped, reversed(truth))))
    assert all(len(one.doubts) == len(bad_joints(one.tiles)) for one in chains)


def test_a_joint_that_does_not_match_is_pointed_out_until_it_is_taken_back(eyes):
    hand = plain_hand(SHORT_TRANQUE, untidiness=Untidiness(tile_taken_back=True))
    chains = [one for one in of_kind(ChainChanged, watched(eyes, hand)) if one.tiles]
    (wrong,) = (n for n, one in enumerate(chains) if one.doubts)
    assert [doubt.reason for doubt in chains[wrong].doubts] == ["bad_joint"]
    assert chains[wrong + 1].tiles == chains[wrong - 1].tiles


def test_the_arms_tell_who_opened_and_who_blocked(eyes):
    hand = plain_hand(SHORT_TRANQUE, PAREJAS.with_options({"tranque": "duel"}))
    (ended,) = of_kind(HandEnded, watched(eyes, hand))
    seen, truth = ended.result.position, hand.truth.position
    assert (seen.opener, seen.last, ended.result.sure) == (truth.opener, truth.last, True)
    assert ended.result.verdict == hand.truth.verdict
    assert set(ended.corners) == set(map(canonical, truth.tiles))


def test_the_seat_at_the_bottom_decides_the_pair(eyes):
    hand = plain_hand(SHORT_TRANQUE)
    (ended,) = of_kind(HandEnded, watched(eyes, hand, bottom="east"))
    assert {ended.result.hand.winner, hand.truth.hand.winner} == {"us", "them"}


def test_a_losers_hidden_tiles_are_known_from_the_sum(eyes):
    hand = plain_hand(SHORT_TRANQUE)
    hidden = set(map(canonical, hand.truth.position.hands["west"]))
    hand.screenplay.shots[:] = [
        replace(shot, pieces=tuple(one for one in shot.pieces if canonical(one.pips) not in hidden))
        for shot in hand.screenplay.shots
    ]
    (ended,) = of_kind(HandEnded, watched(eyes, hand))
    assert ended.result.verdict == hand.truth.verdict
    assert "tile_twice" not in {doubt.reason for doubt in ended.result.doubts}


def test_passes_that_the_rules_pay(eyes):
    hand = plain_hand(2520, PRESETS["dominicano"])
    paid = [(one.kind, one.seat, one.sure) for one in of_kind(Passed, watched(eyes, hand))]
    # No later move confirms the pass before the last tile, so that one is asked.
    assert paid == [("opening", "west", True), ("all", "north", False)]


def test_a_hand_that_stops_short_and_its_shuffle_give_no_result(eyes):
    hand = plain_hand(SHORT_DOMINO, untidiness=Untidiness(touched_tile=True))
    shots, play = hand.screenplay.shots, hand.screenplay
    shots[:] = joined(shots[: round(5 * play.ended) - 22], shots[round(5 * play.shuffled) :])
    assert of_kind(HandEnded, watched(eyes, hand)) == []


def test_a_table_that_was_already_finished_is_marked(eyes):
    hand = plain_hand(SHORT_DOMINO)
    del hand.screenplay.shots[: round(5 * hand.screenplay.revealed)]
    (ended,) = of_kind(HandEnded, watched(eyes, hand))
    assert (ended.watched, ended.result.hand.pips) == (False, hand.truth.hand.pips)


def test_the_real_game_has_the_right_chains_and_no_result(eyes, shared, tmp_path):
    for path in (shared / "photos").glob("no-divider-[01]*"):
        (tmp_path / path.name).symlink_to(path)
    events = list(follow(folder_frames(tmp_path), eyes, PAREJAS, stills=True))
    assert of_kind(HandEnded, events) == []
    labels = read_labels(shared / "photos")
    for move, seen in zip(range(2, 20), of_kind(ChainChanged, events)[-18:], strict=True):
        true = list(labels[f"no-divider-{move:02}.jpg"].chain)
        assert list(seen.tiles) in (true, [flipped(tile) for tile in reversed(true)])


def test_another_renderers_video(eyes, shared):
    events = follow(video_frames(shared / "tables" / "game-0.mp4"), eyes, PAREJAS)
    results = [(one.result.verdict, one.result.sure) for one in of_kind(HandEnded, events)]
    assert results == [(("domino", "them", 11), True), (("tranque", "them", 27), True)]


def test_a_chain_tile_misread_under_a_finger_does_not_stand_in_for_a_hidden_hand(eyes):
    hand = filmed_hand(5073)
    (ended,) = of_kind(HandEnded, watched(eyes, hand))
    assert ended.result.verdict == hand.truth.verdict == ("domino", "them", 25)


def test_a_touched_tile_that_is_played_last_is_no_longer_a_leftover(eyes):
    hand = filmed_hand(6029)
    (ended,) = of_kind(HandEnded, watched(eyes, hand))
    seen, truth = ended.result.position, hand.truth.position
    assert (ended.result.verdict, len(seen.chain)) == (hand.truth.verdict, len(truth.chain))
    left = sorted_tiles(joined(*seen.hands.values(), seen.pooled))
    assert left == sorted_tiles(joined(*truth.hands.values()))


def test_tiles_that_match_by_chance_as_the_shuffle_begins_open_no_hand(eyes):
    hand = filmed_hand(6028)
    events = watched(eyes, hand)
    (ended,) = of_kind(HandEnded, events)
    assert ended.result.verdict == hand.truth.verdict
    assert [one for one in of_kind(Passed, events) if one.time > hand.screenplay.shuffled] == []
