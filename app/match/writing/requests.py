"""Take one author's requests: each at most once, and all lined up against the pad together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tranque.app.match.writing.next_match import carry_over, give_to_the_next
from tranque.app.match.writing.pad import Pad, Receipt
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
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
    ledger: Ledger, match_id: str, requests: Sequence[Request], is_owner: bool = False
) -> tuple[Record, list[Receipt]]:
    """One transaction. A request that is refused changes nothing, and the others go on."""
    with ledger.writing():
        pad = Pad(ledger, match_id)
        before, by_judge = pad.match, is_owner and pad.record.origin.judged_here
        run = [replace(one, stamp=replace(one.stamp, by_judge=by_judge)) for one in requests]
        receipts = _Run(pad, run).receipts()
        new = [entry.event for entry in pad.match.log[len(before.log) :]]
        # A correction that ends a match earlier leaves the later hands where they are.
        if before.provisional or any(isinstance(one, events.NewLine) for one in new):
            carry_over(pad, before)
        return pad.record, receipts


def submit_one(
    ledger: Ledger, match_id: str, request: Request, is_owner: bool = False
) -> tuple[Record, Receipt]:
    record, (receipt,) = submit(ledger, match_id, [request], is_owner)
    if receipt.refusal:
        raise receipt.refusal
    return record, receipt


class _Run:
    def __init__(self, pad: Pad, requests: Sequence[Request]) -> None:
        self._pad, self._requests = pad, requests
        self._receipts: dict[int, Receipt] = {}
        self._lines: dict[int, tuple[Event, Placing]] = {}
        self._length = len(pad.match.log)

    def receipts(self) -> list[Receipt]:
        # Removals go first, so that a hand typed again is not set against the one it replaces.
        for n, request in enumerate(self._requests):
            if request.does == "remove":
                self._take(n)
        self._line_up()
        for n in range(len(self._requests)):
            if n not in self._receipts:
                self._take(n)
        return [receipt for _, receipt in sorted(self._receipts.items())]

    def _line_up(self) -> None:
        record, writes = self._pad.record, {}
        # Decided on an empty pad: the device saw an older one, so only the rules may refuse it.
        blank = replace(record, match=Match(record.match.rules, record.match.names, []))
        for n, request in enumerate(self._requests):
            if request.does == "add" and request.stamp.author and not self._known(request):
                try:
                    if event := request.decide(blank):
                        writes[n] = self._write(request, event)
                except Refusal as refusal:
                    self._receipts[n] = Receipt("refused", refusal=refusal)
        if not writes:
            return
        taken = self._pad.ledger.repeated_by(record.id, self._requests[0].stamp.author)
        placings = line_up(record.match, list(writes.values()), taken)
        for (n, write), placing in zip(writes.items(), placings, strict=True):
            self._lines[n] = write.event, placing

    def _take(self, n: int) -> None:
        request = self._requests[n]
        if self._known(request):
            self._receipts[n] = Receipt("unchanged")
            return
        try:
            line = self._lines.get(n)
            self._receipts[n] = self._pad.put(*line) if line else self._decide_now(request)
        except Refusal as refusal:
            self._receipts[n] = Receipt("refused", refusal=refusal)
            return
        self._note(request.stamp.request, request.stamp.author, line[1].twin if line else None)

    def _decide_now(self, request: Request) -> Receipt:
        pad = self._pad
        event = self._withdrawal(request) if request.withdraws else request.decide(pad.record)
        if event is None:
            return Receipt("unchanged")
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

    def _known(self, request: Request) -> bool:
        return self._pad.ledger.knows(self._pad.record.id, request.stamp.request)

    def _note(self, request: str | None, author: str, repeats: int | None) -> None:
        if request is not None:
            self._pad.ledger.note_request(self._pad.record.id, request, author, repeats)
