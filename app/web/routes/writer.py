"""Make a route's write, and tell the open pages."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import BackgroundTasks, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tranque.app.match import bodies
from tranque.app.match.views.match import Json, match_view
from tranque.app.match.writing.decisions import parsed, request_for
from tranque.app.match.writing.pad import Outcome
from tranque.app.match.writing.requests import submit, submit_one
from tranque.app.store.database import StorageFailure
from tranque.app.store.ledger import Record
from tranque.app.web.state import State
from tranque.scoring.messages import Refusal

T = TypeVar("T")


class Writer:
    """A single write is answered 200 if it changed nothing, and 202 if it became a question."""

    def __init__(
        self, state: State, response: Response, later: BackgroundTasks, has_key: bool
    ) -> None:
        self._state, self._response, self._later, self._has_key = state, response, later, has_key

    async def __call__(self, match_id: str, body: bodies.Write, number: int | None = None) -> Json:
        ledger, request = self._state.store.ledger, request_for(body, number)
        record, outcome = await self._stored(
            lambda: submit_one(ledger, match_id, request, self._has_key)
        )
        await self._keep_photos([body])
        if outcome.what != "written":
            self._response.status_code = 202 if outcome.what == "asked" else 200
        if outcome.entry:
            await self._tell(record)
        return match_view(record)

    async def run(self, match_id: str, items: Sequence[bodies.RunItem]) -> Json:
        sound, outcomes = {}, {}
        for n, item in enumerate(items):
            try:
                sound[n] = parsed(item)
            except Refusal as refusal:
                outcomes[n] = Outcome("refused", refusal=refusal)
        ledger, requests = self._state.store.ledger, [request_for(*one) for one in sound.values()]
        record, taken = await self._stored(
            lambda: submit(ledger, match_id, requests, self._has_key)
        )
        outcomes.update(zip(sound, taken, strict=True))
        await self._keep_photos([body for body, _ in sound.values()])
        if any(outcome.entry for outcome in taken):
            await self._tell(record)
        views = [
            {"outcome": one.what, "problem": one.refusal and one.refusal.message.as_json()}
            for _, one in sorted(outcomes.items())
        ]
        return {"match": match_view(record), "outcomes": views}

    async def commit(self, write: Callable[[], tuple[Record, bool]]) -> Json:
        """For what changes the table's match, and no entry in it."""
        record, changed = await self._stored(write)
        if changed:
            await self._tell(record)
        else:
            self._response.status_code = 200
        return match_view(record)

    async def _stored(self, write: Callable[[], T]) -> T:
        try:
            return await run_in_threadpool(write)
        except StorageFailure as failure:
            # On a full disk, photos give way to scores.
            album = self._state.store.album
            if not (failure.disk_full and await run_in_threadpool(album.make_room)):
                await self._state.announce_everywhere()
                raise
            return await run_in_threadpool(write)

    async def _tell(self, record: Record) -> None:
        await self._state.announce(record)
        self._later.add_task(self._state.store.backups.take_after, record)

    async def _keep_photos(self, written: Sequence[bodies.Write]) -> None:
        album = self._state.store.album
        shown = [
            one.evidence for one in written if isinstance(one, bodies.NewHand) and one.evidence
        ]
        if photos := [photo.id for evidence in shown for photo in evidence.photos if photo.id]:
            await run_in_threadpool(album.keep, photos)
            self._later.add_task(album.trim)


async def _writer(
    state: State, response: Response, later: BackgroundTasks, request: Request
) -> Writer:
    return Writer(state, response, later, request.state.has_key)


Write = Annotated[Writer, Depends(_writer)]
