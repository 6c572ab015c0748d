"""With no divider, a blank half looks just like a back. Offer such halves at even odds."""

from dataclasses import replace

import numpy as np

from tranque.models.crops import Array, Pyramid
from tranque.models.detector import Boxes
from tranque.models.layout import NOT_A_TILE, READER_CLASSES
from tranque.models.reader import Halves
from tranque.vision.detect.appearance import body_colours, colour_distance
from tranque.vision.detect.halves import halves_of
from tranque.vision.geometry import covered, spacing, thinned

# Scores of boxes.
_A_TILE = 0.3  # as a face or as a back
_A_FACE = 0.5
_SOME_BACK = 0.15
_A_CLEAR_BACK = 0.5
_MOST_SUPPORT = 0.85  # alone, this leaves a 0-0 less likely than not
# Distances, in tile widths.
_SAME_PLACE = 0.3
_OWN_SPACE = 0.6
_TOUCHING = 1.4
_NEARBY = 2.4

_SAME_COLOUR = 0.12
_LIKELY, _CLEAR = 0.4, 0.95
_BEYOND_DOUBT = 0.997
_MOST_COMPANY = 1
_A_HEAP = 4
_ASLEEP_COST = 4.0  # log odds


def with_boxed_blanks(pyramid: Pyramid, boxes: Boxes, halves: Halves) -> Halves:
    """Where a face's box has pips on one half, and on the other only that half's colour."""
    faces = boxes[boxes.scores > _A_FACE].sized_like(halves.frames[_has_pips(halves)])
    blanks = _as_blanks(faces)
    free = ~covered(halves.frames[halves.real > 0.5], blanks.centres, _OWN_SPACE)
    marked = covered(halves.frames[_has_pips(halves)], blanks.centres, _SAME_PLACE)
    partner = np.arange(len(blanks)) ^ 1
    wanted = np.flatnonzero(free & marked[partner])
    if not len(wanted):
        return halves
    colours = (body_colours(pyramid, blanks.frames[which]) for which in (wanted, wanted ^ 1))
    wanted = wanted[colour_distance(*colours) < _SAME_COLOUR]
    best = thinned(blanks.frames[wanted], faces.scores[wanted // 2], _OWN_SPACE)
    return _with(halves, blanks[wanted[best]])


def with_lone_backs(boxes: Boxes, halves: Halves) -> tuple[Boxes, Halves, int]:
    """Each as a 0-0 that the game may call for. Their halves come last, and are counted."""
    lone = _lone_backs(boxes, halves)
    offered = replace(lone, scores=np.minimum(lone.scores + lone.backs, _MOST_SUPPORT))
    return Boxes.joined([boxes, offered]), _with(halves, _as_blanks(lone)), 2 * len(lone)


def among_sleepers(boxes: Boxes, halves: Halves) -> Array:
    """The log odds that each unclear half loses for lying among backs, where a speck is no pip."""
    backs = boxes[(boxes.backs > _A_CLEAR_BACK) & (boxes.backs > boxes.scores)]
    cost = np.zeros(len(halves))
    if len(backs) >= _A_HEAP:
        backs = backs[thinned(backs.frames.mean(axis=1), backs.backs, _OWN_SPACE)]
        steps = spacing(backs.frames.reshape(-1, 2, 3), halves.centres)
        company = (steps.reshape(len(backs), 2, len(halves)).min(axis=1) < _NEARBY).sum(axis=0)
        cost[(company >= _A_HEAP) & (halves.real < _BEYOND_DOUBT)] = _ASLEEP_COST
    return cost


def _lone_backs(boxes: Boxes, halves: Halves) -> Boxes:
    """Tiles that sleep lie together."""
    backs = boxes[(boxes.backs > _SOME_BACK) & (boxes.scores + boxes.backs > _A_TILE)]
    marked, centres = halves.frames[_has_pips(halves)], backs.frames[..., 2]
    faces = boxes.frames[(boxes.scores > _A_FACE) & (boxes.scores > 2 * boxes.backs)]
    likely_marked = halves.frames[_has_pips(halves, _LIKELY)]
    taken = covered(np.vstack([likely_marked, *faces]), centres, _OWN_SPACE).any(axis=1)
    read_as_blank = covered(halves.frames[halves.real > _CLEAR], centres, _OWN_SPACE).all(axis=1)
    backs = backs[np.flatnonzero(~taken & ~read_as_blank)]
    if not len(backs):
        return backs
    backs = backs[thinned(backs.frames.mean(axis=1), backs.scores + backs.backs, _OWN_SPACE)]
    frames = backs.frames.reshape(-1, 2, 3)
    steps = spacing(frames, frames[..., 2]).reshape(len(backs), 2, len(backs), 2).min(axis=(1, 3))
    return backs[(steps < _TOUCHING).sum(axis=1) - 1 <= _MOST_COMPANY].sized_like(marked)


def _has_pips(halves: Halves, chance: float = _CLEAR) -> Array:
    clear: Array = np.exp(halves.classes[:, 1:NOT_A_TILE]).sum(axis=1) > chance
    return clear


def _as_blanks(boxes: Boxes) -> Halves:
    chances = np.zeros((2 * len(boxes), READER_CLASSES))
    chances[:, [0, NOT_A_TILE]] = 0.5
    return halves_of(boxes, chances)


def _with(halves: Halves, blanks: Halves) -> Halves:
    """A blank takes the place of a half that was unclear, never of one with pips."""
    return halves[_has_pips(halves) | ~covered(blanks.frames, halves.centres, _OWN_SPACE)] + blanks
