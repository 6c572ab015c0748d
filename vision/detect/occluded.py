"""Find where a finger, glare or blur hides pips, on the loose tiles or beside them."""

import numpy as np

from tranque.arrays import Frames, Points
from tranque.models.crops import Pyramid
from tranque.models.occlusion import Occlusion, cells_of, crops_round
from tranque.vision.config.detect import OCCLUDED
from tranque.vision.geometry import covered, thinned

_INNER = np.s_[:, OCCLUDED.margin : -OCCLUDED.margin, OCCLUDED.margin : -OCCLUDED.margin]


def occluded_places(occlusion: Occlusion, pyramid: Pyramid, loose: Frames, rest: Frames) -> Points:
    """`loose` are whole tiles. `rest` are the halves that need no check: in a chain, or a rack."""
    if not len(loose):
        return np.zeros((0, 2))
    middles = loose.mean(axis=1)
    crops = crops_round(pyramid, middles, OCCLUDED.pixels)
    chances, cells = occlusion.chances(crops)[_INNER], cells_of(middles, OCCLUDED.pixels)[_INNER]
    # A mark that only looks like glare seldom does so both ways up.
    if (again := chances.max(axis=(1, 2)) > OCCLUDED.worth_a_look).any():
        turned = occlusion.chances(crops[again, ::-1, ::-1].copy())[:, ::-1, ::-1]
        chances[again] = (chances[again] + turned[_INNER]) / 2
    found = (chances > OCCLUDED.likely) & ~covered(rest, cells, OCCLUDED.own_space)
    found &= ((cells > 0) & (cells < (pyramid.width, pyramid.height))).all(axis=-1)
    places = middles[np.nonzero(found)[0]]
    places[..., 2] = cells[found]
    return np.asarray(places[thinned(places, chances[found], OCCLUDED.one_doubt), :, 2])
