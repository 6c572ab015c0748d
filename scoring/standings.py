"""A Swiss tournament's results, and the ranking that they give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Status = Literal["played", "no-show", "forfeit"]


@dataclass(frozen=True)
class Outcome:
    """`winner` is 0 or 1, and None only if neither pair appeared. It need not have more points."""

    points: tuple[int, int]
    winner: int | None
    status: Status = "played"


@dataclass(frozen=True)
class Meeting:
    """Pairs go by their order of entry. A bye has no `second` and needs no `outcome`."""

    first: int
    second: int | None = None
    outcome: Outcome | None = None


@dataclass
class Standing:
    pair: int
    wins: int = 0
    losses: int = 0
    efectividad: int = 0
    points: int = 0
    byes: int = 0

    def add(self, won: bool, points: int, efectividad: int, bye: bool = False) -> None:
        self.wins += won
        self.losses += not won
        self.points += points
        self.efectividad += efectividad
        self.byes += bye


def standings(pairs: int, meetings: Iterable[Meeting], target: int) -> list[Standing]:
    """By wins, then efectividad, then points, then order of entry."""
    rows = [Standing(pair) for pair in range(pairs)]
    for meeting in meetings:
        if meeting.second is None:
            rows[meeting.first].add(True, target, target // 2, bye=True)
        elif meeting.outcome:
            _count([rows[meeting.first], rows[meeting.second]], meeting.outcome, target)
    return sorted(rows, key=lambda row: (-row.wins, -row.efectividad, -row.points, row.pair))


def _count(rows: Sequence[Standing], outcome: Outcome, target: int) -> None:
    for side, row in enumerate(rows):
        own, other, won = outcome.points[side], outcome.points[1 - side], outcome.winner == side
        if outcome.status == "played":
            row.add(won, own, min(own, target) - min(other, target))
        elif not won:
            row.add(False, 0, -target)
        elif outcome.status == "forfeit":
            row.add(True, own, target // 2)
        else:
            row.add(True, target, target // 2, bye=True)
