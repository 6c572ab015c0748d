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
from tranque.scoring.game.seats import ALL_SEATS, PAIRS, SEATS, AnySeat, Seat, pair_of, players_of
from tranque.scoring.match.state import Match

_SEATS = ", ".join(ALL_SEATS)
_OF_THESE = "SELECT * FROM seatings WHERE match IN (SELECT value FROM json_each(?))"
# The desk's own machine may also hold a table's copy of one of its matches.
_RESULTS = f"""
    SELECT id, started_at, origin = 'import',
        json_extract(summary, '$.winners', '$.shutout', '$.score', '$.lowest_wins'), {_SEATS}
    FROM matches JOIN seatings ON match = id
    WHERE id NOT IN (SELECT match FROM fixtures JOIN matches ON desk_match = id) AND NOT withdrawn
    ORDER BY began
"""


class Seatings:
    def __init__(self, database: Database, roster: Roster) -> None:
        self._database, self._roster = database, roster

    def note(self, match_id: str, match: Match) -> None:
        """A name that was in the match already keeps its player, whoever is called so by now."""
        seats = match.rules.all_seats
        names = {seat: match.names[seat] for seat in seats if name_key(match.names.get(seat, ""))}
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
            f"INSERT OR REPLACE INTO seatings (match, names, feats, {_SEATS})"
            f" VALUES (?, ?, ?{', ?' * len(ALL_SEATS)})",
            *(match_id, json.dumps(names), json.dumps(_feats(match)), *map(players.get, ALL_SEATS)),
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
            seats = (seat for seat in ALL_SEATS if same.get(row[seat]) == player)
            own += [feats.get(seat) or feats[pair_of(seat)] for seat in seats]
        return list(map(sum, zip(*own, strict=True)))

    def seats(
        self, player: str, matches: Sequence[str], same: Mapping[str, str]
    ) -> dict[str, AnySeat]:
        """Where the player sat, by match."""
        rows = self._database.read(_OF_THESE, json.dumps(matches))
        return {row["match"]: at for row in rows for at in ALL_SEATS if same.get(row[at]) == player}

    def finished(self, same: Mapping[str, str], of_desks: Mapping[str, Outcome]) -> list[Finished]:
        """The matches that count in a ranking, oldest first. A desk's result comes before a pad's.

        Not one with a player in two seats, nor one that a pair did not come to. Imports have no
        place among the matches started here, so their dates give them one.
        """
        played_here, imports = list[Finished](), list[Finished]()
        for match, date, is_import, result, *seated in self._database.read(_RESULTS):
            winners, shutout, score, lowest_wins = json.loads(result)
            if outcome := of_desks.get(match):
                played = outcome.status != "no-show" and outcome.winner is not None
                winners = [PAIRS[outcome.winner or 0]] if played else []
                score = dict(zip(PAIRS, outcome.points, strict=True))
                shutout = shutout and outcome.points[1 - (outcome.winner or 0)] <= 0
            players = dict(zip(ALL_SEATS, map(same.get, seated), strict=True))
            named = list(filter(None, players.values()))
            if not (winners and named and len(named) == len(set(named))):
                continue
            order, first = [*score], [*score].index(winners[0])
            order = sorted(order, key=score.get) if lowest_wins else order[first:] + order[:first]
            sides = tuple(tuple(map(players.get, players_of(side))) for side in order)
            points = tuple(map(score.get, order))
            finished = Finished(match, date, sides, points, shutout, bool(lowest_wins))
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
