"""Keep an imported match in the history, behind those that were played here."""

import hashlib
import json
import sqlite3

from tranque.app.match.files.game_import import Imported
from tranque.app.match.files.game_record import entries_of, play_of
from tranque.app.match.followed import has_moves
from tranque.app.store.codec import encode, encode_stamp
from tranque.app.store.folder import Store
from tranque.app.store.ledger import IMPORTED, Record
from tranque.scoring.match.events import ClockSet, Entry
from tranque.scoring.match.state import Line, Match


def keep(store: Store, imported: Imported) -> tuple[Record, Line | None, bool]:
    """The match, the line of a single hand, and False if it was here already."""
    match, ledger = imported.match, store.ledger
    request = IMPORTED + _digest(match, imported.started_at)
    with ledger.writing() as sql:
        query = "SELECT id, request FROM matches WHERE request = ? OR started_at = ?"
        for row in sql.execute(query, [request, imported.started_at]).fetchall():
            here = ledger.load(sql, row["id"])
            line = _same_hand(here.match, match) if imported.single_hand else None
            if line or row["request"] == request or _digest(here.match) == _digest(match):
                return here, line, False
        record = ledger.create(sql, imported.preset, match.rules, match.names, request)
        _fill(store, sql, record.id, match, imported.started_at or record.started_at)
        record = ledger.summarise(sql, record.id)
        return record, record.match.hands[0] if imported.single_hand else None, True


def _fill(store: Store, sql: sqlite3.Connection, match_id: str, match: Match, date: str) -> None:
    """All of it is dated when it was played, so that it does not count among today's matches."""
    sql.execute(
        "UPDATE matches SET position = (SELECT min(position) - 1 FROM matches), started_at = ?"
        " WHERE id = ?",
        [date, match_id],
    )
    log = list(match.log)
    if match.rules.minutes and not match.winner:
        log.append(Entry(len(log) + 1, ClockSet(False), log[-1].elapsed if log else 0))
    now = (date, store.uptime.boot, store.uptime.now())
    sql.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (match_id, one.number, *encode(one.event), one.elapsed, *now, encode_stamp(one.stamp))
            for one in log
        ],
    )


def _same_hand(here: Match, imported: Match) -> Line | None:
    (new,) = imported.hands
    play = _as_json(play_of(new, imported.rules))
    for line in filter(has_moves, here.hands):
        if line.hand == new.hand and _as_json(play_of(line, here.rules)) == play:
            return line
    return None


def _digest(match: Match, started_at: str | None = None) -> str:
    facts = [started_at, match.rules.as_options(), match.names, entries_of(match)]
    return hashlib.sha256(_as_json(facts).encode()).hexdigest()[:32]


def _as_json(value: object) -> str:
    return json.dumps(value, sort_keys=True)
