"""Photos of a finished hand for two or three players, who take any of the four chairs."""

import argparse
import math
from collections import Counter
from random import Random

import numpy as np

from harness.any_table import counted_match
from tranque.datasets.games import Game
from tranque.datasets.looks import random_look
from tranque.datasets.surfaces import random_surface
from tranque.datasets.tables import render_table
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import canonical, full_set
from tranque.vision.photos import Photo
from tranque.vision.table.result import score_reading, seating_for
from tranque.vision.table_reader import TableReader


def outcome(table_reader, seed):
    """Every fifth hand is without drawing. Who won is told only if that is asked."""
    chance, rng = Random(seed), np.random.default_rng(seed)
    preset, players = "robando" if seed % 5 else "venezolano", 2 + seed % 2
    rules, steps = (
        PRESETS[preset].with_options({"players": players}),
        counted_match(chance, preset, players).steps,
    )
    position = Position(**next(what for what, _ in steps if "hands" in what))
    bottom, chairs = chance.choice(rules.seats), [0, *sorted(chance.sample([1, 2, 3], players - 1))]
    hands = {seat: [] for seat in SEATS} | {
        SEATS[chair]: position.hands[rules.seat_after(bottom, n)] for n, chair in enumerate(chairs)
    }
    asleep = sorted(set(full_set(6)) - set(map(canonical, position.tiles)))
    game = Game({}, [], position.chain, hands, asleep)
    looks = random_look(rng), random_surface(rng), (1600, 1200), math.radians(rng.uniform(0, 20))
    reading = table_reader.read(Photo.of(render_table(rng, game, *looks).scene.picture), 6)
    seating, truth = seating_for(reading, rules, bottom), score_position(position, rules)
    result = alone = score_reading(reading, seating, rules, Position())
    if any(doubt.reason == "need_winner" for doubt in alone.doubts):
        result = score_reading(reading, seating, rules, Position(winner=truth.hand.winner))
    if not result.sure:
        return "asked about more"
    if result.verdict != truth.verdict:
        return "wrong and sure"
    return "right by itself" if alone.sure else "right once told who won"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000)
    parser.add_argument("--hands", type=int, default=300)
    asked, reader = parser.parse_args(), TableReader()
    seeds = range(asked.first, asked.first + asked.hands)
    for name, count in Counter(outcome(reader, seed) for seed in seeds).most_common():
        print(f"{name}: {count}")
