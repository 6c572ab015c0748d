"""A tournament's sheets, as CSV or in one workbook. `tranque tournament` reads them back."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

import openpyxl
from openpyxl.styles import Font

from tranque.app.match.files.export import csv_row
from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.app.tournament.desk.audit import audit_trail
from tranque.app.tournament.desk.flags import flags_of
from tranque.app.tournament.desk.views import figures_shown, standing_rows
from tranque.scoring.competition.tournament import Pair, kept_tables
from tranque.scoring.game.names import LONGEST_NAME, name_key, tidy_name

Rows = Iterator[Sequence[object]]

SHEETS = ("standings", "results", "pairs", "audit")


def sheet(store: Store, contest: Contest, name: str) -> Rows:
    pairs = _told_apart(contest.state.pairs)
    plan, rounds = contest.state.plan, contest.state.started
    entrant = "player" if plan.individual else "pair"
    if name == "standings":
        gone = ["withdrawn"] if len(contest.state.active) < len(pairs) else []
        yield ("rank", entrant, *figures_shown(plan.tie_breaks), "tied", *gone)
        for row in standing_rows(pairs, contest.standings, plan.tie_breaks):
            marks = {"tied": "tied" * row.tied} | dict.fromkeys(gone, "yes" * bool(row.withdrawn))
            yield list((row.model_dump() | marks).values())
    elif name == "results":
        columns = ["round", "pair_a", "pair_b", "points_a", "points_b", "winner", "status"]
        if plan.individual:
            columns[1:3] = ["player_a", "partner_a", "player_b", "partner_b"]
        columns += ["stage"] if any(one.final or one.draw.for_third for one in rounds) else []
        yield columns
        for result in _results(contest, [pair.name for pair in pairs]):
            cells = [result.get(column.replace("player", "pair")) for column in columns]
            while cells[-1] is None:
                cells.pop()
            yield ["" if cell is None else cell for cell in cells]
    elif name == "pairs":
        rare = {"fixed_table": kept_tables(pairs), "tie_order": _tie_order(contest)}
        rare = {column: cells for column, cells in rare.items() if cells}
        yield (entrant, "active", *rare, *(() if plan.individual else ("player_1", "player_2")))
        for index, pair in enumerate(pairs):
            numbers = (cells.get(index, "") for cells in rare.values())
            yield (pair.name, "yes" if pair.active else "no", *numbers, *pair.players)
    elif name == "notes":
        yield ("what", "qué")
        flags = flags_of(contest, set(store.twins.held()))
        yield from ((flag.message, flag.message_es) for flag in flags)
    else:
        yield ("date", "what", "qué")
        yield from ((date, words.en, words.es) for date, words in audit_trail(store, contest))


def _tie_order(contest: Contest) -> dict[int, int]:
    """The rank of each entrant in a tie that the organiser has settled, before a final or now."""
    rows = (*contest.standings, *contest.qualifying.standings)
    settled = {row.pair for row in rows if row.level[1:] and not row.tied}
    return {row.pair: n for n, row in enumerate(contest.standings, 1) if row.pair in settled}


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


def _results(contest: Contest, names: Sequence[str]) -> Iterator[dict[str, object]]:
    """Only a knockout's first round has rows for byes that are not wins: they shape its bracket."""
    opens_a_knockout = contest.state.plan.format == "knockout"
    for round_ in contest.state.started:
        with_byes = not round_.final and contest.competition.byes_win
        for meeting in contest.meetings(round_):
            row: dict[str, object] = {"round": round_.number}
            for letter, team in zip("ab", meeting.sides, strict=True):
                columns = (f"pair_{letter}", f"partner_{letter}")
                row |= zip(columns, (names[one] for one in team), strict=False)
            if outcome := meeting.outcome:
                won = outcome.winner
                yield row | {
                    "points_a": outcome.points[0],
                    "points_b": outcome.points[1],
                    "winner": "neither" if won is None else names[meeting.sides[won][0]],
                    "status": outcome.status,
                    "stage": "third place" if meeting.for_third else round_.final and "final",
                }
            elif meeting.second is None and (with_byes or opens_a_knockout):
                yield row
        opens_a_knockout = False


def as_csv(rows: Rows) -> bytes:
    return "".join(map(csv_row, rows)).encode("utf-8-sig")


def as_workbook(store: Store, contest: Contest) -> bytes:
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    has_notes = flags_of(contest, set(store.twins.held()))
    for name in (*SHEETS, "notes") if has_notes else SHEETS:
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
