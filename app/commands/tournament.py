"""`tranque tournament pair` and `standings`, for organisers who keep a spreadsheet."""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from tranque.app.commands.common import AsJson, print_json
from tranque.app.commands.table_options import Options, Preset, table_rules
from tranque.app.tournament.entries import read_pairs
from tranque.app.tournament.results import read_results
from tranque.app.tournament.sheets import MOST_BYTES
from tranque.app.tournament.views import standing_rows
from tranque.scoring import swiss
from tranque.scoring.messages import Message, Refusal
from tranque.scoring.standings import Meeting
from tranque.scoring.standings import standings as ranking
from tranque.scoring.tournament import Pair

Pairs = Annotated[
    Path, typer.Argument(metavar="PAIRS", help="CSV, XLSX, XLS or ODS, with a column `pair`.")
]
Results = Annotated[
    Path | None,
    typer.Argument(metavar="[RESULTS]", help="round, pair_a, pair_b, points_a, points_b."),
]
Seed = Annotated[int | None, typer.Option(help="For the first round's draw. It is printed.")]

_IN_FILE = Message("bad_sheet", "{file}: {cause}", "{file}: {cause}")

T = TypeVar("T")

tournament = typer.Typer(no_args_is_help=True, help="Pair and rank a Swiss tournament.")


@tournament.command()
def pair(
    pairs_file: Pairs,
    results_file: Results = None,
    rules: Preset = "sfda",
    option: Options = None,
    seed: Seed = None,
    allow_repeats: Annotated[
        bool, typer.Option("--allow-repeats", help="When no legal round is left, pair anyway.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print the next round's tables."""
    pairs, results = _read(pairs_file, results_file)
    meetings = [meeting for _, meeting in results]
    rows = ranking(len(pairs), meetings, table_rules(rules, option or []).target)
    ranked = [row for row in rows if pairs[row.pair].active]
    number, drawn_by = max((number for number, _ in results), default=0) + 1, None
    if results:
        draw = swiss.next_round(ranked, meetings, allow_repeats)
    else:
        drawn_by = secrets.randbelow(10**6) if seed is None else seed
        draw = swiss.first_round([row.pair for row in ranked], drawn_by)
    names = [[pairs[one].name for one in table] for table in draw.tables]
    bye = None if draw.bye is None else pairs[draw.bye].name
    if as_json:
        tables = [{"table": n, "pairs": two} for n, two in enumerate(names, 1)]
        print_json({"round": number, "tables": tables, "bye": bye, "seed": drawn_by})
        return
    print(f"Round {number}" + ("" if drawn_by is None else f", drawn with --seed {drawn_by}"))
    for n, (first, second) in enumerate(names, 1):
        print(f"{n:4}  {first}  v  {second}")
    if bye:
        print(f" Bye  {bye}")


@tournament.command()
def standings(
    pairs_file: Pairs,
    results_file: Results = None,
    rules: Preset = "sfda",
    option: Options = None,
    seed: Annotated[int | None, typer.Option(help="It has no effect here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the pairs: by wins, efectividad, points and order of entry."""
    pairs, results = _read(pairs_file, results_file)
    target = table_rules(rules, option or []).target
    rows = standing_rows(pairs, ranking(len(pairs), (meeting for _, meeting in results), target))
    if as_json:
        print_json({"standings": rows})
        return
    width = max(4, *(len(one.name) for one in pairs))
    print(f"{'':6}{'Pair':{width}}  Won  Lost  Efectividad  Points")
    for row in rows:
        figures = "{wins:5}{losses:6}{efectividad:+13}{points:8}".format(**row)
        print(f"{row['rank']:4}  {row['pair']:{width}}{figures}")


def _read(
    pairs_file: Path, results_file: Path | None
) -> tuple[list[Pair], list[tuple[int, Meeting]]]:
    pairs = _parsed(pairs_file, read_pairs)
    if results_file is None:
        return pairs, []
    results = _parsed(results_file, lambda content: read_results(content, pairs))
    for number, meeting in results:
        outcome = meeting.outcome
        if outcome and outcome.status == "played" and outcome.winner is not None:
            own, other = outcome.points[outcome.winner], outcome.points[1 - outcome.winner]
            if own < other:
                name = pairs[[meeting.first, meeting.second or 0][outcome.winner]].name
                print(
                    f"Round {number}: {name} wins by decision, {own} to {other}.", file=sys.stderr
                )
    return pairs, results


def _parsed(path: Path, parse: Callable[[bytes], T]) -> T:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    try:
        return parse(content)
    except Refusal as refusal:
        raise Refusal(_IN_FILE(file=path.name, cause=refusal.message)) from refusal
