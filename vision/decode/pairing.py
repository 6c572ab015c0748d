"""Decide which halves belong together.

The gap at a joint looks like the divider of a double, so boxes alone pair halves wrongly. Every
two neighbours are weighed as a tile, and the best matching over all of them is taken.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import rustworkx

from tranque.arrays import Array, LogOdds, Numbers
from tranque.models.layout import NOT_A_TILE, SIDES
from tranque.models.reader import Halves
from tranque.vision.config.decode import COUPLING
from tranque.vision.geometry import spacing

Couple = tuple[int, int]
Pairing = frozenset[Couple]


@dataclass(frozen=True)
class Rival:
    """How another pairing differs from a given one, and the weight that it gains by that."""

    dropped: Pairing
    added: Pairing
    gain: float

    def of(self, pairing: Pairing) -> Pairing:
        return pairing - self.dropped | self.added


def existence(halves: Halves, strangeness: LogOdds) -> LogOdds:
    """The log odds that each half is one of the set's, face up."""
    odds = (
        np.logaddexp.reduce(halves.classes[:, :NOT_A_TILE], axis=1) - halves.classes[:, NOT_A_TILE]
    )
    discounted: Array = COUPLING.existence_weight * odds.clip(-6, 6) - strangeness
    return discounted


def weigh_couples(halves: Halves, support: Numbers, real: LogOdds) -> dict[Couple, float]:
    """The log odds, for each two neighbours, that they are one tile and not nothing."""
    near = spacing(halves.frames, halves.centres) < 1 + COUPLING.farthest_from_place
    couples = np.argwhere(np.triu(near, 1))
    frames = halves.frames[couples]
    partners = (frames[:, ::-1, :, 2] - frames[..., 2])[..., None]
    local = np.linalg.solve(frames[..., :2], partners)[..., 0]
    side = (local @ SIDES.T).argmax(axis=-1)
    error = np.linalg.norm(local - SIDES[side], axis=-1)
    claims = (
        real[couples]
        + COUPLING.side_weight * halves.sides[couples, side].clip(-7)
        - (error / COUPLING.placement_error) ** 2 / 2
    )
    blank = np.exp(halves.classes[:, 0]) / np.maximum(halves.real, 1e-6)
    boxed = support[tuple(couples.T)].clip(0.03, 0.93)
    weights = (
        claims.sum(axis=1)
        + COUPLING.box_weight * np.log(boxed / (1 - boxed))
        - COUPLING.blank_cost * blank[couples].prod(axis=1)
    )
    fits = error.max(axis=1) < COUPLING.farthest_from_place
    return dict(zip(map(tuple, couples[fits].tolist()), weights[fits].tolist(), strict=True))


def best_pairing(weights: dict[Couple, float]) -> Pairing:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(*couple, round(weight * 1000)) for couple, weight in weights.items() if weight > 0]
    )
    matched = rustworkx.max_weight_matching(graph, weight_fn=int)
    return frozenset((min(couple), max(couple)) for couple in matched)


def rival_pairings(weights: dict[Couple, float], pairing: Pairing) -> list[Rival]:
    """For each tile, the best pairing without it; and for each faint one left out, one with it.

    The heaviest come first.
    """

    def rival(old: Pairing, new: Pairing) -> Rival:
        dropped, added = old - new, new - old
        gain = sum(weights[one] for one in added) - sum(weights[one] for one in dropped)
        return Rival(dropped, added, gain)

    used = {half for couple in pairing for half in couple}
    rivals = {rival(frozenset(), frozenset([one])) for one in weights if used.isdisjoint(one)}
    for local in _clusters(weights):
        taken = pairing.intersection(local)
        for couple in taken:
            others = best_pairing(local | {couple: 0}) if len(local) > 1 else frozenset()
            rivals.add(rival(taken, others))
    return sorted(rivals, key=lambda one: -one.gain)


def _clusters(weights: dict[Couple, float]) -> list[dict[Couple, float]]:
    """The couples in groups that share no half, so that each can be paired by itself."""
    graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
    graph.extend_from_edge_list([couple for couple, weight in weights.items() if weight > 0])
    components = enumerate(rustworkx.connected_components(graph))
    cluster_of = {half: n for n, halves in components for half in halves}
    clusters: dict[int, dict[Couple, float]] = defaultdict(dict)
    for (first, second), weight in weights.items():
        if first in cluster_of and cluster_of[first] == cluster_of.get(second):
            clusters[cluster_of[first]][first, second] = weight
    return list(clusters.values())
