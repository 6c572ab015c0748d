"""What a fixed camera's reader leaves out, and that it still finds every tile."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.pictures import BLACK, WHITE, row_of, scene_of, sorted_tiles
from tranque.datasets.looks import classic_look
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.reread import IncrementalReader
from tranque.vision.live.frames.view import TableArea
from tranque.vision.table_reader import TableReader

TILES = "6-4 3-2 5-5 1-4 2-6"
DARK_SET = replace(classic_look(), body=BLACK, pip_colours=[WHITE] * 13, divider_colour=WHITE)
CORNERS = np.array([[0, 0], [900, 0], [900, 700], [0, 700]])
TABLE = TableArea((900, 700), CORNERS, CORNERS, 40)


class Camera:
    def __init__(self, monkeypatch):
        networks = TableReader(threads=1)
        self.gate, self.reader, self.time = MotionGate(), IncrementalReader(networks), 0
        self.searches, detect = [], networks.detector.detect
        monkeypatch.setattr(
            networks.detector, "detect", lambda part: self.searches.append(1) or detect(part)
        )

    def sees(self, picture):
        for _ in range(7):
            self.time += 0.2
            if view := self.gate.see(self.time, picture):
                self.reading = self.reader.read(view, 6, TABLE)
        return sorted_tiles(tile.pips for tile in self.reading.tiles)


@pytest.fixture
def camera(monkeypatch):
    return Camera(monkeypatch)


def table(tiles, look=None):
    return scene_of(row_of(TILES)[:tiles], look=look).picture


def with_a_sleeve(picture, left):
    picture = picture.copy()
    picture[560:, left : left + 120] = (190, 40, 60)
    picture[560::9, left : left + 120] = 20
    return picture


def test_a_change_of_another_colour_is_not_searched(camera):
    camera.sees(table(3))
    camera.searches.clear()
    assert camera.sees(with_a_sleeve(table(3), 100)) == sorted_tiles(parse_tiles(TILES)[:3])
    assert not camera.searches


@pytest.mark.parametrize("light", [(0.4, 0.4, 0.4), (1, 0.75, 0.5)], ids=["dimmed", "warmer"])
def test_a_tile_is_read_at_once_after_the_light_has_changed(camera, light):
    camera.sees(table(4))
    camera.sees(with_a_sleeve(table(4), 100))
    relit = cv2.multiply(with_a_sleeve(table(5), 100), (*light, 0))
    assert camera.sees(relit) == sorted_tiles(parse_tiles(TILES))


def test_a_tile_of_another_set_is_found_in_the_end(camera):
    camera.sees(table(4))
    dark = table(5, DARK_SET)
    both = np.where(cv2.absdiff(dark, table(4, DARK_SET)).any(axis=2)[..., None], dark, table(4))
    camera.sees(both)
    camera.time += 12
    assert camera.sees(with_a_sleeve(both, 100)) == sorted_tiles(parse_tiles(TILES))
