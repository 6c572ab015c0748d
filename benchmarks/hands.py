"""Follow rendered hands from the deal to the shuffle, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from tranque.datasets.film import Film
from tranque.datasets.games import play_game
from tranque.datasets.looks import classic_look, random_look
from tranque.datasets.screenplay import FRAMES_A_SECOND, Screenplay, Untidiness, table_reach
from tranque.datasets.surfaces import plain_surface, random_surface
from tranque.scoring.position import Position
from tranque.scoring.result import Result, score_position
from tranque.scoring.rules import PRESETS, Rules
from tranque.scoring.seats import SEATS, seats_of
from tranque.scoring.tiles import canonical
from tranque.vision.eyes import Eyes
from tranque.vision.live.events import HandEnded
from tranque.vision.live.pipeline import follow

SIZE = (1440, 1080)


@dataclass(frozen=True)
class FilmedHand:
    rules: Rules
    untidiness: Untidiness
    truth: Result
    screenplay: Screenplay
    film: Film

    def frames(self):
        for count, shot in enumerate(self.screenplay.shots):
            yield count / FRAMES_A_SECOND, self.film.frame(shot)


def filmed_hand(seed, rules=None, untidiness=None, plain=False, size=SIZE, game=None) -> FilmedHand:
    """The presets take turns. `plain` is ivory on felt, in place of any set on any table."""
    rng = np.random.default_rng(seed)
    rules = rules or list(PRESETS.values())[seed % len(PRESETS)]
    game = game or play_game(rng, rules.set, rules.direction)
    said = {"opener": game.opener, "last": game.last.seat, "last_tile": canonical(game.last.tile)}
    truth = score_position(Position(game.hands, game.chain, **said), rules)
    winners = seats_of(truth.hand.winner) if truth.hand.winner else SEATS
    losers = [seat for seat in SEATS if seat not in winners]
    uncounted = winners if truth.hand.ending == "domino" and rules.count != "all" else ()
    untidiness = untidiness or Untidiness.at_random(rng)
    screenplay = Screenplay(rng, game, untidiness, losers, uncounted)
    look = classic_look() if plain else random_look(rng)
    surface = (
        plain_surface(rng, np.array([40, 110, 80], np.float32)) if plain else random_surface(rng)
    )
    film = Film(rng, look, surface, table_reach(rules.set), size, rng.uniform(0, 10))
    return FilmedHand(rules, untidiness, truth, screenplay, film)


def outcome(events, truth, screenplay):
    """How the hand went, and the seconds from the last tile shown to its result."""
    results = [event for event in events if isinstance(event, HandEnded) and event.final]
    if not results:
        return "missed", None
    right = results[0].result.verdict == truth.verdict
    if len(results) > 1 or results[0].time < screenplay.ended:
        return "false result", None
    if not results[0].result.sure:
        return f"asked, guess {'right' if right else 'wrong'}", None
    return ("entered right" if right else "entered wrong"), results[0].time - screenplay.revealed


@cache
def one_thread_eyes():
    cv2.setNumThreads(1)
    return Eyes(threads=1)


def measure(seed):
    hand = filmed_hand(seed)
    events = follow(hand.frames(), one_thread_eyes(), hand.rules)
    return outcome(events, hand.truth, hand.screenplay)[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first", type=int, default=5000, help="the first seed")
    options = parser.parse_args()
    seeds, counts = range(options.first, options.first + options.hands), Counter()
    with ProcessPoolExecutor() as processes:
        for seed, went in zip(seeds, processes.map(measure, seeds), strict=True):
            counts[went] += 1
            if went != "entered right":
                print(seed, went, flush=True)
    print(", ".join(f"{name} {count}" for name, count in counts.most_common()))
