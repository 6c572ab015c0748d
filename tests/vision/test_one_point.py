"""Where a hand is worth one point, a domino needs no reveal."""

from dataclasses import replace

import pytest

from tests.saved_hands import TRUTH, followed, of_kind, saved_hand
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.state import Move
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import HandEnded, Passed
from tranque.vision.live.inference.passes import paid_passes
from tranque.vision.live.tiles.observations import Observation


def for_one_point(name, observations=None):
    saved = saved_hand(name).rules
    rules = replace(PRESETS["jamaicano"], set=saved.set, direction=saved.direction)
    return of_kind(HandEnded, followed(name, observations, rules=rules))


def unshown(name, before_the_end=0, pause=3):
    """The hand up to its last tile, then a pause, and then a shuffle."""
    last = TRUTH[name]["ended"] + 0.8 - before_the_end
    seen = [one for one in saved_hand(name).observations if one.time < last]
    return [*seen, Observation(last + pause, seen[-1].size, gone=tuple(range(4000)))]


@pytest.mark.parametrize(
    ("name", "pause"), [("chance-tranque-in-the-shuffle", 2), ("touched-then-played", 60)]
)
def test_a_domino_that_nobody_shows_is_sure_and_invents_no_tile(name, pause):
    (ended,) = for_one_point(name, unshown(name, pause=pause))
    truth = TRUTH[name]
    result, waited = ended.result, ended.time - truth["ended"]
    assert (result.verdict, result.sure) == (("domino", truth["result"][1], 1), True)
    assert (result.position.hands, result.hand.pips) == ({truth["moves"].split()[-2]: []}, 0)
    assert waited < TRACKING.phases.nothing_to_show + 1


@pytest.mark.parametrize(("name", "before_the_end"), [("partner-hides", 1.2), ("tranque", 0)])
def test_a_long_think_or_a_tranque_that_nobody_shows_enters_nothing(name, before_the_end):
    results = for_one_point(name, unshown(name, before_the_end, pause=60))
    assert not any(one.result.sure for one in results)
    assert all(one.time > TRUTH[name]["ended"] + 50 for one in results)


def test_tiles_that_are_shown_all_the_same_are_kept_for_the_referee():
    (ended,) = for_one_point("shown-in-turn")
    assert (ended.result.sure, len(ended.result.position.leftovers)) == (True, 10)


def test_the_camera_sees_whether_a_double_opened():
    name = "paid-passes"
    saved = saved_hand(name)
    only_mixed = replace(saved.rules, opening_pass=0, opening_pass_mixed=50, all_pass=0)
    early = [one for one in saved.observations if one.time < 10]
    (paid,) = of_kind(Passed, followed(name, early, rules=replace(only_mixed, opening_pass=25)))
    assert (paid.seat, paid.after_double) == ("west", True)
    assert of_kind(Passed, followed(name, early, rules=only_mixed)) == []


def test_a_pass_is_in_doubt_where_the_first_tile_decides_its_points():
    def record(first):
        return (Move("south", first, time=1), Move("east", None), Move("north", (6, 1)))

    def paid(mixed, share):
        records = [(share, record((6, 5))), (1 - share, record((6, 6)))]
        (one,) = paid_passes(
            9, records, 1, replace(PRESETS["dominicano"], opening_pass_mixed=mixed), TRACKING.voting
        )
        return one.after_double, one.sure

    assert [paid(50, 0.99), paid(50, 0.7), paid(0, 0.7)] == [
        (False, True),
        (False, False),
        (False, True),
    ]
