"""Put writes that have been lined up on a match's pad, within the caller's transaction."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from tranque.app.store.ledger import Ledger, current_id
from tranque.scoring.match import events
from tranque.scoring.match.authority import needs_the_desk
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.lineup import Placing
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Conflict, Forbidden, Message, Refusal

MOST_QUESTIONS = 50

_JUDGE_ONLY = Message(
    "judge_only",
    "Only the judge can do that. Call the judge.",
    "Eso solo lo hace el juez. Llama al juez.",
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
class Outcome:
    """`entry` is the one that the write became, or that it repeated."""

    what: Literal["written", "unchanged", "repeated", "asked", "refused"]
    entry: int | None = None
    refusal: Refusal | None = None


class Pad:
    def __init__(
        self, ledger: Ledger, sql: sqlite3.Connection, match_id: str, round_is_over: bool = False
    ) -> None:
        self.ledger, self.sql, self._round_is_over = ledger, sql, round_is_over
        self.record = ledger.load(sql, match_id)

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def is_current(self) -> bool:
        return current_id(self.sql, self.record.table) == self.record.id

    def put(self, event: Event, placing: Placing, at_the_desk: bool = False) -> Outcome:
        """All of it is written, or none. `at_the_desk` gives a table's write the judge's leave."""
        stamp, number = placing.stamp, len(self.match.log) + 1
        if placing.twin:
            if stamp.fills and any(line.event == stamp.fills for line in self.match.open_lines):
                self.add(events.Struck(stamp.fills, undo=True))
            return Outcome("repeated", placing.twin)
        new = [Entry(number, event, self.record.elapsed, stamp)]
        if cause := "two_versions" if placing.rivals else self._too_late(new[0]):
            if len(self.match.versions.questions) >= MOST_QUESTIONS:
                raise Conflict(_TOO_MANY_QUESTIONS)
            for rival in placing.rivals or [None]:
                new.append(Entry(number + len(new), events.Questioned(number, cause, rival)))
        if self.record.fixture:
            self._check_authority(new, at_the_desk or stamp.by_judge)
        self.ledger.check_room(self.record, len(new))
        for entry in new:
            self.add(entry.event, entry.stamp)
        return Outcome("asked" if cause else "written", number)

    def add(self, event: Event, stamp: Stamp | None = None) -> int:
        """With no check. Gives the entry's number."""
        self.record = self.ledger.add(self.sql, self.record, event, stamp or Stamp())
        return len(self.match.log)

    def _too_late(self, entry: Entry) -> events.Cause | None:
        """At home, a device's line for a match that is over may belong to the next one."""
        stamp = entry.stamp
        is_new_line = isinstance(entry.event, events.NewLine) and not stamp.fills
        if self.record.fixture or not (stamp.author and is_new_line):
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
        if is_the_judge:
            return
        if needs_the_desk(self.match, self.match.with_entries(new), self._round_is_over):
            raise Forbidden(_JUDGE_ONLY)
