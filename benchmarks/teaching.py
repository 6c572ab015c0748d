"""What teaching gains, on rendered sets whose pips have shapes that training never draws."""

import time
from dataclasses import replace

import numpy as np

from harness.measures import tiles_right
from harness.pictures import whole_set
from tranque.datasets.looks import random_look
from tranque.vision.photos import Photo
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.personalisation import teach

SETS_OF_A_SHAPE = 12
TEST_PHOTOS = 4


if __name__ == "__main__":
    table_reader = TableReader(threads=1)
    for shape in ("ring", "cross", "slotted", "numeral"):
        rows = []
        for seed in range(SETS_OF_A_SHAPE):
            look = replace(random_look(np.random.default_rng(seed)), pip_shape=shape)
            photos = [Photo.of(whole_set(look, 100 * seed + n).picture) for n in range(3)]
            later = [whole_set(look, 100 * seed + 50 + n) for n in range(TEST_PHOTOS)]
            started = time.perf_counter()
            try:
                correction = teach(table_reader, photos, 6).correction
            except ValueError:  # too few tiles were found to learn from
                correction = None
            seconds = time.perf_counter() - started
            before, after = (
                tiles_right(one, later) for one in (table_reader, table_reader.taught(correction))
            )
            rows.append((before, after, correction is not None, seconds))
            print(shape, seed, np.round(rows[-1], 2), flush=True)
        before, after, kept, seconds = np.mean(rows, axis=0)
        print(
            f"{shape}: tiles right {before:.1%}, then {after:.1%}; kept {kept:.0%}; {seconds:.1f} s"
        )
