"""The passes that earn a bonus. Nobody sees a pass: it shows in who plays next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from tranque.scoring.game import Move
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS, Seat
from tranque.scoring.tiles import is_double
from tranque.vision.config.live import VOTING
from tranque.vision.live.events import Passed

Chances = Sequence[tuple[float, tuple[Move, ...]]]  # rival records of a hand, each with its weight


def paid_passes(time: float, records: Chances, count: int, rules: Rules) -> Iterator[Passed]:
    """The bonuses that were earned right after this many tiles were played."""
    total = sum(weight for weight, _ in records)
    chances: dict[tuple[Literal["opening", "all"], Seat], float] = defaultdict(float)
    since = None
    for weight, moves in sorted(records, key=itemgetter(0)):
        plays = [n for n, move in enumerate(moves) if move.tile]
        if len(plays) <= count:
            continue
        move, passes = moves[plays[count - 1]], plays[count] - plays[count - 1] - 1
        share, since = weight / total, move.time
        counts = rules.opening_pass_after == "any" or (move.tile and is_double(move.tile))
        alone = passes == 1 if rules.opening_pass_needs_partner else passes >= 1
        if count == 1 and rules.opening_pass and counts and alone:
            chances["opening", move.seat] += share
        if rules.all_pass and passes == len(SEATS) - 1:
            chances["all", move.seat] += share
    for (kind, seat), chance in chances.items():
        if since is not None and chance > VOTING.worth_asking:
            yield Passed(time, kind, seat, chance > VOTING.sure_of_a_pass, since)
