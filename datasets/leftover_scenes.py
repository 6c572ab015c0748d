"""Small scenes of leftovers that are laid out to be counted, with fingers, glare and blur."""

import math

import numpy as np

from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.games import shuffled_set
from tranque.datasets.looks import random_look
from tranque.datasets.pieces import Piece
from tranque.datasets.scenes import Scene
from tranque.datasets.seated_scenes import compose_seated
from tranque.datasets.training_scenes import backs_among, lying_tiles, training_table

_SIZE = 288
_TILE_WIDTHS = (20, 46)
_STEEPEST = 0.8  # radians from overhead
_FINGERS_AND_FLAWS = ((0, 0), (1, 0), (1, 0), (2, 0), (1, 2), (0, 1), (0, 2), (0, 3), (0, 4))


def leftover_scene(seed: int) -> Scene:
    rng = np.random.default_rng(seed)
    scale = math.exp(rng.uniform(*np.log(_TILE_WIDTHS)))
    tilt, roll = _STEEPEST * rng.random() ** 1.5, rng.uniform(0, 2 * math.pi)
    camera = Camera(_SIZE, _SIZE, scale, rng.uniform(25, 60), tilt, roll)
    look, pieces = random_look(rng), _leftovers(rng, _SIZE / scale / 2)
    fingers, flaws = rng.choice(_FINGERS_AND_FLAWS)
    table, harshness = training_table(rng, camera, look), rng.choice([0.6, 0.3, 0.15])
    return compose_seated(
        rng, table, camera, look, pieces, [], harshness=harshness, fingers=fingers, flaws=flaws
    )


def _leftovers(rng: np.random.Generator, reach: float) -> list[Piece]:
    highest = int(rng.choice([6, 9, 12], p=[0.4, 0.45, 0.15]))
    tiles, kind = shuffled_set(rng, highest)[: rng.integers(2, 9)], rng.random()
    if kind < 0.5:
        row = groups.rows(rng, tiles, int(rng.integers(3, 6)), rng.choice([0, 0.06, 0.2, 0.4]))
        pieces = groups.moved(row, 0, groups.any_heading(rng))
    else:
        pieces = groups.heap(rng, tiles) if kind < 0.7 else lying_tiles(rng, highest, reach)
    return pieces + (backs_among(rng, pieces, reach) if rng.random() < 0.12 else [])
