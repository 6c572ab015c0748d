"""Rendered pictures of known tiles."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pillow_heif
from PIL import Image

from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.games import Game, shuffled_set
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import unit
from tranque.datasets.racks import random_rack
from tranque.datasets.scenes import compose, lay_surface
from tranque.datasets.seated_scenes import compose_seated
from tranque.datasets.surfaces import painted_table, plain_surface
from tranque.datasets.tables import render_table
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import canonical, parse_tiles

pillow_heif.register_heif_opener()

FELT = np.array([40, 110, 80], np.float32)
BLACK, WHITE = np.full(3, 25, np.float32), np.full(3, 240, np.float32)
NO_DIVIDER = replace(
    classic_look(),
    body=BLACK,
    back=BLACK,
    pip_colours=[WHITE] * 13,
    divider_strength=0,
    pin_radius=0,
)

# Legal double-six positions: the hands from south to west, then the chain.
DOMINO = (
    " | 6-6 4-3 | 2-1 | 5-4 5-3",
    "1-1 1-4 4-4 4-2 2-0 0-1 1-6 6-0 0-3 3-3 3-2 2-2 2-5 5-5 5-0 0-0 0-4 4-6 6-5 5-1 1-3 3-6 6-2",
)
LOCKED_DOMINO = (
    " | 4-5 5-5 2-2 | 2-6 4-6 | 2-5 3-3",
    "1-0 0-0 0-4 4-1 1-2 2-4 4-4 4-3 3-1 1-6 6-6 6-3 3-0 0-5 5-3 3-2 2-0 0-6 6-5 5-1 1-1",
)
TRANQUE = (
    "1-1 1-6 | 2-2 0-6 | 1-3 3-5 | 5-5 0-5",
    "4-2 2-5 5-1 1-0 0-3 3-6 6-4 4-5 5-6 6-6 6-2 2-0 0-0 0-4 4-3 3-3 3-2 2-1 1-4 4-4",
)
SPLIT_TRANQUE = (
    "5-5 | 0-2 0-0 | 0-6 | 2-6 4-4",
    "1-1 1-2 2-2 2-4 4-5 5-0 0-4 4-3 3-1 1-4 4-6 6-6 6-3 3-5 5-1 1-0 0-3 3-3 3-2 2-5 5-6 6-1",
)


def hands_of(text):
    """`?` stands for a seat that has not shown its tiles."""
    written = zip(SEATS, text.split("|"), strict=True)
    return {seat: parse_tiles(tiles) for seat, tiles in written if tiles.strip() != "?"}


def scene_of(pieces, size=(900, 700), width=40, look=None, tilt=0.0, surface=None, arms=0, seed=0):
    rng = np.random.default_rng(seed)
    camera = Camera(*size, width, distance=60, tilt=tilt)
    table = lay_surface(rng, camera, plain_surface(rng, FELT) if surface is None else surface, 30)
    return compose(rng, table, camera, look or classic_look(), pieces, harshness=0.05, arms=arms)


def seen_from_a_seat(lying, racks, size=(800, 560), width=36, tilt=0.9, seed=0):
    """Through a phone's lens, on a painted table. Racks are drawn with what holds them."""
    rng = np.random.default_rng(seed)
    camera = Camera(*size, width, distance=0.75 * size[0] / width + 8, tilt=tilt)
    table = lay_surface(rng, camera, painted_table(rng), 36)
    return compose_seated(rng, table, camera, classic_look(), lying, racks, harshness=0.1)


def rack_of(text, support, at, turn=0.0, seed=0):
    rack = random_rack(np.random.default_rng(seed), parse_tiles(text), support)
    return rack.moved(at, unit(turn))


def row_of(text, gap=0.5):
    return groups.rows(np.random.default_rng(0), parse_tiles(text), 7, gap)


@cache
def table_scene(hands, chain, face_down=0):
    rng = np.random.default_rng(0)
    game = Game({}, [], parse_tiles(chain), hands_of(hands), [(0, 0)] * face_down)
    return render_table(
        rng, game, classic_look(), plain_surface(rng, FELT), (1200, 1100), harshness=0.05
    ).scene


def encoded(pixels, form="JPEG", **options):
    image, packed = (
        pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels),
        io.BytesIO(),
    )
    image.save(packed, form, **options)
    return packed.getvalue()


def table_jpeg(position):
    return encoded(table_scene(*position).picture, quality=90)


def leftovers_jpeg(text):
    return encoded(scene_of(row_of(text), (900, 500), 70).picture, quality=90)


def sorted_tiles(tiles):
    return sorted(
        canonical(tuple(tile)) for tile in (parse_tiles(tiles) if isinstance(tiles, str) else tiles)
    )


def whole_set(look, seed, highest=6):
    """Every tile face up, a little apart, each time in another order, size, slant and light."""
    rng = np.random.default_rng(seed)
    pieces = groups.rows(rng, shuffled_set(rng, highest), 7 if highest == 6 else 11, 0.5)
    camera = Camera(900, 800, rng.uniform(28, 44), 60, rng.uniform(0, 0.35))
    table = lay_surface(rng, camera, plain_surface(rng, FELT), 30)
    turned = groups.moved(pieces, 0, groups.any_heading(rng))
    return compose(rng, table, camera, look, turned, harshness=0.3)
