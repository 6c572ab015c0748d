"""Follow hands that are noisy observations, with no pixels, and check the odds that are stated."""

import argparse
import os
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from harness.films import rules_of
from harness.misreadings import MEASURED
from harness.noisy_hands import noisy_hand
from harness.verdicts import ALONE, final_results, leak, outcome, plays
from tranque.scoring.game.rules import PRESETS
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker

_BINS = (0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 1)
_MOST_SEEDS = 40  # listed for each kind of failure


class Measure(NamedTuple):
    went: str
    leak: str | None
    chance: float | None  # as stated, where there was one result with a guess
    moves_right: int
    moves: int


def measure(seed, noise=1.0, preset=None, players=()):
    hand = noisy_hand(seed, rules_of(seed, preset, players), rates=MEASURED.worse(noise))
    scene = hand.scene
    tracker = GameTracker(scene.rules, south=scene.south)
    try:
        events = list(follow_observations(hand.observations, tracker))
    except Exception as error:
        error.add_note(f"in the hand of seed {seed}")
        raise
    went, right = outcome(events, scene)
    chance = final_results(events)[0].chance if went.endswith(("right", "wrong")) else None
    return Measure(went, leak(events, scene), chance, right, len(plays(scene.game.moves)))


def print_counts(measures):
    seeds = defaultdict(list)
    for seed, one in measures.items():
        for kind in filter(None, (one.went, one.leak)):
            seeds[kind].append(seed)
    counts = Counter({kind: len(some) for kind, some in seeds.items()})
    for kind in ("entered wrong", "missed", "false result", "leaked"):
        counts.setdefault(kind, 0)
    for kind, count in counts.most_common():
        listed = [] if kind == ALONE else seeds[kind][:_MOST_SEEDS]
        more = " ..." * (0 < len(listed) < count)
        print(f"{kind:20}{count:6}{count / len(measures):8.2%} ", *listed, end=f"{more}\n")
    right, moves = (
        sum(each) for each in zip(*(one[-2:] for one in measures.values()), strict=True)
    )
    print(f"{'moves right':26}{right / moves:8.2%}")


def print_odds(measures):
    print(f"\n{'stated':16}{'hands':>6}{'mean':>9}{'actual':>9}{'wrong':>7}{'expected':>10}")
    guesses = [one for one in measures.values() if one.chance is not None]
    for low, high in pairwise(_BINS):
        if some := [one for one in guesses if low <= one.chance < high or one.chance == high == 1]:
            stated = sum(one.chance for one in some) / len(some)
            wrong = sum(one.went.endswith("wrong") for one in some)
            print(
                f"{f'{low:.1%} to {high:.1%}':16}{len(some):6}{stated:9.2%}"
                f"{1 - wrong / len(some):9.2%}{wrong:7}{(1 - stated) * len(some):10.1f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5000)
    parser.add_argument("--first", type=int, default=735_000, help="lower seeds guided changes")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--noise", type=float, default=1, help="times the measured rates of error")
    parser.add_argument("--rules", choices=PRESETS, help="by default, five presets take turns")
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), help="in turn")
    options = parser.parse_args()
    if options.hands < 1 or options.processes < 1 or options.noise < 0 or options.first < 0:
        parser.error("--hands and --processes start at 1, and --first and --noise at 0")
    seeds = range(options.first, options.first + options.hands)
    with ProcessPoolExecutor(options.processes) as processes:
        one = partial(measure, noise=options.noise, preset=options.rules, players=options.players)
        each = processes.map(one, seeds)
        measures = dict(zip(seeds, each, strict=True))
    print_counts(measures)
    print_odds(measures)


if __name__ == "__main__":
    main()
