"""Read a photo from end to end."""

from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np

from tranque.models.crops import Array, Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.models.reader import Halves, Reader
from tranque.models.runtime import WEIGHTS_FOLDER
from tranque.scoring.messages import Point
from tranque.scoring.tiles import HAND_SIZE, MOST_PIPS, tiles_in_play
from tranque.vision.decode import decode
from tranque.vision.doubts import doubts_about_play, doubts_about_sight, stray_halves
from tranque.vision.halves import box_support, read_halves
from tranque.vision.kinship import strangeness
from tranque.vision.pairing import existence, weigh_couples
from tranque.vision.photos import Photo
from tranque.vision.reading import Reading
from tranque.vision.search import find_boxes, find_boxes_near


class Eyes:
    """Both networks, loaded once. One instance may read from several threads."""

    def __init__(self, weights: Path | None = None, threads: int | None = None) -> None:
        self.detector = Detector(weights or WEIGHTS_FOLDER, threads)
        self.reader = Reader(weights or WEIGHTS_FOLDER, threads)

    def taught(self, correction: Array | None) -> "Eyes":
        """The same networks, with this lesson about one set, or with none."""
        eyes = copy(self)
        eyes.reader = copy(self.reader)
        eyes.reader.taught = correction
        return eyes

    def read(self, photo: Photo, highest: int = MOST_PIPS) -> Reading:
        """`highest` is the most pips that a half has. Doubtful places get a second, closer look."""
        pyramid = Pyramid(photo.pixels)
        boxes = find_boxes(self.detector, pyramid)
        halves = read_halves(self.reader, pyramid, boxes)
        reading = interpret(pyramid, boxes, halves, photo.size, highest)
        if not reading.tiles or not _faults(reading, highest):
            return reading
        scale = pyramid.width / photo.size[0]
        width = scale * float(np.median([tile.width for tile in reading.tiles]))
        places = [*(doubt.at for doubt in reading.doubts if doubt.at), *_loose_ends(reading)]
        closer = find_boxes_near(self.detector, pyramid, scale * np.array(places), width)
        boxes = Boxes.joined([boxes, closer])
        kept = halves[halves.real > 0.5]
        halves = read_halves(self.reader, pyramid, closer, known=kept)
        second = interpret(pyramid, boxes, halves, photo.size, highest)
        # Fewer doubts must come from seeing more, never from seeing less.
        better = _faults(second, highest) < _faults(reading, highest)
        return second if better and len(second.tiles) >= len(reading.tiles) else reading


def _faults(reading: Reading, highest: int) -> int:
    """Its doubts, and the tiles that it lacks if it is nearly a whole table."""
    missing = tiles_in_play(highest) - len(reading.tiles) if highest in HAND_SIZE else 0
    return len(reading.doubts) + missing * (len(reading.links) > 6 and 0 < missing <= 4)


def _loose_ends(reading: Reading) -> list[Point]:
    """Where a tile that was missed would lie: by the chain's ends, or among the others."""
    inner = {link.tile for link in reading.links[1:-1]}
    return [tile.centre for index, tile in enumerate(reading.tiles) if index not in inner]


def interpret(
    pyramid: Pyramid, boxes: Boxes, halves: Halves, size: tuple[int, int], highest: int
) -> Reading:
    """The table that these halves make, in the pixels of a photo of this `size`."""
    support = box_support(halves, boxes)
    real = existence(halves, strangeness(pyramid, halves, support))
    halves = replace(halves, frames=halves.frames * (size[0] / pyramid.width))
    weights = weigh_couples(halves, support, real)
    decoded = decode(halves, weights, real, highest)
    stray = stray_halves(decoded, halves, weights, real)
    unsure = tuple(doubts_about_sight(decoded, halves, stray, size, highest))
    reading = Reading(size, decoded.tiles, decoded.links, sure=not unsure)
    return replace(reading, doubts=(*unsure, *doubts_about_play(reading)))
