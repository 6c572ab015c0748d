"""Find the table in a file or in pasted text, by its headers in English or Spanish."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tranque.app.text import as_text
from tranque.app.tournament.spreadsheets import grids
from tranque.app.tournament.spreadsheets.grids import Grid, tidy_cell
from tranque.app.tournament.spreadsheets.workbook import MOST_COLUMNS
from tranque.scoring.messages import Message, Refusal, quoted

MOST_BYTES = grids.MOST_BYTES
_HEADER_WITHIN = 30
_DRAWN = re.compile(r"```|[: ]*---[-: ]*")  # a Markdown table's fence and rule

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
_IN_SHEET = Message("", "Sheet {sheet}: {problem}", "Hoja {sheet}: {problem}")


def folded(word: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word.casefold()))


def _refusal(sheet: str, problem: Message) -> Refusal:
    placed = _IN_SHEET(sheet=quoted(sheet), problem=problem) if sheet else problem
    return Refusal(Message(problem.code, placed.en, placed.es))


class Headers:
    """Each column's names. A refusal suggests the first two: in English, and in Spanish."""

    def __init__(self, names: Mapping[str, Sequence[str]], needed: Sequence[str]) -> None:
        self.names, self.needed = names, needed
        self._meanings = {folded(name): column for column in names for name in names[column]}

    def meaning(self, cell: str) -> str | None:
        return self._meanings.get(folded(tidy_cell(cell)))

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
            columns = [headers.meaning(cell) for cell in cells]
            known = set(columns) - {None}
            # A title may be a column's name too, but it fills fewer cells than the header does.
            rank = (known >= set(headers.needed), len(known), sum(map(bool, map(str.strip, cells))))
            if known and rank > best:
                best, self.top, self.columns = rank, top, columns
        self.missing = [column for column in headers.needed if column not in self.columns]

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
                    _COLUMN_TWICE(column=column)
                )
        header = [tidy_cell(cell) for cell in self.grid.rows[self.top]]
        begun, headings = False, set(map(folded, header))
        for number, cells in enumerate(self.grid.rows[self.top + 1 :], self.top + 2):
            row = self._row(number, cells, header)
            if not any(row.cells.values()) or _DRAWN.fullmatch("".join(cells)):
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
    return [Sheet(grids.text_grid(text, header_delimiter(text, headers) or "\t"), headers)]


def header_delimiter(text: str, headers: Headers) -> str | None:
    """The one in the header's line: "" if that has one column, and None if there is no header."""
    best, found = (1, 0, 0), None
    for line in re.split(r"\r\n?|\n", text, maxsplit=_HEADER_WITHIN)[:_HEADER_WITHIN]:
        for delimiter in grids.DELIMITERS:
            cells = line.split(delimiter, MOST_COLUMNS)
            known = {headers.meaning(cell) for cell in cells} - {None}
            rank = (len(known), sum(map(bool, cells)), len(cells))
            if known & set(headers.needed) and rank > best:
                best, found = rank, delimiter if cells[1:] else ""
    return found
