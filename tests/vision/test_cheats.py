"""What the review finds in the tracker's own record of a hand, on saved observations."""

import lzma
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.saved_hands import followed, of_kind, saved_hand
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, flipped, full_set
from tranque.scoring.review.checks import Opening, review
from tranque.vision.live.events import HandEnded
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker


def cheat(name):
    packed = (Path(__file__).parent / "cheats" / f"{name}.json.xz").read_bytes()
    saved = HandFile.model_validate_json(lzma.decompress(packed))
    return list(
        follow_observations(saved.observations, GameTracker(saved.rules, south=saved.south))
    )


def judged(events):
    """The result, whether it is sure, and what the review of its record finds."""
    (ended,) = of_kind(HandEnded, events)
    result = ended.result
    found = review(ended.moves, result.position.hands, result.rules)
    faults = [(one.kind, one.move, one.seat, set(map(canonical, one.tiles))) for one in found]
    return result.verdict, result.sure, faults


def with_swapped(name, *pairs, **changes):
    """A saved hand's events, had each pair of tiles changed places, half for half."""
    swaps = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
    swaps = {flipped(one): flipped(other) for one, other in swaps.items()} | swaps

    def swapped(look):
        pips = tuple(np.argmax(look.odds, axis=1).tolist())
        halves = [list(odds) for odds in look.odds]
        for odds, old, new in zip(halves, pips, swaps.get(pips, pips), strict=True):
            odds[old], odds[new] = odds[new], odds[old]
        return replace(look, odds=tuple(map(tuple, halves)))

    seen = saved_hand(name).observations
    seen = [replace(one, looks=tuple(map(swapped, one.looks))) for one in seen]
    return followed(name, seen, **changes)


@pytest.mark.parametrize(
    ("name", "verdict", "fault"),
    [
        ("played-eight-turns-later", ("domino", "them", 15), (6, "west", {(5, 5), (6, 4), (6, 6)})),
        ("three-tiles-fitted", ("domino", "them", 41), (12, "east", {(0, 0), (3, 2), (4, 2)})),
    ],
)
def test_a_filmed_false_pass_is_found_and_the_hand_is_scored(name, verdict, fault):
    assert judged(cheat(name)) == (verdict, True, [("false-pass", *fault)])


def test_a_tranque_that_is_counted_while_a_tile_fits_is_asked_about_and_found():
    events = cheat("counted-too-soon")
    assert judged(events) == (None, False, [("false-tranque", 16, "west", {(1, 1)})])
    assert [one.reason for one in of_kind(HandEnded, events)[0].result.doubts] == ["not_over"]


def test_an_opening_that_was_half_seen_is_held_against_nobody():
    """West opened, but the tracker's likeliest record starts with north."""
    (ended,) = of_kind(HandEnded, cheat("opening-half-seen"))
    found = review(ended.moves, ended.result.position.hands, ended.result.rules, Opening("west"))
    assert [one.kind for one in found] == ["false-pass"]


def test_a_cheat_who_shows_two_tiles_that_fitted_keeps_them():
    events = with_swapped("tranque", ((4, 4), (2, 2)), ((3, 3), (3, 2)))
    fault = ("false-pass", 10, "north", {(2, 2), (3, 2)})
    assert judged(events) == (("tranque", "us", 52), True, [fault])


def test_a_tile_that_fits_neither_end_reaches_the_record():
    *_, faults = judged(with_swapped("tranque", ((3, 6), (4, 6))))
    assert faults == [("no-match", 3, "west", {(6, 4)})]


def test_under_the_sfda_rules_the_first_move_says_how_its_tile_lies():
    """East opens with the 5-0, and its five is the half nearer to east."""
    sfda, other = PRESETS["sfda"], {5: 0, 0: 5}
    fives_for_blanks = [(tile, tuple(other.get(n, n) for n in tile)) for tile in full_set(6)]
    for pairs, lies in (([], "high-near"), (fives_for_blanks, "low-near")):
        (ended,) = of_kind(HandEnded, with_swapped("tranque", *pairs, rules=sfda))
        assert ended.moves[0].lies == lies
