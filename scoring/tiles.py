"""Tiles and sets."""

import re
from collections.abc import Iterable

Tile = tuple[int, int]

SET_SIZES = (6, 9, 12)
MOST_PIPS = 12
HAND_SIZE = {6: 7, 9: 10}

_WRITTEN_TILE = re.compile(r"([0-9]{1,2})\s*[-\u2010-\u2015\u2212|/:]\s*([0-9]{1,2})")


def canonical(tile: Tile) -> Tile:
    """The same value whichever way round the tile lies."""
    return (max(tile), min(tile))


def flipped(tile: Tile) -> Tile:
    return (tile[1], tile[0])


def is_double(tile: Tile) -> bool:
    return tile[0] == tile[1]


def pip_sum(tiles: Iterable[Tile]) -> int:
    return sum(first + second for first, second in tiles)


def full_set(highest: int) -> list[Tile]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]


def tiles_in_play(highest: int) -> int:
    return 4 * HAND_SIZE[highest]


def tile_name(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def parse_tiles(text: str) -> list[Tile]:
    """Read tiles written as `6-6,4-3`. Spaces or semicolons may stand for the commas."""
    for rest in re.split(r"[\s,;]+", _WRITTEN_TILE.sub(" ", text)):
        if rest:
            raise ValueError(f"{text[:60]!r} is not a list of tiles: write them like 6-6,4-3")
    return [(int(first), int(second)) for first, second in _WRITTEN_TILE.findall(text)]
