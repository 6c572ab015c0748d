"""Ways to look again at a picture whose first reading has faults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tranque.models.crops import Array, Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.models.reader import Halves, Reader
from tranque.scoring.messages import Point
from tranque.vision.decode import tiles_beside_a_chain
from tranque.vision.geometry import covered
from tranque.vision.halves import read_halves
from tranque.vision.paint import recounted
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.search import find_boxes_all_round, find_boxes_near
from tranque.vision.silhouettes import silhouettes
from tranque.vision.squaring import loose_boxes, squared

_ENOUGH_TO_KNOW_THE_SET = 2  # tiles
_A_CLEAR_BOX = 0.8
_MOST_MISSING = 6
_A_STAND_IN = 0.1  # confidence
_BEYOND_DOUBT = 0.95
_OWN_SPACE = 0.68  # tile widths

Seen = tuple[Boxes, Halves]


@dataclass(frozen=True)
class Sight:
    """Boxes and halves are in the pyramid's pixels, and the reading in the photo's."""

    pyramid: Pyramid
    boxes: Boxes
    halves: Halves
    reading: Reading
    highest: int

    @cached_property
    def faults(self) -> int:
        """Its doubts, the clear boxes that it left out, and twice the tiles that it lacks."""
        read = self._frames(self.reading.tiles)
        unused = loose_boxes(self.boxes[self.boxes.scores > _A_CLEAR_BOX].sized_like(read), read)
        return len(self.reading.doubts) + len(unused) + 2 * self._missing

    def beats(self, earlier: "Sight") -> bool:
        """Fewer faults must come from seeing more, never from seeing less."""
        count = len(self.reading.tiles)
        enough = count >= len(earlier.reading.tiles) or count == self._dealt
        keeps_the_chain = bool(self._dealt or not earlier._dealt)
        return enough and keeps_the_chain and self.faults < earlier.faults

    def closer(self, detector: Detector, reader: Reader) -> Seen | None:
        reading, halves = self.reading, self.halves
        places = [*(doubt.at for doubt in reading.doubts if doubt.at), *_loose_ends(reading)]
        found = find_boxes_near(detector, self.pyramid, self._scale * np.array(places), self._width)
        halves = read_halves(reader, self.pyramid, found, known=halves[halves.real > 0.5])
        return Boxes.joined([self.boxes, found]), halves

    def for_missing_tiles(self, detector: Detector, reader: Reader) -> Seen | None:
        """A lone tile can be lost in a checked cloth, and one with few pips taken for a back."""
        if not self._missing:
            return None
        read = self._frames(self.reading.tiles)
        larger = find_boxes_all_round(detector, self.pyramid, read[..., 2], self._width)
        found = Boxes.joined([larger, silhouettes(self.pyramid, read)])
        boxes = Boxes.joined([self.boxes, found])
        halves = read_halves(reader, self.pyramid, found, known=self.halves[self.halves.real > 0.5])
        backs = boxes[boxes.backs > _A_CLEAR_BOX / 2]
        turned = read_halves(reader, self.pyramid, replace(backs, scores=backs.backs))
        turned = turned[turned.real > _BEYOND_DOUBT]
        return boxes, halves[~covered(turned.frames, halves.centres, _OWN_SPACE)] + turned

    def in_square_frames(self, _: Detector, reader: Reader) -> Seen | None:
        doubted = {doubt.at for doubt in self.reading.doubts}
        sure = [tile for tile in self.reading.tiles if tile.centre not in doubted]
        if len(sure) < _ENOUGH_TO_KNOW_THE_SET:
            return None
        halves = squared(reader, self.pyramid, self.boxes, self.halves, self._frames(sure))
        return None if halves is self.halves else (self.boxes, halves)

    def by_colour(self, _: Detector, reader: Reader) -> Seen | None:
        halves = recounted(reader, self.pyramid, self.halves)
        return None if halves is self.halves else (self.boxes, halves)

    @property
    def _dealt(self) -> int | None:
        return tiles_beside_a_chain(len(self.reading.links), self.highest)

    @property
    def _missing(self) -> int:
        """A faint 0-0 that is there only to make up the count must not end the search."""
        found = sum(tile.confidence > _A_STAND_IN for tile in self.reading.tiles)
        missing = (self._dealt or 0) - found
        return missing * (0 < missing <= _MOST_MISSING)

    @property
    def _width(self) -> float:
        return self._scale * float(np.median([tile.width for tile in self.reading.tiles]))

    @property
    def _scale(self) -> float:
        return int(self.pyramid.width) / self.reading.size[0]

    def _frames(self, tiles: Sequence[SeenTile]) -> Array:
        return np.reshape([tile.frames * self._scale for tile in tiles], (-1, 2, 3))


SECOND_LOOKS = (Sight.closer, Sight.for_missing_tiles, Sight.in_square_frames, Sight.by_colour)


def _loose_ends(reading: Reading) -> list[Point]:
    """Where a tile that was missed would lie: by the chain's ends, or among the others."""
    inner = {link.tile for link in reading.links[1:-1]}
    return [tile.centre for index, tile in enumerate(reading.tiles) if index not in inner]
