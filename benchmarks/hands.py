"""Follow rendered hands from the deal to the shuffle, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2

from benchmarks.switches import SWITCHES, switched_off
from harness.films import filmed_hand
from tranque.scoring.tiles import canonical
from tranque.vision.live.events import HandEnded
from tranque.vision.live.hand_file import HandFile, open_hand
from tranque.vision.live.pipeline import Pipeline, follow_observations
from tranque.vision.live.tracker import GameTracker
from tranque.vision.table_reader import TableReader


class RecordingTracker(GameTracker):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.observations = []

    def observe(self, seen, *picture):
        self.observations += [seen] if seen else []
        return super().observe(seen, *picture)


def final_results(events):
    return [event for event in events if isinstance(event, HandEnded) and event.final]


def outcome(events, hand):
    """How the hand went, and how many of its tiles were given to the right player."""
    results = final_results(events)
    if not results:
        return "missed", 0
    if len(results) > 1 or results[0].time < hand.screenplay.ended:
        return "false result", 0
    result = results[0].result
    right = "right" if result.verdict == hand.truth.verdict else "wrong"
    moves = len(plays(results[0].moves) & plays(hand.game.moves))
    return f"entered {right}" if result.sure else f"asked, guess {right}", moves


def plays(moves):
    return {(move.seat, canonical(move.tile)) for move in moves if move.tile}


@cache
def one_thread_eyes():
    cv2.setNumThreads(1)
    return TableReader(threads=1)


def followed(hand, path=None):
    """The hand's events. Its observations are kept at `path`, and spare the next filming."""
    tracker = RecordingTracker(hand.rules, south=hand.film.south)
    if path and path.exists():
        return list(follow_observations(open_hand(path).observations, tracker))
    events = list(Pipeline(one_thread_eyes(), tracker).follow(hand.frames()))
    if path:
        seen = HandFile(rules=hand.rules, south=hand.film.south, observations=tracker.observations)
        path.write_text(seen.model_dump_json())
    return events


def measure(seed, plain=False, folder=None, without=None):
    hand = filmed_hand(seed, plain=plain)
    with switched_off(without):
        events = followed(hand, folder and folder / f"{seed}.json")
    return *outcome(events, hand), len(plays(hand.game.moves))


def report(options, processes, without=None):
    seeds, counts = range(options.first, options.first + options.hands), Counter()
    one = partial(measure, plain=options.plain, folder=options.observations, without=without)
    right = played = 0
    for seed, (went, matched, moves) in zip(seeds, processes.map(one, seeds), strict=True):
        counts[went] += 1
        right, played = right + matched, played + moves
        if went != "entered right" and not without:
            print(seed, went, flush=True)
    ways = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    print(
        f"without {without}: " * bool(without) + f"{ways}; moves {right / played:.1%}", flush=True
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first", type=int, default=11_000, help="lower seeds guided changes")
    parser.add_argument("--plain", action="store_true", help="ivory tiles on felt only")
    parser.add_argument(
        "--observations",
        type=Path,
        metavar="FOLDER",
        help="keep each hand's here, and follow those that are here in place of the film",
    )
    parser.add_argument(
        "--without", nargs="*", choices=SWITCHES, help="switch these off in turn, or all if none"
    )
    options = parser.parse_args()
    if options.observations:
        options.observations.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as processes:
        report(options, processes)
        for switch in () if options.without is None else options.without or SWITCHES:
            report(options, processes, switch)
