"""The camera's state, its set-up, and what waits for an answer."""

from typing import Literal

from tranque.app.match.evidence import PlacedTile, StoredMove, StoredPhoto
from tranque.app.web.schemas.common import (
    Chain,
    Doubt,
    Pips,
    Schema,
    Text,
    left_out_if_none,
)
from tranque.app.web.schemas.match import Match
from tranque.app.web.schemas.onlookers import HandCount, HandInPlay
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.seats import Direction, Seat, Side
from tranque.vision.reading import Link

Watching = Literal["off", "starting", "watching", "lost", "ended"]


class Countdown(Schema):
    left: float
    of: float


class Waiting(Schema):
    """One of the `count` results that wait. `ends` are the chain's first and last tiles.

    It is `superseded` once a later hand is under way. `line_in` is the match with its open line.
    A `lost` hand has no result to enter, and has to be typed.
    """

    id: str
    kind: Literal["hand", "opening", "all"]
    count: int
    final: bool
    superseded: bool
    explanation: Text | None
    doubt: Text | None
    ends: list[Pips]
    lost: bool
    from_another_match: bool
    line_in: str | None
    countdown: Countdown | None


class Remarks(Schema):
    """The direction and the set that are played, where the rules say otherwise."""

    direction: Direction | None
    set: int | None


class CameraState(Schema):
    """`waiting` is the first result that waits, and `entering` a later one that counts down.

    While there are `seats_to_confirm` the camera has a new view, and enters nothing by itself.
    """

    source: Literal["none", "pi", "usb", "network", "file", "demo", "phone"]
    state: Watching
    low_battery: bool
    overloaded: bool
    seated: bool
    seats_to_confirm: bool
    remarks: Remarks
    problem: Text | None
    chain: Chain | None
    misplays: list[Doubt]
    play: HandInPlay | None
    count: HandCount | None
    waiting: Waiting | None
    entering: Waiting | None
    demo: Match | None


class OfferedCamera(Schema):
    source: str
    name: str


class PictureQuality(Schema):
    size: tuple[int, int]
    tile_width: int | None
    brightness: int
    advice: list[Doubt]


class CameraSetup(CameraState):
    bottom: Seat
    south: tuple[float, float] | None
    chairs: list[tuple[float, float]] | None  # before south, east, north and west
    area: tuple[float, float, float, float]
    confirm_each: bool
    mains_hertz: Literal[50, 60]
    chosen: str
    cameras: list[OfferedCamera]
    sight: PictureQuality | None
    last_hand: bool


class CameraTally(Schema):
    """`kept` hands are ready to be exported, of `most` at a time."""

    alone: int
    asked: int
    corrected: int
    kept: int
    most: int


class Said(Schema):
    winner: Side | None
    ending: Ending | None
    opener: Side | None
    last: Seat | None
    last_tile: Pips | None


class Proposal(Schema):
    """A pass has no photos, tiles, links or moves, and nor has a hand that may be in play.

    `own_doubts` are those of the `doubts` that scoring the tiles again would not find.
    """

    id: str
    said: Said
    direction: Direction | None
    doubts: list[Text]
    own_doubts: list[Text]
    photos: list[StoredPhoto] | None = left_out_if_none()
    tiles: list[PlacedTile] | None = left_out_if_none()
    links: list[Link] | None = left_out_if_none()
    moves: list[StoredMove] | None = left_out_if_none()
