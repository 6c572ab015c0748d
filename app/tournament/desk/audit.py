"""Everything that was done in a tournament, at the desk and at its tables, in words."""

from collections.abc import Iterator
from dataclasses import replace

from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.scoring.competition import tournament as steps
from tranque.scoring.competition.standings import Outcome, Sides
from tranque.scoring.competition.tournament import Step, Tournament, team_name
from tranque.scoring.game.hand import hand_sum
from tranque.scoring.game.names import name_of
from tranque.scoring.match import events
from tranque.scoring.match.state import Match, in_words
from tranque.scoring.messages import Message


def _say(english: str, spanish: str) -> Message:
    return Message("audit", english, spanish)


_PLANNED = _say(
    "Format: {format}. Tables: {tables}. Ranked by {order}{third}",
    "Formato: {format}. Mesas: {tables}. Se clasifica por {order}{third}",
)
_THIRD = _say(". With a match for third place", ". Con partida por el tercer puesto")
_FORMATS = {
    "swiss": _say("Swiss", "suizo"),
    "round-robin": _say("round robin", "todos contra todos"),
    "knockout": _say("knockout", "eliminatoria"),
    "rotating": _say("rotating partners", "parejas rotativas"),
}
_AS_NEEDED = _say("as many as needed", "las que hagan falta")
_TIE_BREAKS = {
    "wins": _say("wins", "victorias"),
    "efectividad": _say("efectividad", "efectividad"),
    "points": _say("points", "puntos"),
    "head_to_head": _say("head to head", "resultado directo"),
    "opponents_wins": _say("opponents' wins", "victorias de los rivales"),
}
_OF_THE_FINAL = _say(", in the final of {size}, to {target}", ", en la final de {size}, a {target}")
_SEATED = _say("{rivals} starts", "empieza {rivals}")
_REPLAYED = _say(
    "Round {round}: a match is void after a correction, and is played again as {rivals}",
    "Ronda {round}: se anula una partida tras una corrección, y se repite como {rivals}",
)
_TAKEN_BACK = {
    False: _say(
        "The draw of round {round} is taken back", "Se retira el emparejamiento de la ronda {round}"
    ),
    True: _say(
        "The final is void from round {round}, after a correction",
        "Se anula la final desde la ronda {round}, tras una corrección",
    ),
}
_TIE_SETTLED = _say("The desk settles a tie: {order}", "La organización desempata: {order}")
_OF_MATCH = _say("Round {round}, {rivals}: {what}", "Ronda {round}, {rivals}: {what}")
_ENTERED = _say("Entered: {names}", "Inscripción: {names}")
_MOVES_SET = _say(
    "entry {target}: its moves were set, {pips} for {name}",
    "apunte {target}: se fijaron sus jugadas, {pips} para {name}",
)
_RENAMED = _say("{before} is now {now}", "{before} pasa a ser {now}")
_ACTIVE = {
    True: _say("{name} is back", "Vuelve {name}"),
    False: _say("{name} withdraws", "Se retira {name}"),
}
_KEEPS = {
    True: _say("{name} keeps table {table}", "{name} tiene fija la mesa {table}"),
    False: _say("{name} keeps no table", "{name} deja de tener mesa fija"),
}
_UNSTARTED = _say(
    "The start of round {round} is taken back, with no hand played",
    "Se anula el comienzo de la ronda {round}, sin manos jugadas",
)
_DRAWN = _say("Round {round} paired{seed}: {tables}", "Ronda {round} emparejada{seed}: {tables}")
_SEED = _say(", seed {seed}", ", semilla {seed}")
_SWAPPED = _say("{first} and {second} change places", "{first} y {second} cambian de sitio")
_STARTED = _say("Round {round} starts", "Empieza la ronda {round}")
_CLOCK = {
    True: _say("Clock restarted", "Sigue el reloj"),
    False: _say("Clock paused", "Reloj en pausa"),
}
_CLOSED = {
    True: _say("Tournament ended", "Fin del torneo"),
    False: _say("Tournament reopened", "Torneo reabierto"),
}
_AT_TABLE = _say("Round {round}, table {table}: {what}", "Ronda {round}, mesa {table}: {what}")
_TYPED = _say("the desk enters {result}. {reason}", "la organización anota {result}. {reason}")
_UNTYPED = _say("the table's own result stands. {reason}", "vale el resultado de la mesa. {reason}")
_RESULT = _say("{score}{status}, won by {winner}", "{score}{status}, gana {winner}")
_STATUSES = {
    "played": "",
    "no-show": _say(" (no-show)", " (ausencia)"),
    "forfeit": _say(" (forfeit)", " (abandono)"),
}
_NOBODY = _say("nobody", "nadie")
_EDITED = _say(
    "entry {target} corrected to {pips} for {name}",
    "apunte {target} corregido a {pips} para {name}",
)
_STRUCK = _say("entry {target} taken back", "apunte {target} anulado")
_OPENER = _say("{name} opens", "sale {name}")
_JUDGE = {
    True: _say("the judge is called", "llaman al juez"),
    False: _say("the judge has come", "el juez atendió"),
}
_RENAMED_AT_TABLE = _say("names changed", "cambio de nombres")
_LEFT_OPEN = _say("the camera asks", "la cámara pregunta")
_QUESTIONED = _say("entry {target} is questioned", "el apunte {target} queda en duda")
_ANSWERS = {
    "pad": _say("question {target}: the pad stands", "pregunta {target}: vale la libreta"),
    "write": _say("question {target}: the new entry stands", "pregunta {target}: vale el nuevo"),
    "both": _say("question {target}: both count", "pregunta {target}: valen los dos"),
}
_NUMBERED = _say("({number}) {what}", "({number}) {what}")


def audit_trail(store: Store, contest: Contest) -> Iterator[tuple[str, Message]]:
    """Dates with sentences. Each round's tables follow its start, table by table."""
    state = Tournament()
    for date, step in contest.log:
        before, started = list(state.pairs), len(state.started)
        state.apply(step)
        yield date, _step_in_words(step, state, before, started)
        if isinstance(step, steps.Started):
            for seat in state.rounds[-1].seatings:
                yield from _played_at(store, len(state.rounds), seat)
        elif isinstance(step, steps.Seated):
            yield from _played_at(store, len(state.rounds), step)


def _played_at(store: Store, round_: int, seat: steps.Seated) -> Iterator[tuple[str, Message]]:
    match = store.ledger.get(seat.match).match
    for entry, written in zip(match.log, store.ledger.dates(seat.match), strict=False):
        what = _NUMBERED(number=entry.number, what=_entry_in_words(match, entry))
        yield written, _AT_TABLE(round=round_, table=seat.at, what=what)


def _step_in_words(
    step: Step, state: Tournament, before: list[steps.Pair], started: int
) -> Message:
    """`before` has the pairs, and `started` how many rounds had started, before the step."""
    names = [pair.name for pair in state.pairs]

    def both(sides: Sides) -> str:
        return " - ".join(team_name(state.pairs, team) for team in sides)

    match step:
        case steps.Planned(plan):
            order = [_TIE_BREAKS[name] for name in plan.tie_breaks]
            return _PLANNED(
                format=_FORMATS[plan.format],
                tables=plan.tables or _AS_NEEDED,
                third=_THIRD if plan.third_place else "",
                order=_say(", ".join(one.en for one in order), ", ".join(one.es for one in order)),
            )
        case steps.Entered(pairs):
            return _ENTERED(names=", ".join(pair.name for pair in pairs))
        case steps.PairChanged(pair, now) if now.active != before[pair].active:
            return _ACTIVE[now.active](name=now.name)
        case steps.PairChanged(pair, now) if now == replace(before[pair], table=now.table):
            return _KEEPS[bool(now.table)](name=now.name, table=now.table)
        case steps.PairChanged(pair, now):
            was, becomes = (" / ".join((one.name, *one.players)) for one in (before[pair], now))
            return _RENAMED(before=was, now=becomes)
        case steps.Drawn(draw, seed, _, final):
            tables = [*map(both, draw.sides), *(f"{names[one]} - bye" for one in draw.resting)]
            note = "" if seed is None else _SEED(seed=seed)
            if final:
                note = _OF_THE_FINAL(size=len(final.seeds), target=final.target)
            return _DRAWN(round=len(state.rounds), seed=note, tables="; ".join(tables))
        case steps.Seated(table, at):
            what = _SEATED(rivals=both(state.rounds[-1].draw.meeting(table).sides))
            return _AT_TABLE(round=len(state.rounds), table=at, what=what)
        case steps.Replayed(_, sides):
            return _REPLAYED(round=len(state.rounds), rivals=both(sides))
        case steps.TakenBack(number):
            return _TAKEN_BACK[number <= started](round=number)
        case steps.TieSettled(ranked):
            return _TIE_SETTLED(order=", ".join(names[one] for one in ranked))
        case steps.Swapped(first, second):
            return _SWAPPED(first=names[first], second=names[second])
        case steps.Started():
            return _STARTED(round=len(state.rounds))
        case steps.Unstarted():
            return _UNSTARTED(round=len(state.rounds))
        case steps.ClockChanged(running):
            return _CLOCK[running]
        case steps.Closed(closed):
            return _CLOSED[closed]
        case steps.ResultTyped(number, table, outcome, _, reason):
            round_ = state.rounds[number - 1]
            sides = round_.draw.meeting(table).sides
            rivals = [team_name(state.pairs, team) for team in sides]
            what = (
                _TYPED(result=_result(outcome, rivals), reason=reason)
                if outcome
                else _UNTYPED(reason=reason)
            )
            if len(round_.matches or ()) == len(round_.seatings) == len(round_.tables):
                return _AT_TABLE(round=number, table=round_.seats[table].at, what=what)
            # A table that has several matches in a round does not say which this is.
            return _OF_MATCH(round=number, rivals=both(sides), what=what)


def _result(outcome: Outcome, rivals: list[str]) -> Message:
    winner = _NOBODY if outcome.winner is None else rivals[outcome.winner]
    return _RESULT(
        score="{}-{}".format(*outcome.points), status=_STATUSES[outcome.status], winner=winner
    )


def _entry_in_words(match: Match, entry: events.Entry) -> Message:
    """As it read when it was written, even if it was taken back later."""
    match entry.event:
        case events.HandEdited(target, hand, evidence):
            name = name_of(hand.winner, match.names) if hand.winner else _NOBODY
            paid = hand_sum(hand, match.rules)["pips"] if match.rules.worth != "pips" else hand.pips
            return (_MOVES_SET if evidence else _EDITED)(target=target, pips=paid, name=name)
        case events.Struck(target):
            return _STRUCK(target=target)
        case events.OpenerNamed(opener):
            return _OPENER(name=name_of(opener, match.names))
        case events.JudgeCalled(waiting):
            return _JUDGE[waiting]
        case events.ClockSet(running):
            return _CLOCK[running]
        case events.Renamed():
            return _RENAMED_AT_TABLE
        case events.LeftOpen():
            return _LEFT_OPEN
        case events.Questioned(target):
            return _QUESTIONED(target=target)
        case events.Answered(target, keep):
            return _ANSWERS[keep](target=target)
    then = Match(match.rules, match.names, match.log[: entry.number])
    written = (line.message for line in then.lines if line.event == entry.number)
    return next(written, None) or in_words(entry.event, match.rules, match.names)
