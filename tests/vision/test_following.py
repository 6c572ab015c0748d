"""Videos and folders of pictures through the shipped weights, from the deal to the shuffle."""

import json

import pytest

from harness.films import SHORT_DOMINO, filmed_hand
from harness.pictures import row_of, scene_of
from tests.saved_hands import of_kind
from tranque.app.camera.learning.labels import read_labels
from tranque.datasets.films.screenplay import Untidiness
from tranque.datasets.pieces import Piece
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, flipped
from tranque.vision.live.events import ChainChanged, HandEnded
from tranque.vision.live.pipeline import follow

PAREJAS = PRESETS["parejas"]


def test_an_untidy_table_from_a_corner_gives_its_result_and_every_move(table_reader):
    mess = "last_tile_in_the_open thrown_to_the_middle slams camera_sways camera_bumped"
    habits = Untidiness(**dict.fromkeys(mess.split(), True))
    hand = filmed_hand(SHORT_DOMINO, PAREJAS, habits, True, (1600, 1000), (40, 135, 1))
    (ended,) = of_kind(
        HandEnded, follow(hand.frames(), table_reader, PAREJAS, south=hand.film.south)
    )
    assert (ended.result.verdict, ended.result.doubts) == (hand.truth.verdict, ())
    seen, true = (
        [(move.seat, move.tile and canonical(move.tile)) for move in moves]
        for moves in (ended.moves, hand.game.moves)
    )
    assert seen == true


def test_a_tile_that_lies_for_a_second_is_read(table_reader):
    tiles = [(1, 1), (6, 5), (4, 4), (5, 4)]
    bare = scene_of([]).picture
    shots = [bare] * 3
    for tile in tiles:
        shots += [scene_of([Piece(tile, 0, 1)]).picture] * 5 + [bare] * 3
    frames = ((count / 5, shot) for count, shot in enumerate(shots))
    chains = of_kind(ChainChanged, follow(frames, table_reader, PAREJAS))
    assert [canonical(*one.tiles) for one in chains if one.tiles] == list(map(canonical, tiles))


def test_small_likenesses_of_tiles_do_not_hide_the_chain_that_comes_later(table_reader):
    line = [Piece(tile, 2.05 * n - 3, 1) for n, tile in enumerate([(1, 6), (6, 4), (4, 3), (3, 5)])]
    small = scene_of(row_of("5-5 2-3 6-2 4-1"), (240, 90), 18).picture
    shots = [scene_of(line[:count], (1600, 1100), 60).picture.copy() for count in range(5)]
    for shot in shots:
        shot[:90, :240] = small
    frames = ((count / 5, shots[count // 10]) for count in range(50))
    assert len(of_kind(ChainChanged, follow(frames, table_reader, PAREJAS))[-1].tiles) == len(line)


def test_a_branch_is_pointed_out_and_the_chain_goes_on(table_reader):
    line = [Piece(tile, 2.05 * n - 5, 1) for n, tile in enumerate([(1, 6), (6, 4), (4, 3)])]
    branch = Piece((4, 2), line[1].halves[1] + 1.55j, 1j)
    pieces = [*line, branch, Piece((3, 5), 1.15, 1), Piece((5, 2), 3.2, 1)]
    frames = ((n, scene_of(pieces[: n + 1]).picture) for n in range(len(pieces)))
    last = of_kind(ChainChanged, follow(frames, table_reader, PAREJAS, stills=True))[-1]
    assert (len(last.tiles), [doubt.reason for doubt in last.doubts]) == (5, ["branch"])
    assert "2-4" in last.doubts[0].message.en or "4-2" in last.doubts[0].message.en


def test_double_nine_tiles_under_rules_for_double_six_are_read_as_they_are(table_reader):
    tiles = [(0, 7), (7, 8), (8, 4), (4, 9), (9, 2)]
    line = [Piece(tile, 2.05 * n - 4, 1) for n, tile in enumerate(tiles)]
    shots = [scene_of(line[:count]).picture for count in range(len(line) + 1)]
    frames = ((count / 5, shots[count // 7]) for count in range(7 * len(shots)))
    last = of_kind(ChainChanged, follow(frames, table_reader, PAREJAS))[-1]
    assert (last.highest, last.doubts) == (9, ())
    assert sorted(map(canonical, last.tiles)) == sorted(map(canonical, tiles))


def test_tiles_that_only_lie_about_are_no_hand(table_reader):
    picture = scene_of(row_of("6-4 3-2 5-1 2-2 0-3 1-1 6-5 4-4")).picture
    assert (
        of_kind(HandEnded, follow(((n / 5, picture) for n in range(25)), table_reader, PAREJAS))
        == []
    )


def test_the_real_game_has_the_right_chains_and_no_result(table_reader, shared, tmp_path):
    for path in (shared / "photos").glob("no-divider-[01]*"):
        (tmp_path / path.name).symlink_to(path)
    events = list(follow(folder_frames(tmp_path), table_reader, PAREJAS, stills=True))
    assert of_kind(HandEnded, events) == []
    labels = read_labels(shared / "photos")
    for move, seen in zip(range(2, 20), of_kind(ChainChanged, events)[-18:], strict=True):
        true = list(labels[f"no-divider-{move:02}.jpg"].chain)
        assert list(seen.tiles) in (true, [flipped(tile) for tile in reversed(true)])


def test_another_renderers_video(table_reader, shared):
    events = follow(video_frames(shared / "tables" / "game-0.mp4"), table_reader, PAREJAS)
    results = [(one.result.verdict, one.result.sure) for one in of_kind(HandEnded, events)]
    assert results == [(("domino", "them", 11), True), (("tranque", "them", 27), True)]


@pytest.mark.parametrize("name", ["mixed-6.mp4", "middle.mp4"])
def test_a_winning_tile_that_is_never_joined_counts_against_nobody(table_reader, shared, name):
    truth = json.loads((shared / "club" / "truth.json").read_text())["videos"][name]
    frames, rules = video_frames(shared / "club" / name), PRESETS[truth["rules"]]
    results = of_kind(HandEnded, follow(frames, table_reader, rules, south=truth["south"]))
    assert [(*one.result.verdict, one.result.sure) for one in results] == [
        (hand["ending"], hand["winner"], hand["points"], True) for hand in truth["hands"]
    ]
