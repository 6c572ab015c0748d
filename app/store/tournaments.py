"""Tournaments and their append-only logs. Their matches are in the ledger."""

import json
import secrets
import sqlite3
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from tranque.app.schemas import Schema
from tranque.app.store.bus import EVERYTHING
from tranque.app.store.contest import Contest
from tranque.app.store.database import Database
from tranque.app.store.record import Summary
from tranque.firmware.appliance import Calendar
from tranque.scoring.competition import tournament as steps
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.competition.tournament import Step, Tournament
from tranque.scoring.game.rules import Rules

# These names are part of the stored format.
_KINDS: dict[type, str] = {
    steps.Planned: "plan",
    steps.Entered: "entered",
    steps.PairChanged: "pair",
    steps.Drawn: "drawn",
    steps.Swapped: "swapped",
    steps.Started: "started",
    steps.Unstarted: "unstarted",
    steps.Seated: "seated",
    steps.Replayed: "replayed",
    steps.ClockChanged: "clock",
    steps.ResultTyped: "result",
    steps.TakenBack: "taken-back",
    steps.TieSettled: "tie",
    steps.Closed: "closed",
}
_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


class Listed(Schema):
    id: str
    name: str
    created_at: str


class Tournaments:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database, self._calendar = database, calendar
        self._kept: tuple[str, object, Contest] | None = None

    def all(self) -> list[Listed]:
        """The latest first."""
        query = "SELECT id, name, created_at FROM tournaments ORDER BY position DESC"
        return [Listed(**row) for row in map(dict, self._database.read(query))]

    def create(self, name: str, preset: str, rules: Rules) -> None:
        self._database.write(
            "INSERT INTO tournaments SELECT ?, coalesce(max(position), 0) + 1, ?, ?, ?, ?, ?"
            " FROM tournaments",
            *(secrets.token_hex(6), name, preset, json.dumps(rules.as_options())),
            *(secrets.token_hex(16), self._calendar.stamp()),
            change=EVERYTHING,
        )

    def append(self, contest: Contest, step: Step) -> None:
        kind = _KINDS[type(step)]
        body = _ADAPTERS[kind].dump_json(step).decode()
        self._database.write(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
            *(contest.id, len(contest.log) + 1, kind, body, self._calendar.stamp()),
            change=EVERYTHING,
        )

    def load(self, contest_id: str | None = None, with_results: bool = True) -> Contest | None:
        """The latest tournament, unless one is named."""
        read = self._database.read
        with self._database.transaction():
            query = "SELECT * FROM tournaments WHERE id = coalesce(?, id) ORDER BY position DESC"
            if not (row := next(iter(read(f"{query} LIMIT 1", contest_id)), None)):
                return None
            contest = self._without_results(row)
            if not with_results:
                return contest
            query = "SELECT id, summary FROM matches JOIN fixtures ON match = id WHERE clock GLOB ?"
            summaries = read(query, f"{contest.id}/*")
        results = {match: Summary.model_validate_json(summary) for match, summary in summaries}
        return replace(contest, summaries=results)

    def _without_results(self, row: sqlite3.Row) -> Contest:
        """The last one is kept until its log changes, as every one of its matches needs it."""
        query = "SELECT * FROM steps WHERE tournament = ? ORDER BY number"
        last = [tuple(one) for one in self._database.read(f"{query} DESC LIMIT 1", row["id"])]
        if self._kept and self._kept[:2] == (row["id"], last):
            return self._kept[2]
        rows = self._database.read(query, row["id"])
        log = [(one["written_at"], _decoded(one["kind"], one["body"])) for one in rows]
        rules = Rules().with_options(json.loads(row["rules"]))
        state = Tournament(step for _, step in log)
        contest = Contest(
            row["id"], row["name"], row["preset"], rules, row["secret"], log, state, {}
        )
        self._kept = (row["id"], last, contest)
        return contest

    def running(self) -> str | None:
        """The latest tournament's id, unless it has ended."""
        query = """
            SELECT id, (
                SELECT json_extract(body, '$.closed') FROM steps
                WHERE tournament = id AND kind = 'closed' ORDER BY number DESC LIMIT 1
            ) AS closed FROM tournaments ORDER BY position DESC LIMIT 1
        """
        return next((row["id"] for row in self._database.read(query) if not row["closed"]), None)

    def results(self) -> dict[str, Outcome]:
        """What stands for each match of every tournament, which may have been typed at the desk."""
        contests = filter(None, (self.load(one.id) for one in self.all()))
        return dict(result for contest in contests for result in contest.results())


@lru_cache(maxsize=8192)
def _decoded(kind: str, body: str) -> Step:
    step: Step = _ADAPTERS[kind].validate_json(body)
    return step
