"""A match's hands as the coach takes them."""

from tranque.app.match.followed import followed_hand
from tranque.app.store.record import Record
from tranque.scoring.coach.decisions import Study
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Line


def study_of(record: Record, line: Line) -> Study:
    """A single hand that was imported may have been any hand of its match."""
    match = record.match
    alone = record.origin is Origin.IMPORT and len(match.hands) == 1
    opening = None if alone else line.opening_tile or "draw"
    premio = line.parts.get("premio", 0)
    return Study(followed_hand(line, match.rules), match.rules, premio, opening)
