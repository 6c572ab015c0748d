"""The referee with two or three players, who may draw."""

from dataclasses import replace

import numpy as np
import pytest

from tranque.datasets.games import play_game, play_with_a_cheat
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import canonical, full_set
from tranque.scoring.review.checks import Opening, review

ROBANDO = PRESETS["robando"]
RULES = [
    ROBANDO,
    ROBANDO.with_options({"players": 3, "direction": "left"}),
    ROBANDO.with_options({"players": 4, "set": 9}),
    PRESETS["parejas"].with_options({"players": 2}),
    PRESETS["cubano"].with_options({"players": 3}),
]


def games(play, rules, count=40):
    for seed in range(count):
        yield play(
            np.random.default_rng(seed),
            rules.set,
            rules.direction,
            seats=rules.seats,
            draw=rules.draw,
        )


def recorded(game):
    return [Move(move.seat, move.tile, drew=len(move.drawn)) for move in game.moves]


@pytest.mark.parametrize("rules", RULES)
def test_an_honest_hand_has_no_finding_with_or_without_its_draws(rules):
    for game in games(play_game, rules):
        held = [tile for hand in game.hands.values() for tile in hand]
        assert sorted(map(canonical, game.chain + held + game.asleep)) == full_set(rules.set)
        assert review(recorded(game), game.hands, rules) == []
        assert review([replace(one, drew=0) for one in recorded(game)], game.hands, rules) == []


@pytest.mark.parametrize("rules", RULES)
def test_only_the_cheat_is_accused_and_surely_if_they_drew_no_more(rules):
    for game in games(play_with_a_cheat, rules, 15):
        ((at, cheat),) = [(n, one) for n, one in enumerate(game.moves) if one.false_pass]
        accused = {one.seat for one in review(recorded(game), game.hands, rules)}
        drew_more = any(one.drawn for one in game.moves[at + 1 :] if one.seat == cheat.seat)
        assert accused == (set() if drew_more else {cheat.seat})


@pytest.mark.parametrize(("drew", "due"), [(1, []), (0, [(6, 6)])])
def test_a_higher_double_counts_against_the_opening_only_if_it_was_dealt(drew, due):
    moves = [Move("south", (5, 5)), Move("north", (5, 1), drew=drew)]
    hands = {"north": [(6, 6), (0, 0), (2, 0), (3, 0), (4, 0), (2, 2), (3, 3)][: 6 + drew]}
    findings = review(moves, hands, ROBANDO, Opening(None, "highest-double-or-tile"))
    assert [one.due for one in findings] == due
