"""`tranque tournament pair` and `standings`, for organisers who keep a spreadsheet."""

import secrets
from pathlib import Path
from typing import Annotated, get_args

import typer

from tranque.app.commands.common import AsJson, print_json
from tranque.app.commands.table_options import Options, Preset, table_rules
from tranque.app.commands.tournament_files import competition_of, note, read_files
from tranque.app.spreadsheets.sheets import folded
from tranque.app.tournament.desk.views import figures_shown, standing_rows
from tranque.scoring.competition.formats import Format, Plan
from tranque.scoring.competition.standings import SFDA_TIE_BREAKS, TieBreak
from tranque.scoring.competition.tournament import kept_tables, players_of, team_name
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
    third_place: Annotated[
        bool, typer.Option("--third-place", help="The losers of the semi-finals meet too.")
    ] = False,
) -> None:
    """Print the next round's tables."""
    plan = Plan(format_name, tables, _tie_breaks(tie_breaks), third_place)
    entries, results = read_files(pairs_file, results_file, plan)
    pairs = entries.pairs
    competition = competition_of(
        plan, entries, results, table_rules(rules, option or []).target, final
    )
    number = max((one.round for one in results), default=0) + 1
    drawn_by = None if results else secrets.randbelow(10**6) if seed is None else seed
    if final is not None and not competition.finalists:
        draw = competition.open_final(final)
        if level := competition.tie_at_the_cut(final):
            names = ", ".join(pairs[one].name for one in level)
            note(
                f"Tied for a place in the final: {names}. Whoever is first in the list goes ahead,"
                " unless you number them in a column tie_order."
            )
    else:
        draw = competition.next_round(drawn_by or 0, allow_repeats)
    places = draw.places(kept := kept_tables(pairs), tables)
    matches = [
        {"table": n, "pairs": [team_name(pairs, team) for team in sides]}
        | ({"at": places.get(n)} if tables or kept else {})
        | ({"for_third": True} if draw.meeting(n).for_third else {})
        | ({"players": [players_of(pairs, team) for team in sides]} if plan.individual else {})
        for n, sides in enumerate(draw.sides, 1)
    ]
    resting = [pairs[one].name for one in draw.resting]
    if as_json:
        about = {"bye": next(iter(resting), None), "resting": resting, "seed": drawn_by}
        print_json({"round": number, "tables": matches} | about)
        return
    in_a_final = final is not None or competition.finalists
    of_the_final = ", of the final: give its rows the stage final" if in_a_final else ""
    print(
        f"Round {number}"
        + (of_the_final if drawn_by is None else f", drawn with --seed {drawn_by}")
    )
    for n in sorted(range(1, len(matches) + 1), key=lambda n: (n not in places, places.get(n))):
        meeting = draw.meeting(n)
        rivals = "  v  ".join(team_name(pairs, team) for team in meeting.sides)
        print(f"{places.get(n, 'Wait'):>4}  {rivals}" + "  (for third place)" * meeting.for_third)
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
    """Rank the pairs: by the tie-breaks, then by the list's tie_order, then by order of entry."""
    plan = Plan(format_name, None, _tie_breaks(tie_breaks))
    entries, results = read_files(pairs_file, results_file, plan)
    pairs = entries.pairs
    competition = competition_of(
        plan, entries, results, table_rules(rules, option or []).target, final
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
