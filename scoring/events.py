"""Everything that can happen in a match. A match is a list of these that only grows."""

from dataclasses import dataclass
from typing import Any, Literal

from tranque.scoring.hand import Hand
from tranque.scoring.seats import Seat, Side

Offence = Literal["signal", "pass-by-mistake", "pass-on-purpose", "touched-tile", "out-of-turn"]
Evidence = dict[str, Any]  # the photos and tiles behind a hand; scoring does not look inside


@dataclass(frozen=True)
class HandPlayed:
    hand: Hand
    evidence: Evidence | None = None


@dataclass(frozen=True)
class HandEdited:
    target: int
    hand: Hand


@dataclass(frozen=True)
class PassBonus:
    side: Side
    kind: Literal["opening", "all"]


@dataclass(frozen=True)
class Adjusted:
    side: Side
    points: int
    reason: Literal["caballeros", "manual"]


@dataclass(frozen=True)
class Infraction:
    seat: Seat
    offence: Offence


@dataclass(frozen=True)
class Redealt:
    seat: Seat | None = None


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
    """The judge's own decision, which may give or take points."""

    reason: str
    side: Side | None = None
    points: int = 0


@dataclass(frozen=True)
class JudgeCalled:
    waiting: bool = True


@dataclass(frozen=True)
class Struck:
    """Takes an earlier event out of the count. Striking this in turn puts that event back."""

    target: int
    undo: bool = False


Event = (
    HandPlayed
    | HandEdited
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
)


@dataclass(frozen=True)
class Entry:
    """An event on record: its number from 1, and the seconds on the match's clock by then."""

    number: int
    event: Event
    elapsed: float = 0.0


def standing(log: list[Entry]) -> list[Entry]:
    """The entries that nothing has struck."""
    struck: set[int] = set()
    for entry in reversed(log):
        if entry.number not in struck and isinstance(entry.event, Struck):
            struck.add(entry.event.target)
    return [entry for entry in log if entry.number not in struck]


def next_to_undo(log: list[Entry]) -> Entry | None:
    """Undoing again goes further back. Names and the clock are changed, not undone."""
    for entry in reversed(standing(log)):
        event = entry.event
        if not (
            isinstance(event, ClockSet | Renamed | JudgeCalled)
            or (isinstance(event, Struck) and event.undo)
        ):
            return entry
    return None
