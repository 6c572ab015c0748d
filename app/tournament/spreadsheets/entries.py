"""The pairs in an organiser's spreadsheet, or in a pasted list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from tranque.app.spreadsheets.grids import Grid, text_grid, tidy_cell
from tranque.app.spreadsheets.scores import number_in
from tranque.app.spreadsheets.sheets import (
    LATE_HEADER,
    Headers,
    Row,
    Sheet,
    folded,
    header_delimiter,
    is_total,
    read_sheets,
)
from tranque.app.tournament.spreadsheets import withdrawals
from tranque.app.tournament.spreadsheets.results import NO_NAME
from tranque.scoring.competition.swiss import MOST_PAIRS
from tranque.scoring.competition.tournament import Pair, player_twice
from tranque.scoring.game.names import LONGEST_NAME, name_key
from tranque.scoring.messages import Message, Refusal, quoted

_PLAYER_WORDS = ("player", "jugador", "jugadora", "integrante", "participante")
_SURNAME_WORDS = ("surname", "apellido", "apellidos", "last name")
_OF_ANY_LIST = {
    "surname_1": (
        *(f"{word}{n}" for n in ("", " 1") for word in _SURNAME_WORDS),
        *("primer apellido", "apellido paterno"),
    ),
    "surname_2": (
        *(f"{word} 2" for word in _SURNAME_WORDS),
        "segundo apellido",
        "apellido materno",
    ),
    "fixed_table": ("fixed table", "mesa fija"),
    "tie_order": ("tie order", "orden de desempate"),
    **withdrawals.HEADERS,
}
_HEADERS = Headers(
    {
        "pair": (
            *("pair", "pareja", "pairs", "parejas", "team", "equipo", "teams", "equipos"),
            *("pair name", "team name", "nombre de la pareja", "nombre de pareja"),
            *("nombre pareja", "nombre del equipo"),
        ),
        **{f"player_{n}": [f"{word} {n}" for word in (*_PLAYER_WORDS, "nombre")] for n in "12"},
        **_OF_ANY_LIST,
    },
    needed=["pair"],
    repeated={
        ("player_1", "player_2"): (*_PLAYER_WORDS, "nombre", "name", "compañero", "partner"),
        ("surname_1", "surname_2"): _SURNAME_WORDS,
    },
    instead={("pair",): ["player_1", "player_2"]},
)
_PLAYER_HEADERS = Headers(
    {
        "pair": (
            *("player", "jugador", "jugadora", "players", "jugadores", "jugadoras", "name"),
            *("names", "nombre", "nombres", "participante", "participantes", "player name"),
            *("nombre del jugador", "nombre completo", "nombre y apellido", "nombre y apellidos"),
            "first name",
        ),
        **_OF_ANY_LIST,
    },
    needed=["pair"],
)
_IN_ORDER = ("pair", "player_1", "player_2")
_NUMBER = re.compile(r"#?[0-9]{1,4}[.)]?")
_BULLET = re.compile(r"^([0-9]{1,3}(\.-|[.)])|[-*•]) ")
_NICKNAME = re.compile(r'(?m)(^|\t) *"[^"\n]+" *[^",\s]')  # "El Gallo" y Pepe
_OTHER_HEADERS = {"name", "names", "nombre", "nombres", "jugadores", "players"}

_LONG_NAME = Message(
    "long_name",
    "{name} is longer than {most} characters.",
    "{name} tiene más de {most} caracteres.",
)
DOUBLED = Message("pair_twice", "{name} is entered twice.", "{name} está inscrita dos veces.")
TOO_MANY_PAIRS = Message(
    "too_many_pairs", "A tournament takes {most} pairs at most.", "Un torneo admite {most} parejas."
)(most=MOST_PAIRS)
_NO_PAIRS = Message("no_pairs", "No pair is listed.", "No hay ninguna pareja en la lista.")
_TWO_LISTS = Message(
    "two_lists",
    "The sheets {first} and {second} list different pairs. Put them all on a sheet called pairs.",
    "Las hojas {first} y {second} tienen parejas distintas. Ponlas en una hoja llamada parejas.",
)
_ONE_CELL_MORE = Message(
    "extra_cell",
    "{cell} comes after the pair and its two players. Remove it, or give each column a header.",
    "{cell} sobra después de la pareja y sus dos jugadores. Quítalo, o pon encabezados.",
)
_ONE_A_LINE = Message(
    "one_a_line",
    "{line} is more than one name. Put each player on a line.",
    "{line} tiene más de un nombre. Pon un jugador en cada línea.",
)
_NOT_A_PAIR = Message(
    "other_header",
    "{cell} looks like a title. Remove that row, or call the column of names pair.",
    "{cell} parece un título. Quita esa fila, o llama pareja a la columna de los nombres.",
)
_NOT_LIKE_THE_REST = Message(
    "other_header",
    "{cell} stands apart and has no players, so it may be a heading or a note."
    " Remove that row, or the empty one above it.",
    "{cell} está aparte y no tiene jugadores, así que puede ser un título o una nota."
    " Quita esa fila, o la fila vacía de encima.",
)
_WHOSE_SURNAME = Message(
    "whose_surname",
    "{cell} is a surname with no player. Write each player's whole name under player 1 and 2.",
    "{cell} es un apellido sin jugador. Escribe cada nombre completo en jugador 1 y jugador 2.",
)
SAME_PLAYER = Message(
    "seated_twice",
    "{name} is both players of one pair. If they are two people, add a surname.",
    "{name} figura como los dos jugadores de una pareja. Si son dos personas, añade un apellido.",
)


@dataclass(frozen=True)
class Entries:
    """`tie_order` has, by a pair's index, its number among those that it is level with."""

    pairs: list[Pair]
    tie_order: dict[int, int]


def read_pairs(content: bytes, individual: bool = False) -> list[Pair]:
    return read_entries(content, individual).pairs


def read_entries(content: bytes, individual: bool = False) -> Entries:
    """`individual`: the entrants are single players."""
    headers = _PLAYER_HEADERS if individual else _HEADERS
    sheets = [sheet for sheet in read_sheets(content, headers) if not sheet.missing]
    if not sheets:
        raise Refusal(headers.missing(["pair"]))
    shown = [sheet for sheet in sheets if not sheet.grid.hidden]
    if not shown:
        raise sheets[0].hidden_refusal()
    shown = [sheet for sheet in shown if _is_the_list(sheet.grid.name, headers)] or shown
    chosen = max(shown, key=lambda sheet: len(set(sheet.columns) - {None}))
    rows = _listed(chosen.rows(), chosen.grid, individual)
    pairs = _pairs(rows)
    # Another sheet may have the same pairs again, as the standings do.
    names = {name_key(pair.name) for pair in pairs}
    for other in shown:
        others = () if other is chosen else (_named(row, individual) for row in other.rows())
        if any(name_key(row["pair"]) not in names for row in others):
            raise Refusal(
                _TWO_LISTS(first=quoted(chosen.grid.name), second=quoted(other.grid.name))
            )
    ties = {n: number_in(row, "tie_order") for n, row in enumerate(rows) if row["tie_order"]}
    return Entries(pairs, ties)


def _is_the_list(sheet: str, headers: Headers) -> bool:
    return "pair" in (headers.meaning(sheet), _HEADERS.meaning(sheet))


def pasted_pairs(text: str, individual: bool = False) -> list[Pair]:
    """A table as in a file, or else a pair a line, with its players after tabs or semicolons."""
    if not individual:
        return _pasted(text, _HEADERS)
    players = _pasted(text, _PLAYER_HEADERS)
    for one in players:
        if one.players or one.name.count(",") > 1:
            raise Refusal(_ONE_A_LINE(line=quoted("; ".join((one.name, *one.players)))))
    return players


def _pasted(text: str, headers: Headers) -> list[Pair]:
    text = re.sub(r"(?m)^```\w*", "", text)
    delimiter = header_delimiter(text, headers)
    grid = text_grid(text, delimiter) if delimiter else _plain_grid(text.replace(";", "\t"))
    sheet = Sheet(grid, headers)
    return _pairs(_listed(_pasted_rows(sheet, headers, delimiter), grid, headers is not _HEADERS))


def _pasted_rows(sheet: Sheet, headers: Headers, delimiter: str | None) -> Iterator[Row]:
    grid = sheet.grid
    if sheet.missing:
        return _in_order(grid.rows, 0)
    header = grid.rows[sheet.top]
    above = "".join(grid.rows[sheet.top - 1]).strip() if sheet.top else ""
    if above and not headers.meaning(above) and len(set(sheet.columns) - {None}) == 1:
        # The rows above may be a title, or pairs.
        name = tidy_cell(header[sheet.columns.index("pair")])
        raise Row(sheet.top + 1, {}).refusal(LATE_HEADER(cell=quoted(name)))
    if delimiter in (",", "|") or sum(map(bool, header)) > 1:
        return sheet.rows()
    return _in_order(grid.rows, sheet.top + 1)


def _plain_grid(text: str) -> Grid:
    """One comma may be part of a name. Two in every line part a pair and its players."""
    lines = [line for line in text.splitlines() if line.strip()]
    by_commas = "\t" not in text and lines[1:] and all(line.count(",") == 2 for line in lines)
    return text_grid(text, "," if by_commas else "\t", quoted=not _NICKNAME.search(text))


def _in_order(lines: list[list[str]], start: int) -> Iterator[Row]:
    """Rows with no header over their cells: a pair, then its players."""
    tidied = (list(map(tidy_cell, cells)) for cells in lines[start:])
    filled = {
        number: cells
        for number, cells in enumerate(tidied, start + 1)
        if any(cells) and not is_total(cells) and withdrawals.heading(cells) is None
    }
    _refuse_title(filled)
    for place, (number, cells) in enumerate(zip(filled, _bare(filled.values()), strict=True)):
        row = Row(number, dict(zip(_IN_ORDER, cells, strict=False)))
        if _HEADERS.meaning(row["pair"]) == "pair":
            if place == 0:
                continue
            raise row.refusal(LATE_HEADER(cell=quoted(row["pair"])))
        for cell in cells:
            if place == 0 and folded(cell) in _OTHER_HEADERS:
                raise row.refusal(_NOT_A_PAIR(cell=quoted(cell)))
        for cell in filter(None, cells[len(_IN_ORDER) :]):
            raise row.refusal(_ONE_CELL_MORE(cell=quoted(cell)))
        yield row


def _refuse_title(rows: dict[int, list[str]]) -> None:
    """Refuse what looks like a title: single cells, then an empty row, then a table."""
    single = [number for number, cells in rows.items() if sum(map(bool, cells)) == 1]
    if single and single == list(rows)[:-2][: len(single)] and single[-1] + 1 not in rows:
        title = max(rows[single[0]])
        raise Row(single[0], {}).refusal(_NOT_A_PAIR(cell=quoted(title)))


def _bare(lines: Iterable[list[str]]) -> list[list[str]]:
    """Without the empty columns, numbers or bullets that stand before the names."""
    rows = list(lines)
    while rows and not any(cells[0] for cells in rows):
        rows = [cells[1:] for cells in rows]
    width = max((place for cells in rows for place, cell in enumerate(cells, 1) if cell), default=0)
    # A number and two names are a pair that goes by its number, and its players.
    if width not in (1, len(_IN_ORDER)) and all(_NUMBER.fullmatch(cells[0]) for cells in rows):
        return [cells[1:] for cells in rows]
    # A list from a chat ends with late names and a waiting list, often without their numbers.
    if sum(bool(_BULLET.match(cells[0])) for cells in rows) >= max(2, len(rows) / 2):
        return [[_BULLET.sub("", cells[0]), *cells[1:]] for cells in rows]
    return rows


def _listed(found: Iterable[Row], grid: Grid, individual: bool) -> list[Row]:
    """The rows that are entrants, each with its whole names."""
    entrants = (row for row in found if withdrawals.heading(grid.rows[row.number - 1]) is None)
    rows = list(islice(entrants, MOST_PAIRS + 1))
    if not 0 < len(rows) <= MOST_PAIRS:
        raise Refusal(TOO_MANY_PAIRS if rows else _NO_PAIRS)
    withdrawals.refuse_other_signs(rows)
    alone = [row for row in rows if not (row["player_1"] or row["player_2"])]
    for row in alone if len(alone) == 1 < len(rows) - 1 else ():
        if row.number > 1 and not "".join(grid.rows[row.number - 2]).strip():
            raise row.refusal(_NOT_LIKE_THE_REST(cell=quoted(row["pair"])))
    return [_named(row, individual) for row in withdrawals.under_their_headings(rows, grid)]


def _named(row: Row, individual: bool) -> Row:
    """With each surname after its name. A pair that has no name goes by its two players'."""
    cells = dict(row.cells)
    for n in "12":
        column, surname = "pair" if individual else f"player_{n}", row[f"surname_{n}"]
        if surname and not row[column]:
            raise row.refusal(NO_NAME if individual else _WHOSE_SURNAME(cell=quoted(surname)))
        cells[column] = f"{cells.get(column, '')} {surname}".strip()
    if not individual and not row["pair"] and cells["player_1"] and cells["player_2"]:
        first, second = cells["player_1"], cells["player_2"]
        half = (LONGEST_NAME - 3) // 2 if len(f"{first} / {second}") > LONGEST_NAME else None
        cells["pair"] = f"{first[:half].strip()} / {second[:half].strip()}"
    return replace(row, cells=cells)


def _pairs(rows: Iterable[Row]) -> list[Pair]:
    pairs: dict[str, Pair] = {}
    for row in rows:
        name, players = row["pair"], tuple(filter(None, (row["player_1"], row["player_2"])))
        if not name:
            raise row.refusal(NO_NAME)
        for one in (name, *players):
            if len(one) > LONGEST_NAME:
                raise row.refusal(_LONG_NAME(name=quoted(one), most=LONGEST_NAME))
        if name_key(name) in pairs:
            raise row.refusal(DOUBLED(name=quoted(name)))
        table = number_in(row, "fixed_table", "([1-9][0-9]{0,2})") if row["fixed_table"] else None
        pair = Pair(name, players, withdrawals.is_active(row), table)
        if twice := player_twice(pair):
            raise row.refusal(SAME_PLAYER(name=quoted(twice)))
        pairs[name_key(name)] = pair
    return list(pairs.values())
