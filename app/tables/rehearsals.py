"""The owner's rehearsal, which runs beside the pages."""

import threading

from tranque.app.schemas import Schema, Text, text_or_none
from tranque.firmware.workers.rehearsal import Capacity, rehearse
from tranque.scoring.messages import Refusal


class RehearsalView(Schema):
    """`capacity` and `problem` are of the last one that ended."""

    running: bool = False
    capacity: Capacity | None = None
    problem: Text | None = None


class Rehearsals:
    def __init__(self) -> None:
        self.latest, self._lock = RehearsalView(), threading.Lock()

    def start(self) -> RehearsalView:
        """One at a time, as two would halve each other's answer."""
        with self._lock:
            if not self.latest.running:
                self.latest = self.latest.model_copy(update={"running": True})
                threading.Thread(target=self._run, name="rehearsal", daemon=True).start()
            return self.latest

    def _run(self) -> None:
        ended = RehearsalView()
        try:
            ended = RehearsalView(capacity=rehearse())
        except Refusal as refusal:
            ended = RehearsalView(problem=text_or_none(refusal.message))
        finally:
            self.latest = ended
