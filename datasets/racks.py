"""A player's own tiles: standing on the table, leaning back in a holder, or held in a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np

from tranque.arrays import Array, TablePoint
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, hsv
from tranque.datasets.fingers import Skin, open_hand, thumb
from tranque.datasets.pieces import Piece, Pose, unit
from tranque.datasets.render import Solid, TileRenderer, solid_of
from tranque.scoring.game.tiles import Tile

_UP = np.array([0.0, 0.0, 1.0])


class Support(Enum):
    TABLE = auto()
    HOLDER = auto()
    HAND = auto()


@dataclass(frozen=True)
class Rack:
    """`twist` turns a row that is held, in radians, about the way that it faces."""

    pieces: list[Piece]
    support: Support
    twist: float = 0.0

    def moved(self, offset: TablePoint, turn: TablePoint = 1) -> "Rack":
        return replace(self, pieces=groups.moved(self.pieces, offset, turn))

    def solids(self, thickness: float) -> list[Solid]:
        solids = [solid_of(piece, thickness) for piece in self.pieces]
        if not self.twist:
            return solids
        middle = solids[len(solids) // 2]
        turn: Array = cv2.Rodrigues(middle.inward / thickness * self.twist)[0].T
        pivot = middle.centre
        return [
            Solid(
                one.piece, pivot + (one.centre - pivot) @ turn, one.axes @ turn, one.inward @ turn
            )
            for one in solids
        ]


def random_rack(rng: np.random.Generator, tiles: Sequence[Tile], support: Support) -> Rack:
    """A row along x, its faces looking down y."""
    if support is Support.TABLE:
        lean = rng.uniform(0, 0.55) * (rng.random() < 0.35)  # on something that is out of sight
        row = [replace(one, lean=lean) for one in groups.rack(rng, tiles)]
        return Rack(_staggered(rng, row) if rng.random() < 0.2 else row, support)
    held = support is Support.HAND
    pose = Pose.ON_END if rng.random() < (0.85 if held else 0.65) else Pose.ON_SIDE
    lean = rng.uniform(0, 0.95) if held else rng.uniform(0.05, 0.7)
    lift = rng.choice([0.05, rng.uniform(0.5, 3)]) if held else rng.uniform(0.1, 0.5)
    pitch = (1 if pose is Pose.ON_END else 2) + rng.choice([0.01, 0.04, rng.uniform(0, 0.8)])
    curve = rng.uniform(0, 0.13) * held
    pieces = []
    for index, tile in enumerate(tiles):
        x = (index - (len(tiles) - 1) / 2) * pitch
        place, height = complex(x, curve * x**2 / 2), lift + held * rng.uniform(0, 0.1)
        pieces.append(Piece(tile, place, 1j * unit(curve * x), pose, lean=lean, lift=height))
    return Rack(pieces, support, rng.normal(0, 0.25) * (lift > 0.5))


def draw_rack(
    rng: np.random.Generator,
    renderer: TileRenderer,
    skin: Skin,
    camera: Camera,
    support: Support,
    solids: Sequence[Solid],
    first: int,
) -> None:
    """The tiles, numbered from `first`, with what is behind them and what is in front."""
    middle = solids[len(solids) // 2]
    on_end = middle.piece.pose is Pose.ON_END
    up, along = middle.axes if on_end else middle.axes[::-1]
    height, back = (2 if on_end else 1), middle.inward / np.linalg.norm(middle.inward)
    along = along * (np.sign((solids[-1].centre - solids[0].centre) @ along) or 1)
    if support is Support.HOLDER:
        _draw_in_a_holder(rng, renderer, camera, solids, first, np.array([along, back, up]))
        return
    side = rng.choice([-1, 1])
    cupped = rng.random() < (0.8 if support is Support.HAND else 0.12)
    palm = middle.centre + back * 0.9 + along * side * rng.uniform(0, 2.5) + up * rng.normal(0, 0.5)
    behind = open_hand(rng, palm, -side * along, up) if cupped else []
    skin.paint(behind if middle.faces(camera) else [])
    renderer.draw(solids, first)
    skin.paint([] if middle.faces(camera) else behind)
    for end, outward in ((solids[0], -along), (solids[-1], along)):
        if cupped and rng.random() < 0.55:
            tip = end.centre + outward * rng.uniform(0, 0.9) + up * height * rng.uniform(-0.6, 0.3)
            skin.paint(thumb(rng, tip - back * 0.25, outward * 0.8 - up * rng.uniform(0, 0.9)))


def _draw_in_a_holder(
    rng: np.random.Generator,
    renderer: TileRenderer,
    camera: Camera,
    solids: Sequence[Solid],
    first: int,
    axes: Array,
) -> None:
    """A base, a back to lean on, and a low lip. `axes` run along it, into it and up its back."""
    along, back, up = axes
    piece, inward = solids[0].piece, solids[0].inward
    ahead = np.array([piece.heading.real, piece.heading.imag, 0])
    before, after = rng.uniform(1, 4, 2)
    length = along * (np.linalg.norm(solids[-1].centre - solids[0].centre) + before + after)
    start = np.array([piece.centre.real, piece.centre.imag, 0]) - along * before
    wood = hsv(rng, (0.02, 0.12), (0.25, 0.8), (0.15, 0.95))
    colour, front = wood if rng.random() < 0.7 else any_colour(rng), rng.uniform(0.2, 1)
    base = np.array([length, -ahead * (front + rng.uniform(0.8, 2)), _UP * piece.lift])
    renderer.draw_block(start + ahead * front, base, colour)
    start = start + _UP * piece.lift
    rest = np.array([length, back * rng.uniform(0.2, 0.8), up * rng.uniform(0.4, 1.7)])
    lip = np.array([length, ahead * (front - 0.1), _UP * rng.uniform(0.02, 0.25)])
    blocks = [(start + inward, rest), (start + ahead * 0.1, lip)]
    far, near = blocks if solids[0].faces(camera) else blocks[::-1]
    renderer.draw_block(*far, colour)
    renderer.draw(solids, first)
    renderer.draw_block(*near, colour)


def _staggered(rng: np.random.Generator, row: list[Piece]) -> list[Piece]:
    """Every other tile stands further back, partly behind its neighbours."""
    closer, behind = rng.uniform(0.5, 0.95), rng.uniform(0.6, 1.8)
    return [
        replace(one, centre=complex(one.centre.real * closer, one.centre.imag - n % 2 * behind))
        for n, one in enumerate(row)
    ]
