"""Put writes that have been lined up on a match's pad, within the caller's transaction."""

from dataclasses import dataclass, replace
from typing import Literal

from tranque.app.store.ledger import Ledger
from tranque.scoring.match import events
from tranque.scoring.match.authority import needs_the_desk
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.lineup import Placing, Write
from tranque.scoring.match.state import Match
from tranque.scoring.match.timing import clock_at
from tranque.scoring.messages import Conflict, Forbidden, Message, Refusal

Taken = Literal["written", "unchanged", "repeated", "asked", "refused"]

MOST_QUESTIONS = 50

_JUDGE_ONLY = Message(
    "judge_only",
    "Only the judge can do that. Call the judge.",
    "Eso solo lo hace el juez. Llama al juez.",
)
_REOPEN = Message(
    "closed", "The tournament has ended. Reopen it first.", "El torneo terminó. Primero reábrelo."
)
_ONE_CLOCK = Message(
    "one_clock",
    "The desk runs a tournament's clocks.",
    "Los relojes del torneo los lleva la organización.",
)
_TOO_MANY_QUESTIONS = Message(
    "too_many_questions",
    "The match has {most} open questions. Answer some first.",
    "La partida tiene {most} preguntas pendientes. Responde algunas primero.",
)(most=MOST_QUESTIONS)


@dataclass(frozen=True)
class Receipt:
    """`entry` is the one that the write became, or that it repeated."""

    what: Taken
    entry: int | None = None
    refusal: Refusal | None = None


class Pad:
    def __init__(self, ledger: Ledger, match_id: str, round_is_over: bool = False) -> None:
        self.ledger, self._round_is_over = ledger, round_is_over
        self.record = ledger.get(match_id)

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def is_current(self) -> bool:
        return self.ledger.current_id(self.record.table) == self.record.id

    def put(self, event: Event, placing: Placing, approved: bool = False) -> Receipt:
        """All of it is written, or none. With `approved`, people have said that it goes here."""
        stamp, number = placing.stamp, len(self.match.log) + 1
        if placing.twin:
            if stamp.fills and any(line.event == stamp.fills for line in self.match.open_lines):
                self.add(events.Struck(stamp.fills, undo=True))
            return Receipt("repeated", placing.twin)
        new = [Entry(number, event, self.record.elapsed, stamp)]
        asked = [events.Questioned(number, "two_versions", rival) for rival in placing.rivals]
        # Beside a line of this match, choosing a version also says which match it is for.
        if not approved and all(map(self._waits_for_a_match, placing.rivals)):
            asked += [events.Questioned(number, late)] if (late := self._too_late(new[0])) else []
        self.check_room(1 + len(asked), bool(asked))
        new += [Entry(number + n, question) for n, question in enumerate(asked, 1)]
        if isinstance(event, events.Renamed) and not self.record.origin.in_tournament:
            self.ledger.check_seats(event.names)
        if self.record.origin.in_tournament:
            self._check_authority(new, approved or stamp.by_judge)
        for entry in new:
            self.add(entry.event, entry.stamp)
        return Receipt("asked" if asked else "written", number)

    def check_room(self, entries: int, questions: int) -> None:
        if questions and len(self.match.versions.questions) + questions > MOST_QUESTIONS:
            raise Conflict(_TOO_MANY_QUESTIONS)
        self.ledger.check_length(self.record, entries)

    def add(self, event: Event, stamp: Stamp | None = None) -> int:
        """With no check. Gives the entry's number."""
        self.record = self.ledger.add(self.record, event, stamp or Stamp())
        return len(self.match.log)

    def from_elsewhere(self, event: Event, stamp: Stamp, lead: float = 0) -> Write:
        """A write whose author saw none of this pad. Its age is of a match `lead` seconds older."""
        log, age = self.match.log, (stamp.when or 0) - lead
        made = clock_at(age, None, log, self.record.now)
        unseen = {entry.number for entry in log if entry.stamp.author != stamp.author}
        return Write(event, replace(stamp, made=made, age=age, fills=None), unseen)

    def _waits_for_a_match(self, entry: int) -> bool:
        versions = self.match.versions
        causes = (versions.questions[one].asked.cause for one in versions.held.get(entry, ()))
        return any(cause != "two_versions" for cause in causes)

    def _too_late(self, entry: Entry) -> events.Cause | None:
        """Why a device's line must be asked about, if it may belong to the next match."""
        stamp = entry.stamp
        is_new_line = isinstance(entry.event, events.NewLine) and not stamp.fills
        if self.record.origin.takes_late_lines or not (stamp.author and is_new_line):
            return None
        if not self.is_current:
            return "other_match"
        (line,) = (
            one for one in self.match.with_entries([entry]).lines if one.event == entry.number
        )
        return None if line.counted else "after_the_end"

    def _check_authority(self, new: list[Entry], is_the_judge: bool) -> None:
        if isinstance(new[0].event, events.ClockSet):
            raise Conflict(_ONE_CLOCK)
        closed = bool(self.record.fixture and self.record.fixture.closed)
        if is_the_judge and closed:
            raise Conflict(_REOPEN)
        # The camera may still take its own open line away.
        tidies = new[0].stamp.author == events.CAMERA and isinstance(new[0].event, events.Struck)
        over = self._round_is_over or (closed and not tidies)
        if not is_the_judge and needs_the_desk(self.match, self.match.with_entries(new), over):
            raise Forbidden(_JUDGE_ONLY)
