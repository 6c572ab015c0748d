"""The pairs in an organiser's spreadsheet, or in a pasted list."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tranque.app.tournament.spreadsheets import withdrawals
from tranque.app.tournament.spreadsheets.grids import Grid, text_grid, tidy_cell
from tranque.app.tournament.spreadsheets.results import NO_NAME
from tranque.app.tournament.spreadsheets.sheets import (
    LATE_HEADER,
    Headers,
    Row,
    Sheet,
    folded,
    header_delimiter,
    read_sheets,
)
from tranque.scoring.competition.swiss import MOST_PAIRS
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.game.names import LONGEST_NAME, name_key
from tranque.scoring.messages import Message, Refusal, quoted

_HEADERS = Headers(
    {
        "pair": (
            *("pair", "pareja", "pairs", "parejas", "team", "equipo", "teams", "equipos"),
            *("pair name", "team name", "nombre de la pareja", "nombre de pareja"),
            *("nombre pareja", "nombre del equipo"),
        ),
        **{f"player_{n}": (f"player {n}", f"jugador {n}", f"jugadora {n}") for n in "12"},
        **withdrawals.HEADERS,
    },
    needed=["pair"],
)
_PLAYER_HEADERS = Headers(
    {
        "pair": (
            *("player", "jugador", "jugadora", "players", "jugadores", "jugadoras", "name"),
            *("names", "nombre", "nombres", "participante", "participantes", "player name"),
            *("nombre del jugador", "nombre completo", "nombre y apellido", "nombre y apellidos"),
        ),
        **withdrawals.HEADERS,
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


def read_pairs(content: bytes, individual: bool = False) -> list[Pair]:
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
    pairs = _pairs(chosen.rows())
    # Another sheet may have the same pairs again, as the standings do.
    names = {name_key(pair.name) for pair in pairs}
    for other in shown:
        if other is not chosen and any(name_key(row["pair"]) not in names for row in other.rows()):
            raise Refusal(
                _TWO_LISTS(first=quoted(chosen.grid.name), second=quoted(other.grid.name))
            )
    return pairs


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
    if sheet.missing:
        return _pairs(_in_order(grid.rows, 0))
    header = grid.rows[sheet.top]
    above = "".join(grid.rows[sheet.top - 1]).strip() if sheet.top else ""
    if above and not headers.meaning(above) and len(set(sheet.columns) - {None}) == 1:
        # The rows above may be a title, or pairs.
        name = tidy_cell(header[sheet.columns.index("pair")])
        raise Row(sheet.top + 1, {}).refusal(LATE_HEADER(cell=quoted(name)))
    if delimiter in (",", "|") or sum(map(bool, header)) > 1:
        return _pairs(sheet.rows())
    return _pairs(_in_order(grid.rows, sheet.top + 1))


def _plain_grid(text: str) -> Grid:
    """One comma may be part of a name. Two in every line part a pair and its players."""
    lines = [line for line in text.splitlines() if line.strip()]
    by_commas = "\t" not in text and lines[1:] and all(line.count(",") == 2 for line in lines)
    return text_grid(text, "," if by_commas else "\t", quoted=not _NICKNAME.search(text))


def _in_order(lines: list[list[str]], start: int) -> Iterator[Row]:
    """Rows with no header over their cells: a pair, then its players."""
    tidied = (list(map(tidy_cell, cells)) for cells in lines[start:])
    filled = {number: cells for number, cells in enumerate(tidied, start + 1) if any(cells)}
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
    """Without the empty columns, numbers or bullets that stand before every name."""
    rows = list(lines)
    while rows and not any(cells[0] for cells in rows):
        rows = [cells[1:] for cells in rows]
    width = max((place for cells in rows for place, cell in enumerate(cells, 1) if cell), default=0)
    # A number and two names are a pair that goes by its number, and its players.
    if width not in (1, len(_IN_ORDER)) and all(_NUMBER.fullmatch(cells[0]) for cells in rows):
        return [cells[1:] for cells in rows]
    if len(rows) > 1 and all(_BULLET.match(cells[0]) for cells in rows):
        return [[_BULLET.sub("", cells[0]), *cells[1:]] for cells in rows]
    return rows


def _pairs(found: Iterable[Row]) -> list[Pair]:
    rows = list(islice(found, MOST_PAIRS + 1))
    if not 0 < len(rows) <= MOST_PAIRS:
        raise Refusal(TOO_MANY_PAIRS if rows else _NO_PAIRS)
    withdrawals.refuse_other_signs(rows)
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
        pairs[name_key(name)] = Pair(name, players, withdrawals.is_active(row))
    return list(pairs.values())
