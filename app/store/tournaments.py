"""Tournaments and their append-only logs. Their matches are in the ledger."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from pydantic import TypeAdapter

from tranque.scoring.competition import tournament as steps
from tranque.scoring.competition.formats import Competition
from tranque.scoring.competition.standings import Meeting, Outcome, Sides, Standing, Status
from tranque.scoring.competition.tournament import Round, Step, Tournament, players_of
from tranque.scoring.game.rules import Rules

# These names are part of the stored format.
_KINDS: dict[type, str] = {
    steps.Planned: "plan",
    steps.Entered: "entered",
    steps.PairChanged: "pair",
    steps.Drawn: "drawn",
    steps.Swapped: "swapped",
    steps.Started: "started",
    steps.Seated: "seated",
    steps.Replayed: "replayed",
    steps.ClockChanged: "clock",
    steps.ResultTyped: "result",
    steps.Closed: "closed",
}
_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


@dataclass(frozen=True)
class Played:
    """A match with the result that stands. `players` are those of `us`, then those of `them`."""

    match: str
    players: tuple[tuple[str, ...], tuple[str, ...]]
    outcome: Outcome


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
    summaries: dict[str, Any]

    def clock_of(self, round_: Round, seating: int = 0) -> str:
        """Of that one of the round's `seatings`. Those that began together share the round's."""
        own = f"/{seating}" if seating and seating >= len(round_.matches or ()) else ""
        return f"{self.id}/{round_.number}{own}"

    def rules_of(self, round_: Round) -> Rules:
        if not round_.final:
            return self.rules
        return replace(self.rules, target=round_.final.target, minutes=round_.final.minutes)

    def reported(self, round_: Round, table: int) -> Outcome | None:
        """The result that the table's own match has come to."""
        summary = self.summaries[round_.seats[table].match] if table in round_.seats else None
        if not (summary and summary["winner"]):
            return None
        status: Status = "forfeit" if summary["won_by"] == "forfeit" else "played"
        points = (summary["score"]["us"], summary["score"]["them"])
        return Outcome(points, int(summary["winner"] == "them"), status)

    def outcome(self, round_: Round, table: int) -> Outcome | None:
        return round_.outcome(table, self.reported(round_, table))

    def disputed(self, round_: Round, disputes: set[str]) -> list[bool]:
        """For each table, whether the judge has yet to choose a hand or a result."""
        return [
            (seat := round_.seats.get(table)) is not None
            and (
                seat.match in disputes
                or bool(self.summaries[seat.match].get("questions"))
                or round_.disputed(table, self.reported(round_, table))
            )
            for table in (round_.tables if round_.matches else ())
        ]

    def room_tables(self, round_: Round) -> range:
        return range(1, self.state.plan.tables_for(len(round_.tables)) + 1)

    def waiting(self, round_: Round) -> list[int]:
        """The matches of a round under way that have neither a table nor a result."""
        return [one for one in round_.tables if not (one in round_.seats or round_.is_typed(one))]

    def free_tables(self, round_: Round) -> list[int]:
        latest = {at: round_.latest.get(at) for at in self.room_tables(round_)}
        return [at for at, seat in latest.items() if not seat or self.outcome(round_, seat.table)]

    def meetings(self, round_: Round) -> Iterator[Meeting]:
        return round_.draw.meetings(self.outcome(round_, table) for table in round_.tables)

    def played(self) -> Iterator[Played]:
        """Every match that has a result, in the order of the rounds."""
        pairs = self.state.pairs
        for round_ in self.state.started:
            for table, (us, them) in enumerate(round_.draw.sides, 1):
                if (outcome := self.outcome(round_, table)) and (match := round_.match_of(table)):
                    yield Played(match, (players_of(pairs, us), players_of(pairs, them)), outcome)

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
        )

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
        found = bracket and bracket.find(round_.draw.meeting(table).sides)
        if not (found and found[1].misplaced and round_ is self.state.started[-1]):
            return None
        first, second = found[1].due
        here = self.state.active.issuperset((*(first or ()), *(second or ())))
        return (first, second) if first and second and here else None

    @property
    def standings(self) -> list[Standing]:
        return self.competition.standings


def create(sql: sqlite3.Connection, name: str, preset: str, rules: Rules, date: str) -> None:
    sql.execute(
        "INSERT INTO tournaments SELECT ?, coalesce(max(position), 0) + 1, ?, ?, ?, ?, ?"
        " FROM tournaments",
        [
            secrets.token_hex(6),
            name,
            preset,
            json.dumps(rules.as_options()),
            secrets.token_hex(16),
            date,
        ],
    )


def append(sql: sqlite3.Connection, contest: Contest, step: Step, date: str) -> None:
    kind = _KINDS[type(step)]
    body = _ADAPTERS[kind].dump_json(step).decode()
    sql.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
        [contest.id, len(contest.log) + 1, kind, body, date],
    )


def load(
    sql: sqlite3.Connection, contest_id: str | None = None, with_results: bool = True
) -> Contest | None:
    """The latest tournament, unless one is named."""
    row = sql.execute(
        "SELECT * FROM tournaments WHERE id = coalesce(?, id) ORDER BY position DESC LIMIT 1",
        [contest_id],
    ).fetchone()
    if row is None:
        return None
    rows = sql.execute("SELECT * FROM steps WHERE tournament = ? ORDER BY number", [row["id"]])
    log = [(one["written_at"], _decoded(one["kind"], one["body"])) for one in rows]
    summaries = sql.execute(
        "SELECT id, summary FROM matches JOIN fixtures ON match = id WHERE ? AND clock GLOB ?",
        [with_results, f"{row['id']}/*"],
    )
    return Contest(
        *(row["id"], row["name"], row["preset"], Rules().with_options(json.loads(row["rules"]))),
        *(row["secret"], log, Tournament(step for _, step in log)),
        {match: json.loads(summary) for match, summary in summaries},
    )


def matches_in_dispute(sql: sqlite3.Connection) -> set[str]:
    return {row[0] for row in sql.execute("SELECT match FROM disputes")}


@lru_cache(maxsize=8192)
def _decoded(kind: str, body: str) -> Step:
    step: Step = _ADAPTERS[kind].validate_json(body)
    return step
