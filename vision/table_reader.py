"""Read a photo from end to end."""

from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np

from tranque.arrays import Correction
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes, Detector
from tranque.models.layout import OCCLUSION_FILE
from tranque.models.occlusion import Occlusion
from tranque.models.reader import Halves, Reader
from tranque.models.runtime import WEIGHTS_FOLDER
from tranque.scoring.game.doubts import BAD_JOINT
from tranque.scoring.game.tiles import MOST_PIPS
from tranque.vision.config.refine import LYING
from tranque.vision.decode.decoder import decode
from tranque.vision.decode.dividers import less_undivided_blanks
from tranque.vision.decode.pairing import existence, weigh_couples
from tranque.vision.detect.appearance import strangeness
from tranque.vision.detect.blanks import among_sleepers, with_boxed_blanks, with_lone_backs
from tranque.vision.detect.covered import covered_tiles
from tranque.vision.detect.face_down import count_face_down
from tranque.vision.detect.halves import box_support, read_halves
from tranque.vision.detect.hidden import allowing_for_hidden_pips
from tranque.vision.detect.occluded import occluded_places
from tranque.vision.detect.rows import places_in_rows
from tranque.vision.detect.search import find_boxes
from tranque.vision.geometry import covered
from tranque.vision.photos import Photo
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.refine.second_looks import SECOND_LOOKS, ReadAttempt
from tranque.vision.table.doubts import (
    doubts_about_occlusion,
    doubts_about_overlaps,
    doubts_about_places,
    doubts_about_play,
    doubts_about_poses,
    doubts_about_sight,
    stray_halves,
    with_doubts,
)
from tranque.vision.table.lying import odds_of_not_lying


class TableReader:
    """The networks, loaded once. One instance may read from several threads."""

    def __init__(self, weights: Path | None = None, threads: int | None = None) -> None:
        self.detector = Detector(weights or WEIGHTS_FOLDER, threads)
        self.reader = Reader(weights or WEIGHTS_FOLDER, threads)
        # It does not depend on the other two, so a folder of weights may leave it out.
        own = weights if weights and (weights / OCCLUSION_FILE).exists() else WEIGHTS_FOLDER
        self.occlusion = Occlusion(own, threads)

    def taught(self, correction: Correction | None) -> "TableReader":
        """The same networks, with this lesson about one set, or with none."""
        table_reader = copy(self)
        table_reader.reader = copy(self.reader)
        table_reader.reader.taught = correction
        return table_reader

    def read(self, photo: Photo, highest: int = MOST_PIPS) -> Reading:
        """`highest` is the most pips that a half has. Doubtful places are looked at again."""
        pyramid = Pyramid(photo.pixels)
        boxes = find_boxes(self.detector, pyramid)
        seen = pyramid, boxes, read_halves(self.reader, pyramid, boxes), photo.size, highest
        first = attempt(*seen)
        if first.reading.ignored and not any(map(_surely_lies, first.reading.tiles)):
            first = _held_out(*seen)
        return self._with_last_doubts(self.look_again(first))

    def look_again(self, best: ReadAttempt) -> ReadAttempt:
        """Each second look is kept only if it leaves fewer faults."""
        for look in SECOND_LOOKS:
            if not (best.reading.tiles and best.troubled):
                break
            if found := look(best, self.detector, self.reader):
                seen = best.pyramid, *found, best.reading.size, best.highest
                other = _held_out(*seen) if best.held_out else attempt(*seen, best.reading.ignored)
                best = other if other.beats(best) else best
        return best

    def _with_last_doubts(self, best: ReadAttempt) -> Reading:
        """Those that no second look can settle."""
        reading, pyramid = best.reading, best.pyramid
        if not reading.tiles:
            return reading
        scale = pyramid.width / reading.size[0]
        read = scale * np.concatenate([tile.frames for tile in reading.tiles])
        laid = [link.tile for link in reading.links]
        loose = np.delete(read.reshape(-1, 2, 2, 3), np.array(laid, int), axis=0)
        taken = np.concatenate([read, *(scale * tile.frames for tile in reading.ignored)])
        rest = taken[~covered(loose.reshape(-1, 2, 3), taken[..., 2], LYING.own_space)]
        hidden = occluded_places(self.occlusion, pyramid, loose, rest)
        reading = with_doubts(reading, doubts_about_occlusion(reading, hidden / scale))
        for places in (
            covered_tiles(pyramid, best.boxes, best.halves, read),
            places_in_rows(pyramid, best.boxes, loose, taken),
        ):
            reading = with_doubts(reading, doubts_about_places(reading, places / scale))
        reading = replace(reading, face_down=count_face_down(best.boxes, read))
        about = doubts_about_overlaps if best.held_out else doubts_about_poses
        return with_doubts(reading, about(reading))


def attempt(
    pyramid: Pyramid,
    boxes: Boxes,
    halves: Halves,
    size: tuple[int, int],
    highest: int,
    ignored: tuple[SeenTile, ...] = (),
) -> ReadAttempt:
    """Tiles that do not lie on the table are left out, as are those `ignored` before."""
    scale = pyramid.width / size[0]
    odd, ignored = ignored, ()
    while True:
        if odd:
            theirs = scale * np.concatenate([tile.frames for tile in odd])
            halves = halves[~covered(theirs, halves.centres, LYING.own_space)]
            boxes = boxes[covered(theirs, boxes.frames[..., 2], LYING.own_space).sum(axis=1) < 2]
        reading, ignored = interpret(pyramid, boxes, halves, size, highest), (*ignored, *odd)
        odds = odds_of_not_lying(pyramid, reading)
        tiles = tuple(
            replace(tile, upright=one)
            for tile, one in zip(reading.tiles, odds.tolist(), strict=True)
        )
        odd = tuple(tiles[n] for n in np.flatnonzero(odds > LYING.left_out))
        if not odd:
            reading = replace(reading, tiles=tiles, ignored=ignored)
            return ReadAttempt(pyramid, boxes, halves, reading, highest)


def _held_out(
    pyramid: Pyramid, boxes: Boxes, halves: Halves, size: tuple[int, int], highest: int
) -> ReadAttempt:
    """Tiles that are shown to be counted. However they match, they are no chain."""
    reading = interpret(pyramid, boxes, halves, size, highest)
    doubts = tuple(doubt for doubt in reading.doubts if doubt.reason != BAD_JOINT.code)
    reading = replace(reading, links=(), doubts=doubts)
    return ReadAttempt(pyramid, boxes, halves, reading, highest, held_out=True)


def _surely_lies(tile: SeenTile) -> bool:
    return tile.presence_odds > LYING.well_framed and (tile.upright or 0) < LYING.looks_flat


def interpret(
    pyramid: Pyramid, boxes: Boxes, halves: Halves, size: tuple[int, int], highest: int
) -> Reading:
    """The table that these halves make, in the pixels of a photo of this `size`."""
    boxes, halves, backs = with_lone_backs(boxes, with_boxed_blanks(pyramid, boxes, halves))
    support = box_support(halves, boxes)
    real = existence(halves, strangeness(pyramid, halves, support) + among_sleepers(boxes, halves))
    weights = less_undivided_blanks(pyramid, halves, weigh_couples(halves, support, real))
    halves = allowing_for_hidden_pips(pyramid, halves)
    halves = replace(halves, frames=halves.frames * (size[0] / pyramid.width))
    decoded = decode(halves, weights, real, highest, size)
    stray = stray_halves(decoded, halves, weights, real, len(halves) - backs)
    unsure = tuple(doubts_about_sight(decoded, halves, stray, size, highest))
    reading = Reading(size, decoded.tiles, decoded.links, sure=not unsure)
    return replace(reading, doubts=(*unsure, *doubts_about_play(reading)))
