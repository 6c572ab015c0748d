"""The passes that earn a bonus. Nobody sees a pass: it shows in who plays next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp
from typing import Literal

from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS, Seat
from tranque.scoring.tiles import is_double
from tranque.vision.config.live import VOTING
from tranque.vision.live.events import Passed
from tranque.vision.live.histories import History


def paid_passes(
    time: float, histories: Sequence[History], count: int, rules: Rules
) -> Iterator[Passed]:
    """The bonuses that were earned right after this many tiles were played."""
    best = max(histories, key=lambda one: one.weight)
    total = sum(exp(one.weight - best.weight) for one in histories)
    chances: dict[tuple[Literal["opening", "all"], Seat], float] = defaultdict(float)
    since = None
    for history in histories:
        plays = [n for n, move in enumerate(history.moves) if move.tile]
        if len(plays) <= count:
            continue
        move, passes = history.moves[plays[count - 1]], plays[count] - plays[count - 1] - 1
        share = exp(history.weight - best.weight) / total
        since = move.time if history is best else since
        counts = rules.opening_pass_after == "any" or (move.tile and is_double(move.tile))
        alone = passes == 1 if rules.opening_pass_needs_partner else passes >= 1
        if count == 1 and rules.opening_pass and counts and alone:
            chances["opening", move.seat] += share
        if rules.all_pass and passes == len(SEATS) - 1:
            chances["all", move.seat] += share
    for (kind, seat), chance in chances.items():
        if since is not None and chance > VOTING.worth_asking:
            yield Passed(time, kind, seat, chance > VOTING.sure_of_a_pass, since)
