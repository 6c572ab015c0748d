"""The desk's answers. Pairs go by their index in `Tournament.pairs`."""

from tranque.app.web.schemas.common import Schema, Text, left_out_if_none
from tranque.app.web.schemas.match import MatchClock
from tranque.scoring.standings import Status


class Pair(Schema):
    name: str
    players: list[str]
    active: bool


class Outcome(Schema):
    points: tuple[int, int]
    winner: int | None
    status: Status


class DrawnTable(Schema):
    table: int
    pairs: tuple[int, int]
    rematch: bool


class StartedTable(DrawnTable):
    """`reported` is the table's own result, and `outcome` the one that counts."""

    match: str
    score: list[int]
    hands: int
    calls_judge: bool
    outcome: Outcome | None
    reported: Outcome | None
    typed: bool
    disputed: bool


class Round(Schema):
    number: int
    started: bool
    seed: int | None
    stale: bool
    bye: int | None
    second_bye: bool
    tables: list[StartedTable | DrawnTable]


class Standing(Schema):
    rank: int
    pair: str
    wins: int
    losses: int
    efectividad: int
    points: int


class Tournament(Schema):
    id: str
    name: str
    preset: str
    target: int
    minutes: int
    closed: bool
    pairs: list[Pair]
    suggested_rounds: int
    rounds: int
    round: Round | None
    disputed_rounds: list[int]
    clock: MatchClock | None
    standings: list[Standing]


class Desk(Schema):
    tournament: Tournament | None


class Entry(Desk):
    """`preview` has the pairs that would be entered, if only a look was asked for."""

    preview: list[Pair] | None = left_out_if_none()


class Dispute(Schema):
    """`both` says that the two versions may also be different hands."""

    hand: int | None
    both: bool | None = left_out_if_none()
    desk: Text | None = left_out_if_none()
    table: Text | None = left_out_if_none()


class TypedResult(Schema):
    reason: str


class TableCode(Schema):
    code: str
    qr: str


class TableCodes(Schema):
    address: str
    tables: list[TableCode]


class AuditLine(Text):
    date: str


class Audit(Schema):
    trail: list[AuditLine]


class Listed(Schema):
    id: str
    name: str
    created_at: str


class Tournaments(Schema):
    tournaments: list[Listed]
