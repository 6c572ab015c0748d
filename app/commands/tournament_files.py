"""A tournament as an organiser's two files give it. What is odd is noted on standard error."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import TypeVar

from tranque.app.spreadsheets.sheets import MOST_BYTES
from tranque.app.tournament.spreadsheets.entries import Entries, read_entries
from tranque.app.tournament.spreadsheets.results import Result, results_in
from tranque.scoring.competition.formats import Competition, Plan
from tranque.scoring.competition.round_robin import entrants_in
from tranque.scoring.competition.standings import Meeting
from tranque.scoring.competition.tournament import kept_tables, team_name
from tranque.scoring.messages import Message, Refusal

_IN_FILE = Message("bad_sheet", "{file}: {cause}", "{file}: {cause}")
_NOT_THE_FINALISTS = Message(
    "bad_bracket",
    "The final's first round needs a result for each of its {size}, and has one for {found}.",
    "La primera ronda de la final necesita el resultado de sus {size}, y tiene el de {found}.",
)
_WHICH_FINAL = Message(
    "bad_bracket",
    "The rows of the final do not show how many are in it. Give --final 2, 4 or 8.",
    "Las filas de la final no dejan claro cuántos la juegan. Indica --final 2, 4 u 8.",
)

T = TypeVar("T")


def read_files(
    pairs_file: Path, results_file: Path | None, plan: Plan
) -> tuple[Entries, list[Result]]:
    entries = parsed(pairs_file, lambda content: read_entries(content, plan.individual))
    plan.check(len(pairs := entries.pairs))
    plan.check_kept(kept_tables(pairs))
    if results_file is None:
        return entries, []
    results = parsed(results_file, lambda content: results_in(content, pairs, plan.individual))
    for result in results:
        outcome = result.meeting.outcome
        if outcome and outcome.status == "played" and outcome.winner is not None:
            own, other = outcome.points[outcome.winner], outcome.points[1 - outcome.winner]
            if own < other:
                name = team_name(pairs, result.meeting.sides[outcome.winner])
                note(f"Round {result.round}: {name} wins by decision, {own} to {other}.")
    return entries, results


def competition_of(
    plan: Plan, entries: Entries, results: list[Result], target: int, final: int | None
) -> Competition:
    """Rows that are marked as a final's are one, unless the whole tournament is a knockout."""
    pairs, is_knockout = entries.pairs, plan.format == "knockout"
    has_final = final is not None or not (is_knockout or all(one.stage for one in results))
    of_the_final = [one for one in results if one.stage and has_final]
    rounds = _rounds([one for one in results if not (one.stage and has_final)], is_knockout)
    active = {index for index, one in enumerate(pairs) if one.active}
    if is_knockout and rounds:  # a first-round bye needs no row
        named = entrants_in(one.meeting for one in results)
        rounds[0] += map(Meeting, sorted((active | named) - entrants_in(rounds[0])))
    competition = _settled(Competition(plan, len(pairs), active, target, rounds), entries.tie_order)
    if final_rounds := _rounds(of_the_final, is_knockout=True):
        finalists = entrants_in(final_rounds[0])
        seeds = [row.pair for row in competition.standings if row.pair in finalists]
        if final is None:
            # A first round that lacks a result must not pass for a smaller final.
            qualified = replace(competition, active=active | finalists).best(len(seeds), seeds)
            if len(seeds) not in (2, 4, 8) or set(qualified) != finalists:
                raise Refusal(_WHICH_FINAL)
        elif len(finalists) != final:
            raise Refusal(_NOT_THE_FINALISTS(size=final, found=len(finalists)))
        competition = _as_played(replace(competition, final_rounds=final_rounds, finalists=seeds))
        competition = _settled(competition, entries.tie_order)
    for nodes in competition.bracket.rounds if competition.bracket else ():
        for node in (one for one in nodes if one.misplaced):
            names = " v ".join(team_name(pairs, team or ()) for team in node.sides)
            note(f"{names} is not the match that the earlier results lead to. It counts as played.")
    return competition


def _rounds(results: list[Result], is_knockout: bool) -> list[list[Meeting]]:
    """In a knockout, a last match of two who have lost is for third place, marked so or not."""
    rounds: dict[int, list[Meeting]] = {}
    beaten: set[int] = set()
    is_marked = any(one.stage and one.stage.for_third for one in results)
    for one in results:
        meeting = one.meeting
        if is_knockout and meeting.outcome:
            of_losers = one.round == results[-1].round and entrants_in([meeting]) <= beaten
            for_third = bool(one.stage and one.stage.for_third) if is_marked else of_losers
            meeting = replace(meeting, for_third=for_third)
            if meeting.outcome and meeting.outcome.winner is not None:
                beaten.update(meeting.sides[1 - meeting.outcome.winner])
        rounds.setdefault(one.round, []).append(meeting)
    return list(rounds.values())


def _settled(competition: Competition, order: dict[int, int]) -> Competition:
    """A tie is settled where each of those who are level has a number of their own."""
    ties = dict.fromkeys(row.level for row in competition.standings if row.tied)
    settled = [
        sorted(tie, key=order.__getitem__)
        for tie in ties
        if len({order[one] for one in tie if one in order}) == len(tie)
    ]
    return replace(competition, settled=[*competition.settled, *settled])


def _as_played(competition: Competition) -> Competition:
    """With the seeds that fit the final's rows, which a settled tie or a correction may move."""
    opening = [sorted(entrants_in([one])) for one in competition.final_rounds[0]]
    others = ([one for match in order for one in match] for order in permutations(opening))
    for seeds in (competition.finalists, *others):
        with suppress(Refusal):
            bracket = (tried := replace(competition, finalists=seeds)).bracket
            if bracket and not any(node.misplaced for nodes in bracket.rounds for node in nodes):
                return tried
    return competition


def note(text: str) -> None:
    print(text, file=sys.stderr)


def parsed(path: Path, parse: Callable[[bytes], T]) -> T:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    try:
        return parse(content)
    except Refusal as refusal:
        raise Refusal(_IN_FILE(file=path.name, cause=refusal.message)) from refusal
