"""Say what may be wrong with a reading, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from tranque.arrays import LogOdds, Points
from tranque.models.layout import NOT_A_TILE, SIDES
from tranque.models.reader import Halves
from tranque.scoring.game import doubts as game
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.tiles import canonical, repeated, tile_name
from tranque.scoring.messages import Doubt, Message, Point
from tranque.vision.config.refine import LYING, STRAYS
from tranque.vision.decode.decoder import SURE_MARGIN, Decoded
from tranque.vision.decode.pairing import Couple
from tranque.vision.detect.halves import MOST_TILES
from tranque.vision.geometry import covered, spacing
from tranque.vision.reading import Reading, SeenTile

SURE_CONFIDENCE = float(1 / (1 + np.exp(-SURE_MARGIN)))
SMALLEST_WIDTH = STRAYS.smallest_width
_HALF = 0.5  # tile widths from the middle of a half to its edge
_PIP_PLACES = np.array([[-0.27, -0.27, 0.27, 0.27], [-0.27, 0.27, -0.27, 0.27], [1, 1, 1, 1]])

UNCLEAR_TILE = Message(
    "unclear_tile", "The {tile} is hard to read.", "La ficha {tile} no se lee con claridad."
)
MAYBE_A_TILE = Message(
    "maybe_a_tile",
    "There may be a tile here that could not be read.",
    "Puede haber aquí una ficha que no se pudo leer.",
)
CUT_OFF = Message(
    "cut_off",
    "A tile is cut off by the edge of the photo.",
    "Una ficha queda cortada por el borde de la foto.",
)
BEYOND_THE_SET = Message(
    "beyond_the_set",
    "A half seems to have {pips} pips, more than a double-{set} set has.",
    "Una mitad parece tener {pips} puntos, más de los que hay en el doble {set}.",
)
MAY_BE_STANDING = Message(
    "may_be_standing",
    "This tile may be standing or in a hand. Only tiles that lie flat are counted.",
    "Puede que esta ficha esté de pie o en una mano. Solo se cuentan las acostadas.",
)
TOO_SMALL = Message(
    "too_small",
    "The tiles are only {width} pixels wide. Move closer.",
    "Las fichas solo miden {width} píxeles de ancho. Acércate más.",
)
TOO_MANY = Message(
    "too_crowded",
    "More than {most} tiles: some may have been left out.",
    "Hay más de {most} fichas: puede faltar alguna.",
)(most=MOST_TILES)
NO_TILES = Message(
    "no_tiles",
    "No face-up tile was found. Move closer, with more light.",
    "No se encontró ninguna ficha boca arriba. Acércate más, con más luz.",
)


def doubts_about_sight(
    decoded: Decoded,
    halves: Halves,
    stray: Halves,
    size: tuple[int, int],
    highest: int,
) -> Iterator[Doubt]:
    """The doubts that make a reading unsure."""
    classes = halves.classes[np.array(decoded.couples, int).reshape(-1, 2)]
    most_pips = classes[..., :NOT_A_TILE].argmax(axis=2).max(axis=1).tolist()
    in_the_set = np.exp(classes[..., : highest + 1]).sum(axis=2).min(axis=1)
    for tile, unbounded, allowed in zip(decoded.tiles, most_pips, in_the_set, strict=True):
        if not _within((tile.frames @ _PIP_PLACES).transpose(0, 2, 1), size):
            yield Doubt(CUT_OFF, tile.centre)
        elif unbounded > highest and allowed < 0.1:
            yield Doubt(BEYOND_THE_SET(pips=unbounded, set=highest), tile.centre)
        elif tile.confidence < SURE_CONFIDENCE:
            yield Doubt(UNCLEAR_TILE(tile=tile_name(tile.pips)), tile.centre)
    yield from _unexplained(stray, size)
    if not decoded.tiles:
        yield Doubt(NO_TILES)
    elif len(decoded.tiles) > MOST_TILES:
        yield Doubt(TOO_MANY)
    elif (width := np.median([tile.width for tile in decoded.tiles])) < SMALLEST_WIDTH:
        yield Doubt(TOO_SMALL(width=round(width)))


def with_doubts(reading: Reading, doubts: Iterable[Doubt]) -> Reading:
    """With these as well, which make it unsure."""
    new = tuple(doubts)
    return replace(reading, doubts=(*reading.doubts, *new), sure=reading.sure and not new)


def doubts_about_places(reading: Reading, places: Points) -> Iterator[Doubt]:
    """One for each place where a tile may be hidden, unless there is a doubt there already."""
    known = np.reshape([doubt.at for doubt in reading.doubts if doubt.at], (-1, 2))
    width = np.median([tile.width for tile in reading.tiles])
    for place in places:
        if (np.linalg.norm(known - place, axis=1) > STRAYS.neighbour * width).all():
            yield Doubt(MAYBE_A_TILE, _point(place))


def doubts_about_occlusion(reading: Reading, places: Points) -> Iterator[Doubt]:
    """Where pips are hidden, a tile that was read is unclear. Elsewhere one may be missing."""
    known, on_a_tile = {doubt.at for doubt in reading.doubts}, np.zeros(len(places), bool)
    for tile in reading.tiles:
        on_it = covered(tile.frames, places, _HALF)
        on_a_tile |= on_it
        if on_it.any() and tile.centre not in known:
            yield Doubt(UNCLEAR_TILE(tile=tile_name(tile.pips)), tile.centre)
    yield from doubts_about_places(reading, places[~on_a_tile])


def doubts_about_overlaps(reading: Reading) -> Iterator[Doubt]:
    """Of tiles that stand, one may be in front of another. Each such pair is doubted once."""
    for first, second in combinations(reading.tiles, 2):
        if any(
            covered(one.frames, other.corners, LYING.in_front).any()
            for one, other in ((first, second), (second, first))
        ):
            behind = min(first, second, key=lambda tile: tile.centre[1])
            yield Doubt(UNCLEAR_TILE(tile=tile_name(behind.pips)), behind.centre)


def doubts_about_poses(reading: Reading) -> Iterator[Doubt]:
    """Tiles that may have been counted or left out wrongly."""

    def unclear(tile: SeenTile) -> bool:
        return tile.upright is not None and LYING.in_doubt[0] < tile.upright < LYING.in_doubt[1]

    doubted = [*filter(unclear, (*reading.tiles, *reading.ignored))]
    # With no chain and few that lie, the others may be the ones that somebody wants counted.
    if not (doubted or reading.links) and len(reading.ignored) > len(reading.tiles):
        doubted = [reading.ignored[0]]
    return (Doubt(MAY_BE_STANDING, tile.centre) for tile in doubted)


def doubts_about_play(reading: Reading) -> Iterator[Doubt]:
    """A tile that is there twice, and a joint that does not match."""
    twice = repeated(tile.pips for tile in reading.tiles)
    for tile in reading.tiles:
        if canonical(tile.pips) in twice:
            yield Doubt(game.TILE_TWICE(tile=tile_name(canonical(tile.pips))), tile.centre)
    chain = reading.chain
    for n in bad_joints(chain):
        before, after = reading.links[n : n + 2]
        leaving = reading.tiles[before.tile].halves[1 - before.turned]
        entering = reading.tiles[after.tile].halves[int(after.turned)]
        message = game.BAD_JOINT(left=tile_name(chain[n]), right=tile_name(chain[n + 1]))
        yield Doubt(message, _point((leaving + entering) / 2))


def stray_halves(
    decoded: Decoded, halves: Halves, weights: dict[Couple, float], real: LogOdds, first_back: int
) -> Halves:
    """Halves that no tile accounts for: a tile may be covered, cut off or missed."""
    used = [half for couple in decoded.couples for half in couple]
    nearly_paired = [
        half
        for couple, weight in weights.items()
        if weight > -SURE_MARGIN and set(used).isdisjoint(couple) and max(couple) < first_back
        for half in couple
    ]
    steps = spacing(halves.frames[used], halves.centres).min(axis=0, initial=np.inf)
    with_pips = np.exp(halves.classes[:, 1:NOT_A_TILE]).sum(axis=1) > STRAYS.clearly_pips
    stray = with_pips & (real > SURE_MARGIN) & (steps > STRAYS.own_space)
    stray[nearly_paired] = True
    return halves[stray]


def _unexplained(stray: Halves, size: tuple[int, int]) -> Iterator[Doubt]:
    apart = spacing(stray.frames, stray.centres) > STRAYS.neighbour
    for n, (frame, sides) in enumerate(zip(stray.frames, stray.sides, strict=True)):
        if apart[n, :n].all():
            partner = frame @ [*SIDES[sides.argmax()] * STRAYS.neighbour, 1]
            yield Doubt(MAYBE_A_TILE if _within(partner, size) else CUT_OFF, _point(frame[:, 2]))


def _within(points: Points, size: tuple[int, int]) -> bool:
    return bool(((points >= 0) & (points < size)).all())


def _point(pixel: Points) -> Point:
    return float(pixel[0]), float(pixel[1])
