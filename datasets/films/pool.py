"""The face-down tiles that fewer than four players leave, and where a drawn one is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from tranque.arrays import TablePoint
from tranque.datasets import groups
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.scoring.game.tiles import Tile

_FROM_THE_EDGE = 4.0  # tile widths, as are the lengths below
_LONGEST_RACK = 16


def pushed_aside(
    rng: np.random.Generator,
    tiles: Sequence[Tile],
    way: TablePoint,
    edge: float,
    obstacles: Sequence[Piece],
) -> list[Piece]:
    """In rows or in a loose heap, somewhere along the side that lies that `way`."""
    tiles = [tiles[index] for index in rng.permutation(len(tiles))]
    middle = complex(rng.uniform(-0.45, 0.45) * edge, edge - _FROM_THE_EDGE)
    if rng.random() < 0.3:
        rows = groups.rows(rng, tiles, max(7, -(-len(tiles) // 2)), rng.uniform(0.04, 0.3))
        block = groups.moved(rows, middle, unit(rng.normal(0, 0.08)))
        block = groups.moved(block, 0, way / 1j)
        if len(groups.clear_of(block, obstacles)) == len(block):
            return groups.face_down(block)
    pieces: list[Piece] = []
    for tile in tiles:
        for tries in count():
            at = middle + complex(rng.normal(0, 0.6 + 0.02 * tries), rng.uniform(-2.2, 2.4))
            piece = Piece(tile, at * way / 1j, groups.any_heading(rng))
            taken = (*pieces, *obstacles)
            if abs(at.real) < edge - 1.5 and not any(overlap(piece, one) for one in taken):
                pieces.append(piece)
                break
    return groups.face_down(pieces)


def nudged(rng: np.random.Generator, pool: Sequence[Piece], at: TablePoint) -> list[Piece]:
    """After fingers have taken a tile from that place."""
    return [
        replace(one, centre=one.centre + groups.any_point(rng, 0.15))
        if abs(one.centre - at) < 2 and rng.random() < 0.2
        else one
        for one in pool
    ]


def places_in_a_rack(dealt: Sequence[Piece], way: TablePoint) -> Iterator[Piece]:
    """Those of the dealt tiles, then more at both ends, then rows nearer the table's middle."""
    step = (dealt[-1].centre - dealt[0].centre) / (len(dealt) - 1)
    row = list(dealt)
    for more in range(1, int((_LONGEST_RACK / abs(step) - len(dealt)) / 2) + 1):
        row += [dealt[-1].moved(more * step), dealt[0].moved(-more * step)]
    depth = 1.3 if dealt[0].standing else 2.15
    for rows in count():
        yield from groups.moved(row, -way * depth * rows)
