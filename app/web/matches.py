"""Routes that start a match and write in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tranque.app.store.database import StorageFailure
from tranque.app.store.evidence import Evidence
from tranque.app.store.ledger import Record
from tranque.app.views.match import Json, line_view, match_view
from tranque.app.web import bodies
from tranque.app.web.errors import Denial
from tranque.app.web.permissions import for_anyone, needs_code, needs_key
from tranque.app.web.rules import chosen_rules
from tranque.app.web.schemas.match import HandWithEvidence, Match, Matches
from tranque.app.web.state import State
from tranque.scoring import events, referee
from tranque.scoring.events import Event
from tranque.scoring.hand import Hand
from tranque.scoring.messages import Conflict, Message, Refusal

router = APIRouter(prefix="/api/matches", tags=["matches"])

_NEEDS_POINTS = Message(
    "needs_points",
    "points: say how many pips the hand is worth.",
    "Falta decir cuántos puntos vale la mano.",
)
_JUDGE_ONLY = Message(
    "judge_only",
    "Only the judge can do that. Call the judge.",
    "Eso solo lo hace el juez. Llama al juez.",
)
_ONE_CLOCK = Message(
    "one_clock",
    "All tables share the round's clock, which the desk runs.",
    "Todas las mesas usan el reloj de la ronda, que lleva la organización.",
)


class Writer:
    """Makes one write, answers 200 if it changed nothing, and tells the open pages."""

    def __init__(
        self, state: State, response: Response, later: BackgroundTasks, has_key: bool
    ) -> None:
        self._state, self._response, self._later, self._has_key = state, response, later, has_key

    async def __call__(
        self, match_id: str, body: bodies.Write, decide: Callable[[Record], Event | None]
    ) -> Json:
        def permitted(record: Record) -> Event | None:
            event, fixture = decide(record), record.fixture
            if event and fixture and isinstance(event, events.ClockSet):
                raise Conflict(_ONE_CLOCK)
            at_the_desk = self._has_key and not (fixture and fixture.desk_match)
            if event and fixture and not at_the_desk and referee.is_the_judges(record.match, event):
                raise Denial(403, _JUDGE_ONLY)
            return event

        return await self.commit(
            lambda: self._state.store.ledger.write(match_id, permitted, body.request)
        )

    async def commit(self, write: Callable[[], tuple[Record, bool]]) -> Json:
        store = self._state.store
        try:
            record, changed = await run_in_threadpool(write)
        except StorageFailure as failure:
            # On a full disk, photos give way to scores.
            if not (failure.disk_full and await run_in_threadpool(store.album.make_room)):
                await self._state.live.announce()
                raise
            record, changed = await run_in_threadpool(write)
        if changed:
            await self._state.announce(record)
            self._later.add_task(store.backups.take_after, record)
        else:
            self._response.status_code = 200
        return match_view(record)


async def _writer(
    state: State, response: Response, later: BackgroundTasks, request: Request
) -> Writer:
    return Writer(state, response, later, request.state.has_key)


Write = Annotated[Writer, Depends(_writer)]


@router.post("", status_code=201, response_model=Match)
@needs_key
async def start_match(state: State, write: Write, body: bodies.NewMatch | None = None) -> Json:
    new = body or bodies.NewMatch.model_validate({})
    ledger = state.store.ledger
    return await write.commit(
        lambda: ledger.start(new.rules, chosen_rules(state, new), new.names, new.request)
    )


@router.get("", response_model=Matches)
@needs_key
def list_matches(
    state: State,
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Json:
    return {"matches": state.store.ledger.summaries(limit, skip)}


@router.get("/{match_id}", response_model=Match)
@for_anyone
def get_match(match_id: str, state: State) -> Json:
    return match_view(state.store.ledger.get(match_id))


@router.post("/{match_id}/resume", response_model=Match)
@needs_key
async def resume_match(match_id: str, state: State, write: Write) -> Json:
    """Make an earlier match the one that every page shows."""
    return await write.commit(lambda: (state.store.ledger.resume(match_id), True))


@router.post("/{match_id}/hands", status_code=201, response_model=Match)
@needs_code
async def add_hand(
    match_id: str, body: bodies.NewHand, state: State, write: Write, later: BackgroundTasks
) -> Json:
    """The same hand under the same `number` is answered 200 and counted once."""
    if body.winner and "points" not in body.model_fields_set:
        raise Refusal(_NEEDS_POINTS)
    hand = replace(Hand(None, 0, "domino" if body.winner else "tranque"), **body.changes())
    evidence = body.evidence.model_dump(mode="json") if body.evidence else None
    view = await write(
        match_id, body, lambda record: referee.add_hand(record.match, body.number, hand, evidence)
    )
    if body.evidence:
        await run_in_threadpool(
            state.store.album.keep, [photo.id for photo in body.evidence.photos if photo.id]
        )
        later.add_task(state.store.album.trim)
    return view


@router.get("/{match_id}/hands/{number}", response_model=HandWithEvidence)
@needs_code
def get_hand(match_id: str, number: int, state: State) -> Json:
    """A hand with its photos and tiles. A photo that the disk cap has dropped has a null `id`."""
    line = referee.hand_line(state.store.ledger.get(match_id).match, number)
    evidence = line.evidence and Evidence.model_validate(line.evidence)
    for photo in evidence.photos if evidence else []:
        photo.id = photo.id if state.store.album.find(photo.id or "") else None
    return line_view(line) | {"evidence": evidence.model_dump() if evidence else None}


@router.patch("/{match_id}/hands/{number}", response_model=Match)
@needs_code
async def edit_hand(match_id: str, number: int, body: bodies.HandEdit, write: Write) -> Json:
    """Change only the fields given. Everything after the hand is counted again."""
    return await write(
        match_id,
        body,
        lambda record: referee.edit_hand(record.match, number, body.changes(), body.event),
    )


@router.post("/{match_id}/bonuses", status_code=201, response_model=Match)
@needs_code
async def add_pass_bonus(match_id: str, body: bodies.Bonus, write: Write) -> Json:
    facts = (body.kind, body.side, body.after_double, body.partner_passed)
    return await write(match_id, body, lambda record: referee.pass_bonus(record.match, *facts))


@router.post("/{match_id}/adjustments", status_code=201, response_model=Match)
@needs_key
async def add_adjustment(match_id: str, body: bodies.Adjustment, write: Write) -> Json:
    return await write(
        match_id, body, lambda record: referee.adjust(record.match, body.side, body.points)
    )


@router.post("/{match_id}/infractions", status_code=201, response_model=Match)
@needs_key
async def add_infraction(match_id: str, body: bodies.Infraction, write: Write) -> Json:
    """The rules decide between a warning, a fine and a forfeit."""
    event = events.Infraction(body.seat, body.offence)
    return await write(match_id, body, lambda record: referee.in_play(record.match, event))


@router.post("/{match_id}/rulings", status_code=201, response_model=Match)
@needs_key
async def add_ruling(match_id: str, body: bodies.Ruling, write: Write) -> Json:
    return await write(
        match_id,
        body,
        lambda record: referee.ruling(record.match, body.reason, body.side, body.points),
    )


@router.post("/{match_id}/judge", response_model=Match)
@needs_code
async def call_judge(match_id: str, body: bodies.JudgeCall, write: Write) -> Json:
    event = events.JudgeCalled(body.waiting)
    return await write(
        match_id, body, lambda record: None if record.match.calls_judge == body.waiting else event
    )


@router.post("/{match_id}/redeals", status_code=201, response_model=Match)
@needs_code
async def add_redeal(match_id: str, body: bodies.Redeal, write: Write) -> Json:
    return await write(
        match_id, body, lambda record: referee.in_play(record.match, events.Redealt(body.seat))
    )


@router.post("/{match_id}/opener", response_model=Match)
@needs_code
async def name_opener(match_id: str, body: bodies.Opener, write: Write) -> Json:
    return await write(
        match_id, body, lambda record: referee.name_opener(record.match, body.opener)
    )


@router.post("/{match_id}/names", response_model=Match)
@needs_key
async def rename(match_id: str, body: bodies.Naming, write: Write) -> Json:
    event = events.Renamed(body.names)
    return await write(
        match_id, body, lambda record: event if body.names != record.match.names else None
    )


@router.post("/{match_id}/clock", response_model=Match)
@needs_code
async def set_clock(match_id: str, body: bodies.Clock, write: Write) -> Json:
    """`end` closes a match whose time ran out between two hands."""

    def decide(record: Record) -> Event | None:
        if body.action == "end":
            return referee.call_time(record.match, record.elapsed)
        running = body.action == "resume"
        return None if running == record.match.clock_running else events.ClockSet(running)

    return await write(match_id, body, decide)


@router.post("/{match_id}/undo", response_model=Match)
@needs_code
async def undo(match_id: str, write: Write, body: bodies.Undo | None = None) -> Json:
    asked = body or bodies.Undo.model_validate({})
    return await write(match_id, asked, lambda record: referee.undo(record.match, asked.event))


@router.post("/{match_id}/removals", response_model=Match)
@needs_code
async def remove_line(match_id: str, body: bodies.Removal, write: Write) -> Json:
    """Take any hand, bonus or penalty off the pad. Undo puts it back."""
    return await write(match_id, body, lambda record: referee.strike(record.match, body.event))
