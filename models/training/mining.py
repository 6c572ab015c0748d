"""Spend the steps on what earlier weights get wrong. To judge costs far less than to learn."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from tranque.arrays import Array, Mask, Points
from tranque.datasets.scenes import Scene
from tranque.models.detector import Boxes, Detector
from tranque.models.occlusion import Occlusion
from tranque.models.reader import Reader, log_softmax
from tranque.models.training.detector_samples import SIZE
from tranque.models.training.stream import Sample, Sampler

Judge = Callable[[list[Sample]], Array]  # whether each is hard

_EASY_KEPT = 0.2
_CLEAR_COUNT = 0.97
_FOUND = 0.55  # as a face or as a back
_MISSED_SHARE = 0.3
_WRONG_CELL = 0.5  # the error in its chance
_SAME_PLACE, _EDGE = 12, 20  # pixels


def mostly_hard(sampler: Sampler, judge: Judge) -> Sampler:
    """An easy sample that is kept has the `weight` of those left out, for a loss that needs it."""

    def sample(rng: np.random.Generator, scene: Scene) -> list[Sample]:
        samples = sampler(rng, scene)
        chances = np.where(judge(samples), 1, _EASY_KEPT) if samples else ()
        return [
            one | {"weight": np.array(1 / chance, np.float32)}
            for one, chance in zip(samples, chances, strict=True)
            if rng.random() < chance
        ]

    return sample


def reader_judge(weights: Path) -> Judge:
    reader = Reader(weights, threads=1)

    def judge(samples: list[Sample]) -> Mask:
        odds = log_softmax(reader.count(np.stack([one["picture"] for one in samples])))
        true = odds[np.arange(len(samples)), np.array([one["pips"] for one in samples])]
        hard: Array = np.exp(true) < _CLEAR_COUNT
        return hard

    return judge


def occlusion_judge(weights: Path) -> Judge:
    occlusion = Occlusion(weights, threads=1)

    def judge(samples: list[Sample]) -> Mask:
        pictures, hidden, known = (
            np.stack([one[key] for one in samples]) for key in ("picture", "hidden", "known")
        )
        errors = np.abs(occlusion.chances(pictures) - hidden) * known
        hard: Array = errors.max(axis=(1, 2)) > _WRONG_CELL
        return hard

    return judge


def detector_judge(weights: Path) -> Judge:
    detector = Detector(weights, threads=1)
    return lambda samples: np.array(
        [_misjudged(detector.detect(one["picture"]), one["boxes"]) for one in samples]
    )


def _misjudged(found: Boxes, labels: Array) -> bool:
    """A good share of the tiles was missed, or one was seen far from any."""
    true = labels[labels[:, 2] > 0, :2] * SIZE
    seen = found[found.scores + found.backs > _FOUND].frames[..., 2].mean(axis=1)
    apart = np.linalg.norm(true[:, None] - seen, axis=2)
    missed = (apart.min(axis=1, initial=np.inf) > _SAME_PLACE)[_clear_of_the_edge(true)]
    invented = (apart.min(axis=0, initial=np.inf) > 2 * _SAME_PLACE)[_clear_of_the_edge(seen)]
    return bool(missed.sum() > _MISSED_SHARE * len(missed) or invented.any())


def _clear_of_the_edge(centres: Points) -> Mask:
    clear: Array = np.abs(centres - SIZE / 2).max(axis=1) < SIZE / 2 - _EDGE
    return clear
