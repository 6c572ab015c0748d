"""Let other laptops follow tables. Nothing listens for them until the owner asks."""

import secrets
import threading
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field

from tranque.app.store.files.document import Document, load
from tranque.app.store.folder import Store
from tranque.firmware.workers.code import (
    NEEDS_THE_EXTRA,
    SECRET_BYTES,
    Code,
    has_the_extra,
    own_build,
)
from tranque.firmware.workers.pool import Workers
from tranque.scoring.messages import Conflict, Message

if TYPE_CHECKING:
    from tranque.firmware.workers.hall import Hall

FILE_NAME = "workers.json"

_CANNOT_LISTEN = Message(
    "cannot_listen",
    "Cannot listen for other laptops on {host}: {cause}.",
    "No se puede esperar a otras computadoras en {host}: {cause}.",
)


class _Kept(Document):
    """So that after a restart the code is the same, and its laptops come back by themselves."""

    expendable = True

    secret: str = Field(
        default_factory=lambda: secrets.token_hex(SECRET_BYTES),
        pattern=f"^[0-9a-f]{{{2 * SECRET_BYTES}}}$",
    )
    port: int = Field(0, ge=0, le=65535)


class Laptops:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._path, self._workers = store.folder / FILE_NAME, workers
        self._hall: Hall | None = None
        self._lock = threading.RLock()

    @property
    def code(self) -> Code | None:
        """None while nothing listens."""
        return hall.code if (hall := self._hall) else None

    def invite(self, host: str) -> Code:
        """`host` is the address that laptops reach this one at. It listens on that alone."""
        if not has_the_extra():
            raise Conflict(NEEDS_THE_EXTRA)
        with self._lock:
            if not (self._hall and self._hall.code.host == host):
                self.close()
                kept = load(_Kept, self._path)
                self._hall = _listen(Code(host, kept.port, own_build(), bytes.fromhex(kept.secret)))
                kept.model_copy(update={"port": self._hall.code.port}).save(self._path)
                self._workers.newcomers = self._hall.newcomers
                self._workers.start(needed=True)
            return self._hall.code

    def end(self) -> None:
        """Sends the laptops away. The next code is another."""
        with self._lock:
            self.close()
            self._path.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            hall, self._hall, self._workers.newcomers = self._hall, None, list
            if hall:
                self._workers.dismiss_the_laptops()
                hall.close()


def _listen(code: Code) -> "Hall":
    from tranque.firmware.workers.hall import Hall  # Dask takes a second and 50 MB to load

    with suppress(OSError):  # another program has taken the port
        return Hall(code)
    try:
        return Hall(replace(code, port=0))
    except OSError as error:
        raise Conflict(_CANNOT_LISTEN(host=code.host, cause=error.strerror)) from error
