"""A table whose phones, camera, Pi and judge all write, over a network that fails."""

import random
from dataclasses import dataclass, field, replace
from functools import partial

from tests.app.sightings import ended
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.match.bodies import RunItem
from tranque.app.match.writing.decisions import parsed, request_for
from tranque.app.match.writing.requests import submit
from tranque.app.store.folder import Store
from tranque.app.tournament.desk.actions import Desk
from tranque.app.tournament.desk.table_codes import table_code
from tranque.app.tournament.remote import link
from tranque.app.tournament.remote.protocol import Reply, Report
from tranque.app.tournament.remote.reports import take_report
from tranque.firmware.uptime import Uptime
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.match.actions import own_versions
from tranque.scoring.match.events import next_to_undo, standing
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Doubt, Message, Refusal

RULES = PRESETS["parejas"].with_options({"all_pass": 25})
LOST = Message("lost", "Lost", "Perdido")


class Machine:
    """A Tranque that can be restarted."""

    def __init__(self, folder, now):
        self._folder, self.now, self.store, self.match_id = folder, now, None, None
        self.restart()

    def restart(self):
        if self.store:
            self.store.close()
        self.store = Store(self._folder, uptime=Uptime(self.now, "boot"))
        self.scorer, self.link = (
            AutoScorer(self.store, self.now),
            link.DeskLink(self.store, lambda: None),
        )

    @property
    def record(self):
        """The match in play."""
        return self.store.ledger.get(self.match_id) if self.match_id else self.records[-1]

    @property
    def records(self):
        return [self.record] if self.match_id else list(self.store.ledger.records())

    def take(self, match_id, writes, has_key):
        requests = [request_for(*parsed(RunItem(**one))) for one in writes]
        return submit(self.store.ledger, match_id, requests, has_key)[1]


@dataclass
class Phone:
    """As the page's outbox: it sends all that it holds, until it hears an answer."""

    name: str
    machine: Machine
    has_key: bool = False
    online: bool = True
    outbox: list = field(default_factory=list)
    count: int = 0

    def look(self):
        self.shown, self._heard = self.machine.record, self.machine.now()

    def write(self, path, match_id=None, **body):
        """Its times run on from those that it last heard. Gives the write's id."""
        self.count += 1
        shown, since = self.shown, self.machine.now() - self._heard
        running = shown.match.clock_running and not shown.match.winner
        stamp = {"id": f"{self.name}-{self.count}", "author": self.name}
        stamp |= {"seen": len(shown.match.log), "made": shown.elapsed + since * running}
        stamp["age"] = shown.age + since
        self.outbox.append((match_id or shown.id, {"path": path, "body": stamp | body}))
        return stamp["id"]

    def take_back(self, write, match_id):
        """By Undo while the write is unanswered or is the last, else from its line."""
        match, kept = (
            self.shown.match,
            [one for one in self.outbox if one[1]["body"]["id"] != write],
        )
        own = [one for one in standing(match.log) if one.stamp.request == write]
        if kept != self.outbox or not own:
            self.outbox = kept
            self.write("undo", match_id, write=write)
        else:
            last = own_versions(match).get(self.name) or next_to_undo(match.log)
            self.write("undo" if last == own[0] else "removals", event=own[0].number)


class Evening:
    def __init__(self, folder, seed, in_a_tournament, monkeypatch, target=10_000):
        self.rng, self.seconds, self.stragglers = random.Random(seed), 0.0, []
        self.table = Machine(folder / "table", lambda: self.seconds)
        self.desk = in_a_tournament and Machine(folder / "desk", lambda: self.seconds)
        self.linked = self.reliable = True
        self.phones = [Phone(name, self.table) for name in ("ana", "luis")]
        self.phones.append(Phone("rosa", self.desk or self.table))
        self.judge = self.desk and Phone("judge", self.desk, has_key=True)
        self.machines = [one for one in (self.desk, self.table) if one]
        rules = RULES.with_options({"target": target})
        if self.desk:
            monkeypatch.setattr(link, "send_report", self._report)
            monkeypatch.setattr(link, "send", lambda *_: b"")
            self._start_a_round(rules)
        else:
            self.table.store.ledger.start(Origin.CASUAL, "parejas", rules, {})
        for phone in filter(None, [*self.phones, self.judge]):
            phone.look()
        self.reliable = False

    def _start_a_round(self, rules):
        desk = Desk(self.desk.store)
        desk.create("", "parejas", rules)
        desk.enter([Pair("A"), Pair("B")])
        desk.draw(1)
        desk.start()
        (self.desk.match_id,) = self.desk.store.tournaments.load().state.started[0].matches
        self.table.link.join("desk", table_code(self.desk.store.tournaments.load(), 1))

    def _fails(self):
        return not self.reliable and self.rng.random() < 0.2

    def _report(self, joined, report):
        def deliver():
            sent = Report.model_validate_json(report.model_dump_json())
            return take_report(self.desk.store, joined.code, sent)

        reply = self._carry(deliver) if self.linked else None
        if reply is None:
            raise Refusal(LOST)
        return Reply.model_validate_json(reply.model_dump_json())

    def _carry(self, deliver):
        """A request may be lost, come again much later, or lose its answer."""
        if self._fails():
            self.stragglers.append(deliver)
        if self._fails():
            return None
        answer = deliver()
        return None if self._fails() else answer

    def send(self, phone):
        """Each match's writes go together."""
        while phone.outbox:
            match_id = phone.outbox[0][0]
            writes = [write for own, write in phone.outbox if own == match_id]
            receipts = self._carry(partial(phone.machine.take, match_id, writes, phone.has_key))
            if receipts is None:
                break
            assert [one.refusal for one in receipts if one.refusal] == []
            phone.outbox = [one for one in phone.outbox if one[0] != match_id]
        if not self._fails():
            phone.look()

    def stop_or_start_the_clock(self):
        if self.desk:
            Desk(self.desk.store).run_clock(not self.desk.record.match.clock_running)
        else:
            phone = self.rng.choice(self.phones)
            phone.write("clock", action="pause" if phone.shown.match.clock_running else "resume")

    def tap_rematch(self):
        rules = self.table.record.match.rules
        return self.table.store.ledger.start(Origin.CASUAL, "parejas", rules, {}).id

    def wait(self, seconds):
        self.seconds += seconds
        self.table.scorer.tick()
        for phone in filter(None, [*self.phones, self.judge]):
            phone.online = self.reliable or phone.online != (self.rng.random() < 0.15)
            if phone.online:
                self.send(phone)
        self.linked = self.reliable or self.linked != (self.rng.random() < 0.15)
        self.table.link.exchange()
        if self.stragglers and self.rng.random() < 0.4:
            self.stragglers.pop(self.rng.randrange(len(self.stragglers)))()
        if not self.reliable and self.rng.random() < 0.04:
            self.rng.choice(self.machines).restart()

    def film(self, serial, hand, sure):
        seen = ended(serial=serial, at=self.seconds - 3)
        doubts = () if sure else (Doubt(Message("unclear_tile", "?", "?")),)
        self.table.scorer.see(replace(seen, result=replace(seen.result, hand=hand, doubts=doubts)))

    def settle(self):
        """The network works again, and all that it held arrives."""
        self.reliable = True
        for _ in range(6):
            self.wait(7)
        while self.stragglers:
            self.stragglers.pop()()
        self.wait(7)

    def close(self):
        for machine in self.machines:
            machine.store.close()


def numbered_hand(serial, winner, pips):
    """`compared` does not count when hands are compared, so it can say which hand this was."""
    return Hand(winner, pips, "tranque", compared=(serial, serial))
