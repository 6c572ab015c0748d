"""Ask about the hands that may have been played while the camera, or the server, was away."""

import time
from collections.abc import Callable
from math import inf

from tranque.app.camera.results import unseen
from tranque.app.camera.results.proposals import Watched
from tranque.app.camera.results.waiting import WaitingResults
from tranque.app.store.record import Record
from tranque.firmware.appliance import is_a_pi


class Outages:
    """`blind_since` is infinite while frames come, and before the first.

    An uptime stands still while a laptop sleeps, so the date measures that.
    """

    def __init__(
        self, results: WaitingResults, hands: unseen.FollowedHands, now: Callable[[], float]
    ) -> None:
        self._results, self._hands, self._now = results, hands, now
        self.has_watched, self.blind_since = False, inf
        self._before_the_start = results.last_watched
        self._match: str | None = None  # the one in play at the latest frame
        self._seen_at = (now(), time.time())  # that frame's uptime and date

    @property
    def watched(self) -> Watched | None:
        """For the next start. None if the camera is off, or no match is in play."""
        if not self._match:
            return self._before_the_start
        boot, (until, date) = self._results.store.uptime.boot, self._seen_at
        return Watched(match=self._match, boot=boot, until=until, date=date)

    @property
    def may_need_a_line(self) -> bool:
        """Whether frames now would end one."""
        return self.blind_since < inf or bool(self._before_the_start) or self._has_slept()

    def start_over(self) -> None:
        self.has_watched, self.blind_since, self._match = False, inf, None

    def see_nothing(self) -> None:
        if self.has_watched and self.blind_since == inf:
            self.blind_since = self._now()
            self._hands.interrupt(self.blind_since)

    def see_frames(self, record: Record | None, typed_at: float) -> None:
        """`typed_at` is when somebody last typed a hand, which leaves nothing owed from before."""
        in_play = record if record and not record.is_over else None
        if self._has_slept():
            self.see_nothing()
        slept, self._seen_at = self._slept(), (self._now(), time.time())
        if in_play and self.may_need_a_line and not self._has_a_line():
            seconds = min(self._length(in_play), self._now() - typed_at) + slept
            if seconds >= unseen.WHOLE_HAND_SECONDS:
                self._results.add(unseen.line_for_an_outage(in_play, seconds))
        self.has_watched, self.blind_since, self._before_the_start = True, inf, None
        self._match = in_play.id if in_play else None

    def _has_slept(self) -> bool:
        return self._slept() >= unseen.PATIENCE_SECONDS

    def _slept(self) -> float:
        """Since the latest frame. A Pi never does, and its date may leap."""
        uptime, date = self._seen_at
        missing = time.time() - date - (self._now() - uptime)
        return max(missing, 0) if self.has_watched and not is_a_pi() else 0

    def _length(self, record: Record) -> float:
        """After a reboot nobody knows it, as a Pi has no clock."""
        before = self._before_the_start
        if not before:
            return min(self._now() - self.blind_since, record.age)
        if before.match != record.id:
            return 0
        same_boot = before.boot == self._results.store.uptime.boot
        return max(self._now() - before.until, time.time() - before.date) if same_boot else inf

    def _has_a_line(self) -> bool:
        """Whether the line of a hand that the outage cut short is still there to ask."""
        if not ((hand := self._hands.latest) and hand.interrupted):
            return False
        latest = (one for one in self._results.of(hand) if not one.superseded)
        return hand.is_owed or any(one.lost or not one.final for one in latest)
