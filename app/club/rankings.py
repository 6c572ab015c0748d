"""The ranking of a period, and each player's part in it, from the ledger as it stands."""

import threading
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from tranque.app.club.periods import Period, PeriodKind, last_run, night_of, periods
from tranque.app.club.views import Person, person_view
from tranque.app.schemas import Schema
from tranque.app.store.folder import Store
from tranque.scoring.club.players import Player, counted_as
from tranque.scoring.club.ratings import Finished, Ratings
from tranque.scoring.messages import Message, Missing, quoted

_PERIODS_KEPT = 4
_MOST_POINTS_PLOTTED = 300
_COUNTED_AT_ONCE = 100

_NO_SUCH_PERIOD = Message(
    "no_such_period",
    "There is no period {period}. Choose from: {known}.",
    "No existe el período {period}. Elige entre: {known}.",
)


class PlayedAndWon(Person):
    played: int
    won: int


class Ranked(PlayedAndWon):
    """Equal ratings share a `rank`. The `provisional` have too few matches, and rank last."""

    rank: int
    rating: int
    provisional: bool


class PeriodView(Schema):
    id: str
    kind: PeriodKind
    name: str | None


class OfAPeriod(Schema):
    period: str
    periods: list[PeriodView]
    matches: int
    matches_for_a_place: int


class Ranking(OfAPeriod):
    players: list[Ranked]


class RatingThen(Schema):
    date: str
    rating: int


class PlayerPage(OfAPeriod):
    """Capicúas and tranques are those of the player's side. `history` is thinned to 300 points."""

    player: Person
    standing: Ranked | None
    history: list[RatingThen]
    partners: list[PlayedAndWon]
    rivals: list[PlayedAndWon]
    capicuas: int
    tranques: int
    zapatos_given: int
    zapatos_taken: int


class NightResult(Schema):
    """The first `winners` of the `sides` won."""

    sides: list[list[str]]
    winners: int
    points: list[int]
    shutout: bool


class LastNight(Schema):
    date: str | None
    players: list[Ranked]
    results: list[NightResult]


class Rankings:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._ratings = lru_cache(_PERIODS_KEPT)(lambda _period: Ratings())

    def ranking(self, period: str | None = None) -> Ranking:
        with self._lock:
            about, ratings, players = self._rated(period)
            return Ranking(**dict(about), players=_ranking(ratings, players))

    def player(self, player: str, period: str | None = None) -> PlayerPage:
        found = self._store.roster.find(player)
        with self._lock:
            about, ratings, players = self._rated(period)
            row = next((row for row in _ranking(ratings, players) if row.id == found.id), None)
            history = ratings.history(found.id)
        matches = [match for match, _ in history]
        plotted = history[:: -(len(history) // _MOST_POINTS_PLOTTED + 1)][::-1]
        shutouts = Counter(one.is_won_by(found.id) for one in matches if one.shutout)
        capicuas, tranques = self._feats(found.id, [one.match for one in matches], players)
        return PlayerPage(
            **dict(about),
            player=person_view(found),
            standing=row,
            history=[RatingThen(date=match.date, rating=rating) for match, rating in plotted],
            partners=_met(found.id, matches, players, together=True),
            rivals=_met(found.id, matches, players, together=False),
            capicuas=capicuas,
            tranques=tranques,
            zapatos_given=shutouts[True],
            zapatos_taken=shutouts[False],
        )

    def matches(self, player: str, period: str | None = None) -> list[str]:
        """Those of the player that the period counts, oldest first."""
        with self._lock:
            return [one.match for one, _ in self._rated(period)[1].history(player)]

    def last_night(self) -> LastNight:
        players, matches = self._players_and_matches()
        night = self._last_night(matches)
        matches = list(filter(night.holds, matches)) if night else []
        ratings = Ratings()
        ratings.update(matches)
        results = [
            NightResult(
                sides=[[players[one].name for one in side if one] for side in match.sides],
                winners=match.places.count(0),
                points=list(match.points),
                shutout=match.shutout,
            )
            for match in matches
        ]
        return LastNight(
            date=night.since if night and matches else None,
            players=_ranking(ratings, players),
            results=results,
        )

    def _rated(self, asked: str | None) -> tuple[OfAPeriod, Ratings, dict[str, Player]]:
        players, matches = self._players_and_matches()
        known = periods([one.date for one in matches], self._store.seasons.all())
        known = [night, *known] if (night := self._last_night(matches)) else known
        period = self._chosen(known, asked)
        matches = list(filter(period.holds, matches))
        ratings: Ratings = self._ratings(period.id)
        ratings.update(matches)
        offered = [PeriodView(id=one.id, kind=one.kind, name=one.name) for one in known]
        about = OfAPeriod(
            period=period.id,
            periods=offered,
            matches=len(matches),
            matches_for_a_place=ratings.matches_for_a_place,
        )
        return about, ratings, players

    def _last_night(self, matches: list[Finished]) -> Period | None:
        """The night that is open or has the latest match, or else the play since without one."""
        log = self._store.nights
        if not matches:
            return None
        night = log.latest()
        if night and log.is_open(night):
            return night_of(night.opened.date, [*night.matches, *log.started_since(night)])
        own = set(night.matches if night else ())
        if night and matches[-1].match in own:
            return night_of(night.opened.date, own)
        return last_run(matches, own)

    def _chosen(self, known: list[Period], asked: str | None) -> Period:
        """By default the season that is running, and else all time."""
        now = self._store.calendar.stamp()
        for one in known:
            if one.id == asked or (
                not asked and one.kind in ("season", "all") and one.since <= now
            ):
                return one
        raise Missing(
            _NO_SUCH_PERIOD(period=quoted(asked), known=", ".join(one.id for one in known))
        )

    def _feats(self, player: str, matches: list[str], players: dict[str, Player]) -> list[int]:
        """Matches from before these were noted are counted now, once."""
        store = self._store
        old = store.seatings.without_feats(matches)
        for start in range(0, len(old), _COUNTED_AT_ONCE):
            with store.transaction(write=True):
                for match in old[start : start + _COUNTED_AT_ONCE]:
                    store.ledger.summarise(match)
        return store.seatings.feats(player, matches, counted_as(players))

    def _players_and_matches(self) -> tuple[dict[str, Player], list[Finished]]:
        with (store := self._store).transaction():
            players = store.roster.all()
            return players, store.seatings.finished(
                counted_as(players), store.tournaments.results()
            )


def _ranking(ratings: Ratings, players: Mapping[str, Player]) -> list[Ranked]:
    places: dict[tuple[bool, int], int] = {}
    return [
        Ranked(
            id=row.player,
            name=players[row.player].name,
            rank=places.setdefault((row.provisional, row.rating), place),
            rating=row.rating,
            played=row.played,
            won=row.won,
            provisional=row.provisional,
        )
        for place, row in enumerate(ratings.ranking(), 1)
    ]


def _met(
    player: str, matches: list[Finished], players: Mapping[str, Player], together: bool
) -> list[PlayedAndWon]:
    """Partners or rivals, with the matches that the player won with or against each.

    A rival who shares the win was not beaten.
    """
    played, won = Counter[str](), Counter[str]()
    for match in matches:
        sides = (side for side in match.sides if (player in side) == together)
        others = [one for side in sides for one in side if one and one != player]
        played.update(others)
        if match.is_won_by(player):
            won.update(one for one in others if together or not match.is_won_by(one))
    return [
        PlayedAndWon(id=one, name=players[one].name, played=n, won=won[one])
        for one, n in played.most_common()
    ]
