"""Routes that teach the reader a set, and export what people have corrected."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import FileResponse

from tranque.app.camera import personalisation
from tranque.app.formats.corrections import write_corrections
from tranque.app.store.album import as_jpeg
from tranque.app.views.match import Json
from tranque.app.web.permissions import needs_key
from tranque.app.web.photos import decoded
from tranque.app.web.records import download
from tranque.app.web.schemas.vision import Lesson, Taught
from tranque.app.web.state import State
from tranque.scoring.tiles import checked_set
from tranque.vision.tools.personalisation import MOST_PHOTOS

router = APIRouter(prefix="/api", tags=["teaching"])


@router.get("/teaching", response_model=Taught)
@needs_key
def get_teaching(state: State) -> Json:
    return {"taught": state.store.lessons.load() is not None}


@router.post("/teaching", response_model=Lesson)
@needs_key
async def teach_tiles(
    photos: Annotated[list[UploadFile], File(alias="photo", min_length=1, max_length=MOST_PHOTOS)],
    state: State,
    highest: Annotated[int, Form(alias="set")] = 6,
) -> Json:
    """One to three photos of the whole set. What is learned is kept only if it reads better."""

    def job() -> Json:
        jpegs = [as_jpeg(decoded(photo).pixels) for photo in photos]
        lesson = personalisation.learn(state.eyes, state.store.lessons, jpegs, checked_set(highest))
        marks = {"before": asdict(lesson.before), "after": asdict(lesson.after)}
        kept = {"kept": lesson.correction is not None, "tested": lesson.tested}
        return get_teaching(state) | kept | marks

    return await state.on_photo_worker(job)


@router.delete("/teaching", response_model=Taught)
@needs_key
async def forget_tiles(state: State) -> Json:
    await state.on_photo_worker(lambda: personalisation.forget(state.eyes, state.store.lessons))
    return {"taught": False}


@router.get("/corrections.zip", response_class=FileResponse)
@needs_key
def download_corrections(state: State) -> FileResponse:
    """Corrected photos with their tiles, as an ultralytics OBB data set."""
    return download(state, "tranque-corrections.zip", partial(write_corrections, state.store))
