"""Follow rendered hands from the deal to the shuffle, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import cv2

from tests.films import filmed_hand
from tranque.vision.live.events import HandEnded
from tranque.vision.live.pipeline import follow
from tranque.vision.table_reader import TableReader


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
    return TableReader(threads=1)


def measure(seed, plain=False):
    hand = filmed_hand(seed, plain=plain)
    events = follow(hand.frames(), one_thread_eyes(), hand.rules)
    return outcome(events, hand.truth, hand.screenplay)[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first", type=int, default=7000, help="the first seed")
    parser.add_argument("--plain", action="store_true", help="ivory tiles on felt only")
    options = parser.parse_args()
    seeds, counts = range(options.first, options.first + options.hands), Counter()
    with ProcessPoolExecutor() as processes:
        for seed, went in zip(
            seeds, processes.map(partial(measure, plain=options.plain), seeds), strict=True
        ):
            counts[went] += 1
            if went != "entered right":
                print(seed, went, flush=True)
    print(", ".join(f"{name} {count}" for name, count in counts.most_common()))
