"""The steady picture at full sharpness, from whole frames and from parts of later ones."""

import cv2
import numpy as np

from tranque.arrays import Array, Cells, Mask, Picture
from tranque.vision.live.frames.steady import NO_SHIFT, steadied
from tranque.vision.live.frames.view import differing

Window = tuple[int, int, int, int]  # left, top, width and height, in pixels


class SharpPicture:
    """It knows what each cell looked like when its pixels were taken.

    So a part that never came, or came late, shows as `outdated` cells, whatever the sender says.
    A `shift` is the stabiliser's, for the frame's own pixels.
    """

    def __init__(self, frame: Picture, shift: Array, cells: Cells) -> None:
        self.cells, self._frame, self._shift = cells, frame, shift
        self._patched: Picture | None = None

    def patch(self, frame: Picture, shift: Array, cells: Cells, parts: tuple[Window, ...]) -> None:
        """Only these `parts` of the frame are of its moment."""
        if self._patched is None:
            self._frame = self._patched = self.copy()  # which frees the first
        size, self.cells = len(frame) // len(cells), self.cells.copy()
        back, whole = np.linalg.inv(shift)[:2], np.array(frame.shape[1::-1])
        for left, top, width, height in parts:
            ends = np.array([[left, top], [left + width, top + height]])
            # What a shift leaves between a part and the picture's edge is the part's too.
            ends = np.where((ends == 0) | (ends == whole), ends, ends @ back[:, :2].T + back[:, 2])
            low, high = ends.round().astype(int).clip(0, whole)
            if (high <= low).any():
                continue
            from_low = shift @ [[1, 0, low[0]], [0, 1, low[1]], [0, 0, 1]]
            self._patched[low[1] : high[1], low[0] : high[0]] = cv2.warpAffine(
                frame,
                from_low[:2],
                (high - low).tolist(),
                flags=cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST,
                borderMode=cv2.BORDER_REPLICATE,
            )
            (left, top), (right, bottom) = -(-low // size), high // size
            self.cells[top:bottom, left:right] = cells[top:bottom, left:right]

    def outdated(self, cells: Cells, dark: float) -> Mask:
        if cells is self.cells:
            return np.zeros(cells.shape[:2], bool)
        return differing(cells, self.cells, dark)

    def copy(self) -> Picture:
        if self._patched is not None:
            return self._patched.copy()
        if self._shift is NO_SHIFT:
            return self._frame.copy()
        return steadied(self._frame, self._shift, exact=False)
