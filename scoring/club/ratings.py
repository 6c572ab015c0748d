"""Players' ratings, which allow for their partners and opponents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

START = 1000
_DOUBT = 100  # how far a newcomer's true rating is likely to be from the start
_LUCK = 200  # how far one match's play strays from a side's strength
_DRIFT = 2  # how far a player's strength may change from one match to the next
_CAUTION = 0.5  # the share of the doubt that is held back, so that few matches prove little
_ENOUGH_MATCHES = 10  # for a place, however many the others have played
_NARROWEST, _WIDEST = 0.4, 2.0  # the weight of a win by one point, and of a shutout
_MOST_RIVALS = 3

_MODEL = BradleyTerryFull(mu=START + _CAUTION * _DOUBT, sigma=_DOUBT, beta=_LUCK, tau=_DRIFT)


class Finished(NamedTuple):
    """A match's `sides` and their `points`, the winners first. None is a seat without a name.

    Under `lowest_wins` all are in the order of their totals, and level ones share a place.
    """

    match: str
    date: str
    sides: tuple[tuple[str | None, ...], ...]
    points: tuple[int, ...]
    shutout: bool = False
    lowest_wins: bool = False

    @property
    def places(self) -> list[int]:
        """Each side's, from 0. In a match to a target the losers are level."""
        if self.lowest_wins:
            return [self.points.index(total) for total in self.points]
        return [0] + [1] * (len(self.sides) - 1)

    def is_won_by(self, player: str) -> bool:
        return any(player in side for side in self.sides[: self.places.count(0)])

    @property
    def weight(self) -> float:
        """The weight of a win, which grows with its margin.

        Under `lowest_wins` the order says more than a margin. Each player is then set against
        every other, so a large table's weight is cut to that of a table of four.
        """
        if self.lowest_wins:
            return min(_MOST_RIVALS / (len(self.sides) - 1), 1)
        lead = 1 - max(*self.points[1:], 0) / max(self.points[0], 1)
        return _NARROWEST + (_WIDEST - _NARROWEST) * max(lead, 0)


@dataclass(frozen=True)
class Rated:
    player: str
    rating: int
    played: int
    won: int
    provisional: bool  # too few matches for a place


class Ratings:
    """`update` works out again only what follows the first match that differs."""

    def __init__(self) -> None:
        self._matches: Sequence[Finished] = ()
        self._after: defaultdict[str | None, list[tuple[Finished, BradleyTerryFullRating]]] = (
            defaultdict(list)
        )

    def update(self, matches: Sequence[Finished]) -> None:
        both = enumerate(zip(self._matches, matches, strict=False))
        shorter = min(len(self._matches), len(matches))
        same = next((number for number, (old, new) in both if old != new), shorter)
        for match in self._matches[same:]:
            for player in (one for side in match.sides for one in side if one):
                self._after[player].pop()
        for match in matches[same:]:
            self._rate(match)
        self._matches = matches

    @property
    def matches_for_a_place(self) -> int:
        """Half of what the players average, so that it suits one night as well as a year."""
        played = [len(history) for player, history in self._after.items() if player and history]
        return min(ceil(sum(played) / max(len(played), 1) / 2), _ENOUGH_MATCHES)

    def ranking(self) -> list[Rated]:
        """The best first, and then those who are provisional."""
        needed = self.matches_for_a_place
        rows = [
            Rated(
                player,
                _shown(history[-1][1]),
                len(history),
                sum(match.is_won_by(player) for match, _ in history),
                len(history) < needed,
            )
            for player, history in self._after.items()
            if player and history
        ]
        return sorted(
            rows, key=lambda row: (row.provisional, -row.rating, -row.won, row.played, row.player)
        )

    def history(self, player: str) -> list[tuple[Finished, int]]:
        """Each of the player's matches, with their rating after it."""
        return [(match, _shown(rating)) for match, rating in self._after.get(player, ())]

    def _rate(self, match: Finished) -> None:
        after = self._after
        teams = [
            [history[-1][1] if (history := after[player]) else _MODEL.rating() for player in side]
            for side in match.sides
        ]
        ranks = None if match.places == [0, 1] else list(map(float, match.places))
        weight = match.weight
        for side, team, rated in zip(match.sides, teams, _MODEL.rate(teams, ranks), strict=True):
            for player, before, rating in zip(side, team, rated, strict=True):
                if player:
                    rating.mu = before.mu + weight * (rating.mu - before.mu)
                    after[player].append((match, rating))


def _shown(rating: BradleyTerryFullRating) -> int:
    return round(rating.ordinal(z=_CAUTION))
