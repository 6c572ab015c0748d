"""A phone's frames on their way to the gate, on a clock that the test moves."""

import random

import cv2
import numpy as np
import pytest

from harness.phones import jpeg
from tranque.firmware.cameras.phone import PhoneCamera
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox
from tranque.firmware.cameras.phone_turns import turned, turned_point
from tranque.scoring.messages import Conflict
from tranque.vision.live.frames.gate import MotionGate

START = 5000
CORNERS = [(130, 30), (350, 30), (420, 250), (60, 250)]


class Link:
    """Frames are numbered by their time on the sender's clock, in fifths of a second."""

    def __init__(self):
        self.now, self.given = START, []
        self.inbox = FrameInbox(lambda: self.now)

    def send(self, step, sender="", **parts):
        self.inbox.put(Frame(step / 5, **(parts or {"whole": b"%d" % step})), sender)
        self.wait(0)

    def wait(self, seconds):
        for part in [0] + [0.05] * round(seconds / 0.05):
            self.now += part
            while frame := self.inbox.take(0):
                self.given.append(frame)

    def live(self, steps, sender=""):
        for step in steps:
            self.send(step, sender)
            self.wait(0.2)

    @property
    def steps(self):
        """What the gate sees at each moment. None is a repeat."""
        return [int(frame.whole) if frame.whole else None for frame in self.given]

    @property
    def spacing(self):
        return np.diff([frame.time for frame in self.given])


@pytest.fixture
def link():
    return Link()


def test_frames_keep_their_own_spacing_through_jitter_and_at_any_speed(link):
    chance = random.Random(1)
    for step in range(50):
        link.wait(max(START + step / 5 + chance.choice([0, 0.1, 0.2]) - link.now, 0))
        link.send(step)
    for step in range(50, 200):
        link.send(step)
    assert link.steps == list(range(200))
    assert link.spacing == pytest.approx(0.2)


@pytest.mark.parametrize("waited", [0, 2.8])
def test_a_sender_of_changes_is_at_rest_between_them(link, waited):
    link.live(range(3))
    link.wait(waited)
    link.send(17)
    assert link.steps == [0, 1, 2, *[None] * 14, 17]
    assert link.spacing == pytest.approx(0.2)


def test_time_passes_in_a_silence_for_as_long_as_a_result_may_need(link):
    link.live(range(3))
    link.wait(0.8)
    assert link.steps[3:] == [None] * 3
    link.wait(600)
    assert 7.5 < link.given[-1].time - link.given[2].time < 8.5


@pytest.mark.parametrize("before", [10, 0], ids=["lost Wi-Fi", "a restart"])
def test_a_backlog_follows_a_cut_whole_and_the_clocks_meet_again(link, before):
    link.live(range(before))
    link.wait(20)
    for step in range(10, 110):
        link.send(step)
    assert link.steps[-100:] == list(range(10, 110))
    assert link.spacing.min() > 0.185
    assert all(frame.early for frame in link.given[-90:])
    link.live(range(110, 2200))
    assert not link.given[-1].early
    assert link.steps[-2090:] == list(range(110, 2200))
    assert link.given[-1].time == pytest.approx(link.now, abs=0.3)


@pytest.mark.parametrize("next_step", [0, 10**13])
def test_a_clock_that_starts_again_or_leaps_goes_on_from_now(link, next_step):
    link.live(range(100, 110))
    link.wait(40)
    link.live([next_step, next_step + 1])
    assert link.steps[-2:] == [next_step, next_step + 1]
    assert link.spacing.min() > 0
    assert len(link.given) < 200
    assert link.given[-1].time == pytest.approx(link.now, abs=0.5)


def test_a_repeated_or_overtaken_frame_counts_once(link):
    for step in (0, 1, 1, 3, 2, 4):
        link.send(step)
    assert link.steps == [0, 1, None, 3, 4]


def test_of_thirty_frames_a_second_five_are_kept_and_so_is_the_last(link):
    for count in range(63):
        link.inbox.put(Frame(count / 30, b"%d" % count))
    link.wait(4)
    kept = [step for step in link.steps if step is not None]
    assert len(kept) == 12
    assert kept[-1] == 62


def test_the_newer_phone_wins_until_it_is_gone(link):
    link.live(range(3), "old")
    link.live(range(900, 903), "new")
    with pytest.raises(Conflict, match="Another phone"):
        link.send(3, "old")
    assert link.steps == [0, 1, 2, 900, 901, 902]
    link.wait(11)
    link.send(60, "old")
    assert link.steps[-1] == 60


def test_a_whole_frame_is_asked_for_at_first_and_when_one_at_rest_was_lost(link):
    link.send(0, small=b"arm")
    assert link.inbox.needs_whole
    assert not link.given
    link.send(1)
    link.send(2, small=b"arm")
    assert not link.inbox.needs_whole
    link.send(3, small=b"")
    assert link.inbox.needs_whole


def scene(tiles=(), seed=0):
    picture = np.full((270, 480, 3), (90, 70, 50), np.uint8)
    cv2.fillConvexPoly(picture, np.array(CORNERS), (30, 100, 70))
    for x, y in np.random.default_rng(seed).integers((160, 60), (320, 200), (12, 2)).tolist():
        picture[y : y + 8, x : x + 16] = 235
    for x, y in tiles:
        picture[y : y + 16, x : x + 8] = 235
    return picture


def shots_of(link, camera, *frames, sender=""):
    shots = []
    for whole, small, *turns in frames:
        link.now += 0.2
        parts = (b"" if one is None else jpeg(one) for one in (whole, small))
        link.inbox.put(Frame(link.now, *parts, *turns), sender)
        shots.append(camera.shot(0))
    return shots


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_that_turns_is_turned_back_also_after_a_restart(link, turns):
    camera, later = PhoneCamera(link.inbox), scene([(200, 220)])
    frames = [(scene(), None), (np.zeros_like(later), None), (turned(later, turns), None)]
    assert cv2.PSNR(shots_of(link, camera, *frames)[-1].picture, later) > 28
    told = link.inbox.turns
    assert turned_point(turned_point((0.2, 0.9), turns), told) == pytest.approx((0.2, 0.9))
    camera.close()
    (shot,) = shots_of(link, PhoneCamera(link.inbox), (turned(later, turns), None, told))
    assert cv2.PSNR(shot.picture, later) > 28


def test_a_point_turns_with_its_picture():
    picture = np.zeros((10, 20, 3), np.uint8)
    picture[8, 3] = 255
    x, y = turned_point((3.5 / 20, 8.5 / 10), 1)
    assert turned(picture, 1)[int(20 * y), int(10 * x)].all()


def test_a_shuffle_or_another_view_is_not_taken_for_a_turn(link):
    camera = PhoneCamera(link.inbox)
    upright = cv2.resize(scene(seed=9)[:, 165:315], (270, 480))
    for picture in [*(scene(seed=seed) for seed in range(8)), upright]:
        shots_of(link, camera, (picture, None))
        assert link.inbox.turns == 0


def test_a_small_frame_shows_motion_and_only_a_whole_one_is_read(link):
    before, after = scene(), scene([(200, 220)])
    large = [cv2.resize(one, None, fx=2, fy=2) for one in (before, after)]
    frames = [(large[0], before), *[(None, after)] * 5, (large[1], after)]
    gate, shots = MotionGate(), shots_of(link, PhoneCamera(link.inbox), *frames)
    views = [gate.see(one.time, one.picture, small=one.small, parts=one.parts) for one in shots]
    assert [bool(view) for view in views] == [True, *[False] * 5, True]
    assert len(views[-1].recent) == 7
    assert views[-1].picture[456, 408].min() > 200


@pytest.mark.parametrize("size", [(32, 32), (128, 32), (33, 131)])
def test_the_least_frames_pass_the_gate(link, size):
    pictures = [cv2.resize(scene(seed=n // 4), size) for n in range(8)]
    gate, shots = (
        MotionGate(),
        shots_of(link, PhoneCamera(link.inbox), *((one, None) for one in pictures)),
    )
    assert sum(bool(gate.see(one.time, one.picture)) for one in shots) >= 1


def test_the_camera_is_gone_after_ten_silent_seconds_and_back_with_a_frame(link):
    camera = PhoneCamera(link.inbox)
    assert camera.status == ("starting", None)
    shots_of(link, camera, (scene(), None))
    link.now += 10.1
    assert camera.status[1].code == "phone_silent"
    shots_of(link, camera, (None, None))
    assert camera.status == ("watching", None)
