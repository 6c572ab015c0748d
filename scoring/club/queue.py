"""A night's queue: who is here, and in which order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from tranque.scoring.messages import Conflict, Message

MOST_IN_LINE = 500

Party = tuple[str, ...]  # one player, or two who play together

_NOT_HERE = Message(
    "not_in_the_queue",
    "That player is no longer in the queue.",
    "Esa persona ya no está en la cola.",
)
_FULL = Message(
    "queue_full", "The queue holds {most} players at most.", "En la cola caben {most} personas."
)(most=MOST_IN_LINE)


@dataclass(frozen=True)
class QueueRules:
    """`most_wins` in a row, or 0 for no limit. `split_winners` stay, but as opponents."""

    tables: int = 1
    winners_stay: bool = True
    most_wins: int = 0
    split_winners: bool = False


@dataclass(frozen=True)
class Merge:
    """The parties of two players before their merge, kept so that it can be undone."""

    player: str
    into: str
    was_here: bool
    other_was_here: bool


@dataclass(frozen=True)
class Queue:
    """Players keep their place in `line` while they play, and go to its end when their match ends.

    Who plays and who is called is not kept here: it follows from the matches, in `calls.py`.
    """

    rules: QueueRules = field(default_factory=QueueRules)
    line: tuple[Party, ...] = ()
    away: tuple[str, ...] = ()
    ended: tuple[str, ...] = ()  # matches whose players have gone to the end of the line
    cleared: tuple[str, ...] = ()  # matches after which nobody stays, won or not
    table_order: tuple[int, ...] = ()  # in which free tables take players
    merges: tuple[Merge, ...] = ()

    @property
    def present(self) -> set[str]:
        return {player for party in self.line for player in party}

    def check_in(self, party: Party) -> "Queue":
        """Two who are here already become a pair at the later one's place."""
        if any(set(party) <= set(one) for one in self.line):
            return self
        if len(self.present | set(party)) > MOST_IN_LINE:
            raise Conflict(_FULL)
        here = self.present.issuperset(party)
        place = 1 + max(map(self._place_of, party)) if here else len(self.line)
        before, after = self.line[:place], self.line[place:]
        return replace(
            self,
            line=(*_without(before, party), party, *_without(after, party)),
            away=tuple(player for player in self.away if player not in party),
        )

    def leave(self, players: Party) -> "Queue":
        """A partner who stays keeps the pair's place."""
        gone = tuple(player for player in players if player in self.present)
        return replace(self, line=_without(self.line, gone), away=(*gone, *self.away))

    def split(self, player: str) -> "Queue":
        place = self._place_of(player)
        alone = ((one,) for one in self.line[place])
        return replace(self, line=(*self.line[:place], *alone, *self.line[place + 1 :]))

    def move(self, player: str, before: str | None) -> "Queue":
        """With their partner: ahead of another player, or else to the end."""
        party = self.line[self._place_of(player)]
        if before in party:
            return self
        others = replace(self, line=_without(self.line, party))
        place = others._place_of(before) if before else len(others.line)
        return replace(self, line=(*others.line[:place], party, *others.line[place:]))

    def to_the_end(self, players: Collection[str]) -> "Queue":
        line = sorted(self.line, key=lambda party: any(one in players for one in party))
        return replace(self, line=tuple(line))

    def after_merges(self, counted_as: Mapping[str, str]) -> "Queue":
        """Somebody who is here under two names keeps the earlier place, until they are parted."""
        queue = self
        for merge in reversed(self.merges):
            if counted_as.get(merge.player) != counted_as.get(merge.into):
                queue = queue._parted(merge)
        for player in (*chain(*queue.line), *queue.away):
            if (into := counted_as.get(player, player)) != player:
                queue = queue._merged(player, into)
        return queue

    def _merged(self, player: str, into: str) -> "Queue":
        present = self.present
        both = [one for one in (*chain(*self.line), *self.away) if one in (player, into)]
        later = tuple(both[1:])
        away = tuple(one for one in self.away if one not in later)
        queue = replace(self, line=_without(self.line, later), away=away)._renamed(player, into)
        merge = Merge(player, into, player in present, into in present)
        return replace(queue, merges=(*self.merges, merge))

    def _parted(self, merge: Merge) -> "Queue":
        queue = replace(self, merges=tuple(one for one in self.merges if one != merge))
        if not (merge.was_here and merge.into in self.present):
            return queue
        if not merge.other_was_here:
            return queue._renamed(merge.into, merge.player)
        place = self._place_of(merge.into) + 1
        return replace(queue, line=(*self.line[:place], (merge.player,), *self.line[place:]))

    def _renamed(self, old: str, new: str) -> "Queue":
        def renamed(players: Party) -> Party:
            return tuple(new if one == old else one for one in players)

        return replace(self, line=tuple(map(renamed, self.line)), away=renamed(self.away))

    def _place_of(self, player: str) -> int:
        for place, party in enumerate(self.line):
            if player in party:
                return place
        raise Conflict(_NOT_HERE)


def _without(line: tuple[Party, ...], players: Party) -> tuple[Party, ...]:
    parties = (tuple(one for one in party if one not in players) for party in line)
    return tuple(filter(None, parties))
