"""The `dominoes` package is another implementation of double six, which counts all hands."""

import dominoes
import numpy as np
import pytest

from tranque.datasets.games import play_game
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_typed
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS


def replayed(game):
    hands = [dominoes.Hand(dominoes.Domino(*tile) for tile in game.dealt[seat]) for seat in SEATS]
    opener = SEATS.index(game.opener)
    theirs = dominoes.Game(
        dominoes.Board(),
        hands,
        [],
        opener,
        tuple((tile, True) for tile in hands[opener]),
        opener,
        None,
    )
    for number, move in enumerate(move for move in game.moves if move.tile):
        assert SEATS[theirs.turn] == move.seat
        theirs.make_move(dominoes.Domino(*move.tile), move.on_left or number == 0)
    return theirs


@pytest.mark.parametrize("first_seed", range(0, 600, 100))
def test_the_same_play_gets_the_same_result(first_seed):
    for seed in range(first_seed, first_seed + 100):
        game = play_game(np.random.default_rng(seed))
        theirs = replayed(game).result
        ours = score_typed(Position(game.hands, game.chain), Rules(count="all", capicua=0))
        assert ours.sure
        assert ours.hand.ending == ("domino" if theirs.won else "tranque")
        assert ours.points * (-1 if ours.hand.winner == "them" else 1) == theirs.points
