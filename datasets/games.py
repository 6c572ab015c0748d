"""Seeded hands of dominoes, played at random by the rules."""

from dataclasses import dataclass

import numpy as np

from tranque.scoring.game.seats import SEATS, Direction, Seat
from tranque.scoring.game.state import GameState, legal_plays
from tranque.scoring.game.tiles import HAND_SIZE, Tile, canonical, flipped, full_set


@dataclass(frozen=True)
class Turn:
    """One turn. `tile` is None for a pass; otherwise its first half is the one that joins."""

    seat: Seat
    tile: Tile | None
    on_left: bool = False
    false_pass: bool = False


@dataclass(frozen=True)
class Game:
    """A hand played to its end."""

    dealt: dict[Seat, list[Tile]]
    moves: list[Turn]
    chain: list[Tile]
    hands: dict[Seat, list[Tile]]
    asleep: list[Tile]

    @property
    def opener(self) -> Seat:
        return self.moves[0].seat

    @property
    def last(self) -> Turn:
        return self.moves[-1]


def shuffled_set(rng: np.random.Generator, highest: int) -> list[Tile]:
    tiles = full_set(highest)
    return [tiles[index] for index in rng.permutation(len(tiles))]


def play_game(
    rng: np.random.Generator,
    highest: int = 6,
    direction: Direction = "right",
    false_pass_at: int | None = None,
) -> Game:
    """From turn `false_pass_at` on, counted from 0, the first who could play passes instead."""
    tiles = shuffled_set(rng, highest)
    size = HAND_SIZE.get(highest, HAND_SIZE[9])
    dealt = {seat: tiles[n * size : (n + 1) * size] for n, seat in enumerate(SEATS)}
    hands = {seat: list(hand) for seat, hand in dealt.items()}
    state = GameState.dealt(highest, direction, SEATS[rng.integers(4)])
    chain: list[Tile] = []
    moves: list[Turn] = []
    while not state.ending:
        seat, plays = state.turn, legal_plays(state.ends, hands[state.turn])
        cheats = bool(plays) and false_pass_at is not None and len(moves) >= false_pass_at
        if cheats or not plays:
            false_pass_at = None if cheats else false_pass_at
            moves.append(Turn(seat, None, false_pass=cheats))
            state = state.after_pass()
            continue
        tile, on_left = play = plays[rng.integers(len(plays))]
        hands[seat].remove(canonical(tile))
        chain = [flipped(tile), *chain] if on_left else [*chain, tile]
        moves.append(Turn(seat, tile, on_left))
        state = state.after(play)
    # The passes that show a tranque are not part of its record.
    del moves[len(moves) - state.passes :]
    return Game(dealt, moves, chain, hands, tiles[4 * size :])


def play_with_a_cheat(
    rng: np.random.Generator, highest: int = 6, direction: Direction = "right"
) -> Game:
    """One player passes with a tile that fits, at any turn, and the play goes on."""
    while True:
        turn = int(rng.integers(1, len(SEATS) * HAND_SIZE[highest]))
        game = play_game(rng, highest, direction, turn)
        if any(move.false_pass for move in game.moves):
            return game
