"""Routes that teach the reader a set, and export what people have corrected."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import FileResponse

from tranque.app import tutor
from tranque.app.corrections import write_corrections
from tranque.app.store.album import as_jpeg
from tranque.app.views import Json
from tranque.app.web.photos import decoded
from tranque.app.web.records import download
from tranque.app.web.table import TheTable
from tranque.scoring.tiles import checked_set
from tranque.vision.tools.personalisation import MOST_PHOTOS

router = APIRouter(prefix="/api", tags=["teaching"])


@router.get("/teaching")
def get_teaching(table: TheTable) -> Json:
    return {"taught": table.store.lessons.load() is not None}


@router.post("/teaching")
async def teach_tiles(
    photos: Annotated[list[UploadFile], File(alias="photo", min_length=1, max_length=MOST_PHOTOS)],
    table: TheTable,
    highest: Annotated[int, Form(alias="set")] = 6,
) -> Json:
    """One to three photos of the whole set. What is learned is kept only if it reads better."""

    def job() -> Json:
        jpegs = [as_jpeg(decoded(photo).pixels) for photo in photos]
        lesson = tutor.learn(table.eyes, table.store.lessons, jpegs, checked_set(highest))
        marks = {"before": asdict(lesson.before), "after": asdict(lesson.after)}
        kept = {"kept": lesson.correction is not None, "tested": lesson.tested}
        return get_teaching(table) | kept | marks

    return await table.on_photo_worker(job)


@router.delete("/teaching")
async def forget_tiles(table: TheTable) -> Json:
    await table.on_photo_worker(lambda: tutor.forget(table.eyes, table.store.lessons))
    return {"taught": False}


@router.get("/corrections.zip", response_class=FileResponse)
def download_corrections(table: TheTable) -> FileResponse:
    """Corrected photos with their tiles, as an ultralytics OBB data set."""
    return download(table, "tranque-corrections.zip", partial(write_corrections, table.store))
