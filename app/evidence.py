"""The photos and tiles behind a hand, as they are sent and stored."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints

from tranque.app.store.album import PHOTO_ID
from tranque.vision.reading import Link
from tranque.vision.table.seating import Place

MOST_TILES = 200
MOST_PHOTOS = 6

Pips = Annotated[StrictInt, Field(ge=0, le=99)]
Pixel = Annotated[int, Field(ge=-(10**5), le=10**5)]


class Body(BaseModel):
    # A misspelt field would otherwise be dropped, and a bonus with it.
    model_config = ConfigDict(extra="forbid")


class PlacedTile(Body):
    pips: tuple[Pips, Pips]
    place: Place
    photo: Annotated[int, Field(ge=0, lt=MOST_PHOTOS)] | None = None
    corners: Annotated[list[tuple[Pixel, Pixel]], Field(min_length=4, max_length=4)] | None = None


class StoredPhoto(Body):
    id: Annotated[str, StringConstraints(pattern=f"^{PHOTO_ID.pattern}$")] | None
    size: tuple[Pixel, Pixel]


class Evidence(Body):
    photos: Annotated[list[StoredPhoto], Field(max_length=MOST_PHOTOS)] = []
    tiles: Annotated[list[PlacedTile], Field(max_length=MOST_TILES)] = []
    links: Annotated[list[Link], Field(max_length=MOST_TILES)] = []
    corrected: bool = Field(False, description="Somebody changed what was read")
