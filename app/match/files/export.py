"""Every match as CSV or JSON, written piece by piece."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from tranque.app.match.views.match import match_view
from tranque.app.store.record import Record
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.names import tidy_name
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.match.leftovers import left_in_words
from tranque.scoring.match.state import Match

_COLUMNS = (
    "match",
    "started_at",
    "rules",
    "match_winner",
    "hand",
    "kind",
    "side",
    "name",
    "ending",
    "pips",
    "points",
    "total",
    "counted",
    "explanation",
)


def as_csv(records: Iterable[Record]) -> Iterator[str]:
    """One row for each line of each pad. The byte-order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + csv_row(_COLUMNS)
    for record in records:
        match = record.match
        winners = ", ".join(match.name_of(side).en for side in match.winners)
        about_match = (record.id, record.started_at, record.preset, winners)
        yield "".join(csv_row(about_match + row) for row in _rows(match))


def _rows(match: Match) -> Iterator[tuple[object, ...]]:
    """Where each side's pips count against it, each has a row, also in a hand that still waits."""

    def against(number: int, side: Side, pips: int, total: int | None) -> tuple[object, ...]:
        words = left_in_words(number, {side: pips}, match.rules, match.names).en
        name = match.name_of(side).en
        return (number, "left", side, name, "", pips, pips, total, total is not None, words)

    for line in match.lines:
        number, side = line.hand_number, line.side
        if line.left:
            yield from (against(number, one, n, line.score[one]) for one, n in line.left.items())
            continue
        yield (
            *(number, line.kind, side, side and match.name_of(side).en),
            *((line.hand.ending, _pips(line.hand, match.rules)) if line.hand else ("", "")),
            *(line.points, side and line.score[side], line.counted, line.message.en),
        )
    for waiting in (one for one in match.rounds if not one.closed):
        yield from (against(waiting.number, one, n, None) for one, n in waiting.pips.items())


def _pips(hand: Hand, rules: Rules) -> int | None:
    """None where nobody counted them."""
    return None if rules.worth == "one" and not hand.pips else hand.pips


def as_json(records: Iterable[Record]) -> Iterator[str]:
    yield '{"matches": ['
    for index, record in enumerate(records):
        yield ("," if index else "") + "\n" + match_view(record).model_dump_json(ensure_ascii=True)
    yield "\n]}\n"


FORMATS: dict[str, Callable[[Iterable[Record]], Iterator[str]]] = {"csv": as_csv, "json": as_json}


def csv_row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1 as a formula, also after a semicolon."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", tidy_name(cell))
