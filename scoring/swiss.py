"""Pair a Swiss round, by maximum-weight matching."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

import rustworkx

from tranque.scoring.messages import Conflict, Message
from tranque.scoring.standings import Meeting, Standing

MOST_PAIRS = 512

_TOO_FEW = Message(
    "too_few_pairs", "A round needs two active pairs.", "Una ronda necesita dos parejas activas."
)
NO_LEGAL_ROUND = Message(
    "no_legal_round",
    "No legal round is left: every pairing has a rematch or a second bye.",
    "No queda ninguna ronda válida: en todas se repite un rival o un descanso.",
)


@dataclass(frozen=True)
class Draw:
    tables: tuple[tuple[int, int], ...]
    bye: int | None = None

    @property
    def pairs(self) -> set[int]:
        resting = () if self.bye is None else (self.bye,)
        return {pair for table in (*self.tables, resting) for pair in table}


def suggested_rounds(pairs: int) -> int:
    """Enough to leave one pair unbeaten, three at least, and no more than a round robin."""
    return max(min(max((pairs - 1).bit_length(), 3), pairs - 1 + pairs % 2), 1)


def first_round(active: Collection[int], seed: int) -> Draw:
    """A draw that anybody can repeat from its seed, on any machine."""
    if len(active) < 2:
        raise Conflict(_TOO_FEW)
    order = sorted(active, key=lambda pair: hashlib.sha256(f"{seed}:{pair + 1}".encode()).digest())
    bye = order.pop() if len(order) % 2 else None
    return Draw(tuple(zip(order[::2], order[1::2], strict=True)), bye)


def next_round(
    ranked: Sequence[Standing], meetings: Sequence[Meeting], allow_repeats: bool = False
) -> Draw:
    """`ranked` holds the active pairs, best first. Table 1 has the best of them.

    In order of weight: no rematch, no second bye, the bye to the lowest pair, equal wins meet,
    and neighbours in the ranking meet.
    """
    count = len(ranked)
    if count < 2:
        raise Conflict(_TOO_FEW)
    met = {frozenset((one.first, one.second)) for one in meetings}
    # Each unit is more than all the lesser costs of a whole round together.
    win_gap = count**2
    bye_rank = win_gap * count * (max(row.wins for row in ranked) + 1) ** 2
    second_bye = bye_rank * (count + 1)
    rematch = 2 * second_bye
    costs = {
        (a, b): rematch * (frozenset((first.pair, second.pair)) in met)
        + win_gap * (first.wins - second.wins) ** 2
        + (b - a)
        for (a, first), (b, second) in combinations(enumerate(ranked), 2)
    }
    if count % 2:
        for rank, row in enumerate(ranked):
            costs[rank, count] = second_bye * bool(row.byes) + bye_rank * (count - 1 - rank)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(*ends, 3 * rematch - cost) for ends, cost in costs.items()]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matched = sorted((min(ends), max(ends)) for ends in matching)
    if not allow_repeats and any(costs[ends] >= second_bye for ends in matched):
        raise Conflict(NO_LEGAL_ROUND)
    tables = tuple((ranked[a].pair, ranked[b].pair) for a, b in matched if b < count)
    return Draw(tables, next((ranked[a].pair for a, b in matched if b == count), None))
