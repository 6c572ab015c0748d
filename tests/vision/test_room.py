"""The tracker in a room: racks in sight, a table off the middle, and play that goes its own way."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from harness.films import room_scene
from harness.misreadings import FLAWLESS
from harness.noisy_hands import observed
from harness.verdicts import ALONE, leak, outcome, plays
from tests.saved_hands import TRUTH, followed, later, of_kind, saved_hand
from tests.vision.test_tracker import played, true_moves
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.phone import south_of
from tranque.datasets.films.screenplay import TIDY
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, parse_tiles
from tranque.scoring.review.checks import review
from tranque.vision.live.events import ChainChanged, HandEnded
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Arrival, Look, Observation
from tranque.vision.live.tracker import GameTracker

PAREJAS = PRESETS["parejas"]


@cache
def hand_in(mount="shelf", roll=0, seed=8, **habits):
    scene = room_scene(seed, PAREJAS, Habits(mount, **habits), TIDY)
    camera = replace(scene.camera, roll=math.radians(roll))
    scene = replace(scene, camera=camera, south=south_of(camera, scene.screenplay.edge))
    return observed(scene, seed, FLAWLESS)


def events_of(hand, observations=None):
    tracker = GameTracker(PAREJAS, south=hand.scene.south)
    return list(follow_observations(observations or hand.observations, tracker))


def spots_of(observations):
    return tuple({look.spot for seen in observations for look in seen.looks})


def moved(observations, by):
    """The same, this many pixels to the right."""

    def shifted(look):
        frames = tuple(((a, b, x + by), down) for (a, b, x), down in look.frames)
        return replace(look, frames=frames)

    return [replace(seen, looks=tuple(map(shifted, seen.looks))) for seen in observations]


@pytest.mark.parametrize(
    "place",
    [
        {"mount": "stand", "racks": True},
        {"mount": "fridge", "raised": True, "relay": True},
        {"racks": True, "off_centre": True, "redeal": True},
        {"racks": True, "roll": 90},
    ],
    ids=str,
)
def test_a_hand_among_racks_goes_in_alone_and_gives_no_tile_away(place):
    hand = hand_in(**place)
    events = events_of(hand)
    assert outcome(events, hand.scene) == (ALONE, len(plays(hand.scene.game.moves)))
    assert leak(events, hand.scene) is None


def test_a_rack_that_looks_as_if_it_lay_in_the_middle_is_no_chain():
    saved = saved_hand("tranque")
    looks = [look for seen in saved.observations for look in seen.looks if look.arrival]
    row = sorted((one for one in looks if one.presence > 5), key=lambda one: one.arrival.time)[:7]
    # The places of a chain's first tiles, with other pips, and all put there at once.
    rack = tuple(
        replace(place, odds=pips.odds[::-1], arrival=Arrival(1, 2))
        for place, pips in zip(row, row[::-1], strict=True)
    )
    events = followed("tranque", [Observation(2.5, saved.observations[0].size, rack)])
    assert of_kind(ChainChanged, events) == []


def test_a_train_that_a_player_builds_in_a_rack_is_no_chain():
    from_below = tuple(float(4 < way < 8) for way in range(24))
    seen = []
    for n, pips in enumerate(parse_tiles("6-6 6-4 4-1 1-3 3-3 3-5 5-0 0-2")):
        # Upright, along a table's edge that runs down to the right.
        halves = [((16, 0, 600 + 16 * at), (14, 22, 500 + 14 * at)) for at in (2 * n, 2 * n + 1)]
        odds = tuple(tuple(-10.0 * (count != half) for count in range(7)) for half in pips)
        look = Look(n, tuple(halves), odds, 6, Arrival(2 * n, 2 * n + 0.5, from_below))
        seen.append(Observation(2 * n + 1, (1920, 1080), (look,)))
    assert list(follow_observations(seen, GameTracker(PAREJAS))) == []


def test_a_table_in_the_left_half_of_a_wide_picture():
    saved = saved_hand("thrown-to-the-middle")
    wide = [replace(one, size=(2 * one.size[0], one.size[1])) for one in saved.observations]
    south = (saved.south[0] / 2, saved.south[1])
    (ended,) = of_kind(HandEnded, followed("thrown-to-the-middle", wide, south=south))
    assert (list(ended.result.verdict), ended.result.sure) == (
        TRUTH["thrown-to-the-middle"]["result"],
        True,
    )
    assert played(ended.moves) == true_moves("thrown-to-the-middle")


@pytest.mark.parametrize(("camera_moved", "results"), [(False, 1), (True, 2)])
def test_the_next_tables_game_is_not_followed_unless_the_camera_was_turned_to_it(
    camera_moved, results
):
    ours = hand_in(racks=True).observations
    end, size = ours[-1].time, ours[-1].size
    swept = Observation(end + 1, size, gone=spots_of(ours), new_view=camera_moved)
    theirs = moved(later(hand_in(seed=10).observations, end + 5, 10**4), 1400)
    assert (
        len(of_kind(HandEnded, events_of(hand_in(racks=True), [*ours, swept, *theirs]))) == results
    )


def test_the_chairs_of_a_table_to_one_side_are_found_in_the_picture():
    hand = hand_in(racks=True, off_centre=True, redeal=True)
    camera, edge = hand.scene.camera, hand.scene.screenplay.edge
    tracker = GameTracker(PAREJAS, south=hand.scene.south)
    list(follow_observations(hand.observations, tracker))
    before = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    true = camera.project(np.array([(0.87 * edge * x, 0.87 * edge * y, 0) for x, y in before]))
    apart = np.linalg.norm(tracker.table.chairs(true[0])[:, None] - true, axis=2)
    assert apart.argmin(axis=1).tolist() == [0, 1, 2, 3]


def lying_after(observations):
    latest = {one.spot: replace(one, arrival=None) for seen in observations for one in seen.looks}
    gone = {spot for seen in observations for spot in seen.gone}
    return tuple(look for spot, look in latest.items() if spot not in gone)


def test_a_chain_that_is_hidden_for_a_while_is_not_lost():
    hand = hand_in(racks=True)
    first = [seen for seen in hand.observations if seen.time < 30]
    size, rest = first[0].size, later(hand.observations[len(first) :], 40, 0)
    again = Observation(69, size, lying_after(first))
    hidden = [Observation(30, size, covered=spots_of(first)), again]
    (ended,) = of_kind(HandEnded, events_of(hand, [*first, *hidden, *rest]))
    assert (ended.result.verdict, ended.result.sure) == (hand.scene.truth.verdict, True)


def test_a_head_that_passes_for_the_bare_table_opens_no_line():
    hand = hand_in(racks=True)
    first = [seen for seen in hand.observations if seen.time < 30]
    size, again = first[0].size, Observation(29, first[0].size, lying_after(first))
    rest = later([again, *hand.observations[len(first) :]], 5, 1000)
    events = events_of(hand, [*first, Observation(30, size, gone=spots_of(first)), *rest])
    (ended,) = of_kind(HandEnded, events)
    assert ended.result.verdict == hand.scene.truth.verdict


def test_a_chain_of_which_only_a_part_comes_back_at_first_is_the_same_hand():
    hand = hand_in(racks=True)
    first = [seen for seen in hand.observations if seen.time < 36]
    chain = of_kind(ChainChanged, events_of(hand, first))[-1].tiles
    assert len(chain) > 11
    size, again, part = first[0].size, lying_after(first), set(map(canonical, chain[:8]))
    some = tuple(one for one in again if canonical(np.argmax(one.odds, axis=1).tolist()) in part)
    hidden = [Observation(36, size, covered=spots_of(first)), Observation(65, size, some)]
    tracker = GameTracker(PAREJAS, south=hand.scene.south)
    events = [event for seen in first for event in tracker.observe(seen)]
    for seen, until in zip(hidden, (65, 174), strict=True):
        events += tracker.observe(seen)
        events += [one for time in range(int(seen.time), until) for one in tracker.wait(time)]
    rest = [Observation(174, size, again), *later(hand.observations[len(first) :], 139, 0)]
    (ended,) = of_kind(HandEnded, [*events, *follow_observations(rest, tracker)])
    assert (ended.result.verdict, ended.time > 174) == (hand.scene.truth.verdict, True)


def test_a_chain_that_is_hidden_for_good_leaves_an_open_line():
    hand = hand_in(racks=True)
    first = [seen for seen in hand.observations if seen.time < 30]
    tracker = GameTracker(PAREJAS, south=hand.scene.south)
    dark = Observation(30, first[0].size, covered=spots_of(first))
    events = [event for seen in (*first, dark) for event in tracker.observe(seen)]
    events += [event for time in range(31, 200) for event in tracker.wait(time)]
    (ended,) = of_kind(HandEnded, events)
    assert [doubt.reason for doubt in ended.result.doubts] == ["lost"]
    assert tracker.last_hand is None


def test_a_table_that_plays_the_other_way_round_is_followed_and_accuses_nobody():
    name = "paid-passes"
    rules = saved_hand(name).rules
    wrong = replace(rules, direction="left" if rules.direction == "right" else "right")
    events = followed(name, rules=wrong)
    (ended,) = of_kind(HandEnded, events)
    assert played(ended.moves) == true_moves(name)
    assert review(ended.moves, ended.result.position.hands, ended.result.rules) == []
    assert of_kind(ChainChanged, events)[-1].direction == rules.direction
    assert {one.direction for one in of_kind(ChainChanged, followed(name))} == {None}


def test_double_nine_tiles_in_a_double_six_match_are_named_and_asked_about():
    name = "chance-tranque-in-the-shuffle"
    events = followed(name, rules=replace(saved_hand(name).rules, set=6))
    (ended,) = of_kind(HandEnded, events)
    assert ended.result.doubts[0].reason == "other_set"
    chains = [one for one in of_kind(ChainChanged, events) if len(one.tiles) > 8]
    assert {(one.highest, one.doubts) for one in chains} == {(9, ())}
    seen = set(map(canonical, ended.result.position.chain))
    assert seen == {tile for _, tile in true_moves(name) if tile}
