"""Which player had each seat of a match. The ledger notes it at every write."""

import heapq
import json
from collections.abc import Mapping, Sequence
from operator import attrgetter

from tranque.app.store.database import Database
from tranque.app.store.roster import Roster
from tranque.scoring.club.ratings import Finished
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.game.names import name_key
from tranque.scoring.game.seats import PAIRS, SEATS, Seat, pair_of
from tranque.scoring.match.state import Match

_OF_THESE = "SELECT * FROM seatings WHERE match IN (SELECT value FROM json_each(?))"
# The desk's own machine may also hold a table's copy of one of its matches.
_RESULTS = """
    SELECT id, started_at, origin = 'import',
        json_extract(summary, '$.winner', '$.shutout', '$.score'), south, east, north, west
    FROM matches JOIN seatings ON match = id
    WHERE id NOT IN (SELECT match FROM fixtures JOIN matches ON desk_match = id) AND NOT withdrawn
    ORDER BY began
"""


class Seatings:
    def __init__(self, database: Database, roster: Roster) -> None:
        self._database, self._roster = database, roster

    def note(self, match_id: str, match: Match) -> None:
        """A name that was in the match already keeps its player, whoever is called so by now."""
        names = {seat: match.names[seat] for seat in SEATS if name_key(match.names.get(seat, ""))}
        rows = self._database.read("SELECT * FROM seatings WHERE match = ?", match_id)
        if not (rows or names):
            return
        known = {
            name_key(name): row[seat]
            for row in rows
            for seat, name in json.loads(row["names"]).items()
        }
        players = {
            seat: known.get(name_key(name)) or self._roster.meant_by(name)
            for seat, name in names.items()
        }
        self._database.write(
            "INSERT OR REPLACE INTO seatings VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(match_id, json.dumps(names), *map(players.get, SEATS), json.dumps(_feats(match))),
        )

    def assign(self, match_id: str, players: Mapping[Seat, str]) -> None:
        """For a match whose players are known by id, and not only by the names in it."""
        query = "UPDATE seatings SET south = ?, east = ?, north = ?, west = ? WHERE match = ?"
        self._database.write(query, *map(players.get, SEATS), match_id)

    def without_feats(self, matches: Sequence[str]) -> list[str]:
        """Those that were restored, or stored before feats were noted."""
        rows = self._database.read(f"{_OF_THESE} AND feats IS NULL", json.dumps(matches))
        return [row["match"] for row in rows]

    def feats(self, player: str, matches: Sequence[str], same: Mapping[str, str]) -> list[int]:
        """The capicúas and the tranques of the player's side."""
        own = [[0, 0]]
        for row in self._database.read(_OF_THESE, json.dumps(matches)):
            feats = json.loads(row["feats"])
            seats = (seat for seat in SEATS if same.get(row[seat]) == player)
            own += [feats.get(seat) or feats[pair_of(seat)] for seat in seats]
        return list(map(sum, zip(*own, strict=True)))

    def seats(
        self, player: str, matches: Sequence[str], same: Mapping[str, str]
    ) -> dict[str, Seat]:
        """Where the player sat, by match."""
        rows = self._database.read(_OF_THESE, json.dumps(matches))
        return {row["match"]: at for row in rows for at in SEATS if same.get(row[at]) == player}

    def finished(self, same: Mapping[str, str], of_desks: Mapping[str, Outcome]) -> list[Finished]:
        """The matches that count in a ranking, oldest first. A desk's result comes before a pad's.

        Not one with a player in two seats, nor one that a pair did not come to. Imports have no
        place among the matches started here, so their dates give them one.
        """
        played_here, imports = list[Finished](), list[Finished]()
        for match, date, is_import, result, *seated in self._database.read(_RESULTS):
            winner, shutout, score = json.loads(result)
            points = tuple(score.values())
            if outcome := of_desks.get(match):
                played = outcome.status != "no-show" and outcome.winner is not None
                winner, points = PAIRS[outcome.winner or 0] if played else None, outcome.points
                shutout = shutout and points[1 - (outcome.winner or 0)] <= 0
            seats = tuple(map(same.get, seated))
            named = set(filter(None, seats))
            if not (winner and named and len(named) + seats.count(None) == len(seats)):
                continue
            n = (PAIRS if winner in PAIRS else SEATS).index(winner)
            sides = (seats[::2], seats[1::2]) if winner in PAIRS else tuple((one,) for one in seats)
            points = points[n:] + points[:n]
            finished = Finished(match, date, sides[n:] + sides[:n], points, shutout)
            (imports if is_import else played_here).append(finished)
        by_date = attrgetter("date")
        return list(heapq.merge(sorted(imports, key=by_date), played_here, key=by_date))


def _feats(match: Match) -> dict[str, list[int]]:
    """Each side's capicúas, and the tranques that it won."""
    hands = [line.hand for line in match.hands if line.counted and line.hand]
    return {
        side: [
            sum(hand.capicua for hand in hands if hand.winner == side),
            sum(hand.ending == "tranque" for hand in hands if hand.winner == side),
        ]
        for side in match.score
    }
