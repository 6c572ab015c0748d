from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from harness.pictures import row_of, scene_of
from tranque.datasets.chains import lay_chain, random_style
from tranque.datasets.games import play_game
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Pose, overlap
from tranque.datasets.training_scenes import training_scene
from tranque.models.crops import Pyramid, half_crops
from tranque.scoring.chain import bad_joints
from tranque.scoring.tiles import canonical, full_set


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
