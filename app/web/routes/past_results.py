"""Routes that bring a club's past matches in from a sheet, and take them out again."""

from typing import Annotated

from fastapi import APIRouter, Query, Response, UploadFile

from tranque.app.club import past_results
from tranque.app.club.past_results import PastResults
from tranque.app.club.past_sheet import past_matches
from tranque.app.schemas import Schema
from tranque.app.spreadsheets.dates import DateOrder
from tranque.app.spreadsheets.sheets import MOST_BYTES
from tranque.app.store.past_sheets import PastSheet
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State

router = APIRouter(prefix="/api/past-results", tags=["club"])


class PastImports(Schema):
    imports: list[PastSheet]


@router.get("")
@Caller.OWNER
def list_past_imports(state: State) -> PastImports:
    return PastImports(imports=state.store.past_sheets.all())


@router.post("", status_code=201)
@Caller.OWNER
def import_past_results(
    file: UploadFile,
    state: State,
    response: Response,
    preview: Annotated[bool, Query(description="Only say what it would add")] = False,
    dates: Annotated[DateOrder | None, Query(description="For dates such as 01/02/2026")] = None,
) -> PastResults:
    """CSV, XLSX, XLS or ODS. The answer is 200 if nothing was added."""
    store, matches = state.store, past_matches(file.file.read(MOST_BYTES + 1), dates)
    if preview:
        answer = past_results.preview(store, matches)
    else:
        answer = past_results.bring_in(store, matches, file.filename or "")
    if answer.id:
        store.backups.take()
    else:
        response.status_code = 200
    return answer


@router.delete("/{sheet}")
@Caller.OWNER
def take_back_past_import(sheet: str, state: State) -> PastImports:
    """Its matches leave the history and the ranking. The sheet can be imported again."""
    state.store.past_sheets.take_back(sheet)
    return list_past_imports(state)
