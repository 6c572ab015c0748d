"""Random colours, as RGB from 0 to 255."""

import colorsys

import numpy as np

from tranque.arrays import Colours

Span = tuple[float, float]


def hsv(
    rng: np.random.Generator, hue: Span = (0, 1), saturation: Span = (0, 1), value: Span = (0, 1)
) -> Colours:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32) * 255


def any_colour(rng: np.random.Generator) -> Colours:
    return hsv(rng, saturation=(0, rng.choice([0.2, 0.6, 1.0])), value=(0.05, 1))


def whitish(rng: np.random.Generator) -> Colours:
    return hsv(rng, (0.07, 0.17), (0, rng.choice([0.05, 0.3])), (0.78, 1))


def blackish(rng: np.random.Generator) -> Colours:
    return hsv(rng, saturation=(0, 0.3), value=(0.02, 0.22))


def brightness(colour: Colours) -> float:
    return float(colour @ np.array([0.3, 0.59, 0.11]))


def ink(colour: Colours) -> tuple[float, ...]:
    """The colour as OpenCV's drawing functions take it."""
    return tuple(colour.tolist())
