"""Decide, at almost no cost, when and where a frame is worth reading.

People never stop moving, so each part of the picture settles on its own.
"""

import cv2
import numpy as np

from tranque.arrays import Array, Cells, Mask, Picture
from tranque.vision.config.live import GATE
from tranque.vision.live.frames.sharp import SharpPicture, Window
from tranque.vision.live.frames.steady import NO_SHIFT, Stabiliser, enlarged, steadied
from tranque.vision.live.frames.view import (
    TableArea,
    View,
    boxes_round,
    differing,
    grown,
    halved,
    inside,
    light_of,
    moving_since,
    patches,
)


class MotionGate:
    """While `table` is set, nothing off it counts as a change."""

    _settled: Cells  # the cells of the latest view
    _previous: Cells
    _differing: Mask  # the cells of `_previous` that differ from the settled ones
    _dark: float
    _sharp: SharpPicture
    _middle: Mask
    _on_the_table: Mask
    _square: float
    _all_read_at: float
    _viewed_at: float
    _pause: float  # seconds from that view to the next
    _views: int  # as the stabiliser counted them at the latest view
    _recent: tuple[tuple[float, Cells], ...]

    def __init__(self) -> None:
        self.table: TableArea | None = None
        self._measured_on: TableArea | None = None
        self._table_at = -np.inf  # when there was last a table
        self._shape: tuple[int, ...] = ()
        self._small: Picture | None = None  # the last frame, reduced
        self._idle = False  # whether that frame had nothing that could still make a view

    def see(
        self,
        time: float,
        frame: Picture,
        still: bool = False,
        small: Picture | None = None,
        parts: tuple[Window, ...] | None = None,
    ) -> View | None:
        """A view, if something has changed and come to rest. A `still` frame is at rest.

        Motion is followed in `small`, if the camera gives such a reduced copy of the moment. It
        may then say that only some `parts` of the frame are of this moment, or none. A change
        makes no view until its part has come.
        """
        self._table_at = time if self.table else self._table_at
        if frame.shape != self._shape:
            if parts is not None:
                return None
            self._stabiliser, self._small = Stabiliser(), None
            self._small_size = halved(frame, 2 * GATE.fewest_cells).shape[1::-1]
        given = halved(frame, 2 * GATE.fewest_cells) if small is None else small
        # A phone's last frame is repeated for as long as its table is still.
        repeated = self._small is not None and not still and np.array_equal(given, self._small)
        if repeated and self._idle and (parts == () or small is None):
            self._remember(time, self._recent[-1][1])
            self._calm_at = time
            return None
        self._idle = False
        if not repeated:
            self._steady(given, len(frame), still)
        shift, cells = self._shift, self._cells
        if frame.shape != self._shape:
            return self._start(time, np.ascontiguousarray(frame), cells, still)
        previous = self._previous
        if not repeated or self._viewed_at >= self._recent[-1][0]:
            # All frames are brought to the light of the settled one, and then compared.
            gain = light_of(self._settled, cells)
            self._previous = cv2.multiply(cells, gain)
            self._dark = GATE.dark * float(gain[::16, ::16].mean())
            self._differing = differing(self._previous, self._settled, self._dark)
        level, dark = self._previous, self._dark
        self._remember(time, cv2.convertScaleAbs(level))
        self._measure_on_the_table()
        if parts is None:
            self._sharp = SharpPicture(frame, shift, level)
        elif parts:
            self._sharp.patch(frame, shift, level, parts)
        changed = self._differing & self._on_the_table
        if still:
            self._recent = ()
            ready, held = np.ones_like(changed), np.zeros_like(changed)
            outdated = held
        elif np.count_nonzero(changed) < GATE.speck:
            self._calm_at, self._idle = time, True
            return None
        else:
            outdated = self._sharp.outdated(level, dark)
            moving = np.zeros_like(changed) if repeated else moving_since(previous, level, dark)
            behind = np.count_nonzero(changed & outdated & self._middle)
            may_force = 2 * behind <= np.count_nonzero(changed & self._middle)
            ready, held = self._at_rest(time, changed, moving, bool(may_force))
            ready, held = ready & ~outdated, held | (ready & outdated)
            self._idle = bool(np.count_nonzero(changed & ~outdated) < GATE.speck)
            if time - self._viewed_at < self._pause:
                return None
            ready = self._due(time, ready, changed)
            if np.count_nonzero(ready & changed) < GATE.speck:
                return None
        self._viewed_at = time
        fresh = ready | (grown(ready, 2) & ~held & ~outdated)
        self._settled = self._settled.copy()
        cv2.copyTo(level, fresh.view(np.uint8), self._settled)
        # A camera that started in the dark would keep its cells among the noise.
        if (brighter := GATE.dark / dark) > GATE.relit:
            self._settled, self._previous = self._settled * brighter, level * brighter
            self._sharp.cells = self._sharp.cells * brighter
        self._compose(self._sharp.copy(), held)
        upheaval = bool((ready & self._middle).sum() > GATE.upheaval * self._square)
        changed = ready if still else ready & changed
        large = np.count_nonzero(changed) > GATE.upheaval * self._square
        shuffling = large and time - self._table_at > GATE.chain_gone
        self._pause = GATE.between_shuffled_views if shuffling else GATE.between_views
        moved, self._views = self._views != self._stabiliser.views, self._stabiliser.views
        moment = (upheaval, held, self._recent, self._forced_at == time, moved)
        return View(time, self._picture, self._settled, changed, *moment)

    def _steady(self, small: Picture, height: int, still: bool) -> None:
        self._small = small
        if small.shape[1::-1] != self._small_size:
            small = cv2.resize(small, self._small_size)
        shift = NO_SHIFT if still else self._stabiliser.shift(small)
        cells = halved(steadied(small, shift, exact=True), GATE.fewest_cells)
        self._shift, self._cells = enlarged(shift, height / len(small)), cells.astype(np.float32)

    def _measure_on_the_table(self) -> None:
        """Between hands all of the picture is watched, as the camera may be moved."""
        table = self.table if self.table and self.table.size == self._shape[1::-1] else None
        if table is self._measured_on:
            return
        self._measured_on, self._on_the_table = table, np.ones_like(self._middle)
        if table:
            cell_size = self._shape[0] // len(self._middle)
            self._on_the_table, self._middle = (
                inside(polygon / cell_size, self._middle.shape)
                for polygon in (table.outline, table.playing)
            )
            self._square = (GATE.table_widths * table.width / cell_size) ** 2

    def _remember(self, time: float, cells: Cells) -> None:
        kept = (one for one in self._recent if one[0] > time - GATE.remembered)
        self._recent = (*kept, (time, cells))

    def _start(self, time: float, frame: Picture, cells: Cells, still: bool) -> View:
        self._shape, self._picture = frame.shape, frame
        self._settled = self._previous = cells
        self._sharp = SharpPicture(frame, NO_SHIFT, cells)
        height, width = cells.shape[:2]
        rows, columns = np.mgrid[:height, :width] + 0.5
        from_centre = np.hypot(columns - width / 2, rows - height / 2)
        self._middle = from_centre < GATE.playing_area * min(height, width)
        self._measured_on, self._on_the_table = None, np.ones_like(self._middle)
        self._square = min(height, width) ** 2
        self._moved_at = np.full((height, width), -np.inf)
        self._calm_at, self._all_read_at, self._viewed_at = time, -np.inf, time
        self._forced_at, self._views, self._pause = -np.inf, 0, GATE.between_views
        self._recent = ((time, cv2.convertScaleAbs(cells)),)
        return View(
            time, frame, cells, np.ones((height, width), bool), recent=() if still else self._recent
        )

    def _at_rest(
        self, time: float, changed: Mask, moving: Mask, may_force: bool
    ) -> tuple[Mask, Mask]:
        """The changed parts that are ready to be read, and those that are not yet."""
        # A single flickering cell must not keep its neighbours from settling.
        moving = cv2.medianBlur(moving.view(np.uint8), 3) > 0
        self._moved_at[grown(moving, 2)] = time
        near = grown(changed, 1)
        labels, count = patches(near)
        real = np.bincount(labels[changed], minlength=count) >= GATE.speck
        astir = np.bincount(labels[moving], minlength=count) > 0
        areas = np.bincount(labels[near], minlength=count)
        small = real & ~astir & (areas < GATE.small * self._square)
        pending = real.take(labels)
        ready = small.take(labels) | (pending & (self._moved_at < time - GATE.large_rests))
        if np.count_nonzero(pending & ~ready & self._middle) < GATE.upheaval * self._square:
            self._calm_at = time
        elif time - self._calm_at > GATE.longest_commotion and may_force:
            ready, self._calm_at, self._forced_at = pending, time, time
        return ready, pending & ~ready

    def _due(self, time: float, ready: Mask, changed: Mask) -> Mask:
        """Thin changes are mostly fingers and shadows that shift, and are read now and then."""
        if time - self._all_read_at >= GATE.thin_changes_wait:
            self._all_read_at = time if (ready & changed).any() else self._all_read_at
            return ready
        labels, count = patches(ready)
        solid = ~grown(~(ready & changed), 1)
        due: Array = (np.bincount(labels[solid], minlength=count) > 0).take(labels)
        return due

    def _compose(self, frame: Picture, held: Mask) -> None:
        """The frame becomes the picture, but for what is held."""
        size = len(frame) // len(held)
        for left, top, width, height in boxes_round(held).tolist():
            cells = held[top : top + height, left : left + width].view(np.uint8)
            mask = cv2.resize(cells, None, None, size, size, cv2.INTER_NEAREST)
            part = np.s_[top * size : (top + height) * size, left * size : (left + width) * size]
            cv2.copyTo(self._picture[part], mask, frame[part])
        self._picture = frame
