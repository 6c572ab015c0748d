"""Read a photo from end to end."""

from copy import copy
from dataclasses import replace
from pathlib import Path

from tranque.models.crops import Array, Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.models.reader import Halves, Reader
from tranque.models.runtime import WEIGHTS_FOLDER
from tranque.scoring.tiles import MOST_PIPS
from tranque.vision.decode import decode
from tranque.vision.doubts import doubts_about_play, doubts_about_sight, stray_halves
from tranque.vision.halves import box_support, read_halves
from tranque.vision.kinship import strangeness
from tranque.vision.pairing import existence, weigh_couples
from tranque.vision.photos import Photo
from tranque.vision.reading import Reading
from tranque.vision.search import find_boxes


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
        """`highest` is the most pips that a half of the set has."""
        pyramid = Pyramid(photo.pixels)
        boxes = find_boxes(self.detector, pyramid)
        halves = read_halves(self.reader, pyramid, boxes)
        return interpret(pyramid, boxes, halves, photo.size, highest)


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
