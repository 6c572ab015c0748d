"""The organiser's side of the API."""

from tranque.app.tournament.remote.protocol import VERSION, VERSION_HEADER


class Desk:
    def __init__(self, api):
        self.api = api

    def __call__(self, path="", method="POST", status=None, **body):
        """A `status` in words is a result's. A number is the HTTP status to expect."""
        if isinstance(status, str):
            body["status"], status = status, None
        answer = self.api.owner.request(method, f"/api/tournament{path}", json=body or None)
        assert answer.status_code in ([status] if status else [200, 201]), answer.text
        return answer.json().get("tournament", answer.json())

    def start_a_round(self, pairs="A\nB\nC\nD"):
        self(name="Copa")
        self("/pairs", text=pairs)
        self("/draw", seed=3)
        self("/start")
        return self

    @property
    def view(self):
        return self(method="GET")

    def result(self, round_, table, *points, **facts):
        return self(
            f"/rounds/{round_}/tables/{table}/result", "PUT", points=points or (0, 0), **facts
        )

    def path(self, table):
        return "/api/matches/" + self.view["round"]["tables"][table - 1]["match"]

    def phone(self, table):
        phone = self.api.client("192.168.1.9", "table.test")
        phone.get(f"/t/{self.code(table)}")
        return phone

    def pi(self, table, version=VERSION):
        headers = {"Authorization": f"Bearer {self.code(table)}", VERSION_HEADER: version}
        return self.api.client("192.168.1.7", "table.test", **headers)

    def code(self, table):
        return self("/codes", "GET")["tables"][table - 1]["code"]
