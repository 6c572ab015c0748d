"""A round's tables, and what the formats share in making them."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import rustworkx

from tranque.scoring.competition.standings import Meeting, Outcome, Sides, Team
from tranque.scoring.messages import Message

TOO_FEW = Message(
    "too_few_pairs", "A round needs two active pairs.", "Una ronda necesita dos parejas activas."
)

T = TypeVar("T")


@dataclass(frozen=True)
class Draw:
    """Where players enter alone, `partners` has the partner of each one in `tables`.

    With `for_third`, the last of `tables` is a knockout's match for third place.
    """

    tables: tuple[tuple[int, int], ...]
    bye: int | None = None
    partners: tuple[tuple[int, int], ...] = ()
    more_byes: tuple[int, ...] = ()
    for_third: bool = False

    @classmethod
    def of(
        cls, sides: Sequence[Sides], resting: Iterable[int] = (), for_third: bool = False
    ) -> "Draw":
        byes = list(resting)
        return cls(
            tuple((first[0], second[0]) for first, second in sides),
            byes[0] if byes else None,
            tuple((first[1], second[1]) for first, second in sides if first[1:]),
            tuple(byes[1:]),
            for_third,
        )

    def meeting(self, table: int, outcome: Outcome | None = None) -> Meeting:
        partners = self.partners[table - 1] if self.partners else None
        for_third = self.for_third and table == len(self.tables)
        return Meeting(*self.tables[table - 1], outcome, partners, for_third)

    def meetings(self, outcomes: Iterable[Outcome | None]) -> Iterator[Meeting]:
        """Each table with its outcome, and then the byes."""
        yield from (self.meeting(table, one) for table, one in enumerate(outcomes, 1))
        yield from map(Meeting, self.resting)

    @property
    def sides(self) -> list[Sides]:
        return [self.meeting(table + 1).sides for table in range(len(self.tables))]

    @property
    def resting(self) -> tuple[int, ...]:
        return () if self.bye is None else (self.bye, *self.more_byes)

    @property
    def pairs(self) -> set[int]:
        return {one for two in (*self.tables, *self.partners, self.resting) for one in two}

    def kept_by(self, table: int, kept: Mapping[int, int]) -> list[int]:
        """The room's tables that those in a match keep. `kept` has them by entrant."""
        return sorted(
            kept[one] for team in self.meeting(table).sides for one in team if one in kept
        )

    def places(self, kept: Mapping[int, int], room: int | None = None) -> dict[int, int]:
        """The room's table for each match that starts at once, in a room of that many tables.

        Kept tables are given first. Any other match has the table of its own number if it can.
        """
        matches, places = range(1, len(self.tables) + 1), dict[int, int]()
        for table in matches:
            if own := self.kept_by(table, kept):
                places[table] = own[0]
        count = min(room or len(matches), len(matches))
        others = [table for table in matches if table not in places][: count - len(places)]
        free = [at for at in range(1, count + 1) if at not in places.values()]
        places |= {table: table for table in others if table in free}
        moved = [table for table in others if table not in places]
        places |= zip(moved, (at for at in free if at not in others), strict=False)
        return dict(sorted(places.items()))

    def swapped(self, first: int, second: int) -> "Draw":
        def moved(team: Team) -> Team:
            return tuple({first: second, second: first}.get(one, one) for one in team)

        return Draw.of([(moved(a), moved(b)) for a, b in self.sides], moved(self.resting))


def shuffled(entrants: Collection[int], seed: int) -> list[int]:
    """An order that anybody can repeat from its seed, on any machine."""
    return sorted(entrants, key=lambda one: hashlib.sha256(f"{seed}:{one + 1}".encode()).digest())


def in_twos(items: Sequence[T]) -> list[tuple[T, T]]:
    return list(zip(items[::2], items[1::2], strict=True))


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Of the largest sets of edges with no end in common, the one that costs least."""
    above_all = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(*ends, above_all - cost) for ends, cost in costs.items()]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in matching)
