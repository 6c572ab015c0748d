"""The players. A match keeps the names that it was played under: see `seatings.py`."""

import sqlite3
from collections import Counter
from dataclasses import dataclass
from itertools import count

from tranque.app.store.database import Database
from tranque.scoring.club.players import Player, counted_as, player_id
from tranque.scoring.game.names import name_key, tidy_name
from tranque.scoring.messages import Conflict, Message, Missing, Refusal, quoted

MOST_LISTED = 2000

_SEATINGS = (
    "SELECT south, east, north, west FROM seatings JOIN matches ON match = id"
    " WHERE NOT withdrawn ORDER BY position DESC"
)
_NO_SUCH_PLAYER = Message(
    "no_such_player", "There is no player {id}.", "No existe el jugador {id}."
)
_NEEDS_NAME = Message("needs_name", "Give the player a name.", "Escribe el nombre del jugador.")
_NAME_TAKEN = Message(
    "name_taken",
    "Another player is called {name}. If they are one person, merge them.",
    "Ya hay otro jugador que se llama {name}. Si son la misma persona, únelos.",
)
_TWO_PEOPLE = Message(
    "two_people",
    "{first} and {second} played in the same match, so they are two people.",
    "{first} y {second} jugaron en la misma partida, así que son dos personas.",
)
_HAS_MATCHES = Message(
    "has_matches",
    "{name} has matches, and stays on the roster.",
    "{name} tiene partidas, y se queda en la lista.",
)
_FULL = Message(
    "roster_full", "The roster holds {most} players at most.", "La lista admite {most} jugadores."
)(most=MOST_LISTED)


@dataclass(frozen=True)
class Member:
    """A player with those merged into them. `matches` counts the unfinished ones too."""

    player: Player
    merged: list[Player]
    matches: int


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database

    def members(self) -> list[Member]:
        """Whoever played last comes first."""
        with self._database.transaction() as sql:
            return list(_members(sql).values())

    def add(self, name: str) -> Player:
        with self._database.transaction(write=True) as sql:
            return enrol(sql, name)

    def rename(self, player: str, name: str) -> None:
        if not (key := name_key(name)):
            raise Refusal(_NEEDS_NAME)
        with self._database.transaction(write=True) as sql:
            renamed = find(sql, player)
            for member in _members(sql).values():
                for other in (member.player, *member.merged):
                    if other.id != renamed.id and name_key(other.name) == key:
                        if member.player.id != renamed.id:
                            raise Conflict(_NAME_TAKEN(name=other.name))
                        # It is the same person's other spelling, so the two change places.
                        _name(sql, other.id, renamed.name)
            _name(sql, renamed.id, name)

    def merge(self, player: str, into: str) -> None:
        with self._database.transaction(write=True) as sql:
            first, second, same = find(sql, player), find(sql, into), counted_as(all_players(sql))
            if first == second:
                return
            if any(
                {first.id, second.id} <= set(map(same.get, row)) for row in sql.execute(_SEATINGS)
            ):
                raise Conflict(_TWO_PEOPLE(first=first.name, second=second.name))
            sql.execute("UPDATE players SET merged_into = ? WHERE id = ?", [second.id, first.id])
            sql.execute("UPDATE players SET listed = 1 WHERE id IN (?, ?)", [second.id, first.id])

    def unmerge(self, player: str) -> None:
        with self._database.transaction(write=True) as sql:
            find(sql, player)
            sql.execute("UPDATE players SET merged_into = NULL WHERE id = ?", [player])

    def remove(self, player: str) -> None:
        """For a name that was typed by mistake."""
        with self._database.transaction(write=True) as sql:
            found = find(sql, player)
            if (member := _members(sql).get(found.id)) and member.matches:
                raise Conflict(_HAS_MATCHES(name=found.name))
            sql.execute("UPDATE players SET listed = 0 WHERE id = ?", [found.id])


def all_players(sql: sqlite3.Connection) -> dict[str, Player]:
    return {
        row[0]: Player(*row) for row in sql.execute("SELECT id, name, merged_into FROM players")
    }


def find(sql: sqlite3.Connection, player: str) -> Player:
    """The player, or the one that they are merged into."""
    players = all_players(sql)
    if player not in players:
        raise Missing(_NO_SUCH_PLAYER(id=quoted(player)))
    return players[counted_as(players)[player]]


def meant_by(sql: sqlite3.Connection, name: str) -> str:
    """Whom a name typed in a match means: a new player, if nobody has or had it."""
    row = sql.execute("SELECT player FROM player_names WHERE key = ?", [name_key(name)]).fetchone()
    return str(row[0]) if row else _create(sql, name)


def enrol(sql: sqlite3.Connection, name: str) -> Player:
    """The player of that name, or a new one, who takes it over from anybody who had it before."""
    if not name_key(name):
        raise Refusal(_NEEDS_NAME)
    holder = meant_by(sql, name)
    if name_key(all_players(sql)[holder].name) != name_key(name):
        holder = _create(sql, name)
    player = find(sql, holder)
    added = sql.execute("UPDATE players SET listed = 1 WHERE id = ? AND NOT listed", [player.id])
    if (
        added.rowcount
        and sql.execute("SELECT sum(listed) FROM players").fetchone()[0] > MOST_LISTED
    ):
        raise Conflict(_FULL)
    return player


def _create(sql: sqlite3.Connection, name: str) -> str:
    ids = (player_id(name, namesakes) for namesakes in count())
    query = "INSERT OR IGNORE INTO players VALUES (?, '', NULL, 0)"
    created = next(one for one in ids if sql.execute(query, [one]).rowcount)
    _name(sql, created, name)
    return created


def _name(sql: sqlite3.Connection, player: str, name: str) -> None:
    sql.execute("UPDATE players SET name = ? WHERE id = ?", [tidy_name(name), player])
    sql.execute("INSERT OR REPLACE INTO player_names VALUES (?, ?)", [name_key(name), player])


def _members(sql: sqlite3.Connection) -> dict[str, Member]:
    """A name that was typed in a match, and then corrected, leaves no member behind."""
    players = all_players(sql)
    same = counted_as(players)
    matches = Counter(same[player] for row in sql.execute(_SEATINGS) for player in row if player)
    listed = sql.execute(
        "SELECT id FROM players WHERE listed AND merged_into IS NULL ORDER BY name"
    )
    members = {
        one: Member(players[one], [], matches[one])
        for one in (*matches, *(row[0] for row in listed))
    }
    for player, counts_as in same.items():
        if player != counts_as and counts_as in members:
            members[counts_as].merged.append(players[player])
    return members
