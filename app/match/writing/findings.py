"""The referee's findings in a match's hands, and what people have done about each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tranque.app.match.followed import followed_hand, has_moves
from tranque.app.store.record import Record
from tranque.scoring.game.seats import Seat, seats_of
from tranque.scoring.match import events
from tranque.scoring.match.events import Cited, Entry, Offence
from tranque.scoring.match.state import Line, Match
from tranque.scoring.messages import Conflict, Message, Missing, Refusal
from tranque.scoring.review.checks import Opening, review
from tranque.scoring.review.findings import Finding

_GONE = Message(
    "no_such_finding",
    "The referee no longer finds that. Look at the hand again.",
    "El árbitro ya no encuentra eso. Mira la mano otra vez.",
)
_OTHER_OFFENCE = Message(
    "other_offence",
    "That finding is about another player or another offence.",
    "Lo que señaló el árbitro es de otro jugador o es otra falta.",
)
_DEALT_WITH = Message(
    "dealt_with",
    "Somebody has already decided otherwise about that. Look at the hand again.",
    "Alguien ya decidió otra cosa sobre eso. Mira la mano otra vez.",
)
_NO_FAULT = "sin falta / no fault"  # a ruling needs a reason; a dismissal's is never shown


@dataclass(frozen=True)
class Case:
    """A finding in a hand on the pad. `played` tiles lay in the chain before its move."""

    line: Line
    finding: Finding
    played: int
    settled_by: Entry | None = None
    before_correction: bool = False  # the table has changed the seats since

    @property
    def key(self) -> str:
        """The same after a correction elsewhere in the hand, which can add or drop passes."""
        return f"{self.finding.kind}.{self.finding.seat}.{self.played}"

    @property
    def id(self) -> str:
        return f"{self.line.event}.{self.key}"

    @property
    def infraction(self) -> events.Infraction | None:
        seat, offence = self.finding.seat, self.finding.offence
        return offence and events.Infraction(seat, offence, Cited(self.line.event, self.key))


def opening_of(match: Match, line: Line) -> Opening:
    """What the match expected of this hand's first move, as far as it can be sure."""
    rules = match.rules
    side = line.opener if line.opener_was_due else None
    if line.opening_tile:
        return Opening(side, line.opening_tile)
    if not side:
        return Opening(None)
    place = bisect_left(match.hands, line.hand_number, key=lambda one: one.hand_number)
    # Where the salida goes round, one hand opened by another player leaves the later turns unclear.
    for earlier in (match.hands[n] for n in reversed(range(place))):
        hand = earlier.hand
        if hand and hand.winner and not hand.touched and rules.next_opener != "rotate":
            break
        if has_moves(earlier) and earlier.opener:
            first = followed_hand(earlier, rules).plays[0]
            return Opening(side if first.sure and first.seat in seats_of(earlier.opener) else None)
    return Opening(side)


def cases_in(record: Record) -> list[Case]:
    """For every followed hand on the pad, in order."""
    match = record.match
    cases: dict[str, Case] = {}
    edits: dict[int, list[Entry]] = defaultdict(list)
    for entry in match.versions.counted:
        if isinstance(entry.event, events.HandEdited):
            edits[entry.event.target].append(entry)
    for line in filter(has_moves, match.hands):
        found = list(_found_in(match, line))
        if record.origin.in_tournament and (
            uncorrected := _before_the_tables_corrections(match, line, edits[line.event])
        ):
            found += [replace(one, before_correction=True) for one in _found_in(match, uncorrected)]
        for case in found:
            cases.setdefault(case.id, replace(case, line=line))
    return _settled(match, cases)


def penalise(record: Record, finding: str, seat: Seat, offence: Offence) -> events.Event | None:
    case = _case(record, finding)
    if (seat, offence) != (case.finding.seat, case.finding.offence):
        raise Refusal(_OTHER_OFFENCE)
    return _unless_settled(case, case.infraction)


def dismiss(record: Record, finding: str) -> events.Event | None:
    case = _case(record, finding)
    return _unless_settled(case, events.Ruled(_NO_FAULT, cites=Cited(case.line.event, case.key)))


def _case(record: Record, finding: str) -> Case:
    for case in cases_in(record):
        if case.id == finding:
            return case
    raise Missing(_GONE)


def _unless_settled(case: Case, event: events.Event | None) -> events.Event | None:
    if case.settled_by is None:
        return event
    if type(case.settled_by.event) is not type(event):
        raise Conflict(_DEALT_WITH)
    return None


def _found_in(match: Match, line: Line) -> Iterator[Case]:
    followed = followed_hand(line, match.rules)
    moves, opening = followed.moves, opening_of(match, line)
    for finding in review(moves, followed.hands, match.rules, opening, followed.unseen):
        yield Case(line, finding, sum(bool(move.tile) for move in moves[: finding.move - 1]))


def _before_the_tables_corrections(match: Match, line: Line, edits: list[Entry]) -> Line | None:
    """The hand before players corrected its seats, so that they cannot hide a finding."""
    seen = match.log[line.event - 1].event
    evidence = seen.evidence if isinstance(seen, events.HandPlayed) else None
    for entry in edits:
        if isinstance(entry.event, events.HandEdited) and (entry.stamp.by_judge or not evidence):
            evidence = entry.event.evidence or evidence
    uncorrected = replace(line, evidence=evidence)
    return uncorrected if evidence != line.evidence and has_moves(uncorrected) else None


def _settled(match: Match, cases: dict[str, Case]) -> list[Case]:
    """An infraction that was entered by hand, in that hand or just after it, settles one too."""
    by_hand = []
    for entry in match.versions.in_order:
        if not isinstance(event := entry.event, events.Infraction | events.Ruled):
            continue
        hand = match.versions.current(event.cites.hand) if event.cites else None
        if hand and event.cites and (name := f"{hand.number}.{event.cites.finding}") in cases:
            cases[name] = replace(cases[name], settled_by=entry)
        elif isinstance(event, events.Infraction) and not event.cites:
            by_hand.append((entry, event))
    numbers = {line.event: line.hand_number for line in match.lines}
    in_hand: dict[int, list[str]] = defaultdict(list)
    for name, case in cases.items():
        in_hand[case.line.hand_number].append(name)
    for entry, event in by_hand:
        number = numbers.get(entry.number, 0)
        offence = "pass-by-mistake" if event.offence == "pass-on-purpose" else event.offence
        alike = [
            case
            for case in (cases[name] for name in in_hand[number - 1] + in_hand[number])
            if not case.settled_by
            and (case.finding.seat, case.finding.offence) == (event.seat, offence)
        ]
        if alike:
            cases[alike[-1].id] = replace(alike[-1], settled_by=entry)
    return list(cases.values())
