"""A hand as onlookers may see it."""

from tranque.app.web.schemas.common import Pips, Schema, Text
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.seats import Seat, Side


class PlayedTile(Schema):
    """`order` counts the tiles as they were played, from 1. `end` is the number that it joined.

    `corners` start at the first half, in tile widths from the table's centre, with south towards +y
    and east towards +x. An `unseen` tile was worked out from its neighbours.
    """

    pips: Pips
    corners: list[tuple[float, float]] | None
    unseen: bool
    order: int | None
    seat: Seat | None
    end: int | None


class HandInPlay(Schema):
    """`tiles` run from end to end. `passed` did so just before the latest tile.

    A seat or a count that the camera is not sure of is null or left out.
    """

    id: str
    tiles: list[PlayedTile]
    turn: Seat | None
    held: dict[Seat, int]
    passed: list[Seat]


class Leftovers(Schema):
    """Tiles that were pushed together have no `seat`.

    Those of the `tiles` that are `unseen` were worked out from the others.
    """

    seat: Seat | None
    tiles: list[Pips]
    unseen: list[Pips]
    counted: bool


class HandCount(Schema):
    """The latest hand, from when it is surely over until another is in play."""

    groups: list[Leftovers]
    ending: Ending
    winner: Side | None
    points: int
    explanation: Text
