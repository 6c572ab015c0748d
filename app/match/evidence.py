"""The photos and tiles behind a hand, as they are sent and stored."""

import operator
from collections.abc import Iterable
from typing import Annotated, NotRequired

from pydantic import Field, StrictInt, StringConstraints, with_config
from typing_extensions import TypedDict

from tranque.app.schemas import Body
from tranque.app.store.files.album import PHOTO_ID
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Lie, Move
from tranque.vision.reading import Link
from tranque.vision.table.seating import Place

MOST_TILES = 200
MOST_PHOTOS = 6
MOST_MOVES = 200

Pips = Annotated[StrictInt, Field(ge=0, le=99)]
Pixel = Annotated[int, Field(ge=-(10**5), le=10**5)]


class PlacedTile(Body):
    pips: tuple[Pips, Pips]
    place: Place
    photo: Annotated[int, Field(ge=0, lt=MOST_PHOTOS)] | None = None
    corners: Annotated[list[tuple[Pixel, Pixel]], Field(min_length=4, max_length=4)] | None = None
    unseen: bool = Field(False, description="It was worked out", exclude_if=operator.not_)


class StoredPhoto(Body):
    id: Annotated[str, StringConstraints(pattern=f"^{PHOTO_ID.pattern}$")] | None
    size: tuple[Pixel, Pixel]


@with_config(extra="forbid")
class StoredMove(TypedDict):
    """`time` is in seconds since the first tile."""

    seat: Seat
    tile: tuple[Pips, Pips] | None
    end: NotRequired[Pips | None]
    time: NotRequired[Annotated[float, Field(ge=0, le=10**9)] | None]
    sure: NotRequired[bool]
    lies: NotRequired[Lie]
    drew: NotRequired[Annotated[int, Field(ge=0, le=MOST_TILES)]]
    chair: NotRequired[Seat]


class Evidence(Body):
    photos: Annotated[list[StoredPhoto], Field(max_length=MOST_PHOTOS)] = []
    tiles: Annotated[list[PlacedTile], Field(max_length=MOST_TILES)] = []
    links: Annotated[list[Link], Field(max_length=MOST_TILES)] = []
    corrected: bool = Field(False, description="Somebody changed what was read")
    moves: list[StoredMove] = Field([], max_length=MOST_MOVES, exclude_if=operator.not_)


def stored_moves(moves: Iterable[Move], start: float = 0) -> list[StoredMove]:
    """Times count from `start`. A tile that was not seen to arrive has none."""
    stored = []
    for move in moves:
        stored.append(one := StoredMove(seat=move.seat, tile=move.tile))
        if move.tile:
            one["end"] = move.end
            one["time"] = None if move.time is None else round(move.time - start, 2)
        if move.lies:
            one["lies"] = move.lies
        if move.drew:
            one["drew"] = move.drew
        if move.chair:
            one["chair"] = move.chair
        if not move.sure:
            one["sure"] = False
    return stored
