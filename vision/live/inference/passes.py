"""The passes that earn a bonus. Nobody sees a pass: it shows in who plays next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import is_double
from tranque.vision.config.tracking import Voting
from tranque.vision.live.events import Passed

Chances = Sequence[tuple[float, tuple[Move, ...]]]  # rival records of a hand, each with its weight


def paid_passes(
    time: float, records: Chances, count: int, rules: Rules, voting: Voting
) -> Iterator[Passed]:
    """The bonuses that were earned right after this many tiles were played."""
    total = sum(weight for weight, _ in records)
    # Each bonus's chance, apart for a double and a mixed tile.
    chances: dict[tuple[Literal["opening", "all"], Seat], dict[bool, float]] = defaultdict(
        lambda: {True: 0, False: 0}
    )
    since = None
    for weight, moves in sorted(records, key=itemgetter(0)):
        plays = [n for n, move in enumerate(moves) if move.tile]
        if len(plays) <= count:
            continue
        move, passes = moves[plays[count - 1]], plays[count] - plays[count - 1] - 1
        share, since = weight / total, move.time
        double = bool(move.tile and is_double(move.tile))
        alone = passes == 1 if rules.opening_pass_needs_partner else passes >= 1
        if count == 1 and rules.pass_points("opening", double) and alone:
            chances["opening", move.seat][double] += share
        if rules.all_pass and passes == len(rules.seats) - 1:
            chances["all", move.seat][True] += share
    for (kind, seat), by_tile in chances.items():
        double = max(by_tile, key=by_tile.__getitem__)
        points = rules.pass_points(kind, double)
        agreed = sum(by_tile[one] for one in by_tile if rules.pass_points(kind, one) == points)
        if since is not None and sum(by_tile.values()) > voting.worth_asking:
            yield Passed(time, kind, seat, agreed > voting.sure_of_a_pass, since, double)
