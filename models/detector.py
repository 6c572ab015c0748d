"""Find lying tiles as oriented boxes, in a picture whose tiles are 15 to 33 px wide."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tranque.arrays import Array, Frames, Numbers, Picture
from tranque.models.crops import PADDING_GREY, half_sizes
from tranque.models.layout import (
    DETECTOR_CHANNELS,
    DETECTOR_FILE,
    DETECTOR_SIZE_MULTIPLE,
    DETECTOR_STRIDE,
    FACE_AND_BACK,
    TYPICAL_BOX,
)
from tranque.models.runtime import Network

BEST_TILE_WIDTH = 23.0
LEAST_SCORE = 0.08
_LEAST_BACK_SCORE = 0.25
_MOST_BOXES = 600
_BORDER = 16
# A large picture goes through in overlapping strips, which bounds the memory that it takes.
_STRIP_PIXELS = 1_400_000
_STRIP_OVERLAP = 48


@dataclass(frozen=True)
class Boxes:
    """`frames[box, half]` maps that half's unit square to pixels, with x along the tile.

    `scores` say how much each looks like a tile's face, and `backs` how much like its back.
    """

    frames: Frames
    scores: Numbers
    backs: Numbers

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, which: Array) -> "Boxes":
        return Boxes(self.frames[which], self.scores[which], self.backs[which])

    def sized_like(self, frames: Frames, within: float = 0.2) -> "Boxes":
        """Those that are about as wide as the nearest of these halves: `within` is a log ratio."""
        if not len(frames):
            return Boxes.joined([])
        apart = np.linalg.norm(self.frames[:, None, 0, :, 2] - frames[..., 2], axis=2)
        ratio = half_sizes(self.frames[:, 0]) / half_sizes(frames)[apart.argmin(axis=1)]
        return self[np.abs(np.log(ratio)) < within]

    @staticmethod
    def joined(several: list["Boxes"]) -> "Boxes":
        return Boxes(
            np.concatenate([np.zeros((0, 2, 2, 3)), *(boxes.frames for boxes in several)]),
            np.concatenate([np.zeros(0), *(boxes.scores for boxes in several)]),
            np.concatenate([np.zeros(0), *(boxes.backs for boxes in several)]),
        )


class Detector:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._network = Network(folder / DETECTOR_FILE, [DETECTOR_CHANNELS], threads)

    def detect(self, picture: Picture) -> Boxes:
        """Every plausible box. Rivals that overlap are all kept, for the decoder to choose from."""
        cells = self._cells(picture)
        scores, backs = 1 / (1 + np.exp(-cells[FACE_AND_BACK].clip(-30, 30)))
        rows, columns = np.nonzero((scores > LEAST_SCORE) | (backs > _LEAST_BACK_SCORE))
        best_first = np.argsort(-(scores + backs)[rows, columns])[: 12 * _MOST_BOXES]
        rows, columns = rows[best_first], columns[best_first]
        _, right, down, length, width, cosine, sine, _ = cells[:, rows, columns]
        centres = (columns + 0.5 + right + 1j * (rows + 0.5 + down)) * DETECTOR_STRIDE
        centres -= (_BORDER + 0.5) * (1 + 1j)
        heading = np.exp(0.5j * np.arctan2(sine, cosine)) * DETECTOR_STRIDE
        along = heading * np.exp(length) * TYPICAL_BOX[0] / 2
        across = heading * 1j * np.exp(width) * TYPICAL_BOX[1]
        kept = _distinct(centres, along)
        halves = np.array([[along, across, centres + along * side] for side in (-0.5, 0.5)])[
            ..., kept
        ]
        frames = np.stack([halves.real, halves.imag]).transpose(3, 1, 0, 2)
        return Boxes(frames, scores[rows, columns][kept], backs[rows, columns][kept])

    def _cells(self, picture: Picture) -> Array:
        below, right = (_BORDER + -size % DETECTOR_SIZE_MULTIPLE for size in picture.shape[:2])
        padded = cv2.copyMakeBorder(
            picture, _BORDER, below, _BORDER, right, cv2.BORDER_CONSTANT, value=(PADDING_GREY,) * 3
        )
        height, width = padded.shape[:2]
        step = max(_STRIP_PIXELS // width // DETECTOR_SIZE_MULTIPLE, 8) * DETECTOR_SIZE_MULTIPLE
        strips = []
        for top in range(0, height, step):
            start = max(top - _STRIP_OVERLAP, 0)
            cells = self._network.run(padded[None, start : top + step + _STRIP_OVERLAP])[0][0]
            strips.append(
                cells[:, (top - start) // DETECTOR_STRIDE :][:, : step // DETECTOR_STRIDE]
            )
        return np.concatenate(strips, axis=1)


def _distinct(centres: Array, along: Array) -> list[int]:
    """Drop the boxes that repeat a better one. They come best first."""
    kept: list[int] = []
    left = np.arange(len(centres))
    while len(left) and len(kept) < _MOST_BOXES:
        best = left[0]
        kept.append(best)
        near = np.abs(centres[left] - centres[best]) < 0.4 * abs(along[best])
        parallel = np.abs(np.sin(np.angle(along[left] / along[best]))) < 0.45
        left = left[~(near & parallel)]
    return kept
