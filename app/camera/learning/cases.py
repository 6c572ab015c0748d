"""A hand as the camera told it, and what became of it on the pad."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from tranque.app.camera.learning.samples import Called, Fate
from tranque.app.store.files.document import Document
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.scoring.match import events
from tranque.scoring.match.lineup import NEAR_SECONDS
from tranque.scoring.match.state import Line, Match
from tranque.scoring.messages import Missing

FOLDER_NAME, FILE_NAME = "hands", "cases.json"
_TYPED_AGAIN_SECONDS = 300  # after the camera's, within which a typed hand takes its place

Place = tuple[str, int]  # a match, and the entry that wrote a hand in it


class Case(BaseModel):
    id: Annotated[str, Field(pattern=r"^[\w-]+$")]  # its proposal's
    match: str
    made: float  # on that match's clock
    photo: str | None
    typed: int | None  # the entry that somebody typed in its place
    said: Called | None
    asked: bool
    told_at: tuple[str, float]  # the machine's boot, and its uptime
    turned: int = 0  # as its proposal was


class Book(Document):
    expendable = True

    cases: list[Case] = Field(default_factory=list)
    earlier: dict[Fate, int] = Field(default_factory=dict)  # of the cases that were dropped
    since_the_trim: int = 0


class CaseOutcome(NamedTuple):
    """`right` is with the seats that the camera had, and None if no hand was entered.

    A hand has no `fate` while it counts down, or if somebody typed the same result first.
    """

    case: Case
    fate: Fate | None
    right: Called | None
    settled: bool

    @property
    def went_wrong(self) -> bool:
        return self.fate in ("asked", "corrected")


def outcomes_of(
    cases: Sequence[Case], store: Store, table: int, proposed: Collection[str]
) -> list[CaseOutcome]:
    """The results that are still `proposed` are not settled."""
    matches = {one.id: one.match for one in _records(cases, store, table)}
    lines = {(name, line.event): line for name, one in matches.items() for line in one.hands}
    places = {
        key: (name, line.event)
        for name, match in matches.items()
        for key, line in _named_hands(name, match)
    }
    own = [
        places.get(one.id) or places.get(one.photo) or places.get((one.match, one.typed))
        for one in cases
    ]
    waiting = {name for match in matches.values() for name in _unanswered(match)}
    free, outcomes = lines.keys() - set(own), []
    for index, (case, place) in enumerate(zip(cases, own, strict=True)):
        if case.match not in matches:  # the scores are another backup's
            outcomes.append(CaseOutcome(case, None, None, False))
            continue
        until = next((one.made for one in cases[index + 1 :][:1] if one.match == case.match), None)
        is_open = not place and (case.id in waiting or case.id in proposed)
        if not (place or is_open):
            place = _typed_instead(case, until, matches[case.match], free)
        hand = place and lines[place].hand
        right = None
        if place and hand:
            rules = matches[place[0]].rules
            right = Called.of(hand, rules).turned(-case.turned, rules.seats)
        outcomes.append(CaseOutcome(case, _fate(case, right, is_open), right, not is_open))
    return outcomes


def _fate(case: Case, right: Called | None, is_open: bool) -> Fate | None:
    if case.asked:
        return "asked"
    if is_open:
        return None
    if not (right and right.pays_as(case.said)):
        return "corrected"
    return None if case.typed else "alone"


def _records(cases: Sequence[Case], store: Store, table: int) -> Iterator[Record]:
    """With the match in play, which the latest hands may have been carried over to."""
    for name in {case.match for case in cases}:
        with contextlib.suppress(Missing):
            yield store.ledger.get(name)
    if in_play := store.tables.in_play(table):
        yield in_play


def _named_hands(name: str, match: Match) -> Iterator[tuple[object, Line]]:
    """Each hand that counts, by all that a case may know it by."""
    lines = {line.event: line for line in match.hands}
    for entry in match.log:
        current = match.versions.current(entry.number)
        if current and (line := lines.get(current.number)):
            filled = match.log[entry.stamp.fills - 1].event if entry.stamp.fills else None
            photos = [photo["id"] for photo in (line.evidence or {}).get("photos", ())]
            proposal = filled.proposal if isinstance(filled, events.LeftOpen) else None
            keys = [(name, entry.number), entry.stamp.request, proposal, *photos]
            yield from ((key, line) for key in keys if key)


def _unanswered(match: Match) -> Iterator[str | None]:
    """The proposals whose lines are open, or are one of two versions."""
    for line in match.open_lines:
        if isinstance(event := match.log[line.event - 1].event, events.LeftOpen):
            yield event.proposal
    yield from (one.held.stamp.request for one in match.versions.questions.values())


def _typed_instead(case: Case, until: float | None, match: Match, free: set[Place]) -> Place | None:
    """A hand that was undone or discarded may have been typed afresh, before the next one."""
    latest = min(case.made + _TYPED_AGAIN_SECONDS, until or float("inf"))
    for line in match.hands:
        in_time = case.made - NEAR_SECONDS <= match.log[line.event - 1].made <= latest
        if in_time and (place := (case.match, line.event)) in free:
            free.remove(place)
            return place
    return None
