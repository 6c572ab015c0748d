"""Score rendered finished hands from their pictures, on seeds that training never uses."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from harness.measures import measure
from tranque.vision.table_reader import TableReader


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
