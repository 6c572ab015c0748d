"""Routes that teach the reader a set, and export what people have corrected."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import StreamingResponse

from tranque.app.camera.learning import personalisation
from tranque.app.camera.learning.corrections import write_corrections
from tranque.app.schemas import Pips, Schema
from tranque.app.store.files.album import as_jpeg
from tranque.app.web.routes.photos import decoded
from tranque.app.web.routes.records import download
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AtTable, State
from tranque.scoring.game.tiles import checked_set
from tranque.scoring.messages import Message, Refusal
from tranque.vision.tools.personalisation import MOST_PHOTOS, Marks

router = APIRouter(prefix="/api", tags=["teaching"])

_IN_PHOTO = Message("", "Photo {number}: {cause}", "Foto {number}: {cause}")


class Taught(Schema):
    taught: bool


class LessonView(Taught):
    kept: bool
    tested: int
    before: Marks
    after: Marks
    missing: list[Pips]


def _jpeg_of(photo: UploadFile, number: int) -> bytes:
    try:
        return as_jpeg(decoded(photo).pixels)
    except Refusal as refusal:
        named = _IN_PHOTO(number=number, cause=refusal.message)
        raise Refusal(replace(named, code=refusal.message.code)) from refusal


@router.get("/teaching")
@Caller.TABLE
def get_teaching(table: AtTable) -> Taught:
    return Taught(taught=table.lessons.load() is not None)


@router.post("/teaching")
@Caller.TABLE
async def teach_tiles(
    photos: Annotated[list[UploadFile], File(alias="photo", min_length=1, max_length=MOST_PHOTOS)],
    state: State,
    table: AtTable,
    highest: Annotated[int, Form(alias="set")] = 6,
) -> LessonView:
    """One to three photos of the whole set. What is learned is kept only if it reads better."""

    def job() -> LessonView:
        opened = state.room.open(table.number)
        jpegs = [_jpeg_of(photo, number) for number, photo in enumerate(photos, 1)]
        lesson = personalisation.learn(
            opened.table_reader, opened.lessons, jpegs, checked_set(highest)
        )
        return LessonView(
            taught=get_teaching(opened).taught,
            kept=lesson.correction is not None,
            tested=lesson.tested,
            before=lesson.before,
            after=lesson.after,
            missing=list(lesson.missing),
        )

    return await state.on_photo_worker(job)


@router.delete("/teaching")
@Caller.TABLE
async def forget_tiles(state: State, table: AtTable) -> Taught:
    await state.on_photo_worker(lambda: personalisation.forget(table.table_reader, table.lessons))
    return Taught(taught=False)


@router.get("/corrections.zip", response_class=StreamingResponse)
@Caller.OWNER
def download_corrections(state: State) -> StreamingResponse:
    """Corrected photos with their tiles, as an ultralytics OBB data set."""
    return download(state, "tranque-corrections.zip", partial(write_corrections, state.store))
