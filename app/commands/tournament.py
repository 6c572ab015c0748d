"""`tranque tournament pair` and `standings`, for organisers who keep a spreadsheet."""

import secrets
from pathlib import Path
from typing import Annotated, get_args

import typer

from tranque.app.commands.common import AsJson, print_json
from tranque.app.commands.table_options import Options, Preset, table_rules
from tranque.app.commands.tournament_files import competition_of, note, read_files
from tranque.app.tournament.desk.views import figures_shown, standing_rows
from tranque.app.tournament.spreadsheets.sheets import folded
from tranque.scoring.competition.formats import Format, Plan
from tranque.scoring.competition.standings import SFDA_TIE_BREAKS, TieBreak
from tranque.scoring.competition.tournament import players_of, team_name
from tranque.scoring.messages import Message, Refusal, quoted

Pairs = Annotated[
    Path,
    typer.Argument(
        metavar="PAIRS", help="CSV, XLSX, XLS or ODS, with a column `pair`, or `player`."
    ),
]
Results = Annotated[
    Path | None,
    typer.Argument(metavar="[RESULTS]", help="round, pair_a, pair_b, points_a, points_b."),
]
Seed = Annotated[int | None, typer.Option(help="For the first round's draw. It is printed.")]
FormatName = Annotated[Format, typer.Option("--format", help="rotating: players enter alone.")]
TieBreaks = Annotated[
    str, typer.Option(help=f"In order, with commas: any of {', '.join(get_args(TieBreak))}.")
]
FinalSize = Annotated[
    int | None,
    typer.Option("--final", help="A knockout among the best 2, 4 or 8. Its rows have stage=final."),
]

_NO_SUCH_TIE_BREAK = Message(
    "bad_tie_breaks",
    "{name} is not a tie-break. Choose from {names}.",
    "{name} no es un criterio de desempate. Elige entre {names}.",
)
_SFDA = ",".join(SFDA_TIE_BREAKS)
_COLUMNS = {
    "wins": ("Won", "5"),
    "losses": ("Lost", "6"),
    "efectividad": ("Efectividad", "+13"),
    "points": ("Points", "8"),
    "opponents_wins": ("Opponents' wins", "17"),
}


tournament = typer.Typer(no_args_is_help=True, help="Pair and rank a tournament.")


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
    format_name: FormatName = "swiss",
    tie_breaks: TieBreaks = _SFDA,
    final: FinalSize = None,
    tables: Annotated[
        int | None, typer.Option(min=1, help="How many there are. Further matches wait.")
    ] = None,
) -> None:
    """Print the next round's tables."""
    plan = Plan(format_name, tables, _tie_breaks(tie_breaks))
    pairs, results = read_files(pairs_file, results_file, plan)
    competition = competition_of(
        plan, pairs, results, table_rules(rules, option or []).target, final
    )
    number = max((one.round for one in results), default=0) + 1
    drawn_by = None if results else secrets.randbelow(10**6) if seed is None else seed
    if final is not None and not competition.finalists:
        draw = competition.open_final(final)
        if level := competition.tie_at_the_cut(final):
            names = ", ".join(pairs[one].name for one in level)
            note(
                f"Tied for a place in the final: {names}. Whoever is first in the list goes ahead."
            )
    else:
        draw = competition.next_round(drawn_by or 0, allow_repeats)
    seated = plan.tables_for(len(draw.tables))
    matches = [
        {"table": n, "pairs": [team_name(pairs, team) for team in sides]}
        | ({"at": n if n <= seated else None} if tables else {})
        | ({"players": [players_of(pairs, team) for team in sides]} if plan.individual else {})
        for n, sides in enumerate(draw.sides, 1)
    ]
    resting = [pairs[one].name for one in draw.resting]
    if as_json:
        about = {"bye": next(iter(resting), None), "resting": resting, "seed": drawn_by}
        print_json({"round": number, "tables": matches} | about)
        return
    of_the_final = "" if final is None else ", of the final: give its rows the stage final"
    print(
        f"Round {number}"
        + (of_the_final if drawn_by is None else f", drawn with --seed {drawn_by}")
    )
    for n, (first, second) in enumerate(draw.sides, 1):
        table = n if n <= seated else "Wait"
        print(f"{table:>4}  {team_name(pairs, first)}  v  {team_name(pairs, second)}")
    for name in resting:
        print(f" Bye  {name}")


@tournament.command()
def standings(
    pairs_file: Pairs,
    results_file: Results = None,
    rules: Preset = "sfda",
    option: Options = None,
    seed: Annotated[int | None, typer.Option(help="It has no effect here.")] = None,
    as_json: AsJson = False,
    format_name: FormatName = "swiss",
    tie_breaks: TieBreaks = _SFDA,
    final: FinalSize = None,
) -> None:
    """Rank the pairs: by the tie-breaks, and then by order of entry."""
    plan = Plan(format_name, None, _tie_breaks(tie_breaks))
    pairs, results = read_files(pairs_file, results_file, plan)
    competition = competition_of(
        plan, pairs, results, table_rules(rules, option or []).target, final
    )
    if competition.bracket and not competition.bracket.champion:
        note("The final has not been played, so there is no champion yet.")
    rows = standing_rows(pairs, competition.standings, plan.tie_breaks)
    if as_json:
        print_json({"standings": [row.model_dump() for row in rows]})
        return
    entrant = "Player" if plan.individual else "Pair"
    width = max(len(entrant), *(len(one.name) for one in pairs))
    columns = {name: _COLUMNS[name] for name in figures_shown(plan.tie_breaks)}
    titles = "".join(title.rjust(int(shape)) for title, shape in columns.values())
    print(f"{'':6}{entrant:{width}}{titles}")
    for row in rows:
        figures = "".join(format(getattr(row, name), shape) for name, (_, shape) in columns.items())
        marks = "  tied" * row.tied + "  withdrawn" * bool(row.withdrawn)
        print(f"{row.rank:4}  {row.pair:{width}}{figures}{marks}")


def _tie_breaks(text: str) -> tuple[TieBreak, ...]:
    known: dict[str, TieBreak] = {folded(name): name for name in get_args(TieBreak)}
    names = [name for name in text.split(",") if name.strip()]
    for name in names:
        if folded(name) not in known:
            raise Refusal(_NO_SUCH_TIE_BREAK(name=quoted(name), names=", ".join(known.values())))
    return tuple(known[folded(name)] for name in names)
