"""Tiles that lie face down. Where players draw, they make up the set with those that were read."""

import numpy as np

from tranque.arrays import Frames
from tranque.models.detector import Boxes
from tranque.vision.config.detect import BLANKS, FACE_DOWN
from tranque.vision.geometry import covered


def count_face_down(boxes: Boxes, read: Frames) -> int:
    """The clear backs beside the halves that were `read`."""
    backs = boxes[(boxes.backs > FACE_DOWN.clear) & (boxes.backs > boxes.scores)].sized_like(read)
    free = ~covered(read, backs.frames[..., 2], BLANKS.own_space).any(axis=1)
    return len(lying_apart(backs[np.flatnonzero(free)]))


def lying_apart(boxes: Boxes) -> Boxes:
    """Without those that lie on a clearer back."""
    boxes = boxes[np.argsort(-boxes.backs)[: 4 * FACE_DOWN.most]]
    halves = boxes.frames.reshape(-1, 2, 3)
    offsets = halves[None, :, :, 2] - halves[:, None, :, 2]
    within = np.abs(offsets @ np.linalg.pinv(halves[:, :, :2]).transpose(0, 2, 1)).max(axis=2)
    overlap = (within < FACE_DOWN.overlaps).reshape(len(boxes), 2, len(boxes), 2).any(axis=(1, 3))
    kept: list[int] = []
    for n in range(len(boxes)):
        kept += [n] * (not overlap[kept, n].any())
    return boxes[np.array(kept[: FACE_DOWN.most], int)]
