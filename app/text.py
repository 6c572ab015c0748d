"""Text files as editors on any system save them."""

import math

from charset_normalizer import from_bytes

from tranque.scoring.messages import Message, Refusal

_NOT_TEXT = Message(
    "unknown_encoding",
    "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.",
    "El archivo no es texto en UTF-8, UTF-16 ni Windows-1252. Guárdalo otra vez como UTF-8.",
)


def as_text(content: bytes) -> str:
    # The whole file must decode. The library also rates a sample by how much it looks like prose,
    # which lists of names do not, so the sample is one character and no rating is too bad.
    reading = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if reading is None:
        raise Refusal(_NOT_TEXT)
    return str(reading)
