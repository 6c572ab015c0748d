"""Who may call a route. Each route declares it, and the guard refuses one that does not."""

from enum import Enum
from typing import NamedTuple, TypeVar

from tranque.app.tables.room import Room
from tranque.app.tournament.desk.table_codes import admission_at, table_of
from tranque.app.tournament.remote.reports import WRONG_CODE
from tranque.app.web.security.holders import Holder
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Message

T = TypeVar("T")

NEEDS_OWNER = Message(
    "needs_owner",
    "Only the owner can do that, at Tranque's own computer or with the owner's link.",
    "Eso solo lo hace el dueño, en la computadora de Tranque o con su enlace.",
)
_NEEDS_KEY = Message(
    "needs_key",
    "This needs the table's key. Scan the table's QR code.",
    "Para esto hace falta la clave de la mesa. Escanea su código QR.",
)
NOT_THIS_TABLE = Message(
    "not_this_table",
    "A table's code is for that table alone, and in a tournament for its match in play. For"
    " anything else, scan the other table's code or ask the owner.",
    "El código de una mesa solo vale para esa mesa, y en un torneo para su partida en juego. Para"
    " lo demás, escanea el código de la otra mesa o habla con la organización.",
)
_CLOSED_BY_THE_DESK = Message(
    "closed_by_the_desk",
    "The desk has closed this match. Only the judge can change it.",
    "La organización ya cerró esta partida. Solo el juez puede cambiarla.",
)
_NEEDS_CAMERA_LINK = Message(
    "needs_camera_link",
    "This needs the link of this table's camera. Scan its QR code, under Camera.",
    "Para esto hace falta el enlace de la cámara de esta mesa. Escanea su código QR, en Cámara.",
)
_NEEDS_PLAYERS_LINK = Message(
    "needs_players_link",
    "This needs the players' link. Scan the organiser's QR code.",
    "Para esto hace falta el enlace de los jugadores. Escanea el código QR de quien organiza.",
)


class Target(NamedTuple):
    """What a request is about: the match in its path, or else the table that it names."""

    table: int | None
    match: str | None = None


class Caller(Enum):
    """A decorator for an endpoint. The owner may call every declared route."""

    ANYONE = "anyone on the network"
    PLAYER = "a club's players"
    MEMBER = "a club's players, or any table's key"
    ANY_TABLE = "any table's key"
    READER = "any table's key, or a tournament's code, which opens only its own match"
    SCORER = "the key of the table or of the match's table, or the tournament's code there"
    CALLING = "as SCORER, but also once the table's match is typed at the desk or left behind"
    TABLE = "that table's key, but not in a desk's match"
    CAMERA = "the link of that table's camera, or its key"
    REPORTER = "a tournament's code, also after the end"
    FAMILY = "the key of the only table, while no night or tournament is on"
    FAMILY_PI = "the same, on an installed Pi, which has no screen for an owner"
    OWNER = "the owner"

    def __call__(self, endpoint: T) -> T:
        vars(endpoint)["caller"] = self
        return endpoint

    def allows(self, holder: Holder, target: Target, room: Room) -> bool:
        if holder.owner:
            return True
        code = holder.code if holder.code_table else None
        match self:
            case Caller.ANYONE:
                return True
            case Caller.PLAYER:
                return holder.players_link
            case Caller.MEMBER:
                return holder.players_link or bool(holder.tables)
            case Caller.ANY_TABLE:
                return bool(holder.tables)
            case Caller.READER:
                return bool(holder.tables or (code and target.match in (None, code.match)))
            case Caller.CALLING:
                contest = room.store.tournaments.load(with_results=False)
                tables = holder.tables | ({code.table} if code else set())
                at_theirs = contest and table_of(contest, target.match) in tables
                return bool(at_theirs) or Caller.SCORER.allows(holder, target, room)
            case Caller.SCORER | Caller.TABLE if target.match:
                if code and self is Caller.SCORER and target.match == code.match:
                    return True
                return bool(holder.tables) and self._opens_the_match(holder, target.match, room)
            case Caller.SCORER:
                return target.table in holder.tables or bool(code and target.table == code.table)
            case Caller.TABLE:
                return target.table in holder.tables
            case Caller.CAMERA:
                return target.table in holder.cameras | holder.guest_cameras | holder.tables
            case Caller.REPORTER:
                return bool(holder.code)
            case Caller.FAMILY | Caller.FAMILY_PI:
                return (
                    1 in holder.tables
                    and room.is_a_home
                    and (self is Caller.FAMILY or room.appliance)
                )
        return False

    def _opens_the_match(self, holder: Holder, match: str, room: Room) -> bool:
        """In a desk's match a table's key counts as the tournament's code for that table."""
        origin, table = room.store.ledger.place_of(match)
        if origin is not Origin.DESK or table not in holder.tables:
            return table in holder.tables
        contest = room.store.tournaments.load(with_results=False)
        return bool(
            self is Caller.SCORER and contest and admission_at(contest, table).match == match
        )

    def refusal(self, holder: Holder, target: Target, room: Room) -> Message:
        """It says who can."""
        match self:
            case Caller.SCORER if target.match and Caller.CALLING.allows(holder, target, room):
                return _CLOSED_BY_THE_DESK
            case Caller.OWNER | Caller.FAMILY | Caller.FAMILY_PI:
                return NEEDS_OWNER
            case Caller.PLAYER | Caller.MEMBER:
                return _NEEDS_PLAYERS_LINK
            case Caller.CAMERA:
                return _NEEDS_CAMERA_LINK
            case Caller.REPORTER:
                return WRONG_CODE
        return NOT_THIS_TABLE if holder.tables or holder.code_table else _NEEDS_KEY


def caller_of(endpoint: object) -> Caller | None:
    return getattr(endpoint, "caller", None)
