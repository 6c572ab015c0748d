"""A room's screenplay and its film agree with the game that they show."""

from dataclasses import fields, replace
from itertools import pairwise

import numpy as np
import pytest

from harness.films import SHORT_DOMINO, room_hand, room_scene
from harness.sightlines import Sightlines
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.layout import grown_line
from tranque.datasets.films.screenplay import TIDY
from tranque.datasets.films.stage import FRAMES_A_SECOND
from tranque.datasets.games import play_game
from tranque.datasets.pieces import Pose, overlap
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, is_double
from tranque.vision.photos import Photo

PAREJAS = PRESETS["parejas"]
EVERY_HABIT = Habits("shelf", *[True] * (len(fields(Habits)) - 1))


def shot_at(screenplay, seconds):
    return screenplay.shots[round(seconds * FRAMES_A_SECOND)]


def face_up(shot):
    return {canonical(piece.pips) for piece in shot.pieces if piece.pose is Pose.FACE_UP}


@pytest.mark.parametrize("highest", [6, 9])
def test_a_grown_line_is_the_games_chain_and_starts_in_the_middle(highest):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        game = play_game(rng, highest)
        line = grown_line(rng, game, 10, loose=seed % 2)
        assert [canonical(piece.pips) for piece in line] == list(map(canonical, game.chain))
        opening = next(one for one in line if canonical(one.pips) == canonical(game.moves[0].tile))
        assert abs(opening.centre) < 4
        for one, other in pairwise(line):
            assert overlap(one, other, 0.7)
            joints = [
                (abs(here - there), pips == others)
                for here, pips in zip(one.halves, one.pips, strict=True)
                for there, others in zip(other.halves, other.pips, strict=True)
            ]
            assert min(joints)[1] or is_double(one.pips) or is_double(other.pips)


@pytest.mark.parametrize("seed", range(5))
def test_with_every_habit_the_table_shows_the_game_at_the_stated_times(seed):
    scene = room_scene(seed, habits=EVERY_HABIT, untidiness=TIDY)
    play, game = scene.screenplay, scene.game
    assert list(play.played) == [canonical(move.tile) for move in game.moves if move.tile]
    assert 0 < play.dealt < min(play.played.values()) < play.ended < play.revealed < play.shuffled
    assert face_up(shot_at(play, play.ended)) == set(play.played)
    held = {tile for tiles in game.hands.values() for tile in tiles}
    assert face_up(shot_at(play, play.revealed)) == set(play.played) | held
    assert not face_up(play.shots[-1])


@pytest.mark.parametrize(("mount", "pixels"), [("stand", 31), ("shelf", 19), ("fridge", 17)])
def test_a_phone_does_not_zoom(mount, pixels):
    camera = room_scene(1, habits=Habits(mount)).camera
    assert (camera.width, camera.height) == (1920, 1080)
    assert camera.scale == pytest.approx(pixels, rel=0.1)


def test_the_sensors_crop_holds_the_table_at_twice_the_size():
    whole, cut = (room_scene(1, habits=Habits(sensor=sensor)) for sensor in (False, True))
    assert cut.camera.scale == pytest.approx(2 * whole.camera.scale)
    assert cut.camera.width < 2600
    assert all(0 < share < 1 for share in cut.south)


def test_a_shot_looks_the_same_whatever_was_drawn_before():
    habits = replace(EVERY_HABIT, sensor=False, pace=False, redeal=False)
    in_turn, at_once = (room_hand(SHORT_DOMINO, PAREJAS, habits, TIDY) for _ in range(2))
    shots = in_turn.screenplay.shots[:150]
    for shot in shots[::6]:
        in_turn.film.frame(shot)
    apart = np.abs(in_turn.film.frame(shots[-1]).astype(int) - at_once.film.frame(shots[-1]))
    assert (apart > 16).mean() < 1e-4


def test_the_reader_finds_the_chain_where_geometry_puts_it(table_reader):
    arguments = (SHORT_DOMINO, PAREJAS, Habits("stand"), TIDY)
    scene, hand = room_scene(*arguments), room_hand(*arguments, plain=True)
    shot = replace(shot_at(hand.screenplay, hand.screenplay.ended), arms=(), bodies=())
    read = table_reader.read(Photo.of(hand.film.frame(shot)))
    found = {canonical(tile.pips): tile.centre for tile in read.tiles}
    sight = Sightlines(scene.screenplay.shots[:1], scene.camera, 0.35)
    for piece in shot.pieces:
        if piece.pose is Pose.FACE_UP:
            centre = sight.half_frames(piece)[:, :, 2].mean(axis=0)
            assert found[canonical(piece.pips)] == pytest.approx(centre, abs=5)
