"""The desk's answers. Pairs go by their index in `Tournament.pairs`."""

from tranque.app.web.schemas.common import Schema, Text, left_out_if_none
from tranque.app.web.schemas.match import MatchClock
from tranque.scoring.competition.formats import Format
from tranque.scoring.competition.standings import Status, TieBreak

Team = list[int]


class Pair(Schema):
    name: str
    players: list[str]
    active: bool


class Outcome(Schema):
    points: tuple[int, int]
    winner: int | None
    status: Status


class Plan(Schema):
    format: Format
    tables: int | None
    tie_breaks: list[TieBreak]


class DrawnTable(Schema):
    """`table` is the match's number in the draw, and `at` its table in the room, once it has one.

    Each of `sides` is a pair, or two players who entered alone. `pairs` has the first of each.
    """

    table: int
    at: int | None
    pairs: tuple[int, int]
    sides: tuple[Team, Team]
    rematch: bool


class StartedTable(DrawnTable):
    """`reported` is the table's own result, and `outcome` the one that counts.

    A match that waited for its table has its own `clock`. A knockout's is `misplaced` if a
    correction sends others to it, and can be played again if it names the `rightful` ones.
    """

    match: str | None
    score: list[int]
    hands: int
    calls_judge: bool
    outcome: Outcome | None
    reported: Outcome | None
    typed: bool
    disputed: bool
    clock: MatchClock | None
    left_table: bool
    misplaced: bool
    rightful: tuple[Team, Team] | None


class Round(Schema):
    """`stage` is how many a knockout has room for in this round: 2 in the final."""

    number: int
    started: bool
    seed: int | None
    stale: bool
    target: int
    stage: int | None
    may_swap: bool
    bye: int | None
    resting: list[int]
    free_tables: list[int]
    second_bye: bool
    tables: list[StartedTable | DrawnTable]


class Standing(Schema):
    rank: int
    pair: str
    wins: int
    losses: int
    efectividad: int
    points: int
    opponents_wins: int | None = left_out_if_none()
    tied: bool


class BracketMatch(Schema):
    """A side is null until it is known, and empty if nobody will come."""

    sides: tuple[Team | None, Team | None]
    points: tuple[int, int] | None
    winner: int | None
    misplaced: bool


class Tournament(Schema):
    """`target` and `minutes` are the latest round's. It is `complete` when no match is left."""

    id: str
    name: str
    preset: str
    target: int
    minutes: int
    plan: Plan
    closed: bool
    complete: bool
    pairs: list[Pair]
    suggested_rounds: int
    rounds: int
    round: Round | None
    disputed_rounds: list[int]
    clock: MatchClock | None
    standings: list[Standing]
    finalists: list[int]
    bracket: list[list[BracketMatch]] | None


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
