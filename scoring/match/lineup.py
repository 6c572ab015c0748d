"""Line one writer's run of entries up against what the others have put on the pad."""

from collections.abc import Hashable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace
from math import inf

from tranque.scoring.game.rules import Rules
from tranque.scoring.match import events, timing
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.state import Match

CAMERA = events.CAMERA
NEAR_SECONDS = timing.NEAR_SECONDS
REPEAT_SECONDS = 90  # equal hands this close may be one, as people count slowly
ONE_PLAY_SECONDS = 10  # a side's scores in play this close are of one play
JUST_BEFORE = 0.001


@dataclass(frozen=True)
class Write:
    """`unseen` are the entries that its author did not know of."""

    event: Event
    stamp: Stamp
    unseen: AbstractSet[int] = frozenset()


@dataclass(frozen=True)
class Placing:
    """A write repeats its `twin`, is questioned beside its `rivals`, or else simply applies."""

    stamp: Stamp
    twin: int | None = None
    rivals: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Pair:
    write: int
    entry: int
    same: bool
    apart: float

    @property
    def near(self) -> bool:
        return self.apart <= NEAR_SECONDS

    @property
    def soon(self) -> bool:
        return self.apart <= (REPEAT_SECONDS if self.same else NEAR_SECONDS)

    @property
    def weight(self) -> float:
        """The weight of matching a write with an entry: certainty first, then closeness in time."""
        if self.same:
            likeness = 10_000 if self.near else 1000 if self.soon else 100
        else:
            likeness = 10 if self.near else 1
        return likeness + 1 / (1 + self.apart)


_Grid = list[list[_Pair | None]]  # a row for each write, a column for each entry


def line_up(match: Match, run: Sequence[Write], taken: AbstractSet[int] = set()) -> list[Placing]:
    """`taken` are entries that this author's earlier writes have already repeated."""
    run = _with_open_lines(match, run)
    placings = [Placing(write.stamp) for write in run]
    for subject in {_subject(write.event) for write in run} - {None}:
        writes = [n for n, write in enumerate(run) if _subject(write.event) == subject]
        entries = [
            entry
            for entry in match.versions.in_order
            if _subject(entry.event) == subject and entry.number not in taken
        ]
        grid = [[_pair(match, n, run[n], entry) for entry in entries] for n in writes]
        if subject != "hand":
            grid = _within_their_hands(match, run, grid)
        for pair in _with_leftovers(_best_in_order(grid), grid):
            placings[pair.write] = _placed(placings[pair.write], pair)
    return _in_their_places(match, placings)


def is_alike(first: Event, second: Event, rules: Rules) -> bool:
    hands = events.HandPlayed | events.HandEdited
    if isinstance(first, hands) and isinstance(second, hands):
        return first.hand.pays_the_same_as(second.hand, rules)
    return first == second


def is_near(stamp: Stamp, entry: Entry) -> bool:
    return stamp.when is not None and abs(stamp.when - entry.age) <= NEAR_SECONDS


def could_repeat(match: Match, write: Write, entry: Entry) -> bool:
    return is_near(write.stamp, entry) or _say_the_same(match, write.event, entry)


def _within_their_hands(match: Match, run: Sequence[Write], grid: _Grid) -> _Grid:
    """A pass or a penalty belongs to its hand, and is no version of one in another hand.

    One that is soon after the other may still be it, entered after its hand had ended.
    """
    on_the_pad = [match.versions.places[line.event][0] for line in match.hands]
    on_the_pad += [match.log[line.event - 1].age for line in match.open_lines if line.hand_number]
    in_the_run = [one.stamp.when for one in run if isinstance(one.event, events.HandPlayed)]

    def may_be_one(pair: _Pair) -> bool:
        write = run[pair.write]
        if write.stamp.when is None or write.stamp.fills or not pair.apart:
            return True
        first, last = sorted((write.stamp.when, match.log[pair.entry - 1].age))
        ended = max(
            sum(age is not None and first < age < last for age in ages)
            for ages in (on_the_pad, in_the_run)
        )
        return ended <= pair.soon

    return [[pair if pair and may_be_one(pair) else None for pair in row] for row in grid]


def _with_open_lines(match: Match, run: Sequence[Write]) -> list[Write]:
    """A write fills a line that the camera opened at that time, unknown to its author."""
    lines = [one for one in match.versions.in_order if isinstance(one.event, events.LeftOpen)]
    filling = list(run)
    for line in lines:
        assert isinstance(line.event, events.LeftOpen)
        for n, write in enumerate(filling):
            fits = _subject(write.event) == line.event.kind and is_near(write.stamp, line)
            if fits and line.number in write.unseen and not write.stamp.fills:
                filling[n] = replace(write, stamp=replace(write.stamp, fills=line.number))
                break
    return filling


def _subject(event: Event) -> Hashable:
    """Only entries about the same thing can be versions of each other."""
    match event:
        case events.HandPlayed():
            return "hand"
        case events.PassBonus():
            return event.kind
        case events.EndsScored():
            return "ends", event.side
        case events.HandEdited():
            return event.target
    return type(event).__name__ if isinstance(event, events.NewLine) else None


def _pair(match: Match, n: int, write: Write, entry: Entry) -> _Pair | None:
    """None if the write and the entry cannot be about the same hand or pass."""
    ours, theirs, unseen = write.stamp, entry.stamp, entry.number in write.unseen
    apart = 0 if ours.when is None else abs(ours.when - entry.age)
    same = _say_the_same(match, write.event, entry)
    if same and isinstance(write.event, events.HandEdited) and write.event.evidence:
        return None  # it corrects seats, which the other entry does not
    if isinstance(write.event, events.HandEdited) or (ours.fills and ours.fills == theirs.fills):
        return _Pair(n, entry.number, same, 0) if unseen or ours.fills else None
    if ours.fills and (theirs.fills or theirs.author == CAMERA):
        return None
    of_another = bool(ours.author) and theirs.author not in ("", ours.author)
    soon = apart <= (REPEAT_SECONDS if same else NEAR_SECONDS)
    if isinstance(write.event, events.EndsScored):
        # A side scores many times in a hand, so only the time says that two are about one play.
        if apart <= ONE_PLAY_SECONDS and (unseen or (of_another and same)):
            return _Pair(n, entry.number, same, apart)
        if not (same and soon):
            return None
    if unseen and (soon or not ours.fills):
        return _Pair(n, entry.number, same, apart)
    if of_another and soon and isinstance(write.event, events.HandPlayed):
        return _Pair(n, entry.number, same, apart)
    # The same pass can truly come twice in a row, so it is asked about and not taken as a repeat.
    repeat = of_another and soon and same and apart <= NEAR_SECONDS
    return _Pair(n, entry.number, False, apart) if repeat else None


def _say_the_same(match: Match, event: Event, entry: Entry) -> bool:
    """A hand is the same as it was entered, and as it has been corrected."""
    return any(
        is_alike(event, one, match.rules) for one in (entry.event, match.as_corrected(entry))
    )


def _best_in_order(grid: _Grid) -> tuple[_Pair, ...]:
    """The matching of writes to entries that weighs most and keeps both in their order."""
    nothing: tuple[float, tuple[_Pair, ...]] = (0, ())
    above = [nothing] * (len(grid[0]) + 1)
    for row in grid:
        best = [nothing]
        for column, pair in enumerate(row):
            weight, pairs = above[column]
            paired = (weight + pair.weight, (*pairs, pair)) if pair else nothing
            best.append(max(above[column + 1], best[column], paired, key=lambda one: one[0]))
        above = best
    return above[-1][1]


def _with_leftovers(pairs: Sequence[_Pair], grid: _Grid) -> list[_Pair]:
    """Pair the writes and entries that are left unmatched, as possible rivals."""
    timely_writes = {one.write for one in pairs if one.near}
    timely_entries = {one.entry for one in pairs if one.near}
    paired = {one.write for one in pairs}
    alone = {one.entry for row in grid for one in row if one} - {one.entry for one in pairs}
    columns = {one.entry: column for row in grid for column, one in enumerate(row) if one}
    twins = [one for one in pairs if one.same and one.near]

    def may_differ(one: _Pair) -> bool:
        """Not with a line between them that both authors have."""
        sides = ((one.write < two.write, columns[one.entry] < columns[two.entry]) for two in twins)
        return one.entry in alone and all(ours == theirs for ours, theirs in sides)

    found = list(pairs)
    for row in grid:
        rivals = [
            one
            for one in row
            if one and one.write not in timely_writes and one.entry not in timely_entries
            if one not in pairs
            if one.soon or (one.write not in paired and (one.same or may_differ(one)))
        ]
        if rivals:
            found.append(replace(min(rivals, key=lambda one: one.apart), same=False))
    return found


def _placed(placing: Placing, pair: _Pair) -> Placing:
    if pair.same and pair.near:
        return replace(placing, twin=pair.entry)
    return replace(placing, rivals=(pair.entry, *placing.rivals))


def _in_their_places(match: Match, placings: list[Placing]) -> list[Placing]:
    """A new line goes between the twins of the writes around it, whatever two clocks said."""
    times = [match.versions.places[one.twin][0] if one.twin else None for one in placings]
    placed = []
    for n, placing in enumerate(placings):
        if placing.stamp.when is not None and not placing.twin:
            after = max((time for time in times[:n] if time is not None), default=-inf)
            before = min((time for time in times[n:] if time is not None), default=inf)
            age = min(max(placing.stamp.when, after), before - JUST_BEFORE)
            placing = replace(placing, stamp=replace(placing.stamp, age=age))
        placed.append(placing)
    return placed
