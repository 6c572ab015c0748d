"""The tracker alone, on saved observations, which no new renderer or weights can alter."""

from dataclasses import replace
from functools import cache
from itertools import chain as joined

import pytest

from harness.pictures import hands_of, sorted_tiles
from tests.saved_hands import TRUTH, followed, later, of_kind, saved_hand
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, flipped, parse_tiles
from tranque.vision.live.events import ChainChanged, HandEnded, Passed
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tracker import GameTracker

TESTED_APART = {"stopped-short", "already-over", "slow-to-show"}
as_saved = cache(followed)


def true_moves(name):
    moves = (move.split() for move in TRUTH[name]["moves"].split(", "))
    return [(seat, None if tile == "pass" else sorted_tiles(tile)[0]) for seat, tile in moves]


def played(moves):
    return [(move.seat, move.tile and canonical(move.tile)) for move in moves]


@pytest.mark.parametrize("name", sorted(set(TRUTH) - TESTED_APART))
def test_a_hand_gives_one_right_and_sure_result_with_every_move(name):
    events, truth = as_saved(name), TRUTH[name]
    (ended,) = of_kind(HandEnded, events)
    assert (list(ended.result.verdict), ended.result.doubts) == (truth["result"], ())
    assert truth["ended"] < ended.time <= truth["shuffled"] + 5
    assert ended.watched
    assert played(ended.moves) == true_moves(name)
    chain, chains = tuple(parse_tiles(truth["chain"])), of_kind(ChainChanged, events)
    assert tuple(ended.result.position.chain) in (chain, tuple(map(flipped, reversed(chain))))
    assert all(len(one.doubts) == len(bad_joints(one.tiles)) for one in chains)


def test_a_move_has_its_time_and_the_end_that_it_joined():
    (ended,) = of_kind(HandEnded, as_saved("slammed-from-a-corner"))
    first, *rest = (move for move in ended.moves if move.tile)
    ends, times = list(first.tile), [move.time for move in (first, *rest)]
    assert (first.end, times) == (None, sorted(times))
    assert times[-1] == pytest.approx(TRUTH["slammed-from-a-corner"]["ended"], abs=1)
    for move in rest:
        ends[ends.index(move.end)] = sum(move.tile) - move.end
    chain = ended.result.position.chain
    assert sorted(ends) == sorted([chain[0][0], chain[-1][1]])


def test_with_no_arm_in_sight_the_moves_are_not_called_sure():
    def armless(look):
        return replace(look, arrival=look.arrival and replace(look.arrival, arm=None))

    observations = [
        replace(seen, looks=tuple(map(armless, seen.looks)))
        for seen in saved_hand("losers-heap").observations
    ]
    (blind,) = of_kind(HandEnded, followed("losers-heap", observations))
    (seen,) = of_kind(HandEnded, as_saved("losers-heap"))
    assert all(move.sure for move in seen.moves)
    assert not all(move.sure for move in blind.moves)


def test_a_joint_that_does_not_match_is_pointed_out_until_it_is_taken_back():
    chains = [one for one in of_kind(ChainChanged, as_saved("taken-back")) if one.tiles]
    (wrong,) = (n for n, one in enumerate(chains) if one.doubts)
    assert [doubt.reason for doubt in chains[wrong].doubts] == ["bad_joint"]
    assert chains[wrong + 1].tiles == chains[wrong - 1].tiles


def test_the_arms_tell_who_opened_and_who_blocked():
    duel = PRESETS["parejas"].with_options({"tranque": "duel"})
    (ended,) = of_kind(HandEnded, followed("tranque", rules=duel))
    seen, truth = ended.result.position, TRUTH["tranque"]
    seats = [seat for seat, tile in true_moves("tranque") if tile]
    assert (seen.opener, seen.last, ended.result.sure) == (seats[0], seats[-1], True)
    tiles = joined(parse_tiles(truth["chain"]), *hands_of(truth["hands"]).values())
    assert set(ended.corners) == set(map(canonical, tiles))


@pytest.mark.parametrize("seats", [{"bottom": "east"}, {"south": (0.05, 0.5)}])
def test_the_seats_decide_the_pair(seats):
    (ended,) = of_kind(HandEnded, followed("tranque", **seats))
    assert {ended.result.hand.winner, TRUTH["tranque"]["result"][1]} == {"us", "them"}


def test_passes_that_the_rules_pay():
    paid = [(one.kind, one.seat, one.sure) for one in of_kind(Passed, as_saved("paid-passes"))]
    assert sorted(paid) == [("all", "north", True), ("opening", "west", True)]


def test_a_hand_that_stops_short_and_is_shuffled_leaves_an_open_line_that_names_no_held_tile():
    (ended,) = of_kind(HandEnded, as_saved("stopped-short"))
    result = ended.result
    assert (result.hand, [one.reason for one in result.doubts]) == (None, ["lost"])
    assert (result.position.hands, ended.picture.size) == ({}, 3)


def test_a_hand_that_counts_is_waited_for_before_it_is_deduced():
    (ended,) = of_kind(HandEnded, as_saved("slow-to-show"))
    assert list(ended.result.verdict) == TRUTH["slow-to-show"]["result"]
    assert played(ended.moves) == true_moves("slow-to-show")


def test_a_table_that_was_already_finished_is_marked():
    (ended,) = of_kind(HandEnded, as_saved("already-over"))
    assert (ended.watched, list(ended.result.verdict)) == (False, TRUTH["already-over"]["result"])


def test_a_touched_tile_that_is_played_last_is_no_longer_a_leftover():
    (ended,) = of_kind(HandEnded, as_saved("touched-then-played"))
    seen, truth = ended.result.position, TRUTH["touched-then-played"]
    left = sorted_tiles(joined(*seen.hands.values(), seen.pooled))
    assert left == sorted_tiles(joined(*hands_of(truth["hands"]).values()))


def test_tiles_that_match_by_chance_as_the_shuffle_begins_pay_no_pass():
    name = "chance-line-in-the-shuffle"
    assert all(one.time <= TRUTH[name]["shuffled"] for one in of_kind(Passed, as_saved(name)))


def test_each_hand_of_a_game_has_its_own_result_and_can_be_saved():
    first = saved_hand("tranque").observations
    second = later(saved_hand("losers-heap").observations, first[-1].time + 5, 10**4)
    swept = Observation(first[-1].time + 1, first[-1].size, gone=tuple(range(400)))
    tracker = GameTracker(PRESETS["parejas"])
    results = of_kind(HandEnded, follow_observations([*first, swept, *second], tracker))
    assert [(one.serial, list(one.result.verdict), one.result.sure) for one in results] == [
        (1, TRUTH["tranque"]["result"], True),
        (2, TRUTH["losers-heap"]["result"], True),
    ]
    saved = HandFile.model_validate_json(tracker.last_hand.as_text())
    (again,) = of_kind(HandEnded, followed("tranque", saved.observations))
    assert (again.result.verdict, played(again.moves)) == (
        results[1].result.verdict,
        played(results[1].moves),
    )


def test_a_hand_in_play_cannot_be_saved_as_it_may_show_a_rack():
    tracker, ended = GameTracker(PRESETS["parejas"]), TRUTH["tranque"]["ended"]
    for seen in saved_hand("tranque").observations:
        list(tracker.observe(seen))
        assert seen.time > ended or tracker.last_hand is None
    assert tracker.last_hand


def test_a_hand_that_nobody_shows_is_asked_about_by_name_with_the_winner_filled_in():
    name, names = "partner-hides", {seat: seat.upper() for seat in hands_of("|||")}
    shown_at = TRUTH[name]["ended"] + 0.8
    unshown = [one for one in saved_hand(name).observations if one.time < shown_at]
    swept = Observation(shown_at + 3, unshown[-1].size, gone=tuple(range(400)))
    (ended,) = of_kind(HandEnded, followed(name, [*unshown, swept], names=names))
    assert (ended.result.hand.winner, ended.result.sure) == (TRUTH[name]["result"][1], False)
    assert any(player in ended.result.doubts[0].message.en for player in names.values())


def test_a_film_in_which_nothing_is_seen_has_no_events():
    assert list(GameTracker(PRESETS["parejas"]).finish(10)) == []
