"""The stretches of time that a ranking can cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal

from tranque.app.match.views.wins import EVENING_GAP

PeriodKind = Literal["night", "season", "month", "year", "all"]

_MONTHS_OFFERED = 12
_NEVER = "9"  # later than any date


@dataclass(frozen=True)
class Period:
    """It holds the matches that started from `since` and before `until`, both in UTC."""

    id: str
    kind: PeriodKind
    since: str
    until: str = _NEVER
    name: str | None = None


def midnight(day: date) -> str:
    """The start of that day where the server is."""
    return datetime.combine(day, time()).astimezone(UTC).isoformat()


def season_id(since: str) -> str:
    return f"season-{datetime.fromisoformat(since).astimezone().date()}"


def periods(dates: Sequence[str], seasons: Mapping[str, str]) -> list[Period]:
    """For matches of these dates, oldest first. Of each kind, the latest comes first."""
    found = [_last_night(dates)] if dates else []
    starts = list(pairwise([*seasons, _NEVER]))
    found += [Period(season_id(a), "season", a, b, seasons[a]) for a, b in reversed(starts)]
    # Rounded to quarter hours, so that fewer are converted. Every zone's midnight falls on one.
    quarters = {f"{one[:14]}{int(one[14:16]) // 15 * 15:02}Z" for one in dates}
    days = {datetime.fromisoformat(one).astimezone().date() for one in quarters}
    months = sorted({day.replace(day=1) for day in days}, reverse=True)
    for first in months[:_MONTHS_OFFERED]:
        following = (first + timedelta(days=31)).replace(day=1)
        found.append(Period(f"{first:%Y-%m}", "month", midnight(first), midnight(following)))
    for year in dict.fromkeys(month.year for month in months):
        found.append(
            Period(str(year), "year", *(midnight(date(n, 1, 1)) for n in (year, year + 1)))
        )
    return [*found, Period("all", "all", "")]


def _last_night(dates: Sequence[str]) -> Period:
    """The run of matches that ends with the latest, with no long pause between them."""
    night = [datetime.fromisoformat(dates[-1])]
    for earlier in map(datetime.fromisoformat, reversed(dates)):
        if abs(night[-1] - earlier) > EVENING_GAP:
            break
        night.append(earlier)
    return Period("night", "night", min(night).isoformat(), (max(night) + EVENING_GAP).isoformat())
