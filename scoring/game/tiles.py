"""Tiles and sets."""

import re
from collections import Counter
from collections.abc import Iterable

from tranque.scoring.messages import Message, Refusal, quoted

Tile = tuple[int, int]

SET_SIZES = (6, 9, 12)
MOST_PIPS = 12
HAND_SIZE = {6: 7, 9: 10}

_WRITTEN_TILE = re.compile(r"([0-9]{1,2})\s*[-\u2010-\u2015\u2212|/:]\s*([0-9]{1,2})")
_NO_SUCH_SET = Message(
    "no_such_set", "The set is 6, 9 or 12, not {set}.", "El juego es de 6, 9 o 12, no de {set}."
)
_NOT_TILES = Message(
    "not_tiles",
    "{text} is not a list of tiles. Write them like this: 6-6,4-3",
    "{text} no es una lista de fichas. Escríbelas así: 6-6,4-3",
)


def checked_set(highest: int) -> int:
    if highest not in SET_SIZES:
        raise Refusal(_NO_SUCH_SET(set=highest))
    return highest


def canonical(tile: Tile) -> Tile:
    """The same value whichever way round the tile lies."""
    first, second = tile
    return (first, second) if first >= second else (second, first)


def flipped(tile: Tile) -> Tile:
    return (tile[1], tile[0])


def is_double(tile: Tile) -> bool:
    return tile[0] == tile[1]


def repeated(tiles: Iterable[Tile]) -> list[Tile]:
    return [tile for tile, count in Counter(map(canonical, tiles)).items() if count > 1]


def pip_sum(tiles: Iterable[Tile]) -> int:
    return sum(first + second for first, second in tiles)


def full_set(highest: int) -> list[Tile]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]


def set_size(highest: int) -> int:
    return (highest + 1) * (highest + 2) // 2


def tiles_in_play(highest: int) -> int:
    """With four players who do not draw."""
    return 4 * HAND_SIZE[highest]


def tile_name(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def parse_tiles(text: str) -> list[Tile]:
    """Read tiles written as `6-6,4-3`. Spaces or semicolons may stand for the commas."""
    if re.search(r"[^\s,;]", _WRITTEN_TILE.sub(" ", text)) or re.search("[0-9]{3}", text):
        raise Refusal(_NOT_TILES(text=quoted(text)))
    return [(int(first), int(second)) for first, second in _WRITTEN_TILE.findall(text)]
