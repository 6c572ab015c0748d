"""Runs the coach's analyses one at a time, in a process of low priority, and remembers them.

That process shares no lock with a camera, and exists only while there is work.
"""

import hashlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from tranque.scoring.messages import Conflict, Message, Refusal

MOST_WAITING = 300  # of each priority. The oldest are dropped, until they are asked for again
_MOST_REMEMBERED = {True: 200, False: 5000}  # of the urgent, which are larger, and of the others
_IDLE_SECONDS = 120

_FAILED = Message(
    "coach_failed",
    "The coach could not study this hand. Try again.",
    "El entrenador no pudo estudiar esta mano. Prueba otra vez.",
)

T = TypeVar("T")

log = logging.getLogger(__name__)


class Job(Generic[T]):
    """A call of a pure function. It is `urgent` if somebody waits for this one alone."""

    def __init__(self, function: Callable[..., T], *arguments: object, urgent: bool = True) -> None:
        self.call, self.urgent = (function, arguments), urgent
        self.key = hashlib.blake2b(repr((function.__name__, arguments)).encode()).digest()


class Analyst:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[bool, OrderedDict[bytes, Job[Any]]] = {
            urgent: OrderedDict() for urgent in (True, False)
        }
        self._done: dict[bool, OrderedDict[bytes, Any]] = {
            urgent: OrderedDict() for urgent in (True, False)
        }
        self._running = self._closed = False
        self._process: subprocess.Popen[bytes] | None = None

    def answer(self, job: Job[T]) -> T | None:
        """None until it is done. It never waits."""
        with self._changed:
            done, waiting = self._done[job.urgent], self._waiting[job.urgent]
            if job.key in done:
                done.move_to_end(job.key)
                answer: T = done[job.key]
                if answer is _FAILED:
                    raise Conflict(done.pop(job.key))
                if isinstance(answer, Message):
                    raise Refusal(answer)
                return answer
            waiting[job.key] = job
            if len(waiting) > MOST_WAITING:
                waiting.popitem(last=False)
            if not self._running:
                self._running = True
                threading.Thread(target=self._work, name="coach", daemon=True).start()
            self._changed.notify()
            return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._process:
                self._process.kill()

    def _work(self) -> None:
        while job := self._next():
            answer = self._run(job)
            with self._changed:
                self._waiting[job.urgent].pop(job.key, None)
                done = self._done[job.urgent]
                done[job.key] = answer
                if len(done) > _MOST_REMEMBERED[job.urgent]:
                    done.popitem(last=False)

    def _next(self) -> Job[Any] | None:
        with self._changed:
            queues = self._waiting.values()
            self._changed.wait_for(lambda: self._closed or any(queues), _IDLE_SECONDS)
            job = next((job for queue in queues for job in queue.values()), None)
            if job and not self._closed:
                return job
            process, self._process, self._running = self._process, None, False
        _end(process)
        return None

    def _run(self, job: Job[Any]) -> object:
        try:
            process = self._process = self._process or _start()
            assert process.stdin
            assert process.stdout
            pickle.dump(job.call, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if not self._closed:
                log.warning("The coach's process stopped: %r", error)
            _end(self._process)
            self._process = None
            return _FAILED


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "tranque.app.coach.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )


def _end(process: subprocess.Popen[bytes] | None) -> None:
    if process:
        with suppress(OSError), process:
            process.kill()
