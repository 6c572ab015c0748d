"""Make a route's write in a match, and set the answer's status."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import BackgroundTasks, Depends, Request, Response

from tranque.app.match import bodies
from tranque.app.match.views.match import MatchView, match_view
from tranque.app.match.writing.decisions import parsed, request_for
from tranque.app.match.writing.pad import Receipt, Taken
from tranque.app.match.writing.requests import submit, submit_one
from tranque.app.schemas import Schema, Text
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.app.web.state import State
from tranque.scoring.messages import Refusal

T = TypeVar("T")


class WriteOutcome(Schema):
    outcome: Taken
    problem: Text | None


class RunOutcome(Schema):
    match: MatchView
    outcomes: list[WriteOutcome]


class Writer:
    """A single write is answered 200 if it changed nothing, and 202 if it became a question."""

    def __init__(
        self, store: Store, response: Response, later: BackgroundTasks, is_owner: bool
    ) -> None:
        self._store, self._response, self._later, self._is_owner = store, response, later, is_owner

    def __call__(self, match_id: str, body: bodies.Write, number: int | None = None) -> MatchView:
        ledger, request = self._store.ledger, request_for(body, number)
        record, receipt = self._stored(
            lambda: submit_one(ledger, match_id, request, self._is_owner)
        )
        self._keep_photos([body])
        if receipt.what != "written":
            self._response.status_code = 202 if receipt.what == "asked" else 200
        return self._answer(record, changed=bool(receipt.entry))

    def run(self, match_id: str, items: Sequence[bodies.RunItem]) -> RunOutcome:
        sound, receipts = {}, {}
        for n, item in enumerate(items):
            try:
                sound[n] = parsed(item)
            except Refusal as refusal:
                receipts[n] = Receipt("refused", refusal=refusal)
        ledger, requests = self._store.ledger, [request_for(*one) for one in sound.values()]
        record, taken = self._stored(lambda: submit(ledger, match_id, requests, self._is_owner))
        receipts.update(zip(sound, taken, strict=True))
        self._keep_photos([body for body, _ in sound.values()])
        outcomes = [
            WriteOutcome(
                outcome=one.what, problem=Text.of(one.refusal.message) if one.refusal else None
            )
            for _, one in sorted(receipts.items())
        ]
        match = self._answer(record, changed=any(receipt.entry for receipt in taken))
        return RunOutcome(match=match, outcomes=outcomes)

    def commit(self, write: Callable[[], tuple[Record, bool]]) -> MatchView:
        """For what changes the table's match, and no entry in it."""
        record, changed = self._stored(write)
        if not changed:
            self._response.status_code = 200
        return self._answer(record, changed)

    def _stored(self, write: Callable[[], T]) -> T:
        try:
            with self._store.transaction(write=True):
                return write()
        except StorageFailure as failure:
            # On a full disk, photos give way to scores.
            if not (failure.disk_full and self._store.album.free_space()):
                raise
        with self._store.transaction(write=True):
            return write()

    def _answer(self, record: Record, changed: bool) -> MatchView:
        if changed:
            self._later.add_task(self._store.backups.take_after, record)
        return match_view(record)

    def _keep_photos(self, written: Sequence[bodies.Write]) -> None:
        shown = [
            one.evidence for one in written if isinstance(one, bodies.HandFields) and one.evidence
        ]
        if photos := [photo.id for evidence in shown for photo in evidence.photos if photo.id]:
            self._store.album.keep(photos)
            self._later.add_task(self._store.album.trim)


async def _writer(
    state: State, response: Response, later: BackgroundTasks, request: Request
) -> Writer:
    return Writer(state.store, response, later, request.state.holder.owner)


Write = Annotated[Writer, Depends(_writer)]
