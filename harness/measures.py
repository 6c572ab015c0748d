"""How well rendered pictures are read."""

from collections import Counter

import numpy as np

from tranque.datasets.games import Game
from tranque.datasets.tables import finished_hand
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.tiles import canonical
from tranque.vision.photos import Photo
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles
from tranque.vision.table_reader import TableReader


def true_result(game: Game, rules: Rules):
    """What a perfect reading of the picture gives: it knows no more than the tiles."""
    return score_position(Position(game.hands, game.chain), rules)


def held(position: Position):
    return {seat: sorted(map(canonical, hand)) for seat, hand in position.hands.items() if hand}


def measure(table_reader: TableReader, seeds, steepest=20, verbose=False) -> Counter:
    """Every third hand is double nine. Those that no picture can decide must raise a doubt."""
    counts = Counter(decidable=0, right=0, not_sure=0, wrong_while_sure=0, undecidable=0, guessed=0)
    for seed in seeds:
        rules = PRESETS["cubano" if seed % 3 == 2 else "parejas"]
        table = finished_hand(seed, rules.set, steepest=steepest)
        reading = table_reader.read(Photo.of(table.scene.picture), rules.set)
        result = score_reading(reading, seat_tiles(reading), rules, Position())
        truth = true_result(table.game, rules)
        if not truth.sure:
            counts.update(undecidable=1, guessed=result.sure)
            continue
        right = result.verdict == truth.verdict and held(result.position) == held(truth.position)
        counts.update(
            decidable=1,
            right=right,
            scored_right=result.verdict == truth.verdict,
            scored_wrong_while_sure=result.sure and result.verdict != truth.verdict,
            not_sure=not result.sure,
            wrong_while_sure=result.sure and not right,
        )
        if verbose and not (right and result.sure):
            print(
                seed, "right" if right else "wrong", *(doubt.reason for doubt in result.doubts[:8])
            )
    return counts


def tiles_right(table_reader, scenes):
    """The share of the tiles that are read right, in the right place."""
    right = 0
    for scene in scenes:
        tiles = table_reader.read(Photo.of(scene.picture), 6).tiles
        centres = np.reshape([tile.centre for tile in tiles], (-1, 2))
        for piece, frames in zip(scene.pieces, scene.frames, strict=True):
            near = np.linalg.norm(centres - frames[..., 2].mean(axis=0), axis=1)
            found = near.min(initial=np.inf) < scene.scale / 2
            right += found and canonical(tiles[near.argmin()].pips) == canonical(piece.pips)
    return right / (28 * len(scenes))
