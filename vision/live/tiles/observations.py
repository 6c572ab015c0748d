"""What the camera saw, without its pictures. The game is followed from these alone."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tranque.scoring.game.tiles import MOST_PIPS

DIRECTIONS = 24
MOST_SPOTS = 200

Seconds = Annotated[float, Field(ge=-1e9, le=1e9)]
Share = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=1, le=10**5)]
Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
Frame = tuple[tuple[Pixel, Pixel, Pixel], tuple[Pixel, Pixel, Pixel]]
Odds = Annotated[
    tuple[Annotated[float, Field(ge=-100, le=0)], ...],
    Field(min_length=7, max_length=MOST_PIPS + 1),
]
Level = Annotated[int, Field(ge=0, le=255)]
# A face-down tile: its centre, how clear it is, and its red, green and blue in a steady light.
Back = tuple[Pixel, Pixel, Share, Level, Level, Level]
Reach = Annotated[tuple[Share, ...], Field(min_length=DIRECTIONS, max_length=DIRECTIONS)]


@dataclass(frozen=True)
class Arrival:
    """A tile came to its spot after `since`, which is None if unknown, and by `time`.

    `arm` says how far something moving reached to it from each direction, clockwise from the
    picture's right.
    """

    since: Seconds | None
    time: Seconds
    arm: Reach | None = None


@dataclass(frozen=True)
class Look:
    """A tile at a spot, as in `SeenTile`. A spot keeps its number, and its first half."""

    spot: int
    frames: tuple[Frame, Frame]
    odds: tuple[Odds, Odds]
    presence: Annotated[float, Field(ge=-100, le=100)]
    arrival: Arrival | None = None  # with a spot's first look


@dataclass(frozen=True)
class Observation:
    """What is new in one view. A `covered` spot is out of sight, and a `gone` one is bare again.

    `backs` are all the face-down tiles in sight. They are told when they change, if players draw.
    """

    time: Seconds
    size: tuple[Side, Side]
    looks: Annotated[tuple[Look, ...], Field(max_length=MOST_SPOTS)] = ()
    covered: Annotated[tuple[int, ...], Field(max_length=2 * MOST_SPOTS)] = ()
    gone: Annotated[tuple[int, ...], Field(max_length=2 * MOST_SPOTS)] = ()
    still: bool = False  # a photo of its own, and no frame of a video
    astir: bool = False  # as in `View`
    new_view: bool = False
    backs: Annotated[tuple[Back, ...] | None, Field(max_length=MOST_SPOTS)] = None

    def __bool__(self) -> bool:
        changes = self.looks or self.covered or self.gone or self.new_view
        return bool(changes) or self.backs is not None
