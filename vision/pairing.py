"""Decide which halves belong together.

The gap at a joint looks like the divider of a double, so boxes alone pair halves wrongly. Every
two neighbours are weighed as a tile, and the best matching over all of them is taken.
"""

from collections.abc import Iterator

import numpy as np
import rustworkx

from tranque.models.crops import Array
from tranque.models.layout import NOT_A_TILE, SIDES
from tranque.models.reader import Halves
from tranque.vision.geometry import offsets

Couple = tuple[int, int]
Pairing = frozenset[Couple]

_FARTHEST_FROM_PLACE = 0.42
_PLACEMENT_ERROR = 0.13
_EXISTENCE_WEIGHT = 0.8
_SIDE_WEIGHT = 0.8
_BOX_WEIGHT = 1.2
_BLANK_COST = 3.0  # a set has one 0-0, and a table has many blank things


def existence(halves: Halves, strangeness: Array) -> Array:
    """The log odds that each half is one of the set's, face up."""
    odds = (
        np.logaddexp.reduce(halves.classes[:, :NOT_A_TILE], axis=1) - halves.classes[:, NOT_A_TILE]
    )
    discounted: Array = _EXISTENCE_WEIGHT * odds.clip(-6, 6) - strangeness
    return discounted


def weigh_couples(halves: Halves, support: Array, real: Array) -> dict[Couple, float]:
    """The log odds, for each two neighbours, that they are one tile and not nothing."""
    local = offsets(halves.frames, halves.centres)
    side = (local @ SIDES.T).argmax(axis=-1)
    error = np.linalg.norm(local - SIDES[side], axis=-1)
    claim = (
        real[:, None]
        + _SIDE_WEIGHT * np.take_along_axis(halves.sides, side, axis=1).clip(-7)
        - (error / _PLACEMENT_ERROR) ** 2 / 2
    )
    blank = np.exp(halves.classes[:, 0]) / np.maximum(halves.real, 1e-6)
    boxed = support.clip(0.03, 0.93)
    weights = (
        claim
        + claim.T
        + _BOX_WEIGHT * np.log(boxed / (1 - boxed))
        - _BLANK_COST * np.outer(blank, blank)
    )
    neighbours = np.triu(np.maximum(error, error.T) < _FARTHEST_FROM_PLACE, 1)
    return {(int(i), int(j)): float(weights[i, j]) for i, j in np.argwhere(neighbours)}


def best_pairing(weights: dict[Couple, float]) -> Pairing:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(*couple, round(weight * 1000)) for couple, weight in weights.items() if weight > 0]
    )
    matched = rustworkx.max_weight_matching(graph, weight_fn=int)
    return frozenset((min(couple), max(couple)) for couple in matched)


def rival_pairings(weights: dict[Couple, float], pairing: Pairing) -> Iterator[Pairing]:
    """For each tile, the best pairing without it; and for each faint one left out, one with it."""
    used = {half for couple in pairing for half in couple}
    yield from (pairing | {couple} for couple in weights if used.isdisjoint(couple))
    graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
    graph.extend_from_edge_list([couple for couple, weight in weights.items() if weight > 0])
    for cluster in rustworkx.connected_components(graph):
        local = {couple: weight for couple, weight in weights.items() if cluster.issuperset(couple)}
        for couple in pairing.intersection(local):
            yield pairing.difference(local) | best_pairing(local | {couple: 0})
