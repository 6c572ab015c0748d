"""Text files as editors on any system save them."""

import math

from charset_normalizer import from_bytes

from tranque.scoring.messages import Message, Refusal

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = Message(
    "unknown_encoding",
    "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.",
    "El archivo no es texto en UTF-8, UTF-16 ni Windows-1252. Guárdalo otra vez como UTF-8.",
)


def as_text(content: bytes) -> str:
    """The first encoding that fits. The library's ranking is for prose, and misreads names."""
    readings = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise Refusal(_NOT_TEXT)
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))
