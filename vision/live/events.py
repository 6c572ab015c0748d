"""What following a table reports. Each `time` is in seconds, on the camera's clock."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from tranque.arrays import Array, Picture
from tranque.scoring.game.result import Result
from tranque.scoring.game.seats import Direction, Seat
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import Tile
from tranque.scoring.messages import Doubt, Point

# Each tile that a picture shows: its pips as it lies, and its corners from the first half on.
Outlines = dict[Tile, tuple[Tile, Array]]
# A tile's corners from its first half on, in tile widths from the table's centre. South sits
# towards +y and east towards +x, as a screen draws them.
Corners = tuple[Point, ...]


@dataclass(frozen=True)
class Progress:
    """A hand so far. It names no tile that is not in the chain.

    `corners` follow the chain, with None where a tile's place is not known. `turn` and `held`, each
    seat's number of tiles, leave out what the tracker is not sure of. `chairs` are as in `Move`.
    """

    name: str  # tells it from every other hand, of any tracker
    corners: tuple[Corners | None, ...]
    moves: tuple[Move, ...]
    turn: Seat | None
    held: dict[Seat, int]
    chairs: dict[Seat, Seat] = field(default_factory=dict)

    @property
    def passed(self) -> list[Seat]:
        """Who passed just before the latest tile. A pass shows only in who plays next."""
        passes = takewhile(lambda move: not move.tile, reversed(self.moves[:-1]))
        return [move.seat for move in passes if move.sure][::-1]


@dataclass(frozen=True)
class ChainChanged:
    """`direction` and `highest` are set while the table plays otherwise than its rules say."""

    time: float
    tiles: tuple[Tile, ...]
    doubts: tuple[Doubt, ...] = ()
    progress: Progress | None = None  # None while the tiles may be a shuffle's, matched by chance
    direction: Direction | None = None
    highest: int | None = None  # the most pips on a half of the set that is on the table


@dataclass(frozen=True)
class Passed:
    """A pass that the rules pay `seat` for. `since` is when the tile before it was played."""

    time: float
    kind: Literal["opening", "all"]
    seat: Seat
    sure: bool
    since: float
    after_double: bool = True  # False where the hand opened with a mixed tile


@dataclass(frozen=True)
class HandEnded:
    """An unsure result may be told again, with the same `serial`, until it is `final`."""

    time: float
    serial: int
    final: bool
    result: Result
    last_move_at: float
    watched: bool  # False if the hand was already over when the camera first saw it
    picture: Picture
    corners: Outlines
    moves: tuple[Move, ...] = ()
    chance: float = 0  # that the result is right


Event = ChainChanged | Passed | HandEnded
