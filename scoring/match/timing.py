"""A match's two times: its clock, which stops, and its age, which does not.

The clock decides a timed match. The age gives lines their order, and says how close two are.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tranque.scoring.match.events import Entry

NEAR_SECONDS = 30  # entries this close are of one hand, as no hand is shorter
_ROUNDING = 0.1  # seconds to which a view gives the clock


class Moment(NamedTuple):
    age: float
    clock: float


def age_at(clock: float, log: Sequence[Entry], now: Moment) -> float:
    """For an author who gives only the clock: the last time that it showed that."""
    known = _known(log, now)
    if clock > now.clock + _ROUNDING:  # the author did not know that it had stopped
        stop = next(one for one in known if one.clock >= now.clock - _ROUNDING)
        return stop.age + clock - stop.clock
    after = next((one for one in known if one.clock > clock + _ROUNDING), now)
    return after.age - max(after.clock - clock, 0)


def clock_at(age: float, said: float | None, log: Sequence[Entry], now: Moment) -> float:
    """What the author `said` it showed, as far as the log allows: they may have missed a pause."""
    known = _known(log, now)
    after = next((one for one in known if one.age >= age), now)
    least, most = after.clock - max(after.age - age, 0), after.clock
    if earlier := [one for one in known if one.age < age]:
        least = max(least, earlier[-1].clock)
        most = min(most, earlier[-1].clock + age - earlier[-1].age)
    return max(min(least if said is None else max(said, least), most), 0)


def _known(log: Sequence[Entry], now: Moment) -> list[Moment]:
    return [*sorted(Moment(entry.stored, entry.elapsed) for entry in log), now]
