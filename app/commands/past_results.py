"""`tranque import`, which is safe while the server runs."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from tranque.app.club import past_results
from tranque.app.club.past_results import PastResults
from tranque.app.club.past_sheet import past_matches
from tranque.app.commands.common import AsJson, Data, print_json
from tranque.app.commands.tournament_files import parsed
from tranque.app.spreadsheets.dates import DateOrder
from tranque.app.store.folder import Store

_ROWS_PRINTED = 5


def import_results(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="CSV, XLSX, XLS or ODS: date, a1, a2, b1, b2, points_a, points_b.",
        ),
    ] = None,
    data: Data = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only say what it would add.")] = False,
    dates: Annotated[DateOrder | None, typer.Option(help="For dates such as 01/02/2026.")] = None,
    listed: Annotated[bool, typer.Option("--list", help="Print the earlier imports.")] = False,
    take_back: Annotated[
        str | None, typer.Option(metavar="ID", help="Take an import's matches out again.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring a club's past matches into the history and the ranking."""
    if [file is not None, listed, take_back is not None].count(True) != 1 or (preview and not file):
        raise typer.BadParameter("give one of FILE, --list and --take-back. --preview is for FILE")
    matches = parsed(file, lambda content: past_matches(content, dates)) if file else []
    with closing(Store(data)) as store:
        if listed:
            _print_imports(store, as_json)
        elif take_back is not None:
            count = store.past_sheets.take_back(take_back)
            print_json({"taken_back": count}) if as_json else print(f"Took back {_counted(count)}.")
        elif file:
            added = (
                past_results.preview(store, matches)
                if preview
                else past_results.bring_in(store, matches, file.name)
            )
            print_json(added) if as_json else _print_added(added, data)


def _print_imports(store: Store, as_json: bool) -> None:
    for one in store.past_sheets.all():
        if as_json:
            print_json(one)
        else:
            span = f"{_day(one.since)} to {_day(one.until)}"
            print(f"{one.id}  {one.name}: {_counted(one.matches)}, {span}")


def _print_added(added: PastResults, data: Path | None) -> None:
    if added.since and added.until:
        print(
            f"{'Imported' if added.id else 'Would import'} {_counted(added.matches)}"
            f" of {added.players} players, from {_day(added.since)} to {_day(added.until)}."
        )
    for row in added.first_matches[:_ROWS_PRINTED]:
        first, second = map(" / ".join, row.sides)
        print(f"  {_day(row.date)}  {first}  {row.points[0]}-{row.points[1]}  {second}")
    if added.matches > _ROWS_PRINTED:
        print("  ...")
    if added.known:
        print(f"Here already, and left out: {_counted(added.known)}.")
    if added.new_players:
        print(f"New players: {', '.join(added.new_players)}.")
    for names in added.alike:
        print(f"Perhaps one person, whom you can merge under Players: {', '.join(names)}.")
    if added.id:
        folder = f' --data "{data}"' if data else ""
        print(f"To take it back: tranque import --take-back {added.id}{folder}")


def _counted(matches: int) -> str:
    return f"{matches} match{'es' * (matches != 1)}"


def _day(stored: str) -> str:
    return str(datetime.fromisoformat(stored).astimezone().date())
