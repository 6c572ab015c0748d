"""Decide, at almost no cost, when and where a frame is worth reading.

People never stop moving, so each part of the picture settles on its own.
"""

import cv2
import numpy as np

from tranque.arrays import Array, Cells, Mask, Picture, Points
from tranque.vision.config.live import GATE
from tranque.vision.live.frames.steady import NO_SHIFT, Stabiliser, steadied
from tranque.vision.live.frames.view import (
    TableArea,
    View,
    differing,
    grown,
    halved,
    light_of,
    moving_since,
    patches,
)


class MotionGate:
    """While `table` is set, nothing off it counts as a change."""

    _settled: Cells  # the cells of the latest view
    _previous: Cells
    _middle: Mask
    _on_the_table: Mask
    _square: float
    _all_read_at: float
    _viewed_at: float
    _views: int  # as the stabiliser counted them at the latest view
    _recent: tuple[tuple[float, Cells], ...]

    def __init__(self) -> None:
        self.table: TableArea | None = None
        self._measured_on: TableArea | None = None
        self._shape: tuple[int, ...] = ()
        self._unchanged: Picture | None = None  # the last frame, reduced, if it showed nothing new

    def see(
        self,
        time: float,
        frame: Picture,
        still: bool = False,
        small: Picture | None = None,
        stale: bool = False,
    ) -> View | None:
        """A view, if something has changed and come to rest. A `still` frame is at rest.

        Motion is followed in `small`, if the camera gives such a reduced copy of the moment. It
        may then give a `stale` frame, an earlier one, which makes no view.
        """
        if frame.shape != self._shape:
            if stale:
                return None
            self._stabiliser, self._unchanged = Stabiliser(), None
            self._small_size = halved(frame, 2 * GATE.fewest_cells).shape[1::-1]
        if small is None:
            small = halved(frame, 2 * GATE.fewest_cells)
        elif small.shape[1::-1] != self._small_size:
            small = cv2.resize(small, self._small_size)
        # A phone's last frame is repeated for as long as its table is still.
        if self._unchanged is not None and not still and np.array_equal(small, self._unchanged):
            self._remember(time, self._recent[-1][1])
            self._calm_at = time
            return None
        self._unchanged = None
        shift = NO_SHIFT if still else self._stabiliser.shift(small)
        cells = halved(steadied(small, shift, 1, exact=True), GATE.fewest_cells).astype(np.float32)
        if frame.shape != self._shape:
            return self._start(time, frame, cells, still)
        # All frames are brought to the light of the settled one, and then compared.
        gain = light_of(self._settled, cells)
        previous, level = self._previous, cv2.multiply(cells, gain)
        self._previous, dark = level, GATE.dark * float(gain[::16, ::16].mean())
        self._remember(time, cv2.convertScaleAbs(level))
        self._measure_on_the_table()
        changed = differing(level, self._settled, dark) & self._on_the_table
        if still:
            self._recent = ()
            ready, held = np.ones_like(changed), np.zeros_like(changed)
        elif np.count_nonzero(changed) < GATE.speck:
            self._calm_at, self._unchanged = time, small
            return None
        else:
            ready, held = self._at_rest(time, changed, moving_since(previous, level, dark), stale)
            if stale or time - self._viewed_at < GATE.between_views:
                return None
            ready = self._due(time, ready, changed)
            if np.count_nonzero(ready & changed) < GATE.speck:
                return None
        self._viewed_at = time
        fresh = ready | (grown(ready, 2) & ~held)
        self._settled = np.where(fresh[..., None], level, self._settled)
        # A camera that started in the dark would keep its cells among the noise.
        if (brighter := GATE.dark / dark) > GATE.relit:
            self._settled, self._previous = self._settled * brighter, level * brighter
        steady = steadied(frame, shift, len(frame) / len(small), exact=False)
        self._compose(steady, held, own=steady is not frame)
        upheaval = bool((ready & self._middle).sum() > GATE.upheaval * self._square)
        changed = ready if still else ready & changed
        moved, self._views = self._views != self._stabiliser.views, self._stabiliser.views
        moment = (upheaval, held, self._recent, self._forced_at == time, moved)
        return View(time, self._picture, self._settled, changed, *moment)

    def _measure_on_the_table(self) -> None:
        """Between hands all of the picture is watched, as the camera may be moved."""
        table = self.table if self.table and self.table.size == self._shape[1::-1] else None
        if table is self._measured_on:
            return
        self._measured_on, self._on_the_table = table, np.ones_like(self._middle)
        if table:
            cell_size = self._shape[0] // len(self._middle)
            self._on_the_table, self._middle = (
                _filled(polygon / cell_size, self._middle.shape)
                for polygon in (table.outline, table.playing)
            )
            self._square = (GATE.table_widths * table.width / cell_size) ** 2

    def _remember(self, time: float, cells: Cells) -> None:
        kept = (one for one in self._recent if one[0] > time - GATE.remembered)
        self._recent = (*kept, (time, cells))

    def _start(self, time: float, frame: Picture, cells: Cells, still: bool) -> View:
        self._shape, self._picture = frame.shape, frame
        self._settled = self._previous = cells
        height, width = cells.shape[:2]
        rows, columns = np.mgrid[:height, :width] + 0.5
        from_centre = np.hypot(columns - width / 2, rows - height / 2)
        self._middle = from_centre < GATE.playing_area * min(height, width)
        self._measured_on, self._on_the_table = None, np.ones_like(self._middle)
        self._square = min(height, width) ** 2
        self._moved_at = np.full((height, width), -np.inf)
        self._calm_at, self._all_read_at, self._viewed_at = time, -np.inf, time
        self._forced_at, self._views = -np.inf, 0
        self._recent = ((time, cv2.convertScaleAbs(cells)),)
        return View(
            time, frame, cells, np.ones((height, width), bool), recent=() if still else self._recent
        )

    def _at_rest(self, time: float, changed: Mask, moving: Mask, stale: bool) -> tuple[Mask, Mask]:
        """The changed parts that are ready to be read, and those that are not yet."""
        # A single flickering cell must not keep its neighbours from settling.
        moving = cv2.medianBlur(moving.view(np.uint8), 3) > 0
        self._moved_at[grown(moving, 2)] = time
        labels, boxes = patches(grown(changed, 1))
        real = np.bincount(labels[changed], minlength=len(boxes)) >= GATE.speck
        astir = np.bincount(labels[moving], minlength=len(boxes)) > 0
        small = real & ~astir & (boxes[:, 4] < GATE.small * self._square)
        pending = real[labels]
        ready = small[labels] | (pending & (self._moved_at < time - GATE.large_rests))
        if (pending & ~ready & self._middle).sum() < GATE.upheaval * self._square:
            self._calm_at = time
        elif time - self._calm_at > GATE.longest_commotion and not stale:
            ready, self._calm_at, self._forced_at = pending, time, time
        return ready, pending & ~ready

    def _due(self, time: float, ready: Mask, changed: Mask) -> Mask:
        """Thin changes are mostly fingers and shadows that shift, and are read now and then."""
        if time - self._all_read_at >= GATE.thin_changes_wait:
            self._all_read_at = time if (ready & changed).any() else self._all_read_at
            return ready
        labels, boxes = patches(ready)
        solid = ~grown(~(ready & changed), 1)
        due: Array = (np.bincount(labels[solid], minlength=len(boxes)) > 0)[labels]
        return due

    def _compose(self, frame: Picture, held: Mask, own: bool) -> None:
        """The frame, but for what is held. A frame that is not the gate's `own` is copied."""
        size = len(frame) // len(held)
        for left, top, width, height, _ in patches(held)[1][1:].tolist():
            frame, own = frame if own else frame.copy(), True
            cells = held[top : top + height, left : left + width].view(np.uint8)
            mask = cv2.resize(cells, None, None, size, size, cv2.INTER_NEAREST)
            part = np.s_[top * size : (top + height) * size, left * size : (left + width) * size]
            cv2.copyTo(self._picture[part], mask, frame[part])
        self._picture = frame


def _filled(polygon: Points, shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, np.uint8)
    cv2.fillPoly(mask, [polygon.clip(-1e4, 1e4).round().astype(np.int32)], (1,))
    return mask.view(bool)
