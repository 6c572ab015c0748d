"""What the reader was taught about the table's tiles, with the photos that it learned from."""

import hashlib
import io
import logging
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tranque.app.store.files.atomic import write_whole
from tranque.arrays import Correction
from tranque.models.layout import READER_FILE
from tranque.models.runtime import WEIGHTS_FOLDER, fastest

_FORMAT = 1

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredLesson:
    """`correction` is None if it was made for other weights, and has to be learned again."""

    correction: Correction | None
    highest: int
    jpegs: list[bytes]


class Lessons:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "taught.npz"

    def save(self, correction: Correction, highest: int, jpegs: list[bytes]) -> None:
        packed = io.BytesIO()
        np.savez(
            packed,
            format=_FORMAT,
            reader=_reader_name(),
            correction=correction,
            highest=highest,
            photos=np.frombuffer(b"".join(jpegs), np.uint8),
            ends=np.cumsum([len(jpeg) for jpeg in jpegs]),
        )
        write_whole(self._path, packed.getvalue())

    def load(self) -> StoredLesson | None:
        try:
            with np.load(io.BytesIO(self._path.read_bytes())) as stored:
                if stored["format"] != _FORMAT:
                    raise ValueError("it is from a newer Tranque")
                jpegs = [one.tobytes() for one in np.split(stored["photos"], stored["ends"][:-1])]
                fits = stored["reader"] == _reader_name()
                return StoredLesson(
                    stored["correction"] if fits else None, int(stored["highest"]), jpegs
                )
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            _log.warning("%s is not used: %s", self._path.name, error)
            return None

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)


@cache
def _reader_name() -> str:
    return hashlib.sha256(fastest(WEIGHTS_FOLDER / READER_FILE).read_bytes()).hexdigest()
