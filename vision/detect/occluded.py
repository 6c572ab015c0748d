"""Find where a finger, glare or blur hides pips, on the loose tiles or beside them."""

import numpy as np

from tranque.arrays import Frames, Points
from tranque.models.crops import Pyramid
from tranque.models.occlusion import Occlusion, cells_of, crops_round
from tranque.vision.config.detect import OCCLUDED
from tranque.vision.geometry import covered, thinned


def occluded_places(occlusion: Occlusion, pyramid: Pyramid, loose: Frames, rest: Frames) -> Points:
    """`loose` are whole tiles. `rest` are the halves that need no check: in a chain, or a rack."""
    if not len(loose):
        return np.zeros((0, 2))
    middles = loose.mean(axis=1)
    crops = crops_round(pyramid, middles, OCCLUDED.pixels)
    # A mark that only looks like glare seldom does so both ways up.
    chances = occlusion.chances(crops) + occlusion.chances(crops[:, ::-1, ::-1])[:, ::-1, ::-1]
    inner = np.s_[:, OCCLUDED.margin : -OCCLUDED.margin, OCCLUDED.margin : -OCCLUDED.margin]
    chances, cells = chances[inner] / 2, cells_of(middles, OCCLUDED.pixels)[inner]
    found = (chances > OCCLUDED.likely) & ~covered(rest, cells, OCCLUDED.own_space)
    found &= ((cells > 0) & (cells < (pyramid.width, pyramid.height))).all(axis=-1)
    places = middles[np.nonzero(found)[0]]
    places[..., 2] = cells[found]
    return np.asarray(places[thinned(places, chances[found], OCCLUDED.one_doubt), :, 2])
