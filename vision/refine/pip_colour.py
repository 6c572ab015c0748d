"""Learn the colour of the set's pips from its clear halves, and count again by that colour alone.

Glints, dirt and a moulded pattern have other colours, and drop out.
"""

from dataclasses import replace

import numpy as np

from tranque.arrays import Array
from tranque.models.crops import CROP_PIXELS, CROP_SPAN, Pyramid, half_crops
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves, Reader, log_softmax
from tranque.vision.config.refine import PIP_COLOUR
from tranque.vision.detect.appearance import body_colours

_MARGIN = round(CROP_PIXELS * (1 - 0.9 / CROP_SPAN) / 2)
_FACE = np.s_[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def recounted(reader: Reader, pyramid: Pyramid, halves: Halves) -> Halves:
    """Unchanged where the pips have many colours, or where no count changes."""
    crops = half_crops(pyramid, halves.frames).astype(np.float32)
    faces = crops[_FACE]
    bodies = body_colours(pyramid, halves.frames)[:, None, None]
    marks = faces - bodies
    paint = _paint(marks[np.exp(halves.classes[:, 3:NOT_A_TILE]).sum(axis=1) > 0.99])
    if paint is None:
        return halves
    along = marks @ paint
    aside = np.linalg.norm(marks - along[..., None] * paint, axis=-1)
    faces[:] = bodies + np.maximum(along - aside, 0)[..., None] * paint
    again = reader.count(crops.clip(0, 255).astype(np.uint8))[:, :NOT_A_TILE]
    # Either count may be the right one. Where they differ, only the game can make a half sure.
    first = log_softmax(halves.classes[:, :NOT_A_TILE])
    both = np.logaddexp(
        log_softmax(again) + np.log(PIP_COLOUR.trust), first + np.log(1 - PIP_COLOUR.trust)
    )
    # A pip under a glint is lost in both counts, so their agreement adds no confidence.
    differs = both.argmax(axis=1) != first.argmax(axis=1)
    if not differs.any():
        return halves
    classes = halves.classes.copy()
    classes[differs, :NOT_A_TILE] = both[differs] + np.log(halves.real[differs, None].clip(1e-9))
    return replace(halves, classes=classes)


def _paint(marks: Array) -> Array | None:
    """The direction in colour from a tile's body to its pips, if the set has only one."""
    if len(marks) < PIP_COLOUR.least_halves:
        return None
    pixels = marks.reshape(len(marks), -1, 3)
    strongest = np.argsort(-np.linalg.norm(pixels, axis=2))[
        :, : int(PIP_COLOUR.painted_share * pixels.shape[1])
    ]
    paints = _unit(np.take_along_axis(pixels, strongest[..., None], axis=1).mean(axis=1))
    paint = _unit(np.median(paints, axis=0))
    return paint if (paints @ paint > PIP_COLOUR.same_paint).mean() > PIP_COLOUR.one_paint else None


def _unit(vectors: Array) -> Array:
    units: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return units
