"""A program that turns the workbook on standard input into JSON.

It runs apart because calamine holds every cell of a sheet's rectangle: a 5 kB file with one
value far away takes gigabytes. Whoever starts it watches its memory: see `grids.py`.
"""

import io
import json
import sys

from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

DAMAGED = 1  # the exit status, which is also Python's when calamine panics
_TOO_LARGE = 3
MOST_COLUMNS = 100
_MOST_JSON = 20_000_000


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _sheets(content: bytes, most_rows: int) -> list[tuple[str, bool, bool, list[list[str]]]]:
    """Each sheet's name, whether it is hidden, whether it has too many rows, and its cells."""
    book, sheets = load_workbook(io.BytesIO(content)), []
    for index, about in enumerate(book.sheets_metadata):
        sheet = book.get_sheet_by_index(index)
        rows = sheet.to_python(skip_empty_area=False, nrows=most_rows)
        cells = [[_text(cell) for cell in row[:MOST_COLUMNS]] for row in rows]
        too_long = sheet.end is not None and sheet.end[0] >= most_rows
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, too_long, cells))
    return sheets


def _main() -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Rust aborts when it is refused memory
    try:
        written = json.dumps(_sheets(sys.stdin.buffer.read(), int(sys.argv[1])))
    except CalamineError as error:
        return _TOO_LARGE if "limit" in str(error) else DAMAGED
    except MemoryError:
        return _TOO_LARGE
    if len(written) > _MOST_JSON:
        return _TOO_LARGE
    sys.stdout.write(written)
    return 0


if __name__ == "__main__":
    sys.exit(_main())
