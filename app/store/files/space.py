"""Keep disk space for scores. Photos give way first, and then a file kept for the purpose."""

import contextlib
import os
import shutil
from pathlib import Path

from tranque.app.store.files.album import Album
from tranque.app.store.files.atomic import write_whole

_LEAST_FREE = 1_000_000
_RESERVE_BYTES = 1_000_000
_AMPLE = 4 * _RESERVE_BYTES


class Space:
    def __init__(self, folder: Path, album: Album) -> None:
        self._folder, self._album, self._reserve = folder, album, folder / "reserve.bin"

    def keep_free(self) -> None:
        """Before each write. A few photos at a time, as something else may be filling the disk."""
        with contextlib.suppress(OSError):
            if self._free() < _LEAST_FREE:
                self._album.free_space()
            if (free := self._free()) < _LEAST_FREE / 4:
                self._reserve.unlink()
            elif free > _AMPLE and not self._reserve.exists():
                # Random, as a disk may compress its files.
                write_whole(self._reserve, os.urandom(_RESERVE_BYTES))

    def _free(self) -> int:
        return shutil.disk_usage(self._folder).free
