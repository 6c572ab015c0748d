"""Every way to explain the tiles that lie beside the chain, each with its weight.

A story says how many tiles each player has left, and whose each group is. It must agree with who
was seen to play, so a heap, a hidden hand or one touched tile does not pass for something else.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod, radians

import numpy as np

from tranque.models.crops import Array
from tranque.scoring.seats import PAIRS, SEATS, Seat, seats_of
from tranque.scoring.tiles import Tile

Owners = tuple[Seat, ...]  # one seat, or several whose tiles lie in one heap

MOST_GROUPS = 6
_SEAT_SPREAD = radians(19)
_ANYWHERE = 0.001
_PUSHED_IN = 0.03
_A_PAIRS_HEAP = 0.02
_EVERYBODYS_HEAP = 0.004
_NOT_SHOWN = 0.5
_PARTLY_SHOWN = 0.01
_NEGLIGIBLE = 1e-7  # against the best story


@dataclass(frozen=True)
class Group:
    """`bearing` points from the middle of the table, with south at 1j."""

    tiles: tuple[Tile, ...]
    bearing: complex
    by_the_chain: bool = False

    def fit(self, owners: Owners) -> float:
        if len(owners) > 1:
            return _A_PAIRS_HEAP if len(owners) == 2 else _EVERYBODYS_HEAP
        angle = np.angle(self.bearing / (1j * (-1j) ** SEATS.index(owners[0])))
        facing = float(np.exp(-((angle / _SEAT_SPREAD) ** 2) / 2))
        return 0.3 * facing + _PUSHED_IN if self.by_the_chain else facing + _ANYWHERE


@dataclass(frozen=True)
class Story:
    weight: float
    owners: tuple[Owners, ...]  # of each group
    left: dict[Seat, int]
    turns: Array  # [opener, last player], adding up to 1

    @property
    def out(self) -> Seat | None:
        return next((seat for seat, count in self.left.items() if not count), None)


def holders(owners: Sequence[Owners]) -> list[Owners]:
    """The heaps, and each seat that is in none."""
    heaps = [one for one in owners if len(one) > 1]
    return [*heaps, *((seat,) for seat in SEATS if not any(seat in heap for heap in heaps))]


def stories(groups: Sequence[Group], left: Array, turns: Array, pairs: bool) -> list[Story]:
    """`left[n]` holds each seat's count in history n, and `turns[n]` that history's chances."""
    chances = turns.sum(axis=(1, 2))
    found: list[tuple[float, tuple[Owners, ...], int]] = []
    for owners in _ownerships(groups, pairs):
        weights = chances * prod(group.fit(one) for group, one in zip(groups, owners, strict=True))
        for holder in holders(owners):
            counts = left[:, [SEATS.index(seat) for seat in holder]]
            held = counts.sum(axis=1)
            shown = sum(
                len(g.tiles) for g, one in zip(groups, owners, strict=True) if one == holder
            )
            weights = weights * (
                (held == shown) + (held > shown) * (_PARTLY_SHOWN if shown else _NOT_SHOWN)
            )
            if len(holder) > 1:
                weights = weights * (np.count_nonzero(counts, axis=1) >= min(len(holder), 3))
        least = _NEGLIGIBLE * weights.max(initial=0)
        found += [(weights[n], owners, int(n)) for n in np.flatnonzero(weights > least)]
    found.sort(key=lambda one: -one[0])
    return [
        Story(
            float(weight),
            owners,
            dict(zip(SEATS, left[n].tolist(), strict=True)),
            turns[n] / chances[n],
        )
        for weight, owners, n in found
        if weight > _NEGLIGIBLE * found[0][0]
    ]


def _ownerships(groups: Sequence[Group], pairs: bool) -> Iterator[tuple[Owners, ...]]:
    def options(group: Group) -> list[Owners]:
        seats: list[Owners] = sorted(((seat,) for seat in SEATS), key=group.fit, reverse=True)
        heaps = [*(map(seats_of, PAIRS) if pairs else ()), SEATS] if len(group.tiles) > 1 else []
        return [*seats[: 4 if group.by_the_chain and len(groups) < 5 else 2], *heaps]

    for owners in product(*map(options, groups)):
        # Whoever has tiles in a heap has none elsewhere.
        seats = [seat for one in owners for seat in one]
        if all(seats.count(seat) == 1 for one in owners if len(one) > 1 for seat in one):
            yield owners
