"""Decide, at almost no cost, when and where a frame is worth reading.

People never stop moving, so each part of the picture settles on its own.
"""

from collections.abc import Iterator
from math import pi

import cv2
import numpy as np

from tranque.models.crops import Array
from tranque.vision.live.view import Touch, View, cells_of, differing, exposed_like, grown, patches

# Areas are shares of a square on the picture's short side, and distances are in that side.
_SPECK_CELLS = 5
_SMALL = 0.015  # a few tiles
_LEAST_ARM = 0.008
_UPHEAVAL = 0.06
_PLAYING_AREA = 0.33
_SEATS_FROM = 0.4
_ONE_ARM = 0.9  # how well the directions of a patch's outer cells agree

_LARGE_RESTS_SECONDS = 0.55  # an arm that only pauses is not worth reading
_LONGEST_COMMOTION_SECONDS = 2.0


class MotionGate:
    def __init__(self) -> None:
        self._shape: tuple[int, ...] = ()

    def _start(self, time: float, frame: Array, cells: Array) -> View:
        self._shape, self._picture = frame.shape, frame
        self._settled = self._previous = cells
        height, width = cells.shape[:2]
        rows, columns = np.mgrid[:height, :width] + 0.5
        self._pixels = (columns + 1j * rows) * (frame.shape[0] // height)
        self._places = (columns - width / 2 + 1j * (rows - height / 2)) / min(height, width)
        self._middle = np.abs(self._places) < _PLAYING_AREA
        self._square = min(height, width) ** 2
        self._moved_at = np.full((height, width), -np.inf)
        self._calm_at = time
        self._touches: list[Touch] = []
        return View(time, frame, cells, np.ones((height, width), bool))

    def see(self, time: float, frame: Array, still: bool = False) -> View | None:
        """A view, if something has changed and come to rest. A `still` frame is at rest."""
        cells = cells_of(frame)
        if frame.shape != self._shape:
            return self._start(time, frame, cells)
        previous, self._previous = self._previous, cells
        changed = differing(cells, exposed_like(cells, self._settled))
        if np.count_nonzero(changed) < _SPECK_CELLS and not still:
            self._calm_at = time
            return None
        moving = differing(cells, exposed_like(cells, previous)) & (not still)
        # A single flickering cell must not keep its neighbours from settling.
        moving = cv2.medianBlur(moving.view(np.uint8), 3) > 0
        self._moved_at[grown(moving, 2)] = time
        labels, boxes = patches(grown(changed, 1))
        count, areas = len(boxes), boxes[:, 4] / self._square
        real = np.bincount(labels[changed], minlength=count) >= _SPECK_CELLS
        astir = np.bincount(labels[moving], minlength=count) > 0
        for patch in np.flatnonzero(real & astir & (areas > _LEAST_ARM)):
            self._touches += self._arm(time, labels == patch)

        small = real & ~astir & (areas < _SMALL)
        pending = real[labels]
        rested = self._moved_at < time - _LARGE_RESTS_SECONDS
        ready = small[labels] | (pending & rested) | still
        if (pending & ~ready & self._middle).sum() < _UPHEAVAL * self._square:
            self._calm_at = time
        elif time - self._calm_at > _LONGEST_COMMOTION_SECONDS:
            ready, self._calm_at = pending, time
        if np.count_nonzero(ready & changed) < _SPECK_CELLS and not still:
            del self._touches[:-200]
            return None
        for patch in np.flatnonzero(small):
            self._touches += self._stir(time, labels == patch)
        return self._view(time, frame, cells, ready, pending & ~ready)

    def _view(self, time: float, frame: Array, cells: Array, ready: Array, held: Array) -> View:
        picture = frame
        if held.any():
            picture = frame.copy()
            mask = cv2.resize(
                held.view(np.uint8), frame.shape[1::-1], None, 0, 0, cv2.INTER_NEAREST
            )
            cv2.copyTo(self._picture, mask, picture)
        self._picture = picture
        fresh = ready | (grown(ready, 2) & ~held)
        # After a change of light the cells follow it, so that they do not sink into noise.
        if ready.mean() > 0.5:
            self._settled = exposed_like(cells, self._settled)
        self._settled = np.where(
            fresh[..., None], exposed_like(self._settled, cells), self._settled
        )
        touches, self._touches = tuple(self._touches), []
        upheaval = (ready & self._middle).sum() > _UPHEAVAL * self._square
        return View(time, picture, self._settled, ready, touches, bool(upheaval))

    def _arm(self, time: float, patch: Array) -> Iterator[Touch]:
        places = self._places[patch]
        outer = places[np.abs(places) > _SEATS_FROM]
        if len(outer) >= _SPECK_CELLS and abs((outer / np.abs(outer)).mean()) > _ONE_ARM:
            fingertips = self._pixels[patch][np.abs(places - outer.mean()).argmax()]
            yield Touch(time, _side(outer.mean()), complex(fingertips), arm=True)

    def _stir(self, time: float, patch: Array) -> Iterator[Touch]:
        place = self._places[patch].mean()
        if abs(place) > _PLAYING_AREA:
            yield Touch(time, _side(place), complex(self._pixels[patch].mean()), arm=False)


def _side(place: complex) -> int:
    return round(-float(np.angle(place / 1j)) / (pi / 2)) % 4
