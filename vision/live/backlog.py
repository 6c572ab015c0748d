"""The settled views that wait to be read. A slow reader loses detail, but never the reveal."""

import threading
from itertools import pairwise

import numpy as np

from tranque.vision.live.view import View

MOST_VIEWS = 8


class Backlog:
    """When it is full, the view that would be missed least is folded into the next."""

    def __init__(self) -> None:
        self._views: list[View] = []
        self._arrived = threading.Condition()

    def __len__(self) -> int:
        return len(self._views)

    def put(self, view: View) -> None:
        with self._arrived:
            views = self._views
            views.append(view)
            if len(views) > MOST_VIEWS:
                losses = [_loss(earlier, later) for earlier, later in pairwise(views)]
                least = losses.index(min(losses))
                views[least : least + 2] = [views[least + 1].after(views[least])]
            self._arrived.notify()

    def take(self, patience: float) -> View | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._views, patience)
            # Of a shuffle only the latest view matters, and each is slow to read.
            while len(self._views) > 1 and self._views[0].upheaval and self._views[1].upheaval:
                self._views[:2] = [self._views[1].after(self._views[0])]
            return self._views.pop(0) if self._views else None


def _loss(earlier: View, later: View) -> tuple[int, int]:
    """What `earlier` shows that `later` no longer does."""
    if later.upheaval or earlier.changed.shape != later.changed.shape:
        return (-1 if earlier.upheaval else 1), 0
    return 0, int(np.count_nonzero(earlier.changed & later.changed))
