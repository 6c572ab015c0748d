"""Routes that make a phone a table's camera, with a link that can do nothing else."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse

from tranque.app.schemas import Nothing, Schema
from tranque.app.store.files.keys import OWNER, Scope
from tranque.app.tables.links import QrLink, qr_code
from tranque.app.tables.room import Table
from tranque.app.web.routes.access import secure_site_of, site_of
from tranque.app.web.security.guard import is_loopback
from tranque.app.web.security.holders import Asking, Holder, holder_of, leave_key, offered_by
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, AtTable, State
from tranque.scoring.messages import Forbidden, Message

router = APIRouter(tags=["camera"])

_HAS_A_CAMERA = Message(
    "has_a_camera",
    "This table has another camera. Ask the desk.",
    "Esta mesa ya tiene otra cámara. Habla con la organización.",
)
_DESK_ENDED_IT = Message(
    "camera_removed",
    "The desk has removed this table's camera. Only the desk can bring it back.",
    "La organización quitó la cámara de esta mesa. Solo ella puede ponerla otra vez.",
)


class CameraLink(QrLink):
    """`path` is for the device that asked. It is not `reachable` if there is no network."""

    path: str
    reachable: bool


class SecureLink(Schema):
    url: str | None
    own_certificate: bool


@router.post("/api/camera/link")
@Caller.SCORER
def use_a_phone(request: Request, holder: Asking, state: State, table: AtTable) -> CameraLink:
    """From now on the table's camera is the phone that opens this link."""
    keys, number = state.store.keys, table.number
    if not holder.has_key_of(number):
        check_not_removed(state, holder, number)
        if table.camera.source.kind not in ("none", "phone"):
            raise Forbidden(_HAS_A_CAMERA)
    camera = state.room.open(number).camera
    if holder.owner:
        keys.lift_bar(number)
    token = keys.token(Scope(role="camera", table=number, made_by=_maker(state, holder, number)))
    if camera.source.kind != "phone":
        camera.switch(camera.source_called("phone"), remember=True)
    # With our own certificate, the plain page first explains the browser's warning.
    trusted = state.https and state.https.own and secure_site_of(request, state)
    link = f"{trusted or site_of(request, state)}/c/{token}"
    reachable = not is_loopback(urlsplit(link).hostname or "")
    return CameraLink(url=link, qr=qr_code(link), path=f"/c/{token}", reachable=reachable)


@router.delete("/api/camera/link")
@Caller.TABLE
def end_camera_links(holder: Asking, state: State, table: AtTable) -> Nothing:
    """The next link is another. After the owner's call, the tournament's code can make none."""
    bar = state.store.tournaments.running() if holder.owner else None
    state.store.keys.end_cameras(table.number, bar)
    return Nothing()


@router.get("/api/camera/secure")
@Caller.CAMERA
def get_secure_link(request: Request, holder: Asking, state: State, table: AtTable) -> SecureLink:
    """The caller's own link over https. It is null if the server has no https."""
    keys, number, site = state.store.keys, table.number, secure_site_of(request, state)
    held = filter(None, map(keys.find, offered_by(request)))
    makers = [one.made_by for one in held if (one.role, one.table) == ("camera", number)]
    maker = _maker(state, holder, number) if holder.has_key_of(number) else makers[-1]
    token = keys.token(Scope(role="camera", table=number, made_by=maker))
    return SecureLink(
        url=site and f"{site}/c/{token}", own_certificate=bool(state.https and state.https.own)
    )


@router.get("/c/{token}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def become_the_camera(token: str, state: State) -> RedirectResponse:
    """Where the camera's QR code leads. Its cookie holds for http and https alike."""
    scope = state.store.keys.find(token)
    if not (
        scope and scope.role == "camera" and holder_of(state.store, [token], https=False).has_any
    ):
        return RedirectResponse("/#/old-key", 303)
    response = RedirectResponse(f"/camera?table={scope.table}", 303)
    leave_key(response, scope, state.store.keys.token(scope))
    return response


def check_not_in_use(holder: Holder, table: Table) -> None:
    """Between its rounds, a tournament's guest must leave the table's own camera alone."""
    camera = table.camera
    if camera.in_own_use and holder.is_a_guest_at(table.number) and not camera.plays_the_tournament:
        raise Forbidden(_HAS_A_CAMERA)


def check_not_removed(state: AppState, holder: Holder, table: int) -> None:
    """A tournament's code must not bring back a table or a camera that the desk removed."""
    keys, tournament = state.store.keys, state.store.tournaments.running() or ""
    if not holder.has_key_of(table) and (
        state.store.tables.is_removed(table) or keys.is_barred(table, tournament)
    ):
        raise Forbidden(_DESK_ENDED_IT)


def _maker(state: AppState, holder: Holder, table: int) -> str | None:
    if not holder.has_key_of(table):
        return state.store.tournaments.running()
    return state.store.keys.token(OWNER if holder.owner else Scope(role="table", table=table))
