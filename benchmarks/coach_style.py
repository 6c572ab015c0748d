"""Find the weights of the coach's careful style, by playing small changes of it against itself."""

import argparse

import numpy as np

from tranque.scoring.coach.counting import count
from tranque.scoring.coach.deals import deal
from tranque.scoring.coach.history import Option, Turn
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.coach.styles import CAREFUL, HEAVY, Style
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import full_set

RULES = PRESETS["sfda"]
DEALS = 6000
# How far each weight is moved. Those that multiply a count are moved less.
STEPS = np.array([2, 14, 5, 10, 10, 5, 10, 10, 16, 12, 12, 10, 7, 5, 3])


def leads(ours, theirs, random):
    """Our side's lead in two equal shares, which have the same deals and luck."""
    tile = full_set(6)[random.integers(28)]
    opening = Turn(SEATS[random.integers(4)], Option(tile, None), tuple(sorted(tile)))
    playouts = Playouts(RULES, np.tile(deal(RULES, [opening], {}, DEALS, random), 2))
    playouts.follow(opening, [])
    playouts.play_out([ours, theirs] * 2, random, alike=2)
    return count(playouts).lead(0).reshape(2, -1)


def improved(weights, random, rate):
    changes = np.rint(random.normal(size=(len(STEPS), DEALS)) * STEPS[:, None])
    tried = np.rint(weights)[:, None] + np.hstack([changes, -changes])
    rival = Style(*(round(one) for one in weights))
    more, less = leads(Style(*tried.astype(np.int16)), rival, random)
    moved = weights + rate * (changes * (more - less)).mean(axis=1)
    # A sharper style always wins, so its sharpness is held, as that of people.
    return moved * np.linalg.norm(CAREFUL / STEPS) / np.linalg.norm(moved / STEPS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    rounds, random = parser.parse_args().rounds, np.random.default_rng(0)
    weights = np.array(CAREFUL, float)
    for done in range(rounds):
        weights = improved(weights, random, 0.4 * (1 - done / rounds))
    found = Style(*(round(one) for one in weights))
    print(found)
    for name, rival in (("the shipped style", CAREFUL), ("the heavy style", HEAVY)):
        gains = [
            leads(found, rival, random).mean() - leads(rival, found, random).mean()
            for _ in range(40)
        ]
        print(f"Against {name}: {np.mean(gains) / 2:+.1f} points a hand")


if __name__ == "__main__":
    main()
