"""The colours that the set's tiles have in this light. What has none of them is not searched."""

import numpy as np

from tranque.arrays import Array, Colours, Frames, Mask
from tranque.models.crops import Pyramid
from tranque.vision.config.live import SET_COLOURS
from tranque.vision.detect.appearance import BLACK_LEVEL, body_colours, colour_distance
from tranque.vision.live.frames.view import View

_IN_A_CELL = (np.mgrid[:3, :3].reshape(2, -1) + 0.5) / 3
_MEAN = np.full(3, 1 / 3, np.float32)
_LIFT = BLACK_LEVEL + SET_COLOURS.sheen


class SetColours:
    """Until it has learnt some, every colour is the set's."""

    def __init__(self) -> None:
        self._colours: Colours = np.zeros((0, 3), np.float32)

    def __bool__(self) -> bool:
        return bool(len(self._colours))

    def learn(self, pyramid: Pyramid, frames: Frames) -> None:
        """From halves that read clearly. The latest colours that several share are kept."""
        seen = body_colours(pyramid, frames)
        company = (_apart(seen[:, None], seen) < SET_COLOURS.shared).sum(axis=1)
        shared = seen[np.argsort(-company)[: (company >= SET_COLOURS.fewest_halves).sum()]]
        left = np.concatenate([shared, self._colours], dtype=np.float32)
        kept: list[Colours] = []
        while len(left) and len(kept) < SET_COLOURS.most:
            kept.append(left[0])
            left = left[_apart(left, left[0]) > SET_COLOURS.shared]
        self._colours = np.reshape(kept, (-1, 3))

    def lacks(self, pyramid: Pyramid, frames: Frames) -> Mask:
        """Which of these halves have a colour that it has not learnt."""
        apart = _apart(body_colours(pyramid, frames)[:, None], self._colours)
        return np.asarray((apart > SET_COLOURS.shared).all(axis=1))

    def of_halves(self, pyramid: Pyramid, frames: Frames) -> Mask:
        """Which of these halves have one of the colours."""
        return self._alike(body_colours(pyramid, frames))

    def among(self, view: View, cells: Mask) -> Mask:
        """Which of these cells show one of the colours."""
        places = np.nonzero(cells)
        rows, columns = (
            ((along[:, None] + within) * view.cell_size).astype(int)
            for along, within in zip(places, _IN_A_CELL, strict=True)
        )
        shown = np.zeros_like(cells)
        points = self._alike(view.picture[rows, columns]).sum(axis=1)
        shown[places] = points >= SET_COLOURS.points_in_a_cell
        return shown

    def _alike(self, colours: Colours) -> Mask:
        alike: Array = np.full(colours.shape[:-1], not self)
        for own in self._colours:
            # A lighter shade counts too: the colour may have been learnt from a rack, in shadow.
            lighter: Array = np.maximum((colours @ _MEAN + _LIFT) / (own @ _MEAN + _LIFT), 1)[
                ..., None
            ]
            alike |= _apart(colours, (own + _LIFT) * lighter - _LIFT) < SET_COLOURS.alike
        return alike


def _apart(colours: Colours, other: Colours) -> Array:
    lift = np.float32(SET_COLOURS.sheen)
    return colour_distance(colours + lift, other + lift)
