"""What the judge has to decide about a match: a question, or a change that a table may not make."""

from tranque.app.match.writing.pad import Pad
from tranque.app.schemas import Schema, Text, left_out_if_none
from tranque.app.store.folder import Store
from tranque.app.tournament.remote.merge import Merge
from tranque.app.tournament.remote.protocol import Written
from tranque.scoring.match import events
from tranque.scoring.match.events import Entry, Event, Keep, Stamp
from tranque.scoring.match.lineup import is_alike
from tranque.scoring.match.state import Match, in_words
from tranque.scoring.match.versions import line_of
from tranque.scoring.messages import Message, Missing

_NO_DISPUTE = Message("no_dispute", "That hand is already settled.", "Esa mano ya está resuelta.")
_NOTHING = Message("nothing", "Nothing", "Nada")
_WITH_SCORE = Message("version", "{what} ({score})", "{what} ({score})")
_REMOVED = Message("removed", "Taken off the pad", "Se borra de la libreta")
_CHANGED = Message("changed", "A change to the pad", "Un cambio en la libreta")


class Dispute(Schema):
    """`hand` is null if nothing is in dispute. `both` says that they may be different hands.

    If they are `alike`, that is all there is to decide. `desk` is what the pad has and `table`
    what came later, whoever wrote them.
    """

    hand: int | None
    both: bool | None = left_out_if_none()
    alike: bool | None = left_out_if_none()
    desk: Text | None = left_out_if_none()
    table: Text | None = left_out_if_none()


def dispute_in(store: Store, match_id: str) -> Dispute:
    with store.transaction():
        pad = Pad(store.ledger, match_id)
        match = pad.match
        for question in match.versions.questions.values():
            held, rival = question.held, question.rival
            number, on_the_pad = _line(match, line_of(rival or held))
            may_be_new = isinstance(held.event, events.NewLine)
            version = match.as_corrected(held)
            claim = _claim(match, number, on_the_pad, version, may_be_new)
            alike = rival and is_alike(version, match.as_corrected(rival), match.rules)
            return claim.model_copy(update={"alike": alike or None})
        if not (waiting := store.twins.held().get(match_id)):
            return Dispute(hand=None)
        written = Written.model_validate_json(waiting.written)
        event = Merge(pad, store.twins, waiting.remote_match).renumbered(written)
    if isinstance(event, events.HandEdited | events.Struck):
        number, on_the_pad = _line(match, event.target)
    else:
        number = max(written.hand_number or match.next_hand, 1)
        same_number = (line.message for line in match.hands if line.hand_number == number)
        on_the_pad = next(same_number, _NOTHING)
    if isinstance(event, events.NewLine | events.HandEdited):
        return _claim(match, number, on_the_pad, event, both=False)
    after = match.with_entries([Entry(len(match.log) + 1, event)] if event else [])
    what = _REMOVED if isinstance(event, events.Struck) and on_the_pad != _NOTHING else _CHANGED
    desk, table = _with_score(on_the_pad, match), _with_score(what, after)
    return Dispute(hand=number, desk=desk, table=table, both=False)


def settle(store: Store, match_id: str, keep: Keep) -> None:
    """The dispute that `dispute_in` gives."""
    with store.transaction(write=True):
        pad = Pad(store.ledger, match_id)
        if questions := list(pad.match.versions.questions):
            pad.add(events.Answered(questions[0], keep), Stamp(by_judge=True))
        elif waiting := store.twins.held().get(match_id):
            written = Written.model_validate_json(waiting.written)
            Merge(pad, store.twins, waiting.remote_match).decide(written, keep != "pad")
        else:
            raise Missing(_NO_DISPUTE)


def _claim(match: Match, number: int, desk: Message, event: Event, both: bool) -> Dispute:
    claimed = in_words(event, match.rules, match.names)
    return Dispute(hand=number, desk=Text.of(desk), table=Text.of(claimed), both=both)


def _line(match: Match, event: int) -> tuple[int, Message]:
    found = ((line.hand_number, line.message) for line in match.lines if line.event == event)
    return next(found, (match.next_hand, _NOTHING))


def _with_score(what: Message, match: Match) -> Text:
    return Text.of(_WITH_SCORE(what=what, score=" : ".join(map(str, match.score.values()))))
