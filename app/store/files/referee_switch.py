"""The tables at which the referee speaks by itself after a hand."""

import threading
from pathlib import Path

from tranque.app.store.files.document import Document, load

FILE_NAME = "referee.json"

_lock = threading.Lock()


class _Switches(Document):
    tables: list[int] = []  # noqa: RUF012


def is_on(folder: Path, table: int) -> bool:
    with _lock:
        return table in load(_Switches, folder / FILE_NAME).tables


def switch(folder: Path, table: int, on: bool) -> None:
    with _lock:
        others = set(load(_Switches, folder / FILE_NAME).tables) - {table}
        _Switches(tables=sorted(others | {table} if on else others)).save(folder / FILE_NAME)
