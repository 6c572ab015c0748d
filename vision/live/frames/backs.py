"""Find the tiles that lie face down, in games where players draw from them."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, log

import numpy as np

from tranque.arrays import Array, Mask, Points
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.vision.config.live import BACKS
from tranque.vision.detect.face_down import lying_apart
from tranque.vision.detect.search import find_boxes_of_width
from tranque.vision.detect.windows import in_window
from tranque.vision.live.frames.view import View, boxes_round, footprint, grown, inside, under
from tranque.vision.live.tiles.observations import Back

_INSIDE = np.array([(x, y, 1) for x in (-0.3, 0, 0.3) for y in (-0.25, 0, 0.25)]).T  # of a half


class BackFinder:
    """It looks again only where the picture has changed, or an arm has been.

    The detector takes many printed backs for faces, and the reader some for pips. So it gives
    every tile but those that were played, and the tracker tells which are the pool.
    """

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._boxes, self._width, self._viewed_at = Boxes.joined([]), 1.0, -inf
        self._stale: Mask = np.zeros((0, 0), bool)
        self._watched: Mask = self._stale  # near where any has lain in this hand
        self._told: Array = np.zeros((0, 6))

    def see(
        self, view: View, played: Sequence[Points], width: float | None, in_play: bool
    ) -> tuple[Back, ...] | None:
        """All of them, or None if they are as before. `width` is a tile's, if that is known.

        `played` has each such tile's corners. While a hand is `in_play`,
        no new one is looked for away from the others.
        """
        if not width:
            return None
        if self._stale.shape != view.changed.shape or abs(log(width / self._width)) > BACKS.resized:
            self._stale, self._width, in_play = np.ones_like(view.changed), width, False
            self._boxes, self._watched = Boxes.joined([]), np.zeros_like(view.changed)
        self._stale |= view.changed | self._reached_for(view)
        self._viewed_at = view.time
        if view.upheaval and view.recent and not in_play:
            return None
        cells = width / view.cell_size
        # Where something moves, the picture is still the old one.
        stale, self._stale = self._stale, self._stale & (False if view.held is None else view.held)
        zone = grown(stale, round(cells))
        near = grown(footprint(view, self._boxes.frames.reshape(-1, 2, 3)), round(cells))
        self._watched = near | (self._watched & bool(played))
        zone = zone & self._watched if in_play else zone
        if zone.any():
            kept = self._boxes[under(stale, view, _points(self._boxes)).sum(axis=1) == 0]
            self._boxes = lying_apart(Boxes.joined([kept, self._found_in(zone, view, width)]))
        for corners in played:
            chain = inside(corners / view.cell_size, zone.shape)
            self._boxes = self._boxes[~under(chain, view, _centres(self._boxes))]
        boxes = self._boxes
        backs = np.column_stack([_centres(boxes), boxes.backs, _colours(boxes, view)])
        if _are_alike(backs, self._told, width):
            return None
        self._told = backs
        return tuple(
            (round(x, 1), round(y, 1), round(score, 2), int(red), int(green), int(blue))
            for x, y, score, red, green, blue in backs.tolist()
        )

    def _reached_for(self, view: View) -> Mask:
        """Those that were covered since the last view. Taking one that is of the table's own
        colour changes the picture too little."""
        points, covered = _points(self._boxes), np.zeros(len(self._boxes), bool)
        settled = under(view.cells, view, points)
        for time, cells in view.recent:
            if time > self._viewed_at:
                change = np.abs(under(cells, view, points) - settled).max(axis=2)
                covered |= change.mean(axis=1) > BACKS.same_colour
        return footprint(view, self._boxes[covered].frames.reshape(-1, 2, 3))

    def _found_in(self, zone: Mask, view: View, width: float) -> Boxes:
        def find(part: Pyramid) -> Boxes:
            return find_boxes_of_width(self._detector, part, width)

        pyramid, margin = Pyramid(view.picture), round(BACKS.context * width / view.cell_size)
        windows = boxes_round(grown(zone, margin)) * view.cell_size
        found = Boxes.joined([in_window(pyramid, window, find) for window in windows])
        found = replace(found, backs=np.minimum(found.backs + found.scores, 1))
        return found[(found.backs > BACKS.faintest) & under(zone, view, _centres(found))]


def _centres(boxes: Boxes) -> Points:
    centres: Array = boxes.frames[..., 2].mean(axis=1)
    return centres


def _points(boxes: Boxes) -> Points:
    """Spread over each one's face."""
    points: Array = (boxes.frames @ _INSIDE).transpose(0, 1, 3, 2)
    return points.reshape(len(boxes), 2 * _INSIDE.shape[1], 2)


def _colours(boxes: Boxes, view: View) -> Array:
    colours: Array = under(view.cells, view, _points(boxes)).mean(axis=1).clip(0, 255)
    return colours


def _are_alike(now: Array, before: Array, width: float) -> bool:
    allowed = [*[BACKS.same_place * width] * 2, BACKS.as_clear, *[BACKS.same_colour] * 3]
    near = (np.abs(now[:, None] - before) < allowed).all(axis=2)
    return len(now) == len(before) and bool(near.any(axis=1).all())
