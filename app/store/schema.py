"""The database's tables, and the way from one format version to the next."""

import sqlite3
from datetime import UTC, datetime
from functools import cache

from tranque.scoring.club.players import player_id
from tranque.scoring.game.names import name_key, tidy_name
from tranque.scoring.messages import Message, Refusal

APPLICATION_ID = 0x54524E51  # "TRNQ"
EARLIEST, LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)

# What can be changed in place, with the column that names a row.
VERSIONED = {
    "players": "id",
    "player_names": "key",
    "house_rules": "name",
    "seasons": "since",
    "room": "number",
}


def _counting(kind: str, table: str, key: str, *writes: str, when: str = "1") -> str:
    """SQL that counts these writes in `versions`. A row that is there starts at `size`."""
    script = f"""INSERT OR IGNORE INTO versions SELECT '{kind}', {key.format(table)}, '', size
        FROM {table}, temp.measure;"""
    for write in writes:
        name = key.format("OLD" if write == "DELETE" else "NEW")
        row = f"kind = '{kind}' AND key = CAST({name} AS TEXT)"
        script += f"""
        CREATE TRIGGER {kind}_{write.split()[0].lower()} AFTER {write} ON {table} WHEN {when} BEGIN
            INSERT INTO versions SELECT '{kind}', {name}, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE {row});
            UPDATE versions SET writes = writes + 1 WHERE {row};
        END;"""
    return script


# MIGRATIONS[n] takes a database from format n to n + 1. A released one never changes.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        request TEXT UNIQUE,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        names TEXT NOT NULL,
        started_at TEXT NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL,
        summary TEXT NOT NULL
    );
    CREATE TABLE events (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        elapsed REAL NOT NULL,
        written_at TEXT NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL,
        PRIMARY KEY (match, number)
    );
    CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
    CREATE TRIGGER events_are_not_deleted BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
    CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL,
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
    CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
    """,
    """
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
    CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
    CREATE TRIGGER steps_are_not_changed BEFORE UPDATE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
    CREATE TRIGGER steps_are_not_deleted BEFORE DELETE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
    CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
    CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    );
    CREATE INDEX fixtures_by_clock ON fixtures (clock);
    -- Entries that a desk's log and a table's log have in common.
    CREATE TABLE twins (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER,
        remote_match TEXT NOT NULL,
        remote_number INTEGER NOT NULL,
        PRIMARY KEY (match, remote_match, remote_number)
    );
    CREATE TABLE disputes (
        match TEXT NOT NULL REFERENCES matches,
        remote_match TEXT NOT NULL,
        written TEXT NOT NULL,
        PRIMARY KEY (match, remote_match)
    );
    """,
    """
    ALTER TABLE events ADD COLUMN stamp TEXT NOT NULL DEFAULT '{}';
    -- Another author's entry, which the request repeated.
    ALTER TABLE requests ADD COLUMN entry INTEGER;
    ALTER TABLE requests ADD COLUMN author TEXT NOT NULL DEFAULT '';
    -- At a table: the desk has this match's result.
    ALTER TABLE fixtures ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
    """,
    """
    -- The room's tables beside the first, which is always there.
    CREATE TABLE room (number INTEGER PRIMARY KEY);
    ALTER TABLE matches ADD COLUMN at_table INTEGER NOT NULL DEFAULT 1;
    -- The camera started it, nothing was played in it, and people did not want it.
    ALTER TABLE matches ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX matches_by_table ON matches (at_table, position);
    CREATE INDEX matches_by_date ON matches (started_at);

    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT,
        listed INTEGER NOT NULL -- on the roster even without a match
    );
    -- Whom a typed name means. A former name stays, until another player takes it.
    CREATE TABLE player_names (key TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
    CREATE TABLE seatings (
        match TEXT PRIMARY KEY REFERENCES matches,
        names TEXT NOT NULL, -- that the players were found by
        south TEXT REFERENCES players,
        east TEXT REFERENCES players,
        north TEXT REFERENCES players,
        west TEXT REFERENCES players,
        feats TEXT -- each side's capicuas and tranques: a cache
    );
    CREATE TABLE seasons (since TEXT PRIMARY KEY, name TEXT NOT NULL);
    -- The night after each of its latest steps.
    CREATE TABLE nights (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        opened_at TEXT NOT NULL,
        night TEXT NOT NULL,
        step TEXT NOT NULL
    );

    CREATE TEMP TABLE named AS
        SELECT matches.id AS match, position, key AS seat, value AS name
        FROM matches, json_each(summary, '$.names')
        WHERE key IN ('south', 'east', 'north', 'west') AND name_key(value) != '';
    INSERT INTO players SELECT player_id(name), tidy_name(name), NULL, 0
        FROM (SELECT name, max(position) FROM named GROUP BY name_key(name));
    INSERT INTO player_names SELECT name_key(name), id FROM players;
    INSERT INTO seatings SELECT
        match,
        json_group_object(seat, name),
        max(CASE seat WHEN 'south' THEN player_id(name) END),
        max(CASE seat WHEN 'east' THEN player_id(name) END),
        max(CASE seat WHEN 'north' THEN player_id(name) END),
        max(CASE seat WHEN 'west' THEN player_id(name) END),
        NULL
        FROM named GROUP BY match;
    DROP TABLE named;
    """,
    """
    ALTER TABLE matches ADD COLUMN origin TEXT NOT NULL DEFAULT 'casual';
    -- Where the camera started it: the table's 'first' match, or the 'next' after one that was won.
    ALTER TABLE matches ADD COLUMN by_camera TEXT;
    UPDATE matches SET by_camera = 'first' WHERE request GLOB 'camera-first-*';
    UPDATE matches SET by_camera = 'next' WHERE request GLOB 'camera-rematch-*';
    UPDATE matches SET origin = 'import' WHERE request GLOB 'import-*';
    UPDATE matches SET origin = 'call'
        WHERE id IN (SELECT json_extract(step, '$.match') FROM nights);
    UPDATE matches SET origin = 'joined' WHERE id IN (SELECT match FROM fixtures);
    UPDATE matches SET origin = 'desk',
        at_table = (SELECT table_number FROM fixtures WHERE match = id)
        WHERE id IN (SELECT match FROM fixtures WHERE desk_match IS NULL);
    -- At a joined table: the result that the desk typed in place of the pad's.
    ALTER TABLE fixtures ADD COLUMN verdict TEXT;
    -- An import's date could have any offset and any year.
    UPDATE matches SET started_at = stored_date(started_at),
        summary = json_set(summary, '$.started_at', stored_date(started_at),
            '$.updated_at', stored_date(json_extract(summary, '$.updated_at')))
        WHERE origin = 'import';

    -- Tells a restore which copy of a row is the later. Copies with the same `birth` have one past.
    CREATE TABLE versions (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        birth TEXT NOT NULL,
        writes INTEGER NOT NULL,
        PRIMARY KEY (kind, key)
    );
    -- Of two files from before the counts, the later has at least as much in it.
    CREATE TEMP TABLE measure AS SELECT
        (SELECT count(*) FROM matches) + (SELECT count(*) FROM events)
        + (SELECT count(*) FROM steps) + (SELECT count(*) FROM players)
        + (SELECT total(seq) FROM sqlite_sequence) AS size;
    """
    + "".join(
        _counting(table, table, f"{{}}.{key}", "INSERT", "UPDATE", "DELETE")
        for table, key in VERSIONED.items()
    )
    + _counting("night", "nights", "''", "INSERT", "DELETE")
    + "".join(
        _counting(name, "matches", "{}.id", f"UPDATE OF {name}", when=f"OLD.{name} != NEW.{name}")
        for name in ("position", "withdrawn")
    )
    + "DROP TABLE measure",
    """
    -- The order in which matches were started. Unlike `position`, it stays when one is resumed.
    ALTER TABLE matches ADD COLUMN began INTEGER NOT NULL DEFAULT 0;
    UPDATE matches SET began = position;
    CREATE INDEX matches_by_start ON matches (began);
    -- Imports of past results. The matches of one that is taken back are `withdrawn`.
    CREATE TABLE past_sheets (id TEXT PRIMARY KEY, name TEXT NOT NULL, imported_at TEXT NOT NULL);
    ALTER TABLE matches ADD COLUMN past_sheet TEXT;
    """,
    """
    -- Up to eight play, and level players may share a win.
    ALTER TABLE seatings ADD COLUMN fifth TEXT REFERENCES players;
    ALTER TABLE seatings ADD COLUMN sixth TEXT REFERENCES players;
    ALTER TABLE seatings ADD COLUMN seventh TEXT REFERENCES players;
    ALTER TABLE seatings ADD COLUMN eighth TEXT REFERENCES players;
    UPDATE matches SET summary = json_set(summary, '$.winners', json(
        iif(json_extract(summary, '$.winner') IS NULL, '[]',
            json_array(json_extract(summary, '$.winner')))
    )) WHERE json_valid(summary);
    """,
)

_NEWER = Message(
    "newer_format",
    "These scores are from a newer Tranque (format {found}, not {known}). Upgrade this one.",
    "Estas partidas son de un Tranque más nuevo (formato {found}, no {known}). Actualiza este.",
)


def stored_date(date: str) -> str:
    """In UTC, so that dates sort as text, and within the years that every system can convert."""
    given = datetime.fromisoformat(date)
    return min(max(given, EARLIEST), LATEST).astimezone(UTC).isoformat(timespec="seconds")


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_outdated(connection: sqlite3.Connection) -> bool:
    return 0 < format_of(connection) < len(MIGRATIONS)


def migrate(connection: sqlite3.Connection) -> None:
    """Each step is one transaction, so a failed one leaves the format before it whole."""
    found = format_of(connection)
    if found > len(MIGRATIONS):
        raise Refusal(_NEWER(found=found, known=len(MIGRATIONS)))
    for function in (name_key, player_id, tidy_name, stored_date):
        connection.create_function(function.__name__, 1, cache(function))
    for version, script in enumerate(MIGRATIONS[found:], found + 1):
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {version}; COMMIT;"
            )
        finally:
            connection.rollback()
