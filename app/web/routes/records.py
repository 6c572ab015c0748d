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
from tranque.app.schemas import Nothing, Schema
from tranque.app.store.restoring.archive import restore
from tranque.app.web.security.holders import Asking
from tranque.app.web.security.permissions import NEEDS_OWNER, Caller
from tranque.app.web.state import AppState, State
from tranque.scoring.game.seats import PAIRS
from tranque.scoring.messages import Forbidden, Message, Missing

router = APIRouter(prefix="/api", tags=["records"])

_RECENT_MATCHES = 200
_NO_BACKUP = Message("no_backup", "No backup has been made yet.", "Todavía no hay ninguna copia.")
_ZIP_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


class Stats(Schema):
    players: list[wins.Wins]
    pairs: list[wins.Wins]


class RecentNames(Schema):
    players: list[str]
    pairs: list[str]


class Restored(Schema):
    restored: int


@router.get("/stats")
@Caller.ANY_TABLE
def get_stats(state: State) -> Stats:
    summaries = state.store.ledger.summaries()
    return Stats(players=wins.by_player(summaries), pairs=wins.by_pair(summaries))


@router.get("/names")
@Caller.ANY_TABLE
def get_names(state: State) -> RecentNames:
    """The roster and the pairs named lately, to offer again. The latest come first."""
    recent = state.store.ledger.summaries(_RECENT_MATCHES)
    pairs = (name for match in recent for side, name in match.names.items() if side in PAIRS)
    players = [member.player.name for member in state.store.roster.members()]
    return RecentNames(players=players, pairs=list(dict.fromkeys(pairs)))


@router.get("/export.{form}", response_class=StreamingResponse)
@Caller.OWNER
def export_matches(form: Literal["csv", "json"], state: State) -> StreamingResponse:
    return StreamingResponse(
        export.FORMATS[form](state.store.ledger.records()),
        media_type="text/csv" if form == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="tranque-{date.today()}.{form}"'},
    )


@router.get("/backup", response_class=StreamingResponse)
@Caller.OWNER
def download_backup(state: State) -> StreamingResponse:
    """Scores, saved rules, photos and settings, as one zip file."""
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


@router.post("/restore", openapi_extra=_ZIP_BODY)
@Caller.OWNER
async def restore_backup(request: Request, state: State) -> Restored:
    """Take what the backup in the body has that is missing here, or is later."""
    with tempfile.TemporaryDirectory(dir=state.store.folder) as scratch:
        backup = Path(scratch) / "upload"
        with backup.open("wb") as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
        return await run_in_threadpool(_restored, state, backup)


@router.post("/restore/latest")
@Caller.FAMILY_PI
def restore_latest(holder: Asking, state: State) -> Restored:
    """Restore the last automatic backup. Only the owner may, unless the scores were damaged."""
    if not (holder.owner or state.store.database.damage):
        raise Forbidden(NEEDS_OWNER)
    backup = state.store.backups.latest()
    if backup is None:
        raise Missing(_NO_BACKUP)
    return _restored(state, backup)


@router.delete("/damage")
@Caller.FAMILY_PI
def dismiss_damage(state: State) -> Nothing:
    """Stop showing the notice about a damaged score file. The file stays."""
    state.store.database.dismiss_damage()
    return Nothing()


def _restored(state: AppState, backup: Path) -> Restored:
    count = restore(state.store, backup, state.room.switched_off)
    state.room.take_up_tables()
    return Restored(restored=count)
