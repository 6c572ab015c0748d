"""Whether a listed pair plays, in the words that organisers use."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tranque.app.spreadsheets.grids import Grid, tidy_cell
from tranque.app.spreadsheets.sheets import Row, folded
from tranque.scoring.messages import Message, quoted

HEADERS = {
    "active": ("active", "activa", "activo", "activas", "activos", "juega", "juegan", "playing"),
    "status": ("status", "estado", "estatus", "situación"),
    "withdrawn": (
        *("withdrawn", "retirada", "retirado", "retiradas", "retirados", "baja"),
        *("inactive", "inactiva", "inactivo", "inactivas", "inactivos"),
    ),
}

_OUT = "under a heading"  # as if it were a column
_SIGNS = str.maketrans(dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘❌", "no"))
# Each is matched against a folded cell.
_YES = re.compile("y|yes|s|si|true|verdadero|1")
_NO = re.compile("n|no|false|falso|0")
_PLAYS = re.compile(
    "(activ|inscrit|confirmad|pagad|habilitad)[ao]s?|active|presentes?|present|juegan?|jugando"
    "|enjuego|alta|ok|playing|confirmed|registered|paid"
)
_WAITS = "(lista(de)?|de|en)?(espera|reservas?|suplentes?)|wait(ing|list|inglist)|reserves?"
_GONE = re.compile(
    "(retirad|inactiv|noactiv|descalificad|eliminad|expulsad|suspendid|cancelad)[ao]s?|(de)?baja"
    "|retiro|seretir(o|a|an|aron)|sefue(ron)?|fuera|ausentes?|abandon(o|aron)|nojuegan?"
    "|novienen?|novin(o|ieron)|nosepresent(o|aron)"
    "|withdrawn|withdrew|wd|inactive|retired|dropped(out)?|out|absent|noshow|disqualified|cancell?ed"
    f"|{_WAITS}"
)
# Headings within a list: over those who do not play, and over those who do.
_OVER_THOSE_OUT = re.compile(f"(parejas|equipos|jugadores)?({_WAITS}|retirad[ao]s|bajas)|withdrawn")
_OVER_THOSE_IN = re.compile("(parejas|equipos|jugadores)?(inscrit|confirmad)[ao]s|titulares")
# Columns whose yes and no are about something else.
_UNRELATED = re.compile(
    "pag(o|aron|ad[ao]s?)|cuota|paid|fee|soci[ao]s?|members?|wins|losses|ganadas|perdidas"
)

_UNCLEAR = Message(
    "bad_cell",
    "{column} is {cell}, and must be yes or no, or a word such as active or withdrawn.",
    "{column} dice {cell}, y debe ser sí o no, o una palabra como activa o retirada.",
)
_BOTH = Message(
    "active_and_withdrawn",
    "one column says that the pair plays, and another that it does not.",
    "una columna dice que la pareja juega, y otra que no.",
)
_MAY_BE_GONE = Message(
    "unknown_column",
    "the column {column} says {cell}, which may mean that a pair has withdrawn."
    " Say who plays in a column called active, with yes or no.",
    "la columna {column} dice {cell}, y puede ser que una pareja se retiró."
    " Indica quién juega en una columna llamada activa, con sí o no.",
)


def _word(cell: str) -> str:
    return folded(cell.translate(_SIGNS))


def heading(cells: Sequence[str]) -> bool | None:
    """For a row that is only a heading, such as "Lista de espera": whether those under it play."""
    filled = [folded(cell) for cell in cells if cell.strip()]
    if len(filled) == 1 and _OVER_THOSE_OUT.fullmatch(filled[0]):
        return False
    return True if len(filled) == 1 and _OVER_THOSE_IN.fullmatch(filled[0]) else None


def under_their_headings(rows: Sequence[Row], grid: Grid) -> Iterator[Row]:
    """Those who wait or have left are marked as withdrawn, so that they can be brought in."""
    plays, start = True, 0
    for row in rows:
        said = [one for one in map(heading, grid.rows[start : row.number]) if one is not None]
        plays, start = said[-1] if said else plays, row.number
        yield row if plays else replace(row, cells={**row.cells, _OUT: "yes"})


def is_active(row: Row) -> bool:
    if row[_OUT]:
        return False
    said = {_plays(row, column) for column in HEADERS if row[column]} - {None}
    if len(said) > 1:
        raise row.refusal(_BOTH)
    return False not in said


def _plays(row: Row, column: str) -> bool | None:
    word = _word(row[column])
    if _GONE.fullmatch(word) or (column == "withdrawn" and word == "x"):
        return False
    if _PLAYS.fullmatch(word):
        return True
    if _YES.fullmatch(word) or _NO.fullmatch(word):
        return bool(_YES.fullmatch(word)) != (column == "withdrawn")
    if column == "status" and "active" in row.cells:  # `estado` is also where a pair is from
        return None
    raise row.refusal(_UNCLEAR(column=column, cell=quoted(row[column])))


def refuse_other_signs(rows: Sequence[Row]) -> None:
    """A withdrawal that is noted in a column which is not read must not pass unseen."""
    for row in rows:
        for column in ("player_1", "player_2"):
            if folded(row[column]) == "no" or _GONE.fullmatch(folded(row[column])):
                raise row.refusal(_MAY_BE_GONE(column=column, cell=quoted(row[column])))
    for column in dict.fromkeys(column for row in rows for column in row.others):
        cells = [tidy_cell(row.others.get(column, "")) for row in rows]
        answers = set() if _UNRELATED.fullmatch(folded(column)) else _telling_answers(cells)
        for row, cell in zip(rows, cells, strict=True):
            is_answer = cell in answers and "active" not in row.cells
            if not any(row[one] for one in HEADERS) and (is_answer or _mentions_leaving(cell)):
                raise row.refusal(_MAY_BE_GONE(column=quoted(column), cell=quoted(cell)))


def _telling_answers(cells: Sequence[str]) -> set[str]:
    """The cells that say no, or else the ticks, if only some pairs have one."""
    words = {cell: _word(cell) for cell in cells if cell}
    noes = {cell for cell, word in words.items() if _NO.fullmatch(word)}
    ticks = {cell for cell, word in words.items() if word == "x" or _YES.fullmatch(word)}
    if noes | ticks != set(words) or set(words) == {"0"}:  # a count or a letter, among others
        return {cell for cell in noes if len(cell) > 1 and not cell.isdigit()}
    return noes or (ticks if "" in cells else set())


def _mentions_leaving(cell: str) -> bool:
    """Whether a note begins with a word for leaving, as "se retiró en la ronda 2" does."""
    words = cell.split()
    return any(_GONE.fullmatch(folded("".join(words[:count]))) for count in (1, 2, 3))
