"""Seats belong to one view of the table."""

import json
from pathlib import Path

import numpy as np
import pytest

from harness.phones import Post, jpeg, play
from tests.app.camera.test_auto_scorer import Watched
from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tests.app.tournament.test_desk_and_tables import eventually
from tests.rooms import room
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.glimpses import Glimpses
from tranque.firmware.watchdog import Shot

LAST_RELEASE = Path(__file__).parents[1] / "store" / "format-3" / "camera.json"


class Filmed(Watched):
    """Its shots go straight to the service, as a camera's thread would give them."""

    def restart(self, source="phone"):
        super().restart()
        self.camera, self.time = self.api.camera, 0
        self.glimpses = Glimpses()
        self.camera.source = source_named(source)

    def film(self, picture, seconds=8):
        for _ in range(seconds):
            self.time += 1
            if seen := self.glimpses.see(Shot(self.time, picture), self.camera._between_looks()):
                self.camera._look(seen)
        self.camera.tick()
        return self.state["camera"]["seats_to_confirm"]

    def hand(self, serial=1):
        self.api.seconds += 100
        self.camera._see(ended(serial=serial, at=self.time))
        self.wait()

    def seat(self, **seats):
        self.owner.patch("/api/camera", json=seats).raise_for_status()

    @property
    def score(self):
        self.wait()
        return list(self.state["match"]["score"].values())


@pytest.fixture
def table(open_api):
    """Seated before its first frame, and then filmed in the first place."""
    table = Filmed(open_api)
    table.seat(south=[0.5, 0.9])
    assert not table.film(room(1))
    return table


def test_the_same_view_after_a_restart_needs_no_tap(table):
    table.restart()
    assert not table.film(room(1, night=1, shift=(8, 5)))
    table.hand()
    assert table.score == [36, 0]


@pytest.mark.parametrize("restart", [True, False], ids=["next night", "in mid-session"])
def test_a_new_view_holds_results_until_one_tap(table, restart):
    if restart:
        table.restart()
    assert table.film(room(2, night=1))
    table.hand()
    assert (table.score, table.waiting["countdown"]) == ([0, 0], None)
    assert (
        table.api.client("192.168.1.9", "table.test").post("/api/camera/seats/confirm").status_code
        == 401
    )
    assert not table.owner.post("/api/camera/seats/confirm").json()["seats_to_confirm"]
    assert table.score == [36, 0]
    table.restart()
    assert not table.film(room(2, night=2))
    assert table.film(room(1, night=3))


def test_new_seats_turn_the_new_views_results_and_no_others(table):
    table.camera._see(ended(at=table.time))
    table.tap("stop")
    assert table.film(room(2, night=1))
    table.hand(serial=2)
    table.seat(south=[0.9, 0.5])
    assert table.score == [0, 36]
    assert table.waiting["doubt"] is None
    table.tap("enter")
    assert table.score == [36, 36]


@pytest.mark.parametrize("then", ["put back", "moved again", "restarted"])
def test_a_result_of_a_view_that_was_never_confirmed_is_asked_about(table, then):
    table.film(room(2, night=1))
    table.hand()
    if then == "restarted":
        table.restart()
    assert table.film(room(3 if then == "moved again" else 1, night=2)) == (then == "moved again")
    table.owner.post("/api/camera/seats/confirm")
    assert (table.score, table.waiting["doubt"]["reason"]) == ([0, 0], "camera_moved")


def test_a_passer_by_or_the_dark_asks_nothing(table):
    assert not table.film(room(7, night=3), seconds=3)
    assert not table.film(room(1))
    assert not table.film(np.zeros_like(room(1)), seconds=60)


def test_seats_given_before_the_first_frame_belong_to_it_also_after_a_restart(table):
    table.restart()
    table.seat(south=[0.2, 0.6])
    table.restart()
    assert not table.film(room(2, night=1))
    assert table.film(room(1, night=2))


@pytest.mark.parametrize(("source", "asks"), [("phone", True), ("0", False)])
@pytest.mark.parametrize("view", [{}, {"view": [{"places": "?"}]}], ids=["released", "damaged"])
def test_seats_without_a_view_are_kept_and_only_a_phone_asks(
    open_api, tmp_path, source, asks, view
):
    (tmp_path / "data").mkdir()
    stored = json.loads(LAST_RELEASE.read_text()) | view
    (tmp_path / "data" / "camera.json").write_text(json.dumps(stored))
    table = Filmed(open_api)
    table.restart(source)
    assert table.film(room(1)) == asks
    assert table.owner.get("/api/camera").json()["south"] == [0.3, 0.8]


def test_the_stored_view_is_no_picture_and_is_given_to_nobody(table):
    (look,) = json.loads((table.api.store.folder / "camera.json").read_text())["view"]
    assert look.keys() == {"part", "size", "spot", "turn", "cloth", "places"}
    assert look["places"][:40] not in table.owner.get("/api/camera").text


@pytest.mark.parametrize(("people_moved", "score"), [(True, [36, 0]), (False, [0, 36])])
def test_a_stopped_hand_asks_whether_people_moved(table, people_moved, score):
    table.camera._see(ended(at=table.time))
    table.tap("stop")
    table.seat(south=[0.9, 0.5])
    table.restart()
    assert table.waiting["doubt"]["reason"] == "need_seats"
    assert table.tap("enter").json()["reason"] == "need_seats"
    table.tap("enter", people_moved=people_moved)
    assert (table.score, table.waiting["doubt"]) == ([0, 0], None)
    table.tap("enter")
    assert table.score == score


def test_seats_that_are_put_back_leave_no_question(table):
    table.camera._see(ended(at=table.time))
    table.seat(south=[0.9, 0.5])
    assert table.score == [0, 0]
    table.seat(south=[0.5, 0.9])
    assert table.score == [36, 0]


def test_a_tournament_tables_code_confirms_its_own_seats_only(api):
    phone = Desk(api).start_a_round().phone(2)
    answers = [phone.post(f"/api/camera/seats/confirm?table={number}") for number in (1, 2)]
    assert [one.status_code for one in answers] == [403, 200]


def test_frames_from_another_shelf_ask_for_the_seats(api):
    api.owner.patch("/api/camera", json={"source": "phone", "south": [0.5, 0.9]})
    first, second = jpeg(room(1)), jpeg(room(2, night=1))
    play(api.owner, [Post(n / 2, second if n > 1 else first) for n in range(20)])
    eventually(lambda: api.owner.get("/api/table").json()["camera"]["seats_to_confirm"], True)
