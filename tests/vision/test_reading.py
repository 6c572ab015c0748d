import numpy as np
import pytest

from harness.pictures import DOMINO, NO_DIVIDER, row_of, scene_of, sorted_tiles
from tranque.datasets import groups
from tranque.datasets.chains import ChainStyle, lay_chain
from tranque.datasets.games import play_game
from tranque.datasets.pieces import Piece, unit
from tranque.scoring.game.tiles import flipped, full_set, parse_tiles
from tranque.vision.photos import Photo

RNG = np.random.default_rng


@pytest.fixture
def read(table_reader):
    return lambda pieces, highest=12, **view: table_reader.read(
        Photo.of(scene_of(pieces, **view).picture), highest
    )


def seen(reading):
    return sorted_tiles(tile.pips for tile in reading.tiles)


def reasons(reading):
    return {doubt.reason for doubt in reading.doubts}


def line_of(tiles, **style):
    tiles = parse_tiles(tiles) if isinstance(tiles, str) else tiles
    pieces = lay_chain(RNG(1), tiles, ChainStyle(9 + 7j, **style), -8 - 6j)
    assert len(pieces) == len(tiles)
    return pieces


def assert_chain(reading, pieces):
    tiles = [piece.pips for piece in pieces]
    assert reading.chain in (tiles, [flipped(tile) for tile in reversed(tiles)])


@pytest.mark.parametrize(
    ("width", "size"), [(20, (400, 300)), (20, (4000, 3000)), (60, (800, 600)), (300, (2400, 1000))]
)
def test_tiles_of_any_size(read, width, size):
    reading = read(row_of("6-4 3-0 5-5 2-1"), size=size, width=width)
    assert (seen(reading), reading.sure) == (sorted_tiles("6-4 3-0 5-5 2-1"), True)


@pytest.mark.parametrize("width", [100, 900])
def test_one_tile_that_fills_the_frame(read, width):
    reading = read(
        [Piece((5, 2), 0, 1)], size=(round(width * 2.1), round(width * 1.1)), width=width
    )
    assert (seen(reading), reading.sure, reading.chain) == ([(5, 2)], True, [])


def test_halves_are_reported_in_the_order_of_the_pips_at_any_rotation(read):
    for degrees in range(0, 360, 25):
        heading = unit(np.radians(degrees))
        (tile,) = read([Piece((1, 6), 0, heading)], size=(240, 240)).tiles
        one, six = (complex(*tile.halves[tile.pips.index(count)]) for count in (1, 6))
        assert abs((six - one) / 40 - heading) < 0.15


def test_a_packed_double_twelve_set(read):
    tiles = [full_set(12)[index] for index in RNG(0).permutation(91)]
    reading = read(groups.rows(RNG(0), tiles, 13, 0.01), size=(900, 950), width=55)
    assert (seen(reading), reading.chain, reading.total) == (sorted(tiles), [], 1092)


def test_more_tiles_than_the_limit_are_not_sure(read):
    tiles = [tuple(pips) for pips in RNG(0).integers(0, 7, (260, 2)).tolist()]
    reading = read(groups.rows(RNG(0), tiles, 26, 0.3), size=(1300, 1000), width=34)
    assert (reading.sure, "too_crowded" in reasons(reading)) == (False, True)


def test_backs_and_standing_tiles_are_not_reported(read):
    backs = groups.face_down(groups.moved(groups.rows(RNG(0), [(0, 0)] * 15, 5, 0.02), -6 - 4j))
    rack = groups.moved(groups.rack(RNG(0), parse_tiles("1-1 2-2 3-3 4-4")), 3 + 6j)
    assert seen(read([*row_of("0-0 6-1"), *backs, *rack])) == sorted_tiles("0-0 6-1")


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"gap": 0.0},
        {"gap": 0.35, "wobble": 0.03},
        {"doubles_across": 0},
        {"turning": 0.3, "clearance": 0.2},
    ],
    ids=["plain", "touching", "wide gaps", "doubles in line", "winding"],
)
def test_the_chain_in_order(read, style):
    pieces = line_of(DOMINO[1], **style)
    reading = read(pieces, 6)
    assert_chain(reading, pieces)
    assert (reading.sure, reading.doubts) == (True, ())


def test_a_double_nine_chain_from_a_seat(read):
    pieces = line_of(play_game(RNG(2), 9).chain)
    assert_chain(read(pieces, 9, size=(1400, 900), width=55, tilt=0.8), pieces)


def test_tiles_without_a_divider_are_paired_by_the_game(read):
    pieces = line_of(DOMINO[1], gap=0.01)
    assert_chain(read(pieces, 6, look=NO_DIVIDER), pieces)


def test_a_clear_tile_twice_is_a_doubt_that_leaves_the_reading_sure(read):
    reading = read(row_of("6-4 3-0 4-6"))
    assert (seen(reading), reading.sure, reasons(reading)) == (
        sorted_tiles("6-4 3-0 4-6"),
        True,
        {"tile_twice"},
    )


@pytest.mark.parametrize("chain", ["1-4 4-2 2-6 5-3 3-0 0-1", "1-4 4-2 2-6 6-3 5-0"])
def test_a_misplay_is_shown_and_not_corrected_away(read, chain):
    pieces = line_of(chain)
    reading = read(pieces, 6)
    assert_chain(reading, pieces)
    assert (reading.sure, reasons(reading)) == (True, {"bad_joint"})
    assert reading.doubts[0].at


@pytest.mark.parametrize("centre", [10.6, 11.25])
def test_a_tile_cut_off_by_the_frame(read, centre):
    reading = read([*row_of("6-4 3-0"), Piece((5, 3), centre, 1)])
    assert (reading.sure, reasons(reading)) == (False, {"cut_off"})


def test_a_half_covered_tile_is_not_passed_over(table_reader):
    picture = scene_of([*row_of("6-4 3-0"), Piece((5, 3), 5, 1)]).picture
    picture[250:450, 652:800] = (190, 140, 110)
    assert not table_reader.read(Photo.of(picture)).sure


def test_more_pips_than_the_set_has(read):
    reading = read(row_of("9-4 3-0"), 6)
    assert (reading.sure, max(map(max, seen(reading))) <= 6) == (False, True)
    assert "beyond_the_set" in reasons(reading)


@pytest.mark.parametrize("shape", [(16, 16), (16, 3000), (480, 640)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_picture_of_nothing(table_reader, shape, shade):
    reading = table_reader.read(Photo.of(np.full((*shape, 3), shade, np.uint8)))
    assert (reading.tiles, reading.chain, reasons(reading)) == ((), [], {"no_tiles"})
