import queue
import time

import numpy as np

from harness.films import SHORT_TRANQUE, plain_hand
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.recording import FileCamera
from tranque.vision.live.backlog import MOST_VIEWS, Backlog
from tranque.vision.live.events import HandEnded
from tranque.vision.live.incremental_reader import IncrementalReader
from tranque.vision.live.view import View


def test_in_real_time_a_reader_slowed_eight_times_still_gets_the_reveal(
    eyes, tranque_video, monkeypatch
):
    hand, events, read = plain_hand(SHORT_TRANQUE), queue.Queue(), IncrementalReader.read

    def slowly(*arguments):
        started = time.thread_time()
        reading = read(*arguments)
        time.sleep(7 * (time.thread_time() - started))
        return reading

    monkeypatch.setattr(IncrementalReader, "read", slowly)
    worker = CameraWorker(lambda: FileCamera(tranque_video), eyes, Aim(hand.rules), events.put)
    try:
        told = iter(lambda: events.get(timeout=120), None)
        ended = next(event for event in told if isinstance(event, HandEnded) and event.final)
    finally:
        worker.stop()
    assert (ended.result.verdict, ended.result.sure) == (hand.truth.verdict, True)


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
