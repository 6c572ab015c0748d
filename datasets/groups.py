"""Tiles that are not in play: rows, scatters, heaps and racks."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tranque.arrays import TablePoint
from tranque.datasets.pieces import Piece, Pose, overlap, unit
from tranque.scoring.game.tiles import Tile, flipped


def any_heading(rng: np.random.Generator) -> TablePoint:
    return unit(rng.uniform(0, 2 * math.pi))


def any_point(rng: np.random.Generator, reach: float) -> TablePoint:
    return complex(*rng.uniform(-reach, reach, 2))


def rows(rng: np.random.Generator, tiles: Sequence[Tile], columns: int, gap: float) -> list[Piece]:
    """Tiles side by side, centred on the origin, pointing along y."""
    row_gap = gap * rng.uniform(0.5, 2)
    row_count = math.ceil(len(tiles) / columns)
    shifts = rng.normal(0, rng.choice([0.02, 0.4]), row_count)
    slip = rng.uniform(0.01, 0.3) if row_count == 1 else 0.01 + gap / 4
    pieces = []
    for index, tile in enumerate(tiles):
        row, column = divmod(index, columns)
        x = (column - (min(columns, len(tiles)) - 1) / 2) * (1 + gap) + shifts[row]
        y = (row - (row_count - 1) / 2) * (2 + row_gap) + rng.normal(0, slip)
        heading = 1j * unit(rng.normal(0, 0.004 + min(gap, 0.5) / 6))
        pieces.append(Piece(_either_way(rng, tile), complex(x, y), heading))
    return pieces


def scatter(
    rng: np.random.Generator,
    tiles: Sequence[Tile],
    reach: float,
    obstacles: Sequence[Piece] = (),
    centre: TablePoint = 0,
) -> list[Piece]:
    """Tiles at any angle. Those that find no space are left out."""
    pieces: list[Piece] = []
    for tile in tiles:
        for _ in range(8):
            piece = Piece(_either_way(rng, tile), centre + any_point(rng, reach), any_heading(rng))
            if not any(overlap(piece, other) for other in (*pieces, *obstacles)):
                pieces.append(piece)
                break
    return pieces


def heap(rng: np.random.Generator, tiles: Sequence[Tile]) -> list[Piece]:
    """Tiles pushed together until they touch."""
    pieces: list[Piece] = []
    for tile in tiles:
        heading, outward = any_heading(rng), any_heading(rng)
        if pieces and rng.random() < 0.5:
            heading = pieces[-1].heading * 1j ** int(rng.integers(4)) * unit(rng.normal(0, 0.05))
        piece = Piece(_either_way(rng, tile), 0, heading)
        while any(overlap(piece, other) for other in reversed(pieces)):
            piece = Piece(piece.pips, piece.centre + outward * 0.22, heading)
        pieces.append(piece)
    return pieces


def rack(rng: np.random.Generator, tiles: Sequence[Tile]) -> list[Piece]:
    """A row of standing tiles along x, their faces looking down y."""
    pose = Pose.ON_END if rng.random() < 0.55 else Pose.ON_SIDE
    untidiness = rng.choice([0.015, 0.05, 0.25])
    pitch = (1 if pose is Pose.ON_END else 2) + rng.uniform(0.01, 4 * untidiness)
    return [
        Piece(
            tile,
            complex((index - (len(tiles) - 1) / 2) * pitch, rng.normal(0, untidiness)),
            1j * unit(rng.normal(0, untidiness)),
            pose,
        )
        for index, tile in enumerate(tiles)
    ]


def face_down(pieces: Sequence[Piece]) -> list[Piece]:
    return [replace(piece, pose=Pose.FACE_DOWN) for piece in pieces]


def moved(pieces: Sequence[Piece], offset: TablePoint, turn: TablePoint = 1) -> list[Piece]:
    return [piece.moved(offset, turn) for piece in pieces]


def clear_of(pieces: Sequence[Piece], obstacles: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not any(overlap(piece, other) for other in obstacles)]


def _either_way(rng: np.random.Generator, tile: Tile) -> Tile:
    return flipped(tile) if rng.random() < 0.5 else tile
