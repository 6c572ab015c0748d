"""How players keep their own tiles: standing, leaning in a rack, held up, or face down."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from tranque.datasets.films.habits import Habits
from tranque.datasets.pieces import Piece, Pose, unit
from tranque.scoring.game.tiles import Tile, flipped


class Hold(Enum):
    STANDING = auto()
    RACKED = auto()
    RAISED = auto()
    FLAT = auto()


def any_hold(rng: np.random.Generator, habits: Habits) -> Hold:
    """One player's way. Most follow the table's habits."""
    usual = {Hold.RACKED: habits.racks, Hold.RAISED: habits.raised, Hold.FLAT: habits.flat}
    holds = [hold for hold, habit in usual.items() if habit]
    return holds[rng.integers(len(holds))] if holds and rng.random() < 0.85 else Hold.STANDING


def held_row(rng: np.random.Generator, tiles: Sequence[Tile], hold: Hold) -> list[Piece]:
    """A row along x. Faces look down y, at their player."""
    on_end = hold is Hold.FLAT or rng.random() < (0.7 if hold is Hold.RAISED else 0.4)
    pitch = (1 if on_end else 2) + rng.uniform(0.02, 0.12)
    askew = 0.005 if hold is Hold.RACKED else rng.choice([0.015, 0.05])
    lean = {Hold.RACKED: rng.uniform(0.2, 0.6), Hold.RAISED: rng.uniform(0.2, 0.9)}.get(hold, 0)
    lift = {Hold.RACKED: 0.2, Hold.RAISED: rng.uniform(1, 3.5)}.get(hold, 0)
    pose = Pose.FACE_DOWN if hold is Hold.FLAT else Pose.ON_END if on_end else Pose.ON_SIDE
    return [
        Piece(
            flipped(tile) if rng.random() < 0.5 else tile,
            complex((index - (len(tiles) - 1) / 2) * pitch, rng.normal(0, askew)),
            1j * unit(rng.normal(0, askew)),
            pose,
            lean=lean,
            lift=lift,
        )
        for index, tile in enumerate(tiles)
    ]
