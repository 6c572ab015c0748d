"""The people on a roster, and which of them may be one person."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tranque.scoring.game.names import name_key


@dataclass(frozen=True)
class Player:
    """A merged player keeps their own name and matches, so that the merge can be undone."""

    id: str
    name: str
    merged_into: str | None = None


def player_id(name: str, namesakes: int = 0) -> str:
    """From the first name given, so that a backup and a new store agree on who is who."""
    return hashlib.sha256(f"{namesakes} {name_key(name)}".encode()).hexdigest()[:12]


def counted_as(players: Mapping[str, Player]) -> dict[str, str]:
    """For each player, the one that their merges lead to."""
    found = {}
    for player in players.values():
        path = [player.id]
        while (into := players[path[-1]].merged_into) in players and into not in path:
            path.append(str(into))
        # Only a file that was edited by hand has merges in a circle.
        found[player.id] = player.id if into in path else path[-1]
    return found


def spelled_alike(players: Iterable[Player]) -> list[list[Player]]:
    """Groups whose names differ only in accents, spaces or punctuation."""
    groups = defaultdict(list)
    for player in players:
        letters = unicodedata.normalize("NFKD", name_key(player.name))
        groups["".join(filter(str.isalnum, letters)) or player.name].append(player)
    return [group for group in groups.values() if len(group) > 1]
