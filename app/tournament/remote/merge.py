"""Merge a table's log into the desk's, and give the table what it lacks."""

from dataclasses import replace

from tranque.app.match.writing.pad import Pad, Receipt
from tranque.app.store.codec import encode
from tranque.app.store.twins import Held, Twins
from tranque.app.tournament.remote.protocol import Written, event_of
from tranque.scoring.match import actions, events
from tranque.scoring.match.allowed import under_other_rules
from tranque.scoring.match.events import Entry, Event, Stamp, retargeted, standing
from tranque.scoring.match.lineup import Placing, Write, line_up
from tranque.scoring.match.timing import age_at
from tranque.scoring.messages import Forbidden


class Merge:
    def __init__(self, pad: Pad, twins: Twins, remote: str) -> None:
        self._pad, self._stored, self._remote = pad, twins, remote
        self._twins = twins.of(pad.record.id, remote)

    @property
    def counted(self) -> int:
        return len(self._twins)

    def take(self, entries: list[Written]) -> bool:
        """False if an entry needs the judge. Those after it wait with it."""
        run = [one for one in entries if one.number > self.counted]
        while run and run[0].copy_of and run[0].number == self.counted + 1:
            self._take(run.pop(0), None)
        placings = self._line_up(run)
        for written in run:
            if written.number != self.counted + 1:
                break
            try:
                self._take(written, placings.get(written.number))
            except Forbidden:
                held = Held(self._remote, written.model_dump_json())
                self._stored.hold(self._pad.record.id, held)
                return False
        return True

    def decide(self, written: Written, for_the_table: bool) -> None:
        """The entry goes on record either way, so that the table's log comes to the same."""
        pad = self._pad
        receipt = self._take(written, self._line_up([written]).get(written.number), True)
        if receipt.what == "asked" and receipt.entry:
            answer = events.Answered(receipt.entry + 1, "write" if for_the_table else "pad")
            pad.add(answer, Stamp(by_judge=True))
        elif receipt.what == "written" and receipt.entry and not for_the_table:
            pad.add(events.Struck(receipt.entry, undo=True), Stamp(by_judge=True))

    def renumbered(self, written: Written) -> Event | None:
        """The entry's event with the desk's numbers. None if it is not a table's to write."""
        match = self._pad.match
        event = retargeted(event_of(written), self._ours)
        if event is None or actions.is_the_judges(match, event):
            return None
        return under_other_rules(event, match.rules)

    def unsent(self) -> list[Written]:
        """The desk's new entries, with the numbers that they will get at the table."""
        theirs = {ours: number for number, ours in self._ours.items()}
        unsent: list[Written] = []
        for entry in (one for one in self._pad.match.log if one.number not in theirs):
            if (event := retargeted(entry.event, theirs)) is None:
                break
            kind, body = encode(event)
            theirs[entry.number] = self.counted + len(unsent) + 1
            stamp = replace(entry.stamp, fills=theirs.get(entry.stamp.fills or 0))
            unsent.append(
                Written(
                    number=entry.number, kind=kind, body=body, elapsed=entry.elapsed, stamp=stamp
                )
            )
        return unsent

    @property
    def _ours(self) -> dict[int, int]:
        return {theirs: ours for theirs, ours in self._twins.items() if ours}

    def _line_up(self, run: list[Written]) -> dict[int, Placing]:
        """Its new lines as they stand after the run's own undos and corrections."""
        match, own = self._pad.match, [one for one in run if not one.copy_of]
        log = standing([Entry(one.number, event_of(one)) for one in own])
        lines = {one.number: one.event for one in log if isinstance(one.event, events.NewLine)}
        for edit in (one.event for one in log):
            if isinstance(edit, events.HandEdited) and edit.target in lines:
                lines[edit.target] = events.HandPlayed(edit.hand)
        everything = {entry.number for entry in match.log}
        writes = {
            one.number: Write(
                under_other_rules(lines[one.number], match.rules),
                self._stamp(one),
                everything,
            )
            for one in sorted(own, key=lambda one: self._stamp(one).age or 0)
            if one.number in lines
        }
        placings = line_up(match, list(writes.values()), set(self._ours.values()))
        return dict(zip(writes, placings, strict=True))

    def _stamp(self, written: Written) -> Stamp:
        stamp, now = written.stamp, self._pad.record.now
        made = min(written.elapsed if stamp.made is None else stamp.made, now.clock)
        age = stamp.stored if stamp.when is None else stamp.age
        age = min(age_at(made, self._pad.match.log, now) if age is None else age, now.age)
        return Stamp(stamp.author, made, self._ours.get(stamp.fills or 0), age=age)

    def _take(self, written: Written, placing: Placing | None, decided: bool = False) -> Receipt:
        pad, stamp = self._pad, self._stamp(written)
        if written.copy_of:
            known = 0 < written.copy_of <= len(pad.match.log)
            receipt = Receipt("repeated", written.copy_of if known else None)
        elif event := self.renumbered(written):
            if placing:  # an open line may have come in this same run
                fills = placing.stamp.fills or stamp.fills
                placing = replace(placing, stamp=replace(placing.stamp, fills=fills))
            receipt = self._put(event, placing or self._place(event, stamp), decided)
        else:
            receipt = Receipt("unchanged")
        self._twins[written.number] = receipt.entry
        self._stored.add(pad.record.id, receipt.entry, self._remote, written.number)
        return receipt

    def _place(self, event: Event, stamp: Stamp) -> Placing:
        if not isinstance(event, events.HandEdited):
            return Placing(stamp)
        match = self._pad.match
        write = Write(event, stamp, {entry.number for entry in match.log})
        return line_up(match, [write], set(self._ours.values()))[0]

    def _put(self, event: Event, placing: Placing, decided: bool) -> Receipt:
        pad = self._pad
        if isinstance(event, events.Answered) and event.target in pad.match.versions.answers:
            # Both sides have answered, and the desk's answer stands in both logs.
            number = pad.add(event, placing.stamp)
            pad.add(events.Struck(number, undo=True))
            return Receipt("repeated", number)
        return pad.put(event, placing, approved=decided)
