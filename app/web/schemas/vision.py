"""Readings, results and the events of a game."""

from typing import Literal

from tranque.app.web.schemas.common import Chain, Doubt, Pips, Pixel, Schema, Text, left_out_if_none
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.seats import Direction, Seat, Side
from tranque.vision.reading import Link
from tranque.vision.table.seating import Place


class Tile(Schema):
    """`halves` are the centres of its halves, in the order of `pips`."""

    pips: Pips
    halves: tuple[Pixel, Pixel]
    corners: list[Pixel]
    confidence: float


class _Tiles(Schema):
    size: tuple[int, int]
    total: int
    sure: bool
    tiles: list[Tile]
    chain: Chain | None


class Reading(_Tiles):
    """`sure` says that the list of tiles is right and complete."""

    doubts: list[Doubt]


class FileReading(Reading):
    file: str | None


class TileDoubt(Doubt):
    tile: int | None


class SeatedReading(_Tiles):
    """`places` follows `tiles`, and `photo` names the photo for the hand that may follow."""

    doubts: list[TileDoubt]
    photo: str | None
    places: list[Place]
    links: list[Link]


class HandFacts(Schema):
    winner: Side | None
    pips: int
    ending: Ending
    capicua: bool
    chuchazo: bool
    touched: bool
    leader: Seat | None
    compared: tuple[int, int] | None


class Result(Schema):
    """`points` is the total of `sum`: what the pips are worth, and each bonus.

    A hand that `resets` ends a streak in its match, and pays nothing.
    """

    ending: Ending | None
    winner: Side | None
    points: int | None
    capicua: bool
    sure: bool
    doubts: list[Doubt]
    hands: dict[Seat, list[Pips]]
    pooled: list[Pips]
    chain: Chain | None
    pips: dict[Seat, int]
    counted: list[Seat]
    sum: dict[str, int]
    resets: bool = False
    hand: HandFacts | None
    explanation: Text | None


class Move(Schema):
    """A pass has no `tile`. `end` is the number that the tile was joined to."""

    seat: Seat
    tile: Pips | None
    end: int | None = None
    time: float | None = None
    sure: bool = True


class ChainEvent(Schema):
    """A cleared table has no `tiles` and no `ends`.

    `direction` and `set` are given while the table plays otherwise than its rules say.
    """

    event: Literal["chain"]
    time: float
    tiles: list[Pips]
    ends: tuple[int, ...]
    doubts: list[Doubt]
    direction: Direction | None = left_out_if_none()
    set: int | None = left_out_if_none()


class PassEvent(Schema):
    """The rules pay `seat` for the others' passes."""

    event: Literal["pass"]
    time: float
    kind: Literal["opening", "all"]
    seat: Seat
    side: Side
    points: int
    sure: bool


class HandEvent(Result):
    """`unseen` tiles were worked out from the others. `chance` is that the result is right."""

    event: Literal["hand"]
    time: float
    moves: list[Move]
    direction: Direction
    unseen: list[Pips]
    chance: float


Event = ChainEvent | PassEvent | HandEvent


class Taught(Schema):
    taught: bool


class Marks(Schema):
    right: int
    sure: int


class Lesson(Taught):
    kept: bool
    tested: int
    before: Marks
    after: Marks
    missing: list[Pips]
