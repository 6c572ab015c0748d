"""The SQLite file: durable transactions, and what to do when the disk or the file fails."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from tranque.app.store.bus import EVERYTHING, Bus, Change
from tranque.app.store.files.atomic import rename, write_whole
from tranque.app.store.schema import format_of, is_outdated, migrate
from tranque.scoring.messages import Message, Refusal

FILE_NAME = "tranque.sqlite3"
_DAMAGE_NOTE = "damaged.txt"
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

DISK_FAILED = Message(
    "disk_full",
    "Nothing was saved: the disk is full or cannot be written ({cause}). Earlier scores are safe.",
    "No se guardó: el disco está lleno o no se puede escribir ({cause}). Lo anterior está a salvo.",
)
_NO_COPY = Message(
    "no_copy", "No backup was made: {cause}.", "No se pudo hacer la copia ({cause})."
)
_DAMAGED = Message(
    "damaged_database",
    "The score file was damaged. It has been kept as {file}, and a new one started.",
    "El archivo de partidas estaba dañado. Se guardó como {file} y se empezó uno nuevo.",
)


class StorageFailure(Refusal):
    """The request was sound, and can be sent again once the disk is put right."""

    @property
    def disk_full(self) -> bool:
        return getattr(self.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


def connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # On macOS a plain fsync leaves the bytes in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return False
        raise


def copy_database(source: Path, copy: Path) -> None:
    """A consistent copy in one file, taken without holding up writers."""
    unfinished = copy.with_name(copy.name + ".part")
    copy.parent.mkdir(exist_ok=True)
    try:
        with closing(connect(source)) as reading, closing(connect(unfinished)) as writing:
            reading.backup(writing)
            writing.execute("PRAGMA journal_mode = DELETE")
            if not is_sound(writing):
                raise sqlite3.DatabaseError("the copy is damaged")
        rename(unfinished, copy)
    except sqlite3.Error as error:
        raise StorageFailure(_NO_COPY(cause=error)) from error
    finally:
        unfinished.unlink(missing_ok=True)


class Database:
    def __init__(
        self,
        folder: Path,
        bus: Bus,
        before_writing: Callable[[], None] | None = None,
        in_memory: bool = False,
    ) -> None:
        self.folder, self.path = folder, folder / FILE_NAME
        self._lock, self._in_memory = threading.RLock(), in_memory
        self._bus, self._changes = bus, set[Change]()
        self._holder: int | None = None  # the thread that is in a transaction
        self._before_writing = before_writing or (lambda: None)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._before_writing()
            self._connection = _copy_in_memory(self.path) if in_memory else self._opened()
        except (OSError, sqlite3.Error) as error:
            raise StorageFailure(DISK_FAILED(cause=f"{folder}: {error}")) from error

    @property
    def damage(self) -> Message | None:
        """Set from when a damaged file is put aside until somebody has dealt with it."""
        note = self.folder / _DAMAGE_NOTE
        return _DAMAGED(file=note.read_text()) if note.exists() else None

    @property
    def revision(self) -> int:
        """It grows with every write."""
        with self._lock:
            return self._connection.total_changes

    @contextmanager
    def if_free(self) -> Iterator[bool]:
        """Whether it can be read without waiting. If so, that lasts for the block."""
        free = self._lock.acquire(blocking=False)
        try:
            yield free
        finally:
            if free:
                self._lock.release()

    def dismiss_damage(self) -> None:
        (self.folder / _DAMAGE_NOTE).unlink(missing_ok=True)
        self._bus.publish(EVERYTHING)

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.transaction() as sql:
            return sql.execute(query, values).fetchall()

    def write(self, query: str, *values: object, change: Change | None = None) -> int:
        """Gives the number of rows written. If there are any, `change` is published."""
        with self.transaction(write=True) as sql:
            if (count := sql.execute(query, values).rowcount) and change:
                self.publish(change)
            return count

    def publish(self, change: Change) -> None:
        """Once the transaction in progress is committed."""
        self._changes.add(change)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """When the block ends without an error, what it wrote is on the disk.

        A block inside another is part of the outer one.
        """
        if self._holder == threading.get_ident():
            yield self._connection
            return
        if write:
            self._before_writing()
        with self._lock:
            self._holder, self._changes = threading.get_ident(), set()
            try:
                self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                with self._connection:
                    yield self._connection
            except sqlite3.DatabaseError as error:
                if _is_damage(error):
                    self._set_aside(self._connection)
                    self._connection = self._opened()
                    self._bus.publish(EVERYTHING)
                    raise StorageFailure(self.damage or _DAMAGED) from error
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageFailure(DISK_FAILED(cause=error)) from error
                raise
            finally:
                self._holder = None
            for change in self._changes:
                self._bus.publish(change)

    def as_bytes(self) -> bytes:
        """A consistent copy that needs no space on a disk, taken without holding up writers."""
        try:
            opened = (
                nullcontext(self._connection) if self._in_memory else closing(connect(self.path))
            )
            with opened as source, closing(connect(":memory:")) as copy:
                source.backup(copy)
                if not is_sound(copy):
                    raise sqlite3.DatabaseError("the copy is damaged")
                return copy.serialize()
        except sqlite3.Error as error:
            raise StorageFailure(_NO_COPY(cause=error)) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _opened(self) -> sqlite3.Connection:
        # SQLite takes a file that has lost all its bytes for a new database.
        emptied = self.path.exists() and not self.path.stat().st_size
        connection = connect(self.path)
        if emptied or not is_sound(connection):
            self._set_aside(connection)
            connection = connect(self.path)
        if is_outdated(connection):
            copy_database(
                self.path, self.folder / f"tranque.format-{format_of(connection)}.sqlite3"
            )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        migrate(connection)
        connection.execute("PRAGMA journal_mode = WAL")
        return connection

    def _set_aside(self, connection: sqlite3.Connection) -> None:
        names = (f"tranque.damaged-{count}.sqlite3" for count in range(1, 10**6))
        kept = next(name for name in names if not (self.folder / name).exists())
        # Closing may fold the log into the file and delete it, so it is copied first.
        log = self.folder / f"{FILE_NAME}-wal"
        if log.exists():
            write_whole(self.folder / f"{kept}-wal", log.read_bytes())
        connection.close()
        rename(self.path, self.folder / kept)
        for suffix in ("-wal", "-shm"):
            (self.folder / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
        write_whole(self.folder / _DAMAGE_NOTE, kept.encode())


def _copy_in_memory(path: Path) -> sqlite3.Connection:
    """Without the files that SQLite would make beside it. A log that a crash left is read too."""
    unlocked = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"
    how = unlocked if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    copy = connect(":memory:")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&{how}", uri=True)) as source:
        source.execute("PRAGMA locking_mode = EXCLUSIVE")
        source.backup(copy)
    migrate(copy)
    return copy


def _is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES
