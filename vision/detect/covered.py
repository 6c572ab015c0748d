"""Find tiles that were not read because a finger or glare lies over much of them."""

from itertools import product

import numpy as np

from tranque.arrays import Array, Colours, Frames, Mask, Points
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes
from tranque.models.layout import SIDES
from tranque.models.reader import Halves
from tranque.vision.config.detect import COVERED, GLARE
from tranque.vision.detect.appearance import body_colours, colour_distance, colours_at
from tranque.vision.geometry import covered, thinned

ALL_OVER = np.array(list(product(np.linspace(-0.36, 0.36, 5), repeat=2)))


def covered_tiles(pyramid: Pyramid, boxes: Boxes, halves: Halves, read: Frames) -> Points:
    """Hints of a tile beside the halves that were `read`: part in their colour, part covered."""
    hints = _hints(boxes, halves, read)
    centres = hints[..., 2]
    free = ~covered(read, centres, COVERED.own_space).any(axis=1)
    free &= ((centres > 0) & (centres < (pyramid.width, pyramid.height))).all(axis=(1, 2))
    hints = hints[free & covered(read, centres, COVERED.among).any(axis=1)]
    if not len(hints):
        return np.zeros((0, 2))
    colours = colours_at(pyramid, hints.reshape(-1, 2, 3), ALL_OVER).reshape(len(hints), -1, 3)
    bodies, table = body_colours(pyramid, read), _table_colour(pyramid, read)
    on_the_tile = colour_distance(colours[:, :, None], bodies).min(axis=2) < COVERED.same_colour
    over_it = (may_be_skin(colours) | (colours.min(axis=2) > GLARE.bright)) & ~on_the_tile
    over_it &= colour_distance(colours, table) > COVERED.same_colour
    share = over_it.mean(axis=1)
    found = (on_the_tile.mean(axis=1) > COVERED.least_shown) & (share > COVERED.least_hidden)
    middles = hints[found].mean(axis=1)
    return np.asarray(middles[thinned(middles, share[found], COVERED.one_doubt), :, 2])


def _hints(boxes: Boxes, halves: Halves, read: Frames) -> Frames:
    """Boxes that are no clear backs, and each half with the square where it claims a partner."""
    boxes = boxes[(boxes.scores + boxes.backs > COVERED.a_box) & (boxes.backs < COVERED.a_back)]
    lone = halves[halves.real > COVERED.a_half]
    partners = lone.frames.copy()
    partners[..., 2] += (partners[..., :2] @ SIDES[lone.sides.argmax(axis=1), :, None])[..., 0]
    sized = boxes.sized_like(read, COVERED.like_in_size)
    return np.concatenate([sized.frames, np.stack([lone.frames, partners], axis=1)])


def _table_colour(pyramid: Pyramid, read: Frames) -> Colours:
    return np.asarray(np.median(colours_at(pyramid, read, COVERED.among * SIDES), axis=(0, 1)))


def may_be_skin(colours: Colours) -> Mask:
    red, green, blue = np.moveaxis(colours, -1, 0) + 1
    least, most = COVERED.skin_green
    skin: Array = (least * red < green) & (green < most * red) & (blue < COVERED.skin_blue * green)
    return skin
