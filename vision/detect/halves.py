"""Pool the halves of all boxes, read them, and look next to them for any that were missed."""

import numpy as np

from tranque.arrays import Array, Frames, Mask, Numbers
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.detector import LEAST_SCORE, Boxes
from tranque.models.layout import SIDES
from tranque.models.reader import Halves, Reader
from tranque.vision.config.detect import HALVES
from tranque.vision.detect.appearance import body_colours, colour_distance
from tranque.vision.geometry import covered, spacing, thinned

MOST_TILES = 150


def read_halves(
    reader: Reader, pyramid: Pyramid, boxes: Boxes, known: Halves | None = None
) -> Halves:
    """`known` halves, from an earlier view of the same table, are kept and not read again."""
    boxes = boxes[boxes.scores > LEAST_SCORE]
    frames, scores = boxes.frames.reshape(-1, 2, 3), boxes.scores.repeat(2)
    if known is not None:
        unread = ~covered(known.frames[known.real > 0.5], frames[:, :, 2], HALVES.same_half)
        frames, scores = frames[unread], scores[unread]
    best = np.argsort(-scores)[: 3 * HALVES.most_halves]
    frames, scores = frames[best], scores[best]
    halves = _settled(
        reader, pyramid, frames[thinned(frames, scores, HALVES.same_half)[: HALVES.most_halves]]
    )
    halves = new = _without_overlaps(halves, boxes)
    if known is not None:
        halves = _without_overlaps(known + new, boxes)
    for _ in range(HALVES.growth_rounds):
        probes = _free_neighbours(new, halves, pyramid)
        new = _settled(reader, pyramid, probes[: max(HALVES.most_halves - len(halves), 0)])
        new = new[new.real > np.where(new.classes[:, :-1].argmax(axis=1), 0.5, HALVES.faint_blank)]
        halves = _without_overlaps(halves + new, boxes)
    return halves


def halves_of(boxes: Boxes, chances: Numbers) -> Halves:
    """The boxes' own halves, each with its partner, and with these chances of each class."""
    sides = np.eye(len(SIDES))[np.tile([0, 2], len(boxes))]
    odds = (np.log(one.clip(HALVES.unlikely)) for one in (chances, sides))
    return Halves(boxes.frames.reshape(-1, 2, 3), *odds)


def overlaid(halves: Halves, new: Halves) -> Halves:
    """The new halves take the place of any that they lie on."""
    return halves[~covered(new.frames, halves.centres, HALVES.overlapping)] + new


def box_support(halves: Halves, boxes: Boxes) -> Numbers:
    """`support[i, j]` is the best score of a box whose two halves are i and j."""
    support = np.zeros((len(halves), len(halves)))
    if len(halves):
        steps = spacing(halves.frames, boxes.frames[..., 2].reshape(-1, 2))
        nearest = steps.argmin(axis=0).reshape(-1, 2)
        fits = (steps.min(axis=0).reshape(-1, 2) < 0.42).all(axis=1)
        np.maximum.at(support, (nearest[fits, 0], nearest[fits, 1]), boxes.scores[fits])
    return np.maximum(support, support.T)


def _settled(reader: Reader, pyramid: Pyramid, frames: Frames) -> Halves:
    """Read each half. If that is unclear read it better framed, and then from four sides."""
    rough = reader.read(pyramid, frames)
    well_framed = np.abs(rough.frames - frames).max(axis=(1, 2)) < HALVES.well_framed * half_sizes(
        frames
    )
    done = _is_clear(rough) & well_framed & (rough.real > 0.5)
    halves = reader.read(pyramid, rough.frames[~done & (rough.real > HALVES.worth_a_second_look)])
    halves = halves[halves.real > HALVES.worth_a_second_look / 3]
    clear = _is_clear(halves)
    return rough[done] + halves[clear] + reader.read(pyramid, halves.frames[~clear], views=4)


def _is_clear(halves: Halves) -> Mask:
    least = np.minimum(halves.classes.max(axis=1), halves.sides.max(axis=1) / 10)
    clear: Array = np.exp(least) > HALVES.clear
    return clear


def _without_overlaps(halves: Halves, boxes: Boxes) -> Halves:
    under = spacing(halves.frames, boxes.frames[..., 2].reshape(-1, 2)) < HALVES.same_half
    support = (under * boxes.scores.repeat(2)).max(axis=1, initial=0)
    merit = halves.real + 0.3 * support + 0.3 * np.exp(halves.classes[:, :-1].max(axis=1))
    if len(halves):
        # A frame that is stretched over two halves can read clearly, and must not push them out.
        sides = np.log(np.linalg.norm(halves.frames[:, :, :2], axis=1))
        merit -= 0.5 * np.abs(sides - np.median(sides)).max(axis=1)
    return halves[thinned(halves.frames, merit, HALVES.overlapping)]


def _free_neighbours(around: Halves, known: Halves, pyramid: Pyramid) -> Frames:
    around = around[
        around.real > np.where(around.classes[:, :-1].argmax(axis=1), 0.7, HALVES.faint_blank)
    ]
    probes = around.frames.repeat(len(SIDES), axis=0)
    probes[:, :, 2] += (around.frames[:, :, :2] @ SIDES.T).transpose(0, 2, 1).reshape(-1, 2)
    centres = probes[:, :, 2]
    inside = ((centres > 0) & (centres < (pyramid.width, pyramid.height))).all(axis=1)
    free = ~covered(known.frames[known.real > 0.3], centres, HALVES.overlapping)
    likelihood = around.sides.ravel()
    own = body_colours(pyramid, around.frames).repeat(len(SIDES), axis=0)
    alike = colour_distance(own, body_colours(pyramid, probes)) < HALVES.other_colour
    worth = inside & free & (alike | (np.exp(likelihood) > 0.2))
    probes, likelihood = probes[worth], likelihood[worth]
    distinct: Array = probes[thinned(probes, likelihood, HALVES.same_half)]
    return distinct
