"""Whether a video file is shorter than it says.

Its frame count cannot tell: a trimmed clip, or one whose sound goes on, also states too many.
"""

import mmap
import re
from pathlib import Path

_BOXES = {b"ftyp", b"moov", b"moof", b"mdat", b"wide", b"free", b"skip", b"uuid", b"sidx", b"styp"}
_MOST_BOXES = 100_000
_MATROSKA = re.compile(rb"\x1aE\xdf\xa3.{,99}?\x18S\x80g(?=(.{8}))", re.DOTALL)


def is_cut_off(path: Path) -> bool:
    """For MP4, MOV, MKV, WebM and AVI. Bare streams state no length."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as video:
        return _stated_length(video) > len(video)


def _stated_length(video: mmap.mmap) -> int:
    if video[:4] == b"RIFF":
        length = int.from_bytes(video[4:8], "little")
        return 0 if length == 2**32 - 1 else 8 + length
    if segment := _MATROSKA.match(video[:128]):
        # The first set bit gives the field's width, and all ones mean a live recording.
        width = 9 - segment[1][0].bit_length()
        unknown = 2 ** (7 * width) - 1
        length = int.from_bytes(segment[1][:width]) & unknown
        return 0 if length == unknown else segment.end() + width + length
    end = 0
    for _ in range(_MOST_BOXES):
        head = video[end : end + 16]
        length = int.from_bytes(head[8:] if head[:4] == b"\0\0\0\1" else head[:4])
        if head[4:8] not in _BOXES or not length:
            break
        end += length
    return end
