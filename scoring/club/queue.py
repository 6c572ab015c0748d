"""A night's queue: who is here, and in which order."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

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
class Queue:
    """Players keep their place in `line` while they play, and go to its end when their match ends.

    Who plays and who is called is in `floor.py`.
    """

    line: tuple[Party, ...] = ()
    away: tuple[str, ...] = ()  # those who have left, the latest first
    invitations: tuple[Party, ...] = ()  # who has asked whom to be their partner

    @cached_property
    def party_of(self) -> dict[str, Party]:
        """For everybody who is here."""
        return {player: party for party in self.line for player in party}

    def check_in(self, party: Party) -> "Queue":
        """Two who are here already become a pair at the later one's place."""
        if set(party) <= set(self.party_of.get(party[0], ())):
            return self
        new = [player for player in party if player not in self.party_of]
        if len(self.party_of) + len(new) > MOST_IN_LINE:
            raise Conflict(_FULL)
        others = self._without(party)
        after = () if new else self.line[1 + max(map(self.place_of, party)) :]
        place = len(others.line) - len(after)
        return replace(others, line=(*others.line[:place], party, *others.line[place:]))

    def invite(self, player: str, partner: str) -> "Queue":
        """The two become a pair once each has asked the other."""
        if self.place_of(player) == self.place_of(partner):
            return self
        if (partner, player) in self.invitations:
            return self.check_in((partner, player))
        others = (two for two in self.invitations if two[0] != player)
        return replace(self, invitations=(*others, (player, partner)))

    def leave(self, players: Party) -> "Queue":
        """A partner who stays keeps the pair's place."""
        gone = tuple(player for player in players if player in self.party_of)
        return replace(self._without(gone), away=(*gone, *self.away))

    def forget(self, players: Party) -> "Queue":
        """For somebody who was checked in by mistake, and so has not left either."""
        return self._without(players)

    def split(self, player: str) -> "Queue":
        place = self.place_of(player)
        alone = ((one,) for one in self.line[place])
        return replace(self, line=(*self.line[:place], *alone, *self.line[place + 1 :]))

    def move(self, player: str, before: str | None) -> "Queue":
        """With their partner: ahead of another player, or else to the end."""
        party = self.line[self.place_of(player)]
        if before in party:
            return self
        others = Queue(tuple(one for one in self.line if one != party))
        place = others.place_of(before) if before else len(others.line)
        return replace(self, line=(*others.line[:place], party, *others.line[place:]))

    def to_the_end(self, players: Collection[str]) -> "Queue":
        moved = set(players)
        line = sorted(self.line, key=lambda party: not moved.isdisjoint(party))
        return replace(self, line=tuple(line))

    def place_of(self, player: str) -> int:
        if player not in self.party_of:
            raise Conflict(_NOT_HERE)
        return self.line.index(self.party_of[player])

    def _without(self, players: Party) -> "Queue":
        gone = set(players)
        parties = (
            party if gone.isdisjoint(party) else tuple(one for one in party if one not in gone)
            for party in self.line
        )
        return Queue(
            tuple(filter(None, parties)),
            tuple(player for player in self.away if player not in gone),
            tuple(two for two in self.invitations if gone.isdisjoint(two)),
        )
