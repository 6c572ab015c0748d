"""Two venues that play one tournament: one enters everything right, the other makes mistakes."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tests.app.desk_api import Desk


@dataclass(frozen=True)
class Truth:
    """What happened in a match: the hands on its pad, and any result typed at the desk."""

    hands: tuple[dict, ...] = ()
    typed: dict | None = None

    @classmethod
    def drawn(cls, chance):
        """Few different scores, so that ties are common."""
        winner, loser = chance.sample(["us", "them"], 2)
        lost_with = chance.choice([0, 40, 40])
        hands = ({"winner": loser, "points": lost_with},) * bool(lost_with)
        hands += ({"winner": winner, "points": 100},)
        paper = {"points": chance.choice([(100, 40), (40, 100)])}
        absent = {"status": chance.choice(["no-show", "forfeit"]), "winner": chance.randrange(2)}
        kinds = [cls(hands), cls((), paper), cls(hands, paper), cls((), absent)]
        return chance.choices([*kinds, cls((), {"status": "no-show"})], [10, 5, 2, 2, 1])[0]


class Venue(Desk):
    """It enters everything right the first time."""

    def __init__(self, open_api, name):
        super().__init__(open_api(name))
        self.open_api, self.name, self.phones = open_api, name, {}

    def round(self, number):
        return self(f"?round={number}", "GET")["round"]

    def get(self, path):
        return self.api.owner.get(path).raise_for_status()

    def write(self, seat, path, **body):
        """From the phone at that table, which holds only its code."""
        if seat["at"] not in self.phones:
            self.phones[seat["at"]] = self.phone(seat["at"])
        method = "PATCH" if path.startswith("hands/") else "POST"
        url = f"/api/matches/{seat['match']}/{path}"
        self.phones[seat["at"]].request(method, url, json=body).raise_for_status()

    def type(self, number, seat, typed):
        return self(f"/rounds/{number}/tables/{seat['table']}/result", "PUT", **typed)

    def play(self, number, seat, truth):
        for hand in truth.hands:
            self.write(seat, "hands", **hand)
        if truth.typed:
            self.type(number, seat, truth.typed)

    def shown(self, in_full=False):
        """Everything that people can look at, without what differs by chance: ids and dates."""
        view = self.view
        tables = [one["match"] for one in self.get("/api/room").json()["room"]]
        shown = {"desk": view, "room": [one and _pad(one) for one in tables]}
        if not in_full:
            return _facts(shown)
        shown["rounds"] = [self.round(number) for number in range(1, view["rounds"])]
        for number in range(1, len(tables) + 1):
            match = self.get(f"/api/table?table={number}").json()["match"]
            shown[f"table {number}"] = match and (_pad(match), match["won_by"], len(match["hands"]))
        for sheet in ("standings", "results", "pairs"):
            shown[sheet] = self.get(f"/api/tournament/{view['id']}/{sheet}.csv").text
        ranking = self.get("/api/ratings?period=all").json()
        players = sorted(ranking["players"], key=lambda one: one["name"])
        shown["ranking"] = ranking["matches"], [one | {"rank": None} for one in players]
        for player in players[:2]:
            page = self.get(f"/api/ratings/{player['id']}?period=all").json()
            shown[player["name"]] = [page[key] for key in ("zapatos_given", "zapatos_taken")]
            shown[player["name"]] += [one["rating"] for one in page["history"]]
        return _facts(shown)


class Careless(Venue):
    """It errs and puts it right, and its laptop restarts, is replaced, and loses the date."""

    def __init__(self, open_api, name, chance):
        super().__init__(open_api, name)
        self.chance, self.backups, self.boots = chance, [], 0

    def play(self, number, seat, truth):
        chance, result = self.chance, f"/rounds/{number}/tables/{seat['table']}/result"
        if chance.random() < 0.2:
            self.type(number, seat, {"points": (7, 100)})
            self(result, "DELETE")
        if seat["match"] and chance.random() < 0.2:
            self.write(seat, "hands", winner="them", points=chance.choice([9, 150]))
            self.write(seat, "undo")
        for place, hand in enumerate(truth.hands, 1):
            if chance.random() < 0.3:
                wrong = {"winner": chance.choice(["us", "them"]), "points": chance.choice([5, 130])}
                self.write(seat, "hands", **wrong)
                self.write(seat, f"hands/{place}", **hand)
            else:
                self.write(seat, "hands", **hand)
        if truth.typed:
            if chance.random() < 0.3:
                self.type(number, seat, {"points": (100, 7), "status": "forfeit", "winner": 1})
            self.type(number, seat, truth.typed)

    def spoil(self, number, table, truth, unfinished=False):
        """Give a match another winner, or none. Returns what puts it right."""
        seat = self.round(number)["tables"][table - 1]
        other = 1 - (seat["outcome"]["winner"] or 0)
        if truth.typed:
            if unfinished:
                self(f"/rounds/{number}/tables/{table}/result", "DELETE")
            else:
                self.type(number, seat, {"points": [(100, 0), (0, 100)][other]})
            return lambda: self.type(number, seat, truth.typed)
        path = f"/api/matches/{seat['match']}/hands/{len(truth.hands)}"
        wrong = {"points": 10} if unfinished else {"winner": ["us", "them"][other]}
        self.api.owner.patch(path, json=wrong).raise_for_status()
        return lambda: self.api.owner.patch(path, json=truth.hands[-1]).raise_for_status()

    def slip(self):
        """At the desk: the wrong pair is withdrawn or renamed, or the plan is changed."""
        view = self.view
        index = self.chance.randrange(len(view["pairs"]))
        pair, path = view["pairs"][index], f"/pairs/{index}"
        path, wrong, right = self.chance.choice(
            [
                (path, {"active": not pair["active"]}, {"active": pair["active"]}),
                (path, {"name": "Errata / Otra"}, {"name": pair["name"]}),
                ("/plan", {"tie_breaks": ["points"]}, {"tie_breaks": view["plan"]["tie_breaks"]}),
            ]
        )
        self(path, "PATCH", **wrong)
        self(path, "PATCH", **right)

    def mishap(self):
        self.chance.choice([self._jump, self._back_up, self._restart, self._replace])()

    def _jump(self):
        date = datetime.now(UTC) + timedelta(hours=self.chance.choice([-1, -30, 5, 24 * 400]))
        self.api.store.calendar.now = lambda: date

    def _back_up(self):
        self.backups.append(self.get("/api/backup").content)
        self._restore(self.chance.choice(self.backups))

    def _restart(self):
        self.api.store.clocks.note_the_time()
        self.api.state.close()
        self.boots += 1
        self.api, self.phones = self.open_api(self.name, boot=f"boot {self.boots}"), {}

    def _replace(self):
        """Another laptop gets an older backup, if there is one, and then the newest."""
        self.api.store.clocks.note_the_time()
        older = self.chance.sample(self.backups, min(len(self.backups), 1))
        self.backups.append(self.get("/api/backup").content)
        self.name += "+"
        self._restart()
        for backup in (*older, self.backups[-1]):
            self._restore(backup)

    def _restore(self, backup):
        self.api.owner.post("/api/restore", content=backup).raise_for_status()


def _pad(match):
    return {key: match[key] for key in ("names", "score", "winner")}


def _facts(value, path=""):
    """Each value under its path. A match that is played again has a new id and its own clock."""
    if not isinstance(value, dict | list | tuple):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    dropped = {"id", "match", *(["clock"] if "/tables/" in path else [])}
    found = (_facts(one, f"{path}/{key}") for key, one in parts if key not in dropped)
    return {key: one for facts in found for key, one in facts.items()}
