"""What the organiser does: each action is checked, and becomes one step of the log."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.app.tournament.desk.bodies import Seen
from tranque.app.tournament.desk.seating import Seating, names_on_the_pad
from tranque.app.tournament.spreadsheets.entries import DOUBLED, SAME_PLAYER, TOO_MANY_PAIRS
from tranque.app.tournament.spreadsheets.results import NEEDS_WINNER
from tranque.scoring.competition import swiss
from tranque.scoring.competition import tournament as steps
from tranque.scoring.competition.formats import Plan
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.competition.tournament import Pair, Round, Step, kept_tables, player_twice
from tranque.scoring.game.names import name_key
from tranque.scoring.game.offers import require
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.events import Renamed, Stamp
from tranque.scoring.messages import Conflict, Message, Missing, Refusal, quoted

MOST_STEPS = 20_000

NO_TOURNAMENT = Message("no_tournament", "There is no tournament.", "No hay ningún torneo.")
_ONE_AT_A_TIME = Message(
    "still_running", "End the tournament in play first.", "Primero termina el torneo en curso."
)
_CLOSED = Message(
    "closed", "The tournament has ended. Reopen it first.", "El torneo terminó. Primero reábrelo."
)
_FULL = Message("log_full", "The tournament's log is full.", "El registro del torneo está lleno.")
_NO_SUCH = Message(
    "not_found", "There is no such pair, round or table.", "No existe esa pareja, ronda o mesa."
)
_FORMAT_IS_SET = Message(
    "format_is_set",
    "Play has started, so the format stays.",
    "Ya empezó el juego, así que el formato no cambia.",
)
_OTHER_ENTRANTS = Message(
    "format_is_set",
    "One format takes pairs and the other single players. End this tournament and create another.",
    "Un formato es de parejas y el otro de jugadores sueltos. Termina este torneo y crea otro.",
)
_ENTRY_CLOSED = Message(
    "entry_closed",
    "The knockout has started, and its bracket has no more places.",
    "La eliminatoria ya empezó, y su cuadro no tiene más plazas.",
)
_BRACKET_IS_SET = Message(
    "bracket_is_set",
    "After a knockout's first round, its bracket says who meets whom.",
    "Después de la primera ronda de una eliminatoria, los cruces los marca el cuadro.",
)
_NO_REPLAY = Message(
    "no_replay",
    "Only a match of a knockout's latest round is played again, after a correction has put"
    " another pair in it.",
    "Solo se repite una partida de la última ronda de una eliminatoria, cuando una corrección"
    " pone en ella a otra pareja.",
)
_NOT_DRAWN = Message(
    "not_drawn", "No round is waiting to start.", "No hay ninguna ronda por empezar."
)
_UNDER_WAY = Message(
    "under_way",
    "Only the latest round can be paired again, and only while no table has a hand or a result.",
    "Solo se empareja otra vez la última ronda, y solo si ninguna mesa tiene manos ni resultado.",
)
_STALE = Message(
    "stale_draw",
    "The pairs or the results have changed since the draw. Draw the round again.",
    "Las parejas o los resultados cambiaron después del sorteo. Empareja la ronda otra vez.",
)
_FINAL_STANDS = Message(
    "final_stands",
    "A final that has started is void only if the standings now give another.",
    "Una final empezada solo se anula si ahora las posiciones dan otra.",
)
_NOT_LEVEL = Message(
    "not_level",
    "Name all of those who are level on every tie-break, and nobody else.",
    "Hay que ordenar a todos los que empatan en todo, y a nadie más.",
)
_OTHER_RIVALS = Message(
    "other_rivals",
    "This match has other rivals now. Close the form, and open it again.",
    "Esta partida tiene ahora otros rivales. Cierra el formulario y ábrelo otra vez.",
)
_TYPED_MEANWHILE = Message(
    "typed_meanwhile",
    "Somebody else has entered another result for this match meanwhile.",
    "Mientras tanto, otra persona anotó otro resultado para esta partida.",
)


class Desk:
    """It runs the latest tournament."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def create(self, name: str, preset: str, rules: Rules, plan: Plan | None = None) -> None:
        require(rules, "tournament")
        with self.store.transaction(write=True):
            if (latest := self.store.tournaments.load()) and not latest.state.closed:
                raise Conflict(_ONE_AT_A_TIME)
            self.store.tournaments.create(name, preset, rules)
            if plan and plan != Plan() and (created := self.store.tournaments.load()):
                plan.check(0)
                self.store.tournaments.append(created, steps.Planned(plan))

    def change_plan(self, changes: dict[str, Any]) -> None:
        """Tables and tie-breaks at any time, and the format until play starts."""

        def step(contest: Contest) -> Step | None:
            state = contest.state
            plan = replace(state.plan, **changes)
            if plan.format != state.plan.format and state.started:
                raise Conflict(_FORMAT_IS_SET)
            if plan.individual != state.plan.individual and state.pairs:
                raise Conflict(_OTHER_ENTRANTS)
            plan.check(len(state.pairs))
            plan.check_kept(kept_tables(state.pairs))
            return None if plan == state.plan else steps.Planned(plan)

        self._write(step)

    def enter(self, pairs: Sequence[Pair]) -> None:
        """A late pair plays from the next draw."""

        def step(contest: Contest) -> Step:
            _check_entry(contest, pairs)
            return steps.Entered(tuple(pairs))

        self._write(step)

    def check_entry(self, pairs: Sequence[Pair]) -> None:
        """Refuse what `enter` would refuse, and write nothing."""
        self._write(lambda contest: _check_entry(contest, pairs))

    def change_pair(self, index: int, changes: dict[str, Any]) -> None:
        def step(contest: Contest) -> Step | None:
            pairs = list(contest.state.pairs)
            if not 0 <= index < len(pairs):
                raise Missing(_NO_SUCH)
            before, pairs[index] = pairs[index], replace(pairs[index], **changes)
            if pairs[index].name != before.name:
                _check_names([pairs[index]], pairs[:index] + pairs[index + 1 :])
            if (twice := player_twice(pairs[index])) and not player_twice(before):
                raise Refusal(SAME_PLAYER(name=quoted(twice)))
            contest.state.plan.check_kept(kept_tables(pairs))
            self._rename_pads(contest, index, pairs)
            return None if pairs[index] == before else steps.PairChanged(index, pairs[index])

        self._write(step)

    def draw(self, seed: int | None = None, allow_repeats: bool = False) -> None:
        def step(contest: Contest) -> Step:
            started, drawn_by = (
                contest.state.started,
                secrets.randbelow(10**6) if seed is None else seed,
            )
            if not started:
                return steps.Drawn(contest.competition.next_round(drawn_by), drawn_by)
            Seating(self.store, contest).end_round()
            draw = contest.competition.next_round(drawn_by, allow_repeats)
            return steps.Drawn(draw, results=contest.results_digest, final=started[-1].final)

        self._write(step)

    def draw_final(self, size: int, target: int | None = None, minutes: int | None = None) -> None:
        """Its first round. What is left out is as in the tournament's rules."""

        def step(contest: Contest) -> Step:
            own = {"target": target, "minutes": minutes}
            rules = contest.rules.with_options({key: n for key, n in own.items() if n is not None})
            draw = contest.competition.open_final(size)
            Seating(self.store, contest).end_round()
            final = steps.Final(contest.competition.best(size), rules.target, rules.minutes)
            return steps.Drawn(draw, results=contest.results_digest, final=final)

        self._write(step)

    def take_back_draw(self) -> None:
        """The round before it is the latest again, so its tables can play on."""
        self._write(lambda contest: steps.TakenBack(_pending(contest).number))

    def void_final(self) -> None:
        """After a correction has changed who should be in it. It can then be drawn again."""

        def step(contest: Contest) -> Step:
            opening = contest.state.opening_of_the_final
            if not (opening and contest.has_other_finalists):
                raise Conflict(_FINAL_STANDS)
            Seating(self.store, contest).run_clocks(_latest(contest), running=False)
            return steps.TakenBack(opening.number)

        self._write(step)

    def settle_tie(self, order: tuple[int, ...]) -> None:
        """A tie that was left open can be settled after the end too."""

        def step(contest: Contest) -> Step:
            rows = (*contest.standings, *contest.qualifying.standings)
            level = tuple(sorted(order))
            if not (tie := [row for row in rows if row.level == level and contest.state.started]):
                raise Conflict(_NOT_LEVEL)
            if contest.state.closed and not any(row.tied for row in tie):
                raise Conflict(_CLOSED)
            return steps.TieSettled(order)

        self._write(step, even_if_closed=True)

    def swap(self, first: int, second: int) -> None:
        def step(contest: Contest) -> Step:
            if not {first, second} <= _pending(contest).draw.pairs:
                raise Missing(_NO_SUCH)
            if contest.competition.bracket:
                raise Conflict(_BRACKET_IS_SET)
            return steps.Swapped(first, second)

        self._write(step)

    def start(self) -> None:
        def step(contest: Contest) -> Step:
            if contest.is_stale(round_ := _pending(contest)):
                raise Conflict(_STALE)
            return Seating(self.store, contest).start(round_)

        self._write(step)

    def unstart(self) -> None:
        """A round with no hand played is a draw again, which can be changed or made anew."""

        def step(contest: Contest) -> Step:
            round_, ledger = _latest(contest), self.store.ledger
            matches = {seat.match for seat in round_.seats.values()}
            if (
                not contest.is_unplayed(round_)
                or any(ledger.get(match).has_begun for match in matches)
                or matches.intersection(self.store.twins.held())
            ):
                raise Conflict(_UNDER_WAY)
            Seating(self.store, contest).run_clocks(round_, running=False)
            return steps.Unstarted()

        self._write(step)

    def seat(self, table: int | None = None, at: int | None = None) -> None:
        """Start a match that waits, at a table that is free."""

        def step(contest: Contest) -> Step:
            return Seating(self.store, contest).start_waiting(_latest(contest), table, at)

        self._write(step)

    def replay(self, number: int, table: int) -> None:
        """Void a knockout's match that a correction has left with the wrong pair in it."""

        def step(contest: Contest) -> Step:
            if not (sides := contest.rightful_sides(_started(contest, number, table), table)):
                raise Conflict(_NO_REPLAY)
            return steps.Replayed(table, sides)

        self._write(step)

    def run_clock(self, running: bool) -> None:
        def step(contest: Contest) -> Step | None:
            changed = Seating(self.store, contest).run_clocks(_latest(contest), running)
            return steps.ClockChanged(running) if changed else None

        self._write(step)

    def type_result(
        self,
        number: int,
        table: int,
        outcome: Outcome | None,
        reason: str = "",
        seen: Seen | None = None,
    ) -> None:
        """For any round that has started. Later pairings stay as they were.

        If the table has come to another result since `seen`, the two are in dispute.
        """

        def step(contest: Contest) -> Step:
            round_ = _started(contest, number, table)
            if outcome and outcome.winner is None and outcome.status != "no-show":
                raise Refusal(NEEDS_WINNER)
            if seen and seen.sides != round_.draw.meeting(table).sides:
                raise Conflict(_OTHER_RIVALS)
            if seen and round_.outcome(table, None) not in (None, seen.outcome, outcome):
                raise Conflict(_TYPED_MEANWHILE)
            known = seen.reported if seen else contest.reported(round_, table)
            typed = steps.ResultTyped(number, table, outcome, known, reason)
            if table in round_.seats:
                return typed
            # Every result has a match in the ledger, even one that no table played.
            seating, clock = Seating(self.store, contest), contest.clock_of(round_)
            match = round_.match_of(table) or seating.new_match(round_, table, 1, clock)
            return replace(typed, match=match)

        self._write(step)

    def close(self, closed: bool = True) -> None:
        def step(contest: Contest) -> Step | None:
            if closed and contest.state.started:
                Seating(self.store, contest).end_round()
            return None if closed == contest.state.closed else steps.Closed(closed)

        self._write(step, even_if_closed=True)

    def _rename_pads(self, contest: Contest, index: int, pairs: Sequence[Pair]) -> None:
        ledger = self.store.ledger
        for round_ in contest.state.started:
            for table, sides in enumerate(round_.draw.sides, 1):
                if not (index in (*sides[0], *sides[1]) and (match := round_.match_of(table))):
                    continue
                names = names_on_the_pad(pairs, sides)
                if names != (record := ledger.get(match)).match.names:
                    ledger.add(record, Renamed(names), Stamp(by_judge=True))

    def _write(
        self, decide: Callable[[Contest], Step | None], even_if_closed: bool = False
    ) -> None:
        with self.store.transaction(write=True):
            contest = self.store.tournaments.load()
            if contest is None:
                raise Missing(NO_TOURNAMENT)
            if contest.state.closed and not even_if_closed:
                raise Conflict(_CLOSED)
            if len(contest.log) >= MOST_STEPS and not even_if_closed:
                raise Conflict(_FULL)
            if step := decide(contest):
                self.store.tournaments.append(contest, step)


def _pending(contest: Contest) -> Round:
    if contest.state.pending is None:
        raise Conflict(_NOT_DRAWN)
    return contest.state.pending


def _latest(contest: Contest) -> Round:
    if not contest.state.started:
        raise Missing(_NO_SUCH)
    return contest.state.started[-1]


def _started(contest: Contest, number: int, table: int) -> Round:
    started = contest.state.started
    if not (0 < number <= len(started) and table in started[number - 1].tables):
        raise Missing(_NO_SUCH)
    return started[number - 1]


def _check_entry(contest: Contest, new: Sequence[Pair]) -> None:
    if contest.competition.bracket:
        raise Conflict(_ENTRY_CLOSED)
    contest.state.plan.check(len(new) + len(contest.state.pairs))
    contest.state.plan.check_kept(kept_tables([*contest.state.pairs, *new]))
    _check_names(new, contest.state.pairs)


def _check_names(new: Sequence[Pair], entered: Sequence[Pair]) -> None:
    """Only new names are checked: an earlier release may have let in two that look the same."""
    if len(new) + len(entered) > swiss.MOST_PAIRS:
        raise Conflict(TOO_MANY_PAIRS)
    seen = {name_key(pair.name) for pair in entered}
    for pair in new:
        if name_key(pair.name) in seen:
            raise Conflict(DOUBLED(name=quoted(pair.name)))
        seen.add(name_key(pair.name))
