"""Notice that the address which phones were given is no longer this machine's."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from tranque.app.schemas import Schema
from tranque.app.store.files.document import Document, load
from tranque.app.tables.links import QrLink, qr_link

_MOST_REMEMBERED = 4


class _Given(Document):
    expendable = True

    links: list[str] = []  # noqa: RUF012


class AddressChange(Schema):
    """`rescue` has a link for each former address, to a page that its phones have cached."""

    address: str
    seconds_ago: float
    rescue: list[QrLink]


class AddressWatch:
    """It remembers across a restart. With no network at all it waits for one."""

    def __init__(self, folder: Path, links: Callable[[], list[str]]) -> None:
        self._path, self._links, self._lock = folder / "address.json", links, threading.Lock()
        self._given = self._saved = load(_Given, self._path).links
        self._gone: list[str] = []
        self._address, self._changed_at = "", 0.0

    def look(self) -> str | None:
        """Gives the new address if it has just changed."""
        if not (links := self._links()):
            return None
        with self._lock:
            given = [*(one for one in self._given if one != links[0]), links[0]]
            self._given, before = given[-_MOST_REMEMBERED:], (self._address, self._gone)
            self._address, self._gone = links[0], [one for one in self._given if one not in links]
            if (working := [one for one in self._given if one in links]) != self._saved:
                _Given(links=working).save(self._path)
                self._saved = working
            if not self._gone or before == (self._address, self._gone):
                return None
            self._changed_at = time.monotonic()
            return self._address

    def dismiss(self) -> None:
        with self._lock:
            self._given, self._gone = [one for one in self._given if one not in self._gone], []

    def change(self) -> AddressChange | None:
        with self._lock:
            address, gone = self._address, self._gone[::-1]
            seconds = round(time.monotonic() - self._changed_at)
        if not gone:
            return None
        rescue = [qr_link(f"{one}/handover#to={urlsplit(address).netloc}") for one in gone]
        return AddressChange(address=address, seconds_ago=seconds, rescue=rescue)
