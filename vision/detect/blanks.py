"""With no divider, a blank half looks just like a back. Offer such halves at even odds."""

from dataclasses import replace

import numpy as np

from tranque.arrays import Array, LogOdds, Mask
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes
from tranque.models.layout import NOT_A_TILE, READER_CLASSES
from tranque.models.reader import Halves
from tranque.vision.config.detect import BLANKS
from tranque.vision.detect.appearance import body_colours, colour_distance
from tranque.vision.detect.halves import halves_of
from tranque.vision.geometry import covered, spacing, thinned


def with_boxed_blanks(pyramid: Pyramid, boxes: Boxes, halves: Halves) -> Halves:
    """Add a blank half where a box has pips on one half, and the same colour on the other."""
    faces = boxes[boxes.scores > BLANKS.a_face].sized_like(halves.frames[_has_pips(halves)])
    blanks = _as_blanks(faces)
    free = ~covered(halves.frames[halves.real > 0.5], blanks.centres, BLANKS.own_space)
    marked = covered(halves.frames[_has_pips(halves)], blanks.centres, BLANKS.same_place)
    partner = np.arange(len(blanks)) ^ 1
    wanted = np.flatnonzero(free & marked[partner])
    if not len(wanted):
        return halves
    colours = (body_colours(pyramid, blanks.frames[which]) for which in (wanted, wanted ^ 1))
    wanted = wanted[colour_distance(*colours) < BLANKS.same_colour]
    best = thinned(blanks.frames[wanted], faces.scores[wanted // 2], BLANKS.own_space)
    return _with(halves, blanks[wanted[best]])


def with_lone_backs(boxes: Boxes, halves: Halves) -> tuple[Boxes, Halves, int]:
    """Offer each lone back as a 0-0. Its halves go last, and their number is returned."""
    lone = _lone_backs(boxes, halves)
    offered = replace(lone, scores=np.minimum(lone.scores + lone.backs, BLANKS.most_support))
    return Boxes.joined([boxes, offered]), _with(halves, _as_blanks(lone)), 2 * len(lone)


def among_sleepers(boxes: Boxes, halves: Halves) -> LogOdds:
    """The log odds that each unclear half loses for lying among backs, where a speck is no pip."""
    backs = boxes[(boxes.backs > BLANKS.a_clear_back) & (boxes.backs > boxes.scores)]
    cost = np.zeros(len(halves))
    if len(backs) >= BLANKS.a_heap:
        backs = backs[thinned(backs.frames.mean(axis=1), backs.backs, BLANKS.own_space)]
        steps = spacing(backs.frames.reshape(-1, 2, 3), halves.centres)
        company = (steps.reshape(len(backs), 2, len(halves)).min(axis=1) < BLANKS.nearby).sum(
            axis=0
        )
        cost[(company >= BLANKS.a_heap) & (halves.real < BLANKS.beyond_doubt)] = BLANKS.asleep_cost
    return cost


def _lone_backs(boxes: Boxes, halves: Halves) -> Boxes:
    """Backs with no other back near them. Undealt tiles lie in a group."""
    backs = boxes[(boxes.backs > BLANKS.some_back) & (boxes.scores + boxes.backs > BLANKS.a_tile)]
    marked, centres = halves.frames[_has_pips(halves)], backs.frames[..., 2]
    faces = boxes.frames[(boxes.scores > BLANKS.a_face) & (boxes.scores > 2 * boxes.backs)]
    likely_marked = halves.frames[_has_pips(halves, BLANKS.likely)]
    taken = covered(np.vstack([likely_marked, *faces]), centres, BLANKS.own_space).any(axis=1)
    read_as_blank = covered(
        halves.frames[halves.real > BLANKS.clear], centres, BLANKS.own_space
    ).all(axis=1)
    backs = backs[np.flatnonzero(~taken & ~read_as_blank)]
    if not len(backs):
        return backs
    backs = backs[thinned(backs.frames.mean(axis=1), backs.scores + backs.backs, BLANKS.own_space)]
    frames = backs.frames.reshape(-1, 2, 3)
    steps = spacing(frames, frames[..., 2]).reshape(len(backs), 2, len(backs), 2).min(axis=(1, 3))
    return backs[(steps < BLANKS.touching).sum(axis=1) - 1 <= BLANKS.most_company].sized_like(
        marked
    )


def _has_pips(halves: Halves, chance: float = BLANKS.clear) -> Mask:
    clear: Array = np.exp(halves.classes[:, 1:NOT_A_TILE]).sum(axis=1) > chance
    return clear


def _as_blanks(boxes: Boxes) -> Halves:
    chances = np.zeros((2 * len(boxes), READER_CLASSES))
    chances[:, [0, NOT_A_TILE]] = 0.5
    return halves_of(boxes, chances)


def _with(halves: Halves, blanks: Halves) -> Halves:
    """A blank takes the place of a half that was unclear, never of one with pips."""
    return (
        halves[_has_pips(halves) | ~covered(blanks.frames, halves.centres, BLANKS.own_space)]
        + blanks
    )
