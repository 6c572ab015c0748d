"""The stretches of time that a ranking can cover."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal

from tranque.app.match.views.wins import EVENING_GAP
from tranque.scoring.club.ratings import Finished

PeriodKind = Literal["night", "season", "month", "year", "all"]

_MONTHS_OFFERED = 12
_NEVER = "9"  # later than any date


@dataclass(frozen=True)
class Period:
    """It holds the matches that started from `since` and before `until`, both in UTC.

    A night holds its own `matches` instead, since the clock can be changed while it is on.
    """

    id: str
    kind: PeriodKind
    since: str
    until: str = _NEVER
    name: str | None = None
    matches: frozenset[str] | None = None

    def holds(self, match: Finished) -> bool:
        if self.matches is not None:
            return match.match in self.matches
        return self.since <= match.date < self.until


def midnight(day: date) -> str:
    """The start of that day where the server is."""
    return datetime.combine(day, time()).astimezone(UTC).isoformat()


def season_id(since: str) -> str:
    return f"season-{datetime.fromisoformat(since).astimezone().date()}"


def periods(dates: Sequence[str], seasons: Mapping[str, str]) -> list[Period]:
    """For matches of these dates, oldest first. Of each kind, the latest comes first."""
    starts = list(pairwise([*seasons, _NEVER]))
    found = [Period(season_id(a), "season", a, b, seasons[a]) for a, b in reversed(starts)]
    # Rounded to quarter hours, so that fewer are converted. Every zone's midnight falls on one.
    quarters = {f"{one[:14]}{int(one[14:16]) // 15 * 15:02}Z" for one in dates}
    days = {datetime.fromisoformat(one).astimezone().date() for one in quarters}
    months = sorted({day.replace(day=1) for day in days}, reverse=True)
    for first in months[:_MONTHS_OFFERED]:
        following = (first + timedelta(days=31)).replace(day=1)
        found.append(Period(f"{first:%Y-%m}", "month", midnight(first), midnight(following)))
    for year in dict.fromkeys(month.year for month in months):
        since, until = (midnight(date(n, 1, 1)) for n in (year, year + 1))
        found.append(Period(str(year), "year", since, until))
    return [*found, Period("all", "all", "")]


def night_of(opened_at: str, matches: Collection[str]) -> Period:
    return Period("night", "night", opened_at, matches=frozenset(matches))


def last_run(matches: Sequence[Finished], of_a_night: Collection[str]) -> Period:
    """The matches up to the latest with no long pause between them, and none `of_a_night`."""
    run = [matches[-1]]
    for earlier in reversed(matches[:-1]):
        pause = datetime.fromisoformat(run[-1].date) - datetime.fromisoformat(earlier.date)
        if abs(pause) > EVENING_GAP or earlier.match in of_a_night:
            break
        run.append(earlier)
    return night_of(run[-1].date, [one.match for one in run])
