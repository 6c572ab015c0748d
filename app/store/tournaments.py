"""Tournaments and their append-only logs. Their matches are in the ledger."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from tranque.scoring import tournament as steps
from tranque.scoring.rules import Rules
from tranque.scoring.standings import Meeting, Outcome, Standing, Status, standings
from tranque.scoring.tournament import Round, Step, Tournament

# These names are part of the stored format.
_KINDS: dict[type, str] = {
    steps.Entered: "entered",
    steps.PairChanged: "pair",
    steps.Drawn: "drawn",
    steps.Swapped: "swapped",
    steps.Started: "started",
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

    def clock_of(self, round_: Round) -> str:
        return f"{self.id}/{round_.number}"

    def reported(self, round_: Round, table: int) -> Outcome | None:
        """The result that the table's own match has come to."""
        summary = self.summaries[round_.matches[table - 1]] if round_.matches else None
        if not (summary and summary["winner"]):
            return None
        status: Status = "forfeit" if summary["won_by"] == "forfeit" else "played"
        points = (summary["score"]["us"], summary["score"]["them"])
        return Outcome(points, int(summary["winner"] == "them"), status)

    def disputed(self, round_: Round, disputes: set[str]) -> list[bool]:
        """For each table, whether the judge has yet to choose a hand or a result."""
        return [
            match in disputes
            or bool(self.summaries[match].get("questions"))
            or round_.disputed(table, self.reported(round_, table))
            for table, match in enumerate(round_.matches or (), 1)
        ]

    def meetings(self, round_: Round) -> Iterator[Meeting]:
        for table, pairs in enumerate(round_.draw.tables, 1):
            yield Meeting(*pairs, round_.outcome(table, self.reported(round_, table)))
        if round_.draw.bye is not None:
            yield Meeting(round_.draw.bye)

    def played(self) -> Iterator[Played]:
        """Every match that has a result, in the order of the rounds."""
        pairs = self.state.pairs
        for round_ in self.state.started:
            for match, one in zip(round_.matches or (), self.meetings(round_), strict=False):
                if one.outcome and one.second is not None:
                    players = (pairs[one.first].players, pairs[one.second].players)
                    yield Played(match, players, one.outcome)

    @property
    def history(self) -> list[Meeting]:
        return [meeting for round_ in self.state.started for meeting in self.meetings(round_)]

    @property
    def results_digest(self) -> str:
        return hashlib.sha256(repr(self.history).encode()).hexdigest()[:16]

    def is_stale(self, round_: Round) -> bool:
        """Whether pairs or results have changed since a round that has not started was drawn."""
        if round_.matches is not None:
            return False
        same_results = round_.drawn_from in (None, self.results_digest)
        return not (same_results and round_.draw.pairs == self.state.active)

    @property
    def standings(self) -> list[Standing]:
        return standings(len(self.state.pairs), self.history, self.rules.target)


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
