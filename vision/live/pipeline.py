"""From frames to events, in one thread. A live camera runs the same three steps in two."""

from collections.abc import Iterable, Iterator

from tranque.models.crops import Array
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.vision.live.events import Event
from tranque.vision.live.game_tracker import GameTracker
from tranque.vision.live.incremental_reader import IncrementalReader
from tranque.vision.live.motion_gate import MotionGate
from tranque.vision.table_reader import TableReader


def follow(
    frames: Iterable[tuple[float, Array]],
    eyes: TableReader,
    rules: Rules,
    bottom: Seat = "south",
    stills: bool = False,
) -> Iterator[Event]:
    """`frames` are times with RGB pixels. With `stills`, each is a settled view of its own."""
    gate, reader, tracker = MotionGate(), IncrementalReader(eyes), GameTracker(rules, bottom)
    time = 0.0
    for time, frame in frames:
        if view := gate.see(time, frame, stills):
            yield from tracker.see(view, reader.read(view, rules.set))
        else:
            yield from tracker.wait(time)
    yield from tracker.finish(time)
