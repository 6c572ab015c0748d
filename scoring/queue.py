"""A night's queue: who is here, and in which order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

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

    Who plays and who is called is not kept here: it follows from the matches, in `calls.py`.
    """

    rules: QueueRules = field(default_factory=QueueRules)
    line: tuple[Party, ...] = ()
    away: tuple[str, ...] = ()
    ended: tuple[str, ...] = ()  # matches whose players have gone to the end of the line
    cleared: tuple[str, ...] = ()  # matches after which nobody stays, won or not
    table_order: tuple[int, ...] = ()  # in which free tables take players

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
        """Somebody who was here under two names keeps the earlier place."""
        seen: list[str] = []

        def unseen(players: Party) -> Party:
            known = dict.fromkeys(counted_as[one] for one in players if one in counted_as)
            new = tuple(one for one in known if one not in seen)
            seen.extend(new)
            return new

        return replace(
            self, line=tuple(filter(None, map(unseen, self.line))), away=unseen(self.away)
        )

    def _place_of(self, player: str) -> int:
        for place, party in enumerate(self.line):
            if player in party:
                return place
        raise Conflict(_NOT_HERE)


def _without(line: tuple[Party, ...], players: Party) -> tuple[Party, ...]:
    parties = (tuple(one for one in party if one not in players) for party in line)
    return tuple(filter(None, parties))
