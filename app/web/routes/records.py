"""Routes over all matches: statistics, export, backup and restore."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from tranque.app.match.files import export
from tranque.app.match.views import wins
from tranque.app.match.views.match import Json
from tranque.app.web.schemas.common import Nothing
from tranque.app.web.schemas.match import RecentNames, Restored, Stats
from tranque.app.web.security.permissions import needs_key
from tranque.app.web.state import AppState, State
from tranque.scoring.game.seats import SEATS
from tranque.scoring.messages import Message, Missing

router = APIRouter(prefix="/api", tags=["records"])

_RECENT_MATCHES = 200
_NO_BACKUP = Message("no_backup", "No backup has been made yet.", "Todavía no hay ninguna copia.")
_ZIP_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@router.get("/stats", response_model=Stats)
@needs_key
def get_stats(state: State) -> Json:
    summaries = state.store.ledger.summaries()
    return {"players": wins.by_player(summaries), "pairs": wins.by_pair(summaries)}


@router.get("/names", response_model=RecentNames)
@needs_key
def get_names(state: State) -> Json:
    """The roster and the pairs named lately, to offer again. The latest come first."""
    named = [
        item
        for match in state.store.ledger.summaries(_RECENT_MATCHES)
        for item in match["names"].items()
    ]
    return {
        "players": [member.player.name for member in state.store.roster.members()],
        "pairs": list({name: None for side, name in named if side not in SEATS}),
    }


@router.get("/export.{form}", response_class=StreamingResponse)
@needs_key
def export_matches(form: Literal["csv", "json"], state: State) -> StreamingResponse:
    return StreamingResponse(
        export.FORMATS[form](state.store.ledger.records()),
        media_type="text/csv" if form == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="tranque-{date.today()}.{form}"'},
    )


@router.get("/backup", response_class=StreamingResponse)
@needs_key
def download_backup(state: State) -> StreamingResponse:
    """Scores, saved rules and photos, as one zip file."""
    return attachment(state.store.backups.archive(), f"tranque-{date.today()}.zip")


def attachment(pieces: Iterable[bytes], name: str) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(pieces, media_type="application/zip", headers=headers)


def download(state: AppState, name: str, write: Callable[[Path], object]) -> StreamingResponse:
    """A zip file that is written for this answer. It goes however the answer ends."""

    def pieces() -> Iterator[bytes]:
        with tempfile.TemporaryDirectory(dir=state.store.folder) as scratch:
            write(Path(scratch) / name)
            yield b""
            with (Path(scratch) / name).open("rb") as file:
                yield from iter(partial(file.read, 2**20), b"")

    next(written := pieces())  # a failure to write must come before the answer begins
    return attachment(written, name)


@router.post("/restore", openapi_extra=_ZIP_BODY, response_model=Restored)
@needs_key
async def restore_backup(request: Request, state: State) -> Json:
    """Add what the backup in the body holds and this table lacks."""
    with tempfile.TemporaryDirectory(dir=state.store.folder) as scratch:
        backup = Path(scratch) / "upload"
        with backup.open("wb") as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
        return await _restored(state, backup)


@router.post("/restore/latest", response_model=Restored)
@needs_key
async def restore_latest(state: State) -> Json:
    """Restore the last automatic backup."""
    backup = state.store.backups.latest()
    if backup is None:
        raise Missing(_NO_BACKUP)
    return await _restored(state, backup)


@router.delete("/damage", response_model=Nothing)
@needs_key
async def dismiss_damage(state: State) -> Json:
    """Stop showing the notice about a damaged score file. The file stays."""
    state.store.database.dismiss_damage()
    await state.announce_everywhere()
    return {}


async def _restored(state: AppState, backup: Path) -> Json:
    count = await run_in_threadpool(state.store.restore, backup)
    await run_in_threadpool(state.room.start)
    await state.announce_everywhere()
    return {"restored": count}
