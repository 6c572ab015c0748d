"""What following a table reports. Each `time` is in seconds, on the camera's clock."""

from dataclasses import dataclass
from typing import Literal

from tranque.arrays import Array, Picture
from tranque.scoring.game import Move
from tranque.scoring.messages import Doubt
from tranque.scoring.result import Result
from tranque.scoring.seats import Seat
from tranque.scoring.tiles import Tile

# Each tile that a picture shows: its pips as it lies, and its corners from the first half on.
Outlines = dict[Tile, tuple[Tile, Array]]


@dataclass(frozen=True)
class ChainChanged:
    time: float
    tiles: tuple[Tile, ...]
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Passed:
    """A pass that the rules pay `seat` for. `since` is when the tile before it was played."""

    time: float
    kind: Literal["opening", "all"]
    seat: Seat
    sure: bool
    since: float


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


Event = ChainChanged | Passed | HandEnded
