"""Read a table from CSV or XLSX as people save it, under headers in English or Spanish."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import openpyxl

from tranque.app.formats.text import as_text
from tranque.scoring.messages import Message, Refusal, quoted

MOST_BYTES = 5_000_000
MOST_ROWS = 20_000
_MOST_UNPACKED_BYTES = 50_000_000
_MOST_COLUMNS = 100
_HEADER_WITHIN = 30

Grid = list[list[str]]
Headers = Mapping[str, Sequence[str]]  # each column's names, as `folded` leaves them

_TOO_LARGE = Message(
    "sheet_too_large",
    "The file is too large: the limit is {size} MB and {rows} rows.",
    "El archivo es demasiado grande: el límite es de {size} MB y {rows} filas.",
)(size=MOST_BYTES // 10**6, rows=MOST_ROWS)
_UNREADABLE = Message(
    "not_a_sheet",
    "The file is not a CSV or XLSX table, or it is damaged. Save it again as one of those.",
    "El archivo no es una tabla CSV ni XLSX, o está dañado. Guárdalo otra vez como tal.",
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
_AT_ROW = Message("bad_row", "Row {number}: {problem}", "Fila {number}: {problem}")


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refusal(self, problem: Message) -> Refusal:
        return Refusal(_AT_ROW(number=self.number, problem=problem))


def folded(word: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word.casefold()))


def read_sheet(content: bytes, headers: Headers, needed: Sequence[str]) -> list[Row]:
    """The rows under the first header that has the `needed` columns, on any sheet."""
    if len(content) > MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    meanings = {folded(name): column for column, names in headers.items() for name in names}
    found: list[tuple[int, int, int, int, list[str | None], Grid]] = []
    for grid in _workbook(content) if content.startswith(b"PK\3\4") else _text_grids(content):
        for top, cells in enumerate(grid[:_HEADER_WITHIN]):
            columns = [meanings.get(folded(cell)) for cell in cells]
            if set(needed) <= set(columns):
                spills = sum(any(row[len(cells) :]) for row in grid[top:])
                found.append((-len(set(columns) - {None}), spills, len(found), top, columns, grid))
                break
    if not found:
        spanish = ", ".join(headers[column][1] for column in needed)
        raise Refusal(_NO_HEADER(columns=", ".join(needed), spanish=spanish))
    *_, top, columns, grid = min(found)
    return list(_rows(grid, top, columns))


def _rows(grid: Grid, top: int, columns: list[str | None]) -> Iterator[Row]:
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise Row(top + 1, {}).refusal(_COLUMN_TWICE(column=column))
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        row = Row(number, {one: cell for one, cell in zip(columns, cells, strict=False) if one})
        for cell in filter(None, cells[len(columns) :]):
            raise row.refusal(_SPILLS(cell=quoted(cell)))
        if any(row.cells.values()) and cells != grid[top] and cells != ["```"]:
            yield row


def _tidy(cell: object) -> str:
    text = (
        ""
        if cell is None
        else str(int(cell) if isinstance(cell, float) and cell % 1 == 0 else cell)
    )
    visible = "".join(" " if one < " " else one for one in text if one not in "\u200b\ufeff")
    # The quote is what an export puts before a name that looks like a formula.
    return re.sub(
        r"(^|;)'(?=\s*[=+\-@])", r"\1", unicodedata.normalize("NFC", " ".join(visible.split()))
    )


def _checked(grid: Grid) -> Grid:
    if any(map(any, grid[MOST_ROWS:])):
        raise Refusal(_TOO_LARGE)
    return grid


def _text_grids(content: bytes) -> Iterator[Grid]:
    """The text, as each delimiter would split it."""
    text = as_text(content)
    if "\0" in text:
        raise Refusal(_UNREADABLE)
    problems = 0
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            yield _checked(
                [list(map(_tidy, row[:_MOST_COLUMNS])) for row in islice(rows, 2 * MOST_ROWS)]
            )
        except csv.Error:
            problems += 1
    if problems == 4:
        raise Refusal(_UNREADABLE)


def _workbook(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise Refusal(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [
                _checked(
                    [
                        list(map(_tidy, row))
                        for row in islice(
                            sheet.iter_rows(min_row=1, max_col=_MOST_COLUMNS, values_only=True),
                            2 * MOST_ROWS,
                        )
                    ]
                )
                for sheet in book.worksheets[:20]
            ]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal(_UNREADABLE) from error
