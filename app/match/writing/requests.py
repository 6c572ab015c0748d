"""Take one author's requests: each at most once, and all lined up against the pad together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tranque.app.match.writing.next_match import carry_over, give_to_the_next
from tranque.app.match.writing.pad import Outcome, Pad
from tranque.app.store.ledger import Ledger, Record
from tranque.scoring.match import actions, events
from tranque.scoring.match.events import Event, Stamp
from tranque.scoring.match.lineup import CAMERA, Placing, Write, line_up
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Refusal

Decide = Callable[[Record], Event | None]

_TIMED = events.NewLine | events.LeftOpen | events.OpenerNamed


@dataclass(frozen=True)
class Request:
    """`decide` gives the event, or None if the match is already as asked."""

    decide: Decide
    stamp: Stamp
    seen: int | None = None
    does: Literal["add", "remove", "pass_on", "other"] = "other"
    hand_number: int | None = None
    withdraws: str | None = None  # the author's own request, which may never have come


def submit(
    ledger: Ledger, match_id: str, requests: Sequence[Request], has_key: bool = False
) -> tuple[Record, list[Outcome]]:
    """One transaction. A request that is refused changes nothing, and the others go on."""
    with ledger.writing() as sql:
        pad = Pad(ledger, sql, match_id)
        fixture, before = pad.record.fixture, pad.match
        by_judge = has_key and bool(fixture and not fixture.desk_match)
        run = [replace(one, stamp=replace(one.stamp, by_judge=by_judge)) for one in requests]
        outcomes = _Run(pad, run).outcomes()
        new = [entry.event for entry in pad.match.log[len(before.log) :]]
        # A correction that ends a match earlier leaves the later hands where they are.
        if before.provisional or any(isinstance(one, events.NewLine) for one in new):
            carry_over(pad, before)
        return pad.record, outcomes


def submit_one(
    ledger: Ledger, match_id: str, request: Request, has_key: bool = False
) -> tuple[Record, Outcome]:
    record, (outcome,) = submit(ledger, match_id, [request], has_key)
    if outcome.refusal:
        raise outcome.refusal
    return record, outcome


class _Run:
    def __init__(self, pad: Pad, requests: Sequence[Request]) -> None:
        self._pad, self._requests = pad, requests
        self._outcomes: dict[int, Outcome] = {}
        self._lines: dict[int, tuple[Event, Placing]] = {}
        self._length = len(pad.match.log)

    def outcomes(self) -> list[Outcome]:
        # Removals go first, so that a hand typed again is not set against the one it replaces.
        for n, request in enumerate(self._requests):
            if request.does == "remove":
                self._take(n)
        self._line_up()
        for n in range(len(self._requests)):
            if n not in self._outcomes:
                self._take(n)
        return [outcome for _, outcome in sorted(self._outcomes.items())]

    def _line_up(self) -> None:
        record, writes = self._pad.record, {}
        # Its author saw another pad than today's, so only the rules can refuse a device's line.
        blank = replace(record, match=Match(record.match.rules, record.match.names, []))
        for n, request in enumerate(self._requests):
            if request.does == "add" and request.stamp.author and not self._known(request):
                try:
                    if event := request.decide(blank):
                        writes[n] = self._write(request, event)
                except Refusal as refusal:
                    self._outcomes[n] = Outcome("refused", refusal=refusal)
        placings = line_up(record.match, list(writes.values()), self._taken()) if writes else []
        for (n, write), placing in zip(writes.items(), placings, strict=True):
            self._lines[n] = write.event, placing

    def _take(self, n: int) -> None:
        request = self._requests[n]
        if self._known(request):
            self._outcomes[n] = Outcome("unchanged")
            return
        try:
            line = self._lines.get(n)
            self._outcomes[n] = self._pad.put(*line) if line else self._decide_now(request)
        except Refusal as refusal:
            self._outcomes[n] = Outcome("refused", refusal=refusal)
            return
        self._note(request.stamp.request, request.stamp.author, line[1].twin if line else None)

    def _decide_now(self, request: Request) -> Outcome:
        pad = self._pad
        event = self._withdrawal(request) if request.withdraws else request.decide(pad.record)
        if event is None:
            return Outcome("unchanged")
        if request.does == "pass_on" and isinstance(event, events.Answered):
            give_to_the_next(pad, pad.match.versions.questions[event.target].held)
        write = self._write(request, event)
        (placing,) = line_up(pad.match, [write]) if write.stamp.author else [Placing(write.stamp)]
        return pad.put(event, placing)

    def _withdrawal(self, request: Request) -> Event | None:
        self._note(request.withdraws, request.stamp.author, None)
        log = self._pad.match.log
        own = (entry.number for entry in log if entry.stamp.request == request.withdraws)
        return actions.undo(self._pad.match, number) if (number := next(own, None)) else None

    def _write(self, request: Request, event: Event) -> Write:
        match, stamp = self._pad.match, request.stamp
        others = [
            entry for entry in match.log[: self._length] if entry.stamp.author != stamp.author
        ]
        seen = self._seen(request)
        unseen = {entry.number for entry in others if entry.number > seen}
        fills = stamp.fills if stamp.author else actions.open_hand(match, request.hand_number)
        left_open = [one for one in match.log if isinstance(one.event, events.LeftOpen)]
        line = next((one for one in left_open if one.number == fills), None)
        made = stamp.made if isinstance(event, _TIMED) else None
        if line:
            made = line.made
        elif made is not None and stamp.author != CAMERA:
            # A phone's clock may lag, but it wrote after all that it had seen.
            known = (
                place for number, (place, _) in match.versions.places.items() if number <= seen
            )
            made = min(max(made, max(known, default=made)), self._pad.record.elapsed)
        return Write(event, replace(stamp, made=made, fills=line.number if line else None), unseen)

    def _seen(self, request: Request) -> int:
        """Without `seen`, a hand's number says that its author had not seen that hand."""
        if request.seen is not None:
            return request.seen
        number, hands = request.hand_number, self._pad.match.hands
        later = (line.event - 1 for line in hands if number and line.hand_number >= number)
        return min(later, default=self._length)

    def _taken(self) -> set[int]:
        """The entries that this author's earlier writes repeated."""
        query = "SELECT entry FROM requests WHERE match = ? AND author = ? AND entry"
        values = [self._pad.record.id, self._requests[0].stamp.author]
        return {row[0] for row in self._pad.sql.execute(query, values)}

    def _known(self, request: Request) -> bool:
        query = "SELECT 1 FROM requests WHERE match = ? AND id = ?"
        found = self._pad.sql.execute(query, [self._pad.record.id, request.stamp.request])
        return bool(found.fetchone())

    def _note(self, request: str | None, author: str, entry: int | None) -> None:
        if request is not None:
            values = [self._pad.record.id, request, entry, author]
            self._pad.sql.execute("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?)", values)
