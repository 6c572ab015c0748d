"""The cells of a file or of pasted text, before anything is known of their meaning."""

import csv
import io
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE

import psutil

from tranque.app.spreadsheets import workbook
from tranque.scoring.game.names import tidy_name
from tranque.scoring.messages import Message, Refusal

MOST_BYTES = 5_000_000
MOST_ROWS = 20_000
DELIMITERS = "\t;,|"
_MOST_SECONDS = 15
_MOST_MEMORY = 250_000_000
_WATCH_SECONDS = 0.01
_LONGEST_CELL = 200

TOO_LARGE = Message(
    "sheet_too_large",
    "The file is too large: the limit is {size} MB and {rows} rows."
    " Look for a stray cell far below the table, or far to its right.",
    "El archivo es demasiado grande: el límite es de {size} MB y {rows} filas."
    " Busca una celda suelta muy abajo de la tabla, o muy a su derecha.",
)(size=MOST_BYTES // 10**6, rows=MOST_ROWS)
AT_ROW = Message("bad_row", "Row {number}: {problem}", "Fila {number}: {problem}")
_UNREADABLE = Message(
    "not_a_sheet",
    "The file is not a CSV, XLSX, XLS or ODS table, or it is damaged or has a password."
    " Save it again as one of those.",
    "El archivo no es una tabla CSV, XLSX, XLS ni ODS, o está dañado o tiene contraseña."
    " Guárdalo otra vez como tal.",
)
_OPEN_QUOTE = Message(
    "open_quote",
    'a quote (") is opened and not closed.',
    'unas comillas (") se abren y no se cierran.',
)


@dataclass(frozen=True)
class Grid:
    """The cells of one sheet or text. Only a workbook's sheet has a `name`."""

    rows: list[list[str]]
    name: str = ""
    hidden: bool = False
    too_long: bool = False


def tidy_cell(cell: str) -> str:
    # The quote is what an export puts before a name that looks like a formula.
    return re.sub(r"(^|;)'(?=\s*[=+\-@])", r"\1", tidy_name(cell.strip()[:_LONGEST_CELL]))


def is_workbook(content: bytes) -> bool:
    """XLSX and ODS are ZIP archives, and XLS is an OLE file."""
    return content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def workbook_grids(content: bytes) -> list[Grid]:
    command = [sys.executable, "-P", workbook.__file__, str(MOST_ROWS)]
    with (
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as reader,
        ThreadPoolExecutor(1) as watcher,
    ):
        stopped = watcher.submit(_stop_at_the_limits, reader)
        written, _ = reader.communicate(content)
    if stopped.result() or reader.returncode not in (0, workbook.DAMAGED):
        raise Refusal(TOO_LARGE)
    if reader.returncode:
        raise Refusal(_UNREADABLE)
    return [Grid(rows, name, hidden, long) for name, hidden, long, rows in json.loads(written)]


def _stop_at_the_limits(reader: "subprocess.Popen[bytes]") -> bool:
    """Whether it had to be killed. It is watched, since only Linux has a limit to set on it."""
    deadline = time.monotonic() + _MOST_SECONDS
    while reader.returncode is None:
        with suppress(psutil.Error):  # it has just ended
            family = [psutil.Process(reader.pid)]
            if psutil.WINDOWS:  # a virtual environment's python.exe only starts the real one
                family += family[0].children()
            memory = sum(one.memory_info().rss for one in family)
            if memory > _MOST_MEMORY or time.monotonic() > deadline:
                for one in reversed(family):
                    one.kill()
                return True
        time.sleep(_WATCH_SECONDS)
    return False


def text_grid(text: str, delimiter: str, quoted: bool = True) -> Grid:
    if "\0" in text:
        raise Refusal(_UNREADABLE)
    filled = text.rstrip(f"{DELIMITERS} \r\n\x1a")
    if max(filled.count("\n"), filled.count("\r")) >= MOST_ROWS:
        raise Refusal(TOO_LARGE)
    # Empty rows at the end go unread. The last filled one keeps its delimiters.
    end = re.compile(r"[^\r\n]{0,200}").match(text, len(filled))
    lines = list(io.StringIO(filled + (end[0] if end else ""), newline=None))
    return Grid(list(_split(lines, delimiter, quoted)))


def _split(lines: list[str], delimiter: str, quoted: bool) -> Iterator[list[str]]:
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    first, number = 0, 1
    try:
        for cells in reader:
            # A cell may hold a line break, but only between quotes that are properly closed.
            if reader.line_num > first + 1:
                spanned = (re.sub('" +', '"', line) for line in lines[first : reader.line_num])
                next(csv.reader(spanned, reader.dialect, strict=True))
            yield cells[: workbook.MOST_COLUMNS]
            first, number = reader.line_num, number + 1
    except csv.Error as error:
        if reader.line_num == first + 1:
            raise Refusal(_UNREADABLE) from error
        raise Refusal(AT_ROW(number=number, problem=_OPEN_QUOTE)) from error
