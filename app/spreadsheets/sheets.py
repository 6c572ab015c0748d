"""Find the table in a file or in pasted text, by its headers in English or Spanish."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tranque.app.spreadsheets import grids
from tranque.app.spreadsheets.grids import Grid, tidy_cell
from tranque.app.spreadsheets.workbook import MOST_COLUMNS
from tranque.app.text import as_text
from tranque.scoring.messages import Message, Refusal, quoted

MOST_BYTES = grids.MOST_BYTES
_HEADER_WITHIN = 30
_DRAWN = re.compile(r"```|[: ]*---[-: ]*")  # a Markdown table's fence and rule
_TOTAL = re.compile(
    "((sub|gran|grand)?total(es|s)?(general|recaudado|(de)?(parejas|equipos|jugadores|puntos))?"
    "|suma)([0-9]+(parejas|equipos|jugadores)?)?"
)
_AMOUNT = re.compile("(rd|us|bs)?[0-9]*(pesos|euros)?")
# Accents saved in Mac Roman, as Windows-1252 shows them: a dash for an ó, a quote for an í.
_GARBLED = re.compile(
    "[A-Za-z][\u2021\u017d\u0153\u0178\u0192\u201e]|[a-z][\u2019\u2014]"
    "|[A-Z][\u2019\u2014][a-z]|[A-Za-z]\u2013[a-z]|\\b[\xe7\xea\xee\xf2\u0192][A-Za-z]"
    "|[A-Z][\xe7\xea\xee\xf2][A-Z]"
)

_NO_HEADER = Message(
    "no_header",
    "No row names the columns {columns}.",
    "Ninguna fila tiene los encabezados {spanish}.",
)
_COLUMN_TWICE = Message(
    "column_twice", "Two columns mean {column}.", "Hay dos columnas para {column}."
)
_SPILLS = Message(
    "extra_cell",
    "{cell} is under no header. A name with a comma needs quotes.",
    "{cell} no está bajo ningún encabezado. Un nombre con coma va entre comillas.",
)
LATE_HEADER = Message(
    "late_header",
    "{cell} looks like a header. Keep one header, in the first row, or change that name.",
    "{cell} parece un encabezado. Deja uno solo, en la primera fila, o cambia ese nombre.",
)
_HIDDEN = Message(
    "hidden_sheet",
    "it is hidden. Show it if it counts, or else delete it.",
    "está oculta. Muéstrala si cuenta, o si no, bórrala.",
)
_MAC_ROMAN = Message(
    "unknown_encoding",
    "the accents in {cell} look garbled, as in a CSV from an older Mac."
    " Save the file as XLSX, or as CSV UTF-8.",
    "las tildes de {cell} parecen dañadas, como en un CSV de un Mac antiguo."
    " Guarda el archivo como XLSX, o como CSV UTF-8.",
)
_IN_SHEET = Message("", "Sheet {sheet}: {problem}", "Hoja {sheet}: {problem}")


def folded(word: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word.casefold()))


def _refusal(sheet: str, problem: Message) -> Refusal:
    placed = _IN_SHEET(sheet=quoted(sheet), problem=problem) if sheet else problem
    return Refusal(Message(problem.code, placed.en, placed.es))


def is_total(cells: Iterable[str]) -> bool:
    """Whether a row only sums others up: it has a word such as TOTAL, and else only figures."""
    words = [folded(cell) for cell in cells if cell.strip()]
    others = [word for word in words if not _TOTAL.fullmatch(word)]
    return len(others) < len(words) and all(_AMOUNT.fullmatch(word) for word in others)


class Headers:
    """Each column's names. A refusal suggests the first two: in English, and in Spanish.

    `repeated` has names that stand for several columns, once for each, as "Puntos" does after
    each pair. `instead` has, for some columns, the others that can take their place.
    """

    def __init__(
        self,
        names: Mapping[str, Sequence[str]],
        needed: Sequence[str],
        repeated: Mapping[tuple[str, ...], Sequence[str]] | None = None,
        instead: Mapping[tuple[str, ...], Collection[str]] | None = None,
    ) -> None:
        self.names, self.needed, self._instead = names, needed, instead or {}
        self._meanings = {folded(name): column for column in names for name in names[column]}
        self._repeated = {key: set(map(folded, words)) for key, words in (repeated or {}).items()}

    def meaning(self, cell: str) -> str | None:
        return self._meanings.get(folded(tidy_cell(cell)))

    def columns(self, header: Sequence[str]) -> list[str | None]:
        words = [folded(tidy_cell(cell)) for cell in header]
        columns = list(map(self._meanings.get, words))
        for group, names in self._repeated.items():
            places = [n for n, word in enumerate(words) if word in names]
            elsewhere = (one for n, one in enumerate(columns) if n not in places)
            is_named = {columns[n] for n in places} == set(group)
            if len(places) == len(group) and not is_named and set(group).isdisjoint(elsewhere):
                # They follow the sides, and a sheet may have side B first.
                sides = "".join(one[-1] for one in columns if one and one[-2:] in ("_a", "_b"))
                for n, column in zip(places, group[:: -1 if sides[:1] == "b" else 1], strict=True):
                    columns[n] = column
        # Beside the two sides' points, a column "Resultado" may say anything.
        spare = [
            others for key, others in self._instead.items() if key[1:] and {*key} <= {*columns}
        ]
        return [None if any(one in others for others in spare) else one for one in columns]

    def lacking(self, columns: Collection[str | None]) -> list[str]:
        found = set(columns)
        found.update(*(key for key, others in self._instead.items() if found.issuperset(others)))
        return [column for column in self.needed if column not in found]

    def missing(self, columns: Sequence[str]) -> Message:
        english, spanish = (", ".join(self.names[one][n] for one in columns) for n in (0, 1))
        return _NO_HEADER(columns=english, spanish=spanish)


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: Mapping[str, str]
    others: Mapping[str, str] = field(default_factory=dict)  # by their headers, as written
    sheet: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refusal(self, problem: Message) -> Refusal:
        return _refusal(self.sheet, grids.AT_ROW(number=self.number, problem=problem))


class Sheet:
    """A grid, and the row of it that is most like a header."""

    def __init__(self, grid: Grid, headers: Headers) -> None:
        self.grid, self._headers = grid, headers
        self.top = 0
        self.columns: list[str | None] = []
        best = (False, 0, 0)
        for top, cells in enumerate(grid.rows[:_HEADER_WITHIN]):
            columns = headers.columns(cells)
            known = set(columns) - {None}
            # A title may be a column's name too, but it fills fewer cells than the header does.
            rank = (not headers.lacking(known), len(known), sum(map(bool, map(str.strip, cells))))
            if known and rank > best:
                best, self.top, self.columns = rank, top, columns
        self.missing = headers.lacking(self.columns)

    @property
    def header(self) -> list[str]:
        return [tidy_cell(cell) for cells in self.grid.rows[self.top :][:1] for cell in cells]

    def refusal(self, problem: Message) -> Refusal:
        return _refusal(self.grid.name, problem)

    def hidden_refusal(self) -> Refusal:
        return self.refusal(_HIDDEN)

    def rows(self) -> Iterator[Row]:
        """The filled rows under the header."""
        if self.grid.too_long:
            raise self.refusal(grids.TOO_LARGE)
        for column in filter(None, self.columns):
            if self.columns.count(column) > 1:
                raise Row(self.top + 1, {}, {}, self.grid.name).refusal(
                    _COLUMN_TWICE(column=self._headers.names[column][0])
                )
        header = self.header
        begun, headings = False, set(map(folded, header))
        for number, cells in enumerate(self.grid.rows[self.top + 1 :], self.top + 2):
            row = self._row(number, cells, header)
            if not any(row.cells.values()) or _DRAWN.fullmatch("".join(cells)) or is_total(cells):
                continue
            if len(row.cells) > 1 and self._headers.columns(cells)[: len(header)] == self.columns:
                continue
            if all(self._headers.meaning(cell) == one for one, cell in row.cells.items()):
                # Printed lists repeat their header. One other word alone may be a pair's name.
                word, *more = row.cells.values()
                if begun and not more and folded(word) not in headings:
                    raise row.refusal(LATE_HEADER(cell=quoted(word)))
                headings.add(folded(word))
                continue
            for cell in () if begun else row.others.values():
                if self._headers.meaning(cell) in self._headers.needed:
                    raise row.refusal(LATE_HEADER(cell=quoted(tidy_cell(cell))))
            begun = True
            yield row

    def _row(self, number: int, cells: list[str], header: list[str]) -> Row:
        known, others = {}, {}
        for place, (column, cell) in enumerate(zip(self.columns, cells, strict=False)):
            if column:
                known[column] = tidy_cell(cell)
            elif cell:
                others[header[place] or f"#{place + 1}"] = cell
        row = Row(number, known, others, self.grid.name)
        for cell in filter(str.strip, cells[len(header) :]):
            raise row.refusal(_SPILLS(cell=quoted(tidy_cell(cell))))
        return row


def read_sheets(content: bytes, headers: Headers) -> list[Sheet]:
    """One for each sheet of a workbook, or one for a text file."""
    if len(content) > MOST_BYTES:
        raise Refusal(grids.TOO_LARGE)
    if grids.is_workbook(content):
        return [Sheet(grid, headers) for grid in grids.workbook_grids(content)]
    text = as_text(content)
    # A single column is split at tabs alone, so that names keep their commas.
    grid = grids.text_grid(text, header_delimiter(text, headers) or "\t")
    _refuse_garbled_names(grid, content)
    return [Sheet(grid, headers)]


def _refuse_garbled_names(grid: Grid, content: bytes) -> None:
    """Nothing in a file tells Mac Roman from Windows-1252, but a name shows it."""
    for number, cells in enumerate(grid.rows, 1):
        for cell in cells:
            # In a Unicode file these signs have other bytes, and are what was typed.
            if (found := _GARBLED.search(cell)) and found[0].encode("cp1252") in content:
                raise Row(number, {}).refusal(_MAC_ROMAN(cell=quoted(tidy_cell(cell))))


def header_delimiter(text: str, headers: Headers) -> str | None:
    """The one in the header's line: "" if that has one column, and None if there is no header."""
    best, found = (1, 0, 0), None
    for line in re.split(r"\r\n?|\n", text, maxsplit=_HEADER_WITHIN)[:_HEADER_WITHIN]:
        for delimiter in grids.DELIMITERS:
            cells = line.split(delimiter, MOST_COLUMNS)
            known = set(headers.columns(cells)) - {None}
            rank = (len(known), sum(map(bool, cells)), len(cells))
            if len(headers.lacking(known)) < len(headers.needed) and rank > best:
                best, found = rank, delimiter if cells[1:] else ""
    return found
