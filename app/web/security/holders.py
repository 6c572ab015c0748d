"""Who is asking, by the keys that a request carries."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from tranque.app.store.files.keys import Scope
from tranque.app.store.folder import Store
from tranque.app.tournament.desk.table_codes import Admission, admission
from tranque.scoring.messages import Message

CODE_COOKIE = "tranque_table"
_PREFIX = "tranque_"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_MOST_COOKIES = 300

IN_THE_CLEAR = Message(
    "needs_https",
    "The owner's key works only over https. Open the owner's link, which `tranque key` prints.",
    "La clave del dueño solo vale por https. Abre su enlace, que se ve con `tranque key`.",
)
ENDED_KEY = Message(
    "ended_key",
    "This phone's code no longer works: it was changed, or Tranque was set up anew. Scan again.",
    "El código de este teléfono ya no vale: lo cambiaron, o se instaló Tranque de nuevo."
    " Escanea otra vez.",
)
TABLE_REMOVED = Message(
    "table_removed",
    "Table {table} has been removed. Scan the code of another table.",
    "Quitaron la mesa {table}. Escanea el código de otra mesa.",
)
_TOURNAMENT_ENDED = Message(
    "tournament_ended",
    "The tournament has ended, and its codes with it.",
    "El torneo terminó, y sus códigos ya no valen.",
)


@dataclass
class Holder:
    """`lost` says why a key that was offered does not count."""

    owner: bool = False
    tables: set[int] = field(default_factory=set)
    cameras: set[int] = field(default_factory=set)
    guest_cameras: set[int] = field(default_factory=set)  # by links made with a tournament's code
    code: Admission | None = None  # of a tournament's table, also after the end
    players_link: bool = False
    players: set[str] = field(default_factory=set)
    lost: Message | None = None

    def has_key_of(self, table: int | None) -> bool:
        return self.owner or table in self.tables

    def is_a_guest_at(self, table: int) -> bool:
        """Whether it is only the tournament that lets them near this table's camera."""
        return not (self.has_key_of(table) or table in self.cameras)

    @property
    def code_table(self) -> int | None:
        return self.code.table if self.code and not self.code.ended else None

    @property
    def has_any(self) -> bool:
        return bool(
            self.tables
            or self.cameras
            or self.guest_cameras
            or self.code_table
            or self.players_link
        )


def offered_by(request: HTTPConnection) -> list[str]:
    """A phone may have scanned several codes, each into a cookie of its own."""
    cookies = [value for name, value in request.cookies.items() if name.startswith(_PREFIX)]
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    return list(filter(None, [*cookies[-_MOST_COOKIES:], bearer]))


def holder_of(store: Store, offered: list[str], https: bool) -> Holder:
    holder, unknown = Holder(), []
    for token in offered:
        match store.keys.find(token):
            case None:
                unknown.append(token)
            case Scope(role="owner") if not https:
                holder.lost = IN_THE_CLEAR
            case Scope(role="owner"):
                holder.owner = True
            case Scope(table=int(table)) if store.tables.is_removed(table):
                holder.lost = TABLE_REMOVED(table=table)
            case Scope(role="table", table=int(table)):
                holder.tables.add(table)
            case Scope(role="camera", table=int(table), made_by=str(maker)):
                if store.keys.find(maker):
                    holder.cameras.add(table)
                elif maker == store.tournaments.running():
                    holder.guest_cameras.add(table)
                else:
                    holder.lost = _TOURNAMENT_ENDED
            case Scope(player=player):
                holder.players_link = True
                holder.players |= {player} if player else set()
    contest = store.tournaments.load(with_results=False) if unknown else None
    for token in unknown:
        if admitted := admission(contest, token):
            holder.code = admitted
            holder.lost = _TOURNAMENT_ENDED if admitted.ended else holder.lost
        else:
            holder.lost = holder.lost or ENDED_KEY
    return holder


def leave_key(response: Response, scope: Scope, token: str) -> None:
    """The browser sends the owner's cookie only over https."""
    name = f"{_PREFIX}{scope.role}_{scope.table or scope.player or 0}"
    leave_cookie(response, name, token, secure=scope.role == "owner")


def leave_cookie(response: Response, name: str, token: str, secure: bool = False) -> None:
    response.set_cookie(name, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")


async def _asking(request: Request) -> Holder:
    holder: Holder = request.state.holder
    return holder


Asking = Annotated[Holder, Depends(_asking)]
