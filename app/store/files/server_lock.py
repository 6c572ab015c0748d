"""One server to a data folder. A second would hold another key, and its pages another score."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from tranque.app.store.files.document import Document, load
from tranque.scoring.messages import Message, Refusal

_ADDRESS_FILE = "server.json"
_RUNNING = Message(
    "already_running",
    "Tranque is already running on {folder}, at {address}. Use that one, or another --data.",
    "Tranque ya está en marcha en {folder}, en {address}. Usa ese, u otro --data.",
)


class Address(Document):
    """Where the folder's server is, or last was. Without a `host` it listens on every address."""

    expendable = True

    address: str = ""
    https_port: int | None = 8443
    host: str | None = None


class AlreadyRunning(Refusal):
    address: str


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / "server.lock").acquire(timeout=0)
    except filelock.Timeout:
        address = address_of(folder).address
        refusal = AlreadyRunning(_RUNNING(folder=folder, address=address or "?"))
        refusal.address = address
        raise refusal from None
    with held:
        yield


def address_of(folder: Path) -> Address:
    return load(Address, folder / _ADDRESS_FILE)


def note_address(folder: Path, address: Address) -> None:
    address.save(folder / _ADDRESS_FILE)
