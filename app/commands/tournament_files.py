"""A tournament as an organiser's two files give it. What is odd is noted on standard error."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import TypeVar

from tranque.app.tournament.spreadsheets.entries import read_pairs
from tranque.app.tournament.spreadsheets.results import Result, results_in
from tranque.app.tournament.spreadsheets.sheets import MOST_BYTES
from tranque.scoring.competition.formats import Competition, Plan
from tranque.scoring.competition.round_robin import entrants_in
from tranque.scoring.competition.standings import Meeting
from tranque.scoring.competition.tournament import Pair, team_name
from tranque.scoring.messages import Message, Refusal

_IN_FILE = Message("bad_sheet", "{file}: {cause}", "{file}: {cause}")
_NOT_THE_FINALISTS = Message(
    "bad_bracket",
    "The final's first round needs a result for each of its {size}, and has one for {found}.",
    "La primera ronda de la final necesita el resultado de sus {size}, y tiene el de {found}.",
)

T = TypeVar("T")


def read_files(
    pairs_file: Path, results_file: Path | None, plan: Plan
) -> tuple[list[Pair], list[Result]]:
    pairs = _parsed(pairs_file, lambda content: read_pairs(content, plan.individual))
    plan.check(len(pairs))
    if results_file is None:
        return pairs, []
    results = _parsed(results_file, lambda content: results_in(content, pairs, plan.individual))
    for result in results:
        outcome = result.meeting.outcome
        if outcome and outcome.status == "played" and outcome.winner is not None:
            own, other = outcome.points[outcome.winner], outcome.points[1 - outcome.winner]
            if own < other:
                name = team_name(pairs, result.meeting.sides[outcome.winner])
                note(f"Round {result.round}: {name} wins by decision, {own} to {other}.")
    return pairs, results


def competition_of(
    plan: Plan, pairs: list[Pair], results: list[Result], target: int, final: int | None
) -> Competition:
    """Without `final`, rows that are marked as a final's count like any others."""
    if final is None and any(one.of_the_final for one in results):
        note("Some rows are of a final. Without --final they count as ordinary rounds.")
    stages: tuple[dict[int, list[Meeting]], ...] = ({}, {})
    for one in results:
        stage = stages[one.of_the_final and final is not None]
        stage.setdefault(one.round, []).append(one.meeting)
    rounds, final_rounds = (list(stage.values()) for stage in stages)
    active = {index for index, one in enumerate(pairs) if one.active}
    if plan.format == "knockout" and rounds:  # a first-round bye needs no row
        named = entrants_in(one.meeting for one in results)
        rounds[0] += map(Meeting, sorted((active | named) - entrants_in(rounds[0])))
    competition = Competition(plan, len(pairs), active, target, rounds)
    if final_rounds:
        finalists = entrants_in(final_rounds[0])
        if len(finalists) != final:
            raise Refusal(_NOT_THE_FINALISTS(size=final, found=len(finalists)))
        seeds = [row.pair for row in competition.standings if row.pair in finalists]
        competition = _as_played(replace(competition, final_rounds=final_rounds, finalists=seeds))
    for nodes in competition.bracket.levels if competition.bracket else ():
        for node in (one for one in nodes if one.misplaced):
            names = " v ".join(team_name(pairs, team or ()) for team in node.sides)
            note(f"{names} is not the match that the earlier results lead to. It counts as played.")
    return competition


def _as_played(competition: Competition) -> Competition:
    """With the seeds that fit the final's rows, which a settled tie or a correction may move."""
    opening = [sorted(entrants_in([one])) for one in competition.final_rounds[0]]
    others = ([one for match in order for one in match] for order in permutations(opening))
    for seeds in (competition.finalists, *others):
        with suppress(Refusal):
            bracket = (tried := replace(competition, finalists=seeds)).bracket
            if bracket and not any(node.misplaced for nodes in bracket.levels for node in nodes):
                return tried
    return competition


def note(text: str) -> None:
    print(text, file=sys.stderr)


def _parsed(path: Path, parse: Callable[[bytes], T]) -> T:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    try:
        return parse(content)
    except Refusal as refusal:
        raise Refusal(_IN_FILE(file=path.name, cause=refusal.message)) from refusal
