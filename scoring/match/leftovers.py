"""Hands in which each player's leftovers count against them, and come in one by one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from tranque.scoring.game.hand import Hand
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.match.events import Entry, Evidence, PipsLeft
from tranque.scoring.match.versions import Versions
from tranque.scoring.messages import Message

_HAND = Message("left", "Hand {number}: {left}", "Mano {number}: {left}")
_AGAINST = Message("", "{pips} for {name}", "{pips} para {name}")


@dataclass(frozen=True)
class Cell:
    """One player's pips in one hand. Of the `entries` that have said them, the last counts."""

    entries: tuple[Entry, ...]
    said: tuple[PipsLeft, ...]

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    @property
    def pips(self) -> int:
        return self.said[-1].pips

    @property
    def edited(self) -> bool:
        return any(one.pips != self.pips for one in self.said)

    @property
    def evidence(self) -> Evidence | None:
        return next((one.evidence for one in reversed(self.said) if one.evidence), None)


@dataclass(frozen=True)
class Round:
    """A hand, played or not. `in_question` has the questions that are open about each side."""

    number: int
    double: int
    left: dict[Side, Cell]
    waiting_for: list[Side]
    in_question: dict[Side, dict[int, PipsLeft]]

    @property
    def closed(self) -> bool:
        return not self.waiting_for

    @property
    def pips(self) -> dict[Side, int]:
        return {side: cell.pips for side, cell in self.left.items()}

    @property
    def event(self) -> int:
        """The entry that names its line: the first, which no correction changes."""
        return min(entry.number for cell in self.left.values() for entry in cell.entries)

    @property
    def hand(self) -> Hand:
        """Two can have 0, where one is left with the 0-0. Who went out is then not known."""
        out = [side for side, pips in self.pips.items() if not pips]
        return Hand(out[0] if len(out) == 1 else None, 0, "domino" if out else "tranque")


def rounds_of(versions: Versions, rules: Rules) -> list[Round]:
    """Every hand of the match. There are none where it is played to a target."""
    if not rules.hand_count:
        return []
    said = defaultdict[tuple[int, Side], list[tuple[Entry, PipsLeft]]](list)
    for entry in sorted(versions.counted, key=lambda e: versions.chosen_at.get(e.number, e.number)):
        if isinstance(left := entry.event, PipsLeft):
            said[left.number, left.side].append((entry, left))
    asked = defaultdict[int, dict[Side, dict[int, PipsLeft]]](dict)
    for number, question in versions.questions.items():
        if isinstance(left := question.held.event, PipsLeft):
            asked[left.number].setdefault(left.side, {})[number] = left
    rounds = []
    for number in range(1, rules.hand_count + 1):
        given = {side: said[number, side] for side in rules.all_sides}
        cells = {side: Cell(*zip(*one, strict=True)) for side, one in given.items() if one}
        waiting_for = [side for side in given if side not in cells]
        rounds.append(Round(number, rules.set + 1 - number, cells, waiting_for, asked[number]))
    return rounds


def going_with(versions: Versions, entry: Entry, undo: bool) -> list[int]:
    """Undo also takes the rest of the entry's write, and a removal the pips that it corrected."""
    if not isinstance(left := entry.event, PipsLeft):
        return []
    if undo:
        request = entry.stamp.request
        others = [one for one in versions.in_order if request and one.stamp.request == request]
    else:
        others = [
            one
            for one in (versions.counted if entry.number not in versions.held else ())
            if isinstance(other := one.event, PipsLeft)
            if (other.number, other.side) == (left.number, left.side)
        ]
    return [one.number for one in others if one.number != entry.number]


def left_in_words(number: int, left: Mapping[Side, int], rules: Rules, names: Names) -> Message:
    """Such as "Hand 3: 0 for Ana, 34 for Luis"."""
    each = [_AGAINST(pips=pips, name=name_of(side, names, rules)) for side, pips in left.items()]
    joined = Message("", ", ".join(one.en for one in each), ", ".join(one.es for one in each))
    return _HAND(number=number, left=joined)
