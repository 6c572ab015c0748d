"""The ranking of a period, and each player's part in it, from the ledger as it stands."""

import json
import sqlite3
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache

from tranque.app.club.periods import Period, periods
from tranque.app.club.views import person_view
from tranque.app.match.views.match import Json
from tranque.app.store import roster
from tranque.app.store.finished import finished_matches
from tranque.app.store.folder import Store
from tranque.scoring.club.players import Player, counted_as
from tranque.scoring.club.ratings import Finished, Ratings
from tranque.scoring.game.seats import SEATS, pair_of
from tranque.scoring.messages import Message, Missing, quoted

_PERIODS_KEPT = 4
_MOST_POINTS_PLOTTED = 300
_COUNTED_AT_ONCE = 100

_OF_THESE = "IN (SELECT value FROM json_each(?))"
_NO_SUCH_PERIOD = Message(
    "no_such_period",
    "There is no period {period}. Choose from: {known}.",
    "No existe el período {period}. Elige entre: {known}.",
)


class Season:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._ratings = lru_cache(_PERIODS_KEPT)(lambda _period: Ratings())

    def ranking(self, period: str | None = None) -> Json:
        with self._lock:
            about, ratings, players = self._rated(period)
            return about | {"players": _ranking(ratings, players)}

    def player(self, player: str, period: str | None = None) -> Json:
        with self._store.database.transaction() as sql:
            found = roster.find(sql, player)
        with self._lock:
            about, ratings, players = self._rated(period)
            row = next((row for row in _ranking(ratings, players) if row["id"] == found.id), None)
            history = ratings.history(found.id)
        matches = [match for match, _ in history]
        plotted = history[:: -(len(history) // _MOST_POINTS_PLOTTED + 1)][::-1]
        shutouts = Counter(found.id in one.sides[0] for one in matches if one.shutout)
        return about | {
            "player": person_view(found),
            "standing": row,
            "history": [{"date": match.date, "rating": rating} for match, rating in plotted],
            "partners": _met(found.id, matches, players, together=True),
            "rivals": _met(found.id, matches, players, together=False),
            "zapatos_given": shutouts[True],
            "zapatos_taken": shutouts[False],
            **self._feats(found.id, [one.match for one in matches], counted_as(players)),
        }

    def last_night(self) -> Json:
        """Its ranking, and each of its results."""
        with self._store.database.transaction() as sql:
            players, matches = _players_and_matches(sql)
        night = periods([one.date for one in matches], {})[0]
        matches = [one for one in matches if night.since <= one.date < night.until]
        ratings = Ratings()
        ratings.update(matches)
        return {
            "date": night.since or None,
            "players": _ranking(ratings, players),
            "results": [
                {
                    "sides": [[players[one].name for one in side if one] for side in match.sides],
                    "points": match.points,
                    "shutout": match.shutout,
                }
                for match in matches
            ],
        }

    def _rated(self, asked: str | None) -> tuple[Json, Ratings, dict[str, Player]]:
        with self._store.database.transaction() as sql:
            players, matches = _players_and_matches(sql)
        known = periods([one.date for one in matches], self._store.seasons.all())
        period = self._chosen(known, asked)
        matches = [one for one in matches if period.since <= one.date < period.until]
        ratings: Ratings = self._ratings(period.id)
        ratings.update(matches)
        offered = [{name: asdict(one)[name] for name in ("id", "kind", "name")} for one in known]
        return {"period": period.id, "periods": offered, "matches": len(matches)}, ratings, players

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

    def _feats(self, player: str, matches: list[str], same: Mapping[str, str]) -> Json:
        """Matches from before these were noted are counted now, once."""
        database, query = self._store.database, f"SELECT * FROM seatings WHERE match {_OF_THESE}"
        with database.transaction() as sql:
            old = [
                row[0] for row in sql.execute(f"{query} AND feats IS NULL", [json.dumps(matches)])
            ]
        for start in range(0, len(old), _COUNTED_AT_ONCE):
            with database.transaction(write=True) as sql:
                for match in old[start : start + _COUNTED_AT_ONCE]:
                    self._store.ledger.summarise(sql, match)
        own = []
        with database.transaction() as sql:
            for row in sql.execute(query, [json.dumps(matches)]):
                feats = json.loads(row["feats"])
                seats = (seat for seat in SEATS if same.get(row[seat]) == player)
                own += [feats.get(seat) or feats[pair_of(seat)] for seat in seats]
        return {"capicuas": sum(one[0] for one in own), "tranques": sum(one[1] for one in own)}


def _players_and_matches(sql: sqlite3.Connection) -> tuple[dict[str, Player], list[Finished]]:
    players = roster.all_players(sql)
    return players, finished_matches(sql, counted_as(players))


def _ranking(ratings: Ratings, players: Mapping[str, Player]) -> list[Json]:
    return [
        person_view(players[row.player])
        | {"rank": rank, "rating": row.rating, "played": row.played, "won": row.won}
        for rank, row in enumerate(ratings.ranking(), 1)
    ]


def _met(
    player: str, matches: list[Finished], players: Mapping[str, Player], together: bool
) -> list[Json]:
    """Partners or rivals, with the matches that the player won with or against each."""
    played, won = Counter[str](), Counter[str]()
    for match in matches:
        sides = (side for side in match.sides if (player in side) == together)
        others = [one for side in sides for one in side if one and one != player]
        played.update(others)
        won.update(others if player in match.sides[0] else ())
    return [
        person_view(players[one]) | {"played": n, "won": won[one]}
        for one, n in played.most_common()
    ]
