"""The rehearsal's sums and its route. `tranque doctor`'s test runs a real one."""

import threading

from tests.app.tournament.test_desk_and_tables import eventually
from tranque.firmware.workers import rehearsal
from tranque.firmware.workers.rehearsal import capacity_of


def test_more_cores_carry_more_cameras_until_the_servers_own_core_is_full():
    two, four, many, more = (capacity_of([0.01] * cores) for cores in (2, 4, 30, 60))
    assert 0 < 2 * two.cameras <= four.cameras <= 2 * two.cameras + 1
    assert four.cameras < many.cameras == more.cameras
    assert two.megabits >= two.cameras * two.megabits_each
    assert capacity_of([5.0]).cameras == 0


def test_two_taps_run_one_rehearsal(api, monkeypatch):
    runs, released = [], threading.Event()

    def rehearse():
        runs.append(released.wait(60))
        return capacity_of([0.01, 0.01])

    monkeypatch.setattr("tranque.app.tables.rehearsals.rehearse", rehearse)
    assert [api.owner.post("/api/workers/rehearsal").json()["running"] for _ in "12"] == [True] * 2
    released.set()
    eventually(lambda: api.owner.get("/api/workers").json()["rehearsal"]["running"], False)
    told = api.owner.get("/api/workers").json()["rehearsal"]["capacity"]
    assert (runs, told["cameras"]) == ([True], capacity_of([0.01, 0.01]).cameras)


def test_one_that_takes_too_long_is_ended_and_says_so(api, monkeypatch):
    monkeypatch.setattr(rehearsal, "_PATIENCE_SECONDS", 0)
    api.owner.post("/api/workers/rehearsal")
    eventually(lambda: api.owner.get("/api/workers").json()["rehearsal"]["running"], False)
    told = api.owner.get("/api/workers").json()["rehearsal"]
    assert (told["capacity"], told["problem"]["reason"]) == (None, "rehearsal_failed")
