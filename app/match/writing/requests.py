"""Take one author's requests: each at most once, and all lined up against the pad together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tranque.app.match.writing.leftovers import Leftovers, put_leftovers
from tranque.app.match.writing.next_match import follow_the_ends, give_to_the_next, name_of_entry
from tranque.app.match.writing.pad import Pad, Receipt
from tranque.app.match.writing.series import Series
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
from tranque.scoring.match import actions, events
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.lineup import CAMERA, Placing, Write, is_near, line_up
from tranque.scoring.match.state import Match
from tranque.scoring.match.timing import age_at, clock_at
from tranque.scoring.messages import Refusal

Decide = Callable[[Record], Event | Leftovers | None]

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
    # The entry that it changes, and the same request for that entry under another number.
    about: "tuple[int, Callable[[int], Request]] | None" = None


def submit(
    ledger: Ledger, match_id: str, requests: Sequence[Request], is_owner: bool = False
) -> tuple[Record, list[Receipt]]:
    """One transaction. A request that is refused changes nothing, and the others go on."""
    with ledger.writing():
        pad = Pad(ledger, match_id)
        series, by_judge = Series(pad), is_owner and pad.record.origin.judged_here
        before = [one.match for one in series.pads]
        run = [replace(one, stamp=replace(one.stamp, by_judge=by_judge)) for one in requests]
        receipts = _Run(series, run).receipts()
        follow_the_ends(series, before)
        return pad.record, receipts


def submit_one(
    ledger: Ledger, match_id: str, request: Request, is_owner: bool = False
) -> tuple[Record, Receipt]:
    record, (receipt,) = submit(ledger, match_id, [request], is_owner)
    if receipt.refusal:
        raise receipt.refusal
    return record, receipt


class _Run:
    def __init__(self, series: Series, requests: Sequence[Request]) -> None:
        self._series, self._pad, self._requests = series, series.pads[0], requests
        self._receipts: dict[int, Receipt] = {}
        self._lines: dict[int, tuple[Pad, Event, Placing]] = {}
        self._length = len(self._pad.match.log)
        self._repeats: dict[Stamp, int | None] = {}  # the entry that a player's pips repeated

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
                    if isinstance(event := request.decide(blank), Event):
                        writes[n] = self._write(request, event)
                except Refusal as refusal:
                    self._receipts[n] = Receipt("refused", refusal=refusal)
        author = self._requests[0].stamp.author if writes else ""
        for n, (index, placing) in (self._series.line_up(writes, author) if writes else {}).items():
            self._lines[n] = self._series.pads[index], writes[n].event, placing

    def _take(self, n: int) -> None:
        request = self._requests[n]
        if self._known(request):
            self._receipts[n] = Receipt("unchanged")
            return
        line = self._lines.get(n)
        try:
            self._receipts[n] = line[0].put(*line[1:]) if line else self._decide_now(request)
        except Refusal as refusal:
            self._receipts[n] = Receipt("refused", refusal=refusal)
            return
        _note(
            self._pad, request.stamp.request, request.stamp.author, self._repeats.get(request.stamp)
        )
        if line and (line[2].twin or line[0] is not self._pad):
            _note(line[0], request.stamp.request, request.stamp.author, line[2].twin)

    def _decide_now(self, request: Request) -> Receipt:
        pad = self._pad
        if request.withdraws:
            return self._withdraw(request)
        if moved := self._where_it_went(request):
            pad, request = moved
            event = request.decide(pad.record)
            stamp = replace(request.stamp, made=None, age=None)
            return (
                pad.put(event, Placing(stamp)) if isinstance(event, Event) else Receipt("unchanged")
            )
        if (event := request.decide(pad.record)) is None:
            return Receipt("unchanged")
        if isinstance(event, Leftovers):
            write = self._write(request, event.left[0])
            receipt = put_leftovers(pad, event, write.stamp, write.unseen)
            self._repeats[request.stamp] = receipt.entry if receipt.what == "repeated" else None
            return receipt
        if request.does == "pass_on" and isinstance(event, events.Answered):
            give_to_the_next(self._series, pad.match.versions.questions[event.target].held)
        write = self._write(request, event)
        (placing,) = line_up(pad.match, [write]) if write.stamp.author else [Placing(write.stamp)]
        return pad.put(event, placing)

    def _where_it_went(self, request: Request) -> tuple[Pad, Request] | None:
        """For a change to a line that has since moved to a later match."""
        log = self._pad.match.log
        if not (request.about and request.about[0] <= len(log)):
            return None
        number, renumbered = request.about
        for index, entry in self._series.copies_of(name_of_entry(self._pad, log[number - 1])):
            if index:
                return self._series.pads[index], renumbered(entry.number)
        return None

    def _withdraw(self, request: Request) -> Receipt:
        """Only the author's own word goes: what another author has entered too stays, as theirs."""
        receipt, stamp = Receipt("unchanged"), replace(request.stamp, made=None, age=None)
        for index, entry in list(self._series.copies_of(request.withdraws)):
            pad = self._series.pads[index]
            counted = pad.match.versions.current(entry.number) == entry
            receipt = pad.put(events.Struck(entry.number, undo=True), Placing(stamp))
            if counted:
                _enter_its_repeats(pad, entry)
        for pad in self._series.pads:
            _note(pad, request.withdraws, stamp.author, None)
        return receipt

    def _write(self, request: Request, event: Event) -> Write:
        match, stamp = self._pad.match, request.stamp
        others = [
            entry for entry in match.log[: self._length] if entry.stamp.author != stamp.author
        ]
        seen = self._seen(request)
        unseen = {entry.number for entry in others if entry.number > seen}
        if isinstance(event, events.EndsScored) and stamp.author and stamp.when is None:
            stamp = replace(stamp, age=self._pad.record.age)  # only times tell two scores apart
        fills = stamp.fills if stamp.author else actions.open_hand(match, request.hand_number)
        left_open = [one for one in match.log if isinstance(one.event, events.LeftOpen)]
        if line := next((one for one in left_open if one.number == fills), None):
            stamp = replace(stamp, made=line.made, age=line.age, fills=line.number)
        elif isinstance(event, _TIMED) and stamp.when is not None:
            stamp = replace(self._timed(stamp, seen), fills=None)
        else:
            stamp = replace(stamp, made=None, age=None, fills=None)
        return Write(event, stamp, unseen)

    def _timed(self, stamp: Stamp, seen: int) -> Stamp:
        """With both of its times, as far as they can be true."""
        match, now = self._pad.match, self._pad.record.now
        age = age_at(stamp.made or 0, match.log, now) if stamp.age is None else stamp.age
        if stamp.author != CAMERA:
            # A phone's clock may lag, but it wrote after all that it had seen.
            known = (one for number, (one, _) in match.versions.places.items() if number <= seen)
            age = min(max(age, max(known, default=age)), self._series.now)
        return replace(stamp, made=clock_at(age, stamp.made, match.log, now), age=age)

    def _seen(self, request: Request) -> int:
        """Without `seen`, a hand's number says that its author had not seen that hand."""
        if request.seen is not None:
            return request.seen
        number, hands = request.hand_number, self._pad.match.hands
        later = (line.event - 1 for line in hands if number and line.hand_number >= number)
        return min(later, default=self._length)

    def _known(self, request: Request) -> bool:
        return self._pad.ledger.knows(self._pad.record.id, request.stamp.request)


def _note(pad: Pad, request: str | None, author: str, repeats: int | None) -> None:
    if request is not None:
        pad.ledger.note_request(pad.record.id, request, author, repeats)


def _enter_its_repeats(pad: Pad, withdrawn: Entry) -> None:
    """The other authors' writes that counted as this entry, as if it had never come."""
    age = pad.match.versions.places[withdrawn.number][0]
    for request, author in pad.ledger.repeats_of(pad.record.id, withdrawn.number):
        if isinstance(withdrawn.event, events.PipsLeft):
            again = put_leftovers(pad, Leftovers([withdrawn.event]), Stamp(author, request=request))
            _note(pad, request, author, again.entry if again.what == "repeated" else None)
            continue
        write = pad.from_elsewhere(withdrawn.event, Stamp(author, request=request, age=age))
        near = {n for n in write.unseen if is_near(write.stamp, pad.match.log[n - 1])}
        (placing,) = line_up(pad.match, [replace(write, unseen=near)])
        pad.put(write.event, placing)
        _note(pad, request, author, placing.twin)
