"""A phone at one table of a server, which sends a film a part at a time."""

import time

import psutil

from harness.phones import Post, play
from tests.app.tournament.test_desk_and_tables import eventually


class Filming:
    def __init__(self, owner, posts, table=1):
        self.owner, self._posts, self.table, self._time = owner, list(posts), table, 0
        self.owner.post("/api/matches", json={"table": table}).raise_for_status()
        setup = {"source": "phone", "south": [0.5, 0.9], "confirm_each": True}
        self.owner.patch(f"/api/camera?table={table}", json=setup).raise_for_status()

    @property
    def state(self):
        return self.owner.get(f"/api/table?table={self.table}").json()

    @property
    def tiles(self):
        return len((self.state["camera"]["chain"] or {"tiles": []})["tiles"])

    @property
    def worker(self):
        workers = self.owner.get("/api/workers").json()["workers"]
        return next((one["name"] for one in workers if self.table in one["tables"]), None)

    def send(self, seconds):
        self._time += seconds
        due = [one for one in self._posts if one.time < self._time]
        self._posts = self._posts[len(due) :]
        play(self.owner, due, table=self.table)

    def send_until(self, tiles):
        """A little at a time, so that the hand is still in play when the server has that many."""
        self.send(1)
        eventually(lambda: self.state["camera"]["state"], "watching")
        deadline = time.monotonic() + 60
        while self.tiles < tiles and time.monotonic() < deadline:
            self.send(0.6)
            time.sleep(0.3)
        assert self.tiles >= tiles

    def finish(self):
        """The score once the result is entered, and the lines that are still open."""
        rest = [Post(self._posts[-1].time + seconds) for seconds in range(1, 6)]
        play(self.owner, self._posts + rest, table=self.table)

        def has_its_result():
            waiting = self.state["camera"]["waiting"]
            return bool(waiting and waiting["final"] and not waiting["lost"])

        eventually(has_its_result, True)
        waiting = self.state["camera"]["waiting"]
        assert waiting["doubt"] is None
        self.owner.post(f"/api/camera/waiting/{waiting['id']}/enter?table={self.table}")
        return self.state["match"]["score"], self.state["match"]["questions"]


def workers_of(pid):
    """The worker processes that this one has started."""
    children = [one for one in psutil.Process(pid).children() if one.status() != "zombie"]
    return [one for one in children if "firmware.workers" in " ".join(one.cmdline())]
