"""Routes that bring a page, its keys and its unsent writes to this machine's new address.

A browser keeps cookies and storage apart for each address, so the page at the old one passes them
to /handover at the new one, in the link's fragment.
"""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from tranque.app.schemas import Body, Nothing, Schema
from tranque.app.store.files.keys import OWNER
from tranque.app.tables.address import AddressChange
from tranque.app.tables.links import link_to
from tranque.app.tournament.desk.table_codes import admission
from tranque.app.web.security.guard import is_loopback
from tranque.app.web.security.holders import CODE_COOKIE, leave_cookie, leave_key, offered_by
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State

router = APIRouter(tags=["address"])

MOST_KEYS = 301


class Whereabouts(Schema):
    """`names` may lead here from any address. `keys` are the asker's own, but never the owner's."""

    names: list[str]
    keys: list[str]
    change: AddressChange | None


class CarriedKeys(Body):
    keys: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=MOST_KEYS)]


@router.get("/api/address")
@Caller.ANYONE
def get_address(request: Request, state: State) -> Whereabouts:
    keys = [key for key in offered_by(request) if state.store.keys.find(key) != OWNER]
    return Whereabouts(names=state.names, keys=keys, change=state.address.change())


@router.delete("/api/address/change")
@Caller.OWNER
def dismiss_the_change(state: State) -> Nothing:
    state.address.dismiss()
    return Nothing()


@router.post("/api/address/keys")
@Caller.ANYONE
def take_keys(body: CarriedKeys, response: Response, state: State) -> Nothing:
    """Leaves a cookie for each key that works, as its own link would."""
    keys, contest = state.store.keys, state.store.tournaments.load(with_results=False)
    for key in body.keys:
        if (scope := keys.find(key)) and scope != OWNER:
            leave_key(response, scope, keys.token(scope))
        elif admission(contest, key):
            leave_cookie(response, CODE_COOKIE, "".join(filter(str.isalnum, key)))
    return Nothing()


@router.get("/handover/ping", include_in_schema=False)
@Caller.ANYONE
async def ping() -> Response:
    """The one answer that a page from another address may get."""
    return Response(status_code=204, headers={"Cross-Origin-Resource-Policy": "cross-origin"})


@router.get("/handover/by-name", include_in_schema=False)
@Caller.ANYONE
async def arrive_by_name(request: Request) -> RedirectResponse:
    """On to the address that was reached, so that the phone is where the QR codes lead."""
    host, port = request.scope["server"]
    site = "" if is_loopback(host) else link_to(host, port, request.url.scheme)
    return RedirectResponse(f"{site}/handover", 303)
