"""A match, the same for the API and for exports."""

from functools import partial
from typing import Literal

from tranque.app.match.followed import has_moves
from tranque.app.match.views.leftovers import LeftRound, TwoNumbers, round_view, two_numbers
from tranque.app.match.views.result import HandFacts
from tranque.app.schemas import Schema, Text
from tranque.app.store.record import Record, Score
from tranque.scoring.game.hand import most_pips
from tranque.scoring.game.names import seated_twice
from tranque.scoring.game.offers import Feature, not_offered
from tranque.scoring.game.rules import FirstOpener, Rules
from tranque.scoring.game.seats import ALL_SEATS, PAIRS, Direction, Seat, Side
from tranque.scoring.match import events
from tranque.scoring.match.actions import own_versions
from tranque.scoring.match.authority import kept_for_the_desk
from tranque.scoring.match.leftovers import going_with, left_in_words
from tranque.scoring.match.lineup import is_alike
from tranque.scoring.match.salida import shuffler
from tranque.scoring.match.state import Line, Match, OpenLine, in_words
from tranque.scoring.match.versions import line_of
from tranque.scoring.messages import Message

QuestionCause = events.Cause | Literal["camera", "stopped"]
QuestionKind = events.Kind | Literal["correction", "extra", "left"]

_WRITES_NAMED = 20  # so that a phone whose answer was lost does not show its write twice

_CHANGES: dict[type, Message] = {
    events.HandEdited: Message("edit", "The correction of a hand", "La corrección de una mano"),
    events.Struck: Message("removal", "The removal of a line", "El borrado de un apunte"),
    events.Answered: Message("answer", "The answer to a question", "La respuesta a una pregunta"),
    events.OpenerNamed: Message("opener", "Who opens", "Quién sale"),
}
_KINDS: dict[type, QuestionKind] = {events.HandPlayed: "hand", events.HandEdited: "correction"}
_BLANKS: dict[Side, str] = {side: f"<{side}>" for side in (*PAIRS, *ALL_SEATS)}


class LineView(Schema):
    """A line of the pad. It is not `counted` if the match was over by then."""

    event: int
    kind: str
    number: int
    side: Side | None
    points: int
    counted: bool
    score: dict[Side, int]
    explanation: Text
    row: int


class HandLine(HandFacts, LineView):
    """`replay` says that its moves are known. One that `resets` sent all back to 0.

    Under `lowest_wins`, `left` has what counts against each side, and `points` is 0.
    """

    left: dict[Side, int] | None
    sum: dict[str, int]
    edited: bool
    resets: bool
    photo: bool
    replay: bool


class Question(Schema):
    """A line that waits for an answer, before the line in `row`.

    The camera's has a `proposal`. Any other has what a held `write` says, and what the `pad` says
    in hand `about`. If they are `alike`, it asks only whether they are one entry or two.
    `unnamed` is `write` with a blank such as `<us>` for each name, to be said of another match.
    One of the kind `left` is about the `pips` of one `side`.
    """

    event: int
    number: int | None
    row: int
    cause: QuestionCause
    kind: QuestionKind
    proposal: str | None = None
    about: int | None = None
    write: Text | None = None
    unnamed: Text | None = None
    pad: Text | None = None
    alike: bool = False
    side: Side | None = None
    pips: TwoNumbers | None = None


class MatchClock(Schema):
    elapsed: float
    running: bool


class FixtureView(Schema):
    """`remote` says that the desk is another Tranque."""

    round: int
    table: int
    remote: bool


class Offended(Schema):
    seat: Seat
    offence: events.Offence


class NextUndo(Schema):
    event: int
    explanation: Text


class MatchView(Score):
    """Its age is `clock.elapsed` and the seconds that the clock has `stopped_for`.

    `infractions` says what each penalty was for, by its line's `event`.
    `own_undo` has what Undo takes back for the authors whose versions are in question.
    With a name in `seated_twice` the match is in no ranking, until one of the two is renamed.
    In a tournament, only the judge changes the entries and lines in `judges_entries`.
    It is `overruled` if the desk's result stands in place of the pad's.
    Under `lowest_wins`, `rounds` has every hand, and `next_hand` is the first that is not closed.
    That one is `waiting_for` some sides, and has the `opening_double`.
    """

    table: int
    revision: int
    rules: Rules
    sides: list[Side]
    not_offered: dict[Feature, Text]
    most_for_ends: int
    most_left: int
    rounds: list[LeftRound]
    waiting_for: list[Side]
    opening_double: int | None
    needed: dict[Side, int]
    on_the_board: list[Side]
    hands: list[HandLine]
    extras: list[LineView]
    next_hand: int
    provisional: bool
    questions: list[Question]
    writes: list[str]
    direction: Direction
    last_opener: Side | None
    opener: Side | None
    opening_tile: FirstOpener | None
    shuffler: Side | None
    premio: int
    opening_pass_paid: bool
    warned: list[Seat]
    infractions: dict[int, Offended]
    touched: list[Seat]
    clock: MatchClock
    stopped_for: float
    tournament: FixtureView | None
    undo: NextUndo | None
    own_undo: dict[str, NextUndo]
    seated_twice: list[str]
    judges_entries: list[int]
    overruled: bool


def match_view(record: Record) -> MatchView:
    """Safe for anyone to see: the photos and tiles of a hand have a route of their own."""
    match, score = record.match, record.score
    lines = [line_view(line, row) for row, line in enumerate(match.lines)]
    waiting = next((one for one in match.rounds if not one.closed), None)
    return MatchView(
        **dict(score),
        table=record.table,
        revision=len(match.log),
        rules=match.rules,
        sides=list(match.score),
        not_offered=not_offered_view(match.rules),
        most_for_ends=match.rules.most_for_ends,
        most_left=most_pips(match.rules),
        rounds=list(map(round_view, match.rounds)),
        waiting_for=waiting.waiting_for if waiting else [],
        opening_double=waiting.double if waiting else None,
        needed={
            side: max(match.rules.target - got, 0) if match.rules.target else 0
            for side, got in score.score.items()
        },
        on_the_board=match.on_the_board,
        hands=[line for line in lines if isinstance(line, HandLine)],
        extras=[line for line in lines if not isinstance(line, HandLine)],
        next_hand=match.next_hand,
        provisional=match.provisional and not score.winner,
        questions=[_question_view(match, line) for line in match.open_lines],
        writes=_latest_writes(match),
        direction=match.direction,
        last_opener=match.last_opener,
        opener=match.opener,
        opening_tile=None if match.rounds else match.opening_tile,
        shuffler=shuffler(match.opener, match.rules),
        premio=match.next_premio,
        opening_pass_paid=match.opening_pass_paid,
        warned=match.warned,
        infractions={
            line.event: Offended(seat=event.seat, offence=event.offence)
            for line in match.lines
            if isinstance(event := match.log[line.event - 1].event, events.Infraction)
        },
        touched=match.touched,
        clock=MatchClock(
            elapsed=round(record.elapsed, 1), running=match.clock_running and not score.winner
        ),
        stopped_for=round(_stopped_for(record), 1),
        tournament=fixture_view(record),
        undo=_undo_view(match, last) if (last := events.next_to_undo(match.log)) else None,
        own_undo={author: _undo_view(match, one) for author, one in own_versions(match).items()},
        seated_twice=seated_twice(match.names),
        judges_entries=sorted(kept_for_the_desk(match)) if record.fixture else [],
        overruled=(score.score, score.winner) != (match.score, match.winner),
    )


def not_offered_view(rules: Rules) -> dict[Feature, Text]:
    return {feature: Text.of(why) for feature, why in not_offered(rules).items()}


def _latest_writes(match: Match) -> list[str]:
    named = dict.fromkeys(one.stamp.request for one in match.log)
    return list(filter(None, named))[-_WRITES_NAMED:]


def _stopped_for(record: Record) -> float:
    """A finished match's view does not change, so it has the age of its last entry."""
    if not record.score.winner:
        return record.age - record.elapsed
    return next((one.stored - one.elapsed for one in reversed(record.match.log)), 0)


def fixture_view(record: Record) -> FixtureView | None:
    if not (fixture := record.fixture):
        return None
    return FixtureView(
        round=fixture.round, table=fixture.table, remote=not record.origin.judged_here
    )


def line_view(line: Line, row: int) -> LineView:
    view = LineView(
        event=line.event,
        kind=line.kind,
        number=line.hand_number,
        side=line.side,
        points=line.points,
        counted=line.counted,
        score=line.score,
        explanation=Text.of(line.message),
        row=row,
    )
    if not line.hand:
        return view
    return HandLine(
        **vars(view) | vars(line.hand),
        left=line.left,
        sum=line.parts,
        edited=line.edited,
        resets=line.resets,
        photo=bool(line.evidence and line.evidence.get("photos")),
        replay=has_moves(line),
    )


def _question_view(match: Match, line: OpenLine) -> Question:
    """The camera's open line has no versions: what it saw is with the camera."""
    asked = partial(Question, event=line.event, number=line.hand_number, row=line.lines_before)
    event = match.log[line.event - 1].event
    if isinstance(event, events.LeftOpen):
        cause: QuestionCause = "stopped" if event.stopped else "camera"
        return asked(cause=cause, kind=event.kind, proposal=event.proposal)
    question = match.versions.questions[line.event]
    held, rival = question.held, question.rival
    if isinstance(left := held.event, events.PipsLeft):
        pips, words = (
            two_numbers(match, left),
            partial(left_in_words, left.number, rules=match.rules, names=match.names),
        )
        return asked(
            cause=question.asked.cause,
            kind="left",
            about=left.number,
            side=left.side,
            pips=pips,
            write=Text.of(words({left.side: left.pips})),
            pad=None if pips.pad is None else Text.of(words({left.side: pips.pad})),
        )
    on_the_pad = next((one for one in match.lines if one.event == line_of(rival or held)), None)
    other = on_the_pad.hand if on_the_pad else None
    rivals = events.HandPlayed(other) if other else match.as_corrected(rival) if rival else None
    return asked(
        cause=question.asked.cause,
        kind=_KINDS.get(type(held.event), "extra"),
        about=on_the_pad.hand_number if on_the_pad else None,
        write=Text.of(in_words(match.as_corrected(held), match.rules, match.names)),
        unnamed=Text.of(in_words(match.as_corrected(held), match.rules, _BLANKS)),
        pad=Text.of(in_words(rivals, match.rules, match.names)) if rivals else None,
        alike=bool(rivals and is_alike(match.as_corrected(held), rivals, match.rules)),
    )


def _undo_view(match: Match, entry: events.Entry) -> NextUndo:
    lines = {line.event: line.message for line in match.lines}
    if isinstance(left := entry.event, events.PipsLeft):
        written = (match.log[n - 1].event for n in going_with(match.versions, entry, undo=True))
        pips = {one.side: one.pips for one in (*written, left) if isinstance(one, events.PipsLeft)}
        lines[entry.number] = left_in_words(left.number, pips, match.rules, match.names)
    message = lines.get(entry.number) or _CHANGES.get(type(entry.event))
    message = message or in_words(match.as_corrected(entry), match.rules, match.names)
    return NextUndo(event=entry.number, explanation=Text.of(message))
