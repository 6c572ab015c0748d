"""Two or three players, in any chairs, who may draw."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from harness.films import chairs_of, filmed_hand, rules_of
from harness.misreadings import FLAWLESS
from harness.noisy_hands import noisy_hand
from harness.verdicts import ALONE, final_results, leak, outcome
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.screenplay import TIDY
from tranque.scoring.game.state import chairs_in
from tranque.scoring.game.tiles import canonical
from tranque.vision.live.events import ChainChanged
from tranque.vision.live.frames.backs import BackFinder
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow, follow_observations
from tranque.vision.live.tracker import GameTracker

HELD = replace(TIDY, tiles_held=True)
AT_A_CORNER, THREE, TRANQUE, WHITE_ON_WHITE = 2, 1, 4, 22042  # seeds


@cache
def hand_of(seed, preset="robando"):
    return noisy_hand(seed, rules_of(seed, preset, (2, 3)), Habits("stand"), HELD, FLAWLESS)


def followed(hand, observations=None, **changes):
    tracker = GameTracker(hand.scene.rules, south=hand.scene.south)
    vars(tracker).update(changes)
    return list(follow_observations(observations or hand.observations, tracker))


def without(hand, tiles):
    """The observations, as if these tiles had never been read."""

    def is_kept(look):
        return canonical(tuple(np.argmax(look.odds, axis=1).tolist())) not in tiles

    return [replace(one, looks=tuple(filter(is_kept, one.looks))) for one in hand.observations]


@pytest.mark.parametrize(
    ("seed", "preset"),
    [
        (AT_A_CORNER, "robando"),
        (THREE, "robando"),
        (TRANQUE, "robando"),
        (2, "parejas"),
        (3, "cubano"),
    ],
)
def test_a_hand_is_entered_with_its_draws_and_chairs(seed, preset):
    hand = hand_of(seed, preset)
    scene, events = hand.scene, followed(hand)
    assert outcome(events, scene) == (ALONE, len(scene.game.chain))
    assert leak(events, scene) is None
    moves = final_results(events)[0].moves
    assert chairs_in(moves) == chairs_of(seed, scene.rules)
    assert [(one.seat, one.drew) for one in moves] == [
        (one.seat, len(one.drawn)) for one in scene.game.moves
    ]


def test_onlookers_get_each_count_with_its_draws():
    hand = hand_of(AT_A_CORNER)
    events = followed(hand, tells_progress=True)
    told = {len(one.tiles): one.progress for one in events if isinstance(one, ChainChanged)}
    held, checked = dict.fromkeys(hand.scene.rules.seats, 7), 0
    for count, move in enumerate(hand.scene.game.moves, 1):
        held[move.seat] += len(move.drawn) - 1
        if progress := told.get(count):
            assert progress.held.items() <= held.items()
            checked += progress.held == held
    assert checked > len(hand.scene.game.chain) / 2


@pytest.mark.parametrize("pool_in_sight", [True, False])
def test_a_leftover_that_is_never_read_is_asked_about(pool_in_sight):
    hand = hand_of(AT_A_CORNER)
    observations = without(hand, max(hand.scene.game.hands.values(), key=len)[:1])
    if not pool_in_sight:
        observations = [replace(one, backs=None) for one in observations]
    (ended,) = final_results(followed(hand, observations))
    assert not ended.result.sure


@pytest.mark.parametrize("seed", [THREE, TRANQUE])
def test_a_hand_that_is_not_shown_is_asked_about_and_not_named(seed):
    hand = hand_of(seed)
    hidden = min(filter(None, hand.scene.game.hands.values()), key=len)
    (ended,) = final_results(followed(hand, without(hand, hidden)))
    assert [one.reason for one in ended.result.doubts] == ["not_shown"]
    assert not set(hidden) & set(map(canonical, ended.result.position.tiles))


def test_a_tranque_with_every_tile_in_sight_needs_no_pool_that_emptied():
    hand = hand_of(TRANQUE)
    stuck = next(one.backs for one in hand.observations if 0 < len(one.backs or ()) <= 2)
    observations = [
        replace(one, backs=stuck) if one.backs is not None and len(one.backs) < len(stuck) else one
        for one in hand.observations
    ]
    assert outcome(followed(hand, observations), hand.scene)[0] == ALONE


def test_a_back_of_the_tables_own_colour_is_missed_once_it_is_drawn(table_reader):
    hand = filmed_hand(WHITE_ON_WHITE, rules_of(0, "robando", [2]))
    gate, finder, counts = MotionGate(), BackFinder(table_reader.detector), []
    for frame in range(120, 150):
        view = gate.see(frame / 5, hand.film.frame(hand.screenplay.shots[frame]))
        if view and (backs := finder.see(view, (), 34, in_play=bool(counts))):
            counts.append(sum(x > 1000 and y < 330 for x, y, *_ in backs))  # the pool's corner
    assert (counts[0], counts[-1]) == (14, 11)


def test_with_south_at_an_empty_chair_nobody_is_named():
    hand = hand_of(AT_A_CORNER)
    assert chairs_of(AT_A_CORNER, hand.scene.rules)["north"] == "west"
    x, y = hand.scene.camera.project(np.array([15.0, 0, 0])) / hand.observations[0].size
    events = followed(hand, south=(x, y), tells_progress=True)
    assert [one.reason for one in final_results(events)[0].result.doubts] == ["empty_chair"]
    late = [one for one in events if isinstance(one, ChainChanged) and len(one.tiles) > 6]
    assert late
    assert not any(one.progress and (one.progress.turn or one.progress.held) for one in late)


@pytest.mark.parametrize(("seed", "players"), [(THREE, 2), (AT_A_CORNER, 3), (THREE, 4)])
def test_another_number_of_players_than_the_match_has_enters_nothing(seed, players):
    hand = hand_of(seed)
    events = followed(hand, rules=hand.scene.rules.with_options({"players": players}))
    assert not any(one.result.sure for one in final_results(events))


def test_a_saved_hand_keeps_its_face_down_tiles():
    hand = hand_of(THREE)
    saved = HandFile(rules=hand.scene.rules, observations=hand.observations)
    opened = HandFile.model_validate_json(saved.as_text())
    assert [one.backs for one in opened.observations] == [one.backs for one in hand.observations]


def test_a_film_is_followed_from_its_pixels(table_reader):
    rules = rules_of(0, "robando", [2])
    hand = filmed_hand(88, rules, TIDY, plain=True, size=(1024, 928), view=(5, 0, 0))
    events = list(follow(hand.frames(), table_reader, rules, south=hand.film.south))
    assert outcome(events, hand) == (ALONE, len(hand.game.chain))
    drawn = [move.drew for move in final_results(events)[0].moves]
    assert drawn == [len(move.drawn) for move in hand.game.moves]
