"""Move lines between a match and the next, when its end proves to be elsewhere."""

from collections.abc import Set as AbstractSet
from dataclasses import replace

from tranque.app.match.writing.pad import Pad
from tranque.app.match.writing.series import Series
from tranque.scoring.match import events
from tranque.scoring.match.allowed import under_other_rules
from tranque.scoring.match.events import Entry, Stamp, retargeted
from tranque.scoring.match.lineup import could_repeat, line_up
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match, in_words
from tranque.scoring.messages import Conflict, Message

# How the request of a rematch begins, if it was started here and not by people.
_CARRIED, _GIVEN = "carried-from-", "given-by-"

_NO_NEXT_MATCH = Message(
    "no_next_match",
    "A tournament's hand counts only in its own match.",
    "Una mano de un torneo solo cuenta en su propia partida.",
)
_QUEUE_GOES_FIRST = Message(
    "queue_goes_first",
    "The queue says who plays next. Start this table's next match first.",
    "La cola dice quién juega ahora. Primero empieza la próxima partida de esta mesa.",
)
_OTHER_PLAYERS = Message(
    "other_players",
    "That was entered during an earlier match, of other players. Discard it, and correct that"
    " match in History.",
    "Eso se anotó durante una partida anterior, de otros jugadores. Descártalo, y corrige esa"
    " partida en Historial.",
)


def name_of_entry(pad: Pad, entry: Entry) -> str:
    """The request under which an entry is found once it has moved."""
    return entry.stamp.request or f"{pad.record.id}-{entry.number}"


def give_to_the_next(series: Series, entry: Entry) -> None:
    """To the later match that was in play by then. If there was none, to a rematch."""
    first = series.pads[0]
    age, name = first.match.versions.places[entry.number][0], name_of_entry(first, entry)
    if any(index for index, _ in series.copies_of(name)):
        return  # the answer was undone, and is given again
    index = max(series.in_play_at(age), 1)
    last = series.pads[-1]
    event = under_other_rules(
        first.match.as_corrected(entry), series.pads[min(index, len(series.pads) - 1)].match.rules
    )
    stamp = Stamp(entry.stamp.author, request=name, age=age)
    while True:
        if index == len(series.pads):
            if not (last.record.origin.allows_rematch and last.is_current):
                raise Conflict(_NO_NEXT_MATCH)
            if last.ledger.queue_needs(last.record):
                raise Conflict(_QUEUE_GOES_FIRST)
            _add_a_rematch(series, _GIVEN)
        pad = series.pads[index]
        write = pad.from_elsewhere(event, stamp, series.starts[index])
        # People have said that it counts, so it is set only against what may be the same line.
        alike = {n for n in write.unseen if could_repeat(pad.match, write, pad.match.log[n - 1])}
        taken = pad.ledger.repeated_by(pad.record.id, stamp.author)
        (placing,) = line_up(pad.match, [replace(write, unseen=alike)], taken)
        is_over = pad.match.end is not None and age > series.starts[index] + pad.match.end
        if placing.twin or placing.rivals or not is_over:
            break
        index += 1
    # The screens name the players of the table's latest match.
    rules = pad.match.rules
    as_shown = in_words(event, rules, last.match.names)
    if not placing.twin and in_words(event, rules, pad.match.names).en != as_shown.en:
        raise Conflict(_OTHER_PLAYERS)
    receipt = pad.put(event, placing, approved=True)
    pad.ledger.note_request(pad.record.id, name, stamp.author, placing.twin)
    _move_the_repeats(first, entry.number, pad, receipt.entry)


def follow_the_ends(series: Series, before: list[Match]) -> None:
    """`before` has the matches as they were. Each in turn may now end earlier, or not at all."""
    index = 0
    while index < len(series.pads) and series.pads[index].record.origin.allows_rematch:
        pad = series.pads[index]
        if pad.match.rules.lowest_wins:  # its hands are numbered, so none is another match's
            break
        earlier = before[index] if index < len(before) else Match(pad.match.rules, {}, [])
        new = [entry.event for entry in pad.match.log[len(earlier.log) :]]
        took_back = bool(new) and _take_back(series, index)
        # A correction that ends a match earlier leaves the later hands where they are.
        if took_back or earlier.provisional or any(isinstance(one, events.NewLine) for one in new):
            _carry_over(series, index, earlier)
        index += 1


def _carry_over(series: Series, index: int, before: Match) -> None:
    """The lines after the end go to the next match, unless people began that one after them.

    They also stay, uncounted, if a night's queue says who plays next.
    """
    pad = series.pads[index]
    if not (pad.match.winner and (moving := _after_the_end(pad.match, before))):
        return
    if pad.is_current and not pad.ledger.queue_needs(pad.record):
        _add_a_rematch(series, _CARRIED)
    if _was_started_here(series, index + 1, _CARRIED, _GIVEN):
        _move(series, index, index + 1, moving)


def _take_back(series: Series, index: int) -> bool:
    """Undo a carry-over whose match proves not to be over, while its rematch is still in play."""
    pad, last = series.pads[index], series.pads[-1]
    if pad.match.winner or pad.match.provisional or last.match.winner or not last.is_current:
        return False
    if index + 2 != len(series.pads) or not _was_started_here(series, index + 1, _CARRIED):
        return False
    lines = {line.event for line in last.match.lines} | {one.event for one in last.match.open_lines}
    _move(series, index + 1, index, lines | set(last.match.versions.held))
    pad.ledger.withdraw(last.record)
    pad.ledger.resume(pad.record.id)
    del series.pads[-1], series.starts[-1]
    return True


def _after_the_end(match: Match, before: Match) -> set[int]:
    """The lines that have stopped counting, with the open lines and versions among them."""
    void = {line.event for line in before.lines if not line.counted}
    moving = {line.event for line in match.lines if not line.counted} - void
    end, questions = sum(line.counted for line in match.lines), match.versions.questions
    # A line that is already asked about for being late waits for its own answer.
    late = {one.held.number for one in questions.values() if one.asked.cause != "two_versions"}
    for line in match.open_lines if moving or not before.winner else ():
        held = questions[line.event].held.number if line.event in questions else line.event
        if line.lines_before >= end and held not in late:
            moving |= {line.event, held}
    return moving


def _move(series: Series, origin: int, goal: int, moving: AbstractSet[int]) -> None:
    source, target, numbers = series.pads[origin], series.pads[goal], dict[int, int]()
    match, lead = source.match, series.starts[goal] - series.starts[origin]
    # Questions go last, as they point at the others.
    for entry in sorted(
        (one for one in match.versions.in_order if one.number in moving),
        key=lambda one: isinstance(one.event, events.Questioned),
    ):
        event = match.as_corrected(entry)
        if question := match.versions.questions.get(entry.number):
            rival = question.rival.number if question.rival else None
            event = replace(question.asked, target=question.held.number, rival=rival)
        if moved := retargeted(event, numbers):
            age, name = match.versions.places[entry.number][0], name_of_entry(source, entry)
            stamp = Stamp(entry.stamp.author, request=name, age=age)
            numbers[entry.number] = target.add(
                moved, target.from_elsewhere(moved, stamp, lead).stamp
            )
            _move_the_repeats(source, entry.number, target, numbers[entry.number])
    # An open line that one of them had filled goes too, or it would open again.
    for number in numbers:
        replaced = match.versions.replaced_by(number)
        filled = {match.log[one - 1].stamp.fills for one in (number, *replaced)}
        source.add(events.Struck(number, True, (*replaced, *sorted(filter(None, filled)))))


def _move_the_repeats(source: Pad, old: int, target: Pad, new: int | None) -> None:
    for request, author in source.ledger.repeats_of(source.record.id, old):
        source.ledger.note_request(source.record.id, request, author, None)
        source.ledger.note_request(target.record.id, request, author, new)


def _was_started_here(series: Series, index: int, *ways: str) -> bool:
    request = series.pads[index].record.request if index < len(series.pads) else None
    earlier = series.pads[index - 1].record.id
    return (request or "").startswith(tuple(way + earlier for way in ways))


def _add_a_rematch(series: Series, way: str) -> None:
    last = series.pads[-1]
    record, match = last.record, last.match
    request = f"{way}{record.id}-{len(match.log)}"
    started = last.ledger.start(
        Origin.CASUAL, record.preset, match.rules, match.names, record.table, request=request
    )
    series.append(Pad(last.ledger, started.id))
