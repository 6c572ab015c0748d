"""Read a fixed camera's views, looking again only where something has changed."""

from dataclasses import replace
from math import inf

import numpy as np

from tranque.arrays import Array, Mask
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.detector import Boxes
from tranque.models.reader import Halves
from tranque.scoring.game.tiles import canonical
from tranque.vision.config.live import REREADING
from tranque.vision.detect.halves import read_halves
from tranque.vision.detect.search import find_boxes, find_boxes_of_width, find_boxes_on_a_table
from tranque.vision.detect.windows import fine_marks, in_window
from tranque.vision.live.frames.view import TableArea, View, footprint, grown, patches, under
from tranque.vision.reading import Reading
from tranque.vision.refine.second_looks import ReadAttempt
from tranque.vision.table.doubts import SURE_CONFIDENCE
from tranque.vision.table_reader import TableReader, attempt, interpret


class IncrementalReader:
    """What comes out is what a photo of the view would give, before its second looks."""

    def __init__(self, table_reader: TableReader) -> None:
        self._table_reader = table_reader
        self._width: float | None = None
        self._guess: float | None = None  # of the width, from too few tiles to search by it
        self._known: ReadAttempt | None = None
        self._all_read_at = -inf

    def read(self, view: View, highest: int, table: TableArea | None = None) -> Reading:
        """Of a video, upright tiles are read too: the tracker tells them apart, and uses them."""
        pyramid, known = Pyramid(view.picture), self._known
        size = (pyramid.width, pyramid.height)
        if table and table.size == size:
            self._width = table.width
        # Until a chain has been seen, what was read may be the cloth, and hide the tiles on it.
        due = not self._width and view.time - self._all_read_at >= REREADING.without_a_chain
        new_scene = view.changed.mean() > REREADING.new_scene
        if not known or known.reading.size != size or new_scene or due:
            boxes, self._all_read_at = self._whole(pyramid), view.time
            halves = read_halves(self._table_reader.reader, pyramid, boxes)
        else:
            boxes, halves = self._updated(view, pyramid, known.boxes, known.halves)
            if highest == known.highest and _those_that_matter(halves) == _those_that_matter(
                known.halves
            ):
                self._known = replace(known, pyramid=pyramid, boxes=boxes, halves=halves)
                return known.reading
        if view.recent:
            reading = interpret(pyramid, boxes, halves, size, highest)
            self._known = ReadAttempt(pyramid, boxes, halves, reading, highest)
        else:
            self._known = attempt(pyramid, boxes, halves, size, highest)
        self._learn_the_width(self._known.reading)
        return self._known.reading

    def _learn_the_width(self, reading: Reading) -> None:
        """Only a chain proves it: racks and printed backs also read as tiles, at other sizes."""
        clear = [one for one in reading.tiles if one.confidence > SURE_CONFIDENCE and any(one.pips)]
        if clear:
            self._guess = float(np.median([tile.width for tile in clear]))
        laid = (reading.tiles[link.tile] for link in reading.links)
        widths = {canonical(tile.pips): tile.width for tile in laid if tile in clear}
        if len(widths) >= REREADING.tiles_to_know_the_width:
            self._width = float(np.median(list(widths.values())))

    def look_again(self) -> Reading:
        """The latest view, with a photo's second looks."""
        assert self._known
        self._known = self._table_reader.look_again(self._known)
        return self._known.reading

    def _whole(self, pyramid: Pyramid) -> Boxes:
        """The tiles' width is known, unless the camera has been moved."""
        if self._width:
            boxes = find_boxes_on_a_table(self._table_reader.detector, pyramid, self._width)
            if (
                np.maximum(boxes.scores, boxes.backs) > 0.7
            ).sum() >= REREADING.tiles_to_know_the_width:
                return boxes
        self._width = None
        return find_boxes(self._table_reader.detector, pyramid)

    def _updated(
        self, view: View, pyramid: Pyramid, boxes: Boxes, halves: Halves
    ) -> tuple[Boxes, Halves]:
        usual = min(pyramid.width, pyramid.height) / REREADING.usual_widths_across
        width = self._width or max(self._guess or 0, usual)
        cells = width / view.cell_size
        near = round(REREADING.again_within * cells)
        stale = under(grown(view.changed, near), view, halves.centres)
        stale[stale] = ~self._as_before(pyramid, halves[stale])
        kept = halves[~stale]
        known = footprint(view, kept.frames[kept.real > REREADING.clear], REREADING.explains)
        change = (view.changed & ~known) | footprint(
            view, halves.frames[stale & (halves.real > REREADING.matters)]
        )
        labels, sizes = patches(grown(change, 1))
        large = np.bincount(labels[change], None, len(sizes)) > REREADING.least_change * cells**2
        zone = grown(change & large[labels], near)
        windows = patches(grown(zone, round(REREADING.context * cells)))[1][1:, :4] * view.cell_size
        found = Boxes.joined([in_window(pyramid, one, self._find) for one in windows])
        found = found[under(zone, view, found.frames[..., 2]).sum(axis=1) > 0]
        faces = found[found.scores > REREADING.least_score]
        new = (
            read_halves(self._table_reader.reader, pyramid, faces, known=kept)
            if len(faces)
            else kept
        )
        boxes = Boxes.joined(
            [boxes[under(zone, view, boxes.frames[..., 2]).sum(axis=1) < 2], found]
        )
        return boxes, new

    def _as_before(self, pyramid: Pyramid, halves: Halves) -> Mask:
        """Which are still there and still clear, as after a slam or a passing arm."""
        same = np.exp(halves.classes[:, :-1].max(axis=1)) > REREADING.clear
        before = halves[same]
        now = self._table_reader.reader.read(pyramid, before.frames)
        chance = np.exp(now.classes[np.arange(len(now)), before.classes.argmax(axis=1)])
        moved = np.abs(now.frames - before.frames).max(axis=(1, 2)) / half_sizes(before.frames)
        same[same] = (chance > REREADING.clear) & (moved < REREADING.same_place)
        unchanged: Array = same
        return unchanged

    def _find(self, part: Pyramid) -> Boxes:
        if self._width:
            marked = len(fine_marks(part, self._width)) >= REREADING.fewest_marks
            return (
                find_boxes_of_width(self._table_reader.detector, part, self._width)
                if marked
                else Boxes.joined([])
            )
        return find_boxes(self._table_reader.detector, part)


def _those_that_matter(halves: Halves) -> set[bytes]:
    return {frame.tobytes() for frame in halves.frames[halves.real > REREADING.matters]}
