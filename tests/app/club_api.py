"""The organiser's side of a club's API. Players go by name."""

from datetime import timedelta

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

    @property
    def queue(self):
        return self.get("/night")["queue"]

    @property
    def line(self):
        parties = (party["players"] for party in self.queue["line"])
        return " ".join("+".join(one["name"] for one in party) for party in parties)

    def phone(self, *names, address="192.168.1.30"):
        """It has the players' link, and has checked in these names."""
        phone = self.api.client(address, "table.test:8000")
        phone.get("/p/" + self.get("/night/link")["url"].rpartition("/")[2])
        if names:
            phone.post("/api/night/arrivals", json={"names": names}).raise_for_status()
        return phone

    def jump(self, hours):
        calendar = self.api.store.calendar
        now = calendar.now
        calendar.now = lambda: now() + timedelta(hours=hours)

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
