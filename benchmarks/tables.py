"""Score rendered finished hands from their pictures, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from tranque.datasets.games import Game
from tranque.datasets.tables import finished_hand
from tranque.scoring.position import Position
from tranque.scoring.result import score_position
from tranque.scoring.rules import PRESETS, Rules
from tranque.scoring.tiles import canonical
from tranque.vision.photos import Photo
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles
from tranque.vision.table_reader import TableReader


def true_result(game: Game, rules: Rules):
    """What a perfect reading of the picture gives: it knows no more than the tiles."""
    return score_position(Position(game.hands, game.chain), rules)


def held(position: Position):
    return {seat: sorted(map(canonical, hand)) for seat, hand in position.hands.items() if hand}


def measure(eyes: TableReader, seeds, steepest=20, verbose=False) -> Counter:
    """Every third hand is double nine. Those that no picture can decide must raise a doubt."""
    counts = Counter(decidable=0, right=0, not_sure=0, wrong_while_sure=0, undecidable=0, guessed=0)
    for seed in seeds:
        rules = PRESETS["cubano" if seed % 3 == 2 else "parejas"]
        table = finished_hand(seed, rules.set, steepest=steepest)
        reading = eyes.read(Photo.of(table.scene.picture), rules.set)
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


def _measure_alone(options, seeds):
    cv2.setNumThreads(1)
    return measure(TableReader(options.weights, threads=1), seeds, options.steepest, options.faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--first", type=int, default=31_000, help="lower seeds guided changes")
    parser.add_argument("--steepest", type=float, default=20, help="degrees from overhead")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--faults", action="store_true")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.hands)
    with ProcessPoolExecutor() as processes:
        batches = [seeds[start : start + 25] for start in range(0, len(seeds), 25)]
        counts = Counter()
        for batch in processes.map(partial(_measure_alone, options), batches):
            counts.update(batch)
    print(", ".join(f"{name.replace('_', ' ')} {int(count)}" for name, count in counts.items()))
