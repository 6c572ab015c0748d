"""A laptop's worker for `benchmarks.hall`: `record FILE` follows one table, `repeat FILE` none."""

import pickle
import sys
from collections import deque
from dataclasses import replace
from pathlib import Path

from tranque.firmware.workers import followers, joining
from tranque.firmware.workers.messages import Checkpoint, pack

ACTION, PATH = sys.argv[1], Path(sys.argv[2])


class Recording(followers.Follower):
    def __init__(self, first, *others):
        super().__init__(first, *others)
        self._began, self._file = first.start.time, PATH.open("wb", buffering=0)

    def exchange(self, order):
        report = super().exchange(order)
        if report.news:
            self._file.write(pack((report.followed_to - self._began, self._began, report)))
        return report


def recorded():
    with PATH.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


class Repeating:
    """Tells each recorded report once it has been sent as much film."""

    reports = list(recorded()) if ACTION == "repeat" else []

    def __init__(self, first, *_):
        self._began = self._now = first.start.time
        self._due, self._last = deque(self.reports), self.reports[0][2]

    def exchange(self, order):
        self._now, news = order.frames[-1].time if order.frames else self._now, []
        while self._due and self._due[0][0] <= self._now - self._began:
            _, then, self._last = self._due.popleft()
            news += [
                one._replace(time=one.time - then + self._began) if type(one) is Checkpoint else one
                for one in self._last.news
            ]
        answers = [None] * len(order.questions)
        return replace(self._last, news=news, answers=answers, followed_to=self._now, waiting=0)

    def stop(self):
        pass


followers.Follower = Recording if ACTION == "record" else Repeating
joining.run_a_worker()
