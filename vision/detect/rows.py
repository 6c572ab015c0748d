"""Find where a row of loose tiles has one more, too blurred or covered for either network."""

import numpy as np

from tranque.arrays import Array, Colours, Frames, Points
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes
from tranque.vision.config.detect import COVERED, GLARE, ROWS
from tranque.vision.detect.appearance import body_colours, colour_distance, colours_at
from tranque.vision.detect.covered import ALL_OVER, may_be_skin
from tranque.vision.geometry import covered, thinned

_RINGS = np.outer(ROWS.round_it, np.exp(2j * np.pi * np.arange(32) / 32)).ravel()
_ROUND_IT = np.column_stack([_RINGS.real, _RINGS.imag])


def places_in_rows(pyramid: Pyramid, boxes: Boxes, loose: Frames, taken: Frames) -> Points:
    """Places beside the `loose` tiles that look like a tile, or hide one, more than the table does.

    `taken` are the halves of all the tiles that were found.
    """
    tiles = np.concatenate([loose, loose])
    steps = _step_across(loose)
    steps = np.concatenate([steps, -steps])[:, None]
    places = tiles.copy()
    places[..., 2] += steps
    free = _is_free(pyramid, taken, places[..., 2]).all(axis=1)
    backs = boxes[boxes.backs > ROWS.a_back].frames.reshape(-1, 2, 3)
    free &= ~covered(backs, places[..., 2], ROWS.on_a_back).any(axis=1)
    beyond = covered(taken, places[..., 2] + steps, COVERED.own_space)
    found = [
        place.mean(axis=0)
        for tile, place, next_one in zip(tiles[free], places[free], beyond[free], strict=True)
        if _stands_out(pyramid, tile, place, taken, in_a_gap=next_one.any())
    ]
    middles = np.reshape(found, (-1, 2, 3))
    return np.asarray(middles[thinned(middles, np.ones(len(middles)), COVERED.one_doubt), :, 2])


def _step_across(tiles: Frames) -> Points:
    """From each tile to the next one of its row."""
    axes, along = tiles[:, 0, :, :2], tiles[:, 1, :, 2] - tiles[:, 0, :, 2]
    across = np.abs(np.linalg.solve(axes, along[..., None])[..., 0]).argmin(axis=1)
    return np.asarray(ROWS.step * axes[np.arange(len(tiles)), :, across])


def _is_free(pyramid: Pyramid, taken: Frames, points: Points) -> Array:
    inside = ((points > 0) & (points < (pyramid.width, pyramid.height))).all(axis=-1)
    return np.asarray(inside & ~covered(taken, points, ROWS.own_space))


def _stands_out(
    pyramid: Pyramid, tile: Frames, place: Frames, taken: Frames, in_a_gap: bool
) -> bool:
    """At the end of a row a finger is no sign, as people hold their tiles there."""
    middle, bodies = place[0].copy(), body_colours(pyramid, tile)
    middle[:, 2] = place[..., 2].mean(axis=0)
    points = _ROUND_IT[_is_free(pyramid, taken, _ROUND_IT @ middle[:, :2].T + middle[:, 2])]
    there = colours_at(pyramid, place, ALL_OVER).reshape(-1, 3)
    round_it = colours_at(pyramid, middle[None], points)[0]
    foreign = colour_distance(there[:, None], round_it).min(axis=1, initial=np.inf) > ROWS.foreign
    if in_a_gap and foreign.mean() > ROWS.filled:
        return True

    def shares(colours: Colours) -> Array:
        of_the_set = colour_distance(colours[:, None], bodies).min(axis=1) < COVERED.same_colour
        kinds = [of_the_set, colours.min(axis=1) > GLARE.pale, may_be_skin(colours) & in_a_gap]
        return np.asarray(np.sum(kinds, axis=1) / max(len(colours), 1))

    least = ROWS.least_shown + ROWS.against_the_table * shares(round_it)
    return bool((shares(there) > least).any())
