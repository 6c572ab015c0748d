"""Lay a line of play on the table as people do: with corners, gaps and doubles across."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tranque.arrays import TablePoint
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.scoring.game.tiles import Tile, is_double

_MOST_STEPS = 400


@dataclass(frozen=True)
class ChainStyle:
    reach: TablePoint  # half the width and height of the area that the chain may use
    gap: float = 0.04
    wobble: float = 0.01
    clearance: float = 0.6
    turning: float = 0.05
    doubles_across: float = 1.0


@dataclass(frozen=True)
class _End:
    at: TablePoint
    heading: TablePoint
    across: bool = False


def random_style(rng: np.random.Generator, reach: TablePoint) -> ChainStyle:
    gap = float(rng.choice([0.0, 0.02, 0.06, 0.15, 0.35], p=[0.3, 0.3, 0.2, 0.12, 0.08]))
    return ChainStyle(
        reach=reach,
        gap=gap,
        wobble=rng.uniform(0, 0.015 + gap / 3),
        clearance=float(rng.choice([0.0, 0.3, 0.9])),
        turning=float(rng.choice([0.03, 0.15, 0.5])),
        doubles_across=float(rng.choice([0.0, 0.6, 1.0, 1.0])),
    )


def lay_chain(
    rng: np.random.Generator,
    tiles: Sequence[Tile],
    style: ChainStyle,
    start: TablePoint = 0,
    heading: TablePoint = 1,
    obstacles: Sequence[Piece] = (),
) -> list[Piece]:
    """The longest start of `tiles` that a bounded search could fit, in order."""
    best: list[Piece] = []
    laid: list[Piece] = []
    pending = [_placements(rng, tiles[0], _End(start - heading, heading), style)]
    for _ in range(_MOST_STEPS):
        if not pending or len(best) == len(tiles):
            break
        option = next((one for one in pending[-1] if _fits(one[0], laid, obstacles, style)), None)
        if option is None:
            pending.pop()
            laid = laid[:-1]
            continue
        laid = [*laid, option[0]]
        best = max(best, laid, key=len)
        if len(laid) < len(tiles):
            pending.append(_placements(rng, tiles[len(laid)], option[1], style))
    return best


def _placements(
    rng: np.random.Generator, tile: Tile, end: _End, style: ChainStyle
) -> Iterator[tuple[Piece, _End]]:
    step = 1 + style.gap * rng.uniform(0.3, 1.5)
    ahead = end.heading * unit(rng.normal(0, style.wobble))
    beyond = end.at + ahead * complex(step, rng.normal(0, 0.015 + style.wobble))

    def lengthwise(first_half: TablePoint, heading: TablePoint) -> tuple[Piece, _End]:
        return Piece(tile, first_half + heading / 2, heading), _End(first_half + heading, heading)

    sides = (ahead * 1j, ahead * -1j)
    beside = step + (0.5 if end.across else 0)
    corners = [lengthwise(end.at + side * beside, side) for side in sides]
    if not end.across:
        corners += [lengthwise(beyond, side) for side in sides]
    corners = [corners[index] for index in rng.permutation(len(corners))]
    straight = [lengthwise(beyond, ahead)]
    if is_double(tile) and rng.random() < style.doubles_across:
        straight.insert(0, (Piece(tile, beyond, sides[0]), _End(beyond, ahead, across=True)))
    return iter(corners + straight if rng.random() < style.turning else straight + corners)


def _fits(piece: Piece, laid: list[Piece], obstacles: Sequence[Piece], style: ChainStyle) -> bool:
    reach = style.reach
    if any(abs(at.real) > reach.real or abs(at.imag) > reach.imag for at in piece.halves):
        return False
    if any(overlap(piece, other, -0.06) for other in (*laid[-2:-1], *obstacles)):
        return False
    return not any(overlap(piece, other, style.clearance - 0.03) for other in laid[:-2])
