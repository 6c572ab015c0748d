"""Whole tables at the end of a simulated hand, with the truth about them."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Canvas
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.chains import ChainStyle, lay_chain
from tranque.datasets.games import Game, play_game
from tranque.datasets.looks import Look, classic_look, random_look
from tranque.datasets.pieces import Piece, unit
from tranque.datasets.scenes import Scene, compose, lay_surface
from tranque.datasets.surfaces import plain_surface, random_surface
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import Tile

_HANDS_FROM_THE_CHAIN = 4.6
_EDGE_FROM_THE_HANDS = 2.6
_SAMPLE_SEEDS = {6: 11, 9: 3}
_SAMPLE_FELT = np.array([34, 104, 78], np.float32)


@dataclass(frozen=True)
class RenderedHand:
    game: Game
    scene: Scene


def finished_hand(
    seed: int, highest: int = 6, size: tuple[int, int] = (1920, 1080), steepest: float = 20
) -> RenderedHand:
    """Any set on any table, seen from south and at most `steepest` degrees from overhead."""
    rng = np.random.default_rng(seed)
    game = play_game(rng, highest)
    tilt = math.radians(rng.uniform(0, steepest))
    return render_table(rng, game, random_look(rng), random_surface(rng), size, tilt)


def sample_table(highest: int) -> RenderedHand:
    """A tidy table for a newcomer to try."""
    rng = np.random.default_rng(_SAMPLE_SEEDS[highest])
    game = play_game(rng, highest)
    felt = plain_surface(rng, _SAMPLE_FELT)
    return render_table(
        rng, game, classic_look(), felt, (1400, 1300), math.radians(12), harshness=0.05
    )


def render_table(
    rng: np.random.Generator,
    game: Game,
    look: Look,
    surface: Canvas,
    size: tuple[int, int] = (1920, 1080),
    tilt: float = 0.0,
    harshness: float = 0.3,
) -> RenderedHand:
    pieces, reach = line_of_play(rng, game.chain)
    seated = reach + _HANDS_FROM_THE_CHAIN
    for steps, seat in enumerate(SEATS):
        hand = groups.rows(rng, game.hands[seat], 10, rng.uniform(0.03, 0.4))
        hand = groups.moved(hand, complex(rng.uniform(-2, 2), seated), unit(rng.normal(0, 0.1)))
        pieces += groups.moved(hand, 0, (-1j) ** steps)
    if game.asleep:
        corner = complex(seated - 1, 1 - seated)
        asleep = groups.moved(groups.rows(rng, game.asleep, 5, 0.04), corner)
        pieces += groups.face_down(groups.clear_of(asleep, pieces))
    edge = seated + _EDGE_FROM_THE_HANDS
    camera = Camera(*size, min(size) / (2.12 * edge), 4 * edge, tilt, rng.normal(0, 0.03))
    picture = bare_table(rng, camera, surface, edge)
    return RenderedHand(game, compose(rng, picture, camera, look, pieces, harshness=harshness))


def bare_table(rng: np.random.Generator, camera: Camera, surface: Canvas, edge: float) -> Canvas:
    """A square table on a dark floor."""
    top = np.array([[-edge, -edge, 0], [edge, -edge, 0], [edge, edge, 0], [-edge, edge, 0]])
    on_top = np.zeros((camera.height, camera.width), np.uint8)
    cv2.fillConvexPoly(on_top, camera.project(top).astype(np.int32), (1,))
    picture = lay_surface(
        rng, camera, plain_surface(rng, np.array([52, 42, 36], np.float32)), 2 * edge
    )
    cv2.copyTo(lay_surface(rng, camera, surface, edge), on_top, picture)
    return picture


def line_of_play(rng: np.random.Generator, chain: list[Tile]) -> tuple[list[Piece], float]:
    """The whole chain, centred, and how far it reaches."""
    reach = 1.4 * math.sqrt(len(chain))
    gap = rng.choice([0.01, 0.05, 0.2])
    while True:
        style = ChainStyle(complex(reach, reach), gap, wobble=0.008, clearance=1.0)
        pieces = lay_chain(rng, chain, style, -0.8 * complex(reach, reach))
        if len(pieces) == len(chain):
            halves = np.array([piece.halves for piece in pieces])
            middle = (
                complex(
                    halves.real.min() + halves.real.max(), halves.imag.min() + halves.imag.max()
                )
                / 2
            )
            return groups.moved(pieces, -middle, 1), reach
        reach += 0.2
