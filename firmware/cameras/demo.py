"""A rendered game, filmed as a camera would film it."""

from collections.abc import Iterator

import numpy as np

from tranque.arrays import Picture
from tranque.datasets.films.film import Film
from tranque.datasets.films.screenplay import Screenplay, table_reach
from tranque.datasets.games import play_game
from tranque.datasets.looks import classic_look
from tranque.datasets.surfaces import plain_surface
from tranque.firmware.cameras.camera import Pace

_FELT = np.array([40, 110, 80], np.float32)
_SIZE = (1280, 1024)


def demo_frames(seed: int = 0) -> Iterator[Picture]:
    """Double six, hand after hand, without end."""
    rng = np.random.default_rng(seed)
    film = Film(rng, classic_look(), plain_surface(rng, _FELT), table_reach(6), _SIZE)
    while True:
        yield from map(film.frame, Screenplay(rng, play_game(rng)).shots)


class DemoCamera:
    def __init__(self) -> None:
        self._frames, self._pace = demo_frames(), Pace()

    def read(self) -> Picture:
        self._pace.wait()
        return next(self._frames)

    def close(self) -> None:
        self._frames = iter(())
