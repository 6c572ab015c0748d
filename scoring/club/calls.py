"""Who is called to each free table, from the queue and the night's matches.

Nothing is settled until a match starts, so a corrected result simply gives another call.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations, takewhile

from tranque.scoring.club.queue import Party, Queue
from tranque.scoring.game.seats import PAIRS, Seat, Side, seats_of

Seats = Mapping[Seat, str]


@dataclass(frozen=True)
class Sitting:
    """One match of the night. A seat without a name is left out."""

    match: str
    table: int
    seats: Seats
    winner: Side | None = None

    def side(self, side: Side | None) -> Party:
        return (
            tuple(self.seats[seat] for seat in seats_of(side) if seat in self.seats) if side else ()
        )


class Floor:
    """The queue beside the night's `sittings`, oldest first, at the `tables` that it may use."""

    def __init__(self, queue: Queue, sittings: Sequence[Sitting], tables: Sequence[int]) -> None:
        self.queue, self._sittings, self._tables = queue, sittings, tables
        self.last = {one.table: one for one in sittings}
        self.in_play = {
            table: one for table, one in self.last.items() if one.match not in queue.ended
        }
        self._latest_of = {player: one for one in sittings for player in one.seats.values()}
        self._playing = {player for one in self.in_play.values() for player in one.seats.values()}
        order = [table for table in dict.fromkeys((*queue.table_order, *tables)) if table in tables]
        self.staying = {table: self._stayers(table) for table in order if table not in self.in_play}
        self.at_a_table = self._playing.union(*self.staying.values())
        self.waiting = [party for party in queue.line if self.at_a_table.isdisjoint(party)]

    def with_queue(self, queue: Queue) -> "Floor":
        return Floor(queue, self._sittings, self._tables)

    def followed(self) -> "Floor":
        """With every match that has ended, or that a correction has opened again."""
        queue = self.queue
        reopened = {one.match for one in self.last.values() if not one.winner} - {*queue.cleared}
        ended = tuple(match for match in queue.ended if match not in reopened)
        floor = self.with_queue(replace(queue, ended=ended))
        for sitting in self._sittings:
            if sitting.winner and sitting.match not in ended:
                floor = floor.with_queue(floor._ending(sitting))
        return floor

    def cleared(self, match: str) -> Queue:
        """The queue once all four have risen from this match, whether it was finished or not."""
        sitting = next((one for one in self.last.values() if one.match == match), None)
        if not sitting or match in self.queue.cleared:
            return self.queue
        queue = self.queue if match in self.queue.ended else self._ending(sitting)
        return replace(queue, cleared=(*queue.cleared, match))

    def wins_in_a_row(self, player: str, table: int) -> int:
        here = (one for one in reversed(self._sittings) if one.table == table)
        over = (one for one in here if one is not self.in_play.get(table))
        return len(list(takewhile(lambda one: player in one.side(one.winner), over)))

    def calls(self) -> dict[int, Seats]:
        """Winners with nobody to play are sent to each other only when the line has run out."""
        found: dict[int, Seats] = {}
        called: set[str] = set()
        for others in ([], [party for table in self.staying for party in self._kept(table)]):
            for table in (table for table in self.staying if table not in found):
                offered = dict.fromkeys((*self._kept(table), *self.waiting, *others))
                if four := _first_four([party for party in offered if called.isdisjoint(party)]):
                    found[table] = self._seated(self._partnered(four), table)
                    called.update(found[table].values())
        return found

    def _ending(self, sitting: Sitting) -> Queue:
        """A call that has been made keeps its players. This table chooses next."""
        queue = self.queue.to_the_end(sitting.seats.values())
        if queue.rules.winners_stay:
            queue = queue.to_the_end(sitting.side(sitting.winner))
        order = tuple(dict.fromkeys((*self.calls(), sitting.table, *queue.table_order)))
        return replace(queue, ended=(*queue.ended, sitting.match), table_order=order)

    def _stayers(self, table: int) -> Party:
        last, rules = self.last.get(table), self.queue.rules
        if not (last and rules.winners_stay) or last.match in self.queue.cleared:
            return ()
        may_stay = {
            player
            for player in last.side(last.winner)
            if self._latest_of[player] is last and player not in self._playing
            # Winners who rose at the limit may be called straight back, and then start anew.
            if not rules.most_wins or self.wins_in_a_row(player, table) % rules.most_wins
        }
        return tuple(chain(*(party for party in self.queue.line if may_stay.issuperset(party))))

    def _kept(self, table: int) -> list[Party]:
        staying = self.staying[table]
        if staying and not self.queue.rules.split_winners:
            return [staying]
        return [party for party in self.queue.line if party[0] in staying]

    def _partnered(self, parties: list[Party]) -> list[Party]:
        """Four who came alone take the partners that they have gone longest without."""
        if len(parties) < 4:
            alone = tuple(party[0] for party in parties if len(party) == 1)
            teams = (party if len(party) == 2 else alone for party in parties)
            return list(dict.fromkeys(teams))
        last_together = {
            frozenset(one.side(side)): number
            for number, one in enumerate(self._sittings, 1)
            for side in PAIRS
        }
        a, b, c, d = (party[0] for party in parties)
        ways: list[list[Party]] = [[(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]]
        return min(ways, key=lambda way: max(last_together.get(frozenset(two), 0) for two in way))

    def _seated(self, teams: list[Party], table: int) -> Seats:
        """Whoever has just played here keeps their chair."""
        before = self.last[table].seats.items() if table in self.last else set()
        ways: list[Seats] = [
            {"south": us[0], "east": them[0], "north": us[1], "west": them[1]}
            for first, second in permutations(teams)
            for us in permutations(first)
            for them in permutations(second)
        ]
        stays = self.staying[table].__contains__
        return max(ways, key=lambda way: sum(4 ** stays(one) for _, one in way.items() & before))


def _first_four(parties: list[Party]) -> list[Party]:
    """Somebody alone takes the next who is alone, and is passed over while there is none."""
    teams: list[list[Party]] = []
    unmatched: list[Party] = []
    for party in parties:
        if len(party) == 2:
            teams.append([party])
        elif len(unmatched) == 1:
            unmatched.append(party)
        else:
            teams.append(unmatched := [party])
    whole = [team for team in teams if sum(map(len, team)) == 2]
    return [*whole[0], *whole[1]] if len(whole) > 1 else []
