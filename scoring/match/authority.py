"""What, in a tournament, only the desk may change."""

from tranque.scoring.match import events
from tranque.scoring.match.actions import is_the_judges
from tranque.scoring.match.state import Match
from tranque.scoring.match.versions import line_of


def needs_the_desk(before: Match, after: Match, round_is_over: bool = False) -> bool:
    """`after` is the match with a table's entries added. Their effect decides, not their kind."""
    if any(is_the_judges(after, entry.event) for entry in after.log[len(before.log) :]):
        return True
    if round_is_over or before.won_by == "forfeit":
        return _pad(before) != _pad(after)
    return not _judged(before) <= _judged(after)


def kept_for_the_desk(match: Match) -> set[int]:
    """The entries and lines that a table may not undo, remove or correct."""
    entries = _by_the_judge(match)
    kept = {entry.number for entry in entries} | {line_of(entry) for entry in entries}
    return kept | {line.event for line in match.lines if line.counted and match.won_by == "forfeit"}


def _pad(match: Match) -> object:
    lines = [(line.event, line.hand, line.points) for line in match.lines if line.counted]
    return lines, match.winner, match.open_lines


def _by_the_judge(match: Match) -> list[events.Entry]:
    return [
        entry
        for entry in match.versions.in_order
        if entry.stamp.by_judge or is_the_judges(match, entry.event)
    ]


def _judged(match: Match) -> set[object]:
    """The judge's entries that stand, and the counted lines that they wrote or corrected."""
    entries = _by_the_judge(match)
    own = {line_of(entry) for entry in entries}
    own |= {entry.event.target for entry in entries if isinstance(entry.event, events.Struck)}
    lines = {line.event: line.hand for line in match.lines if line.counted}
    # A table may question the judge's hand, as long as only the desk can drop it.
    for entry in (match.log[number - 1] for number in match.versions.held):
        if not is_the_judges(match, entry.event):
            lines[entry.number] = getattr(match.as_corrected(entry), "hand", None)
    return {entry.number for entry in entries} | {one for one in lines.items() if one[0] in own}
