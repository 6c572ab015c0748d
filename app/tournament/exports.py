"""A tournament's sheets, as CSV or in one workbook. `tranque tournament` reads them back."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

import openpyxl
from openpyxl.styles import Font

from tranque.app.formats.export import csv_row
from tranque.app.store.folder import Store
from tranque.app.store.tournaments import Contest
from tranque.app.tournament.audit import audit_trail
from tranque.app.tournament.views import standing_rows
from tranque.scoring.names import LONGEST_NAME, tidy_name
from tranque.scoring.tournament import Pair, name_key

Rows = Iterator[Sequence[object]]

SHEETS = ("standings", "results", "pairs", "audit")


def sheet(store: Store, contest: Contest, name: str) -> Rows:
    pairs = _told_apart(contest.state.pairs)
    if name == "standings":
        yield ("rank", "pair", "wins", "losses", "efectividad", "points")
        yield from (list(row.values()) for row in standing_rows(pairs, contest.standings))
    elif name == "results":
        yield ("round", "pair_a", "pair_b", "points_a", "points_b", "winner", "status")
        yield from _results(contest, [pair.name for pair in pairs])
    elif name == "pairs":
        yield ("pair", "active", "player_1", "player_2")
        yield from ((pair.name, "yes" if pair.active else "no", *pair.players) for pair in pairs)
    else:
        yield ("date", "what", "qué")
        yield from ((date, words.en, words.es) for date, words in audit_trail(store, contest))


def _told_apart(pairs: Sequence[Pair]) -> list[Pair]:
    """Stored names may differ only in unseen marks. Such a pair gets its number of entry."""
    seen, distinct = {""}, []
    for number, pair in enumerate(pairs, 1):
        name = tidy_name(pair.name)
        if name_key(name) in seen:
            name = f"{name[: LONGEST_NAME - 6]} ({number})"
        seen.add(name_key(name))
        distinct.append(replace(pair, name=name))
    return distinct


def _results(contest: Contest, names: Sequence[str]) -> Rows:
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
                cell.value = shown = tidy_name(value) if isinstance(value, str) else value
                if isinstance(shown, str):  # never a formula
                    cell.data_type, cell.quotePrefix = "s", shown.startswith(tuple("=+-@"))
                if top == 1:
                    cell.font = Font(bold=True)
                    page.column_dimensions[cell.column_letter].width = 24
        page.freeze_panes = "A2"
    book.save(packed)
    return packed.getvalue()
