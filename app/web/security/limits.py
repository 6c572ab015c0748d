"""How large and how often a request may be."""

import time
from collections import OrderedDict
from collections.abc import Callable

from tranque.app.match.files import hand_record
from tranque.app.spreadsheets import sheets
from tranque.app.store.restoring import archive
from tranque.vision import photos

MOST_JSON_BYTES = 200_000
_MOST_KEPT_PHOTO_BYTES = 10_000_000
_MOST_RUN_BYTES = 2_000_000
_FORM_OVERHEAD = 100_000
_MOST_BYTES = {
    "/api/read": photos.MOST_BYTES + _FORM_OVERHEAD,
    "/api/tables": photos.MOST_BYTES + _FORM_OVERHEAD,
    "/api/leftovers": photos.MOST_BYTES + _FORM_OVERHEAD,
    "/api/teaching": photos.MOST_BYTES + _FORM_OVERHEAD,
    "/api/tournament/import": sheets.MOST_BYTES + _FORM_OVERHEAD,
    "/api/past-results": sheets.MOST_BYTES + _FORM_OVERHEAD,
    "/api/camera/frames": 4_000_000,
    "/api/imports": hand_record.MOST_BYTES,
    "/api/reports": 1_000_000,
    "/api/restore": archive.MOST_BYTES,
}
_MOST_CLIENTS = 4096


def most_bytes(path: str) -> int:
    if path.startswith("/api/reports/photos/"):
        return _MOST_KEPT_PHOTO_BYTES
    if path.startswith("/api/matches/") and path.endswith("/writes"):
        return _MOST_RUN_BYTES
    return _MOST_BYTES.get(path, MOST_JSON_BYTES)


class RateLimit:
    """A token bucket for each client: `burst` at once, then `per_second`."""

    def __init__(
        self, burst: int, per_second: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._now = burst, per_second, now
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, client: str) -> bool:
        now = self._now()
        tokens, then = self._buckets.pop(client, (self._burst, now))
        tokens = min(tokens + (now - then) * self._per_second, self._burst)
        self._buckets[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return tokens >= 1
