"""Glare and blur that are aimed at tiles, and which halves have lost a pip from sight."""

from collections.abc import Sequence

import cv2
import numpy as np

from tranque.arrays import Array, Mask, Picture, Points
from tranque.datasets.camera import Camera
from tranque.datasets.faces import Spots
from tranque.datasets.groups import any_heading
from tranque.datasets.looks import Look
from tranque.datasets.render import Solid

_ON_A_PIP = np.array([[0, 0], [0.55, 0], [0, 0.55], [-0.55, 0], [0, -0.55]])  # in its radii
_BETWEEN_PIPS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / 2  # in their spread
_FADED = 0.28  # of the contrast that the picture's other pips have kept
_PLAIN_TO_SEE = 40  # levels of contrast


def add_glare(rng: np.random.Generator, picture: Picture, at: Points, scale: float) -> None:
    """A lamp's reflection: from the size of a pip to that of several tiles, soft or sharp."""
    radius = scale * np.exp(rng.uniform(np.log(0.12), np.log(rng.choice([0.45, 1.6]))))
    area, away = _patch(rng, picture, at, radius)
    shape = np.exp(-(np.minimum(away, 3) ** rng.choice([2, 2, 4, 10])))[..., None]
    lamp = np.array([255, rng.uniform(245, 255), rng.uniform(228, 255)], np.float32)
    if rng.random() < 0.5:
        lit = picture[area] + shape * lamp * rng.uniform(0.5, 2)
    else:
        lamp *= 1 if rng.random() < 0.7 else rng.uniform(0.8, 1)
        lit = picture[area] + (lamp - picture[area]) * np.minimum(shape * rng.uniform(0.7, 1.6), 1)
    picture[area] = lit.clip(0, 255)


def add_blur(rng: np.random.Generator, picture: Picture, at: Points, scale: float) -> None:
    """A tile that moved, or lies out of focus."""
    area, away = _patch(rng, picture, at, scale * rng.uniform(0.8, 1.8))
    if not away.size:
        return
    if rng.random() < 0.5:
        blurred = cv2.GaussianBlur(picture[area], (0, 0), scale * rng.uniform(0.05, 0.2))
    else:
        reach = int(scale * rng.uniform(0.08, 0.4)) + 1
        streak, slope = np.zeros((2 * reach + 1,) * 2, np.float32), int(rng.integers(2 * reach + 1))
        cv2.line(streak, (0, slope), (2 * reach, 2 * reach - slope), (1,))
        streak = streak if rng.random() < 0.5 else streak.T
        blurred = cv2.filter2D(picture[area], -1, streak / streak.sum())
    weight = np.clip(3 - 2 * away, 0, 1).astype(np.float32)
    picture[area] = cv2.blendLinear(blurred, picture[area], weight, 1 - weight)


def hidden_pips(
    clean: Picture,
    final: Picture,
    owner: Array,
    camera: Camera,
    look: Look,
    solids: Sequence[Solid],
    places: dict[int, Spots],
) -> Mask:
    """For each half, whether a pip is covered, cut off, or has faded between the two pictures."""
    hidden = np.zeros((len(solids), 2), bool)
    pips = [(number, spot) for number, spots in places.items() for spot in spots]
    if not pips:
        return hidden
    around = np.vstack([_ON_A_PIP * look.pip_radius, _BETWEEN_PIPS * look.pip_spread])
    points = camera.project(np.array([solids[n - 1].on_face(around + spot) for n, spot in pips]))
    numbers, halves = np.array([(number, spot[0] > 0) for number, spot in pips]).T
    shown = cv2.remap(owner, points, None, cv2.INTER_NEAREST)
    covered = (shown[:, : len(_ON_A_PIP)] == numbers[:, None]).mean(axis=1) < 0.5
    before, after = (_against_the_body(picture, points) for picture in (clean, final))
    painted = np.linalg.norm(before, axis=2)
    strong = painted >= np.median(painted, axis=1, keepdims=True)
    left = (after * before).sum(axis=2) / (painted + 1)
    contrast = (left * strong).sum(axis=1) / strong.sum(axis=1)
    kept = (left * strong).sum(axis=1) / ((painted * strong).sum(axis=1) + 1)
    usual = np.quantile(kept[~covered], 0.6) if not covered.all() else 1
    lost = covered | ((kept < _FADED * usual) & (contrast < _PLAIN_TO_SEE))
    hidden[numbers[lost] - 1, halves[lost]] = True
    return hidden


def _against_the_body(picture: Picture, points: Points) -> Array:
    colours = cv2.remap(picture, points, None, cv2.INTER_LINEAR)
    on_it, between = np.split(colours.astype(np.float32), [len(_ON_A_PIP)], axis=1)
    difference: Array = on_it - np.median(between, axis=1, keepdims=True)
    return difference


def _patch(
    rng: np.random.Generator, picture: Picture, at: Points, radius: float
) -> tuple[tuple[slice, slice], Array]:
    """The part of the picture round an ellipse, and each pixel's distance in its radii."""
    stretch = rng.uniform(1, rng.choice([1.2, 2.5]))
    reach, size = 2.4 * radius * stretch, picture.shape[1::-1]
    (left, top), (right, bottom) = ((at + way).clip(0, size).astype(int) for way in (-reach, reach))
    area = np.s_[top:bottom, left:right]
    y, x = np.ogrid[area]
    local = (x - at[0] + 1j * (y - at[1])) * any_heading(rng) / radius
    return area, np.hypot(local.real / stretch, local.imag)
