"""A night with mistakes that are put right ends as the same night without them does."""

import json
import os
import random
from difflib import unified_diff
from itertools import count
from urllib.parse import urlsplit

import pytest

from tests.app.club_api import SEATS, Club
from tranque.scoring.club.players import player_id

SEEDS = range(int(os.environ.get("TRANQUE_SEEDS", 3)))
MOVES = 50
NAMES = list("ABCDEFGHIJKLMN")
OTHER = {"us": "them", "them": "us"}
# What may differ between the two: ids of matches, dates, and the record of the mistakes.
NOT_COMPARED = {"match", "date", "periods", "revision", "redo", "merged", "former"}


class Bar(Club):
    """One server, with its players' phones and the match at each table."""

    def __init__(self, api):
        super().__init__(api)
        self.phones, self.matches = {}, {}

    def do(self, path, method="POST", **body):
        """As on a real night, a page sees the change before the next one is made."""
        answer = self(path, method, **body)
        self.api.state.room.nights.latest()
        return answer

    def tap(self, name, path, **body):
        if name not in self.phones:
            self.phones[name] = self.api.client(f"192.168.1.{ord(name)}", "table.test:8000")
            self.phones[name].get(urlsplit(self(f"/players/{player_id(name)}/link")["url"]).path)
        self.phones[name].post(f"/api/night/{path}", json=body).raise_for_status()

    def views(self):
        paths = ["/night", "/players", "/ratings", "/night/results", f"/ratings/{player_id('A')}"]
        return [self.get("/table?table=2")["night"], *map(self.get, paths)]


def compared(value):
    if isinstance(value, dict):
        return {key: compared(one) for key, one in value.items() if key not in NOT_COMPARED}
    return list(map(compared, value)) if isinstance(value, list) else value


class TwoNights:
    """Every move is made in both bars. Mistakes are made in `messy`, and put right later."""

    def __init__(self, seed, open_api):
        self.rng, self.open_api, self.serial = random.Random(seed), open_api, count()
        self.folder, self.backups, self.hours = "messy", [], 0
        self.clean, self.messy = self.bars = [Bar(open_api("clean")), Bar(open_api("messy"))]
        self.pending = []  # what each mistake is about, and the function that puts it right
        self.story = []
        rules = self.rules()
        for bar in self.bars:
            for name in NAMES:
                bar.api.store.roster.add(name)
            bar.do("/night", "PUT", **rules)
        self.seen = self.clean.queue
        for _ in range(7):
            self.play(self.arrive)

    def play(self, move):
        self.story.append(move.__name__)
        move()
        for mistake in [one for one in self.pending if self.rng.random() < 0.2]:
            self.put_right(mistake)
        self.seen = self.clean.queue
        if not self.pending:
            self.check_alike(self.messy.queue, self.seen)
        self.check_everybody_is_somewhere()

    def check_everybody_is_somewhere(self):
        waiting = [one["id"] for party in self.seen["line"] for one in party["players"]]
        tables = self.seen["floor"]
        at = [
            one["id"] for table in tables for one in [*table["seats"].values(), *table["staying"]]
        ]
        assert {*waiting, *at} >= set(map(player_id, self.here)), self.story

    def compare(self):
        self.settle()
        self.check_alike(self.messy.views(), self.clean.views())

    def check_alike(self, *views):
        messy, clean = (json.dumps(compared(one), indent=0).splitlines() for one in views)
        assert messy == clean, "\n".join([*self.story, *unified_diff(messy, clean, lineterm="")])

    # Choosing

    def chance(self, share):
        return self.rng.random() < share

    def rules(self):
        return {
            "options": {"target": 100},
            "tables": self.rng.choice([2, 2, 3]),
            "winners_stay": self.chance(0.8),
            "most_wins": self.rng.choice([0, 1, 2, 2]),
            "split_winners": self.chance(0.3),
        }

    @property
    def here(self):
        return [one["name"] for party in self.seen["parties"] for one in party]

    def party(self, name):
        parties = ([one["name"] for one in party] for party in self.seen["parties"])
        return next((party for party in parties if name in party), [name])

    def pick(self, names, most=1):
        """Nobody acts on a screen that a mistake has made wrong for them, or for their partner."""
        busy = {one for about, _ in self.pending for one in about}
        free = [name for name in names if busy.isdisjoint(self.party(name))]
        return self.rng.sample(free, min(most, len(free)))

    def table(self, *states):
        tables = [one for one in self.seen["floor"] if one["state"] in states]
        return self.rng.choice(tables) if tables else None

    def both(self, path, method="POST", **body):
        """The organiser's step, which in the messy bar may be a double tap."""
        self.settle("tap")
        self.clean.do(path, method, **body)
        for _ in range(1 + self.chance(0.2)):
            self.messy.do(path, method, **body)

    def later(self, correction, *about):
        self.story.append(f"wrong {about}")
        self.pending.append((about, correction))

    def put_right(self, mistake):
        self.story.append(f"right {mistake[0]}")
        self.pending.remove(mistake)
        mistake[1]()

    def settle(self, about=None):
        for mistake in [one for one in self.pending if about in (None, *one[0])]:
            self.put_right(mistake)

    # The night itself

    def arrive(self):
        names = self.pick([one for one in NAMES if one not in self.here], self.rng.choice([1, 2]))
        if len(names) == 1 and self.chance(0.5):
            for bar in self.bars:
                bar.tap(names[0], "arrivals", names=names)
        elif names and self.chance(0.3):
            self.settle("tap")
            typo, roster = f"{names[0]} {next(self.serial)}", self.clean.get("/players")["players"]
            self.clean.do("/night/arrivals", names=names)
            self.messy.do("/night/arrivals", names=[typo, *names[1:]])
            path, into = f"/players/{player_id(typo)}/merge", player_id(names[0])
            played = any(one["matches"] for one in roster if one["name"] == names[0])
            about = ["name", *names] if played else ["name", "first visit", *names]
            self.later(lambda: self.messy.do(path, into=into), *about)
        elif names:
            self.both("/night/arrivals", names=names)

    def leave(self):
        for name in self.pick(self.here):
            if self.chance(0.5):
                self.both("/night/departures", players=[player_id(name)])
            else:
                for bar in self.bars:
                    bar.tap(name, "departures", players=[player_id(name)])

    def pair_or_split(self):
        if len(names := self.pick(self.here, 2)) < 2:
            return
        if len(self.party(names[0])) == 2:
            self.both("/night/splits", player=player_id(names[0]))
        elif len(self.party(names[1])) == 2:
            self.both("/night/arrivals", names=names)
        else:
            for bar in self.bars:
                bar.tap(names[0], "arrivals", names=names)
                bar.tap(names[1], "arrivals", names=names)

    def move(self):
        self.settle()
        if len(names := self.pick(self.here, 2)) == 2:
            self.both("/night/moves", player=player_id(names[0]), before=player_id(names[1]))

    def change_rules(self):
        self.both("/night", "PUT", **self.rules())

    def remove_a_table(self):
        self.both("/room/tables/2", self.rng.choice(["DELETE", "PUT"]))

    def clear(self):
        self.settle()
        if (table := self.table("playing", "called", "waiting")) and table["match"]:
            for bar in self.bars:
                bar.do(f"/night/tables/{table['table']}/clear", match=bar.matches[table["table"]])

    def start(self):
        if not (table := self.table("called")):
            return
        # People sit down as they are called, so only a mistake that changes no call may remain.
        for mistake in [one for one in self.pending if "first visit" not in one[0]]:
            self.put_right(mistake)
        for bar in self.bars:
            number = table["table"]
            bar.matches[number] = bar.do(f"/night/tables/{number}/start")["id"]

    def start_by_hand(self):
        self.settle("tap")
        waiting = [one["name"] for party in self.seen["line"] for one in party["players"]]
        names, table = self.pick(waiting, 4), self.table("called", "waiting", "playing")
        if len(names) < 4 or not table:
            return
        self.settle(number := table["table"])
        seats = dict(zip(SEATS, names, strict=True))
        for bar, players in zip(self.bars, (seats, {**seats, "west": "Who"}), strict=True):
            body = {"table": number, "players": players, "options": {"target": 100}}
            bar.matches[number] = bar.do("/matches", **body)["id"]
        path = f"/matches/{self.messy.matches[number]}/names"
        self.later(lambda: self.messy.do(path, players=seats), number, *names)

    def hand(self):
        if not (table := self.table("playing")):
            return
        self.settle(number := table["table"])
        is_last = self.chance(0.7) or max(table["score"].values()) > 50
        hand = {"winner": self.rng.choice(["us", "them"]), "points": 100 if is_last else 10}
        self.clean.do(f"/matches/{self.clean.matches[number]}/hands", **hand)
        path = f"/matches/{self.messy.matches[number]}"
        if self.chance(0.4):
            self.messy.do(f"{path}/hands", **hand)
            return
        wrong = {"winner": OTHER[hand["winner"]], "points": 100}
        hands = len(self.messy.do(f"{path}/hands", **wrong)["hands"])

        def correct():
            if self.chance(0.5):
                self.messy.do(f"{path}/hands/{hands}", "PATCH", **hand)
            else:
                self.messy.do(f"{path}/undo")
                self.messy.do(f"{path}/hands", **hand)

        self.later(correct, number)

    # What happens only in the messy bar

    def wrong_tap(self):
        self.settle("tap")
        if len(names := self.pick(self.here, 2)) < 2:
            return
        one, other = map(player_id, names)
        absent = self.pick([name for name in NAMES if name not in self.here])
        taps = [
            ("/night/departures", "POST", {"players": [one]}),
            ("/night/arrivals", "POST", {"players": [one, other]}),
            ("/night/arrivals", "POST", {"names": absent or names[:1]}),
            ("/night/splits", "POST", {"player": one}),
            ("/night/moves", "POST", {"player": one, "before": other}),
            ("/night", "PUT", {**self.rules(), "tables": 1}),
            ("/night", "DELETE", {}),
        ]
        for table in self.messy.queue["floor"]:
            path, match = f"/night/tables/{table['table']}", table["match"]
            taps += [(f"{path}/clear", "POST", {"match": match})] if match else []
            taps += [(f"{path}/start", "POST", {})] if table["state"] == "called" else []
        path, method, body = self.rng.choice(taps)
        before = self.messy.get("/night")["undo"]
        self.messy.do(path, method, **body)
        if self.messy.get("/night")["undo"] != before:
            about = [*self.party(names[0]), *self.party(names[1]), *absent]
            self.later(lambda: self.messy.undo(), "tap", path, *about)
        if method == "DELETE":
            self.settle("tap")

    def undo_and_redo(self):
        self.settle("tap")
        undo = self.messy.get("/night")["undo"]
        if undo and undo["explanation"]["reason"] != "seated":
            self.messy.do("/night/redo", revision=self.messy.undo()["queue"]["redo"]["revision"])

    def wrong_departure(self):
        if names := self.pick(self.here):
            name, me = names[0], player_id(names[0])
            self.messy.tap(name, "departures", players=[me])
            self.later(lambda: self.messy.tap(name, "returns", player=me), *self.party(name))

    def wrong_merge(self):
        self.settle("name")
        if len(names := self.pick(NAMES, 2)) < 2:
            return
        one, other = (f"/players/{player_id(name)}" for name in names)
        merge = self.messy.owner.post(f"/api{one}/merge", json={"into": player_id(names[1])})
        if merge.status_code == 409:  # they have played in one match
            return
        turned = self.chance(0.5)
        self.messy.do(other, "PATCH", name=names[0] if turned else f"Both {next(self.serial)}")

        def separate():
            self.messy.do(f"{other if turned else one}/merge", "DELETE")
            self.messy.do(other, "PATCH", name=names[1])

        self.later(separate, *self.party(names[0]), *self.party(names[1]))

    def jump(self):
        hours = self.rng.choice([-1, -30, 2, 9]) - self.hours
        self.messy.jump(hours)
        self.hours += hours

    def back_up(self):
        self.backups.append(self.messy.owner.get("/api/backup").content)

    def restore(self):
        """An older backup, over the night as it stands."""
        for backup in self.rng.sample(self.backups, min(len(self.backups), 1)):
            self.messy.owner.post("/api/restore", content=backup).raise_for_status()

    def restart(self):
        """On the same folder, or on a new one from an older backup and the latest."""
        old, backups = self.messy, []
        if self.chance(0.5):
            self.back_up()
            backups = self.rng.sample([self.rng.choice(self.backups), self.backups[-1]], 2)
            self.folder = f"messy {next(self.serial)}"
        old.api.state.close()
        new = Bar(self.open_api(self.folder, boot=f"boot {next(self.serial)}"))
        self.messy = self.bars[1] = new
        new.matches = old.matches
        new.jump(self.hours)
        for backup in backups:
            new.owner.post("/api/restore", content=backup).raise_for_status()
            new.get("/night")


@pytest.mark.parametrize("seed", SEEDS)
def test_mistakes_that_are_put_right_leave_no_trace(seed, open_api):
    night = TwoNights(seed, open_api)
    weights = {
        **{night.start: 12, night.hand: 14, night.arrive: 4, night.leave: 2, night.move: 1},
        **{night.pair_or_split: 2, night.change_rules: 1, night.remove_a_table: 0.7},
        **{night.clear: 1, night.start_by_hand: 1, night.wrong_tap: 5, night.undo_and_redo: 1},
        **{night.wrong_departure: 1, night.wrong_merge: 2, night.jump: 1.5},
        **{night.back_up: 1.5, night.restore: 1, night.restart: 1, night.compare: 1},
    }
    for move in night.rng.choices(list(weights), list(weights.values()), k=MOVES):
        night.play(move)
    night.compare()
    for bar in night.bars:
        bar.do("/night", "DELETE")
    night.compare()
