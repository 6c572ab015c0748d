"""A camera of this machine, whose frames go to a worker."""

import time
from contextlib import closing

import numpy as np

from tests.app.tournament.test_desk_and_tables import eventually
from tranque.firmware.cameras import phone_inbox
from tranque.firmware.cameras.phone_inbox import STEP, FrameInbox
from tranque.firmware.workers.sending import TOO_SLOW, CameraSender


class GreyCamera:
    def read(self):
        time.sleep(STEP)
        return np.full((90, 160, 3), 128, np.uint8)

    def close(self):
        pass


def test_frames_that_no_worker_takes_are_an_outage(monkeypatch):
    monkeypatch.setattr(phone_inbox, "MOST_WAITING_FRAMES", 2)
    with closing(CameraSender(GreyCamera, FrameInbox())) as sender:
        eventually(lambda: sender.status, ("lost", TOO_SLOW))
