"""Rendered hands as a camera sees them, with the truth about each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from harness.pictures import FELT
from tranque.datasets.camera import Camera
from tranque.datasets.films.film import Film
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.phone import phone_camera, south_of
from tranque.datasets.films.room_film import RoomFilm
from tranque.datasets.films.room_screenplay import RoomScreenplay
from tranque.datasets.films.screenplay import (
    FRAMES_A_SECOND,
    TIDY,
    Screenplay,
    Untidiness,
    table_reach,
)
from tranque.datasets.games import Game, play_game, play_with_a_cheat
from tranque.datasets.looks import classic_look, random_look
from tranque.datasets.prints import random_print
from tranque.datasets.surfaces import plain_surface, random_surface
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.seats import SEATS, seats_of
from tranque.scoring.game.tiles import canonical

SHORT_DOMINO, SHORT_TRANQUE = 69, 3401  # seeds of games with few moves
# Listed here, so that a new preset changes no seed's film.
_IN_TURN = ("parejas", "cubano", "sfda", "dominicano", "puertorriqueno")


@dataclass(frozen=True)
class FilmedHand:
    rules: Rules
    untidiness: Untidiness
    truth: Result
    screenplay: Screenplay
    make_film: Callable[[], Film | RoomFilm]
    game: Game

    @cached_property
    def film(self):
        """Nothing is drawn until this is asked for."""
        return self.make_film()

    def frames(self):
        for count, shot in enumerate(self.screenplay.shots):
            yield count / FRAMES_A_SECOND, self.film.frame(shot)


@dataclass(frozen=True)
class RoomScene:
    """A hand in a room, and the phone that watches it. Nothing is drawn yet."""

    rules: Rules
    untidiness: Untidiness
    habits: Habits
    truth: Result
    screenplay: RoomScreenplay
    camera: Camera
    south: tuple[float, float]
    game: Game


def rules_of(seed, preset=None, players=()):
    """Without a `preset` five take turns, and so do the numbers of `players`."""
    rules = PRESETS[preset or _IN_TURN[seed % len(_IN_TURN)]]
    return rules.with_options({"players": players[seed % len(players)]}) if players else rules


def _played(rng, seed, rules, cheat):
    """The rules, the game, its result, and what is filmed.

    That is the game, its losers and those whose tiles do not count, all by their chairs.
    """
    rules = rules or rules_of(seed)
    game = (play_with_a_cheat if cheat else play_game)(
        rng, rules.set, rules.direction, seats=rules.seats, draw=rules.draws
    )
    said = {"opener": game.opener, "last": game.last.seat, "last_tile": canonical(game.last.tile)}
    truth = score_position(Position(game.hands, game.chain, **said), rules)
    winners = seats_of(truth.hand.winner) if truth.hand.winner else rules.seats
    losers = [seat for seat in rules.seats if seat not in winners]
    uncounted = winners if truth.hand.ending == "domino" and rules.count != "all" else ()
    chairs = chairs_of(seed, rules)
    seated = ([chairs[seat] for seat in some] for some in (losers, uncounted))
    return rules, game, truth, (game.seated_at(chairs), *seated)


def chairs_of(seed, rules):
    """Where each seat is. With fewer than four players any chair but south's may be empty."""
    others = np.random.default_rng([seed, 3]).permutation([1, 2, 3])[: len(rules.seats) - 1]
    return {seat: SEATS[n] for seat, n in zip(rules.seats, [0, *sorted(others)], strict=True)}


def room_scene(seed, rules=None, habits=None, untidiness=None):
    """By default a quarter of the hands have each habit, and an eighth each kind of untidiness."""
    rng = np.random.default_rng(seed)
    rules, game, truth, (filmed, *roles) = _played(rng, seed, rules, cheat=False)
    habits = habits or Habits.at_random(rng)
    untidiness = untidiness or Untidiness.at_random(rng, 1 / 8)
    screenplay = RoomScreenplay(rng, filmed, habits, untidiness, *roles)
    camera = phone_camera(rng, habits, screenplay.edge)
    south = south_of(camera, screenplay.edge, complex(*rng.normal(0, 1, 2)))
    return RoomScene(rules, untidiness, habits, truth, screenplay, camera, south, game)


def _set_and_cloth(rng, plain):
    look = classic_look() if plain else random_look(rng)
    surface = plain_surface(rng, FELT) if plain else random_surface(rng)
    if not plain and rng.random() < 0.4:
        look = replace(look, back_print=random_print(rng, look.back))
    return look, surface


def room_hand(seed, rules=None, habits=None, untidiness=None, plain=False):
    """The film of that seed's `room_scene`. `plain` is as in `filmed_hand`."""
    scene, rng = room_scene(seed, rules, habits, untidiness), np.random.default_rng([seed, 2])
    play = scene.screenplay

    def film():
        look, surface = _set_and_cloth(rng, plain)
        return RoomFilm(rng, look, surface, play, scene.camera, scene.habits, scene.south)

    return FilmedHand(scene.rules, scene.untidiness, scene.truth, play, film, scene.game)


def filmed_hand(
    seed, rules=None, untidiness=None, plain=False, size=(1920, 1080), view=None, cheat=False
):
    """Five presets take turns. `plain` is ivory on felt, in place of any set on any table.

    `view` is the camera's tilt, yaw and aim. By default it may stand anywhere.
    A `cheat` passes once with a tile that fits.
    """
    rng = np.random.default_rng(seed)
    rules, game, truth, (filmed, *roles) = _played(rng, seed, rules, cheat)
    untidiness = untidiness or Untidiness.at_random(rng)
    screenplay = Screenplay(rng, filmed, untidiness, *roles)

    def film():
        look, surface = _set_and_cloth(rng, plain)
        seen = view or (rng.uniform(0, 50), rng.uniform(0, 360), complex(*rng.uniform(-2, 2, 2)))
        pool = screenplay.pool if rules.draws else ()
        return Film(rng, look, surface, table_reach(rules.set), size, *seen, pool=pool)

    return FilmedHand(rules, untidiness, truth, screenplay, film, game)


def plain_hand(seed, rules=PRESETS["parejas"], untidiness=TIDY, view=(5, 0, 0)):
    return filmed_hand(seed, rules, untidiness, plain=True, size=(1024, 928), view=view)


def write_video(path, frames, rate=FRAMES_A_SECOND):
    writer = None
    for frame in frames:
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        writer = writer or cv2.VideoWriter(
            str(path), cv2.CAP_FFMPEG, codec, rate, frame.shape[1::-1]
        )
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()
    return path
