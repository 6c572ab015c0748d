"""What the desk is told of each table's camera, on a clock that the test moves."""

import time

import pytest

from harness.phones import Post, jpeg
from tests.app.desk_api import Desk
from tests.app.tournament.test_desk_and_tables import eventually
from tests.app.tournament.test_formats import finish
from tests.firmware.test_phone import scene
from tranque.firmware.cameras.phone_inbox import STEP
from tranque.firmware.reading_turns import Urgency

FRAME = jpeg(scene())
WELL = {"signal": "good", "battery": None, "charging": False, "seats": "set", "delay": 0}


class Filming:
    """A phone at table 1 that has sent its first picture."""

    def __init__(self, api):
        self.api, self.camera = api, api.camera
        api.seconds = round(time.monotonic())
        self.camera.inbox.now = lambda: api.seconds
        api.owner.patch("/api/camera", json={"source": "phone"}).raise_for_status()

    def send(self, whole=b"", **query):
        Post(self.api.seconds, whole).send(self.api.owner, **query).raise_for_status()

    def passes(self, seconds, sending=True, followed=False):
        """If `followed`, each second waits for the worker, or this fast clock shows as a delay."""
        for _ in range(seconds):
            self.api.seconds += 1
            if sending:
                self.send()
            if followed:
                eventually(lambda: self.api.seconds - self.camera.worker.followed_to < STEP, True)
            self.api.state.room.health.sample()
        return self.api.owner.get("/api/room").json()["cameras"]["1"]

    def begin(self, **query):
        self.send(FRAME, **query)
        eventually(lambda: self.camera.state, "watching")
        return self

    def seat(self):
        self.camera.seat(None, "south")
        eventually(lambda: self.camera.worker.seen is not None, True)
        return self


@pytest.fixture
def phone(api):
    return Filming(api)


def test_a_phone_that_never_came_is_lost_and_its_signal_is_good_once_it_does(phone):
    assert (phone.passes(9, sending=False)["signal"], phone.passes(0)["trouble"]) == ("none", None)
    assert phone.passes(9, sending=False)["trouble"] == "lost"
    health = phone.begin().passes(1)
    assert (health["signal"], health["seats"], health["trouble"]) == ("good", "unset", "seats")


def test_a_low_battery_calls_until_it_charges(phone):
    phone.begin(battery=0.15).seat()
    assert phone.passes(1, followed=True) == WELL | {"battery": 15, "trouble": "battery"}
    phone.api.seconds += 1
    phone.send(battery=0.15, charging=True)
    assert phone.passes(0)["charging"] is False
    assert phone.passes(1, sending=False)["trouble"] is None


def test_one_gap_is_no_weak_signal_and_two_are_for_a_minute(phone):
    phone.begin().seat()
    assert phone.passes(7, sending=False)["signal"] == "good"
    phone.passes(1)
    assert phone.passes(7, sending=False)["signal"] == "weak"
    assert phone.passes(60)["signal"] == "good"


def test_a_camera_that_waits_for_the_processor_is_late(phone, api):
    turns = api.state.room.workers.turns
    turns._free = 1
    with turns.turn(Urgency.REVEAL):
        phone.begin().camera.seat(None, "south")
        phone.passes(3)
        eventually(lambda: turns.waiting, 1)
        eventually(lambda: phone.passes(1)["trouble"], "late")
    assert phone.passes(9, followed=True) == WELL | {"trouble": None}


def test_a_table_with_no_camera_is_not_listed(phone, api):
    phone.begin().passes(1)
    api.owner.patch("/api/camera", json={"source": "none"})
    api.state.room.health.sample()
    assert api.owner.get("/api/room").json()["cameras"] == {}


def test_a_joined_pi_reports_its_camera_and_is_lost_when_it_stops(api):
    desk, health = Desk(api).start_a_round(), WELL | {"trouble": None}

    def shown(after):
        api.seconds += after
        api.state.room.health.sample()
        return api.owner.get("/api/tournament").json()["cameras"]

    desk.pi(2).post("/api/reports", json={"camera": health}).raise_for_status()
    assert shown(after=5) == {"2": health}
    assert shown(after=6)["2"]["trouble"] == "lost"
    bad = desk.pi(2).post("/api/reports", json={"camera": health | {"battery": 101}})
    assert bad.status_code == 422
    finish(desk)
    desk("/closed", "PUT", on=True)
    assert shown(after=1) == {}
