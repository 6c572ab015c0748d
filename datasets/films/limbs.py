"""The players' bodies and arms, as round-ended rods in space. Lengths are in tile widths."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, TablePoint
from tranque.datasets.camera import Camera
from tranque.datasets.films.stage import TOWARDS, Arm, Body
from tranque.scoring.game.seats import Seat

_HAND_HEIGHT = 1.5


class Stuff(Enum):
    SKIN = auto()
    SHIRT = auto()
    HAIR = auto()
    TROUSERS = auto()
    GLASS = auto()


class Limb(NamedTuple):
    start: TablePoint
    start_height: float
    end: TablePoint
    end_height: float
    width: float
    stuff: Stuff
    seat: Seat


def shoulder_of(body: Body, side: float) -> tuple[TablePoint, float]:
    """Its place and height. `side` is -1 for the right shoulder, 1 for the left, 0 for the neck."""
    moved = complex(-9 * body.lean, body.sway + 6 * side)
    return body.chair + TOWARDS[body.seat] * moved, 11.5 - 2 * body.lean


def trunk_of(body: Body) -> list[Limb]:
    way, seat, (neck, height) = TOWARDS[body.seat], body.seat, shoulder_of(body, 0)
    head = neck + way * complex(-1 - 4 * body.lean, 0.4 * body.sway)
    chin = height + 7 - 2.5 * body.lean
    sides = [
        Limb(body.chair + side * 0.8, 3.5, neck + side, height - 1.5, 9, Stuff.SHIRT, seat)
        for side in (3.2j * way, -3.2j * way)
    ]
    return [
        *sides,
        Limb(neck, height + 2, head, chin, 4, Stuff.SKIN, seat),
        Limb(head - 0.5 * way, chin, head - 0.6 * way, chin + 1, 6.4, Stuff.SKIN, seat),
        Limb(head + 0.3 * way, chin + 1, head, chin + 2.4, 7.2, Stuff.HAIR, seat),
    ]


def arm_of(arm: Arm, body: Body) -> list[Limb]:
    """The hand, the forearm and the sleeve. The nearer the hand, the further out the elbow."""
    way = TOWARDS[arm.seat]
    side = 1 if (arm.shoulder / way).imag > 0 else -1
    shoulder, height = shoulder_of(body, side)
    bent = max(1 - abs(arm.hand - shoulder) / 26, 0.05)
    elbow = (arm.hand + shoulder) / 2 + bent * way * complex(3, 5 * side)
    along = (arm.hand - elbow) / abs(arm.hand - elbow)
    wrist, low = arm.hand - 1.2 * along, 1.5 + 5 * (1 - bent)
    return [
        Limb(wrist - along, _HAND_HEIGHT, wrist + along / 2, _HAND_HEIGHT, 3, Stuff.SKIN, arm.seat),
        Limb(elbow, low, wrist - along, _HAND_HEIGHT, 2.3, Stuff.SKIN, arm.seat),
        Limb(shoulder, height, elbow, low, 3.3, Stuff.SHIRT, arm.seat),
    ]


def fingers_of(hand: Limb) -> list[Limb]:
    along = (hand.end - hand.start) / abs(hand.end - hand.start)
    return [
        hand._replace(
            start=hand.end + along * complex(0.2, 0.58 * n),
            end=hand.end + along * complex(2.2 - 0.15 * n * n, 0.7 * n),
            end_height=0.8,
            width=0.64,
        )
        for n in range(-2, 3)
    ]


def in_the_picture(limbs: list[Limb], camera: Camera) -> tuple[Array, Array, Array]:
    """Each limb's two ends as x + iy, their radii in pixels, and their depths."""
    numbers = np.array([limb[:5] for limb in limbs], complex).reshape(-1, 5)
    places, heights = numbers[:, [0, 2]], numbers[:, [1, 3]].real
    points = np.stack([places.real, places.imag, heights], axis=-1)
    depths = camera.depth(points)
    radii = numbers[:, 4:].real / 2 * camera.scale * camera.distance / depths
    return camera.project(points) @ [1, 1j], radii, depths
