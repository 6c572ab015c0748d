"""What the organiser does: each action is checked, and becomes one step of the log."""

import secrets
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tranque.app.store import rounds, tournaments
from tranque.app.store.folder import Store
from tranque.app.store.tournaments import Contest
from tranque.app.tournament.entries import DOUBLED, TOO_MANY_PAIRS
from tranque.app.tournament.results import NEEDS_WINNER
from tranque.scoring import swiss
from tranque.scoring import tournament as steps
from tranque.scoring.events import Renamed, Stamp
from tranque.scoring.messages import Conflict, Message, Missing, Refusal, quoted
from tranque.scoring.rules import Rules
from tranque.scoring.seats import PAIRS, Side, seats_of
from tranque.scoring.standings import Outcome
from tranque.scoring.tournament import Pair, Round, Step, name_key

MOST_STEPS = 20_000

NO_TOURNAMENT = Message("no_tournament", "There is no tournament.", "No hay ningún torneo.")
_PAIRS_ONLY = Message(
    "pairs_only", "A tournament is played in pairs.", "Un torneo se juega en parejas."
)
_ONE_AT_A_TIME = Message(
    "still_running", "End the tournament in play first.", "Primero termina el torneo en curso."
)
_CLOSED = Message(
    "closed", "The tournament has ended. Reopen it first.", "El torneo terminó. Primero reábrelo."
)
_FULL = Message("log_full", "The tournament's log is full.", "El registro del torneo está lleno.")
_NO_SUCH = Message(
    "not_found", "There is no such pair, round or table.", "No existe esa pareja, ronda o mesa."
)
_UNFINISHED = Message(
    "unfinished",
    "Round {round} still needs a result or a decision at table {tables}.",
    "En la ronda {round} falta un resultado o una decisión en la mesa {tables}.",
)
_NOT_DRAWN = Message(
    "not_drawn", "No round is waiting to start.", "No hay ninguna ronda por empezar."
)
_STALE = Message(
    "stale_draw",
    "The pairs or the results have changed since the draw. Draw the round again.",
    "Las parejas o los resultados cambiaron después del sorteo. Empareja la ronda otra vez.",
)


class Desk:
    """It runs the latest tournament."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def load(self, contest_id: str | None = None, with_results: bool = True) -> Contest | None:
        with self.store.database.transaction() as sql:
            return tournaments.load(sql, contest_id, with_results)

    def create(self, name: str, preset: str, rules: Rules) -> None:
        if rules.sides != "pairs":
            raise Refusal(_PAIRS_ONLY)
        with self.store.database.transaction(write=True) as sql:
            if (latest := tournaments.load(sql)) and not latest.state.closed:
                raise Conflict(_ONE_AT_A_TIME)
            tournaments.create(sql, name, preset, rules, self.store.calendar.stamp())

    def enter(self, pairs: Sequence[Pair]) -> None:
        """A late pair plays from the next draw."""

        def step(contest: Contest, _: sqlite3.Connection) -> Step:
            _check_names(pairs, contest.state.pairs)
            return steps.Entered(tuple(pairs))

        self._write(step)

    def check_entry(self, pairs: Sequence[Pair]) -> None:
        """Refuse what `enter` would refuse, and write nothing."""
        self._write(lambda contest, _: _check_names(pairs, contest.state.pairs))

    def change_pair(self, index: int, changes: dict[str, Any]) -> None:
        def step(contest: Contest, sql: sqlite3.Connection) -> Step | None:
            pairs = list(contest.state.pairs)
            if not 0 <= index < len(pairs):
                raise Missing(_NO_SUCH)
            before, pairs[index] = pairs[index], replace(pairs[index], **changes)
            if pairs[index].name != before.name:
                _check_names([pairs[index]], pairs[:index] + pairs[index + 1 :])
            self._rename_pads(contest, sql, index, pairs)
            return None if pairs[index] == before else steps.PairChanged(index, pairs[index])

        self._write(step)

    def draw(self, seed: int | None = None, allow_repeats: bool = False) -> None:
        def step(contest: Contest, sql: sqlite3.Connection) -> Step:
            state = contest.state
            if not state.started:
                drawn_by = secrets.randbelow(10**6) if seed is None else seed
                return steps.Drawn(swiss.first_round(state.active, drawn_by), drawn_by)
            self._end_round(contest, sql)
            ranked = [row for row in contest.standings if state.pairs[row.pair].active]
            draw = swiss.next_round(ranked, contest.history, allow_repeats)
            return steps.Drawn(draw, results=contest.results_digest)

        self._write(step)

    def swap(self, first: int, second: int) -> None:
        def step(contest: Contest, _: sqlite3.Connection) -> Step:
            if not {first, second} <= _pending(contest).draw.pairs:
                raise Missing(_NO_SUCH)
            return steps.Swapped(first, second)

        self._write(step)

    def start(self) -> None:
        def step(contest: Contest, sql: sqlite3.Connection) -> Step:
            round_, matches = _pending(contest), []
            if contest.is_stale(round_):
                raise Conflict(_STALE)
            clock = contest.clock_of(round_)
            rounds.set_clock(sql, self.store.uptime, clock, 0, running=True)
            for table, pairs in enumerate(round_.draw.tables, 1):
                names = _names([contest.state.pairs[pair] for pair in pairs])
                matches.append(
                    self.store.ledger.create(sql, contest.preset, contest.rules, names).id
                )
                rounds.add_fixture(sql, matches[-1], rounds.Fixture(round_.number, table, clock))
            return steps.Started(tuple(matches))

        self._write(step)

    def run_clock(self, running: bool) -> None:
        def step(contest: Contest, sql: sqlite3.Connection) -> Step | None:
            if not contest.state.started:
                raise Missing(_NO_SUCH)
            return steps.ClockChanged(running) if self._set_clock(contest, sql, running) else None

        self._write(step)

    def note_the_time(self) -> None:
        """So that a reboot takes no more than a few seconds off a running clock."""
        with self.store.database.transaction(write=True) as sql:
            query = "SELECT id FROM clocks WHERE running AND elapsed < 86400"
            for (clock,) in sql.execute(query).fetchall():
                rounds.set_clock(
                    sql, self.store.uptime, clock, *rounds.read_clock(sql, self.store.uptime, clock)
                )

    def type_result(
        self, number: int, table: int, outcome: Outcome | None, reason: str = ""
    ) -> None:
        """For any round that has started. Later pairings stay as they were."""

        def step(contest: Contest, _: sqlite3.Connection) -> Step:
            started = contest.state.started
            if not (
                0 < number <= len(started) and 0 < table <= len(started[number - 1].draw.tables)
            ):
                raise Missing(_NO_SUCH)
            if outcome and outcome.winner is None and outcome.status != "no-show":
                raise Refusal(NEEDS_WINNER)
            return steps.ResultTyped(
                number, table, outcome, contest.reported(started[number - 1], table), reason
            )

        self._write(step)

    def close(self, closed: bool = True) -> None:
        def step(contest: Contest, sql: sqlite3.Connection) -> Step | None:
            if closed and contest.state.started:
                self._end_round(contest, sql)
            return None if closed == contest.state.closed else steps.Closed(closed)

        self._write(step, even_if_closed=True)

    def _rename_pads(
        self, contest: Contest, sql: sqlite3.Connection, index: int, pairs: Sequence[Pair]
    ) -> None:
        ledger = self.store.ledger
        for round_ in contest.state.started:
            for rivals, match_id in zip(round_.draw.tables, round_.matches or (), strict=True):
                names = _names([pairs[pair] for pair in rivals])
                if index in rivals and names != ledger.load(sql, match_id).match.names:
                    ledger.append(sql, match_id, Renamed(names), stamp=Stamp(by_judge=True))

    def _end_round(self, contest: Contest, sql: sqlite3.Connection) -> None:
        disputes = tournaments.matches_in_dispute(sql)
        for round_ in contest.state.started:
            waiting = [
                str(table)
                for table, disputed in enumerate(contest.disputed(round_, disputes), 1)
                if disputed or not round_.outcome(table, contest.reported(round_, table))
            ]
            if waiting:
                tables = ", ".join(waiting[:10]) + "..." * (len(waiting) > 10)
                raise Conflict(_UNFINISHED(round=round_.number, tables=tables))
        self._set_clock(contest, sql, running=False)

    def _set_clock(self, contest: Contest, sql: sqlite3.Connection, running: bool) -> bool:
        clock, uptime = contest.clock_of(contest.state.started[-1]), self.store.uptime
        elapsed, was_running = rounds.read_clock(sql, uptime, clock)
        rounds.set_clock(sql, uptime, clock, elapsed, running)
        return running != was_running

    def _write(
        self,
        decide: Callable[[Contest, sqlite3.Connection], Step | None],
        even_if_closed: bool = False,
    ) -> None:
        with self.store.database.transaction(write=True) as sql:
            contest = tournaments.load(sql)
            if contest is None:
                raise Missing(NO_TOURNAMENT)
            if contest.state.closed and not even_if_closed:
                raise Conflict(_CLOSED)
            if len(contest.log) >= MOST_STEPS and not even_if_closed:
                raise Conflict(_FULL)
            if step := decide(contest, sql):
                tournaments.append(sql, contest, step, self.store.calendar.stamp())


def _pending(contest: Contest) -> Round:
    if contest.state.pending is None:
        raise Conflict(_NOT_DRAWN)
    return contest.state.pending


def _check_names(new: Sequence[Pair], entered: Sequence[Pair]) -> None:
    """Only new names are checked: an earlier release may have let in two that look the same."""
    if len(new) + len(entered) > swiss.MOST_PAIRS:
        raise Conflict(TOO_MANY_PAIRS)
    seen = {name_key(pair.name) for pair in entered}
    for pair in new:
        if name_key(pair.name) in seen:
            raise Conflict(DOUBLED(name=quoted(pair.name)))
        seen.add(name_key(pair.name))


def _names(pairs: Sequence[Pair]) -> dict[Side, str]:
    """A table's first pair sits south and north."""
    names: dict[Side, str] = {}
    for side, pair in zip(PAIRS, pairs, strict=True):
        names[side] = pair.name
        names.update(zip(seats_of(side), pair.players, strict=False))
    return names
