"""Lists typed with spaces and no quotes, which the shell splits into several words."""

import re
from collections.abc import Iterable

_OF_TILES = ("--hand", "--chain")
_OF_NUMBERS = ("--option", "--south")
_PIECE = re.compile(r"[0-9,;=\[(][-\u2013\u2014 0-9,;.:|/\[\]()]*")
_JOINTS = (",", ";", "=")


def rejoined(words: Iterable[str]) -> list[str]:
    """`--hand east=6-6, 4-3` is one value, and so is `--south 0.28, 0.7`."""
    joined: list[str] = []
    for word in words:
        before, value = ["", "", *joined][-2:]
        flag = value.partition("=")[0] if value.startswith("--") and "=" in value else before
        # A bare number after a whole value may be a folder or a camera.
        goes_on = value.endswith(_JOINTS) or word.startswith(_JOINTS)
        if _PIECE.fullmatch(word) and (flag in _OF_TILES or (flag in _OF_NUMBERS and goes_on)):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined
