"""Merge a backup's database into the store's, within one transaction."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tranque.app.store.folder import Store
from tranque.app.store.schema import VERSIONED, stored_date
from tranque.app.store.tables import MOST_TABLES
from tranque.scoring.game.names import name_key

_EVERY_DATE = (
    "SELECT started_at FROM matches UNION SELECT since FROM seasons"
    " UNION SELECT opened_at FROM nights"
)
# Two of these with one name, made apart, are two things, and ours stays.
_NAMED_BY_PEOPLE = ("house_rules", "seasons")
_OUT_OF_THE_WAY = 10**12  # added to positions while they are given anew, as each must be unique


class _Version(NamedTuple):
    birth: str = ""
    writes: float = 0


class ScoresMerge:
    """It raises whatever a damaged row causes."""

    def __init__(self, store: Store, ours: sqlite3.Connection, theirs: sqlite3.Connection) -> None:
        self._store, self._ours, self._theirs = store, ours, theirs
        self._kept, self._offered = (
            {(row[0], row[1]): _Version(*row[2:]) for row in sql.execute("SELECT * FROM versions")}
            for sql in (ours, theirs)
        )

    def run(self) -> int:
        """Gives how many matches gained something."""
        known = {name_key(one.name): one.id for one in self._store.roster.all().values()}
        for table, key in VERSIONED.items():
            self._take_later_rows(table, key)
        self._merge_namesakes(known)
        gained = self._merge_matches()
        self._merge_tournaments()
        self._merge_night(ties_go_to_theirs=bool(gained))
        withdrawn = self._ours.execute("SELECT id FROM matches WHERE withdrawn").fetchall()
        for match_id in gained:
            self._store.ledger.summarise(match_id)  # which revives a withdrawn match
        self._ours.executemany(
            "UPDATE matches SET withdrawn = 1 WHERE id = ?", map(tuple, withdrawn)
        )
        # The merge's own writes are no changes of anybody's.
        self._ours.execute("DELETE FROM versions")
        self._copy("versions", [(*name, *version) for name, version in self._kept.items()])
        self._check()
        return len(gained)

    def _takes(self, kind: str, key: object) -> bool:
        """Whether theirs is a later copy of that row. If so, its version is now ours."""
        name = (kind, str(key))
        ours, theirs = self._kept.get(name), self._offered.get(name)
        related = ours and theirs and (ours.birth == theirs.birth or kind not in _NAMED_BY_PEOPLE)
        if theirs and (not ours or (related and theirs.writes > ours.writes)):
            self._kept[name] = theirs
            return True
        return False

    def _take_later_rows(self, table: str, key: str) -> None:
        """A row that has a version and is not there was deleted."""
        for name in [name for kind, name in self._offered if kind == table]:
            if self._takes(table, name):
                rows = self._theirs.execute(f"SELECT * FROM {table} WHERE {key} = ?", [name])
                if not self._copy(table, rows, "REPLACE"):
                    self._ours.execute(f"DELETE FROM {table} WHERE {key} = ?", [name])

    def _merge_namesakes(self, known: dict[str, str]) -> None:
        """A player who is new here, and has the name of one whom only we know, is that one."""
        theirs = {row["id"]: row for row in self._theirs.execute("SELECT * FROM players")}
        for row in theirs.values():
            into = known.get(name_key(row["name"]))
            if into and into not in theirs and row["id"] not in known.values():
                query = "UPDATE players SET merged_into = coalesce(merged_into, ?) WHERE id = ?"
                self._ours.execute(query, [into, row["id"]])

    def _merge_matches(self) -> list[str]:
        before, gained = self._order("matches", self._ours), []
        began = [list(self._order("matches", one, "began")) for one in (self._ours, self._theirs)]
        for row in self._theirs.execute("SELECT * FROM matches ORDER BY position"):
            match_id = row["id"]
            if (new := match_id not in before) and not self._add_match(row):
                continue
            more = self._complete("events", "match", match_id)
            if more is not None:
                for table in ("requests", "fixtures", "twins"):
                    self._copy(table, self._of_match(table, match_id))
            if new or more:
                gained.append(match_id)
                self._ours.execute("DELETE FROM disputes WHERE match = ?", [match_id])
                for table in ("disputes", "seatings"):
                    self._copy(table, self._of_match(table, match_id), "REPLACE")
            if self._takes("withdrawn", match_id):
                query = "UPDATE matches SET withdrawn = ? WHERE id = ?"
                self._ours.execute(query, [row["withdrawn"], match_id])
        self._order_matches(before)
        in_order = enumerate(_merged(began[0], began[1], set()), 1)
        self._ours.executemany("UPDATE matches SET began = ? WHERE id = ?", in_order)
        self._copy("past_sheets", self._theirs.execute("SELECT * FROM past_sheets"))
        return gained

    def _add_match(self, row: sqlite3.Row) -> bool:
        """False for a record that was imported in both places."""
        twin = self._store.ledger.started_by(row["request"])
        if twin and row["origin"] == "import":
            return False
        place = row["position"] - _OUT_OF_THE_WAY
        self._copy("matches", [(row["id"], place, None if twin else row["request"], *row[3:])])
        return True

    def _order_matches(self, before: dict[str, int]) -> None:
        """An import that nobody has resumed keeps a position of 0 or less: it is not in play."""
        theirs, resumed_here, positions = self._order("matches", self._theirs), set(), dict(before)
        for match_id, position in theirs.items():
            ours, offered = (
                one.get(("position", match_id), _Version()) for one in (self._kept, self._offered)
            )
            if match_id in before and ours.writes > offered.writes:
                resumed_here.add(match_id)
            else:
                positions[match_id] = position
                self._takes("position", match_id)
        imports = {
            row[0] for row in self._ours.execute("SELECT id FROM matches WHERE origin = 'import'")
        }
        order = _merged(list(before), list(theirs), resumed_here)
        dormant = [one for one in order if one in imports and positions[one] <= 0]
        played = [one for one in order if one not in imports or positions[one] > 0]
        self._renumber("matches", dormant + played, 1 - len(dormant))

    def _merge_tournaments(self) -> None:
        before, running = (
            list(self._order("tournaments", self._ours)),
            self._store.tournaments.running(),
        )
        self._copy("clocks", self._theirs.execute("SELECT * FROM clocks"))
        theirs = self._order("tournaments", self._theirs)
        for row in self._theirs.execute("SELECT * FROM tournaments"):
            self._copy("tournaments", [(row["id"], row["position"] - _OUT_OF_THE_WAY, *row[2:])])
            if (more := self._complete("steps", "tournament", row["id"])) is not None:
                query = "SELECT * FROM clocks WHERE id GLOB ?"
                for clock in self._theirs.execute(query, [f"{row['id']}/*"]):
                    if more or clock["elapsed"] > self._store.clocks.read(clock["id"]).elapsed:
                        self._copy("clocks", [clock], "REPLACE")
        order = _merged(before, list(theirs), set())
        for contest in map(self._store.tournaments.load, theirs):
            if not (contest and len(contest.standings) == len(contest.state.pairs)):
                raise ValueError("a tournament's log is damaged")
            # The desk runs only the latest, so one in play goes after those that have ended.
            if not (running or contest.state.closed or contest.id in before):
                order = [*(one for one in order if one != contest.id), contest.id]
        self._renumber("tournaments", order, 1)

    def _merge_night(self, ties_go_to_theirs: bool) -> None:
        """Of nights with no past in common, the one that was opened later."""
        name, query = ("night", ""), "SELECT coalesce(max(opened_at), '') FROM nights"
        ours, theirs = self._kept.get(name), self._offered.get(name)
        if ours and theirs and ours.birth == theirs.birth:
            later = theirs.writes > ours.writes or (ties_go_to_theirs and theirs == ours)
        else:
            here, there = (sql.execute(query).fetchone()[0] for sql in (self._ours, self._theirs))
            later = there > here
        if theirs and later:
            self._kept[name] = theirs
            self._ours.execute("DELETE FROM nights")
            self._copy("nights", self._theirs.execute("SELECT * FROM nights"))

    def _check(self) -> None:
        """By loading what no match has loaded."""
        store = self._store
        store.house_rules.all()
        store.past_sheets.all()
        list(store.nights.steps())
        if not all(1 < n <= MOST_TABLES for n in store.tables.numbers()[1:]):
            raise ValueError("a table's number is out of range")
        for (date,) in self._theirs.execute(_EVERY_DATE):
            if stored_date(date)[:19] != date[:19]:
                raise ValueError("a date is not in UTC, or is out of range")

    def _complete(self, table: str, owner: str, key: str) -> int | None:
        """Gives how many entries a log that stopped short has gained, and None if it did not."""
        query = f"SELECT * FROM {table} WHERE {owner} = ? ORDER BY number"
        theirs, ours = (
            [tuple(row) for row in sql.execute(query, [key])] for sql in (self._theirs, self._ours)
        )
        return self._copy(table, theirs[len(ours) :]) if theirs[: len(ours)] == ours else None

    def _of_match(self, table: str, match_id: str) -> sqlite3.Cursor:
        return self._theirs.execute(f"SELECT * FROM {table} WHERE match = ?", [match_id])

    @staticmethod
    def _order(table: str, sql: sqlite3.Connection, by: str = "position") -> dict[str, int]:
        rows = sql.execute(f"SELECT id, position FROM {table} ORDER BY {by}")
        return {row["id"]: row["position"] for row in rows}

    def _renumber(self, table: str, order: Sequence[str], first: int) -> None:
        self._ours.execute(f"UPDATE {table} SET position = position + {2 * _OUT_OF_THE_WAY}")
        query = f"UPDATE {table} SET position = ? WHERE id = ?"
        self._ours.executemany(query, enumerate(order, first))

    def _copy(self, table: str, rows: Iterable[Sequence[object]], if_there: str = "IGNORE") -> int:
        """Gives how many were written."""
        query = f"INSERT OR {if_there} INTO {table} VALUES ({{}})"
        return sum(
            self._ours.execute(query.format(",".join("?" * len(row))), row).rowcount for row in rows
        )


def _merged(ours: list[str], theirs: list[str], moved_here: set[str]) -> list[str]:
    """Theirs in their order, after what we had before anything in common and before the rest."""
    shared = set(ours) & set(theirs)
    first = next((n for n, one in enumerate(ours) if one in shared), 0)
    since = [one for one in ours[first:] if one not in shared or one in moved_here]
    return [*ours[:first], *(one for one in theirs if one not in moved_here), *since]
