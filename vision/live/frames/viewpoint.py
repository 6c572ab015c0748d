"""Recognise a camera's view again, by the small details of whatever stays in the picture.

People, tiles and light change, so a view is the same if enough details are where they were. An
outline would not do: a square table looks alike from each of its corners.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Array, Picture, Raster
from tranque.scoring.messages import Point
from tranque.vision.config.viewpoint import RECOGNITION
from tranque.vision.live.frames.view import halved

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a picture

CODE_BYTES = 32
_WHOLE: Box = (0, 0, 1, 1)
_MIDDLE = (0.5, 0.5)


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Scattered places in a `part` of a picture, each with a code of its surroundings.

    They hold no pixels. `cloth` is the shares of red and green, if the part is mostly bare.
    """

    part: Box
    size: tuple[int, int]
    points: Array
    codes: Array
    cloth: tuple[float, float] | None = None

    @property
    def whole(self) -> tuple[float, float]:
        """The size of the whole picture, on the scale of `points`."""
        left, top, right, bottom = self.part
        return self.size[0] / (right - left), self.size[1] / (bottom - top)

    def at(self, share: Point | None) -> complex:
        """A place in the whole picture, or its middle, as `points` would give it."""
        (x, y), (width, height) = share or _MIDDLE, self.whole
        return complex((x - self.part[0]) * width, (y - self.part[1]) * height)

    def framed_as(self, other: "Landmarks") -> bool:
        return (self.part, self.size) == (other.part, other.size)


@dataclass(frozen=True)
class Look:
    """One picture of a view. `spot` is where the table in front of south lies in it.

    `turn` is in radians since the seats were given, so that many small knocks add up.
    """

    landmarks: Landmarks
    spot: complex
    turn: float = 0


class Viewpoint:
    """The view that `south` was given in. `looks` is what to store, and changes seldom."""

    def __init__(self, looks: tuple[Look, ...], south: Point | None) -> None:
        self.looks, self._latest, self._south = looks, looks[-1], south

    @staticmethod
    def of(pictures: Sequence[Landmarks], south: Point | None) -> "Viewpoint":
        return Viewpoint(_few([Look(one, one.at(south)) for one in pictures]), south)

    def recognises(self, seen: Landmarks, expected: bool = False) -> bool:
        """Whether `south` is at the same place on the table as it was, seen from the same side.

        Less proof will do where the same view is `expected`: from a fixed camera, or in a stream.
        """
        least = RECOGNITION.expected_places if expected else RECOGNITION.places
        alike_first = sorted(self.looks, key=lambda look: not look.landmarks.framed_as(seen))
        found, displaced = None, False
        for look in dict.fromkeys((*alike_first, self._latest)):
            now, places = _aligned(look, seen)
            # The latest look has the same people in it, who may sit alike round any corner.
            if places < (least if look in self.looks else RECOGNITION.places):
                continue
            if not self._in_place(now):
                displaced = True
                continue
            found = self._latest = found or now
            if places >= RECOGNITION.plenty and look in self.looks:
                if look.landmarks.framed_as(seen):
                    return True
                break
        if found:
            self.looks = _few([*self.looks, found])
            return True
        return expected and not displaced and any(_same_cloth(look, seen) for look in self.looks)

    def _in_place(self, now: Look) -> bool:
        shift = abs(now.spot - now.landmarks.at(self._south)) / min(now.landmarks.whole)
        return shift <= RECOGNITION.most_shift and abs(now.turn) <= RECOGNITION.most_turn


def _few(looks: Sequence[Look]) -> tuple[Look, ...]:
    return (looks[0], *looks[1:][1 - RECOGNITION.kept :])


def landmarks_of(picture: Picture, part: Box = _WHOLE) -> Landmarks | None:
    """None where there is nothing to go by, as when the lens is covered."""
    left, top, right, bottom = np.rint(np.array(part) * (picture.shape[1::-1] * 2)).astype(int)
    picture = picture[top:bottom, left:right]
    scale = RECOGNITION.side / math.sqrt(picture.shape[0] * picture.shape[1])
    width, height = (round(side * scale) for side in picture.shape[1::-1])
    small = halved(picture, min(width, height))
    small = cv2.resize(small, (width, height), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY).astype(np.float32)
    if grey.mean() < RECOGNITION.dark:
        return None
    detail, contrast = _detail(grey)
    finder = cv2.ORB.create(
        RECOGNITION.landmarks, nlevels=5, edgeThreshold=12, fastThreshold=RECOGNITION.sharpness
    )
    corners = finder.detect(detail, _off_the_edges(grey))
    for corner in corners:
        corner.angle = 0  # upright codes match more surely, and a turned camera is not to match
    corners, codes = finder.compute(detail, corners)
    if len(corners) < RECOGNITION.places:
        return None
    points = np.array([corner.pt for corner in corners], np.float32)
    return Landmarks(part, (width, height), points, codes, _cloth(small, contrast))


def _detail(grey: Raster) -> tuple[Raster, Raster]:
    """Each pixel against its surroundings, at an even contrast; and the contrast that it had."""
    light = cv2.log(grey + 8)
    detail = cv2.subtract(cv2.GaussianBlur(light, (5, 5), 1), cv2.blur(light, (13, 13)))
    contrast = cv2.blur(np.abs(detail), (21, 21))
    even = 128 + 40 * detail / (contrast + RECOGNITION.faint)
    return even.clip(0, 255).astype(np.uint8), contrast


def _off_the_edges(grey: Raster) -> Raster:
    """A mask without the strong straight edges, which are the same from each corner."""
    light = cv2.log(cv2.blur(grey, (3, 3)) + 8)
    x, y = (cv2.Sobel(light, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    xx, yy, xy = (cv2.blur(one, (17, 17)) for one in (x * x, y * y, x * y))
    along = np.hypot(xx - yy, 2 * xy)
    edges = (along > RECOGNITION.straight * (xx + yy)) & (along > RECOGNITION.edge**2)
    return np.where(edges, 0, 255).astype(np.uint8)


def _cloth(small: Picture, contrast: Raster) -> tuple[float, float] | None:
    bare = contrast < RECOGNITION.faint
    if bare.mean() < RECOGNITION.bare:
        return None
    colour = np.median(small[::4, ::4][bare[::4, ::4]], axis=0) + 1
    return float(colour[0] / colour.sum()), float(colour[1] / colour.sum())


def _aligned(look: Look, seen: Landmarks) -> tuple[Look, int]:
    """`seen` as another look at the same things, and how many places agree with that."""
    known = look.landmarks
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(known.codes, seen.codes)
    if len(pairs) < RECOGNITION.expected_places:
        return look, 0
    before = known.points[[pair.queryIdx for pair in pairs]]
    after = seen.points[[pair.trainIdx for pair in pairs]]
    moved, agree = cv2.estimateAffinePartial2D(
        before, after, ransacReprojThreshold=RECOGNITION.agreement
    )
    if moved is None:
        return look, 0
    places = min(
        len(np.unique(points[agree[:, 0] > 0] // RECOGNITION.patch, axis=0))
        for points in (before, after)
    )
    turn, slide = complex(*moved[:, 0]), complex(*moved[:, 2])
    return Look(seen, turn * look.spot + slide, look.turn + cmath.phase(turn)), places


def _same_cloth(look: Look, seen: Landmarks) -> bool:
    """Over a bare cloth only the tiles have details, and each shuffle takes them away."""
    before, now = look.landmarks.cloth, seen.cloth
    if not (before and now and look.landmarks.framed_as(seen)):
        return False
    return math.dist(before, now) < RECOGNITION.same_cloth
