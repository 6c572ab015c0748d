"""Read loose boxes again in frames of the set's own size and shape.

Where a tile's edge hardly shows, the reader's frame drifts, and the halves no longer pair.
"""

from dataclasses import replace

import numpy as np

from tranque.arrays import Array, Frames, Numbers, Points
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.detector import Boxes
from tranque.models.reader import Halves, Reader
from tranque.vision.config.refine import SQUARING
from tranque.vision.detect.halves import overlaid
from tranque.vision.geometry import covered

_QUARTER_TURN = np.array([[0, -1], [1, 0]])


def squared(reader: Reader, pyramid: Pyramid, boxes: Boxes, halves: Halves, sure: Frames) -> Halves:
    """`sure` are the frames of halves that are beyond doubt, and are left as they are."""
    centres = loose_boxes(boxes.sized_like(sure, SQUARING.roughly), sure).frames[..., 2]
    if not len(centres):
        return halves
    tries, merits = [], []
    for _ in range(SQUARING.rounds):
        tries.append(_rigid(centres, sure))
        read = reader.read(pyramid, tries[-1], views=2)
        centres = read.centres.reshape(-1, 2, 2)
        merits.append(_merits(tries[-1], read))
    frames = np.stack(tries)[np.argmax(merits, axis=0).repeat(2), np.arange(2 * len(centres))]
    fresh = replace(reader.read(pyramid, frames, views=4), frames=frames)
    return overlaid(halves, fresh[fresh.real > 0.1])


def loose_boxes(boxes: Boxes, taken: Frames) -> Boxes:
    """The best boxes that overlap neither these frames nor each other."""
    boxes = boxes[boxes.scores > SQUARING.worth_a_look]
    kept = Boxes.joined([])
    while len(kept) < SQUARING.most_boxes:
        boxes = boxes[
            np.flatnonzero(~covered(taken, boxes.frames[..., 2], SQUARING.own_space).any(axis=1))
        ]
        if not len(boxes):
            break
        best = boxes[np.argsort(-boxes.scores)[:1]]
        kept, taken = Boxes.joined([kept, best]), best.frames[0]
    return kept


def _merits(frames: Frames, read: Halves) -> Numbers:
    """For each tile, how clear its halves are, and how little the reader would move them."""
    moved = np.linalg.norm(read.centres - frames[:, :, 2], axis=1) / half_sizes(frames)
    merits: Array = (np.exp(read.classes[:, :-1].max(axis=1)) - moved).reshape(-1, 2).sum(axis=1)
    return merits


def _rigid(centres: Points, sure: Frames) -> Frames:
    """Frames for tiles whose halves are about here, shaped as the nearest sure ones are."""
    middles = centres.mean(axis=1)
    apart = np.linalg.norm(middles[:, None] - sure[:, :, 2], axis=2)
    near = sure[np.argsort(apart, axis=1)[:, : SQUARING.nearest], :, :2]
    shape = np.linalg.cholesky((near @ near.transpose(0, 1, 3, 2)).mean(axis=1))
    heading = np.linalg.solve(shape, (centres[:, 1] - centres[:, 0])[..., None])
    heading /= np.linalg.norm(heading, axis=1, keepdims=True) + 1e-9
    along, across = shape @ heading, shape @ _QUARTER_TURN @ heading
    halves = [
        np.concatenate([along, across, middles[..., None] + side * along], axis=2)
        for side in (-0.5, 0.5)
    ]
    return np.stack(halves, axis=1).reshape(-1, 2, 3)
