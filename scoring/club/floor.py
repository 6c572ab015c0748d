"""A night at one moment: who waits, who is called and who plays. Each change gives a new one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TypeVar

from tranque.scoring.club.calls import Seats, first_four, partnered, seated
from tranque.scoring.club.queue import Party, Queue, QueueRules
from tranque.scoring.game.seats import PAIRS, Side, seats_of

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class Sitting:
    """One match of the night. A seat without a name is left out."""

    match: str
    table: int
    seats: Seats
    begun: bool = False  # whether it has a hand
    others: Party = ()  # the fifth to the eighth, in a match that people began themselves

    @property
    def players(self) -> Party:
        return (*self.seats.values(), *self.others)


@dataclass(frozen=True)
class Floor:
    """A call stands until one of its four cannot play in it, or the organiser moves somebody."""

    rules: QueueRules = field(default_factory=QueueRules)
    queue: Queue = field(default_factory=Queue)
    room: tuple[int, ...] = ()  # the tables that exist
    taken: tuple[int, ...] = ()  # those of them where a tournament is playing
    calls: Mapping[int, Seats] = field(default_factory=dict)
    last: Mapping[int, Sitting] = field(default_factory=dict)  # each table's latest match
    unfinished: frozenset[int] = frozenset()  # tables whose latest match is still in play
    due: Mapping[int, Party] = field(default_factory=dict)  # called there, but others sat down
    wins: Mapping[str, int] = field(default_factory=dict)  # in a row, of those who have not risen
    won_at: Mapping[str, int] = field(default_factory=dict)  # the table where a winner may stay
    order: tuple[int, ...] = ()  # in which free tables take players: the latest to finish first
    together: Mapping[frozenset[str], int] = field(default_factory=dict)  # see `partnered`

    @cached_property
    def in_play(self) -> dict[int, Sitting]:
        """The players of a table that has been removed are back in the line."""
        return {table: self.last[table] for table in self.room if table in self.unfinished}

    @cached_property
    def playing(self) -> set[str]:
        return {player for one in self.in_play.values() for player in one.players}

    @cached_property
    def called(self) -> dict[str, int]:
        """The table that each player is called to."""
        return {player: table for table, seats in self.calls.items() for player in seats.values()}

    @cached_property
    def staying(self) -> dict[int, Party]:
        """For each free table, in `order`, the winners who keep it. A pair stays only together."""
        free = set(self.room) - set(self.taken) - self.unfinished
        tables = (n for n in (*self.order, *self.room) if n in free and n <= self.rules.tables)
        found: dict[int, Party] = dict.fromkeys(tables, ())
        for party in self.queue.line:
            table = self.won_at.get(party[0], 0)
            if table in found and all(
                self.won_at.get(one) == self.called.get(one, table) == table
                and one not in self.playing
                for one in party
            ):
                found[table] += party
        return found

    @cached_property
    def waiting(self) -> list[Party]:
        """The parties that are not at a table, called or not."""
        at_a_table = self.playing.union(*self.staying.values())
        return [party for party in self.queue.line if at_a_table.isdisjoint(party)]

    @cached_property
    def without_a_partner(self) -> str | None:
        """The one who waits alone, and is passed over until another does."""
        parties = (*self.staying.values(), *self.waiting)
        alone = [party[0] for party in parties if len(party) == 1 and party[0] not in self.called]
        return alone[-1] if len(alone) % 2 else None

    def set_rules(self, rules: QueueRules) -> "Floor":
        """Winners whom the new rules do not let stay rise at once."""
        floor = replace(self, rules=rules)
        return floor._rising([one for one in self.won_at if not floor._may_stay(one)])

    def set_tables(self, room: tuple[int, ...], taken: tuple[int, ...]) -> "Floor":
        return replace(self, room=room, taken=taken)._calling()

    def check_in(self, party: Party) -> "Floor":
        return self._with(self.queue.check_in(party))

    def invite(self, player: str, partner: str) -> "Floor":
        return self._with(self.queue.invite(player, partner))

    def split(self, player: str) -> "Floor":
        return self._with(self.queue.split(player))

    def leave(self, players: Party) -> "Floor":
        return replace(self, queue=self.queue.leave(players))._rising(players)

    def forget(self, players: Party) -> "Floor":
        return replace(self, queue=self.queue.forget(players))._rising(players)

    def move(self, player: str, before: str | None) -> "Floor":
        """Of those who are called, only the party that loses its turn by the move gives it up."""
        moved = replace(self, queue=self.queue.move(player, before))
        party, was, now = self.queue.party_of[player], self.waiting, moved.waiting
        if party not in now:
            return moved._calling()
        old, new = was.index(party), now.index(party)
        if player in self.called:
            losing = [party] if any(one[0] not in self.called for one in now[old:new]) else []
        else:
            losing = [one for one in was[new:old] if one[0] in self.called][-1:]
        return moved._calling(giving_way=[*chain(*losing)])

    def seat(self, sitting: Sitting) -> "Floor":
        """It takes the place of a match left unfinished there, or at a table that was removed."""
        table, players = sitting.table, set(sitting.players)
        replaced, queue = self.last[table] if table in self.unfinished else None, self.queue
        if replaced and replaced.begun:
            queue = queue.to_the_end(replaced.players)
        abandoned = {
            number
            for number in self.unfinished - set(self.room)
            if not players.isdisjoint(self.last[number].players)
        }
        risen = [one for one, at in self.won_at.items() if at == table and one not in players]
        number = 1 + max(self.together.values(), default=0)
        pairs = (frozenset(_side(sitting.seats, side)) for side in PAIRS)
        due = tuple(one for one in self.calls.get(table, {}).values() if one not in players)
        in_a_run = {*self.won_at, *self.playing}
        return replace(
            self,
            queue=queue,
            calls=_without(self.calls, [table]),
            last={**self.last, table: sitting},
            unfinished=self.unfinished - abandoned | {table},
            due={**self.due, table: due},
            wins=_without(self.wins, players - in_a_run),
            won_at=_without(self.won_at, players),
            together={**self.together, **dict.fromkeys(pairs, number)},
        )._rising(risen)

    def end(self, match: str, winner: Side | None) -> "Floor":
        """The four go to the end of the line, and winners who may stay go last."""
        table = next((n for n in self.unfinished if self.last[n].match == match), None)
        if not table:
            return self
        players, winners = self.last[table].players, _side(self.last[table].seats, winner)
        queue = self.queue.to_the_end(players)
        floor = replace(
            self,
            queue=queue.to_the_end(winners) if self.rules.winners_stay else queue,
            unfinished=self.unfinished - {table},
            wins={**self.wins, **{one: self.wins.get(one, 0) + 1 for one in winners}},
            won_at={**self.won_at, **dict.fromkeys(winners, table)},
            order=tuple(dict.fromkeys((table, *self.order))),
        )
        return floor._rising(
            [one for one in players if not (one in winners and floor._may_stay(one))]
        )

    def clear(self, match: str) -> "Floor":
        """All four rise from this match, whether it was finished or not."""
        tables = [table for table, one in self.last.items() if one.match == match]
        floor = self.end(match, None)
        return floor._rising([one for one, at in floor.won_at.items() if at in tables])

    def _may_stay(self, player: str) -> bool:
        limit = self.rules.most_wins
        return self.rules.winners_stay and not (limit and self.wins.get(player, 0) >= limit)

    def _with(self, queue: Queue) -> "Floor":
        return replace(self, queue=queue)._calling()

    def _rising(self, players: Collection[str]) -> "Floor":
        """They lose their run of wins, and their place in a call."""
        wins, won_at = _without(self.wins, players), _without(self.won_at, players)
        return replace(self, wins=wins, won_at=won_at)._calling(giving_way=players)

    def _calling(self, giving_way: Collection[str] = ()) -> "Floor":
        """Fill every free table. The rest of a call that has lost somebody come first there.

        Winners with nobody to play are sent to each other only when the line has run out.
        """
        calls = {
            table: seats
            for table, seats in self.calls.items()
            if table in self.staying and self._can_play(seats, giving_way)
        }
        if len(calls) == len(self.calls) == len(self.staying):
            return self
        floor = replace(self, calls=dict(calls))
        tables = dict.fromkeys((*self.calls, *floor.staying))
        free = [table for table in tables if table in floor.staying and table not in calls]
        own = {table: floor._kept(table) for table in free}
        for table in free:
            rest = {*self.calls.get(table, {}).values()} - {*giving_way}
            own[table] += [party for party in floor.waiting if rest.issuperset(party)]
        others = [party for table in free for party in own[table]]
        line = [party for party in floor.waiting if party not in others]
        called = set(floor.called)
        for offered in (line, line + others):
            for table in (table for table in free if table not in calls):
                parties = dict.fromkeys((*own[table], *offered))
                if four := first_four(one for one in parties if called.isdisjoint(one)):
                    before = self.last[table].seats if table in self.last else {}
                    teams = partnered(four, self.together)
                    calls[table] = seated(teams, before, floor.staying[table])
                    called.update(calls[table].values())
        return replace(self, calls=calls)

    def _can_play(self, seats: Seats, giving_way: Collection[str]) -> bool:
        """Whether all four are here and free, and no pair is parted by the call."""
        party_of = self.queue.party_of
        return all(
            one in party_of
            and one not in self.playing
            and one not in giving_way
            and set(party_of[one]) <= set(team)
            for team in (_side(seats, side) for side in PAIRS)
            for one in team
        )

    def _kept(self, table: int) -> list[Party]:
        staying = self.staying[table]
        if staying and not self.rules.split_winners:
            return [staying]
        return list(dict.fromkeys(map(self.queue.party_of.__getitem__, staying)))


def _side(seats: Seats, side: Side | None) -> Party:
    return tuple(seats[seat] for seat in seats_of(side) if seat in seats) if side else ()


def _without(mapping: Mapping[K, V], keys: Collection[K]) -> dict[K, V]:
    return {key: value for key, value in mapping.items() if key not in keys}
