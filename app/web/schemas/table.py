"""What a table's pages watch, and how devices join it."""

from tranque.app.web.schemas.camera import CameraState, Watching
from tranque.app.web.schemas.club import Calls, Queue, Undoable
from tranque.app.web.schemas.common import QrLink, Schema, Text, left_out_if_none
from tranque.app.web.schemas.match import Fixture, Match, Wins
from tranque.scoring.game.seats import Side


class DeskLink(Schema):
    tournament: str
    table: int
    settled: bool
    problem: Text | None


class JoinedDesk(Schema):
    desk: DeskLink | None


class Damage(Text):
    has_backup: bool


class OfTheServer(JoinedDesk):
    tables: list[int]
    night: Calls | None
    appliance: bool
    damage: Damage | None


class HomeTable(OfTheServer):
    """`earlier` are recent matches that still have a question.

    A match `may_be_withdrawn` by Undo if the camera started it and nothing is on its pad.
    """

    table: int
    match: Match | None
    earlier: list[Match]
    evening: list[Wins]
    camera: CameraState
    may_be_withdrawn: bool
    in_tournament: bool
    typed_at_the_desk: bool


class MatchAtAGlance(Schema):
    names: dict[Side, str]
    score: dict[Side, int]
    winner: Side | None
    provisional: bool
    next_hand: int
    tournament: Fixture | None


class TableAtAGlance(Schema):
    table: int
    match: MatchAtAGlance | None
    camera: Watching
    low_battery: bool


class RoomView(OfTheServer):
    """`overloaded`: the server has more cameras than it can read in time."""

    room: list[TableAtAGlance]
    overloaded: bool


class NightView(OfTheServer):
    """`queue` is null unless a night is open."""

    queue: Queue | None
    undo: Undoable | None


class Me(Schema):
    """`table` is the tournament table whose code this device holds."""

    has_key: bool
    may_check_in: bool | None = left_out_if_none()
    table: int | None = left_out_if_none()


class Wifi(Schema):
    name: str
    password: str
    qr: str


class Invitation(Schema):
    wifi: Wifi | None
    key: str
    reachable: bool
    join: QrLink
    watch: QrLink


class Now(Schema):
    now: str


class ShuttingDown(Schema):
    shutting_down: bool
