"""Which entries of a log count, in what order, and which wait for an answer."""

from dataclasses import dataclass
from math import inf

from tranque.scoring.match import events
from tranque.scoring.match.events import Entry, standing
from tranque.scoring.match.timing import NEAR_SECONDS


@dataclass(frozen=True)
class Question:
    """`held` does not count yet. `rival` may be another version of it."""

    asked: events.Questioned
    held: Entry
    rival: Entry | None


class Versions:
    """An answer that drops one version puts the other in its place, in other questions too."""

    def __init__(self, log: list[Entry]) -> None:
        self._entries = {entry.number: entry for entry in standing(log)}
        self._successors: dict[int, int | None] = {}
        self.places = _places(log)
        self.answers: dict[int, events.Keep] = {}
        self.chosen_at: dict[int, int] = {}  # the answer that let a held entry count
        for entry in self._entries.values():
            if isinstance(entry.event, events.Answered):
                self._answer(entry.event, entry.number)
        self.questions = {
            number: question for number in self._entries if (question := self._question(number))
        }
        self.held: dict[int, list[int]] = {}  # each entry's open questions
        for number, question in self.questions.items():
            self.held.setdefault(question.held.number, []).append(number)
        gone = {entry.stamp.fills for entry in self._entries.values()} | set(self._successors)
        kept = [entry for entry in self._entries.values() if entry.number not in gone]
        self.counted = [entry for entry in kept if entry.number not in self.held]
        self.in_order = sorted(kept, key=lambda entry: self.places[entry.number])
        self.in_doubt = {entry.number for entry in kept if isinstance(entry.event, events.LeftOpen)}
        for question in self.questions.values():
            self.in_doubt |= {line_of(one) for one in (question.held, question.rival) if one}

    def current(self, number: int | None) -> Entry | None:
        """The entry, or the version that has taken its place."""
        while number in self._successors:
            number = self._successors[number]
        return self._entries.get(number or 0)

    def replaced_by(self, number: int) -> tuple[int, ...]:
        """The versions that answers have dropped in favour of this entry."""
        kept = self._entries.get(number)
        return tuple(one for one in self._successors if kept and self.current(one) is kept)

    def _question(self, number: int) -> Question | None:
        entry = self._entries.get(number)
        if not (entry and isinstance(entry.event, events.Questioned)) or number in self.answers:
            return None
        held, rival = self.current(entry.event.target), self.current(entry.event.rival)
        if held and not rival and entry.event.cause == "two_versions":
            rival = self._other_version_of(held)
        return Question(entry.event, held, rival) if held and held is not rival else None

    def _other_version_of(self, held: Entry) -> Entry | None:
        """For a hand whose rival has been taken back: another author's, made at that time."""
        hands = [
            entry
            for entry in (
                self._entries.values() if isinstance(held.event, events.HandPlayed) else ()
            )
            if isinstance(entry.event, events.HandPlayed) and entry.number not in self._successors
            if entry.stamp.author != held.stamp.author and abs(entry.age - held.age) <= NEAR_SECONDS
        ]
        return min(hands, key=lambda entry: abs(entry.age - held.age), default=None)

    def _answer(self, answer: events.Answered, number: int) -> None:
        if not (question := self._question(answer.target)):
            return
        held, rival = question.held.number, question.rival.number if question.rival else None
        self.answers[answer.target] = answer.keep
        if answer.keep == "pad":
            self._successors[held] = rival
            return
        self.chosen_at[held] = number
        if answer.keep == "write" and rival:
            self._successors[rival], self.places[held] = held, self.places[rival]


def line_of(entry: Entry) -> int:
    """The entry itself, or the hand that it corrects."""
    return entry.event.target if isinstance(entry.event, events.HandEdited) else entry.number


def _places(log: list[Entry]) -> dict[int, tuple[float, int]]:
    """The pad is in the order that entries were made. One that does not say when goes last."""
    places: dict[int, tuple[float, int]] = {}
    latest = -inf
    for entry in log:
        age = max(entry.stored, latest) if entry.stamp.when is None else entry.age
        places[entry.number] = places.get(entry.stamp.fills or 0, (age, entry.number))
        latest = max(latest, age)
    return places
