"""A tournament's results, and the ranking that they give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Literal

Status = Literal["played", "no-show", "forfeit"]
TieBreak = Literal["wins", "efectividad", "points", "head_to_head", "opponents_wins"]
Team = tuple[int, ...]  # the entrants on one side of a table: a pair, or two players
Sides = tuple[Team, Team]

SFDA_TIE_BREAKS: tuple[TieBreak, ...] = ("wins", "efectividad", "points")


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
    # The partners of `first` and `second`. Left out of the repr, which stored digests come from.
    partners: tuple[int, int] | None = field(default=None, repr=False)
    for_third: bool = field(default=False, repr=False)  # a knockout's match for third place

    @property
    def sides(self) -> Sides:
        if self.second is None:
            return (self.first,), ()
        if self.partners:
            return (self.first, self.partners[0]), (self.second, self.partners[1])
        return (self.first,), (self.second,)


@dataclass
class Standing:
    pair: int
    wins: int = 0
    losses: int = 0
    efectividad: int = 0
    points: int = 0
    byes: int = 0
    opponents_wins: int = 0
    tied: bool = False  # only the order of entry parts it from another
    # Those who are level with it on every tie-break, itself among them, in order of entry.
    level: tuple[int, ...] = field(default=(), compare=False)

    def add(self, won: bool, points: int, efectividad: int, bye: bool = False) -> None:
        self.wins += won
        self.losses += not won
        self.points += points
        self.efectividad += efectividad
        self.byes += bye


def standings(
    pairs: int,
    meetings: Iterable[Meeting],
    target: int,
    tie_breaks: Sequence[TieBreak] = SFDA_TIE_BREAKS,
    reach: Mapping[int, int] | None = None,
    settled: Sequence[Sequence[int]] = (),
) -> list[Standing]:
    """By how far each got in a knockout, then by `tie_breaks`, then by order of entry.

    `settled` has the organiser's orders for ties. The last that names all of a tie decides it.
    """
    rows, decided = [Standing(pair) for pair in range(pairs)], []
    for meeting in meetings:
        if meeting.second is None:
            rows[meeting.first].add(True, target, target // 2, bye=True)
        elif meeting.outcome:
            decided.append((meeting.sides, meeting.outcome))
    rivals: list[list[tuple[int, int]]] = [[] for _ in rows]  # each with 1 for a win, -1 for a loss
    for sides, outcome in decided:
        for side, team in enumerate(sides):
            gain = (outcome.winner == side) - (outcome.winner == 1 - side)
            for one in team:
                _count(rows[one], side, outcome, target)
                rivals[one] += [(other, gain) for other in sides[1 - side]]
    for row in rows:
        row.opponents_wins = sum(rows[other].wins for other, _ in rivals[row.pair])

    groups = [rows] if rows else []
    for name in tie_breaks:
        groups = [
            part
            for group in groups
            for part in (
                _head_to_head(group, rivals)
                if name == "head_to_head"
                else _parted(group, attrgetter(name))
            )
        ]
    if reach:
        groups = [part for group in groups for part in _parted(group, lambda row: reach[row.pair])]
        groups.sort(key=lambda group: -reach[group[0].pair])
    return [row for group in groups for row in _in_settled_order(group, settled)]


def _in_settled_order(group: list[Standing], settled: Sequence[Sequence[int]]) -> list[Standing]:
    level = tuple(row.pair for row in group)
    order = next((one for one in reversed(settled) if set(level) <= set(one)), None)
    for row in group:
        row.level, row.tied = level, len(group) > 1 and not order
    return sorted(group, key=lambda row: order.index(row.pair)) if order else group


def _parted(group: list[Standing], figure: Callable[[Standing], int]) -> list[list[Standing]]:
    return [list(rows) for _, rows in groupby(sorted(group, key=figure, reverse=True), figure)]


def _head_to_head(
    group: list[Standing], rivals: Sequence[Sequence[tuple[int, int]]]
) -> list[list[Standing]]:
    """By wins less losses within the group, and again within any part that stays level."""
    level = {row.pair for row in group}
    parts = _parted(group, lambda row: sum(n for other, n in rivals[row.pair] if other in level))
    return [one for part in parts for one in _head_to_head(part, rivals)] if parts[1:] else parts


def _count(row: Standing, side: int, outcome: Outcome, target: int) -> None:
    own, other, won = outcome.points[side], outcome.points[1 - side], outcome.winner == side
    if outcome.status == "played":
        row.add(won, own, min(own, target) - min(other, target))
    elif not won:
        row.add(False, 0, -target)
    elif outcome.status == "forfeit":
        row.add(True, own, target // 2)
    else:
        row.add(True, target, target // 2, bye=True)
