"""The organiser's side of a club's API. Players go by name."""

SEATS = ("south", "north", "east", "west")


class Club:
    def __init__(self, api):
        self.api, self.owner = api, api.owner

    def __call__(self, path, method="POST", status=None, **body):
        answer = self.owner.request(method, f"/api{path}", json=body or None)
        assert answer.status_code in ([status] if status else [200, 201]), answer.text
        return answer.json()

    def get(self, path):
        return self(path, "GET")

    def open(self, arrivals, **rules):
        self("/night", "PUT", options={"target": 100}, **rules)
        for party in arrivals.split():
            self("/night/arrivals", names=party.split("+"))
        return self

    @property
    def ids(self):
        return {one["name"]: one["id"] for one in self.get("/players")["players"]}

    @property
    def calls(self):
        return {
            call["table"]: " ".join(call["seats"][seat]["name"] for seat in SEATS)
            for call in self.get("/table")["night"]["calls"]
        }

    def start(self, table=1):
        self.api.path = "/api/matches/" + self(f"/night/tables/{table}/start")["id"]
        return self.api

    def undo(self):
        return self("/night/undo", revision=self.get("/night")["undo"]["revision"])

    def played(self, names, *hands):
        """The first two win, unless `hands` say otherwise."""
        self.api.start(
            players=dict(zip(SEATS, names.split(), strict=True)), options={"target": 100}
        )
        for winner, points, facts in hands or [("them", 9, {}), ("us", 100, {})]:
            self.api.hand(winner, points, **facts)

    def records(self, period="all"):
        rows = self.get(f"/ratings?period={period}")["players"]
        return {row["name"]: (row["won"], row["played"]) for row in rows}
