"""What looks like a tile and is none, and tiles that are partly hidden."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.pictures import row_of, scene_of, sorted_tiles
from tranque.datasets import groups
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Piece, Pose, unit
from tranque.datasets.prints import random_print
from tranque.datasets.surfaces import slats
from tranque.vision.photos import Photo, decode_photo

FOUR = "6-4 3-2 5-1 2-2"


def read(table_reader, picture):
    reading = table_reader.read(Photo.of(picture))
    return sorted_tiles(tile.pips for tile in reading.tiles), reading.sure


@pytest.mark.parametrize("seed", range(6))
def test_backs_with_a_flag_or_a_brand(table_reader, seed):
    look = classic_look()
    look = replace(look, back_print=random_print(np.random.default_rng(seed), look.back))
    backs = groups.moved(groups.face_down(row_of("1-1 1-2 1-3 1-4 1-6")), 3j)
    picture = scene_of(row_of(FOUR) + backs, width=60, look=look).picture
    assert read(table_reader, picture)[0] == sorted_tiles(FOUR)


def test_tiles_that_stand_and_face_the_camera(table_reader):
    standing = [Piece(tile, x - 3j, 1j, Pose.ON_END) for tile, x in [((5, 5), -1), ((6, 1), 1)]]
    picture = scene_of(row_of(FOUR) + standing, width=70, tilt=0.8).picture
    assert read(table_reader, picture)[0] == sorted_tiles(FOUR)


def test_a_picture_of_a_tile_on_a_lid(table_reader):
    tiles = f"{FOUR} 0-4 6-3 1-3"
    picture = scene_of(row_of(tiles), width=60).picture.copy()
    printed = scene_of([Piece((5, 5), 0, 1)], (130, 70), 60).picture
    slanted = np.array([[0.7, 0.35, 600], [0, 0.6, 60]])
    cv2.warpAffine(printed, slanted, (900, 700), picture, borderMode=cv2.BORDER_TRANSPARENT)
    assert read(table_reader, picture)[0] == sorted_tiles(tiles)


@pytest.mark.parametrize("seed", range(3))
def test_one_large_tile_among_slats(table_reader, seed):
    surface = slats(np.random.default_rng(seed))
    picture = scene_of([Piece((4, 3), 0, unit(0.4))], (1600, 1200), 300, surface=surface).picture
    assert read(table_reader, picture)[0] == sorted_tiles("4-3")


@pytest.mark.parametrize("colour", [(200, 150, 120), (255, 255, 255)], ids=["finger", "glare"])
def test_a_half_that_is_hidden_is_a_doubt_at_its_place(table_reader, colour):
    scene = scene_of(row_of(FOUR), width=60)
    picture, centre = scene.picture.copy(), scene.frames[0, 0, :, 2]
    cv2.circle(picture, centre.round().astype(int).tolist(), 38, colour, -1)
    places = [doubt.at for doubt in table_reader.read(Photo.of(picture)).doubts if doubt.at]
    assert np.linalg.norm(places - centre, axis=1).min() < 90


@pytest.mark.parametrize(
    ("name", "count", "pips"),
    [("slats", 1, 7), ("standing", 3, 20), ("lid", 7, 41), ("printed-backs", 7, 57)],
)
def test_real_photos(table_reader, shared, name, count, pips):
    reading = table_reader.read(decode_photo((shared / "hard" / f"{name}.jpg").read_bytes()))
    assert (len(reading.tiles), reading.total, reading.sure) == (count, pips, True)
