"""The settled views that wait to be read. A slow reader loses detail, but never the reveal."""

import threading
from collections import deque
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tranque.scoring.messages import Doubt, Message
from tranque.vision.live.events import Event, HandEnded, Passed
from tranque.vision.live.frames.view import View

MOST_VIEWS = 8
_MOST_SKIPPED = 0.7  # of the views. Beyond that, a last tile or a reveal may have gone unread
_BEFORE_THE_MOVE = 10  # seconds whose views count too
_VIEWS_REMEMBERED = 500

_TOO_BUSY = Message(
    "too_busy",
    "The machine was too busy to watch all of this hand. Check the result.",
    "La máquina iba muy cargada y no vio toda la mano. Revisa el resultado.",
)


class Backlog:
    """When it is full, the view that would be missed least is folded into the next."""

    def __init__(self) -> None:
        self._views: list[View] = []
        self._arrived, self._taken = threading.Condition(), threading.Event()
        self._fates: deque[tuple[float, bool]] = deque(maxlen=_VIEWS_REMEMBERED)  # True: skipped

    def __len__(self) -> int:
        return len(self._views)

    def put(self, view: View) -> None:
        with self._arrived:
            views = self._views
            views.append(view)
            if len(views) > MOST_VIEWS:
                losses = [_loss(earlier, later) for earlier, later in pairwise(views)]
                least = losses.index(min(losses))
                self._note(views[least], skipped=True)
                views[least : least + 2] = [views[least + 1].after(views[least])]
            self._arrived.notify()

    def take(self, patience: float) -> View | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._views, patience)
            # Of a shuffle only the latest view matters, and each is slow to read.
            while len(self._views) > 1 and self._views[0].upheaval and self._views[1].upheaval:
                self._views[:2] = [self._views[1].after(self._views[0])]
            if not self._views:
                return None
            self._note(self._views[0], skipped=False)
            view = self._views.pop(0)
            self._taken.set()
            return view

    def wait_for_a_take(self, patience: float) -> None:
        self._taken.wait(patience)
        self._taken.clear()

    def checked(self, event: Event) -> Event:
        """The event, but in doubt if most of the views that it rests on were never read."""
        if isinstance(event, Passed) and self._skipped_most(event.since, event.time):
            return replace(event, sure=False)
        if isinstance(event, HandEnded) and self._skipped_most(event.last_move_at, event.time):
            doubts = (*event.result.doubts, Doubt(_TOO_BUSY))
            return replace(event, result=replace(event.result, doubts=doubts))
        return event

    def _note(self, view: View, skipped: bool) -> None:
        if not view.upheaval:
            self._fates.append((view.time, skipped))

    def _skipped_most(self, move_at: float, until: float) -> bool:
        with self._arrived:
            fates = [one for at, one in self._fates if move_at - _BEFORE_THE_MOVE <= at <= until]
        return sum(fates) > _MOST_SKIPPED * len(fates)


def _loss(earlier: View, later: View) -> tuple[int, int]:
    """What `earlier` shows that `later` no longer does."""
    if later.upheaval or earlier.changed.shape != later.changed.shape:
        return (-1 if earlier.upheaval else 1), 0
    return 0, int(np.count_nonzero(earlier.changed & later.changed))
