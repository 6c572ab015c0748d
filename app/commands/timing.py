"""The jobs that `tranque bench` times, on rendered 1080p pictures."""

import copy
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from tranque.app.store.files.album import as_jpeg
from tranque.datasets import groups
from tranque.datasets.films.film import Film
from tranque.datasets.films.screenplay import FRAMES_A_SECOND, Screenplay, Shot, table_reach
from tranque.datasets.games import play_game, shuffled_set
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Pose
from tranque.datasets.surfaces import flowered_cloth, plain_surface
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.reread import IncrementalReader
from tranque.vision.photos import Photo, decode_photo
from tranque.vision.table_reader import TableReader

Job = Callable[[], object]

_SIZE = (1920, 1080)
_FELT = np.array([40, 110, 80], np.float32)


def median_seconds(jobs: dict[str, Job], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a busy moment slows them all alike. One round warms up."""
    spent: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            spent[name].append(time.perf_counter() - started)
    return {name: statistics.median(times[1:]) for name, times in spent.items()}


class Workload:
    def __init__(self, table_reader: TableReader) -> None:
        self._table_reader, self._rng = table_reader, np.random.default_rng(1)
        surface = plain_surface(self._rng, _FELT)
        self._film = Film(self._rng, classic_look(), surface, table_reach(6), _SIZE)
        self._play = Screenplay(self._rng, play_game(self._rng))
        self._reveal = self._play.shots[round(self._play.revealed * FRAMES_A_SECOND)]
        self.table = self._film.frame(self._reveal)

    def jobs(self) -> dict[str, Job]:
        """The move is the hand's last, when the chain is longest."""
        gate, reader = MotionGate(), IncrementalReader(self._table_reader)
        after = self._play.shots[round(self._play.ended * FRAMES_A_SECOND) + 3]
        played = [piece for piece in after.pieces if piece.pose is Pose.FACE_UP]
        before = Shot(tuple(piece for piece in after.pieces if piece is not played[-1]))
        frames = enumerate(map(self._film.frame, (before, after, after)))
        first, _, move = (gate.see(*frame) for frame in frames)
        whole, jpeg = MotionGate().see(0, self.table), as_jpeg(self.table)
        cloth = Film(self._rng, classic_look(), flowered_cloth(self._rng), table_reach(6), _SIZE)
        patterned = MotionGate().see(0, cloth.frame(self._reveal))
        assert patterned
        assert first
        assert move
        assert whole
        reader.read(first, 6)
        return {
            "whole table, fixed camera": lambda: copy.copy(reader).read(whole, 6),
            "whole table, patterned cloth": lambda: copy.copy(reader).read(patterned, 6),
            "one move, fixed camera": lambda: copy.copy(reader).read(move, 6),
            "unknown photo, with decoding": self.photo(jpeg),
        }

    def photo(self, content: bytes) -> Job:
        return lambda: self._table_reader.read(decode_photo(content))

    def crowds(self) -> dict[str, Job]:
        """A quarter of a double-six set, then whole sets up to double twelve."""
        jobs: dict[str, Job] = {}
        for count, highest in ((7, 6), (28, 6), (55, 9), (91, 12)):
            pieces = groups.rows(self._rng, shuffled_set(self._rng, highest)[:count], 13, 0.4)
            photo = Photo.of(self._film.frame(Shot(tuple(pieces))))
            jobs[f"photo of {count} tiles"] = partial(self._table_reader.read, photo)
        return jobs
