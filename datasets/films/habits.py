"""What varies from one room to another: where the phone is, and how the people behave."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

import numpy as np

Mount = Literal["stand", "shelf", "fridge"]
MOUNTS: tuple[Mount, ...] = get_args(Mount)


@dataclass(frozen=True)
class Habits:
    mount: Mount = "shelf"
    sensor: bool = False  # filmed at 4K and cut to the table
    off_centre: bool = False  # the table is to one side of the picture
    racks: bool = False  # tiles lean back on a ledge
    raised: bool = False  # tiles are held up above the table
    flat: bool = False  # tiles lie face down, and are peeked at
    relay: bool = False  # a tile for the far end is put down at home, and another player carries it
    hover: bool = False  # a tile is tried at an end and taken back
    point: bool = False  # a finger runs along the chain
    spill: bool = False  # a tile falls face up out of a rack
    bend: bool = False  # a tile is laid straight, and swung round later
    loose: bool = False  # tiles lie askew, with gaps
    redeal: bool = False  # five doubles are shown, and the tiles are dealt again
    brief: bool = False  # the shuffle starts about a second after the reveal, face up
    argue: bool = False  # tiles are pulled from the chain after the reveal
    sleepers: bool = False  # double nine's sleeping tiles are turned up after the reveal
    hunt: bool = False  # focus and exposure hunt
    glare: bool = False  # a lamp is reflected in the table
    things: bool = False  # a phone, a pad and coins
    painted: bool = False  # a flag, lettering and pictures of tiles on the table
    pace: bool = False  # each player takes their own 2 to 9 s a move
    lefty: bool = False  # half of the players use the left hand

    @staticmethod
    def at_random(rng: np.random.Generator, share: float = 0.25) -> "Habits":
        mount = MOUNTS[rng.integers(len(MOUNTS))]
        return Habits(mount, *(bool(rng.random() < share) for _ in fields(Habits)[1:]))
