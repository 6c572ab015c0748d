"""Follow rendered hands from the deal to the shuffle, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2

from harness.films import filmed_hand, room_hand, rules_of
from harness.switches import SWITCHES, switched_off
from harness.verdicts import ALONE, leak, outcome, plays
from tranque.scoring.game.rules import PRESETS
from tranque.vision.config.tracking import TRACKING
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


@cache
def one_thread_reader():
    cv2.setNumThreads(1)
    return TableReader(threads=1)


def followed(hand, path=None, config=TRACKING):
    """The hand's events. Its observations are kept at `path`, and spare the next filming."""
    if path and path.exists():
        saved = open_hand(path)
        tracker = GameTracker(hand.rules, south=saved.south, config=config)
        return list(follow_observations(saved.observations, tracker))
    tracker = RecordingTracker(hand.rules, south=hand.film.south, config=config)
    events = list(Pipeline(one_thread_reader(), tracker).follow(hand.frames()))
    if path:
        seen = HandFile(rules=hand.rules, south=hand.film.south, observations=tracker.observations)
        path.write_text(seen.model_dump_json())
    return events


def measure(seed, plain=False, folder=None, without=None, room=False, preset=None, players=()):
    rules = rules_of(seed, preset, players)
    parts = ["room"] * room + [preset] * bool(preset) + [f"of-{rules.players}"] * bool(players)
    hand = (room_hand if room else filmed_hand)(seed, rules, plain=plain)
    name = "-".join([*parts, f"{seed}.json"])
    events = followed(hand, folder and folder / name, switched_off(without))
    return *outcome(events, hand), len(plays(hand.game.moves)), leak(events, hand)


def report(options, processes, without=None):
    seeds, counts = range(options.first, options.first + options.hands), Counter(leaked=0)
    one = partial(
        measure,
        plain=options.plain,
        folder=options.observations,
        without=without,
        room=options.room,
        preset=options.rules,
        players=options.players,
    )
    right = played = 0
    for seed, (went, matched, moves, gave) in zip(seeds, processes.map(one, seeds), strict=True):
        counts.update(filter(None, (went, gave)))
        right, played = right + matched, played + moves
        if (went != ALONE or gave) and not without:
            print(seed, ", ".join(filter(None, (went, gave))), flush=True)
    ways = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    print(
        f"without {without}: " * bool(without) + f"{ways}; moves {right / played:.1%}", flush=True
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first", type=int, default=16_000, help="lower seeds guided changes")
    parser.add_argument("--plain", action="store_true", help="ivory tiles on felt only")
    parser.add_argument("--room", action="store_true", help="a phone's lens, and people in view")
    parser.add_argument("--rules", choices=PRESETS, help="by default, five presets take turns")
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), help="in turn")
    parser.add_argument("--processes", type=int, help="by default, one for each core")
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
    with ProcessPoolExecutor(options.processes) as processes:
        report(options, processes)
        for switch in () if options.without is None else options.without or SWITCHES:
            report(options, processes, switch)
