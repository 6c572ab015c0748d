"""Small, crowded, badly lit scenes for the networks to learn from."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Canvas
from tranque.datasets import groups
from tranque.datasets.camera import Camera, random_camera
from tranque.datasets.chains import lay_chain, random_style
from tranque.datasets.clutter import add_clutter
from tranque.datasets.colours import brightness
from tranque.datasets.games import play_game, shuffled_set
from tranque.datasets.groups import any_heading, any_point
from tranque.datasets.looks import Look, random_look
from tranque.datasets.pieces import Piece, Pose, unit
from tranque.datasets.prints import random_print
from tranque.datasets.scenes import Scene, compose, lay_surface
from tranque.datasets.surfaces import plain_surface, random_surface, slats
from tranque.scoring.game.tiles import Tile

_MOST_TILES = 36
_PRINTED_SHARE = 0.3  # of the sets
_SHADED_SHARE = 0.35  # of a dented pip


def training_scene(seed: int, size: int = 352, widths: tuple[float, float] = (16, 56)) -> Scene:
    """A square scene whose tiles are between `widths` pixels wide."""
    rng = np.random.default_rng(seed)
    camera = random_camera(rng, size, math.exp(rng.uniform(*np.log(widths))))
    look = training_look(rng)
    highest = int(rng.choice([6, 9, 12], p=[0.55, 0.2, 0.25]))
    pieces = lying_tiles(rng, highest, camera.reach)
    if rng.random() < _PRINTED_SHARE:
        look = replace(look, back_print=random_print(rng, look.back))
    if rng.random() < (0.35 if look.back_print is None else 0.95):
        pieces += backs_among(rng, pieces, camera.reach)
    racks = []
    if rng.random() < (0.65 if camera.tilt > 0.45 else 0.35):
        row = _standing(rng, highest, pieces, camera.reach)
        pieces += row
        racks = [row] if row and rng.random() < 0.3 else []
    return compose(
        rng,
        training_table(rng, camera, look),
        camera,
        look,
        pieces,
        harshness=rng.choice([1.0, 0.6, 0.25], p=[0.55, 0.3, 0.15]),
        arms=int(rng.random() < 0.12),
        racks=racks,
    )


def training_look(rng: np.random.Generator) -> Look:
    """Sets that are hard to read come up more often than they do on tables."""
    while True:
        look = random_look(rng)
        if rng.random() < _difficulty(look):
            return look


def _difficulty(look: Look) -> float:
    """Pips are miscounted four times as often where they are faint, or lie among bare dents."""
    shaded_paint = look.pip_colours[1] * (1 - _SHADED_SHARE * look.pip_dent)
    contrast = abs(brightness(shaded_paint) - brightness(look.body))
    if contrast < 50 or look.sockets > 0.05:
        return 1
    return 0.45 if look.divider_strength < 0.5 or contrast < 80 or look.glints > 0.5 else 0.25


def training_table(rng: np.random.Generator, camera: Camera, look: Look) -> Canvas:
    surface = slats(rng) if rng.random() < 0.06 else random_surface(rng)
    if rng.random() < (0.16 if look.divider_strength > 0.5 else 0.08):
        camouflage = look.body * rng.uniform(0.8, 1.1)
        surface = (
            plain_surface(rng, camouflage)
            if rng.random() < 0.5
            else cv2.convertScaleAbs(surface * camouflage / (np.median(surface, (0, 1)) + 5))
        )
    table = lay_surface(rng, camera, surface, camera.reach * rng.uniform(1.2, 4.5))
    if rng.random() < 0.25:
        beyond = lay_surface(rng, camera, random_surface(rng), camera.reach * rng.uniform(1.5, 4))
        outward = any_heading(rng)
        corners = [
            (outward * complex(out, along) + 0.5 + 0.5j) * camera.width
            for near in [rng.uniform(0.1, 0.45)]
            for out, along in ((near, -1), (near, 1), (1, 1), (1, -1))
        ]
        mask = np.zeros(table.shape[:2], np.uint8)
        cv2.fillConvexPoly(mask, np.array([[at.real, at.imag] for at in corners], np.int32), (1,))
        cv2.copyTo(beyond, mask, table)
    if rng.random() < 0.6:
        add_clutter(rng, table, camera.scale, int(rng.integers(1, 7)))
    return table


def lying_tiles(rng: np.random.Generator, highest: int, reach: float) -> list[Piece]:
    count = int(np.clip(reach**2 * rng.uniform(0.25, 1.1), 2, _MOST_TILES))
    tiles = shuffled_set(rng, highest)[:count]
    square = unit(rng.normal(0, 0.05)) * 1j ** int(rng.integers(4))
    turn = square if rng.random() < 0.35 else any_heading(rng)
    kind = rng.choice(["chain", "rows", "scatter", "heap", "few"], p=[0.44, 0.17, 0.11, 0.11, 0.17])
    if kind == "chain":
        pieces = _line_of_play(rng, highest, reach, count)
    elif kind == "rows":
        gap = rng.choice([0.0, 0.02, 0.06, 0.2, 0.6])
        pieces = groups.rows(rng, tiles, int(rng.integers(3, 5 + int(reach))), gap)
    elif kind == "heap":
        pieces = groups.heap(rng, tiles[:16])
    else:
        pieces = groups.scatter(rng, _a_few(rng, tiles) if kind == "few" else tiles, reach * 0.9)
    if kind in ("heap", "scatter") and rng.random() < 0.12:
        pieces.append(Piece(tiles[-1], any_point(rng, 2), any_heading(rng), on_top=True))
    if kind != "chain" and rng.random() < 0.15:
        pieces = [
            replace(one, pose=Pose.FACE_DOWN) if rng.random() < 0.3 else one for one in pieces
        ]
    return groups.moved(pieces, any_point(rng, reach * 0.15), turn)


def _a_few(rng: np.random.Generator, tiles: list[Tile]) -> list[Tile]:
    """Favours nearly blank tiles, which are missed most when they lie alone."""
    blankest = [(0, pips) for pips in range(3) if rng.random() < 0.4]
    return [*blankest, *tiles[: rng.integers(4)]]


def _line_of_play(rng: np.random.Generator, highest: int, reach: float, count: int) -> list[Piece]:
    game = play_game(rng, highest)
    style = random_style(rng, complex(reach, reach) * rng.uniform(0.7, 1) + 0.5 + 0.5j)
    start = complex(-0.6 * reach, rng.uniform(-0.5, 0.5) * reach)
    pieces = lay_chain(rng, game.chain[: count + 2], style, start)
    if pieces and rng.random() < 0.3:
        fork = pieces[rng.integers(len(pieces))]
        branch = play_game(rng, highest).chain[:5]
        side = fork.heading * 1j
        pieces += lay_chain(rng, branch, style, fork.halves[0] + side, side, pieces)
    if rng.random() < 0.4:
        hand = groups.rows(
            rng, shuffled_set(rng, highest)[: rng.integers(1, 6)], 7, rng.uniform(0, 0.2)
        )
        pieces += groups.clear_of(
            groups.moved(hand, any_point(rng, reach * 0.8), any_heading(rng)), pieces
        )
    return pieces


def backs_among(rng: np.random.Generator, others: list[Piece], reach: float) -> list[Piece]:
    tiles = [(0, 0)] * int(rng.integers(1, 18))
    if rng.random() < 0.4:
        return groups.face_down(
            groups.scatter(rng, tiles[: rng.choice([2, 10])], reach * 0.9, others)
        )
    block = groups.rows(rng, tiles, int(rng.integers(2, 8)), rng.choice([0.0, 0.04, 0.2]))
    block = groups.moved(block, any_point(rng, reach * 0.8), any_heading(rng))
    return groups.face_down(groups.clear_of(block, others))


def _standing(
    rng: np.random.Generator, highest: int, others: list[Piece], reach: float
) -> list[Piece]:
    turn = 1j ** int(rng.choice([0, 0, 0, 1, 2, 2, 3])) * unit(rng.normal(0, 0.25))
    row = groups.rack(rng, shuffled_set(rng, highest)[: rng.integers(2, 10)])
    row = groups.moved(row, turn * complex(rng.normal(0, 1), reach * rng.uniform(0.1, 0.95)), turn)
    return groups.clear_of(row, others)
