import queue
import threading
import time
from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.films import SHORT_TRANQUE, plain_hand
from tests.app.sightings import ended
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.recording import FileCamera
from tranque.firmware.reading_turns import ReadingTurns, Urgency
from tranque.firmware.watchdog import Shot
from tranque.scoring.game.rules import Rules
from tranque.vision.live.events import HandEnded, Passed
from tranque.vision.live.frames.backlog import MOST_VIEWS, Backlog
from tranque.vision.live.frames.reread import IncrementalReader
from tranque.vision.live.frames.view import View


def test_in_real_time_a_reader_slowed_eight_times_still_gets_the_reveal(
    table_reader, tranque_video, monkeypatch
):
    hand, events, read = plain_hand(SHORT_TRANQUE), queue.Queue(), IncrementalReader.read

    def slowly(*arguments):
        started = time.thread_time()
        reading = read(*arguments)
        time.sleep(7 * (time.thread_time() - started))
        return reading

    monkeypatch.setattr(IncrementalReader, "read", slowly)
    worker = CameraWorker(
        lambda: FileCamera(tranque_video), table_reader, Aim(hand.rules), events.put
    )
    try:
        told = iter(lambda: events.get(timeout=120), None)
        ended = next(event for event in told if isinstance(event, HandEnded) and event.final)
    finally:
        worker.stop()
    assert (ended.result.verdict, ended.result.sure) == (hand.truth.verdict, True)


def test_a_tracker_that_fails_is_reported_as_the_next_counts_its_hands_from_one(
    table_reader, monkeypatch
):
    class Still:
        frames = iter([np.zeros((360, 640, 3), np.uint8)])

        def read(self):
            return next(self.frames, None)

        def close(self):
            pass

    monkeypatch.setattr(IncrementalReader, "read", lambda *_: 1 / 0)
    reported = threading.Event()
    worker = CameraWorker(
        Still, table_reader, Aim(Rules()), lambda _: None, start_over=reported.set
    )
    try:
        assert reported.wait(60)
    finally:
        worker.stop()


def test_a_full_backlog_keeps_the_last_view_before_the_shuffle():
    backlog, picture = Backlog(), np.zeros((30, 30, 3), np.uint8)
    for second in range(60):
        changed = np.zeros((30, 30), bool)
        changed[second if second < 30 else slice(None)] = True
        backlog.put(View(second, picture, picture, changed, upheaval=second >= 30))
        assert len(backlog) <= MOST_VIEWS
    kept = list(iter(lambda: backlog.take(0), None))
    assert [view.time for view in kept][-2:] == [29, 59]
    assert np.logical_or.reduce([view.changed for view in kept[:-1]]).all()


@pytest.mark.parametrize(("read_one_in", "sure"), [(2, True), (6, False)])
def test_a_result_is_asked_about_if_most_of_its_views_went_unread(read_one_in, sure):
    backlog, picture = Backlog(), np.zeros((30, 30, 3), np.uint8)
    for tenth in range(600):
        backlog.put(View(tenth / 10, picture, picture, np.ones((30, 30), bool)))
        if tenth % read_one_in == 0:
            backlog.take(0)
    hand = backlog.checked(replace(ended(), time=60, last_move_at=55))
    passed = backlog.checked(Passed(60, "all", "east", True, 55))
    assert (hand.result.verdict, hand.result.sure, passed.sure) == (
        ended().result.verdict,
        sure,
        sure,
    )


def test_a_phones_frames_wait_while_another_table_is_read(table_reader):
    """Each picture differs from the last and then rests, so each makes a view."""
    turns, taken = ReadingTurns(at_once=1), []

    class Phone:
        status = ("watching", None)

        def shot(self):
            while taken and not turns.waiting and not released.is_set():
                time.sleep(0.001)
            scene = np.random.default_rng(len(taken) // 10).integers(0, 255, (9, 16, 3), np.uint8)
            picture = cv2.resize(scene, (640, 360), interpolation=cv2.INTER_NEAREST)
            taken.append(len(taken) / 5)
            return Shot(taken[-1], picture, picture)

        def read(self):
            return self.shot().picture

        def close(self):
            pass

    released = threading.Event()
    with turns.turn(Urgency.MOVE):
        worker = CameraWorker(Phone, table_reader, Aim(Rules()), lambda event: None, turns)
        before = -1
        while not taken or before < len(taken) < 10 * MOST_VIEWS:
            before = len(taken)
            time.sleep(0.5)
        while_held = len(taken)
    released.set()
    worker.stop()
    assert 0 < while_held < 10 * MOST_VIEWS
