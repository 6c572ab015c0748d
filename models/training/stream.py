"""An endless, seeded stream of shuffled samples, rendered as they are needed."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from torch.utils.data import IterableDataset, get_worker_info

from tranque.datasets.scenes import Scene
from tranque.datasets.training_scenes import training_scene
from tranque.models.crops import Array

Sample = dict[str, Array]
Sampler = Callable[[np.random.Generator, Scene], list[Sample]]

FIRST_TRAINING_SEED = 10**6  # smaller seeds are kept for measuring


class SampleStream(IterableDataset[Sample]):
    def __init__(self, sampler: Sampler, shuffled: int, seed: tuple[int, ...]) -> None:
        self._sampler, self._shuffled, self._seed = sampler, shuffled, seed

    def __iter__(self) -> Iterator[Sample]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        waiting: list[Sample] = []
        while True:
            while len(waiting) <= self._shuffled:
                scene = training_scene(int(rng.integers(FIRST_TRAINING_SEED, 2**62)))
                waiting += self._sampler(rng, scene)
            index = rng.integers(len(waiting))
            waiting[index], waiting[-1] = waiting[-1], waiting[index]
            yield waiting.pop()
