"""Seeded hands of dominoes, played at random by the rules."""

from dataclasses import dataclass

import numpy as np

from tranque.scoring.seats import SEATS, Direction, Seat, seat_after
from tranque.scoring.tiles import HAND_SIZE, Tile, flipped, full_set


@dataclass(frozen=True)
class Move:
    """One turn. `tile` is None for a pass; otherwise its first half is the one that joins."""

    seat: Seat
    tile: Tile | None
    on_left: bool = False


@dataclass(frozen=True)
class Game:
    """A hand played to its end."""

    dealt: dict[Seat, list[Tile]]
    moves: list[Move]
    chain: list[Tile]
    hands: dict[Seat, list[Tile]]
    asleep: list[Tile]

    @property
    def opener(self) -> Seat:
        return self.moves[0].seat

    @property
    def last(self) -> Move:
        return self.moves[-1]


def shuffled_set(rng: np.random.Generator, highest: int) -> list[Tile]:
    tiles = full_set(highest)
    return [tiles[index] for index in rng.permutation(len(tiles))]


def play_game(rng: np.random.Generator, highest: int = 6, direction: Direction = "right") -> Game:
    tiles = shuffled_set(rng, highest)
    size = HAND_SIZE.get(highest, HAND_SIZE[9])
    dealt = {seat: tiles[n * size : (n + 1) * size] for n, seat in enumerate(SEATS)}
    hands = {seat: list(hand) for seat, hand in dealt.items()}
    seat = SEATS[rng.integers(4)]
    chain = [hands[seat].pop(rng.integers(size))]
    moves = [Move(seat, chain[0])]
    while hands[seat] and any(_choices(hand, chain) for hand in hands.values()):
        seat = seat_after(seat, direction)
        choices = _choices(hands[seat], chain)
        if not choices:
            moves.append(Move(seat, None))
            continue
        tile, on_left = choices[rng.integers(len(choices))]
        hands[seat].remove(tile)
        end = chain[0][0] if on_left else chain[-1][1]
        joined = tile if tile[0] == end else flipped(tile)
        chain = [flipped(joined), *chain] if on_left else [*chain, joined]
        moves.append(Move(seat, joined, on_left))
    return Game(dealt, moves, chain, hands, tiles[4 * size :])


def _choices(hand: list[Tile], chain: list[Tile]) -> list[tuple[Tile, bool]]:
    ends = ((chain[0][0], True), (chain[-1][1], False))
    return [(tile, on_left) for tile in hand for end, on_left in ends if end in tile]
