"""Put the routes, the guard and the page together."""

import mimetypes
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from tranque.app.web.errors import Refused, explain_errors
from tranque.app.web.routes import (
    access,
    address,
    camera,
    camera_link,
    channel,
    coach,
    frames,
    help,
    live,
    machine,
    matches,
    night,
    past_results,
    photos,
    players,
    ratings,
    records,
    replays,
    reports,
    rules,
    tables,
    teaching,
    tournament,
    workers,
)
from tranque.app.web.security.guard import Guard
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, State

PAGE = Path(__file__).parents[2] / "page"

# Windows' registry may have these as text/plain, which browsers refuse.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("text/html", ".html")
mimetypes.add_type("image/svg+xml", ".svg")
mimetypes.add_type("image/webp", ".webp")


async def _after_the_streams(request: Request, state: State) -> AsyncIterator[None]:
    """A write is answered once its events are out, so that the next one cannot hide them."""
    yield
    if request.method != "GET":
        await state.streams.caught_up()


# FastAPI takes a fifth of a second to prepare these, so every app in a process shares them.
_API = APIRouter(
    responses={"4XX": {"model": Refused}, 507: {"model": Refused}},
    dependencies=[Depends(_after_the_streams, scope="function")],
)
for module in (
    frames,  # routes are tried in order, and most requests are these
    matches,
    photos,
    rules,
    records,
    past_results,
    access,
    address,
    camera,
    camera_link,
    tables,
    channel,
    live,
    replays,
    coach,
    machine,
    teaching,
    tournament,
    reports,
    players,
    night,
    ratings,
    help,
    workers,
):
    _API.include_router(module.router)


def create_app(
    state: AppState, allowed_hosts: Iterable[str] = (), now: Callable[[], float] = time.monotonic
) -> FastAPI:
    """`now` is the clock that requests are limited by."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        state.start()
        yield
        state.close()

    # The interactive docs load from a CDN, so FastAPI's own routes are left out.
    app = FastAPI(
        title="Tranque",
        version=version("tranque"),
        openapi_url=None,
        lifespan=lifespan,
    )
    app.state.shared = state
    app.router.routes += _API.routes

    @app.get("/openapi.json", include_in_schema=False)
    @Caller.ANYONE
    def describe() -> JSONResponse:
        return JSONResponse(app.openapi())

    @Caller.ANYONE
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    for path in ("/", "/tv", "/overlay", "/desk", "/room", "/tables", "/where", "/night", "/home"):
        app.get(path, include_in_schema=False)(page)

    @app.get("/camera", include_in_schema=False)
    @Caller.ANYONE
    async def camera_page() -> FileResponse:
        return FileResponse(PAGE / "camera.html")

    @app.get("/handover", include_in_schema=False)
    @app.get("/handover.js", include_in_schema=False)
    @Caller.ANYONE
    async def handover(request: Request) -> FileResponse:
        """Cached for a year, to open once this address has no server. Each visit renews it."""
        name = "js/handover.js" if request.url.path.endswith(".js") else "handover.html"
        return FileResponse(PAGE / name, headers={"Cache-Control": "max-age=31536000, immutable"})

    app.mount("/page", Caller.ANYONE(StaticFiles(directory=PAGE)))
    app.mount("/guide", Caller.ANYONE(StaticFiles(directory=help.GUIDE)))
    explain_errors(app)
    app.add_middleware(Guard, state.room, allowed_hosts, app.routes, now)
    return app
