"""Give the next match the lines that turn out to have come after a match's end."""

from tranque.app.match.writing.pad import Pad
from tranque.scoring.match import actions, events
from tranque.scoring.match.events import Entry, Stamp, retargeted
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Conflict, Message

_NO_NEXT_MATCH = Message(
    "no_next_match",
    "A tournament's hand counts only in its own match.",
    "Una mano de un torneo solo cuenta en su propia partida.",
)


def give_to_the_next(pad: Pad, entry: Entry) -> None:
    """To the match in play. If that is over too, to a rematch of it."""
    in_play = pad.ledger.current_id(pad.record.table)
    following = Pad(pad.ledger, in_play or pad.record.id)
    if not (pad.record.origin.allows_rematch and following.record.origin.allows_rematch):
        raise Conflict(_NO_NEXT_MATCH)
    event = actions.under_other_rules(pad.match.as_corrected(entry), following.match.rules)
    if following.match.winner or following.record.id == pad.record.id:
        following = _rematch(following)
    following.add(event)


def carry_over(pad: Pad, before: Match) -> None:
    """Move to a rematch the lines that came after what has now proved to be the end."""
    match = pad.match
    if not (match.winner and pad.is_current and pad.record.origin.allows_rematch):
        return
    void = {line.event for line in before.lines if not line.counted}
    lines = {line.event for line in match.lines if not line.counted} - void
    was_open = {line.event for line in before.open_lines}
    end = sum(line.counted for line in match.lines)
    opened = [
        match.log[line.event - 1]
        for line in match.open_lines
        if line.lines_before >= end and line.event in was_open and not before.winner
    ]
    moving = {*lines, *(entry.number for entry in opened)}
    moving |= {one.event.target for one in opened if isinstance(one.event, events.Questioned)}
    if not moving:
        return
    following, numbers = _rematch(pad), dict[int, int]()
    # Questions go last, as they point at the others.
    for entry in sorted(
        (one for one in match.versions.in_order if one.number in moving),
        key=lambda one: isinstance(one.event, events.Questioned),
    ):
        if event := retargeted(match.as_corrected(entry), numbers):
            made = match.versions.places[entry.number][0] - pad.record.elapsed
            numbers[entry.number] = following.add(event, Stamp(entry.stamp.author, made))
    for number in numbers:
        pad.add(events.Struck(number, undo=True))


def _rematch(pad: Pad) -> Pad:
    preset, table = pad.record.preset, pad.record.table
    record = pad.ledger.start(Origin.CASUAL, preset, pad.match.rules, pad.match.names, table)
    return Pad(pad.ledger, record.id)
