from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from harness.pictures import row_of, scene_of
from tranque.datasets.camera import Camera
from tranque.datasets.chains import lay_chain, random_style
from tranque.datasets.games import play_game
from tranque.datasets.hidden_pips import hidden_pips
from tranque.datasets.leftover_scenes import leftover_scene
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Piece, Pose, overlap
from tranque.datasets.render import TileRenderer, solid_of
from tranque.datasets.seated_scenes import seated_scene
from tranque.datasets.training_scenes import training_scene
from tranque.models.crops import Pyramid, half_crops
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.tiles import canonical, full_set


def test_a_seed_gives_one_scene():
    first, again, other = (training_scene(seed) for seed in (5, 5, 6))
    assert np.array_equal(first.picture, again.picture)
    assert np.array_equal(first.frames, again.frames)
    assert not np.array_equal(first.picture, other.picture)


def test_scenes_cover_every_pose_and_count():
    scenes = [training_scene(seed) for seed in range(120)]
    pieces = [piece for scene in scenes for piece in scene.pieces]
    assert {piece.pose for piece in pieces} == set(Pose)
    assert {count for piece in pieces for count in piece.pips} == set(range(13))
    assert all(
        scene.picture.shape == (352, 352, 3) and np.isfinite(scene.frames).all() for scene in scenes
    )


@pytest.mark.parametrize("tilt", [0, 0.8])
def test_labels_sit_on_the_pips_that_they_name(tilt):
    scene = scene_of(
        row_of("0-1 2-3 4-5 6-7 8-9 10-11 12-12"),
        (1200, 500),
        100,
        replace(classic_look(), pip_radius=0.06),
        tilt,
    )
    crops = half_crops(Pyramid(scene.picture), scene.frames.reshape(-1, 2, 3))[:, 10:30, 10:30, 1]
    dark = [
        (cv2.resize(crop, (100, 100), interpolation=cv2.INTER_CUBIC) < 140).astype(np.uint8)
        for crop in crops
    ]
    assert [cv2.connectedComponents(one)[0] - 1 for one in dark] == [
        count for piece in scene.pieces for count in piece.pips
    ]


def test_a_tile_out_of_the_picture_is_not_visible():
    assert scene_of(
        [piece.moved(offset) for piece in row_of("6-6") for offset in (0, 40)]
    ).visible.tolist() == [[1, 1], [0, 0]]


@pytest.mark.parametrize("highest", [6, 9])
def test_games_are_legal(highest):
    for seed in range(60):
        game = play_game(np.random.default_rng(seed), highest)
        held = [tile for hand in game.hands.values() for tile in hand]
        assert not bad_joints(game.chain)
        assert sorted(map(canonical, game.chain + held + game.asleep)) == sorted(full_set(highest))


def test_a_laid_chain_does_not_cross_itself():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        tiles = play_game(rng).chain
        pieces = lay_chain(rng, tiles, random_style(rng, 8 + 8j))
        assert [piece.pips for piece in pieces] == tiles[: len(pieces)]
        assert not any(overlap(first, second, -0.4) for first, second in combinations(pieces, 2))


def test_seated_scenes_have_racks_of_every_kind_and_hidden_pips():
    scenes = [seated_scene(seed, 160) for seed in range(30)]
    standing = [piece for scene in scenes for piece in scene.pieces if piece.standing]
    assert {piece.pose for piece in standing} == {Pose.ON_END, Pose.ON_SIDE}
    assert {(one.lean > 0.2, one.lift > 0) for one in standing} >= {(False, False), (True, True)}
    assert 0.05 < np.concatenate([one.hidden[one.visible > 0] for one in scenes]).mean() < 0.5
    assert np.array_equal(scenes[3].picture, seated_scene(3, 160).picture)


def test_some_leftover_scenes_hide_a_pip_and_some_none():
    scenes = [leftover_scene(seed) for seed in range(20)]
    assert 4 < sum(one.hidden[one.visible > 0.6].any() for one in scenes) < 18
    assert np.array_equal(scenes[3].picture, leftover_scene(3).picture)


def test_a_tile_that_leans_back_by_a_right_angle_is_drawn_as_one_that_lies():
    leaning = solid_of(Piece((6, 1), 0, 1j, Pose.ON_END, lean=np.pi / 2), 0.3)
    lying = solid_of(Piece((6, 1), -1j, -1j), 0.3)
    assert np.allclose(leaning.centre, lying.centre)
    assert np.allclose(leaning.axes[0], lying.axes[0])
    assert np.allclose(leaning.inward, lying.inward)


def test_only_a_half_that_lost_a_pip_is_labelled_hidden():
    camera, look = Camera(400, 200, 50), classic_look()
    clean = np.full((200, 400, 3), 90, np.uint8)
    renderer = TileRenderer(np.random.default_rng(0), clean, camera, look)
    solids = [solid_of(piece, look.thickness) for piece in row_of("5-5 4-4 3-3")]
    renderer.draw(solids)
    final = clean.copy()
    for solid in solids[:2]:
        middle = solid.half_frames(camera)[1, :, 2].round().astype(int).tolist()
        cv2.circle(final, middle, 8, (255, 255, 255), -1)
    hidden = hidden_pips(clean, final, renderer.owner, camera, look, solids, renderer.pip_places)
    assert np.argwhere(hidden).tolist() == [[0, 1]]
