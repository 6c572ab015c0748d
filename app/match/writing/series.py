"""A match and those that followed it at its table, on one line of time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tranque.app.match.writing.pad import Pad
from tranque.scoring.match.events import Entry, standing
from tranque.scoring.match.lineup import NEAR_SECONDS, Placing, Write, is_near, line_up

_MOST_FOLLOWING = 12  # matches: more than an evening's


class Series:
    """Ages are the first match's. `starts` has the age at which each of the `pads` began."""

    def __init__(self, first: Pad) -> None:
        self.pads, self.starts = [first], [0.0]
        ledger, record = first.ledger, first.record
        following = ledger.following(record, _MOST_FOLLOWING)
        for match_id in following if record.origin.allows_rematch else ():
            if not (pad := Pad(ledger, match_id)).record.origin.allows_rematch:
                break
            self.append(pad)

    def append(self, pad: Pad) -> None:
        self.starts.append(self.starts[-1] + pad.ledger.lead_of(self.pads[-1].record, pad.record))
        self.pads.append(pad)

    @property
    def now(self) -> float:
        """The latest that any match knows of, as a reboot loses each the time since its end."""
        ages = (pad.record.age for pad in self.pads)
        return max(map(sum, zip(self.starts, ages, strict=True)))

    def in_play_at(self, age: float | None) -> int:
        """The index of the match that was being played."""
        index = 0
        while age is not None and index + 1 < len(self.pads) and age > self._end_of(index):
            index += 1
        return index

    def _end_of(self, index: int) -> float:
        """Its winning line, or else the start of the next, whose first lines may be older."""
        match, following = self.pads[index].match, self.pads[index + 1].match
        lines = (following.versions.places[line.event][0] for line in following.lines)
        end = self.starts[index + 1] + min(0, min(lines, default=NEAR_SECONDS) - NEAR_SECONDS)
        return end if match.end is None else min(end, self.starts[index] + match.end)

    def line_up(self, run: Mapping[int, Write], author: str) -> dict[int, tuple[int, Placing]]:
        """Each write's match and placing. One that meets no other entry stays with the first."""
        rules = self.pads[0].match.rules
        alike = [index for index, pad in enumerate(self.pads) if pad.match.rules == rules]
        # Repeats are found first, so that none is taken for a rival in an earlier match.
        repeats: dict[int, int] = {}
        for index in alike if len(alike) > 1 else ():
            for n, placing in self._placings(index, run, author).items():
                if placing.twin and (
                    n not in repeats or index == self.in_play_at(run[n].stamp.age)
                ):
                    repeats[n] = index
        placed: dict[int, tuple[int, Placing]] = {}
        left = dict(run)
        for index in alike:
            here = {n: write for n, write in left.items() if repeats.get(n, index) == index}
            for n, placing in self._placings(index, here, author).items():
                if placing.twin or placing.rivals or _fills_a_line(self.pads[index], placing):
                    placed[n] = index, placing
                    del left[n]
                elif not index:
                    placed[n] = 0, placing
        return {n: placed.get(n, (0, Placing(write.stamp))) for n, write in run.items()}

    def _placings(self, index: int, run: Mapping[int, Write], author: str) -> dict[int, Placing]:
        pad = self.pads[index]
        if not (writes := {n: one for n in run if (one := self._as_seen_in(index, run[n]))}):
            return {}
        taken = pad.ledger.repeated_by(pad.record.id, author)
        return dict(zip(writes, line_up(pad.match, list(writes.values()), taken), strict=True))

    def _as_seen_in(self, index: int, write: Write) -> Write | None:
        """Outside the match that was in play, a write meets only entries that are close to it."""
        stamp, home = write.stamp, self.in_play_at(write.stamp.age)
        if index:
            if stamp.age is None:
                return None
            write = self.pads[index].from_elsewhere(write.event, stamp, self.starts[index])
        if index == home:
            return write
        log = self.pads[index].match.log
        near = {number for number in write.unseen if is_near(write.stamp, log[number - 1])}
        return replace(write, unseen=near) if near or index < home else None

    def copies_of(self, request: str | None) -> Iterator[tuple[int, Entry]]:
        """The entries that stand for a write, each with the index of its match."""
        for index, pad in enumerate(self.pads):
            for entry in standing(pad.match.log):
                if request is not None and entry.stamp.request == request:
                    yield index, entry


def _fills_a_line(pad: Pad, placing: Placing) -> bool:
    return any(line.event == placing.stamp.fills for line in pad.match.open_lines)
