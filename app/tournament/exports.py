"""A tournament's sheets, as CSV or in one workbook. `tranque tournament` reads them back."""

import io
from collections.abc import Iterator, Sequence

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from tranque.app.formats.export import csv_row
from tranque.app.store.folder import Store
from tranque.app.store.tournaments import Contest
from tranque.app.tournament.audit import audit_trail
from tranque.app.tournament.views import standing_rows

Rows = Iterator[Sequence[object]]

SHEETS = ("standings", "results", "pairs", "audit")


def sheet(store: Store, contest: Contest, name: str) -> Rows:
    pairs = contest.state.pairs
    if name == "standings":
        yield ("rank", "pair", "wins", "losses", "efectividad", "points")
        yield from (list(row.values()) for row in standing_rows(pairs, contest.standings))
    elif name == "results":
        yield ("round", "pair_a", "pair_b", "points_a", "points_b", "winner", "status")
        yield from _results(contest)
    elif name == "pairs":
        yield ("pair", "active", "player_1", "player_2")
        yield from ((pair.name, "yes" if pair.active else "no", *pair.players) for pair in pairs)
    else:
        yield ("date", "what", "qué")
        yield from ((date, words.en, words.es) for date, words in audit_trail(store, contest))


def _results(contest: Contest) -> Rows:
    names = [pair.name for pair in contest.state.pairs]
    for round_ in contest.state.started:
        for meeting in contest.meetings(round_):
            if meeting.second is None:
                yield round_.number, names[meeting.first]
            elif outcome := meeting.outcome:
                rivals = (names[meeting.first], names[meeting.second])
                winner = "neither" if outcome.winner is None else rivals[outcome.winner]
                yield round_.number, *rivals, *outcome.points, winner, outcome.status


def as_csv(rows: Rows) -> bytes:
    return "".join(map(csv_row, rows)).encode("utf-8-sig")


def as_workbook(store: Store, contest: Contest) -> bytes:
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name in SHEETS:
        page = book.create_sheet(name)
        for top, row in enumerate(sheet(store, contest, name), 1):
            for left, value in enumerate(row, 1):
                cell = page.cell(top, left)
                cell.value = (
                    ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value
                )
                if isinstance(value, str):
                    cell.data_type, cell.quotePrefix = (
                        "s",
                        value.startswith(tuple("=+-@")),
                    )  # never a formula
                if top == 1:
                    cell.font = Font(bold=True)
                    page.column_dimensions[cell.column_letter].width = 24
        page.freeze_panes = "A2"
    book.save(packed)
    return packed.getvalue()
