"""The steps of a night, which are all that is stored of it."""

from dataclasses import dataclass
from typing import Literal

from tranque.scoring.club.queue import Party, QueueRules
from tranque.scoring.game.rules import Rules

# The names are part of the stored format. The last three are noticed, and nobody's doing.
Kind = Literal[
    "rules",
    "arrived",
    "invited",  # the first of `players` asked the second to be their partner
    "left",
    "forgotten",  # an arrival under the wrong name was taken back
    "split",
    "moved",
    "seated",  # a called match was started
    "cleared",
    "closed",
    "tables",  # the room's tables changed, or those that a tournament has
    "sat",  # a match was started or resumed without a call
    "ended",
]


@dataclass(frozen=True)
class Setup:
    preset: str
    rules: Rules
    queue: QueueRules


@dataclass(frozen=True)
class Phone:
    """The player's phone that took a step."""

    player: str
    address: str  # a digest of its network address
    request: str | None = None  # a digest of the secret with which it asked for the player's key


@dataclass(frozen=True)
class Step:
    """`players` are the ids that they were checked in under, so that a merge can be undone."""

    kind: Kind
    players: Party = ()
    match: str | None = None
    table: int | None = None
    setup: Setup | None = None
    room: tuple[int, ...] | None = None
    taken: tuple[int, ...] | None = None
    hands: int | None = None  # that the match had when it ended
    phone: Phone | None = None
    at: tuple[str, float] | None = None  # the boot and uptime of a phone's step, or of an undoing
    undone: bool = False
