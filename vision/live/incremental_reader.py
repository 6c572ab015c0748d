"""Read a fixed camera's views, looking again only where something has changed."""

import numpy as np

from tranque.models.crops import Array, Pyramid
from tranque.models.detector import Boxes
from tranque.models.reader import Halves
from tranque.vision.detect.halves import read_halves
from tranque.vision.detect.search import (
    find_boxes,
    find_boxes_of_width,
    find_boxes_on_a_table,
)
from tranque.vision.detect.windows import in_window
from tranque.vision.live.view import View, grown, patches
from tranque.vision.reading import Reading
from tranque.vision.table.doubts import SURE_CONFIDENCE
from tranque.vision.table_reader import TableReader, interpret

_TILES_TO_KNOW_THEIR_WIDTH = 3
_USUAL_WIDTHS_ACROSS = 24  # of the short side, until the width is known
_READ_AGAIN_WITHIN = 0.5  # tile widths from a change
_CONTEXT = 2.0
_A_NEW_SCENE = 0.6  # of the picture


class IncrementalReader:
    """What comes out is what a photo of the view would give."""

    def __init__(self, eyes: TableReader) -> None:
        self._eyes = eyes
        self._width: float | None = None
        self._known: tuple[Boxes, Halves, Reading] | None = None
        self._highest = 0

    def read(self, view: View, highest: int) -> Reading:
        pyramid = Pyramid(view.picture)
        size = (pyramid.width, pyramid.height)
        if self._known is None or self._known[2].size != size or view.changed.mean() > _A_NEW_SCENE:
            boxes = self._whole(pyramid)
            halves = read_halves(self._eyes.reader, pyramid, boxes)
        else:
            boxes, halves = self._updated(view, pyramid, *self._known[:2])
            if halves is self._known[1] and highest == self._highest:
                return self._known[2]
        reading = interpret(pyramid, boxes, halves, size, highest)
        self._known, self._highest = (boxes, halves, reading), highest
        clear = [one for one in reading.tiles if one.confidence > SURE_CONFIDENCE and any(one.pips)]
        if len(clear) >= _TILES_TO_KNOW_THEIR_WIDTH:
            self._width = float(np.median([tile.width for tile in clear]))
        return reading

    def _whole(self, pyramid: Pyramid) -> Boxes:
        """The tiles' width is known, unless the camera has been moved."""
        if self._width:
            boxes = find_boxes_on_a_table(self._eyes.detector, pyramid, self._width)
            if (boxes.scores > 0.7).sum() >= _TILES_TO_KNOW_THEIR_WIDTH:
                return boxes
        self._width = None
        return find_boxes(self._eyes.detector, pyramid)

    def _updated(
        self, view: View, pyramid: Pyramid, boxes: Boxes, halves: Halves
    ) -> tuple[Boxes, Halves]:
        cell = view.cell_size
        width = self._width or min(pyramid.width, pyramid.height) / _USUAL_WIDTHS_ACROSS
        zone = grown(view.changed, round(_READ_AGAIN_WITHIN * width / cell))

        def in_zone(frames: Array) -> Array:
            rows = (frames[..., 1, 2] // cell).astype(int).clip(0, zone.shape[0] - 1)
            columns = (frames[..., 0, 2] // cell).astype(int).clip(0, zone.shape[1] - 1)
            inside: Array = zone[rows, columns]
            return inside

        windows = patches(grown(zone, round(_CONTEXT * width / cell)))[1][1:, :4] * cell
        found = Boxes.joined([in_window(pyramid, window, self._find) for window in windows])
        found, stale = found[in_zone(found.frames).sum(axis=1) > 0], in_zone(halves.frames)
        if not (len(found) or stale.any()):
            return boxes, halves
        boxes = Boxes.joined([boxes[in_zone(boxes.frames).sum(axis=1) == 0], found])
        return boxes, read_halves(self._eyes.reader, pyramid, found, known=halves[~stale])

    def _find(self, part: Pyramid) -> Boxes:
        if self._width:
            return find_boxes_of_width(self._eyes.detector, part, self._width)
        return find_boxes(self._eyes.detector, part)
