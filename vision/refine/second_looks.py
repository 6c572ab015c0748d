"""Ways to look again at a picture whose first reading has faults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tranque.arrays import Frames
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.models.reader import Halves, Reader
from tranque.scoring.game.tiles import canonical, repeated
from tranque.scoring.messages import Point
from tranque.vision.config.refine import FAULTS
from tranque.vision.decode.endgame import surprise, tiles_beside_a_chain
from tranque.vision.detect.halves import overlaid, read_halves
from tranque.vision.detect.search import find_boxes_all_round, find_boxes_near
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.refine.pip_colour import recounted
from tranque.vision.refine.silhouettes import counted_as_tiles, silhouettes
from tranque.vision.refine.squaring import loose_boxes, squared
from tranque.vision.table.doubts import MAYBE_A_TILE

_FAINTNESS = (np.log([0.001, 0.5]), (1.2, 0))  # confidences, and the faults that they add

Seen = tuple[Boxes, Halves]


@dataclass(frozen=True)
class ReadAttempt:
    """Boxes and halves are in the pyramid's pixels, and the reading in the photo's."""

    pyramid: Pyramid
    boxes: Boxes
    halves: Halves
    reading: Reading
    highest: int
    held_out: bool = False  # no tile lies, so those that stand or are held are the ones to count

    @property
    def troubled(self) -> bool:
        doubts = self.reading.doubts or self._namesakes
        return bool(doubts or self._unused_boxes or self._may_lack_a_tile)

    @cached_property
    def faults(self) -> float:
        """Its doubts, the clear boxes that it left out, and twice the tiles that it lacks."""
        strays = sum(doubt.reason == MAYBE_A_TILE.code for doubt in self.reading.doubts)
        unexplained = (strays + self._unused_boxes) * (1 if self._lacking else FAULTS.none_wanting)
        lacking = np.clip(self._lacking, 0, FAULTS.most_missing + 1)
        faults = len(self.reading.doubts) - strays + unexplained + 2 * lacking
        faults += len(self._namesakes)
        if lacking <= FAULTS.most_missing:
            # A faint tile costs less than a missing one, and more the fainter it is.
            chances = [tile.confidence for tile in self.reading.tiles if _is_a_stand_in(tile)]
            faults += np.interp(np.log(chances), *_FAINTNESS).sum()
            faults += self._surprise / FAULTS.surprise_of_a_fault
        return float(faults)

    def beats(self, earlier: "ReadAttempt") -> bool:
        """Whether it has fewer faults, without having lost tiles or the chain."""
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
        if not self._may_lack_a_tile:
            return None
        read = self._frames(self.reading.tiles)
        found = find_boxes_all_round(detector, self.pyramid, read[..., 2], self._width)
        boxes = Boxes.joined([self.boxes, found])
        halves = read_halves(reader, self.pyramid, found, known=self.halves[self.halves.real > 0.5])
        backs = boxes[boxes.backs > FAULTS.a_clear_box / 2]
        turned = read_halves(reader, self.pyramid, replace(backs, scores=backs.backs))
        return boxes, overlaid(halves, turned[turned.real > FAULTS.beyond_doubt])

    def by_shape(self, _: Detector, reader: Reader) -> Seen | None:
        if not self._may_lack_a_tile:
            return None
        firm = [tile for tile in self.reading.tiles if not _is_a_stand_in(tile)]
        shapes = silhouettes(self.pyramid, self._frames(firm)) if firm else None
        if not shapes:
            return None
        halves = counted_as_tiles(reader, self.pyramid, shapes)
        return Boxes.joined([self.boxes, shapes]), overlaid(self.halves, halves)

    def in_square_frames(self, _: Detector, reader: Reader) -> Seen | None:
        doubted = {*(doubt.at for doubt in self.reading.doubts), *self._namesakes}
        sure = [tile for tile in self.reading.tiles if tile.centre not in doubted]
        if len(sure) < FAULTS.enough_to_know_the_set:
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
    def _lacking(self) -> float:
        return self._dealt - len(self.reading.tiles) if self._dealt else np.inf

    @cached_property
    def _unused_boxes(self) -> int:
        read = self._frames(self.reading.tiles)
        return len(
            loose_boxes(self.boxes[self.boxes.scores > FAULTS.a_clear_box].sized_like(read), read)
        )

    @cached_property
    def _namesakes(self) -> list[Point]:
        """Where a tile reads the same as one that was left out. One of the two may be misread."""
        left_out = {canonical(tile.pips) for tile in self.reading.ignored}
        return [tile.centre for tile in self.reading.tiles if canonical(tile.pips) in left_out]

    @cached_property
    def _surprise(self) -> float:
        return surprise(self.reading, self.highest)

    @property
    def _may_lack_a_tile(self) -> bool:
        """Also true for a full count in which a tile may be false."""
        if self._lacking:
            return 0 < self._lacking <= FAULTS.most_missing
        twice = repeated(tile.pips for tile in self.reading.tiles)
        return bool(twice or self._surprise or any(map(_is_a_stand_in, self.reading.tiles)))

    @property
    def _width(self) -> float:
        return self._scale * float(np.median([tile.width for tile in self.reading.tiles]))

    @property
    def _scale(self) -> float:
        return int(self.pyramid.width) / self.reading.size[0]

    def _frames(self, tiles: Sequence[SeenTile]) -> Frames:
        return np.reshape([tile.frames * self._scale for tile in tiles], (-1, 2, 3))


SECOND_LOOKS = (
    ReadAttempt.closer,
    ReadAttempt.for_missing_tiles,
    ReadAttempt.in_square_frames,
    ReadAttempt.by_shape,
    ReadAttempt.by_colour,
)


def _is_a_stand_in(tile: SeenTile) -> bool:
    return tile.confidence < FAULTS.a_stand_in and not tile.rivals


def _loose_ends(reading: Reading) -> list[Point]:
    """Where a tile that was missed would lie: by the chain's ends, or among the others."""
    inner = {link.tile for link in reading.links[1:-1]}
    return [tile.centre for index, tile in enumerate(reading.tiles) if index not in inner]
