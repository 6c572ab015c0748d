"""The players. A match keeps the names that it was played under: see `seatings.py`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from tranque.app.store.bus import NIGHT
from tranque.app.store.database import Database
from tranque.scoring.club.players import Player, counted_as, player_id
from tranque.scoring.game.names import name_key, tidy_name
from tranque.scoring.game.seats import ALL_SEATS
from tranque.scoring.messages import Conflict, Message, Missing, Refusal, quoted

MOST_LISTED = 2000

_SEATINGS = (
    f"SELECT {', '.join(ALL_SEATS)} FROM seatings JOIN matches ON match = id"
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
    """A player with those merged into them. `matches` counts the unfinished ones too.

    `former` are the other names that mean the player, in lower case.
    """

    player: Player
    merged: list[Player]
    matches: int
    former: list[str]


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Player]:
        rows = self._database.read("SELECT id, name, merged_into FROM players")
        return {row["id"]: Player(*row) for row in rows}

    def find(self, player: str) -> Player:
        """The player, or the one that they are merged into."""
        if player not in (players := self.all()):
            raise Missing(_NO_SUCH_PLAYER(id=quoted(player)))
        return players[counted_as(players)[player]]

    def members(self) -> list[Member]:
        """Whoever played last comes first. A name that was typed and then corrected is left out."""
        query = "SELECT id FROM players WHERE listed AND merged_into IS NULL ORDER BY name"
        with self._database.transaction():
            players, seatings = self.all(), self._database.read(_SEATINGS)
            listed = [row["id"] for row in self._database.read(query)]
            names = self._database.read("SELECT key, player FROM player_names ORDER BY key")
        same = counted_as(players)
        matches = Counter(same[player] for row in seatings for player in row if player)
        members = {one: Member(players[one], [], matches[one], []) for one in (*matches, *listed)}
        for player, counts_as in same.items():
            if player != counts_as and counts_as in members:
                members[counts_as].merged.append(players[player])
        for key, player in names:
            if (member := members.get(same[player])) and key != name_key(member.player.name):
                member.former.append(key)
        return list(members.values())

    def by_name(self) -> dict[str, str]:
        """For each name's key, the player that it counts for."""
        same, names = counted_as(self.all()), self._database.read("SELECT * FROM player_names")
        return {key: same[player] for key, player in names}

    def meant_by(self, name: str) -> str:
        """Whom a name typed in a match means: a new player, if nobody has or had it."""
        rows = self._database.read("SELECT player FROM player_names WHERE key = ?", name_key(name))
        return str(rows[0]["player"]) if rows else self._create(name)

    def called(self, name: str) -> Player:
        """The player who has or once had that name, or else a new one, who is not listed yet."""
        if not name_key(name):
            raise Refusal(_NEEDS_NAME)
        return self.find(self.meant_by(name))

    def add(self, name: str) -> Player:
        """The player of that name, or a new one, who takes it over from anybody who once had it."""
        if not name_key(name):
            raise Refusal(_NEEDS_NAME)
        with self._database.transaction(write=True):
            holder = self.meant_by(name)
            if name_key(self.all()[holder].name) != name_key(name):
                holder = self._create(name)
            player = self.find(holder)
            self.enlist([player.id])
            return player

    def enlist(self, players: Iterable[str]) -> list[str]:
        """Keep them on the roster even without a match. Gives those for whom that is new."""
        with self._database.transaction(write=True):
            query = "UPDATE players SET listed = 1 WHERE id = ? AND NOT listed"
            added = [player for player in players if self._database.write(query, player)]
            if added and self._database.read("SELECT sum(listed) FROM players")[0][0] > MOST_LISTED:
                raise Conflict(_FULL)
            return added

    def unlist(self, players: Iterable[str]) -> None:
        """They stay on the roster only if they have a match, or another name merged into them."""
        query = (
            "UPDATE players SET listed = 0 WHERE id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM players WHERE merged_into = ?1)"
        )
        for player in players:
            self._database.write(query, player)

    def rename(self, player: str, name: str) -> None:
        """To a name that was merged into the player, it turns that merge round.

        Each name then keeps its matches, for when the two are separated.
        """
        if not (key := name_key(name)):
            raise Refusal(_NEEDS_NAME)
        with self._database.transaction(write=True):
            renamed = kept = self.find(player)
            for member in self.members():
                for other in (member.player, *member.merged):
                    if other.id != renamed.id and name_key(other.name) == key:
                        if member.player.id != renamed.id:
                            raise Conflict(_NAME_TAKEN(name=other.name))
                        kept = renamed if name_key(renamed.name) == key else other
            if kept != renamed:
                self._update(kept.id, "merged_into = NULL, listed = 1")
                self._update(renamed.id, "merged_into = ?", kept.id)
            self._name(kept.id, name)

    def merge(self, player: str, into: str) -> None:
        with self._database.transaction(write=True):
            first, second, same = self.find(player), self.find(into), counted_as(self.all())
            if first == second:
                return
            tables = (set(map(same.get, row)) for row in self._database.read(_SEATINGS))
            if any({first.id, second.id} <= seated for seated in tables):
                raise Conflict(_TWO_PEOPLE(first=first.name, second=second.name))
            self._update(first.id, "merged_into = ?, listed = 1", second.id)
            self._update(second.id, "listed = 1")

    def unmerge(self, player: str) -> None:
        self.find(player)
        self._update(player, "merged_into = NULL")

    def remove(self, player: str) -> None:
        """For a name that was typed by mistake."""
        with self._database.transaction(write=True):
            found = self.find(player)
            if any(member.player == found and member.matches for member in self.members()):
                raise Conflict(_HAS_MATCHES(name=found.name))
            self._update(found.id, "listed = 0")

    def _create(self, name: str) -> str:
        ids = (player_id(name, namesakes) for namesakes in count())
        query = "INSERT OR IGNORE INTO players VALUES (?, '', NULL, 0)"
        created = next(one for one in ids if self._database.write(query, one))
        self._name(created, name)
        return created

    def _name(self, player: str, name: str) -> None:
        self._update(player, "name = ?", tidy_name(name))
        query = "INSERT OR REPLACE INTO player_names VALUES (?, ?)"
        self._database.write(query, name_key(name), player)

    def _update(self, player: str, changes: str, *values: object) -> None:
        query = f"UPDATE players SET {changes} WHERE id = ?"
        self._database.write(query, *values, player, change=NIGHT)
