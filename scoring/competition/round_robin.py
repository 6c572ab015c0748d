"""Everybody meets everybody once."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations

from tranque.scoring.competition.draw import Draw
from tranque.scoring.competition.standings import Meeting, Sides
from tranque.scoring.messages import Conflict, Message

MOST_PAIRS = 64

_ALL_HAVE_MET = Message(
    "all_played",
    "Every pair has played every other.",
    "Ya jugaron todas las parejas contra todas.",
)


def circle(first: Iterable[Sequence[int]], entrants: Collection[int]) -> Callable[[int, int], int]:
    """The round, from 0, in which the circle method brings two entrants together.

    The circle is laid out so that its round 0 has the couples of `first`. So the schedule follows
    from the first round's results, and needs no storing.
    """
    order = [one for couple in sorted(map(sorted, first)) for one in couple]
    order += sorted(set(entrants) - set(order))
    rounds = len(order) - 1 + len(order) % 2
    # The last of an even number stays in the middle, and has no place on the circle.
    place = {one: (n // 2 + 1) * (-1 if n % 2 else 1) for n, one in enumerate(order[: rounds - 1])}
    place[order[rounds - 1]] = 0

    def round_of(a: int, b: int) -> int:
        return (place[a if a in place else b] + place[b if b in place else a]) % rounds

    return round_of


def entrants_in(meetings: Iterable[Meeting]) -> set[int]:
    return {one for meeting in meetings for team in meeting.sides for one in team}


def unplayed(entrants: Collection[int], meetings: Iterable[Meeting]) -> list[tuple[int, int]]:
    met = {(one.first, one.second) for one in meetings}
    everybody = combinations(sorted(entrants), 2)
    return [(a, b) for a, b in everybody if (a, b) not in met and (b, a) not in met]


def next_round(active: Collection[int], rounds: Sequence[Sequence[Meeting]]) -> Draw:
    """The circle's earliest matches that are left. Pairs that it leaves idle play later ones."""
    meetings = [one for round_ in rounds for one in round_]
    if not (left := unplayed(active, meetings)):
        raise Conflict(_ALL_HAVE_MET)
    first = [(one.first, one.second) for one in rounds[0] if one.second is not None]
    round_of = circle(first, entrants_in(meetings) | set(active))
    idle = set(active)
    tables: list[Sides] = []
    for a, b in sorted(left, key=lambda two: round_of(*two)):
        if {a, b} <= idle:
            idle -= {a, b}
            tables.append(((a,), (b,)))
    # On few tables the last matches wait, and that must not be the same pair's in every round.
    turn = len(rounds) % len(tables)
    return Draw.of(tables[turn:] + tables[:turn], sorted(idle))


def walkovers(active: Collection[int], meetings: Sequence[Meeting]) -> list[Meeting]:
    """A bye for each match that a pair has lost by its rivals' leaving after they had played."""
    played = entrants_in(one for one in meetings if one.second is not None)
    return [
        Meeting(a if a in active else b)
        for a, b in unplayed(played | set(active), meetings)
        if (a in active) != (b in active)
    ]
