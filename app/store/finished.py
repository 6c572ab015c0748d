"""The matches that count in a ranking, with their players."""

import json
import sqlite3
from collections.abc import Mapping

from tranque.app.store import tournaments
from tranque.scoring.club.ratings import Finished
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.game.seats import PAIRS, SEATS

# The desk's own machine may also hold a table's copy of one of its matches.
_MATCHES = """
    SELECT id, started_at, json_extract(summary, '$.winner', '$.shutout', '$.score'),
        south, east, north, west
    FROM matches JOIN seatings ON match = id
    WHERE id NOT IN (SELECT match FROM fixtures JOIN matches ON desk_match = id)
    ORDER BY position
"""


def finished_matches(sql: sqlite3.Connection, counted_as: Mapping[str, str]) -> list[Finished]:
    """Oldest first. Not one with a player in two seats, nor one that a pair did not come to."""
    found, at_the_desk = [], _tournament_results(sql)
    for match, date, result, *seated in sql.execute(_MATCHES):
        winner, shutout, score = json.loads(result)
        points = tuple(score.values())
        if outcome := at_the_desk.get(match):
            played = outcome.status != "no-show" and outcome.winner is not None
            winner, points = PAIRS[outcome.winner or 0] if played else None, outcome.points
            shutout = shutout and min(points) <= 0
        seats = tuple(map(counted_as.get, seated))
        named = set(filter(None, seats))
        if not (winner and named and len(named) + seats.count(None) == len(seats)):
            continue
        first = (PAIRS if winner in PAIRS else SEATS).index(winner)
        sides = (seats[::2], seats[1::2]) if winner in PAIRS else tuple((one,) for one in seats)
        found.append(
            Finished(
                match, date, sides[first:] + sides[:first], points[first:] + points[:first], shutout
            )
        )
    return found


def _tournament_results(sql: sqlite3.Connection) -> dict[str, Outcome]:
    """What stands for each match, which may have been typed at the desk."""
    contests = (tournaments.load(sql, row[0]) for row in sql.execute("SELECT id FROM tournaments"))
    return {one.match: one.outcome for contest in contests if contest for one in contest.played()}
