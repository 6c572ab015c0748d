"""Start a round's matches at the room's tables, run their clocks, and end the round."""

from collections.abc import Sequence

from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.app.store.record import Fixture
from tranque.scoring.competition.standings import Sides
from tranque.scoring.competition.tournament import (
    Pair,
    Round,
    Seated,
    Started,
    kept_tables,
    players_of,
)
from tranque.scoring.game.seats import PAIRS, Side, seats_of
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Conflict, Message

_NOT_WAITING = Message(
    "not_waiting", "No such match is waiting for a table.", "Esa partida no está esperando mesa."
)
_NO_FREE_TABLE = Message(
    "no_free_table",
    "No table is free. A table is free once its match has a result.",
    "No hay mesa libre. Una mesa queda libre cuando su partida tiene resultado.",
)
_NOT_FREE = Message("no_free_table", "Table {table} is not free.", "La mesa {table} no está libre.")
_UNFINISHED = Message(
    "unfinished",
    "Round {round} still needs a result or a decision at table {tables}.",
    "En la ronda {round} falta un resultado o una decisión en la mesa {tables}.",
)
_STILL_WAITING = Message(
    "unfinished",
    "Round {round} has a match that still waits for a table.",
    "En la ronda {round} hay una partida que todavía espera mesa.",
)


class Seating:
    """Within the caller's transaction."""

    def __init__(self, store: Store, contest: Contest) -> None:
        self._store, self._clocks, self._contest = store, store.clocks, contest

    def start(self, round_: Round) -> Started:
        """As many matches as there are tables, on the round's clock."""
        clock = self._contest.clock_of(round_)
        self._clocks.set(clock, 0, running=True)
        places = tuple(self._contest.places(round_).items())
        return Started(tuple(self.new_match(round_, *place, clock) for place in places), places)

    def start_waiting(self, round_: Round, table: int | None, at: int | None) -> Seated:
        """On a clock of its own. Left out: the first that waits, and the first free table."""
        contest = self._contest
        waiting, free = contest.waiting(round_), contest.free_tables(round_)
        if not waiting or table not in (None, *waiting):
            raise Conflict(_NOT_WAITING)
        if not free or at not in (None, *free):
            raise Conflict(_NOT_FREE(table=at) if free else _NO_FREE_TABLE)
        # It starts paused if the round is, unless every match that was paused has ended.
        in_play = any(not contest.outcome(round_, one) for one in round_.seats)
        _, running = self._clocks.read(contest.clock_of(round_))
        self.run_clocks(round_, running := running or not in_play)
        clock = contest.clock_of(round_, len(round_.seatings))
        self._clocks.set(clock, 0, running)
        table = table or waiting[0]
        kept = round_.draw.kept_by(table, kept_tables(contest.state.pairs))
        at = at or next(one for one in (*kept, *free) if one in free)
        return Seated(table, at, self.new_match(round_, table, at, clock))

    def end_round(self) -> None:
        """Stop the clocks, unless a match of any round lacks a result or a decision."""
        contest, disputes = self._contest, set(self._store.twins.held())
        for round_ in contest.state.started:
            disputed = contest.disputed(round_, disputes)
            unfinished = sorted(
                {
                    seat.at
                    for table, seat in round_.seats.items()
                    if disputed[table - 1] or not contest.outcome(round_, table)
                }
            )
            if unfinished:
                tables = ", ".join(map(str, unfinished[:10])) + "..." * (len(unfinished) > 10)
                raise Conflict(_UNFINISHED(round=round_.number, tables=tables))
            if contest.waiting(round_):
                raise Conflict(_STILL_WAITING(round=round_.number))
        self.run_clocks(contest.state.started[-1], running=False)

    def new_match(self, round_: Round, table: int, at: int, clock: str) -> str:
        contest = self._contest
        names = names_on_the_pad(contest.state.pairs, round_.draw.meeting(table).sides)
        rules, fixture = contest.rules_of(round_), Fixture(round_.number, at, clock)
        ledger = self._store.ledger
        return ledger.start(Origin.DESK, contest.preset, rules, names, at, fixture=fixture).id

    def run_clocks(self, round_: Round, running: bool) -> bool:
        """Whether that changed anything."""
        changed = False
        for clock in {self._contest.clock_of(round_, n) for n in range(len(round_.seatings))}:
            elapsed, was_running = self._clocks.read(clock)
            self._clocks.set(clock, elapsed, running)
            changed |= running != was_running
        return changed


def names_on_the_pad(pairs: Sequence[Pair], sides: Sides) -> dict[Side, str]:
    """A table's first pair sits south and north. Two who entered alone have no name together."""
    names: dict[Side, str] = {}
    for side, team in zip(PAIRS, sides, strict=True):
        if len(team) == 1:
            names[side] = pairs[team[0]].name
        names.update(zip(seats_of(side), players_of(pairs, team), strict=False))
    return names
