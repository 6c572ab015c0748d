"""Routes over all matches: statistics, export, backup and restore."""

import shutil
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, StreamingResponse
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from tranque.app import export, standings
from tranque.app.views import Json
from tranque.app.web.table import Table, TheTable
from tranque.scoring.messages import Message, Missing
from tranque.scoring.seats import SEATS

router = APIRouter(prefix="/api", tags=["records"])

_RECENT_MATCHES = 200
_NO_BACKUP = Message("no_backup", "No backup has been made yet.", "Todavía no hay ninguna copia.")
_ZIP_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@router.get("/stats")
def get_stats(table: TheTable) -> Json:
    summaries = table.store.ledger.summaries()
    return {"players": standings.by_player(summaries), "pairs": standings.by_pair(summaries)}


@router.get("/names")
def get_names(table: TheTable) -> Json:
    """The names used lately, to offer again."""
    named = [
        item
        for match in table.store.ledger.summaries(_RECENT_MATCHES)
        for item in match["names"].items()
    ]
    return {
        "players": list({name: None for side, name in named if side in SEATS}),
        "pairs": list({name: None for side, name in named if side not in SEATS}),
    }


@router.get("/export.{form}", response_class=StreamingResponse)
def export_matches(form: Literal["csv", "json"], table: TheTable) -> StreamingResponse:
    return StreamingResponse(
        export.FORMATS[form](table.store.ledger.records()),
        media_type="text/csv" if form == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="tranque-{date.today()}.{form}"'},
    )


@router.get("/backup", response_class=FileResponse)
def download_backup(table: TheTable) -> FileResponse:
    """Scores, saved rules and photos, as one zip file."""
    return download(table, f"tranque-{date.today()}.zip", table.store.backups.write_archive)


def download(table: Table, name: str, write: Callable[[Path], object]) -> FileResponse:
    """A file that is written for this answer, and removed once it is sent."""
    scratch = Path(tempfile.mkdtemp(dir=table.store.folder))
    try:
        write(scratch / name)
    except BaseException:
        shutil.rmtree(scratch)
        raise
    tidy_up = BackgroundTask(shutil.rmtree, scratch)
    return FileResponse(scratch / name, filename=name, background=tidy_up)


@router.post("/restore", openapi_extra=_ZIP_BODY)
async def restore_backup(request: Request, table: TheTable) -> Json:
    """Add what the backup in the body holds and this table lacks."""
    with tempfile.TemporaryDirectory(dir=table.store.folder) as scratch:
        backup = Path(scratch) / "upload"
        with backup.open("wb") as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
        return await _restored(table, backup)


@router.post("/restore/latest")
async def restore_latest(table: TheTable) -> Json:
    """Restore the last automatic backup."""
    backup = table.store.backups.latest()
    if backup is None:
        raise Missing(_NO_BACKUP)
    return await _restored(table, backup)


@router.delete("/damage")
async def dismiss_damage(table: TheTable) -> Json:
    """Stop showing the notice about a damaged score file. The file stays."""
    table.store.database.dismiss_damage()
    await table.live.announce()
    return {}


async def _restored(table: Table, backup: Path) -> Json:
    count = await run_in_threadpool(table.store.restore, backup)
    await table.live.announce()
    return {"restored": count}
