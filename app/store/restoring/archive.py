"""Open a backup, and restore its scores, photos and settings."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path, PurePosixPath

from tranque.app.store.bus import EVERYTHING
from tranque.app.store.database import FILE_NAME, connect, is_sound
from tranque.app.store.files import settings
from tranque.app.store.files.album import PHOTO_ID, Album
from tranque.app.store.files.atomic import write_whole
from tranque.app.store.folder import Store
from tranque.app.store.restoring.scores import ScoresMerge
from tranque.app.store.schema import APPLICATION_ID, migrate
from tranque.scoring.messages import Message, Refusal

MOST_BYTES = 2_000_000_000  # packed or unpacked
_MOST_PHOTO_BYTES = 10_000_000
_SIZE = """SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM events)
    + (SELECT count(*) FROM steps) + (SELECT total(writes) FROM versions WHERE kind != 'file')"""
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


def restore(
    store: Store,
    backup: Path,
    switched_off: Callable[[set[int]], AbstractContextManager[object]] = nullcontext,
) -> int:
    """Take a whole backup or a bare score file. Returns how many matches gained something.

    The settings of some tables are written within `switched_off` of them.
    """
    with tempfile.TemporaryDirectory(dir=store.folder) as scratch:
        scores = Path(scratch) / FILE_NAME
        try:
            if not zipfile.is_zipfile(backup):
                return _merge(Path(shutil.copy(backup, scores)), store)[0]
            with zipfile.ZipFile(backup) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise Refusal(_TOO_LARGE)
                if archive.testzip():
                    raise Refusal(_NOT_A_BACKUP)
                count, size = _merge(Path(archive.extract(FILE_NAME, scratch)), store)
                _restore_photos(archive, store.album)
                _restore_settings(archive, store, size, switched_off)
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


def _restore_settings(
    archive: zipfile.ZipFile,
    store: Store,
    size: float,
    switched_off: Callable[[set[int]], AbstractContextManager[object]],
) -> None:
    """Where nobody has set them here, or they are still as a smaller backup left them."""
    rows = store.database.read("SELECT key, birth, writes FROM versions WHERE kind = 'file'")
    restored, wanted = {row["key"]: row for row in rows}, {}
    for member in archive.infolist():
        found = settings.NAME.fullmatch(name := member.filename)
        if found and member.file_size < settings.MOST_BYTES:
            path, earlier = store.folder / name, restored.get(name)
            here = settings.digest(name, path.read_bytes()) if path.exists() else None
            if not here or (earlier and earlier["birth"] == here and earlier["writes"] <= size):
                wanted[name] = int(found[1] or 1)
    with switched_off(set(wanted.values())):
        for name in wanted:
            write_whole(store.folder / name, content := archive.read(name))
            query = "INSERT OR REPLACE INTO versions VALUES ('file', ?, ?, ?)"
            store.database.write(query, name, settings.digest(name, content) or "", size)


def _merge(scores: Path, store: Store) -> tuple[int, float]:
    """How many matches gained something, and the backup's size, which grows with every write."""
    with closing(connect(scores)) as saved:
        present = {
            row[0] for row in saved.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        ours = saved.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not (ours and is_sound(saved) and present.issuperset(_TABLES)):
            raise Refusal(_NOT_A_BACKUP)
        migrate(saved)
        with store.transaction(write=True) as sql:
            sql.execute("PRAGMA defer_foreign_keys = ON")
            count = ScoresMerge(store, sql, saved).run()
            store.database.publish(EVERYTHING)
        size = saved.execute(_SIZE).fetchone()[0]
    store.database.dismiss_damage()
    return count, size
