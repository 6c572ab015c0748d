"""From frames to events, in one thread. A live camera runs the same three steps in two."""

from collections.abc import Iterable, Iterator
from math import inf

from tranque.arrays import Picture
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Point, Refusal
from tranque.vision.live.events import Event
from tranque.vision.live.frames.backs import BackFinder
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.reread import IncrementalReader
from tranque.vision.live.frames.view import View
from tranque.vision.live.tiles.observations import Back, Observation
from tranque.vision.live.tracker import GameTracker
from tranque.vision.reading import Reading
from tranque.vision.table_reader import TableReader


class Pipeline:
    """Reads each view for a tracker, and takes a photo's second looks at a reveal in doubt."""

    def __init__(self, table_reader: TableReader, tracker: GameTracker) -> None:
        self.tracker, self._reader = tracker, IncrementalReader(table_reader)
        self._backs = BackFinder(table_reader.detector)
        self.seen: tuple[View, Reading] | None = None
        self._looked_again: tuple[float, Reading | None] = (-inf, None)

    def see(self, view: View) -> Iterator[Event]:
        self.seen = (view, self._reader.read(view, self.tracker.highest, self.tracker.area))
        yield from self.tracker.see(*self.seen, self._backs_in(view))
        yield from self._look_again(view.time, at_once=not view.recent)

    def _backs_in(self, view: View) -> tuple[Back, ...] | None:
        if not self.tracker.rules.draws:
            return None
        played, in_play = self.tracker.played, bool(self.tracker.area)
        return self._backs.see(view, played, self._reader.width, in_play)

    def wait(self, time: float) -> Iterator[Event]:
        yield from self._look_again(time, at_once=False)
        yield from self.tracker.wait(time)

    def _look_again(self, time: float, at_once: bool) -> Iterator[Event]:
        looked_at, looked = self._looked_again
        due = at_once or time - looked_at >= self.tracker.config.phases.between_second_looks
        if self.seen and self.seen[1] is not looked and due and self.tracker.unsure(time, at_once):
            self.seen = (self.seen[0], self._reader.look_again())
            self._looked_again = (time, self.seen[1])
            yield from self.tracker.see(*self.seen)

    def follow(
        self, frames: Iterable[tuple[float, Picture]], stills: bool = False
    ) -> Iterator[Event]:
        gate, time = MotionGate(), 0.0
        try:
            for time, frame in frames:
                gate.table = self.tracker.area
                view = gate.see(time, frame, stills)
                yield from self.see(view) if view else self.wait(time)
        except Refusal:  # a video that is cut off may have shown a whole hand first
            yield from self.tracker.finish(time)
            raise
        yield from self.tracker.finish(time)


def follow(
    frames: Iterable[tuple[float, Picture]],
    table_reader: TableReader,
    rules: Rules,
    bottom: Seat = "south",
    stills: bool = False,
    south: Point | None = None,
) -> Iterator[Event]:
    """`frames` are times with RGB pixels. With `stills`, each is a settled view of its own."""
    return Pipeline(table_reader, GameTracker(rules, bottom, south)).follow(frames, stills)


def follow_observations(
    observations: Iterable[Observation], tracker: GameTracker
) -> Iterator[Event]:
    """As `follow` did when they were saved, at a camera's pace."""
    time, phases = None, tracker.config.phases
    for seen in observations:
        quiet = (
            seen.time if time is None or seen.still else min(seen.time, time + phases.longest_wait)
        )
        while time is not None and (time := round(time + phases.a_frame, 2)) < quiet:
            yield from tracker.wait(time)
        time = seen.time
        yield from tracker.observe(seen)
    yield from tracker.finish(time or 0)
