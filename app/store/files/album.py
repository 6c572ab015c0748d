"""The photos of hands. They are written anew from their pixels, so no location survives."""

import contextlib
import io
import re
import secrets
import threading
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from tranque.app.store.files.atomic import rename, write_whole
from tranque.arrays import Picture

PHOTO_ID = re.compile(r"[0-9]{9}-[0-9a-f]{16}")  # a counter first, as a Pi's dates can be wrong
DEFAULT_CAP_MB = 500
_LONGEST_SIDE = 2400
_MOST_DRAFTS = 24
_FOREIGN_COUNT = 10**8


def as_jpeg(pixels: Picture, longest_side: int = _LONGEST_SIDE) -> bytes:
    image, packed = Image.fromarray(pixels), io.BytesIO()
    image.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR)
    image.save(packed, "JPEG", quality=85)
    return packed.getvalue()


class Album:
    """A photo is a draft until a hand is entered with it. No failure here ever stops a score."""

    def __init__(self, folder: Path, cap_bytes: int) -> None:
        self._kept, self._drafts = folder / "photos", folder / "photos" / "drafts"
        self._cap_bytes = cap_bytes
        self._lock = threading.Lock()

    def add_draft(self, jpeg: bytes) -> str | None:
        with self._lock, contextlib.suppress(OSError):
            drafts = _oldest_first(self._drafts)
            counts = (int(path.name[:9]) for path in drafts + self.kept())
            # Another machine's photo keeps its own id, whose counter may be anything.
            count = max((one for one in counts if one < _FOREIGN_COUNT), default=0)
            photo_id = f"{count + 1:09}-{secrets.token_hex(8)}"
            for stale in drafts[: -_MOST_DRAFTS + 1]:
                stale.unlink()
            write_whole(self._drafts / f"{photo_id}.jpg", jpeg)
            return photo_id
        return None

    def keep(self, photo_ids: Iterable[str]) -> None:
        for name in (f"{photo_id}.jpg" for photo_id in photo_ids):
            with contextlib.suppress(OSError):
                rename(self._drafts / name, self._kept / name)

    def restore(self, photo_id: str, jpeg: bytes) -> None:
        with contextlib.suppress(OSError):
            write_whole(self._kept / f"{photo_id}.jpg", jpeg)

    def trim(self) -> None:
        """Drop the oldest photos until the rest fit the cap."""
        with self._lock, contextlib.suppress(OSError):
            left = self._cap_bytes
            for path in reversed(self.kept()):
                left -= path.stat().st_size
                if left < 0:
                    path.unlink()

    def free_space(self) -> bool:
        """Drop the drafts and the oldest photos for a full disk. False if there are none."""
        with self._lock:
            spare = _oldest_first(self._drafts)[:-1] + self.kept()[:5]
            for path in spare:
                with contextlib.suppress(OSError):
                    path.unlink()
        return bool(spare)

    def find(self, photo_id: str) -> Path | None:
        if not PHOTO_ID.fullmatch(photo_id):
            return None
        paths = (folder / f"{photo_id}.jpg" for folder in (self._kept, self._drafts))
        return next((path for path in paths if path.is_file()), None)

    def kept(self) -> list[Path]:
        return _oldest_first(self._kept)


def _oldest_first(folder: Path) -> list[Path]:
    photos = (path for path in folder.glob("*.jpg") if PHOTO_ID.fullmatch(path.stem))
    return sorted(photos, key=lambda path: (int(path.name[:9]) <= _FOREIGN_COUNT, path.name))
