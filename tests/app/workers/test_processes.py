"""Tables that are followed in this machine's worker processes, which are killed and frozen."""

import os
import threading

import psutil

from harness.phones import Post, jpeg
from tests.app.tournament.test_desk_and_tables import eventually
from tests.app.workers.filming import LAST_MOVE, Filming, workers_of
from tests.firmware.test_phone import scene
from tests.forked_server import ForkedServer
from tranque.firmware.workers import followers, link, pool, remote
from tranque.firmware.workers.pool import Workers
from tranque.vision.live.frames.reread import IncrementalReader

STILL = [Post(0, jpeg(scene())), *(Post(n) for n in range(1, 20))]


def test_a_hand_is_scored_though_one_process_dies_and_the_next_freezes(tmp_path, posts):
    with ForkedServer(tmp_path) as server:
        table, pid = Filming(server.owner, posts), server.process.pid
        assert workers_of(pid) == []
        table.show(0.6 * LAST_MOVE, tiles=4)
        assert server.owner.get("/api/camera/picture").is_success
        assert server.owner.get("/api/camera").json()["sight"]["tile_width"] > 20
        assert server.owner.get("/api/camera/sight").json()["tile_width"] > 20
        (first,) = workers_of(pid)
        first.kill()
        table.show(0.9 * LAST_MOVE, tiles=7)
        (second,) = workers_of(pid)
        second.suspend()
        assert server.owner.get("/api/camera").json()["sight"] is None
        assert table.finish() == ({"us": 51, "them": 0}, [])
        (third,) = workers_of(pid)
        assert not second.is_running()
    eventually(lambda: third.is_running() and third.status() != psutil.STATUS_ZOMBIE, False)


def test_a_pi_with_one_table_starts_no_process_and_no_thread_for_them(open_api):
    api = open_api(workers=Workers(save_memory=True))
    api.state.room.workers.start()
    table = Filming(api.owner, STILL)
    table.show(1)
    assert [one["tables"] for one in api.owner.get("/api/workers").json()["workers"]] == [[1]]
    assert workers_of(os.getpid()) == []
    assert not api.state.room.workers._ticker.started


class InThisProcess:
    """A real worker, without the second that a process takes to start."""

    seconds_between_exchanges = 0.02

    def __init__(self):
        self._followers = followers.Followers()

    def exchange(self, orders, patience):
        return self._followers.exchange(orders)

    def close(self):
        for one in list(self._followers._tables.values()):
            one.stop()


def without_processes(monkeypatch):
    monkeypatch.setattr(pool, "WorkerProcess", InThisProcess)
    monkeypatch.setattr("cv2.setNumThreads", lambda _: None)


def test_a_worker_that_answers_but_hangs_on_a_view_is_replaced(open_api, monkeypatch):
    without_processes(monkeypatch)
    read, released = IncrementalReader.read, threading.Event()

    def hang_once(*arguments):
        monkeypatch.setattr(IncrementalReader, "read", read)
        monkeypatch.setattr(link, "STUCK_SECONDS", 0.5)
        released.wait()
        return read(*arguments)

    monkeypatch.setattr(IncrementalReader, "read", hang_once)
    api = open_api(workers=Workers(1))
    Filming(api.owner, STILL).show(1)
    first = api.camera.worker.worker
    eventually(lambda: api.camera.worker.worker is first and not first.gone, False)
    monkeypatch.setattr(link, "STUCK_SECONDS", 30)
    eventually(lambda: api.owner.get("/api/camera").json()["sight"] is None, False)
    released.set()


def test_frames_that_end_every_worker_are_dropped_after_the_third(open_api, monkeypatch):
    without_processes(monkeypatch)
    exchange, deaths = followers.Follower.exchange, []

    def die_of_the_first_frame(follower, order):
        if any(frame.whole == STILL[0].whole for frame in order.frames):
            deaths.append(True)
            raise MemoryError
        return exchange(follower, order)

    monkeypatch.setattr(followers.Follower, "exchange", die_of_the_first_frame)
    api = open_api(workers=Workers(1))
    table = Filming(api.owner, [STILL[0], Post(1.5, jpeg(scene(seed=2)))])
    table.send(1)
    eventually(lambda: (len(deaths), api.camera.worker._failures), (3, 0))
    table.show(2)
    assert len(deaths) == 3


def test_tables_spread_and_a_camera_that_is_plugged_in_goes_too(
    open_api, monkeypatch, tranque_video
):
    without_processes(monkeypatch)
    api = open_api(workers=Workers(2))
    api.camera.choose(str(tranque_video))
    for number in (2, 3, 4):
        Filming(api.owner, STILL, number).show(1)
    eventually(lambda: api.owner.get("/api/camera/picture").status_code, 200)
    workers = api.owner.get("/api/workers").json()["workers"]
    assert [len(one["tables"]) for one in workers] == [2, 2]
    api.owner.patch("/api/camera?table=4", json={"source": "none"})
    workers = api.owner.get("/api/workers").json()["workers"]
    assert sorted(number for one in workers for number in one["tables"]) == [1, 2, 3]


def test_a_table_that_nothing_follows_says_so(open_api, monkeypatch):
    monkeypatch.setattr(remote, "_UNFOLLOWED_SECONDS", 0)
    table = Filming(open_api(workers=Workers(0)).owner, STILL)
    table.send(1)
    eventually(lambda: table.state["camera"]["state"], "lost")
    assert (table.state["camera"]["problem"]["reason"], table.worker) == ("no_worker", None)
