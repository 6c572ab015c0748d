"""An endless, seeded stream of shuffled samples, rendered as they are needed."""

from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np
from torch.utils.data import IterableDataset, get_worker_info

from tranque.arrays import Array
from tranque.datasets.photographed import LabelledPhoto, photo_scene
from tranque.datasets.scenes import Scene
from tranque.datasets.seated_scenes import seated_scene

Sample = dict[str, Array]
Sampler = Callable[[np.random.Generator, Scene], list[Sample]]
Scenes = Callable[[int], Scene]  # from a seed

FIRST_TRAINING_SEED = 10**6  # smaller seeds are kept for measuring
_MOST_PHOTO_SHARE = 0.25


class SampleStream(IterableDataset[Sample]):
    def __init__(
        self,
        scenes: Scenes,
        sampler: Sampler,
        shuffled: int,
        seed: tuple[int, ...],
        photos: Sequence[LabelledPhoto] = (),
        seated: float = 0.0,
    ) -> None:
        """`seated` is the share of scenes that show a game from a seat or a shelf."""
        self._scenes, self._photos, self._seated = scenes, photos, seated
        self._sampler, self._shuffled, self._seed = sampler, shuffled, seed

    def __iter__(self) -> Iterator[Sample]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        waiting: list[Sample] = []
        while True:
            while len(waiting) <= self._shuffled:
                waiting += self._sampler(rng, self._scene(rng))
            index = rng.integers(len(waiting))
            waiting[index], waiting[-1] = waiting[-1], waiting[index]
            yield waiting.pop()

    def _scene(self, rng: np.random.Generator) -> Scene:
        # A handful of photos would be learned by heart, so their share grows with their number.
        if self._photos and rng.random() < min(0.01 * len(self._photos), _MOST_PHOTO_SHARE):
            return photo_scene(rng, self._photos[int(rng.integers(len(self._photos)))])
        scenes = seated_scene if self._seated and rng.random() < self._seated else self._scenes
        return scenes(int(rng.integers(FIRST_TRAINING_SEED, 2**62)))
