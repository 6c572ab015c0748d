"""Notice that a camera no longer has the view that its seats were given in."""

import math
import threading
from dataclasses import dataclass

from tranque.firmware.glimpses import Glimpse
from tranque.scoring.messages import Point
from tranque.vision.config.viewpoint import WATCHING
from tranque.vision.live.frames.viewpoint import Landmarks, Look, Viewpoint


@dataclass(frozen=True, eq=False)
class NewView:
    """A view whose seats nobody has confirmed. The known one was last seen at `since`."""

    viewpoint: Viewpoint
    since: float


class ViewWatch:
    """`looks` are None for seats of a view that was never stored, and empty before its first frame.

    Any thread may call it, and it calls nothing back: the follower's thread gives it the glimpses.
    """

    def __init__(self, looks: tuple[Look, ...] | None, south: Point | None) -> None:
        self.new_view: NewView | None = None
        self._known = Viewpoint(looks, south) if looks else None
        self._never_stored, self._south = looks is None, south
        self._lock = threading.Lock()
        self._latest: Glimpse | None = None
        self._known_at = self._seen_at = -math.inf
        self._doubted_at: float | None = None

    @property
    def looks(self) -> tuple[Look, ...] | None:
        known = self._known
        return known.looks if known else None if self._never_stored else ()

    @property
    def between_looks(self) -> float:
        in_doubt = not self._known or self._doubted_at is not None
        return WATCHING.between_doubts if in_doubt else WATCHING.between_looks

    def start_over(self) -> None:
        """Another camera takes over, with a clock of its own."""
        with self._lock:
            self._latest = self._doubted_at = self.new_view = None
            self._known_at = self._seen_at = -math.inf

    def see(self, glimpse: Glimpse, fixed: bool) -> None:
        """A camera that is not `fixed` is put up anew each time, as a phone is."""
        with self._lock:
            self._latest = glimpse
            self._judge(glimpse.landmarks, glimpse.time, fixed)

    def accept(self, south: Point | None, as_it_is: bool, now: Glimpse | None) -> None:
        """The seats are right for the view `as_it_is`, or else for the next that is seen."""
        with self._lock:
            glimpse = (now or self._latest) if as_it_is else None
            seen = glimpse.landmarks if glimpse else None
            latest = self.new_view.viewpoint if self.new_view else self._known
            same = latest.looks if seen and latest and latest.recognises(seen, True) else ()
            pictures = [look.landmarks for look in same if look.landmarks is not seen]
            self._known = Viewpoint.of([*pictures, seen], south) if seen else None
            self._south, self._never_stored = south, False
            self.new_view = self._doubted_at = None
            self._known_at = self._seen_at = glimpse.time if glimpse else -math.inf

    def _judge(self, seen: Landmarks, time: float, fixed: bool) -> None:
        unbroken, self._seen_at = time - self._seen_at < WATCHING.unbroken, time
        if not self._known and (fixed or not self._never_stored):
            self._known = Viewpoint.of([seen], self._south)
        expected = fixed or time - self._known_at < WATCHING.unbroken
        if self._known and self._known.recognises(seen, expected):
            self._known_at, self._doubted_at, self.new_view = time, None, None
            return
        self._doubted_at = time if self._doubted_at is None else self._doubted_at
        if self.new_view and self.new_view.viewpoint.recognises(seen, fixed or unbroken):
            return
        if self.new_view or not self._known or time - self._doubted_at >= WATCHING.patience:
            self.new_view = NewView(Viewpoint.of([seen], self._south), self._known_at)
