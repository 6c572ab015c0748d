"""Put writes that have been lined up on a match's pad, within the caller's transaction."""

from dataclasses import dataclass
from typing import Literal

from tranque.app.store.ledger import Ledger
from tranque.scoring.match import events
from tranque.scoring.match.authority import needs_the_desk
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.lineup import Placing
from tranque.scoring.match.state import Match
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
        """All of it is written, or none. With `approved`, the judge has allowed it."""
        stamp, number = placing.stamp, len(self.match.log) + 1
        if placing.twin:
            if stamp.fills and any(line.event == stamp.fills for line in self.match.open_lines):
                self.add(events.Struck(stamp.fills, undo=True))
            return Receipt("repeated", placing.twin)
        new = [Entry(number, event, self.record.elapsed, stamp)]
        if cause := "two_versions" if placing.rivals else self._too_late(new[0]):
            if len(self.match.versions.questions) >= MOST_QUESTIONS:
                raise Conflict(_TOO_MANY_QUESTIONS)
            for rival in placing.rivals or [None]:
                new.append(Entry(number + len(new), events.Questioned(number, cause, rival)))
        if self.record.origin.in_tournament:
            self._check_authority(new, approved or stamp.by_judge)
        self.ledger.check_length(self.record, len(new))
        for entry in new:
            self.add(entry.event, entry.stamp)
        return Receipt("asked" if cause else "written", number)

    def add(self, event: Event, stamp: Stamp | None = None) -> int:
        """With no check. Gives the entry's number."""
        self.record = self.ledger.add(self.record, event, stamp or Stamp())
        return len(self.match.log)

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
