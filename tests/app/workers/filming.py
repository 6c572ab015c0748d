"""A phone at one table of a server, which sends a film a part at a time."""

import psutil

from harness.films import SHORT_TRANQUE, plain_hand
from harness.phones import Post, play
from tests.app.tournament.test_desk_and_tables import eventually

LAST_MOVE = plain_hand(SHORT_TRANQUE).screenplay.ended  # of the ten in `posts`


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
    def worker(self):
        workers = self.owner.get("/api/workers").json()["workers"]
        return next((one["name"] for one in workers if self.table in one["tables"]), None)

    def send(self, until):
        """The posts before this second of the film."""
        due = [one for one in self._posts if one.time < until]
        self._posts, self._time = self._posts[len(due) :], due[-1].time
        play(self.owner, due, table=self.table)

    def show(self, until, tiles=0):
        """Sends them, and stays in touch until the camera is watching a chain of that many."""

        def is_shown():
            Post(self._time).send(self.owner, table=self.table)
            camera = self.state["camera"]
            chain = camera["chain"]["tiles"] if camera["chain"] else []
            return camera["state"] == "watching" and len(chain) >= tiles

        self.send(until)
        eventually(is_shown, True)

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
