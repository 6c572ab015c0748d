"""Bring back what a backup holds and the store lacks. Nothing in the store is replaced."""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath

from tranque.app.store import nights
from tranque.app.store.database import FILE_NAME, connect, is_sound
from tranque.app.store.files.album import PHOTO_ID, Album
from tranque.app.store.folder import Store
from tranque.app.store.schema import APPLICATION_ID, migrate
from tranque.app.store.tables import MOST_TABLES
from tranque.scoring.game.names import name_key
from tranque.scoring.game.rules import Rules
from tranque.scoring.messages import Message, Refusal

MOST_BYTES = 2_000_000_000  # packed or unpacked
_MOST_PHOTO_BYTES = 10_000_000
_EVERY_DATE = (
    "SELECT started_at FROM matches UNION SELECT written_at FROM events"
    " UNION SELECT since FROM seasons UNION SELECT opened_at FROM nights"
)
_TABLES = ("matches", "events", "requests", "house_rules")

_NOT_A_BACKUP = Message(
    "not_a_backup",
    "The file is not a Tranque backup, or it is damaged. Nothing was changed.",
    "El archivo no es una copia de Tranque, o está dañado. No se cambió nada.",
)
_TOO_LARGE = Message(
    "backup_too_large",
    "The backup unpacks to more than {most} GB.",
    "La copia ocupa más de {most} GB al descomprimirla.",
)(most=MOST_BYTES // 10**9)


def restore(store: Store, backup: Path) -> int:
    """Take a whole backup or a bare score file. Returns how many matches gained something."""
    with tempfile.TemporaryDirectory(dir=store.folder) as scratch:
        scores = Path(scratch) / FILE_NAME
        try:
            if not zipfile.is_zipfile(backup):
                return _merge(Path(shutil.copy(backup, scores)), store)
            with zipfile.ZipFile(backup) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise Refusal(_TOO_LARGE)
                if archive.testzip():
                    raise Refusal(_NOT_A_BACKUP)
                count = _merge(Path(archive.extract(FILE_NAME, scratch)), store)
                _restore_photos(archive, store.album)
                return count
        except Refusal:
            raise
        # The file's rows are checked by loading them as matches, which fails in many ways.
        except (
            zipfile.BadZipFile,
            zlib.error,
            sqlite3.Error,
            LookupError,
            ValueError,
            TypeError,
            RuntimeError,
            AttributeError,
        ) as error:
            raise Refusal(_NOT_A_BACKUP) from error


def _restore_photos(archive: zipfile.ZipFile, album: Album) -> None:
    for member in archive.infolist():
        photo_id = PurePosixPath(member.filename).stem
        if (
            PHOTO_ID.fullmatch(photo_id)
            and member.file_size < _MOST_PHOTO_BYTES
            and not album.find(photo_id)
        ):
            album.restore(photo_id, archive.read(member))
    album.trim()


def _merge(scores: Path, store: Store) -> int:
    with closing(connect(scores)) as saved:
        present = {
            row[0] for row in saved.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        ours = saved.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not (ours and is_sound(saved) and present.issuperset(_TABLES)):
            raise Refusal(_NOT_A_BACKUP)
        migrate(saved)
        with store.transaction(write=True) as sql:
            for name, rules in saved.execute("SELECT name, rules FROM house_rules"):
                Rules().with_options(json.loads(rules))
                sql.execute("INSERT OR IGNORE INTO house_rules VALUES (?, ?)", [str(name), rules])
            tables = "SELECT number FROM room WHERE number BETWEEN 2 AND ?"
            _copy("room", saved.execute(tables, [MOST_TABLES]), sql)
            newest_first = saved.execute("SELECT * FROM matches ORDER BY position DESC")
            changed = [match["id"] for match in newest_first if _merge_match(match, saved, sql)]
            _merge_tournaments(saved, sql, store, changed)
            _merge_club(saved, sql, store)
            for match_id in changed:
                store.ledger.summarise(match_id)
            for (stamp,) in saved.execute(_EVERY_DATE):
                if datetime.fromisoformat(stamp).tzinfo is None:
                    raise Refusal(_NOT_A_BACKUP)
    store.database.dismiss_damage()  # which also tells the pages
    return len(changed)


def _merge_match(match: sqlite3.Row, saved: sqlite3.Connection, sql: sqlite3.Connection) -> bool:
    """A missing match goes in behind the others. A log that only stops short is completed."""
    added = _copy("matches", [(match["id"], _earliest("matches", sql), *match[2:])], sql)
    if not _complete_log("events", "match", match["id"], saved, sql):
        return bool(added)
    _copy("requests", saved.execute("SELECT * FROM requests WHERE match = ?", [match["id"]]), sql)
    return True


def _merge_tournaments(
    saved: sqlite3.Connection, sql: sqlite3.Connection, store: Store, matches: list[str]
) -> None:
    """As for matches. `matches` are those that gained something."""
    _copy("clocks", saved.execute("SELECT * FROM clocks"), sql)
    for table in ("fixtures", "twins", "disputes"):
        for match_id in reversed(matches):
            _copy(table, saved.execute(f"SELECT * FROM {table} WHERE match = ?", [match_id]), sql)
    for row in saved.execute("SELECT * FROM tournaments ORDER BY position DESC").fetchall():
        _copy("tournaments", [(row["id"], _earliest("tournaments", sql), *row[2:])], sql)
        _complete_log("steps", "tournament", row["id"], saved, sql)
        contest = store.tournaments.load(row["id"])
        if not (contest and len(contest.standings) == len(contest.state.pairs)):
            raise Refusal(_NOT_A_BACKUP)


def _merge_club(saved: sqlite3.Connection, sql: sqlite3.Connection, store: Store) -> None:
    """A player that is new here, and has the name of one who is not, is merged into them."""
    here = {name_key(player.name): player.id for player in store.roster.all().values()}
    for row in saved.execute("SELECT * FROM players"):
        into = row["merged_into"] or here.get(name_key(row["name"]))
        _copy("players", [(row["id"], row["name"], into, row["listed"])], sql)
    _copy("player_names", saved.execute("SELECT * FROM player_names"), sql)
    # The feats are left out, to be counted again from the hands.
    seatings = saved.execute("SELECT match, names, south, east, north, west, NULL FROM seatings")
    _copy("seatings", seatings, sql)
    _copy("seasons", saved.execute("SELECT * FROM seasons"), sql)
    steps = saved.execute("SELECT revision, night, step FROM nights ORDER BY revision")
    ours, theirs = next(store.nights.steps(1), None), [nights.stored(*row) for row in steps]
    if theirs and (not ours or theirs[-1].night.opened_at > ours.night.opened_at):
        for step in theirs[-nights.STEPS_KEPT :]:
            store.nights.append(step.night, step.step)


def _earliest(table: str, sql: sqlite3.Connection) -> int:
    return int(sql.execute(f"SELECT coalesce(min(position), 1) - 1 FROM {table}").fetchone()[0])


def _complete_log(
    table: str, owner: str, key: str, saved: sqlite3.Connection, sql: sqlite3.Connection
) -> bool:
    query = f"SELECT * FROM {table} WHERE {owner} = ? ORDER BY number"
    theirs, ours = ([tuple(row) for row in one.execute(query, [key])] for one in (saved, sql))
    missing = theirs[len(ours) :] if theirs[: len(ours)] == ours else []
    _copy(table, missing, sql)
    return bool(missing)


def _copy(table: str, rows: Iterable[Sequence[object]], sql: sqlite3.Connection) -> int:
    """Gives how many were new."""
    query = f"INSERT OR IGNORE INTO {table} VALUES ({{}})"
    return sum(sql.execute(query.format(",".join("?" * len(row))), row).rowcount for row in rows)
