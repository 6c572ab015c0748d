"""The latest night as it stands, and the steps that bring its log up to date with the ledger."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tranque.app.store.folder import Store
from tranque.app.store.nights import Night
from tranque.scoring.club.calls import Seats
from tranque.scoring.club.floor import Floor
from tranque.scoring.club.players import Player
from tranque.scoring.club.queue import Party
from tranque.scoring.club.replay import Played, checked_in
from tranque.scoring.club.steps import Step

# Seconds in which a last hand that is taken off and typed again is a correction, not a new hand.
RETYPED_SECONDS = 90


@dataclass(frozen=True)
class Tonight:
    """`undo` and `redo` are the steps that those would change, each with its number."""

    night: Night
    is_open: bool
    floor: Floor
    players: dict[str, Player]
    same: dict[str, str]  # the player that each id counts as
    undo: tuple[int, Step] | None = None
    redo: tuple[int, Step] | None = None

    @property
    def calls(self) -> Mapping[int, Seats]:
        return self.floor.calls

    def ids_of(self, player: str) -> Party:
        """Those that the player is checked in under, or else the one given."""
        person = self.same.get(player, player)
        return tuple(one for one in self._here if self.same.get(one, one) == person) or (player,)

    def is_here(self, player: str) -> bool:
        return self.same.get(player, player) in self.floor.queue.party_of

    @cached_property
    def _here(self) -> list[str]:
        return checked_in(self.night.steps)


def caught_up(store: Store, night: Night) -> Night:
    """With a step for each match that has begun or ended, and for a change of the tables."""
    log, room = store.nights, tuple(store.tables.numbers())
    known = night.matches
    new = [match for match in log.started_since(night) if match not in known]
    matches = log.played([*known, *new])
    for match in sorted(matches.keys() - new, key=lambda match: matches[match].written):
        night = _with_result(store, night, matches[match])
    for match in new:
        if match in matches:
            night = _with_result(store, night.adding(Step("sat", match=match)), matches[match])
        elif store.ledger.place_of(match)[0].in_tournament:  # noted only for the night's results
            night = night.adding(Step("sat", match=match))
    night = _with_resumed(store, night, matches, room)
    contest = store.tournaments.load() if store.tournaments.running() else None
    needed = contest.tables_needed if contest else ()
    offered = (n for n in room if n <= night.setup.queue.tables)
    taken = tuple(n for n in offered if n in needed or _has_a_fixture(store, n))
    tables = Step("tables", room=room, taken=taken)
    before = next((step for step in reversed(night.steps) if step.kind == "tables"), None)
    return night if tables == before else night.adding(tables)


def _with_result(store: Store, night: Night, played: Played) -> Night:
    """A match keeps its place among the steps for as long as it has a winner, whoever that is."""
    match, uptime = played.sitting.match, store.uptime
    ending = Step("ended", match=match, hands=played.hands)
    if (number := night.endings.get(match)) is None:
        return night.adding(ending) if played.winner else night
    step = night.steps[number]
    if not played.winner:
        reopened = replace(step, undone=True, at=(uptime.boot, uptime.now()))
        return night if step.undone else night.changing(number, reopened)
    retyped = step.at and step.hands == played.hands and uptime.since(*step.at) < RETYPED_SECONDS
    if step.undone and not retyped:
        return night.adding(ending)
    return night if step == ending else night.changing(number, ending)


def _with_resumed(
    store: Store, night: Night, matches: Mapping[str, Played], room: tuple[int, ...]
) -> Night:
    """An earlier match that people have gone back to. One from before the night needs an entry."""
    latest = {
        matches[step.match].sitting.table: step.match
        for step in night.steps
        if step.kind in ("seated", "sat") and step.match and step.match in matches
    }
    resumed = [
        match
        for match, played in store.nights.current(room).items()
        if not played.winner and latest.get(played.sitting.table) != match
    ]
    continued = matches.keys() | store.nights.written_since(night, resumed)
    steps = [Step("sat", match=match) for match in resumed if match in continued]
    return night.adding(*steps) if steps else night


def _has_a_fixture(store: Store, table: int) -> bool:
    record = store.tables.in_play(table)
    return bool(record and record.origin.in_tournament and not record.is_over)
