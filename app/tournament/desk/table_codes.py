"""Each table's code. It lets a phone or a Pi score that table's current match, and nothing else."""

import hmac
import re
from dataclasses import dataclass

from tranque.app.store.contest import Contest
from tranque.app.store.files.keys import derived
from tranque.scoring.competition.tournament import Seated

_LENGTH = 10


@dataclass(frozen=True)
class Admission:
    """`match` is the one that the table may score.

    It is None before the first round, and once the desk has typed its result or drawn another.
    """

    table: int
    match: str | None
    ended: bool = False  # the tournament has ended


def table_code(contest: Contest, table: int) -> str:
    return f"{table}-{derived(contest.secret, str(table), _LENGTH)}"


def admission(contest: Contest | None, offered: str) -> Admission | None:
    parts = re.fullmatch("([1-9][0-9]{0,2})([a-z0-9]{10})", re.sub(r"[\s-]", "", offered).lower())
    if not (contest and parts):
        return None
    table = int(parts[1])
    if not hmac.compare_digest(f"{table}-{parts[2]}", table_code(contest, table)):
        return None
    return admission_at(contest, table)


def admission_at(contest: Contest, table: int) -> Admission:
    state, seat = contest.state, _seated_at(contest, table)
    if not seat or state.closed or state.pending or state.started[-1].is_typed(seat.table):
        return Admission(table, None, state.closed)
    return Admission(table, seat.match)


def match_at(contest: Contest, table: int) -> str | None:
    """The table's latest match in the latest round that has started."""
    seat = _seated_at(contest, table)
    return seat.match if seat else None


def table_of(contest: Contest, match: str | None) -> int | None:
    """Where a match of any round was played, unless it is void."""
    seats = (seat for round_ in contest.state.started for seat in round_.seats.values())
    return next((seat.at for seat in seats if seat.match == match), None)


def _seated_at(contest: Contest, table: int) -> Seated | None:
    return contest.state.started[-1].latest.get(table) if contest.state.started else None
