"""The state of a match, as a pure function of its events."""

from dataclasses import dataclass, field, replace
from typing import Literal

from tranque.scoring.game.hand import Hand, Payout, payout
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.rules import FirstOpener, Rules
from tranque.scoring.game.seats import Direction, Seat, Side, players_of, seats_of
from tranque.scoring.match import events
from tranque.scoring.match.direction import direction_in
from tranque.scoring.match.events import Entry, Evidence
from tranque.scoring.match.leftovers import Round, left_in_words, rounds_of
from tranque.scoring.match.penalties import (
    FINE,
    LEAVES_A_TOUCHED_TILE,
    explain_penalty,
    penalty_for,
)
from tranque.scoring.match.salida import goes_round, next_opener, next_opening_tile
from tranque.scoring.match.streak import breakers
from tranque.scoring.match.versions import Versions
from tranque.scoring.messages import Message

WonBy = Literal["target", "time", "hands", "forfeit", "no-show"]  # only a desk says the last

PASSES = {
    "opening": Message(
        "opening_pass", "Opening pass. {points} for {name}", "Pase de salida. {points} para {name}"
    ),
    "all": Message(
        "all_pass", "Pase corrido. {points} for {name}", "Pase corrido. {points} para {name}"
    ),
}
_PASS_DROPPED = Message(
    "pass_dropped",
    "A pass bonus cannot win the match: no points for {name}",
    "Con un pase no se gana la partida: sin puntos para {name}",
)
_ENDS = Message(
    "ends", "The ends add up. {points} for {name}", "Suman las puntas. {points} para {name}"
)
_ADJUSTMENTS = {
    "caballeros": Message(
        "caballeros", "De caballeros: {points:+} for {name}", "De caballeros: {points:+} a {name}"
    ),
    "manual": Message(
        "adjustment", "Adjustment: {points:+} for {name}", "Ajuste: {points:+} a {name}"
    ),
    "total": Message("total", "Total: {points} for {name}", "Total: {points} para {name}"),
}
_REDEALS = {
    None: Message(
        "redeal", "New deal, with the same opener", "Se reparte otra vez, con la misma salida"
    ),
    "five-doubles": Message(
        "redeal", "New deal: a player drew five doubles", "Se reparte otra vez: cinco dobles"
    ),
    "no-double": Message(
        "redeal",
        "New deal: nobody drew the double that opens",
        "Se reparte otra vez: nadie tenía el doble de salida",
    ),
    "misdeal": Message("redeal", "New deal: a misdeal", "Se reparte otra vez: se repartió mal"),
}
_RULING = Message("ruling", "The judge rules{award}: {reason}", "El juez decide{award}: {reason}")
_AWARD = Message("", " {points:+} for {name}", " {points:+} a {name}")
_DISMISSED = Message(
    "dismissed", "The referee's finding is dismissed", "Se descarta lo que señaló el árbitro"
)
_TIME = Message("time", "Time is up", "Se acabó el tiempo")


@dataclass(frozen=True)
class Line:
    """One line of the score pad. It is not `counted` if the match was over by then."""

    event: int
    kind: str
    hand_number: int
    side: Side | None
    points: int
    message: Message
    counted: bool
    score: dict[Side, int]
    hand: Hand | None = None
    parts: dict[str, int] = field(default_factory=dict)
    evidence: Evidence | None = None
    edited: bool = False
    opener: Side | None = None  # of a hand, as the match had it
    opener_was_due: bool = False  # by the rules or a person's word, not only as it was seen
    opening_tile: FirstOpener | None = None  # of a hand that the rules open with a certain tile
    resets: bool = False  # the hand ended a streak, and all went back to 0
    left: dict[Side, int] | None = None  # of a hand in which each side's pips count against it


@dataclass(frozen=True)
class OpenLine:
    """A line that waits for an answer. `event` is its `LeftOpen` or `Questioned` entry."""

    event: int
    hand_number: int | None  # only a hand that the camera saw has one
    lines_before: int
    opener: Side | None
    premio: int = 0
    breakers: tuple[Side, ...] = ()


class Match:
    def __init__(self, rules: Rules, names: Names, log: list[Entry]) -> None:
        self.rules, self.names, self.log = rules, names, log
        self.score: dict[Side, int] = dict.fromkeys(rules.all_sides, 0)
        self.lines: list[Line] = []
        self.hands: list[Line] = []
        self.open_lines: list[OpenLine] = []
        self.next_hand = 1
        self.provisional = False  # an answer may change the total, so nobody can win on it
        self.winner: Side | None = None
        self.won_by: WonBy | None = None
        self.opener: Side | None = None
        self.opening_tile: FirstOpener | None = rules.first_opener
        self.direction: Direction = rules.direction  # as the latest followed hand went
        self.last_opener: Side | None = None  # of the hand just played
        self.warned: list[Seat] = []
        self.touched: list[Seat] = []
        self.opening_pass_paid = False
        self.clock_running = True
        self.calls_judge = False
        self._premios = list(rules.premios)
        self._have_won: set[Side] = set()  # since all were last at 0
        self._opener_is_due = self._opener_went_round = False
        self._edits: dict[int, Hand] = {}
        self._evidence: dict[int, Evidence] = {}
        self.versions = versions = Versions(log)
        for entry in versions.counted:
            if isinstance(entry.event, events.HandEdited):
                if entry.stamp.author != events.CAMERA:  # the camera's edits only add evidence
                    self._edits[entry.event.target] = entry.event.hand
                if entry.event.evidence:
                    self._evidence[entry.event.target] = entry.event.evidence
            elif isinstance(entry.event, events.Renamed):
                self.names = entry.event.names
        self.rounds = rounds_of(versions, rules)
        self._unwritten = [one for one in self.rounds if one.closed]
        # The hands and sides whose pips the match still needs, as its entries are gone through.
        self._to_come = {(one.number, side) for one in self.rounds for side in self.score}
        self.provisional = any(one.in_question for one in self.rounds)
        for entry in _as_they_happened(versions):
            self.provisional |= not self.winner and entry.number in versions.in_doubt
            if asking := versions.held.get(entry.number):
                self.open_lines += [self._open_line(one, None) for one in asking]
            else:
                self._apply(entry)
        if waiting := [one.number for one in self.rounds if not one.closed]:
            self.next_hand = waiting[0]

    @property
    def winners(self) -> list[Side]:
        """Where the lowest total wins, level sides share the win. `winner` is the first of them."""
        if self.won_by == "hands":
            return [side for side in self.score if self.score[side] == min(self.score.values())]
        return [self.winner] if self.winner else []

    @property
    def next_premio(self) -> int:
        return self._premios[0] if self._premios else 0

    @property
    def end(self) -> float | None:
        """Its age at the line that won it."""
        last = [line for line in self.lines if line.counted][-1:]
        return self.versions.places[last[0].event][0] if self.winner else None

    @property
    def shutout(self) -> bool:
        """A pollona, or zapato: the match was played out and the losers never scored."""
        scored = {line.side for line in self.lines if line.counted and line.points > 0}
        return self.won_by in ("target", "time") and scored == {self.winner} and not self.six_love

    @property
    def six_love(self) -> bool:
        """Under `streak` every win leaves a loser at 0, so none counts as a `shutout`."""
        return self.rules.streak and self.won_by in ("target", "time")

    @property
    def on_the_board(self) -> list[Side]:
        """For `streak`: the pairs that have points, or the players who have won a hand."""
        if self.rules.sides == "pairs":
            return [side for side, points in self.score.items() if points > 0]
        return [side for side in self.score if side in self._have_won]

    @property
    def breakers(self) -> tuple[Side, ...]:
        ends_a_streak = self.rules.streak and not self.winner
        return breakers(self.on_the_board, self.rules) if ends_a_streak else ()

    def name_of(self, side: Side) -> Message:
        return name_of(side, self.names, self.rules)

    def would_pay(self, hand: Hand, line: OpenLine | None = None) -> Payout:
        """As the next hand, or in an open line."""
        premio = line.premio if line else self.next_premio
        return payout(hand, self.rules, self.names, premio, (line or self).breakers)

    def out_of_time(self, elapsed: float) -> bool:
        return 0 < self.rules.minutes * 60 <= elapsed

    def with_entries(self, entries: list[Entry]) -> "Match":
        return Match(self.rules, self.names, [*self.log, *entries])

    def as_corrected(self, entry: Entry) -> events.Event:
        if isinstance(entry.event, events.HandPlayed):
            hand = self._edits.get(entry.number, entry.event.hand)
            return events.HandPlayed(hand, self._evidence.get(entry.number, entry.event.evidence))
        return entry.event

    def _apply(self, entry: Entry) -> None:
        match self.as_corrected(entry):
            case events.HandPlayed(hand, evidence):
                self._hand(entry, hand, evidence)
            case events.PipsLeft() as left:
                self._left(left)
            case events.EndsScored(side, points):
                message = _ENDS(points=points, name=self.name_of(side))
                self._write(entry, "ends", side, points, message)
            case events.PassBonus() as bonus:
                self._pass(entry, bonus)
            case events.Adjusted(side, points, reason):
                message = _ADJUSTMENTS[reason](points=points, name=self.name_of(side))
                self._write(entry, "adjustment", side, points, message)
            case events.Infraction(seat, offence):
                self._infraction(entry, seat, offence)
            case events.Redealt(reason=why):
                self._write(entry, "redeal", None, 0, _REDEALS[why])
                self.touched, self.opening_pass_paid = [], False
            case events.OpenerNamed(opener) if players_of(opener)[0] in self.rules.seats:
                self.opener, self._opener_is_due = opener, entry.stamp.author != events.CAMERA
                self._opener_went_round = False
            case events.TimeCalled():
                self._write(entry, "time", None, 0, _TIME)
                self._end_on_time()
            case events.Ruled(cites=None) as ruling:
                self._ruling(entry, ruling)
            case events.JudgeCalled(waiting):
                self.calls_judge = waiting
            case events.ClockSet(running):
                self.clock_running = running
            case events.LeftOpen(kind):
                number = self.next_hand if kind == "hand" else None
                self.open_lines.append(self._open_line(entry.number, number))
                if number:
                    self._end_hand(None)

    def _open_line(self, event: int, hand_number: int | None) -> OpenLine:
        row, premio = len(self.lines), self.next_premio
        return OpenLine(event, hand_number, row, self.opener, premio, self.breakers)

    def _write(
        self, entry: Entry, kind: str, side: Side | None, points: int, message: Message
    ) -> None:
        counted = self.winner is None
        if counted and side:
            self.score[side] += points
            if 0 < self.rules.target <= self.score[side] and not self.provisional:
                self.winner, self.won_by = side, "target"
        number = self.next_hand
        self.lines.append(
            Line(entry.number, kind, number, side, points, message, counted, dict(self.score))
        )

    def _hand(self, entry: Entry, hand: Hand, evidence: Evidence | None) -> None:
        paid = self.would_pay(hand)
        self._follow_the_direction(evidence)
        if paid.resets:
            self.score, self._have_won = dict.fromkeys(self.score, 0), set()
        elif hand.winner and not (hand.touched or self.winner):
            self._have_won.add(hand.winner)
        # A scoreless tie is written as 0 for the opener's side.
        side = hand.winner or (self.opener and self.rules.side_of(seats_of(self.opener)[0]))
        self._write(entry, "hand", side, paid.points, paid.message)
        self.lines[-1] = replace(
            self.lines[-1],
            hand=hand,
            parts=paid.parts,
            evidence=evidence,
            edited=entry.number in self._edits,
            opener=self.opener,
            opener_was_due=self._opener_is_due,
            opening_tile=self.opening_tile,
            resets=paid.resets,
        )
        self.hands.append(self.lines[-1])
        self._end_hand(hand)
        if self.out_of_time(entry.made):
            self._end_on_time()

    def _left(self, left: events.PipsLeft) -> None:
        """A closed hand's line stands where its first player's pips came, and in order."""
        while self._unwritten and self._unwritten[0].number <= left.number:
            self._closed(self._unwritten.pop(0))
        self._to_come.discard((left.number, left.side))
        if not (self._to_come or self.winner):
            self._end_on_hands()

    def _closed(self, round_: Round) -> None:
        left, hand, self.next_hand = round_.pips, round_.hand, round_.number + 1
        self.score = {side: total + left[side] for side, total in self.score.items()}
        words = left_in_words(round_.number, left, self.rules, self.names)
        line = Line(round_.event, "hand", round_.number, hand.winner, 0, words, True, {})
        edited = any(one.edited for one in round_.left.values())
        self.lines.append(
            replace(line, score=dict(self.score), hand=hand, left=left, edited=edited)
        )
        self.hands.append(self.lines[-1])

    def _follow_the_direction(self, evidence: Evidence | None) -> None:
        """Note the direction played. If it changes, the salida that it passed on is not binding."""
        direction = direction_in(evidence, self.rules.seats)
        if not evidence or direction in (None, self.direction):
            return
        self.direction, first = direction or self.direction, evidence["moves"][0]
        if self._opener_went_round:
            is_known = first.get("sure", True) and first["seat"] in self.rules.seats
            self.opener = first["seat"] if is_known else None
            self._opener_is_due = False

    def _end_hand(self, hand: Hand | None) -> None:
        """`hand` is None while its line is open."""
        if hand is None or hand.winner or self.rules.after_tie != "same":
            self._premios = self._premios[1:]
        self.last_opener, self.next_hand = self.opener, self.next_hand + 1
        self.opener = next_opener(self.opener, hand, self.rules, self.direction) if hand else None
        self._opener_went_round = bool(hand and goes_round(hand, self.rules))
        self.opening_tile = next_opening_tile(hand, self.rules) if hand else None
        self._opener_is_due = True
        self.touched, self.opening_pass_paid = [], False

    def _pass(self, entry: Entry, bonus: events.PassBonus) -> None:
        rules, side, kind = self.rules, bonus.side, bonus.kind
        name, points = self.name_of(side), rules.pass_points(kind, bonus.after_double)
        if kind == "opening":
            self.opening_pass_paid = True
            if not (self.opener and seats_of(self.opener)[0] in seats_of(side)):
                self.opener, self._opener_is_due = side, False
        if not rules.pass_bonus_can_win and self.score[side] + points >= rules.target:
            self._write(entry, "bonus", side, 0, _PASS_DROPPED(name=name))
        else:
            self._write(entry, "bonus", side, points, PASSES[kind](points=points, name=name))

    def _infraction(self, entry: Entry, seat: Seat, offence: events.Offence) -> None:
        penalty, side = penalty_for(offence, seat in self.warned), self.rules.side_of(seat)
        points = {"warning": 0, "fine": -FINE, "forfeit": -self.score[side]}[penalty]
        message = explain_penalty(penalty, offence, self.name_of(seat))
        self._write(entry, penalty, side, points, message)
        if penalty == "warning":
            self.warned.append(seat)
        if offence in LEAVES_A_TOUCHED_TILE and seat not in self.touched:
            self.touched.append(seat)
        if penalty == "forfeit" and self.winner is None:
            others = (other for other in self.score if other != side)
            self.winner, self.won_by = max(others, key=self.score.__getitem__), "forfeit"

    def _ruling(self, entry: Entry, ruling: events.Ruled) -> None:
        side, points, winner, won_by = ruling.side, ruling.points, self.winner, self.won_by
        award = _AWARD(points=points, name=self.name_of(side)) if side else ""
        reopens = ruling.after_the_end and winner
        if reopens:
            self.winner = self.won_by = None
        self._write(entry, "ruling", side, points, _RULING(reason=ruling.reason, award=award))
        if reopens and won_by == "hands":
            self._end_on_hands()
        elif reopens:
            first, second = sorted(self.score.values(), reverse=True)[:2]
            decided = first > second and (won_by == "time" or first >= self.rules.target)
            leader = max(self.score, key=self.score.__getitem__) if decided else None
            self.winner = winner if won_by == "forfeit" else leader
            self.won_by = won_by if self.winner else None

    def _end_on_hands(self) -> None:
        if not self.provisional:
            self.winner, self.won_by = min(self.score, key=self.score.__getitem__), "hands"

    def _end_on_time(self) -> None:
        """Sides that are level play one more hand."""
        first, second = sorted(self.score, key=self.score.__getitem__, reverse=True)[:2]
        if not (self.winner or self.provisional) and self.score[first] > self.score[second]:
            self.winner, self.won_by = first, "time"


def _as_they_happened(versions: Versions) -> list[Entry]:
    """A penalty for a finding is given after its hand, which may have been the match's last."""
    during: dict[int, list[Entry]] = {entry.number: [] for entry in versions.in_order}
    others = []
    for entry in versions.in_order:
        cites = entry.event.cites if isinstance(entry.event, events.Infraction) else None
        hand = versions.current(cites.hand) if cites else None
        if hand and isinstance(hand.event, events.HandPlayed) and hand.number in during:
            during[hand.number].append(entry)
        else:
            others.append(entry)
    return [one for entry in others for one in (*during[entry.number], entry)]


def in_words(event: events.Event, rules: Rules, names: Names) -> Message:
    """A line or a corrected hand by itself, without the premio or streak of its place."""
    if isinstance(event, events.HandPlayed | events.HandEdited):
        return payout(event.hand, rules, names).message
    if isinstance(event, events.PipsLeft):
        return left_in_words(event.number, {event.side: event.pips}, rules, names)
    if isinstance(event, events.Ruled) and event.cites:
        return _DISMISSED
    return Match(rules, names, [Entry(1, event)]).lines[0].message
