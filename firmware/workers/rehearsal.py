"""How many cameras this machine will carry: each core follows a rendered hand, all at once."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from subprocess import TimeoutExpired

import cv2
import numpy as np

from tranque.arrays import Picture
from tranque.datasets.films.film import Film
from tranque.datasets.films.screenplay import Screenplay, table_reach
from tranque.datasets.games import play_game
from tranque.datasets.looks import classic_look
from tranque.datasets.surfaces import plain_surface
from tranque.firmware.cameras.camera import FRAMES_A_SECOND, jpeg_of, pixels_of
from tranque.firmware.workers.pool import usual_processes
from tranque.firmware.workers.process import end, leave_ctrl_c_to_the_parent, start_module
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.messages import Conflict, Message
from tranque.vision.live.pipeline import follow
from tranque.vision.table_reader import TableReader

# `python -m benchmarks.hall` measures these four. The first two are for each second that a frame
# of the rehearsal takes: the cores that a table needs in its worker, and in the server.
_WORKERS_SHARE, _SERVERS_SHARE = 3.8, 1.2
MEGABITS_A_CAMERA = 0.7
_MEGABYTES_A_CAMERA = 50

_MOST_BUSY = 0.7  # of each core, so that several reveals at once are still read in time
_MEGABYTES_A_PROCESS = 300
_FRAMES, _SIZE, _SEED = 50, (1280, 720), 69
_FELT = np.array([40, 110, 80], np.float32)
_LONGEST_SECONDS = 20  # a slower machine is judged on the frames so far
_PATIENCE_SECONDS = 50

_FAILED = Message(
    "rehearsal_failed",
    "The rehearsal did not finish. Close other programs, and try again.",
    "El ensayo no terminó. Cierra otros programas y prueba otra vez.",
)


@dataclass(frozen=True)
class Capacity:
    """`megabits` and `gigabytes` are what all those `cameras` need of the Wi-Fi and of memory."""

    cameras: int
    megabits: int
    megabits_each: float
    gigabytes: float


def capacity_of(seconds_a_frame: list[float]) -> Capacity:
    """From each process's. The server's part of every table runs on a single core."""
    rates = [1 / one for one in seconds_a_frame]
    most = min(sum(rates) / (_WORKERS_SHARE + _SERVERS_SHARE), max(rates) / _SERVERS_SHARE)
    cameras = math.floor(_MOST_BUSY * most)
    megabytes = cameras * _MEGABYTES_A_CAMERA + (len(rates) + 1) * _MEGABYTES_A_PROCESS
    megabits = math.ceil(cameras * MEGABITS_A_CAMERA)
    return Capacity(cameras, megabits, MEGABITS_A_CAMERA, math.ceil(megabytes / 100) / 10)


def rehearse() -> Capacity:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with ExitStack() as running:
        processes = [start_module(__name__) for _ in range(usual_processes())]
        for process in processes:
            running.callback(end, process)
        try:
            said = [one.communicate(timeout=deadline - time.monotonic())[0] for one in processes]
            return capacity_of(list(map(float, said)))
        except (TimeoutExpired, ValueError) as error:
            raise Conflict(_FAILED) from error


def seconds_a_frame(clock: Callable[[], float] = time.perf_counter) -> float:
    """To decode and follow one, on one thread. Drawing it does not count."""
    cv2.setNumThreads(1)
    rng, table_reader = np.random.default_rng(_SEED), TableReader(threads=1)
    shots = Screenplay(rng, play_game(rng)).shots[:_FRAMES]
    film = Film(rng, classic_look(), plain_surface(rng, _FELT), table_reach(6), _SIZE)
    spent: list[float] = []

    def frames() -> Iterator[tuple[float, Picture]]:
        deadline = time.monotonic() + _LONGEST_SECONDS
        for count, shot in enumerate(shots):
            jpeg, started = jpeg_of(film.frame(shot)), clock()
            picture = pixels_of(jpeg)
            assert picture is not None
            yield count / FRAMES_A_SECOND, picture
            spent.append(clock() - started)
            if time.monotonic() > deadline:
                return

    for _ in follow(frames(), table_reader, PRESETS["parejas"]):
        pass
    return sum(spent) / len(spent)


if __name__ == "__main__":
    leave_ctrl_c_to_the_parent()
    sys.stdout.write(str(seconds_a_frame()))
