from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient

from tranque.app.store.folder import Store
from tranque.app.web.server.app import create_app
from tranque.app.web.state import AppState
from tranque.firmware.uptime import Uptime


class Api:
    """The app in this process, on real SQLite, with a clock that the test moves."""

    def __init__(self, folder, boot="first", workers=None, **options):
        self.seconds = 0
        self.between_requests, self._requested_at = 1, 0
        self.store = Store(folder, uptime=Uptime(lambda: self.seconds, boot), **options)
        self.state = AppState(self.store, workers=workers)
        self.app = create_app(self.state, ["table.test"], self._time_of_a_request)
        self.camera = self.state.room.table(1).camera
        self.owner = self.client("127.0.0.1", "localhost:8000")

    def _time_of_a_request(self):
        """So that the rate limit does not depend on how fast the machine is."""
        self._requested_at += self.between_requests
        return self._requested_at

    def client(self, address, host, scheme="http", **headers):
        return TestClient(
            self.app,
            f"{scheme}://{host}",
            client=(address, 50000),
            headers=headers,
            follow_redirects=False,
        )

    def key(self, table=1):
        return self.owner.get(f"/api/invitation?table={table}").json()["key"]

    def phone(self, *links, scheme="http"):
        """Not the owner's, having opened these links."""
        phone = self.client("192.168.1.30", "table.test:8000", scheme)
        for link in links:
            phone.get(urlsplit(link).path)
        return phone

    def start(self, **body):
        self.path = (
            "/api/matches/"
            + self.owner.post("/api/matches", json=body).raise_for_status().json()["id"]
        )
        return self

    def post(self, path, **body):
        return self.owner.post(f"{self.path}/{path}", json=body)

    def hand(self, winner, points, **facts):
        return self.post("hands", winner=winner, points=points, **facts).raise_for_status().json()

    @property
    def match(self):
        return self.owner.get(self.path).raise_for_status().json()


@pytest.fixture
def open_api(tmp_path):
    opened = []

    def opener(name="data", **options):
        opened.append(Api(tmp_path / name, **options))
        return opened[-1]

    yield opener
    for api in opened:
        api.state.close()


@pytest.fixture
def api(open_api):
    return open_api()
