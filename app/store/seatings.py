"""Which player had each seat of a match. The ledger notes it at every write."""

import json
import sqlite3

from tranque.app.store.roster import meant_by
from tranque.scoring.game.names import name_key
from tranque.scoring.game.seats import SEATS
from tranque.scoring.match.state import Match


def note_seating(sql: sqlite3.Connection, match_id: str, match: Match) -> None:
    """A name that was in the match already keeps its player, whoever is called so by now."""
    names = {seat: match.names[seat] for seat in SEATS if name_key(match.names.get(seat, ""))}
    row = sql.execute("SELECT * FROM seatings WHERE match = ?", [match_id]).fetchone()
    if not (row or names):
        return
    known = (
        {name_key(name): row[seat] for seat, name in json.loads(row["names"]).items()}
        if row
        else {}
    )
    players = {
        seat: known.get(name_key(name)) or meant_by(sql, name) for seat, name in names.items()
    }
    sql.execute(
        "INSERT OR REPLACE INTO seatings VALUES (?, ?, ?, ?, ?, ?, ?)",
        [match_id, json.dumps(names), *map(players.get, SEATS), json.dumps(_feats(match))],
    )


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
