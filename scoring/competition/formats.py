"""A tournament's format, and what it makes of the results: the ranking and the next round."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import Literal

from tranque.scoring.competition import knockout, rotation, round_robin, swiss
from tranque.scoring.competition.draw import TOO_FEW, Draw
from tranque.scoring.competition.knockout import Bracket
from tranque.scoring.competition.standings import (
    SFDA_TIE_BREAKS,
    Meeting,
    Standing,
    TieBreak,
    standings,
)
from tranque.scoring.messages import Conflict, Message, Refusal

Format = Literal["swiss", "round-robin", "knockout", "rotating"]

_BAD_TIE_BREAKS = Message(
    "bad_tie_breaks",
    "Choose one tie-break or more, and each only once.",
    "Elige un criterio de desempate o más, sin repetir ninguno.",
)
_TOO_MANY = Message(
    "too_many_pairs",
    "A round robin takes {most} pairs at most.",
    "Un todos contra todos admite {most} parejas.",
)(most=round_robin.MOST_PAIRS)
_KEPT_TWICE = Message(
    "table_kept",
    "Table {table} is kept for somebody else already.",
    "La mesa {table} ya es la mesa fija de alguien más.",
)
_NO_SUCH_TABLE = Message(
    "table_kept",
    "Table {table} cannot be kept for anybody while the tables end at {last}.",
    "La mesa {table} no puede ser la mesa fija de nadie si las mesas llegan hasta la {last}.",
)
_NO_FINAL = Message(
    "no_final",
    "A final comes once, after at least one round that is not a knockout.",
    "La final se juega una vez, después de al menos una ronda que no sea eliminatoria.",
)
_FINAL_SIZE = {
    False: Message(
        "final_size", "A final is for 2, 4 or 8 pairs.", "Una final es de 2, 4 u 8 parejas."
    ),
    True: Message(
        "final_size", "A final is for 4 or 8 players.", "Una final es de 4 u 8 jugadores."
    ),
}
_TOO_FEW_FINALISTS = Message(
    "too_few_finalists",
    "A final of {size} needs that many still playing, and there are {active}.",
    "Para una final de {size} hacen falta {size} en juego, y hay {active}.",
)


@dataclass(frozen=True)
class Plan:
    """`tables` is how many matches can be played at once. None: all of a round's.

    With `third_place`, the losers of a knockout's or a final's semi-finals meet.
    """

    format: Format = "swiss"
    tables: int | None = None
    tie_breaks: tuple[TieBreak, ...] = SFDA_TIE_BREAKS
    third_place: bool = False

    @property
    def individual(self) -> bool:
        return self.format == "rotating"

    def tables_for(self, matches: int) -> int:
        return min(self.tables or matches, matches)

    def check(self, entrants: int) -> None:
        if not 0 < len(self.tie_breaks) == len(set(self.tie_breaks)):
            raise Refusal(_BAD_TIE_BREAKS)
        if self.format == "round-robin" and entrants > round_robin.MOST_PAIRS:
            raise Conflict(_TOO_MANY)

    def check_kept(self, kept: Mapping[int, int]) -> None:
        """`kept` has the tables that entrants keep."""
        last = self.tables or swiss.MOST_PAIRS // 2
        for table, keepers in Counter(kept.values()).items():
            if table > last:
                raise Conflict(_NO_SUCH_TABLE(table=table, last=last))
            if keepers > 1:
                raise Conflict(_KEPT_TWICE(table=table))


@dataclass(frozen=True)
class Competition:
    """`rounds` are those before any final. `finalists` are its seeds, best first.

    `settled` has the orders in which the organiser has put those who tied.
    """

    plan: Plan
    entrants: int
    active: Collection[int]
    target: int
    rounds: Sequence[Sequence[Meeting]] = ()
    final_rounds: Sequence[Sequence[Meeting]] = ()
    finalists: Sequence[int] = ()
    settled: Sequence[Sequence[int]] = ()

    @cached_property
    def meetings(self) -> list[Meeting]:
        return [one for round_ in self.rounds for one in round_]

    @cached_property
    def bracket(self) -> Bracket | None:
        if self.final_rounds:
            return Bracket(self.final_rounds, self.finalists, self.active, self.plan.third_place)
        if self.rounds and self.plan.format == "knockout":
            return Bracket(self.rounds, range(self.entrants), self.active, self.plan.third_place)
        return None

    @property
    def byes_win(self) -> bool:
        return self.plan.format in ("swiss", "rotating")

    @cached_property
    def standings(self) -> list[Standing]:
        """A final decides the first places, but adds nothing to the figures."""
        counted = [one for one in self.meetings if self.byes_win or one.second is not None]
        if self.plan.format == "round-robin":
            # A finalist who withdraws has finished the round robin, and owes nobody a match.
            counted += round_robin.walkovers({*self.active, *self.finalists}, counted)
        reach = self.bracket.reach() if self.bracket else None
        tie_breaks = self.plan.tie_breaks
        return standings(self.entrants, counted, self.target, tie_breaks, reach, self.settled)

    @property
    def is_complete(self) -> bool:
        """Whether the format has no match left. Swiss and rotating partners can always go on."""
        if self.bracket:
            return self.bracket.is_decided
        return self.plan.format == "round-robin" and bool(self.rounds) and not self._unplayed

    @property
    def suggested_rounds(self) -> int:
        count, played = len(self.active), len(self.rounds) + len(self.final_rounds)
        if self.is_complete:
            return played
        if self.bracket:
            unplayed = (
                any(node.winner is None and not node.meeting for node in nodes)
                for nodes in self.bracket.rounds
            )
            return played + sum(unplayed)
        if self.plan.format == "knockout":
            return max(count - 1, 1).bit_length()
        if self.plan.format == "round-robin":
            left = Counter(one for two in self._unplayed for one in two)
            return max(count - 1 + count % 2, played + max(left.values(), default=1))
        return swiss.suggested_rounds(count)

    def next_round(self, seed: int, allow_repeats: bool = False) -> Draw:
        """Only the first round is drawn by lot, from `seed`."""
        if not self.rounds:
            by_lot = {"knockout": knockout.first_round, "rotating": rotation.first_round}
            return by_lot.get(self.plan.format, swiss.first_round)(self.active, seed)
        if self.bracket:
            return self.bracket.next_round()
        if self.plan.format == "rotating":
            return rotation.next_round(self._ranked, self.rounds, allow_repeats)
        if self.plan.format == "swiss":
            return swiss.next_round(self._ranked, self.meetings, allow_repeats)
        if len(self.active) < 2:
            raise Conflict(TOO_FEW)
        return round_robin.next_round(self.active, self.rounds)

    def best(self, count: int, seeds: Sequence[int] = ()) -> tuple[int, ...]:
        """Of those still playing. A tie that nobody has settled goes in the order of `seeds`."""
        seeded = {one: place for place, one in enumerate(seeds)}
        ties = groupby(self._ranked, lambda row: row.level if row.tied else row.pair)
        groups = ([row.pair for row in rows] for _, rows in ties)
        ranked = (sorted(group, key=lambda one: seeded.get(one, len(seeds))) for group in groups)
        return tuple(chain.from_iterable(ranked))[:count]

    def tie_at_the_cut(self, size: int) -> tuple[int, ...]:
        """Those in an unsettled tie for the last place in a final of `size`."""
        either_side = self._ranked[size - 1 : size + 1]
        if len(either_side) < 2 or not either_side[0].tied:
            return ()
        return either_side[0].level if either_side[0].level == either_side[1].level else ()

    def open_final(self, size: int) -> Draw:
        """The first round of a knockout among the best `size` who are still playing."""
        if self.bracket or not self.rounds:
            raise Conflict(_NO_FINAL)
        if size not in ((4, 8) if self.plan.individual else (2, 4, 8)):
            raise Refusal(_FINAL_SIZE[self.plan.individual])
        if len(self.active) < size:
            raise Conflict(_TOO_FEW_FINALISTS(size=size, active=len(self.active)))
        return knockout.seeded_round(self.best(size), self.plan.individual)

    @property
    def _ranked(self) -> list[Standing]:
        return [row for row in self.standings if row.pair in self.active]

    @cached_property
    def _unplayed(self) -> list[tuple[int, int]]:
        return round_robin.unplayed(self.active, self.meetings)
