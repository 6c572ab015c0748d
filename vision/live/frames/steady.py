"""Undo a camera's sway and knocks, so that the table keeps its place in the picture."""

import cv2
import numpy as np

from tranque.arrays import Array, Picture, Raster
from tranque.vision.config.live import STEADY

NO_SHIFT = np.eye(3)


class Stabiliser:
    """Aligns each frame with a key frame, by its edges. Most belong to things that stay.

    `views` counts the times that the camera has been aimed anew, or wholly covered.
    """

    def __init__(self) -> None:
        self._key: _Key | None = None
        self._shift = self._to_key = NO_SHIFT
        self._lost = self.views = 0

    def shift(self, small: Picture) -> Array:
        """The map from steady pixels to this frame's, both at the size of `small`."""
        detail = _detail(small)
        if self._key:
            moved, agreed = self._key.find(detail, self._shift @ np.linalg.inv(self._to_key))
            self._lost = 0 if agreed > STEADY.majority else self._lost + 1
            corners = np.array([[0, 0, 1], [*detail.shape[::-1], 1]]).T
            step = np.abs((moved @ self._to_key - self._shift) @ corners).max()
            if step > STEADY.least_shift and not self._lost:
                self._shift = moved @ self._to_key
            if np.abs(self._shift @ corners - corners).max() > STEADY.most_shift * len(detail):
                self._shift, self.views = NO_SHIFT, self.views + 1
            elif agreed > STEADY.key_lasts or 0 < self._lost < STEADY.patience:
                return self._shift
            self.views += self._lost >= STEADY.patience
        self._key, self._to_key, self._lost = _Key(detail), self._shift, 0
        return self._shift


def enlarged(shift: Array, scale: float) -> Array:
    """The same shift, for a picture that is `scale` times as large."""
    return shift if shift is NO_SHIFT else shift * [[1, 1, scale], [1, 1, scale], [1, 1, 1]]


def steadied(picture: Picture, shift: Array, exact: bool) -> Picture:
    """If not `exact`, pixels move whole."""
    if shift is NO_SHIFT:
        return picture
    flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_LINEAR if exact else cv2.INTER_NEAREST)
    size = picture.shape[1::-1]
    return cv2.warpAffine(picture, shift[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _detail(small: Picture) -> Raster:
    """Each pixel against its surroundings, which a change of light leaves as it is."""
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY).astype(np.float32) + 8
    return cv2.divide(cv2.GaussianBlur(grey, (5, 5), 1.2), cv2.blur(grey, (15, 15)))


def _edges(steepness: Array) -> tuple[Array, Array]:
    """The steepest pixels of each block. The whole picture's steepest outline people, who sway."""
    side, most = STEADY.block, STEADY.edges_a_block
    down, across = (length // side for length in steepness.shape)
    grid = steepness[: down * side, : across * side].reshape(down, side, across, side)
    blocks = grid.swapaxes(1, 2).reshape(down, across, side * side)
    best = np.argpartition(blocks, -most)[..., -most:]
    row, column, _ = kept = np.nonzero(np.take_along_axis(blocks, best, 2) > STEADY.least_slope)
    return row * side + best[kept] // side, column * side + best[kept] % side


class _Key:
    def __init__(self, detail: Raster) -> None:
        self._detail = detail
        slopes = (cv2.Sobel(detail, -1, 1, 0) + 1j * cv2.Sobel(detail, -1, 0, 1)) / 8
        steepness = np.abs(slopes)
        rows, columns = _edges(steepness)
        self._points = np.array([columns, rows, np.ones(len(rows))])
        self._values, self._steepness = detail[rows, columns], steepness[rows, columns]
        across = slopes[rows, columns] / self._steepness
        self._middle = complex(*detail.shape[::-1]) / 2
        turning = (columns + 1j * rows - self._middle) / len(detail) * across.conj()
        # How far each edge moves across itself for a shift, a zoom and a turn.
        self._effects = np.array([across.real, across.imag, turning.real, -turning.imag])

    def find(self, detail: Raster, guess: Array) -> tuple[Array, float]:
        """The map from the key frame to this one, and the share of its edges that agree."""
        if len(self._values) < STEADY.fewest_edges:
            return guess, 0
        near = self._refined(detail, guess)
        if near[1] > STEADY.key_lasts:
            return near
        (x, y), _ = cv2.phaseCorrelate(self._detail - 1, detail - 1)
        knocked = self._refined(detail, np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]))
        return knocked if knocked[1] > 1.2 * near[1] else near

    def _refined(self, detail: Raster, moved: Array) -> tuple[Array, float]:
        for slack in STEADY.agreement * np.array([4, 2, 1, 1]):
            x, y = (moved[:2] @ self._points).astype(np.float32)[:, None]
            off = (self._values - cv2.remap(detail, x, y, cv2.INTER_LINEAR)[0]) / self._steepness
            weighed = self._effects / (1 + (off / slack) ** 2) ** 2
            step = np.linalg.solve(weighed @ self._effects.T + np.eye(4), weighed @ off)
            turn = complex(*step[2:]) / len(detail)
            slide = complex(*step[:2]) - turn * self._middle
            along, aside = 1 + turn.real, turn.imag
            moved = moved @ [[along, -aside, slide.real], [aside, along, slide.imag], [0, 0, 1]]
        return moved, float(np.mean(np.abs(off) < STEADY.agreement))
