"""What is unfinished, undecided or out of date in a tournament. Every page shows this one list."""

from collections.abc import Iterable, Iterator

from tranque.app.schemas import Text
from tranque.app.store.contest import Contest
from tranque.scoring.competition.podium import Place, podium
from tranque.scoring.competition.tournament import Round, team_name
from tranque.scoring.messages import Message

_MOST_NAMES = 8  # in one sentence

_AT_TABLE = Message(
    "", "Round {round}, table {at} ({rivals})", "Ronda {round}, mesa {at} ({rivals})"
)
_IN_ROUND = Message("", "Round {round} ({rivals})", "Ronda {round} ({rivals})")
_RIVALS = Message("", "{first} v {second}", "{first} vs. {second}")
_CALLS = Message("calls_judge", "{match} calls the judge.", "{match} llama al juez.")
_DISPUTED = Message(
    "disputed",
    "{match} has two versions, and needs a decision.",
    "{match} tiene dos versiones, y necesita una decisión.",
)
_NO_RESULT = Message(
    "no_result",
    "{match} has no result after a correction, and is missing from the standings.",
    "{match} se quedó sin resultado tras una corrección, y falta en las posiciones.",
)
_MISPLACED = Message(
    "misplaced",
    "{match}: after a correction, others were due in this match.",
    "{match}: tras una corrección, esta partida les tocaba a otros.",
)
_STALE = Message(
    "stale_draw",
    "The draw of round {round} is out of date, and has to be made again.",
    "El emparejamiento de la ronda {round} ya no vale, y hay que repetirlo.",
)
_OTHER_FINALISTS = Message(
    "other_finalists",
    "The standings have changed since the final began: {due} would be in it, in place of {there}.",
    "Las posiciones cambiaron después de empezar la final: entraría {due} en lugar de {there}.",
)
_OTHER_SEEDS = Message(
    "other_finalists",
    "The standings have changed since the final began: the same would be in it, paired otherwise.",
    "Las posiciones cambiaron después de empezar la final: entrarían los mismos, con otros cruces.",
)
_TIE_AT_THE_CUT = Message(
    "tie_for_the_final",
    "Tied for a place in the final: {names}. The organiser has yet to settle it.",
    "Empate por un puesto en la final: {names}. Falta que la organización desempate.",
)
_TIE_ON_THE_PODIUM = Message(
    "tie_on_the_podium",
    "Tied for {place} place: {names}. The organiser has yet to settle it.",
    "Empate por el {place} puesto: {names}. Falta que la organización desempate.",
)
_ORDINALS = {
    1: Message("", "first", "primer"),
    2: Message("", "second", "segundo"),
    3: Message("", "third", "tercer"),
}
_NO_CHAMPION = Message(
    "no_champion",
    "The final was not played, so there is no champion.",
    "No se jugó la final, así que no hay campeón.",
)
_FINAL_DROPPED = Message(
    "ended_early",
    "The final was drawn but not played. The places are those from before it.",
    "La final se emparejó pero no se jugó. Los puestos son los de antes de ella.",
)
_NOT_ALL_MET = Message(
    "ended_early",
    "The tournament ended before every pair had played every other.",
    "El torneo terminó antes de que jugaran todos contra todos.",
)


class Flag(Text):
    """`reason` is its kind. `table` is a match's number in the draw, and `pairs` those who tie."""

    round: int | None = None
    table: int | None = None
    match: str | None = None
    pairs: tuple[int, ...] = ()


def flags_of(contest: Contest, disputes: set[str]) -> list[Flag]:
    """Calls for the judge come first. `disputes` are the matches with a table's change on hold."""
    state = contest.state
    flags = [one for round_ in state.started for one in _of_matches(contest, round_, disputes)]
    flags.sort(key=lambda one: one.reason != _CALLS.code)
    if state.pending and contest.is_stale(state.pending):
        flags.append(Flag.of(_STALE(round=state.pending.number), round=state.pending.number))
    # Who qualifies and who wins mean little while a result is missing.
    if not any(one.reason == _NO_RESULT.code for one in flags):
        flags += [*_of_the_final(contest), *_of_the_end(contest)]
    return flags


def _of_matches(contest: Contest, round_: Round, disputes: set[str]) -> Iterator[Flag]:
    disputed, misplaced = contest.disputed(round_, disputes), contest.misplaced(round_)
    for table in round_.tables:
        seat = round_.seats.get(table)
        applies = {
            _CALLS: seat and contest.summaries[seat.match].calls_judge,
            _DISPUTED: disputed[table - 1],
            _NO_RESULT: contest.is_left_behind(round_, table)
            and not contest.outcome(round_, table),
            _MISPLACED: table in misplaced,
        }
        for message in filter(applies.get, applies):
            sides = round_.draw.meeting(table).sides
            first, second = (team_name(contest.state.pairs, team) for team in sides)
            where = (_AT_TABLE if seat else _IN_ROUND)(
                round=round_.number, at=seat and seat.at, rivals=_RIVALS(first=first, second=second)
            )
            yield Flag.of(
                message(match=where), round=round_.number, table=table, match=seat and seat.match
            )


def _of_the_final(contest: Contest) -> Iterator[Flag]:
    opening = contest.state.opening_of_the_final
    if not (opening and opening.final) or contest.is_stale(opening):
        return
    seeds = opening.final.seeds
    if contest.has_other_finalists:
        due = contest.qualifying.best(len(seeds), seeds)
        new, old = ([one for one in a if one not in b] for a, b in ((due, seeds), (seeds, due)))
        changed = _OTHER_FINALISTS(due=_names(contest, new), there=_names(contest, old))
        yield Flag.of(changed if new else _OTHER_SEEDS, round=opening.number)
    if level := contest.qualifying.tie_at_the_cut(len(seeds)):
        yield Flag.of(_TIE_AT_THE_CUT(names=_names(contest, level)), pairs=level)


def _of_the_end(contest: Contest) -> Iterator[Flag]:
    state, competition = contest.state, contest.competition
    if not has_ended(contest):
        return
    if competition.bracket and not competition.bracket.champion:
        yield Flag.of(_NO_CHAMPION)
    elif state.dropped_its_final:
        yield Flag.of(_FINAL_DROPPED)
    elif state.plan.format == "round-robin" and not competition.is_complete:
        yield Flag.of(_NOT_ALL_MET)
    for place in podium(competition):
        if place.rank and place.teams[1:]:
            yield _tie_for(contest, place, _ORDINALS[place.rank])


def has_ended(contest: Contest) -> bool:
    """Whether it was ended after some play, or its format has no match left to play."""
    started = contest.state.started
    if not started or contest.state.pending:
        return False
    all_in = all(contest.outcome(started[-1], table) for table in started[-1].tables)
    return contest.state.closed or (all_in and contest.competition.is_complete)


def _tie_for(contest: Contest, place: Place, ordinal: Message) -> Flag:
    level = tuple(one for team in place.teams for one in team)
    return Flag.of(_TIE_ON_THE_PODIUM(place=ordinal, names=_names(contest, level)), pairs=level)


def _names(contest: Contest, entrants: Iterable[int]) -> str:
    names = [contest.state.pairs[one].name for one in entrants]
    return ", ".join(names[:_MOST_NAMES]) + "..." * (len(names) > _MOST_NAMES)
