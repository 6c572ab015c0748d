"""Where each tile of a hand comes to lie, as the chain grows both ways from the opening tile."""

from dataclasses import replace

import numpy as np

from tranque.datasets import groups
from tranque.datasets.chains import ChainStyle, lay_chain
from tranque.datasets.films.stage import TOWARDS
from tranque.datasets.games import Game
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.scoring.game.tiles import flipped

_CLEARANCE = 0.5  # tile widths between two runs of the chain


def grown_line(rng: np.random.Generator, game: Game, reach: float, loose: bool) -> list[Piece]:
    """The chain's pieces from left to right, within about `reach` of the table's middle."""
    first = sum(bool(move.tile and move.on_left) for move in game.moves[1:])
    right, left = game.chain[first:], [flipped(tile) for tile in game.chain[:first][::-1]]
    gap = rng.uniform(0.15, 0.35) if loose else rng.choice([0.02, 0.05, 0.1])
    style = ChainStyle(complex(reach, reach), gap, 0.07 if loose else 0.012, 1.0, 0.06)
    while True:
        heading = TOWARDS[game.opener] * 1j ** int(rng.integers(4)) * unit(rng.normal(0, 0.08))
        opening = replace(style, turning=0)
        (start,) = lay_chain(rng, right[:1], opening, groups.any_point(rng, 2), heading)
        along = 1 if abs((start.heading / heading).real) > 0.5 else 0.5
        arms = [[start]]
        for tiles, way in ((right[1:], heading), (left, -heading)):
            at = start.centre + way * (along + 0.5)
            arms.append(lay_chain(rng, tiles, style, at, way, arms[-1] + [start]) if tiles else [])
        line = [*arms[2][::-1], start, *arms[1]]
        if len(line) == len(game.chain) and _is_plain(line, first):
            return line
        style = replace(style, reach=style.reach + 0.1 + 0.1j)


def _is_plain(line: list[Piece], first: int) -> bool:
    """Both arms run straight on from the opening tile, and stay clear of each other."""
    start = line[first]
    for piece in line[max(first - 1, 0) : first] + line[first + 1 : first + 2]:
        offset = (piece.centre - start.centre) / start.heading
        if min(abs(offset.real), abs(offset.imag)) > 0.3 or not overlap(piece, start, 0.6):
            return False
    return not any(
        overlap(piece, other, _CLEARANCE)
        for index, piece in enumerate(line[: first + 1])
        for other in line[max(first, index + 3) :]
    )
