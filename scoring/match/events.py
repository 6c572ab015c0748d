"""Everything that can happen in a match. A match is a list of these that only grows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tranque.scoring.game.hand import Hand
from tranque.scoring.game.seats import Seat, Side

RedealReason = Literal["five-doubles", "no-double", "misdeal"]
Offence = Literal["signal", "pass-by-mistake", "pass-on-purpose", "touched-tile", "out-of-turn"]
Evidence = dict[str, Any]  # the photos, tiles and moves behind a hand. No score rests on it
Kind = Literal["hand", "opening", "all"]  # a hand, or one of the two passes that are paid
Cause = Literal["two_versions", "after_the_end", "other_match"]
Keep = Literal["pad", "write", "both"]

CAMERA = "camera"  # its name as an author


@dataclass(frozen=True)
class HandPlayed:
    hand: Hand
    evidence: Evidence | None = None


@dataclass(frozen=True)
class HandEdited:
    """`evidence` takes the place of the hand's own, as when its seats are corrected.

    The camera's edit only gives its evidence to a hand that somebody typed first.
    """

    target: int
    hand: Hand
    evidence: Evidence | None = None


@dataclass(frozen=True)
class PipsLeft:
    """What counts against one player in hand `number`. A later one takes an earlier one's place."""

    number: int
    side: Side
    pips: int
    evidence: Evidence | None = None


@dataclass(frozen=True)
class EndsScored:
    """A play made the open ends add up to a multiple of five."""

    side: Side
    points: int


@dataclass(frozen=True)
class Cited:
    """A finding of the referee's, by its key, in the hand that entry `hand` wrote."""

    hand: int
    finding: str


@dataclass(frozen=True)
class PassBonus:
    """`after_double` is False only where a mixed tile pays otherwise, so equal passes are equal."""

    side: Side
    kind: Literal["opening", "all"]
    after_double: bool = True


@dataclass(frozen=True)
class Adjusted:
    """A `total` is all that a side made, in a match that is known only by its result."""

    side: Side
    points: int
    reason: Literal["caballeros", "manual", "total"]


@dataclass(frozen=True)
class Infraction:
    """One that `cites` a finding happened during that hand, and is counted before it."""

    seat: Seat
    offence: Offence
    cites: Cited | None = None


@dataclass(frozen=True)
class Redealt:
    seat: Seat | None = None
    # Two phones that give different reasons still mean one new deal.
    reason: RedealReason | None = field(default=None, compare=False)


@dataclass(frozen=True)
class OpenerNamed:
    opener: Side


@dataclass(frozen=True)
class TimeCalled:
    """The time ran out between two hands."""


@dataclass(frozen=True)
class ClockSet:
    running: bool


@dataclass(frozen=True)
class Renamed:
    names: dict[Side, str]


@dataclass(frozen=True)
class Ruled:
    """The judge's own decision, which may give or take points.

    One that `cites` a finding dismisses it, and writes no line.
    """

    reason: str
    side: Side | None = None
    points: int = 0
    after_the_end: bool = False  # it changes the final score, and may change the winner
    cites: Cited | None = None


@dataclass(frozen=True)
class JudgeCalled:
    waiting: bool = True


@dataclass(frozen=True)
class Struck:
    """Takes an earlier event out of the count. Striking this in turn puts that event back.

    `replaced` are the versions that it had been chosen over, which would otherwise count again.
    """

    target: int
    undo: bool = False
    replaced: tuple[int, ...] = ()


@dataclass(frozen=True)
class LeftOpen:
    """A line for the camera's `proposal`, which waits for a person. A later entry fills it."""

    kind: Kind
    proposal: str
    stopped: bool = False


@dataclass(frozen=True)
class Questioned:
    """Holds `target` out of the count until it is answered. `rival` may be of the same hand."""

    target: int
    cause: Cause
    rival: int | None = None


@dataclass(frozen=True)
class Answered:
    """Which of a question's versions count: the pad's, the held write's, or both."""

    target: int
    keep: Keep


NewLine = HandPlayed | PassBonus | EndsScored | Adjusted | Infraction | Redealt | Ruled

Event = (
    HandPlayed
    | HandEdited
    | PipsLeft
    | EndsScored
    | PassBonus
    | Adjusted
    | Infraction
    | Redealt
    | OpenerNamed
    | TimeCalled
    | ClockSet
    | Renamed
    | Ruled
    | JudgeCalled
    | Struck
    | LeftOpen
    | Questioned
    | Answered
)


@dataclass(frozen=True)
class Stamp:
    """Who made an entry, and when. A script that does not say has an empty one."""

    author: str = ""
    made: float | None = None  # on the match's clock
    fills: int | None = None  # the open line that it is for
    by_judge: bool = False
    request: str | None = None  # the author's name for the write
    age: float | None = None  # the match's when it was made: see `timing.py`
    stored: float | None = None  # the match's age when it was put on record

    @property
    def when(self) -> float | None:
        """Its age. In a log from before ages were kept, the clock stands for it."""
        return self.made if self.age is None else self.age


@dataclass(frozen=True)
class Entry:
    """An event on record: its number from 1, and the seconds on the match's clock by then."""

    number: int
    event: Event
    elapsed: float = 0.0
    stamp: Stamp = Stamp()

    @property
    def made(self) -> float:
        return self.elapsed if self.stamp.made is None else self.stamp.made

    @property
    def stored(self) -> float:
        return self.elapsed if self.stamp.stored is None else self.stamp.stored

    @property
    def age(self) -> float:
        return self.stored if self.stamp.when is None else self.stamp.when


def standing(log: list[Entry]) -> list[Entry]:
    """The entries that nothing has struck."""
    struck: set[int] = set()
    for entry in reversed(log):
        if entry.number not in struck and isinstance(entry.event, Struck):
            struck |= {entry.event.target, *entry.event.replaced}
    return [entry for entry in log if entry.number not in struck]


def next_to_undo(log: list[Entry]) -> Entry | None:
    return next(undoable(log), None)


def undoable(log: list[Entry]) -> Iterator[Entry]:
    """What Undo takes back, the latest first. It skips undos, names, the clock and questions."""
    for entry in reversed(standing(log)):
        event = entry.event
        if not (
            isinstance(event, ClockSet | Renamed | JudgeCalled | LeftOpen | Questioned)
            or (isinstance(event, Struck) and event.undo)
            or (isinstance(event, Ruled) and event.cites)
            or (isinstance(event, HandEdited) and entry.stamp.author == CAMERA)
        ):
            yield entry


def retargeted(event: Event, numbers: Mapping[int, int]) -> Event | None:
    """The event with another log's numbers for what it points at. None if there is no target."""
    if isinstance(event, Questioned):
        event = replace(event, rival=numbers.get(event.rival or 0))
    if isinstance(event, Struck):
        event = replace(event, replaced=tuple(numbers[n] for n in event.replaced if n in numbers))
    if isinstance(event, Infraction | Ruled) and event.cites:
        hand = numbers.get(event.cites.hand)
        return replace(event, cites=replace(event.cites, hand=hand) if hand else None)
    if isinstance(event, HandEdited | Struck | Questioned | Answered):
        return replace(event, target=numbers[event.target]) if event.target in numbers else None
    return event
