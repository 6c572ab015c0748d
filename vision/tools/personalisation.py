"""Learn one set's look from photos of the whole set, face up.

Nobody labels anything: each tile of the set is there once, and the best assignment names them all.
What is learned is a linear correction to the reader's counts, from the reader's own features.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import rustworkx

from tranque.arrays import Array, Correction, Frames, Indices, LogOdds, Points
from tranque.models.crops import Pyramid, half_crops
from tranque.models.layout import NO_CORRECTION, NOT_A_TILE, READER_CLASSES
from tranque.models.reader import Reader, log_softmax
from tranque.scoring.game.tiles import Tile, canonical, full_set, repeated
from tranque.scoring.messages import Message, Refusal
from tranque.vision.geometry import spacing
from tranque.vision.photos import Photo
from tranque.vision.reading import SeenTile
from tranque.vision.table.doubts import SURE_CONFIDENCE
from tranque.vision.table_reader import TableReader

MOST_PHOTOS = 3
_MOST_CROPS = 3000
_LEAST_FOUND = 0.7  # of the set
_ANCHORED, _MASTERED = 0.4, 0.8
_STEPS = 40
_RATE = 0.004
_RESTRAINT = 0.003
_TRUSTED = (0.6, 0.85, 1.0)  # the share of the tiles that each round learns from

_NOT_THE_SET = Message(
    "not_the_set",
    "Photo {number} shows {found} tiles, and this set has {size}. Lay all of them face up,"
    " a little apart, on a plain table. Tiles with numerals in place of pips cannot be learned.",
    "En la foto {number} se ven {found} fichas, y este juego tiene {size}. Ponlas todas boca"
    " arriba, un poco separadas, sobre una mesa lisa. Las fichas con números en lugar de puntos"
    " no se pueden aprender.",
)


@dataclass(frozen=True)
class Marks:
    """Of the tiles that were kept back: how many read as a tile of their own, and surely so."""

    right: int
    sure: int


@dataclass(frozen=True)
class Lesson:
    correction: Correction | None  # None if it did not help
    tested: int
    before: Marks
    after: Marks
    missing: tuple[Tile, ...] = ()  # if every photo is short of tiles: those that none shows


@dataclass(frozen=True)
class _Views:
    """Many crops of one photo's halves. Half n is on tile n // 2, and -1 is no half."""

    halves: Indices
    logits: LogOdds
    features: Array


def teach(table_reader: TableReader, photos: Sequence[Photo], highest: int) -> Lesson:
    """The last photo is the test. Of a single photo, every other tile is."""
    table_reader, rng, size = (
        table_reader.taught(None),
        np.random.default_rng(0),
        len(full_set(highest)),
    )
    views, centres, named = [], [], []
    missing = {canonical(tile) for tile in full_set(highest)}
    for number, photo in enumerate(photos, 1):
        tiles = sorted(table_reader.read(photo, highest).tiles, key=lambda tile: -tile.confidence)
        if not _LEAST_FOUND * size <= len(tiles) <= size / _LEAST_FOUND:
            raise Refusal(_NOT_THE_SET(number=number, found=len(tiles), size=size))
        missing = missing - {canonical(tile.pips) for tile in tiles} if len(tiles) < size else set()
        frames = np.concatenate([tile.frames for tile in tiles[:size]])
        centres.append(frames[:, :, 2])
        named.append(len(_named_once(tiles)))
        shrunk = frames * photo.pixels.shape[1] / photo.size[0]
        views.append(_look(rng, table_reader.reader, photo, shrunk, _MOST_CROPS // len(photos)))
    alone = len(photos) == 1
    trial = _learn(views[:-1] or views, highest, every=2 if alone else 1)
    learned_from = centres[0].reshape(-1, 2, 2)[::2].mean(axis=1) if alone else np.zeros((0, 2))
    before, after = (
        _marks(one, photos[-1], highest, learned_from)
        for one in (table_reader, table_reader.taught(trial))
    )
    tested = size - len(learned_from)
    # If most tiles were misread, a wrong naming of the whole set can pass the test.
    anchored = np.mean(named) >= _ANCHORED * size and after.right >= _MASTERED * tested
    helps = anchored and (after.right, after.sure) > (before.right, before.sure)
    correction = _learn(views, highest) if helps else None
    return Lesson(correction, tested, before, after, tuple(sorted(missing)))


def _named_once(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    """The tiles whose name is not repeated. In a whole set, a misreading makes a repeat."""
    twice = repeated(tile.pips for tile in tiles)
    return [tile for tile in tiles if canonical(tile.pips) not in twice]


def _marks(table_reader: TableReader, photo: Photo, highest: int, left_out: Points) -> Marks:
    right = [
        tile
        for tile in _named_once(table_reader.read(photo, highest).tiles)
        if (np.linalg.norm(left_out - tile.centre, axis=1) > tile.width / 2).all()
    ]
    return Marks(len(right), sum(tile.confidence >= SURE_CONFIDENCE for tile in right))


def _look(
    rng: np.random.Generator, reader: Reader, photo: Photo, frames: Frames, count: int
) -> _Views:
    """Turned, shaken and lit in many ways; and a quarter of them beside or between the halves."""
    halves = np.arange(count) % len(frames)
    shake = NO_CORRECTION + rng.normal(0, [[0.04, 0.03, 0.04], [0.03, 0.04, 0.04]], (count, 2, 3))
    astray = np.arange(count) >= 3 * count // 4
    shake[astray, :, 2] += rng.uniform(-1.5, 1.5, (astray.sum(), 2))
    shaken = frames[halves, :, :2] @ shake
    shaken[:, :, 2] += frames[halves, :, 2]
    wanted = ~astray | (spacing(frames, shaken[:, :, 2]).min(axis=0) > 0.4)
    crops = half_crops(Pyramid(photo.pixels), shaken[wanted])
    for crop in crops:
        turned = np.rot90(crop, int(rng.integers(4)))[:: rng.choice([-1, 1])]
        crop[:] = (turned * rng.uniform(0.9, 1.1, 3) * rng.uniform(0.5, 1.1)).clip(0, 255)
    return _Views(np.where(astray, -1, halves)[wanted], *reader.describe(crops))


def _learn(photos: Sequence[_Views], highest: int, every: int = 1) -> Correction:
    """Name the tiles, learn from the clearest, and name them again."""
    features = np.concatenate([views.features for views in photos])
    logits = np.concatenate([views.logits for views in photos])
    correction = np.zeros((features.shape[1], READER_CLASSES), np.float32)
    for trusted in _TRUSTED:
        labels = np.concatenate(
            [_labels(one, correction, highest, trusted, every) for one in photos]
        )
        correction = _fit(features, logits, labels)
    return correction


def _labels(
    views: _Views, correction: Correction, highest: int, trusted: float, every: int
) -> Indices:
    """Each crop's pips, or -1 where it is not to be learned from."""
    odds = log_softmax((views.logits + views.features @ correction)[:, : highest + 1])
    count = views.halves.max() + 1
    by_half = np.array([odds[views.halves == half].mean(axis=0) for half in range(count)])
    names = np.array(full_set(highest))
    ways = np.stack(
        [by_half[::2, way[:, 0]] + by_half[1::2, way[:, 1]] for way in (names, names[:, ::-1])]
    )
    fits, tiles = ways.max(axis=0), count // 2
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [
            (tile, tiles + name, round(1000 * float(fit - fits.min())))
            for (tile, name), fit in np.ndenumerate(fits)
        ]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    named = sorted(((min(pair), max(pair) - tiles) for pair in matched), key=lambda at: -fits[at])
    pips = np.full(count + 1, -1)
    for tile, name in named[: round(trusted * tiles)]:
        if tile % every == 0:
            pips[2 * tile : 2 * tile + 2] = names[
                name, :: -1 if ways[:, tile, name].argmax() else 1
            ]
    pips[-1] = NOT_A_TILE
    labels: Array = pips[views.halves]
    return labels


def _fit(features: Array, logits: LogOdds, labels: Indices) -> Correction:
    """Softmax regression by Adam, held close to no correction at all."""
    correction = np.zeros((features.shape[1], READER_CLASSES), np.float32)
    wanted, used = np.eye(READER_CLASSES, dtype=np.float32)[labels], (labels >= 0)[:, None]
    mean, square = correction.copy(), correction.copy()
    for step in range(1, _STEPS + 1):
        error = (np.exp(log_softmax(logits + features @ correction)) - wanted) * used
        slope = features.T @ error / np.float32(used.sum()) + _RESTRAINT * correction
        mean += 0.2 * (slope - mean)
        square += (slope**2 - square) / step
        correction -= _RATE * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-3)
    return correction
