"""Read a fixed camera's views, looking again only where something has changed."""

from dataclasses import replace
from math import inf

import numpy as np

from tranque.arrays import Array, Mask
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.detector import Boxes
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves
from tranque.scoring.game.tiles import canonical
from tranque.vision.config.live import REREADING, SET_COLOURS
from tranque.vision.detect.halves import read_halves
from tranque.vision.detect.search import find_boxes, find_boxes_of_width, find_boxes_on_a_table
from tranque.vision.detect.windows import fine_marks, in_window
from tranque.vision.live.frames.set_colours import SetColours
from tranque.vision.live.frames.view import (
    TableArea,
    View,
    boxes_round,
    footprint,
    grown,
    inside,
    patches,
    under,
)
from tranque.vision.reading import Reading
from tranque.vision.refine.second_looks import ReadAttempt
from tranque.vision.table.doubts import SURE_CONFIDENCE
from tranque.vision.table_reader import TableReader, attempt, interpret


class IncrementalReader:
    """Gives about what a photo of the view would, before its second looks."""

    def __init__(self, table_reader: TableReader) -> None:
        self._table_reader = table_reader
        self._width: float | None = None
        self._guess: float | None = None  # of the width, from too few tiles to search by it
        self._known: ReadAttempt | None = None
        self._colours = SetColours()
        self._table: TableArea | None = None  # the last that was known in this view
        self._unsearched: Mask = np.zeros((0, 0), bool)  # changed cells of other colours
        self._all_read_at = self._swept_at = -inf

    @property
    def width(self) -> float | None:
        """A tile's, in pixels, as well as it is known."""
        return self._width or self._guess

    def read(self, view: View, highest: int, table: TableArea | None = None) -> Reading:
        """Of a video, upright tiles are read too: the tracker tells them apart, and uses them."""
        pyramid, known = Pyramid(view.picture), self._known
        size = (pyramid.width, pyramid.height)
        if table and table.size == size:
            self._width, self._table = table.width, table
        # Until a chain has been seen, what was read may be the cloth, and hide the tiles on it.
        due = not self._width and view.time - self._all_read_at >= REREADING.without_a_chain
        new_scene = view.changed.mean() > REREADING.new_scene
        if not known or known.reading.size != size or new_scene or due:
            boxes, self._all_read_at = self._whole(pyramid), view.time
            self._unsearched, self._swept_at = np.zeros_like(view.changed), view.time
            self._table, self._colours = None, SetColours() if new_scene else self._colours
            faces = self._worth_reading(pyramid, boxes, table) if view.recent else boxes
            halves = read_halves(self._table_reader.reader, pyramid, faces)
        else:
            self._learn_the_colours(pyramid, known.halves)
            boxes, halves = self._updated(view, pyramid, known.boxes, known.halves, table)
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

    def _learn_the_colours(self, pyramid: Pyramid, halves: Halves) -> None:
        """From tiles that are still there. The gate passes over a change of light, so each view."""
        marked = halves[halves.classes[:, 1:NOT_A_TILE].max(axis=1) > np.log(REREADING.clear)]
        new = marked[self._colours.lacks(pyramid, marked.frames)]
        if len(new) >= max(SET_COLOURS.fewest_halves, SET_COLOURS.new_share * len(marked)):
            new = new[np.arange(0, len(new), -(-len(new) // SET_COLOURS.halves_checked))]
            self._colours.learn(pyramid, new.frames[self._as_before(pyramid, new)])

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
        self._width, boxes = None, find_boxes(self._table_reader.detector, pyramid)
        backs = boxes[boxes.backs > 0.7]
        enough = len(backs) >= REREADING.tiles_to_know_the_width
        self._guess = float(np.median(half_sizes(backs.frames[:, 0]))) if enough else None
        return boxes

    def _updated(
        self, view: View, pyramid: Pyramid, boxes: Boxes, halves: Halves, table: TableArea | None
    ) -> tuple[Boxes, Halves]:
        usual = min(pyramid.width, pyramid.height) / REREADING.usual_widths_across
        width = self._width or max(self._guess or 0, usual)
        cells = width / view.cell_size
        near = round(REREADING.again_within * cells)
        stale = under(grown(view.changed, near), view, halves.centres)
        stale[stale] = ~self._as_before(pyramid, halves[stale])
        kept = self._without_the_cloth(pyramid, halves[~stale]) if view.recent else halves[~stale]
        known = footprint(view, kept.frames[kept.real > REREADING.clear], REREADING.explains)
        change = (view.changed & ~known) | footprint(
            view, halves.frames[stale & (halves.real > REREADING.matters)]
        )
        boxes = boxes[under(change, view, boxes.frames[..., 2]).sum(axis=1) < 2]
        if view.recent:
            change = self._worth_searching(view, change)
        labels, count = patches(grown(change, 1))
        large = np.bincount(labels[change], None, count) > REREADING.least_change * cells**2
        zone = grown(change & large.take(labels), near)
        windows = boxes_round(grown(zone, round(REREADING.context * cells))) * view.cell_size
        found = Boxes.joined([in_window(pyramid, one, self._find) for one in windows])
        found = found[under(zone, view, found.frames[..., 2]).sum(axis=1) > 0]
        faces = found[found.scores > REREADING.least_score]
        faces = self._worth_reading(pyramid, faces, table) if view.recent else faces
        new = (
            read_halves(self._table_reader.reader, pyramid, faces, known=kept)
            if len(faces)
            else kept
        )
        boxes = Boxes.joined(
            [boxes[under(zone, view, boxes.frames[..., 2]).sum(axis=1) < 2], found]
        )
        return boxes, new

    def _without_the_cloth(self, pyramid: Pyramid, halves: Halves) -> Halves:
        """Faint blanks of other colours were read before the set's were known."""
        blank = halves.classes[:, 1:NOT_A_TILE].max(axis=1) < np.log(REREADING.some_pips)
        cloth = blank & (halves.real < REREADING.clear)
        cloth[cloth] = ~self._colours.of_halves(pyramid, halves.frames[cloth])
        return halves[~cloth]

    def _worth_searching(self, view: View, change: Mask) -> Mask:
        """The changes in the set's colours, and now and then the rest, as the set may be another.

        Of a table that is known, that rest is only what lies in its playing area.
        """
        if view.time - self._swept_at < REREADING.between_sweeps:
            likely = change & grown(self._colours.among(view, change), 1)
            self._unsearched = (self._unsearched | change) & ~likely
            return likely
        swept, self._swept_at = self._unsearched, view.time
        self._unsearched = np.zeros_like(change)
        if self._table:
            swept &= inside(self._table.playing / view.cell_size, change.shape)
        return change | swept

    def _worth_reading(self, pyramid: Pyramid, boxes: Boxes, table: TableArea | None) -> Boxes:
        """Planks, checks and backs give many faint boxes, which read as blanks after many looks."""
        boxes = boxes[boxes.scores > REREADING.least_score]
        clear = boxes.scores > REREADING.beyond_colour
        coloured = self._colours.of_halves(pyramid, boxes.frames.reshape(-1, 2, 3))
        worth = clear | coloured.reshape(-1, 2).any(axis=1)
        if not table:
            faint = worth & ~(boxes.scores > REREADING.a_blank if self._colours else clear)
            rough = self._table_reader.reader.read(pyramid, boxes.frames[faint].reshape(-1, 2, 3))
            pips = np.exp(rough.classes[:, 1:NOT_A_TILE]).sum(axis=1)
            worth[faint] = (pips > REREADING.some_pips).reshape(-1, 2).any(axis=1)
        return boxes[worth]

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
        if not (width := self.width):
            return find_boxes(self._table_reader.detector, part)
        if len(fine_marks(part, width)) < REREADING.fewest_marks:
            return Boxes.joined([])
        return find_boxes_of_width(self._table_reader.detector, part, width)


def _those_that_matter(halves: Halves) -> set[bytes]:
    return {frame.tobytes() for frame in halves.frames[halves.real > REREADING.matters]}
