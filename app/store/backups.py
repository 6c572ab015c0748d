"""Automatic copies of the scores, and whole backups with their photos and settings."""

import contextlib
import io
import logging
import threading
import zipfile
from collections.abc import Iterator
from pathlib import Path

from typing_extensions import Buffer

from tranque.app.store.database import FILE_NAME, Database, StorageFailure, copy_database
from tranque.app.store.files.album import Album
from tranque.app.store.files.atomic import write_whole
from tranque.app.store.files.settings import settings_in
from tranque.app.store.record import Record
from tranque.firmware.uptime import Uptime

_COPIES_KEPT = 5
_SECONDS_BETWEEN_COPIES = 600

_log = logging.getLogger(__name__)


class Backups:
    def __init__(self, database: Database, album: Album, uptime: Uptime) -> None:
        self._database, self._album, self._uptime = database, album, uptime
        self._next_due = uptime.now()
        self._folder = database.folder / "backups"
        self._busy = threading.RLock()

    def latest(self) -> Path | None:
        return next(reversed(self._copies()), None)

    def take_after(self, written: Record) -> None:
        """Copy the scores if this write ended a match, or if the last copy is old."""
        if self._called_for(written):
            with self._busy:
                if self._called_for(written):  # another thread may have just made one
                    self.take()

    def take(self) -> None:
        """Copy the scores, after any copy under way. A failure is logged and harms nothing."""
        # After damage the new file is nearly empty, and its copies would push out the good ones.
        if self._database.damage:
            return
        try:
            with self._busy:
                self._next_due = self._uptime.now() + _SECONDS_BETWEEN_COPIES
                copies = self._copies()
                count = int(copies[-1].stem[-9:]) + 1 if copies else 1
                copy_database(self._database.path, self._folder / f"scores-{count:09}.sqlite3")
                for old in copies[: -_COPIES_KEPT + 1]:
                    old.unlink()
        except (OSError, StorageFailure) as error:
            _log.warning("%s", error)

    def archive(self) -> Iterator[bytes]:
        """A zip file in pieces, so that it needs no space on the scores' own disk."""
        return _zipped(self._database.as_bytes(), self._album.kept(), self._database.folder)

    def write_archive(self, path: Path) -> None:
        write_whole(path, self.archive())

    def _called_for(self, written: Record) -> bool:
        # Not for a round's matches, which end together and would push older copies out.
        ended = written.match.winner and not written.origin.in_tournament
        return bool(written.match.log and (ended or self._uptime.now() >= self._next_due))

    def _copies(self) -> list[Path]:
        return sorted(self._folder.glob("scores-" + "[0-9]" * 9 + ".sqlite3"))


class _Pieces(io.RawIOBase):
    def __init__(self) -> None:
        self._written = b""

    def write(self, content: Buffer) -> int:
        self._written += content
        return memoryview(content).nbytes

    def take(self) -> bytes:
        taken, self._written = self._written, b""
        return taken


def _zipped(scores: bytes, photos: list[Path], folder: Path) -> Iterator[bytes]:
    pieces = _Pieces()
    with zipfile.ZipFile(pieces, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(FILE_NAME), scores, zipfile.ZIP_DEFLATED)
        for name, content in settings_in(folder):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        for photo in photos:
            with contextlib.suppress(FileNotFoundError):  # dropped by the cap meanwhile
                archive.write(photo, f"photos/{photo.name}", compresslevel=0)
            yield pieces.take()
    yield pieces.take()
