"""How the camera is set up. It is kept in the data folder."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from tranque.app.camera.stored_view import Share, StoredLook
from tranque.app.store.files.document import Document
from tranque.firmware.camera_worker import WHOLE_PICTURE, Area
from tranque.scoring.game.seats import Seat

FILE_NAME = "camera.json"
_LEAST_SIDE = 0.199


def _wide_enough(area: Area) -> Area:
    left, top, right, bottom = area
    if min(right - left, bottom - top) < _LEAST_SIDE:
        raise ValueError("give left, top, right and bottom, at least 0.2 apart")
    return area


def _forgotten_if_damaged(value: object, checked: ValidatorFunctionWrapHandler) -> object:
    """A view is learned again with one tap, so it must not take the other settings with it."""
    try:
        return checked(value)
    except ValidationError:
        return None


TableArea = Annotated[tuple[Share, Share, Share, Share], AfterValidator(_wide_enough)]
Spot = tuple[Share, Share]
Mains = Literal[50, 60]


class Settings(Document):
    source: (
        Annotated[str, Field(pattern=r"(?i)^(none|pi|phone|[0-9]{1,3}|(rtsps?|https?)://\S+)$")]
        | None
    ) = None
    bottom: Seat = "south"
    seated: bool = False  # somebody has said who sits where
    area: TableArea = WHOLE_PICTURE
    confirm_each: bool = False
    mains_hertz: Mains = 60
    south: Spot | None = None  # in front of south's chair. It takes the place of `bottom`
    new: bool = False  # it has never known the seats. Files from before this field do know them
    # The view that the seats were given in, as `ViewWatch` takes it.
    view: Annotated[tuple[StoredLook, ...] | None, WrapValidator(_forgotten_if_damaged)] = None
    noted: tuple[str, ...] = ()  # the remarks about how the table plays that need no repeating
