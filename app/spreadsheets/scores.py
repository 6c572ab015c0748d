"""Two sides' points on a row: in a column for each, or together as "100-50"."""

import re
from dataclasses import replace

from tranque.app.spreadsheets.sheets import Row
from tranque.scoring.game.names import name_key
from tranque.scoring.messages import Message, Refusal, quoted

POINTS = ("points_a", "points_b")
POINTS_WORDS = ("points", "puntos", "tantos", "pts", "score")
SCORE_WORDS = (
    "score",
    "marcador",
    "resultado",
    "result",
    "puntuación",
    "points",
    "puntos",
    "tantos",
)
SCORE = re.compile(r"(-?[0-9]{1,4}) ?(?:[-:/x]|a|to|vs?\.?) ?(-?[0-9]{1,4})")

_NOT_ONE_OF = Message(
    "bad_cell",
    "{column} is {cell}, and must be {wanted}.",
    "{column} dice {cell}, y debe ser {wanted}.",
)
_A_NUMBER = Message(
    "", "a whole number of up to four digits", "un número entero de hasta cuatro cifras"
)
_A_SCORE = Message("", "two totals, such as 100-50", "dos totales, como 100-50")


def of_each_side(column: str, *names: str) -> dict[str, list[str]]:
    """The columns `column`_a and `column`_b, whose names end in A and B, or in 1 and 2."""
    return {
        f"{column}_{letter}": [f"{name}_{mark}" for mark in (letter, number) for name in names]
        for letter, number in ("a1", "b2")
    }


def plain(cell: str) -> str:
    """In lower case, with every dash a hyphen."""
    return name_key(cell).translate(dict.fromkeys((0x2212, 0x2013, 0x2014), "-"))


def with_points(row: Row) -> Row:
    """With its `score` as points_a and points_b."""
    if not (written := plain(row["score"])).strip("-"):
        return row
    if not (found := SCORE.fullmatch(written)):
        raise bad_cell(row, "score", _A_SCORE)
    return replace(row, cells={**row.cells, **dict(zip(POINTS, found.groups(), strict=True))})


def number_in(row: Row, column: str, pattern: str = "([-+]?[0-9]{1,4})") -> int:
    if found := re.fullmatch(f"{pattern}(?:[.,]00?)?", plain(row[column])):
        return int(found[1])
    raise bad_cell(row, column, _A_NUMBER)


def bad_cell(row: Row, column: str, wanted: Message) -> Refusal:
    return row.refusal(_NOT_ONE_OF(column=column, cell=quoted(row[column]), wanted=wanted))
