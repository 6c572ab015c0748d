"""Every match as CSV or JSON, written piece by piece."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from tranque.app.match.views.match import match_view
from tranque.app.store.record import Record
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.names import name_of, tidy_name
from tranque.scoring.game.rules import Rules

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
        winner = name_of(match.winner, match.names).en if match.winner else ""
        about_match = (record.id, record.started_at, record.preset, winner)
        rows = [
            (
                *(
                    line.hand_number,
                    line.kind,
                    line.side,
                    line.side and name_of(line.side, match.names).en,
                ),
                *((line.hand.ending, _pips(line.hand, match.rules)) if line.hand else ("", "")),
                *(line.points, line.side and line.score[line.side], line.counted, line.message.en),
            )
            for line in match.lines
        ]
        yield "".join(csv_row(about_match + row) for row in rows)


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
