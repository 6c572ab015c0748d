"""The latest night, and what the ledger says of its matches."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from pydantic import TypeAdapter

from tranque.app.store.bus import NIGHT
from tranque.app.store.database import Database
from tranque.app.store.ledger import Ledger
from tranque.firmware.appliance import Calendar
from tranque.firmware.uptime import Uptime
from tranque.scoring.club.floor import Sitting
from tranque.scoring.club.queue import Party, QueueRules
from tranque.scoring.club.replay import Played
from tranque.scoring.club.steps import Setup, Step
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import ALL_SEATS, SEATS

LASTS = timedelta(hours=16)  # after which a night closes itself, in case nobody does
_STILL_IN_PLAY = timedelta(minutes=30)  # since the last entry of a match that a new night takes in


@dataclass(frozen=True)
class Moment:
    date: str
    boot: str = ""
    uptime: float = 0


@dataclass(frozen=True)
class Night:
    """A step keeps its place in `steps`, and that is its number."""

    opened: Moment
    steps: tuple[Step, ...]
    after: str | None = None  # the ledger's latest match when it was opened
    fixed: int = 1  # how many of the first steps cannot be undone
    redo: tuple[int, ...] = ()  # the steps that Undo took back, the latest last
    newcomers: tuple[str, ...] = ()  # whom players' phones have put on the roster
    reopened: Moment | None = None  # after it had closed itself

    @cached_property
    def setup(self) -> Setup:
        return [step.setup for step in self.steps if step.setup and not step.undone][-1]

    @property
    def closed(self) -> bool:
        return any(step.kind == "closed" and not step.undone for step in self.steps)

    @property
    def matches(self) -> list[str]:
        return list(dict.fromkeys(step.match for step in self.steps if step.match))

    @cached_property
    def endings(self) -> dict[str | None, int]:
        """The number of each match's latest ending."""
        return {step.match: n for n, step in enumerate(self.steps) if step.kind == "ended"}

    def adding(self, *steps: Step) -> "Night":
        return replace(self, steps=(*self.steps, *steps))

    def changing(self, number: int, step: Step) -> "Night":
        return replace(self, steps=(*self.steps[:number], step, *self.steps[number + 1 :]))


@dataclass(frozen=True)
class _OldMerge:
    player: str
    into: str
    was_here: bool
    other_was_here: bool


@dataclass(frozen=True)
class _OldQueue:
    rules: QueueRules
    line: tuple[Party, ...]
    away: tuple[str, ...]
    ended: tuple[str, ...]
    cleared: tuple[str, ...]
    merges: tuple[_OldMerge, ...]


@dataclass(frozen=True)
class _OldNight:
    """Formats 4 and 5 stored the queue as it stood after each step, a row for each."""

    opened_at: str
    preset: str
    rules: Rules
    queue: _OldQueue
    closed: bool


_NIGHT, _STEP = TypeAdapter(Night), TypeAdapter(Step)
_STORED: TypeAdapter[Night | _OldNight] = TypeAdapter(Night | _OldNight)
_read = lru_cache(maxsize=1)(_STORED.validate_json)

# Uptimes compare only within one boot. In a later boot than the night's, all are later.
_SINCE = "iif({0}.boot = ?1, {0}.uptime {1} ?2, {0}.boot = ?3)"
# Without the uptime, a restore would add a backup's older matches to a night in a new folder.
_STARTED = f"""
    SELECT id FROM matches
    WHERE position > coalesce((SELECT position FROM matches WHERE id = ?4), 0)
        AND origin != 'import' AND {_SINCE.format("matches", ">=")}
    ORDER BY position
"""
_WRITTEN_IN = f"""
    SELECT DISTINCT match FROM events
    WHERE match IN (SELECT value FROM json_each(?4)) AND {_SINCE.format("events", ">")}
"""
_PLAYED = f"""
    SELECT id, at_table, {", ".join(ALL_SEATS)}, json_extract(summary, '$.winner') AS winner,
        json_extract(summary, '$.hand_count') AS hands,
        (SELECT coalesce(max(rowid), 0) FROM events WHERE events.match = id) AS written
    FROM matches LEFT JOIN seatings ON seatings.match = id
    WHERE id IN (SELECT value FROM json_each(?)) AND NOT withdrawn AND origin IN ('casual', 'call')
"""


class NightLog:
    def __init__(
        self, database: Database, ledger: Ledger, calendar: Calendar, uptime: Uptime
    ) -> None:
        self._database, self._ledger = database, ledger
        self._calendar, self._uptime = calendar, uptime

    def latest(self) -> Night | None:
        rows = self._database.read("SELECT night FROM nights ORDER BY revision DESC LIMIT 1")
        night = _read(rows[0]["night"]) if rows else None
        return self._upgraded(night) if isinstance(night, _OldNight) else night

    def steps(self) -> tuple[Step, ...]:
        return night.steps if (night := self.latest()) else ()

    def save(self, night: Night) -> None:
        """As one row with a higher revision, which is how a restore tells the later copy."""
        body = _NIGHT.dump_json(night, exclude_none=True).decode()
        last = _STEP.dump_json(night.steps[-1], exclude_none=True).decode()
        with self._database.transaction(write=True):
            self._database.write("DELETE FROM nights")
            query = "INSERT INTO nights VALUES (NULL, ?, ?, ?)"
            self._database.write(query, night.opened.date, body, last, change=NIGHT)

    def new(self, setup: Setup) -> Night:
        """With the matches that its tables are playing already."""
        now, steps = self._calendar.now(), [Step("rules", setup=setup)]
        for match, played in self.current(range(1, setup.queue.tables + 1)).items():
            dates = self._ledger.dates(match) or [self._ledger.get(match).started_at]
            if not played.winner and abs(now - datetime.fromisoformat(dates[-1])) < _STILL_IN_PLAY:
                steps.append(Step("sat", match=match))
        last = self._database.read("SELECT id FROM matches ORDER BY position DESC LIMIT 1")
        return Night(self.now(), tuple(steps), last[0]["id"] if last else None)

    def now(self) -> Moment:
        return Moment(self._calendar.stamp(), self._uptime.boot, self._uptime.now())

    def has_lapsed(self, night: Night) -> bool:
        """By either clock: the date can be set back, and uptime stops while a laptop sleeps."""
        since = night.reopened or night.opened
        seconds = self._uptime.since(since.boot, since.uptime)
        age = self._calendar.now() - datetime.fromisoformat(since.date)
        return max(age, timedelta(seconds=seconds)) >= LASTS

    def may_have_jumped(self, night: Night) -> bool:
        """Whether the machine has run, without a restart, for less time than a night lasts."""
        since = night.reopened or night.opened
        seconds = self._uptime.now() - since.uptime
        return since.boot == self._uptime.boot and seconds < LASTS.total_seconds()

    def is_open(self, night: Night) -> bool:
        return not (night.closed or self.has_lapsed(night))

    def started_since(self, night: Night) -> list[str]:
        """The matches that were started after it was opened, in order. A tournament's too."""
        rows = self._database.read(_STARTED, *self._since(night), night.after)
        return [row["id"] for row in rows]

    def written_since(self, night: Night, matches: Collection[str]) -> set[str]:
        rows = self._database.read(_WRITTEN_IN, *self._since(night), json.dumps([*matches]))
        return {row["match"] for row in rows}

    def current(self, tables: Collection[int]) -> dict[str, Played]:
        return self.played([one for one in map(self._ledger.current_id, tables) if one])

    def played(self, matches: Collection[str]) -> dict[str, Played]:
        """Those that hold a table: not a tournament's, an import, or one with no name or hand."""
        found = {}
        for row in self._database.read(_PLAYED, json.dumps([*matches])):
            seats = {seat: row[seat] for seat in SEATS if row[seat]}
            others = tuple(row[seat] for seat in ALL_SEATS[len(SEATS) :] if row[seat])
            if seats or others or row["hands"] or row["winner"]:
                sitting = Sitting(row["id"], row["at_table"], seats, bool(row["hands"]), others)
                found[row["id"]] = Played(sitting, row["winner"], row["hands"], row["written"])
        return {match: found[match] for match in matches if match in found}

    def _since(self, night: Night) -> tuple[str, float, str]:
        return night.opened.boot, night.opened.uptime, self._uptime.boot

    def _upgraded(self, old: _OldNight) -> Night:
        """Steps that lead to the same queue: its matches, and then its players in their order."""
        queue, read = old.queue, self._database.read
        query = "SELECT id FROM matches WHERE started_at BETWEEN ? AND ? ORDER BY position"
        until = (datetime.fromisoformat(old.opened_at) + LASTS).isoformat()
        own = [] if old.closed else [row["id"] for row in read(query, old.opened_at, until)]
        steps = [Step("rules", setup=Setup(old.preset, old.rules, queue.rules))]
        for match in dict.fromkeys((*queue.ended, *own)):
            steps.append(Step("sat", match=match))
            steps += [Step("ended", match=match)] if match in queue.ended else []
            steps += [Step("cleared", match=match)] if match in queue.cleared else []
        merges = [merge for merge in queue.merges if merge.was_here]
        renamed = {merge.into: merge.player for merge in merges if not merge.other_was_here}
        for party in queue.line:
            steps.append(Step("arrived", tuple(renamed.get(one, one) for one in party)))
            twice = (one.player for one in merges if one.into in party and one.other_was_here)
            steps += [Step("arrived", (one,)) for one in twice]
        for player in reversed(queue.away):
            steps += [Step("arrived", (player,)), Step("left", (player,))]
        last = read("SELECT id FROM matches ORDER BY position DESC LIMIT 1")
        night = Night(Moment(old.opened_at), tuple(steps), last[0]["id"] if last else None)
        night = replace(night, fixed=len(steps))
        return night.adding(Step("closed")) if old.closed else night
