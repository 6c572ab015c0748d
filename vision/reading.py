"""What was seen in one picture: the type that travels from vision to everything after it."""

from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np

from tranque.arrays import Array, Frames, LogOdds, Points
from tranque.models.crops import half_sizes
from tranque.scoring.game.tiles import MOST_PIPS, Tile, flipped, pip_sum
from tranque.scoring.messages import Doubt, Point

# Each half's outer corners, in its own frame and in order round the tile.
_OUTER_CORNERS = np.array([[[-0.5, -0.5], [0.5, -0.5], [1, 1]], [[0.5, 0.5], [-0.5, 0.5], [1, 1]]])


@dataclass(frozen=True, eq=False)
class SeenTile:
    """`frames[half]` maps that half's unit square to pixels, with x towards the second half."""

    pips: Tile
    frames: Frames
    confidence: float
    # What else its pips may be. Empty where they are clear, or where the tile itself is in doubt.
    rivals: tuple[Tile, ...] = ()
    # Each half's log probabilities of its pips as the reader gave them, before the game's priors.
    odds: LogOdds | None = None
    presence: float | None = None  # the log odds that it is a face-up tile, whatever its pips
    upright: float | None = None  # the log odds that it does not lie on the table

    @property
    def pip_odds(self) -> LogOdds:
        """`odds`, or what `pips` say, for a tile that the networks did not read."""
        certain = np.where(np.eye(MOST_PIPS + 1)[list(self.pips)], 0.0, -np.inf)
        return certain if self.odds is None else self.odds

    @property
    def presence_odds(self) -> float:
        confidence = min(max(self.confidence, 1e-3), 1 - 1e-3)
        return log(confidence / (1 - confidence)) if self.presence is None else self.presence

    @property
    def halves(self) -> Points:
        return self.frames[:, :, 2]

    @property
    def centre(self) -> Point:
        x, y = self.halves.mean(axis=0)
        return float(x), float(y)

    @cached_property
    def width(self) -> float:
        return float(half_sizes(self.frames).mean())

    @property
    def corners(self) -> Points:
        corners: Array = (self.frames @ _OUTER_CORNERS).transpose(0, 2, 1).reshape(4, 2)
        return corners


@dataclass(frozen=True)
class Link:
    """A tile's place in the chain. `turned` means that its second half joins the tile before."""

    tile: int
    turned: bool


@dataclass(frozen=True)
class Reading:
    """`sure` says that the list of tiles is right and complete; a clear misplay leaves it true."""

    size: tuple[int, int]
    tiles: tuple[SeenTile, ...] = ()
    links: tuple[Link, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    sure: bool = True
    ignored: tuple[SeenTile, ...] = ()  # they stand, are held up, or are pictures of tiles
    face_down: int = 0  # counted in photos only

    @property
    def total(self) -> int:
        return pip_sum(tile.pips for tile in self.tiles)

    @property
    def chain(self) -> list[Tile]:
        laid = ((self.tiles[link.tile].pips, link.turned) for link in self.links)
        return [flipped(pips) if turned else pips for pips, turned in laid]
