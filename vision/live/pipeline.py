"""From frames to events, in one thread. A live camera runs the same three steps in two."""

from collections.abc import Iterable, Iterator

from tranque.models.crops import Array
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.vision.eyes import Eyes
from tranque.vision.live.events import Event
from tranque.vision.live.follower import Follower
from tranque.vision.live.gaze import Gaze
from tranque.vision.live.motion import Settler


def follow(
    frames: Iterable[tuple[float, Array]],
    eyes: Eyes,
    rules: Rules,
    bottom: Seat = "south",
    stills: bool = False,
) -> Iterator[Event]:
    """`frames` are times with RGB pixels. With `stills`, each is a settled view of its own."""
    settler, gaze, follower = Settler(), Gaze(eyes), Follower(rules, bottom)
    time = 0.0
    for time, frame in frames:
        if view := settler.see(time, frame, stills):
            yield from follower.see(view, gaze.read(view, rules.set))
        else:
            yield from follower.wait(time)
    yield from follower.finish(time)
