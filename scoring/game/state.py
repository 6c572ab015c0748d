"""A hand in play, as the whole table knows it: the ends, the turn, the counts and the passes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from tranque.scoring.game.hand import Ending
from tranque.scoring.game.seats import SEATS, Direction, Seat, seat_after
from tranque.scoring.game.tiles import HAND_SIZE, Tile, flipped, full_set

# One bit for each tile. Following a game makes many thousands of states, and bits keep that quick.
TileSet = int
# How a first tile lies before its player: across, or lengthwise with that half the nearer.
Lie = Literal["across", "low-near", "high-near"]


class IllegalMove(ValueError):
    """A tile that fits no end or was played before, or any move after the hand has ended."""


@dataclass(frozen=True)
class Move:
    """One turn of a hand's record. `tile` is None for a pass, and `end` the number it joined."""

    seat: Seat
    tile: Tile | None
    end: int | None = None
    time: float | None = None
    sure: bool = True  # that this seat made it, at this point of the hand
    lies: Lie | None = None  # only for the first tile, where that was seen
    drew: int = 0  # face-down tiles that were taken first
    chair: Seat | None = None  # the side of the table that its player sat at, with fewer than four


def chairs_in(moves: Iterable[Move]) -> dict[Seat, Seat]:
    return {move.seat: move.chair for move in moves if move.chair}


class Play(NamedTuple):
    """A tile with its joining half first, and the end of the chain that takes it."""

    tile: Tile
    on_left: bool = False


@cache
def tile_bit(tile: Tile) -> TileSet:
    low, high = sorted(tile)
    return 1 << high * (high + 1) // 2 + low


@cache
def suits(numbers: tuple[int, ...], highest: int) -> TileSet:
    """The tiles that have any of these numbers."""
    return sum(tile_bit(tile) for tile in full_set(highest) if set(tile) & set(numbers))


def legal_plays(ends: Sequence[int], hand: Iterable[Tile]) -> list[Play]:
    """Any tile opens. A player who has no legal play must pass."""
    if not ends:
        return [Play(tile) for tile in hand]
    return [
        Play(tile if tile[0] == end else flipped(tile), on_left)
        for tile in hand
        for end, on_left in zip(ends, (True, False), strict=True)
        if end in tile
    ]


class GameState(NamedTuple):
    """`held` and `passed_on` are in the order of `seats`."""

    highest: int
    direction: Direction
    turn: Seat
    held: tuple[int, ...]
    unplayed: TileSet
    ends: tuple[int, ...] = ()
    passed_on: tuple[TileSet, ...] = (0, 0, 0, 0)  # the tiles that each one's passes rule out
    passes: int = 0  # in a row
    opener: Seat | None = None
    last: Seat | None = None  # who played the latest tile
    seats: tuple[Seat, ...] = SEATS
    pool: int = 0  # face-down tiles that may still be drawn

    @staticmethod
    def dealt(
        highest: int,
        direction: Direction,
        opener: Seat,
        seats: tuple[Seat, ...] = SEATS,
        draw: bool = False,
    ) -> "GameState":
        held, count = (HAND_SIZE.get(highest, HAND_SIZE[9]),) * len(seats), len(full_set(highest))
        state = GameState(highest, direction, opener, held, (1 << count) - 1, seats=seats)
        return state._replace(passed_on=(0,) * len(seats), pool=(count - sum(held)) * draw)

    @property
    def fitting(self) -> TileSet:
        """The unplayed tiles that fit an end."""
        return self.unplayed & suits(self.ends, self.highest) if self.ends else self.unplayed

    @property
    def out(self) -> Seat | None:
        return self.seats[self.held.index(0)] if 0 in self.held else None

    @property
    def ending(self) -> Ending | None:
        """A last tile that also blocks the chain is a domino."""
        if 0 in self.held:
            return "domino"
        return "tranque" if self.passes == len(self.seats) or not self.fitting else None

    def may_hold(self, seat: Seat) -> TileSet:
        """The tiles that a seat can have, if its passes were honest."""
        return self.unplayed & ~self.passed_on[self.seats.index(seat)]

    def after_drawing(self, count: int) -> "GameState":
        """The turn stays with whoever drew."""
        if count > self.pool or self.out or not self.ends:
            raise IllegalMove(f"{count} tiles cannot be drawn.")
        held = list(self.held)
        held[self.seats.index(self.turn)] += count
        return self._replace(held=tuple(held), pool=self.pool - count)

    def after_pass(self) -> "GameState":
        if self.ending or not self.ends:
            raise IllegalMove("Nobody passes before the first tile, or after the last.")
        lacking, seat = list(self.passed_on), self.seats.index(self.turn)
        lacking[seat] |= self.fitting
        # Written out, as `_replace` takes three times as long.
        highest, direction, turn, held, unplayed, ends, _, passes, *rest = self
        turn, passed_on = seat_after(turn, direction, 1, self.seats), tuple(lacking)
        return GameState._make(
            (highest, direction, turn, held, unplayed, ends, passed_on, passes + 1, *rest)
        )

    def after(self, play: Play, misplay: bool = False) -> "GameState":
        """With `misplay`, a tile that does not fit is laid anyway, as the table let it stand."""
        (joined, free), side = play.tile, 0 if play.on_left else 1
        legal = self.unplayed & tile_bit(play.tile) and (not self.ends or self.ends[side] == joined)
        if self.out or not (misplay or (legal and not self.ending)):
            raise IllegalMove(f"{joined}-{free} cannot be played.")
        ends, held = list(self.ends or play.tile), list(self.held)
        ends[side] = free if self.ends else ends[side]
        held[self.seats.index(self.turn)] -= 1
        return GameState(
            self.highest,
            self.direction,
            turn=seat_after(self.turn, self.direction, 1, self.seats),
            held=tuple(held),
            unplayed=self.unplayed & ~tile_bit(play.tile),
            ends=tuple(ends),
            passed_on=self.passed_on,
            opener=self.opener or self.turn,
            last=self.turn,
            seats=self.seats,
            pool=self.pool,
        )
