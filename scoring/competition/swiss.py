"""Pair a Swiss round, by maximum-weight matching."""

from collections.abc import Collection, Sequence
from itertools import combinations

from tranque.scoring.competition.draw import TOO_FEW, Draw, cheapest_matching, in_twos, shuffled
from tranque.scoring.competition.standings import Meeting, Standing
from tranque.scoring.messages import Conflict, Message

MOST_PAIRS = 512

NO_LEGAL_ROUND = Message(
    "no_legal_round",
    "No legal round is left: every pairing has a rematch or a second bye.",
    "No queda ninguna ronda válida: en todas se repite un rival o un descanso.",
)


def suggested_rounds(pairs: int) -> int:
    """Enough to leave one pair unbeaten, three at least, and no more than a round robin."""
    return max(min(max((pairs - 1).bit_length(), 3), pairs - 1 + pairs % 2), 1)


def first_round(active: Collection[int], seed: int) -> Draw:
    if len(active) < 2:
        raise Conflict(TOO_FEW)
    order = shuffled(active, seed)
    bye = order.pop() if len(order) % 2 else None
    return Draw(tuple(in_twos(order)), bye)


def next_round(
    ranked: Sequence[Standing], meetings: Sequence[Meeting], allow_repeats: bool = False
) -> Draw:
    """`ranked` holds the active pairs, best first. Table 1 has the best of them.

    In order of weight: no rematch, no second bye, the bye to the lowest pair, equal wins meet,
    and neighbours in the ranking meet.
    """
    count = len(ranked)
    if count < 2:
        raise Conflict(TOO_FEW)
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
    matched = cheapest_matching(costs)
    if not allow_repeats and any(costs[ends] >= second_bye for ends in matched):
        raise Conflict(NO_LEGAL_ROUND)
    tables = tuple((ranked[a].pair, ranked[b].pair) for a, b in matched if b < count)
    return Draw(tables, next((ranked[a].pair for a, b in matched if b == count), None))
