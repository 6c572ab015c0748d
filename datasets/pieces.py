"""A tile placed in the world. Lengths are in tile widths; x runs right, y down, z up."""

import cmath
from dataclasses import dataclass, replace
from enum import Enum, auto

from tranque.arrays import TablePoint
from tranque.scoring.game.tiles import Tile


class Pose(Enum):
    FACE_UP = auto()
    FACE_DOWN = auto()
    ON_END = auto()
    ON_SIDE = auto()


@dataclass(frozen=True)
class Piece:
    """`heading` is a unit vector from the first half to the second, or where a standing face looks.

    Points on the table are complex numbers, so that multiplying turns them.
    """

    pips: Tile
    centre: TablePoint
    heading: TablePoint
    pose: Pose = Pose.FACE_UP
    on_top: bool = False
    lean: float = 0.0  # radians by which a standing tile leans back
    lift: float = 0.0  # the height of a standing tile's foot: on a ledge, or in a hand

    @property
    def standing(self) -> bool:
        return self.pose in (Pose.ON_END, Pose.ON_SIDE)

    @property
    def halves(self) -> tuple[TablePoint, TablePoint]:
        return (self.centre - self.heading / 2, self.centre + self.heading / 2)

    def moved(self, offset: TablePoint, turn: TablePoint = 1) -> "Piece":
        return replace(self, centre=self.centre * turn + offset, heading=self.heading * turn)


def unit(angle: float) -> TablePoint:
    return cmath.rect(1, angle)


def overlap(first: Piece, second: Piece, margin: float = 0) -> bool:
    """Whether two lying tiles come within `margin`, by the separating-axis test."""
    between = second.centre - first.centre
    if abs(between) > 2.3 + margin:
        return False
    for piece, other in ((first, second), (second, first)):
        offset, turn = between / piece.heading, other.heading / piece.heading
        along, across = abs(turn.real), abs(turn.imag)
        if abs(offset.real) >= 1 + along + across / 2 + margin:
            return False
        if abs(offset.imag) >= 0.5 + across + along / 2 + margin:
            return False
    return True
