"""How the camera is set up. It is kept in the data folder."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from tranque.app.camera.stored_view import Share, StoredLook
from tranque.app.store.files.document import Document, load
from tranque.firmware.camera_worker import WHOLE_PICTURE, Area
from tranque.scoring.game.seats import Seat

FILE_NAME = "camera.json"
_LEAST_SIDE = 0.199

_log = logging.getLogger(__name__)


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


class _Certificates(BaseModel):
    # The fingerprint of the certificate first seen at each network camera's `host:port`.
    certificates: dict[str, str] = {}


class Settings(_Certificates, Document):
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


def certificates_in(path: Path) -> dict[str, str]:
    """Those of a settings file, which is only read."""
    with suppress(OSError, ValidationError):
        return _Certificates.model_validate_json(path.read_bytes()).certificates
    return {}


class KeptSettings:
    """The `current` settings and their file. Any thread may call it.

    The file's certificates overrule those in memory, as `tranque doctor` changes them there.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.RLock()
        self.current = load(Settings, path)
        self.current.new |= not path.exists()
        self.unsaved = False  # the disk was full, and the file lacks a change

    @contextmanager
    def changing(self, changes: dict[str, Any], must_save: bool) -> Iterator[Settings]:
        """Saves the changed settings, which the block then makes `current`.

        If they `must_save` and cannot, it raises OSError and the block does not run.
        """
        with self._lock:
            known = {"certificates": self._certificates()}
            changed = self.current.model_copy(update=known | changes)
            try:
                changed.save(self._path)
                self.unsaved = False
            except OSError as error:
                if must_save:
                    raise
                if not self.unsaved:
                    _log.warning("%s was not saved: %s", self._path.name, error.strerror)
                self.unsaved = True
            yield changed

    def change(self, changes: dict[str, Any], must_save: bool) -> None:
        with self.changing(changes, must_save) as changed:
            self.current = changed

    def first_seen(self, place: str, fingerprint: str) -> str:
        """The fingerprint that is kept for `place`. If there is none, this one is kept."""
        if self.current.certificates.get(place) == fingerprint:
            return fingerprint
        with self._lock:
            first = self._certificates().get(place, fingerprint)
            if first == fingerprint:
                self.accept(place, fingerprint, must_save=False)
            return first

    def accept(self, place: str, fingerprint: str, must_save: bool = True) -> None:
        with self._lock:
            self.change({"certificates": self._certificates() | {place: fingerprint}}, must_save)

    def _certificates(self) -> dict[str, str]:
        return self.current.certificates | certificates_in(self._path)
