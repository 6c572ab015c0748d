"""What a table's pages watch, and how devices join it."""

from tranque.app.web.schemas.camera import CameraState
from tranque.app.web.schemas.common import QrLink, Schema, Text, left_out_if_none
from tranque.app.web.schemas.match import Match, Wins


class DeskLink(Schema):
    tournament: str
    table: int
    settled: bool
    problem: Text | None


class JoinedDesk(Schema):
    desk: DeskLink | None


class Damage(Text):
    has_backup: bool


class HomeTable(JoinedDesk):
    """`earlier` are recent matches that still have a question."""

    match: Match | None
    earlier: list[Match]
    evening: list[Wins]
    camera: CameraState
    appliance: bool
    damage: Damage | None


class TournamentTable(Schema):
    match: Match | None
    typed_at_the_desk: bool


class Me(Schema):
    """`table` is the tournament table whose code this device holds."""

    has_key: bool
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
