"""A stored tournament, with what its matches have come to."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tranque.app.store.record import Summary
from tranque.scoring.competition import knockout
from tranque.scoring.competition.formats import Competition
from tranque.scoring.competition.standings import Meeting, Outcome, Sides, Standing, Status
from tranque.scoring.competition.tournament import Round, Step, Tournament, kept_tables
from tranque.scoring.game.rules import Rules

_NOT_PLAYED = Outcome((0, 0), None, "no-show")


@dataclass(frozen=True)
class Contest:
    """A stored tournament. `summaries` holds the ledger's summary of each of its matches."""

    id: str
    name: str
    preset: str
    rules: Rules
    secret: str
    log: list[tuple[str, Step]]  # each with its date
    state: Tournament
    summaries: dict[str, Summary]

    def clock_of(self, round_: Round, seating: int = 0) -> str:
        """The clock's id for that index in `seatings`. Matches that began together share one."""
        own = f"/{seating}" if seating and seating >= len(round_.matches or ()) else ""
        return f"{self.id}/{round_.number}{own}"

    def rules_of(self, round_: Round) -> Rules:
        if not round_.final:
            return self.rules
        return replace(self.rules, target=round_.final.target, minutes=round_.final.minutes)

    def reported(self, round_: Round, table: int) -> Outcome | None:
        """The result that the table's own match has come to."""
        summary = self.summaries[round_.seats[table].match] if table in round_.seats else None
        if not (summary and summary.winner):
            return None
        status: Status = "forfeit" if summary.won_by == "forfeit" else "played"
        points = (summary.score["us"], summary.score["them"])
        return Outcome(points, int(summary.winner == "them"), status)

    def outcome(self, round_: Round, table: int) -> Outcome | None:
        return round_.outcome(table, self.reported(round_, table))

    def verdict(self, number: int, match: str) -> Outcome | None:
        """What the desk typed in place of that match's own result."""
        for round_ in self.state.started[number - 1 : number]:
            for table, typed in round_.typed.items():
                if round_.match_of(table) == match:
                    return typed.outcome
        return None

    def disputed(self, round_: Round, disputes: set[str]) -> list[bool]:
        """For each table, whether the judge has yet to choose a hand or a result."""
        return [
            (seat := round_.seats.get(table)) is not None
            and (
                seat.match in disputes
                or bool(self.summaries[seat.match].questions)
                or round_.disputed(table, self.reported(round_, table))
            )
            for table in (round_.tables if round_.matches else ())
        ]

    def misplaced(self, round_: Round) -> set[int]:
        """A knockout's matches to which a corrected result now sends other teams."""
        bracket = self.competition.bracket
        if not (bracket and (round_.final or self.state.plan.format == "knockout")):
            return set()
        wrong = [node.meeting for nodes in bracket.rounds for node in nodes if node.misplaced]
        return {table for table, one in enumerate(self.meetings(round_), 1) if one in wrong}

    def is_left_behind(self, round_: Round, table: int) -> bool:
        """Whether a later draw or the end rests on that match, or others have taken its table."""
        seat = round_.seats.get(table)
        return self.state.is_over(round_.number) or bool(
            seat and round_.latest.get(seat.at) != seat
        )

    def places(self, round_: Round) -> dict[int, int]:
        """The room's table for each match that would start with the round."""
        return round_.draw.places(kept_tables(self.state.pairs), self.state.plan.tables)

    def is_unplayed(self, round_: Round) -> bool:
        """Whether it is the latest, has started, and has no score or result but no-shows."""
        summaries = (self.summaries[seat.match] for seat in round_.seats.values())
        outcomes = (self.outcome(round_, table) for table in round_.tables)
        return not (
            round_.matches is None
            or self.state.is_over(round_.number)
            or any(one.hand_count or one.questions or any(one.score.values()) for one in summaries)
            or any(one and one.status != "no-show" for one in outcomes)
        )

    def waiting(self, round_: Round) -> list[int]:
        """The matches of a round under way that have neither a table nor a result."""
        return [one for one in round_.tables if not (one in round_.seats or round_.is_typed(one))]

    def free_tables(self, round_: Round) -> list[int]:
        latest = {at: round_.latest.get(at) for at in sorted(self.places(round_).values())}
        return [at for at, seat in latest.items() if not seat or self.outcome(round_, seat.table)]

    @property
    def tables_needed(self) -> set[int]:
        """The room's tables of the latest round, from its draw until every match has a result."""
        round_ = self.state.rounds[-1] if self.state.rounds else None
        if not round_ or all(self.outcome(round_, table) for table in round_.tables):
            return set()
        return {*self.places(round_).values(), *round_.latest}

    def meetings(self, round_: Round) -> Iterator[Meeting]:
        return round_.draw.meetings(self.outcome(round_, table) for table in round_.tables)

    def results(self) -> Iterator[tuple[str, Outcome]]:
        """Each match with the result that stands. A void one that was won counts as not played."""
        standing = {
            round_.match_of(table): self.outcome(round_, table)
            for round_ in self.state.started
            for table in round_.tables
        }
        for match, summary in self.summaries.items():
            if outcome := standing.get(match, _NOT_PLAYED if summary.winner else None):
                yield match, outcome

    @property
    def history(self) -> list[Meeting]:
        return [meeting for round_ in self.state.started for meeting in self.meetings(round_)]

    @property
    def results_digest(self) -> str:
        return hashlib.sha256(repr(self.history).encode()).hexdigest()[:16]

    @cached_property
    def competition(self) -> Competition:
        return self.competition_of(self.state.started)

    def competition_of(self, rounds: Sequence[Round]) -> Competition:
        state, final = self.state, rounds[-1].final if rounds else None
        return Competition(
            *(state.plan, len(state.pairs), state.active, self.rules.target),
            [list(self.meetings(one)) for one in rounds if not one.final],
            [list(self.meetings(one)) for one in rounds if one.final],
            final.seeds if final else (),
            state.settled,
        )

    @cached_property
    def qualifying(self) -> Competition:
        """The rounds before the final as they now stand, for those who were there when it began."""
        opening = self.state.opening_of_the_final
        if not (opening and opening.final and opening.active):
            return self.competition
        # An order among finalists alone may be for the podium, and the seeds hold any earlier one.
        settled = [one for one in self.state.settled if not set(one) <= set(opening.final.seeds)]
        return replace(
            self.competition, active=opening.active, final_rounds=(), finalists=(), settled=settled
        )

    @property
    def has_other_finalists(self) -> bool:
        """Whether the standings now give another final than the one that has started."""
        if not (seeds := self.competition.finalists):
            return False
        due, individual = self.qualifying.best(len(seeds), seeds), self.state.plan.individual
        return knockout.shape(due, individual) != knockout.shape(seeds, individual)

    def is_stale(self, round_: Round) -> bool:
        """Whether pairs or results have changed since a round that has not started was drawn."""
        if round_.matches is not None:
            return False
        if bracket := self.competition.bracket:
            return round_.draw.sides != bracket.next_matches()
        if round_.drawn_from not in (None, self.results_digest):
            return True
        if round_.final:
            return round_.final.seeds != self.competition.best(len(round_.final.seeds))
        return round_.draw.pairs != self.state.active

    def rightful_sides(self, round_: Round, table: int) -> Sides | None:
        """Who should be in a match of the latest round, if a correction has made that others."""
        bracket = self.competition.bracket
        found = bracket and bracket.find(round_.draw.meeting(table))
        if not (found and found[1].misplaced and round_ is self.state.started[-1]):
            return None
        first, second = found[1].due
        here = self.state.active.issuperset((*(first or ()), *(second or ())))
        return (first, second) if first and second and here else None

    @property
    def standings(self) -> list[Standing]:
        return self.competition.standings
