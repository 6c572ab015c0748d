"""Routes that make a phone a table's camera, with a link that can do nothing else."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse

from tranque.app.schemas import Schema
from tranque.app.tables.room import Table
from tranque.app.web.routes.access import COOKIE_SECONDS, QrLink, link_to, qr_code, site_of
from tranque.app.web.security.guard import CAMERA_COOKIE, is_loopback
from tranque.app.web.security.permissions import for_anyone, needs_camera_link, needs_own_table
from tranque.app.web.state import AppState, AtTable, State
from tranque.scoring.messages import Forbidden, Message

router = APIRouter(tags=["camera"])

_HAS_A_CAMERA = Message(
    "has_a_camera",
    "This table has another camera. Ask the desk.",
    "Esta mesa ya tiene otra cámara. Habla con la organización.",
)


class CameraLink(QrLink):
    """`path` is for the device that asked. It is not `reachable` if there is no network."""

    path: str
    reachable: bool


class SecureLink(Schema):
    url: str | None
    own_certificate: bool


@router.post("/api/camera/link")
@needs_own_table
def use_a_phone(request: Request, state: State, table: AtTable) -> CameraLink:
    """From now on the table's camera is the phone that opens this link."""
    if table.camera.source.kind not in ("none", "phone") and not request.state.has_key:
        raise Forbidden(_HAS_A_CAMERA)
    camera = state.room.open(table.number).camera
    if camera.source.kind != "phone":
        camera.switch(camera.source_called("phone"), remember=True)
    site, path = site_of(request, state), _path(state, table)
    # With our own certificate, the plain page first explains the browser's warning.
    trusted = state.https and state.https.own and _secure_link(site, state, table)
    link = trusted or site + path
    reachable = not is_loopback(urlsplit(link).hostname or "")
    return CameraLink(url=link, qr=qr_code(link), path=path, reachable=reachable)


@router.get("/api/camera/secure")
@needs_camera_link
def get_secure_link(request: Request, state: State, table: AtTable) -> SecureLink:
    """The same link over https. It is null if the server has no https."""
    url = _secure_link(str(request.base_url), state, table)
    return SecureLink(url=url, own_certificate=bool(state.https and state.https.own))


@router.get("/c/{token}", response_class=RedirectResponse, status_code=303)
@for_anyone
async def become_the_camera(token: str, state: State) -> RedirectResponse:
    """Where the camera's QR code leads. Its cookie holds for http and https alike."""
    table = state.store.key.table_of_camera(token)
    if table is None:
        return RedirectResponse("/#/old-key", 303)
    response = RedirectResponse(f"/camera?table={table}", 303)
    response.set_cookie(CAMERA_COOKIE, token, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _path(state: AppState, table: Table) -> str:
    return f"/c/{state.store.key.camera_token(table.number)}"


def _secure_link(site: str, state: AppState, table: Table) -> str | None:
    if not (https := state.https):
        return None
    host = https.name or urlsplit(site).hostname or ""
    return link_to(host, https.port, "https") + _path(state, table)
