"""Merge players' own pips into a hand. Only two numbers for one player are asked about."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace

from tranque.app.match.writing.pad import Pad, Receipt
from tranque.scoring.match.events import Answered, PipsLeft, Stamp
from tranque.scoring.match.lineup import Placing
from tranque.scoring.match.state import Match, in_words
from tranque.scoring.messages import Conflict, Message

_TAKEN = Message(
    "number_taken",
    "The pad has other pips already. {line}. Correct that hand instead.",
    "La libreta ya tiene otros puntos. {line}. Corrige esa mano.",
)
_BY_WEIGHT = ("unchanged", "repeated", "written", "asked")


@dataclass(frozen=True)
class Leftovers:
    """One write. With `corrects`, its author means to replace the numbers that they have seen."""

    left: Sequence[PipsLeft]
    corrects: bool = False


def put_leftovers(
    pad: Pad, write: Leftovers, stamp: Stamp, unseen: AbstractSet[int] = frozenset()
) -> Receipt:
    """An entry for each player. The receipt is of the one that needs most attention."""
    match = pad.match
    # Undo finds a write's entries by their request.
    stamp = replace(stamp, request=stamp.request or f"left-{len(match.log) + 1}", fills=None)
    placings = [_placing(match, left, write.corrects, stamp, unseen) for left in write.left]
    settled = [
        question
        for left, placing in zip(write.left, placings, strict=True)
        for question in _settled(match, left, write.corrects, placing, unseen)
    ]
    asked = sum(len(one.rivals) for one in placings)
    pad.check_room(len(settled) + len(placings) + asked, asked)
    receipts = [pad.put(Answered(one, "pad"), Placing(stamp)) for one in settled]
    receipts += map(pad.put, write.left, placings)
    receipt = max(receipts, key=lambda one: _BY_WEIGHT.index(one.what))
    return Receipt("unchanged") if receipt.what == "repeated" and not stamp.author else receipt


def _placing(
    match: Match, left: PipsLeft, corrects: bool, stamp: Stamp, unseen: AbstractSet[int]
) -> Placing:
    round_ = match.rounds[left.number - 1]
    cell, asked = round_.left.get(left.side), round_.in_question.get(left.side, {})
    if not cell:
        return Placing(stamp)
    if cell.pips == left.pips:
        return Placing(stamp, twin=cell.entry.number)
    is_own = bool(stamp.author) and cell.entry.stamp.author == stamp.author
    if is_own or (corrects and cell.entry.number not in unseen):
        return Placing(stamp)
    # What has been corrected since, or is asked about already, is not asked about again.
    known = [(match.versions.questions[n].held, held) for n, held in asked.items()]
    for entry, said in known if corrects else [*known, *zip(cell.entries, cell.said, strict=True)]:
        if said.pips == left.pips:
            return Placing(stamp, twin=entry.number)
    if not stamp.author:
        raise Conflict(_TAKEN(line=in_words(cell.said[-1], match.rules, match.names)))
    return Placing(stamp, rivals=(cell.entry.number,))


def _settled(
    match: Match, left: PipsLeft, corrects: bool, placing: Placing, unseen: AbstractSet[int]
) -> list[int]:
    """The questions about that player which this write leaves with nothing to ask."""
    author, counts = placing.stamp.author, not (placing.twin or placing.rivals)
    found = []
    for number, held in match.rounds[left.number - 1].in_question.get(left.side, {}).items():
        entry = match.versions.questions[number].held
        taken_back = bool(author) and entry.stamp.author == author and held.pips != left.pips
        overruled = corrects and entry.number not in unseen and placing.twin != entry.number
        if taken_back or overruled or (counts and held.pips == left.pips):
            found.append(number)
    return found
