"""Read half-tiles from the full-size picture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tranque.arrays import Array, Crops, Frames, LogOdds, Numbers, Points
from tranque.models.crops import Pyramid, half_crops
from tranque.models.layout import (
    NO_CORRECTION,
    NOT_A_TILE,
    READER_CLASSES,
    READER_FEATURES,
    READER_FILE,
    SIDES,
)
from tranque.models.runtime import Network

_BATCH = 96
_LARGEST_CORRECTION = 0.35


@dataclass(frozen=True)
class Halves:
    """For each half: its frame, and log probabilities of its class and of its partner's side."""

    frames: Frames
    classes: LogOdds
    sides: LogOdds

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, which: Array) -> "Halves":
        return Halves(self.frames[which], self.classes[which], self.sides[which])

    def __add__(self, other: "Halves") -> "Halves":
        return Halves(
            np.concatenate([self.frames, other.frames]),
            np.concatenate([self.classes, other.classes]),
            np.concatenate([self.sides, other.sides]),
        )

    @property
    def centres(self) -> Points:
        return self.frames[:, :, 2]

    @property
    def real(self) -> Numbers:
        """The probability that each is a half of a face-up tile at all."""
        chance: Array = 1 - np.exp(self.classes[:, NOT_A_TILE])
        return chance


class Reader:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._network = Network(
            folder / READER_FILE, [READER_CLASSES, len(SIDES), 6, READER_FEATURES], threads
        )
        self.taught: Array | None = None  # a correction from features to classes, for one set

    def describe(self, crops: Crops) -> tuple[Array, Array]:
        """The logits and the features of each crop, without what was taught."""
        outputs = [self._network.run(crops[n : n + _BATCH]) for n in range(0, len(crops), _BATCH)]
        logits, _, _, features = map(np.concatenate, zip(*outputs, strict=True))
        return logits, features

    def count(self, crops: Crops) -> LogOdds:
        """The logits of each crop's class."""
        logits, features = self.describe(crops)
        return logits if self.taught is None else logits + features @ self.taught

    def read(self, pyramid: Pyramid, frames: Frames, views: int = 1) -> Halves:
        """Read each frame, and correct it. Several `views`, a quarter turn apart, are averaged."""
        crops = half_crops(pyramid, frames)
        classes = np.zeros((len(frames), READER_CLASSES))
        sides = np.zeros((len(frames), len(SIDES)))
        correction = np.zeros((len(frames), 2, 3))
        for turns in (0, 2, 1, 3)[:views]:
            # np.rot90 brings what lay on side n + turns to side n.
            back = np.eye(3)
            back[:2, :2] = np.roll(SIDES, -turns, axis=0)[:2].T
            for start in range(0, len(crops), _BATCH):
                batch = slice(start, start + _BATCH)
                turned = np.ascontiguousarray(np.rot90(crops[batch], turns, axes=(1, 2)))
                pips, side, change, features = self._network.run(turned)
                if self.taught is not None:
                    pips += features @ self.taught
                classes[batch] += pips / views
                sides[batch] += np.roll(side, turns, axis=1) / views
                correction[batch] += back[:2, :2] @ change.reshape(-1, 2, 3) @ back.T / views
        change = NO_CORRECTION + correction.clip(-_LARGEST_CORRECTION, _LARGEST_CORRECTION)
        corrected = frames[:, :, :2] @ change
        corrected[:, :, 2] += frames[:, :, 2]
        return Halves(corrected, log_softmax(classes), log_softmax(sides))


def log_softmax(logits: LogOdds) -> LogOdds:
    normalised: Array = logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)
    return normalised
