"""Tiles that stand, lean in a rack or are held, and pips under a thumb or in glare."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.pictures import rack_of, row_of, scene_of, seen_from_a_seat, sorted_tiles
from tranque.datasets.camera import Camera
from tranque.datasets.chains import ChainStyle, lay_chain
from tranque.datasets.fingers import Rod, Skin
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Piece, Pose
from tranque.datasets.racks import Support
from tranque.datasets.surfaces import plain_surface
from tranque.models.crops import Pyramid
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.detect.halves import read_halves
from tranque.vision.detect.search import find_boxes
from tranque.vision.photos import Photo, decode_photo
from tranque.vision.table_reader import attempt

CHAIN = "6-4 4-4 4-1 1-3 3-5 5-2"
HAND = "6-6 6-2 2-3 3-4"  # end to end, they match
WHITE = np.full(3, 250, np.float32)


def chain():
    return lay_chain(np.random.default_rng(0), parse_tiles(CHAIN), ChainStyle(9 + 7j), -5 - 3j)


def names(tiles):
    return sorted_tiles(tile.pips for tile in tiles)


def as_in_video(table_reader, picture, highest=6):
    pyramid = Pyramid(picture)
    boxes = find_boxes(table_reader.detector, pyramid)
    halves = read_halves(table_reader.reader, pyramid, boxes)
    return attempt(pyramid, boxes, halves, picture.shape[1::-1], highest).reading


def with_a_rack_that_matches(lying):
    """On its long side and facing the camera, as a player who sorts their tiles has it."""
    return scene_of([*lying, *on_edge_in_a_line()], (800, 560), 36, tilt=0.85).picture


def on_edge_in_a_line():
    tiles = enumerate(parse_tiles(HAND))
    return [Piece(tile, 3 - 2.03 * n + 3j, 1j, Pose.ON_SIDE) for n, tile in tiles]


@pytest.mark.parametrize("turn", [0, 0.6])
@pytest.mark.parametrize("support", Support)
def test_a_players_own_tiles_are_left_out_of_a_photo_of_the_table(table_reader, support, turn):
    scene = seen_from_a_seat(chain(), [rack_of(HAND, support, 4j, turn, seed=3)])
    reading = table_reader.read(Photo.of(scene.picture), 6)
    assert (names(reading.tiles), len(reading.chain)) == (sorted_tiles(CHAIN), 6)
    assert len(reading.ignored) >= 3


def test_in_video_a_rack_is_no_chain_and_keeps_its_pips_as_private_evidence(table_reader):
    reading = as_in_video(table_reader, with_a_rack_that_matches([]))
    assert (reading.tiles, reading.links, names(reading.ignored)) == ((), (), sorted_tiles(HAND))
    assert all(tuple(one.odds.argmax(axis=1)) == one.pips for one in reading.ignored)


def test_a_rack_that_matches_further_than_the_line_of_play_does_not_take_its_place(table_reader):
    reading = as_in_video(table_reader, with_a_rack_that_matches(chain()[:2]))
    assert (names(reading.tiles), len(reading.chain)) == (sorted_tiles("6-4 4-4"), 2)


def test_tiles_that_are_stood_up_to_be_counted_are_read_and_make_no_chain(table_reader):
    reading = table_reader.read(Photo.of(with_a_rack_that_matches([])), 6)
    assert (names(reading.tiles), reading.chain, reading.sure) == (sorted_tiles(HAND), [], True)


def test_more_that_stand_than_lie_with_no_chain_is_a_doubt(table_reader):
    reading = table_reader.read(Photo.of(with_a_rack_that_matches(chain()[:1])), 6)
    assert (reading.sure, {one.reason for one in reading.doubts}) == (False, {"may_be_standing"})


def test_a_chain_in_a_picture_that_is_upside_down_still_lies(table_reader):
    picture = seen_from_a_seat(chain(), [], tilt=0.7).picture[::-1, ::-1].copy()
    assert len(as_in_video(table_reader, picture).chain) == 6


@pytest.mark.parametrize("tile", ["4-5", "0-3"])
def test_a_thumb_over_a_half_is_a_doubt_at_its_place(table_reader, tile):
    pieces = row_of(f"6-4 3-2 {tile}")
    scene, camera = scene_of(pieces, (500, 400), 60), Camera(500, 400, 60, 60)
    picture, half = scene.picture.copy(), max(pieces[2].halves, key=lambda at: at.imag)
    tip = np.array([half.real, half.imag + 0.15, 0.4])
    skin = Skin(np.random.default_rng(1), picture, np.zeros(picture.shape[:2]), camera)
    skin.paint([Rod(tip, tip + np.array([2, 4, 0]), 0.45, nail=True)])
    reading = table_reader.read(Photo.of(picture), 9)
    assert not reading.sure
    assert all(abs(doubt.at[0] - camera.project(tip)[0]) < 45 for doubt in reading.doubts)


@pytest.mark.parametrize("body", [None, WHITE * 0.93], ids=["ivory", "white"])
@pytest.mark.parametrize("pips", [1, 5, 7, 9])
def test_glare_on_the_middle_pip_spreads_the_odds_that_video_reads(table_reader, pips, body):
    look = classic_look() if body is None else replace(classic_look(), body=body)
    scene = scene_of([Piece((pips, 2), 0, 1), Piece((6, 3), 2j, 1)], (300, 300), 40, look)
    y, x = np.mgrid[:300, :300] - scene.frames[0, 0, ::-1, 2][:, None, None]
    glare = 420 * np.exp(-((np.hypot(x, y) / 7) ** 3))
    picture = (scene.picture + glare[..., None]).clip(0, 255).astype(np.uint8)
    tile = min(as_in_video(table_reader, picture, 9).tiles, key=lambda one: one.centre[1])
    assert np.exp(tile.odds[tile.halves[:, 0].argmin(), pips]) > 0.05
    photo = table_reader.read(Photo.of(picture), 9)
    assert not photo.sure or photo.total == pips + 11


def test_a_tile_that_moved_is_not_read_wrong_while_sure(table_reader):
    scene = scene_of(row_of("6-4 3-2 9-7", 1), (400, 300), 40)
    picture = scene.picture.copy()
    picture[:, 240:] = cv2.blur(picture, (17, 17))[:, 240:]
    assert not table_reader.read(Photo.of(picture), 9).sure


def test_a_soft_picture_of_many_pips_is_sure(table_reader):
    picture = scene_of(row_of("9-8 12-7 8-6 10-9"), (400, 240), 48).picture
    reading = table_reader.read(Photo.of(cv2.GaussianBlur(picture, (0, 0), 2)))
    assert (reading.total, reading.sure) == (69, True)


def test_a_pale_table_that_is_white_in_places_hides_no_tile(table_reader):
    surface = plain_surface(np.random.default_rng(0), WHITE * 0.96)
    picture = scene_of(row_of("6-4 3-2"), (500, 300), 40, surface=surface).picture.copy()
    cv2.circle(picture, (365, 150), 50, (255, 255, 255), -1)
    assert table_reader.read(Photo.of(picture)).sure


@pytest.mark.parametrize(
    ("name", "highest", "in_the_chain", "counted"),
    [
        ("thumb-over-tile", 6, 0, 6),
        ("standing-as-chain", 12, 0, 3),
        ("rack", 6, 9, 9),
        ("dominican-table", 6, 16, 16),
        ("double-nine-game", 9, 9, 10),
    ],
)
def test_real_photos_of_games(table_reader, shared, name, highest, in_the_chain, counted):
    reading = table_reader.read(
        decode_photo((shared / "hard" / f"{name}.jpg").read_bytes()), highest
    )
    assert (len(reading.chain), len(reading.tiles), reading.sure) == (in_the_chain, counted, False)
