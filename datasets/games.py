"""Seeded hands of dominoes, played at random by the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tranque.scoring.game.seats import SEATS, Direction, Seat
from tranque.scoring.game.state import GameState, legal_plays
from tranque.scoring.game.tiles import HAND_SIZE, Tile, canonical, flipped, full_set


@dataclass(frozen=True)
class Turn:
    """One turn. `tile` is None for a pass; otherwise its first half is the one that joins.

    The `drawn` tiles were taken first, in this order.
    """

    seat: Seat
    tile: Tile | None
    on_left: bool = False
    false_pass: bool = False
    drawn: tuple[Tile, ...] = ()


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
        return next(move for move in reversed(self.moves) if move.tile)

    @property
    def pool(self) -> list[Tile]:
        """The tiles that were not dealt."""
        return [*(tile for move in self.moves for tile in move.drawn), *self.asleep]

    @property
    def highest(self) -> int:
        return max(max(tile) for tiles in (*self.dealt.values(), self.pool) for tile in tiles)

    def seated_at(self, chairs: Mapping[Seat, Seat]) -> "Game":
        """With each player called by their chair."""
        return replace(
            self,
            dealt={chairs[seat]: tiles for seat, tiles in self.dealt.items()},
            moves=[replace(move, seat=chairs[move.seat]) for move in self.moves],
            hands={chairs[seat]: tiles for seat, tiles in self.hands.items()},
        )


def shuffled_set(rng: np.random.Generator, highest: int) -> list[Tile]:
    tiles = full_set(highest)
    return [tiles[index] for index in rng.permutation(len(tiles))]


def play_game(
    rng: np.random.Generator,
    highest: int = 6,
    direction: Direction = "right",
    false_pass_at: int | None = None,
    seats: tuple[Seat, ...] = SEATS,
    draw: bool = False,
) -> Game:
    """From turn `false_pass_at` on, counted from 0, the first who could play passes instead."""
    tiles = shuffled_set(rng, highest)
    size = HAND_SIZE.get(highest, HAND_SIZE[9])
    dealt = {seat: tiles[n * size : (n + 1) * size] for n, seat in enumerate(seats)}
    hands = {seat: list(hand) for seat, hand in dealt.items()}
    state = GameState.dealt(highest, direction, seats[rng.integers(len(seats))], seats, draw)
    pool = tiles[len(seats) * size :]
    chain: list[Tile] = []
    moves: list[Turn] = []
    while not state.ending:
        seat, drawn = state.turn, []
        while state.pool and not legal_plays(state.ends, hands[seat]):
            drawn.append(pool.pop(0))
            hands[seat].append(drawn[-1])
            state = state.after_drawing(1)
        plays = legal_plays(state.ends, hands[seat])
        cheats = bool(plays) and false_pass_at is not None and len(moves) >= false_pass_at
        if cheats or not plays:
            false_pass_at = None if cheats else false_pass_at
            moves.append(Turn(seat, None, false_pass=cheats, drawn=tuple(drawn)))
            state = state.after_pass()
            continue
        tile, on_left = play = plays[rng.integers(len(plays))]
        hands[seat].remove(canonical(tile))
        chain = [flipped(tile), *chain] if on_left else [*chain, tile]
        moves.append(Turn(seat, tile, on_left, drawn=tuple(drawn)))
        state = state.after(play)
    # The passes that show a tranque are not part of its record.
    del moves[len(moves) - state.passes :]
    if state.pool and not state.out:  # nothing fits, so the next player draws all that is left
        moves.append(Turn(state.turn, None, drawn=tuple(pool)))
        hands[state.turn] += pool
        pool = []
    return Game(dealt, moves, chain, hands, pool)


def play_with_a_cheat(
    rng: np.random.Generator,
    highest: int = 6,
    direction: Direction = "right",
    seats: tuple[Seat, ...] = SEATS,
    draw: bool = False,
) -> Game:
    """One player passes with a tile that fits, at any turn, and the play goes on."""
    while True:
        turn = int(rng.integers(1, len(seats) * HAND_SIZE[highest]))
        game = play_game(rng, highest, direction, turn, seats, draw)
        if any(move.false_pass for move in game.moves):
            return game
