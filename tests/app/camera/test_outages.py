"""Whatever the camera did not see ends in a right result or an open line."""

import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from harness.pictures import DOMINO, TRANQUE
from tests.app.camera.test_auto_scorer import Watched
from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.sightings import doubted, ended, lost
from tests.saved_hands import TRUTH, saved_hand
from tranque.app.camera.results.proposals import Waiting
from tranque.firmware.cameras.sources import NO_SOURCE
from tranque.scoring.game import doubts
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.events import ChainChanged, Passed
from tranque.vision.live.tiles.observations import Arrival, Observation
from tranque.vision.live.tracker import GameTracker

FIRST, NEXT = "losers-heap", "paid-passes"
CUT_AT = 11  # seconds into the first, which has seven tiles by then


class Filmed(Watched):
    """The table's service, with a worker that has only a state."""

    def restart(self, boot="first", seconds=0):
        self.api = self._open(boot=boot)
        self.api.seconds = seconds
        self.scorer, self.owner = self.api.camera.scorer, self.api.owner
        self.owner.patch("/api/camera", json={"bottom": "south"}).raise_for_status()
        self.plug_in()

    def plug_in(self):
        self.worker = SimpleNamespace(status=None, delay=0, overloaded=False, stop=lambda: None)
        self.wait(1)

    def wait(self, seconds=7, state="watching"):
        camera, self.worker.status = self.api.camera, (state, None)
        camera.worker = self.worker
        for step in (0, seconds / 2, seconds / 2):
            self.api.seconds += step
            camera.tick()
        camera.worker = None

    def outage(self, seconds):
        self.wait(seconds, "lost")
        self.wait(0)

    def switch(self):
        self.api.camera.switch(NO_SOURCE, remember=False)
        self.plug_in()

    def play(self, *lengths, hand=DOMINO):
        for length in lengths:
            self.scorer.see(ChainChanged(self.api.seconds, tuple(parse_tiles(hand[1]))[:length]))
            self.wait(3)

    def show(self, hand=DOMINO, **how):
        self.scorer.see(ended(hand, at=self.api.seconds, **how))
        self.wait()

    def type_in(self, **how):
        match = self.state["match"]
        self.api.path = f"/api/matches/{match['id']}"
        self.api.hand("us", 35, **how)
        self.wait(0, self.worker.status[0])

    @property
    def state(self):
        return self.owner.get("/api/table?table=1").json()

    @property
    def lines(self):
        return self.state["match"]["questions"]

    @property
    def pad(self):
        return self.points, len(self.lines)


@pytest.fixture
def table(open_api):
    return Filmed(open_api)


@pytest.fixture
def mid_hand(table):
    table.play(1, 2, 3, 4, 5, 6)
    return table


BREAKS = {
    "short": lambda table: table.outage(10),
    "long": lambda table: table.outage(1200),
    "switch": Filmed.switch,
    "crash": Filmed.restart,
}
broken = pytest.mark.parametrize("interrupt", BREAKS.values(), ids=BREAKS)


@pytest.mark.parametrize("state", ["lost", "ended"])
def test_frames_that_never_return_leave_one_line_with_no_tile_but_the_chains(mid_hand, state):
    mid_hand.wait(10, state)
    assert (mid_hand.pad, mid_hand.waiting) == (([], 0), None)
    mid_hand.wait(1200, state)
    assert (mid_hand.pad, mid_hand.waiting["lost"]) == (([], 1), True)
    kept = mid_hand.owner.get(f"/api/camera/waiting/{mid_hand.waiting['id']}").json()
    assert kept.keys().isdisjoint(["tiles", "photos", "moves"])


@pytest.mark.parametrize("then", ["nothing", "play goes on"])
def test_an_early_result_gets_its_line_when_frames_stop(mid_hand, then):
    early = ended(at=mid_hand.api.seconds, final=False)
    mid_hand.scorer.see(doubted(early, doubts.NEED_CAPICUA))
    mid_hand.outage(120)
    assert (mid_hand.pad, mid_hand.waiting["explanation"]) == (([], 1), None)
    if then == "play goes on":
        mid_hand.scorer.see(ChainChanged(200, (*early.result.position.chain, (1, 5))))
        assert mid_hand.pad == ([], 0)
        mid_hand.outage(120)
        assert mid_hand.pad == ([], 1)


@broken
@pytest.mark.parametrize("moves", [(), (12, 13)], ids=["reveal", "play"])
def test_a_hand_that_is_found_again_leaves_no_line(mid_hand, interrupt, moves):
    interrupt(mid_hand)
    mid_hand.play(*moves)
    assert not (moves and mid_hand.lines)
    mid_hand.show()
    mid_hand.play(0)
    mid_hand.wait(600)
    assert mid_hand.pad == ([36], 0)


@broken
@pytest.mark.parametrize("moves", [(0,), (23, 0)], ids=["shuffle", "last glimpse"])
def test_a_hand_that_ended_unseen_leaves_a_line(mid_hand, interrupt, moves):
    interrupt(mid_hand)
    mid_hand.play(*moves)
    mid_hand.wait(60)
    assert mid_hand.pad == ([], 1)


@broken
@pytest.mark.parametrize("tracker_tells", [False, True])
def test_the_next_hand_goes_in_after_one_line(mid_hand, interrupt, tracker_tells):
    interrupt(mid_hand)
    mid_hand.play(5, 6, 7, hand=TRANQUE)
    if tracker_tells:
        mid_hand.scorer.see(lost(6))
    mid_hand.show(TRANQUE, serial=2)
    assert (mid_hand.points, [one["number"] for one in mid_hand.lines]) == (
        [ended(TRANQUE).result.points],
        [1],
    )


@pytest.mark.parametrize("how", ["early", "on the pad", "offline", "in its line"])
@pytest.mark.parametrize("then", ["its reveal", "lost"])
def test_a_hand_that_is_typed_in_an_outage_counts_once(mid_hand, how, then):
    mid_hand.wait(10 if how == "early" else 120, "lost")
    phone = {"author": "phone", "id": "a"} if how in ("offline", "in its line") else {}
    phone |= {"seen": 0, "age": mid_hand.api.seconds - 20} if how == "offline" else {}
    fills = {"fills": mid_hand.lines[0]["event"]} if how == "in its line" else {}
    mid_hand.type_in(**phone, **fills)
    mid_hand.outage(40)
    if then == "lost":
        mid_hand.scorer.see(lost(6, at=mid_hand.api.seconds))
    else:
        mid_hand.play(23)
        mid_hand.show()
    mid_hand.wait(600)
    assert (mid_hand.pad, mid_hand.waiting) == (([35], 0), None)


def test_an_earlier_hand_that_is_typed_in_an_outage_does_not_swallow_this_one(mid_hand):
    mid_hand.wait(10, "lost")
    mid_hand.type_in()
    mid_hand.play(8, 9, 10, 11)
    mid_hand.show()
    assert mid_hand.pad == ([35, 36], 0)


@pytest.mark.parametrize(("then", "points"), [(ended, [36]), (lost, [])])
def test_a_discarded_line_is_not_opened_again_and_its_hand_may_still_count(mid_hand, then, points):
    mid_hand.wait(60, "lost")
    mid_hand.owner.delete(f"/api/camera/waiting/{mid_hand.waiting['id']}").raise_for_status()
    mid_hand.outage(10)
    mid_hand.scorer.see(then(at=mid_hand.api.seconds))
    mid_hand.wait(600)
    assert mid_hand.pad == (points, 0)


@pytest.mark.parametrize("interrupt", [Filmed.switch, Filmed.restart])
@pytest.mark.parametrize("end", [Filmed.show, Filmed.type_in])
def test_a_hand_that_is_on_the_pad_is_not_asked_about(mid_hand, interrupt, end):
    end(mid_hand)
    interrupt(mid_hand)
    mid_hand.wait(600)
    assert (len(mid_hand.points), mid_hand.lines) == (1, [])


@pytest.mark.parametrize(("seconds", "lines"), [(40, 0), (120, 1), (1200, 1)])
def test_an_outage_as_long_as_a_hand_is_asked_about_when_it_ends(mid_hand, seconds, lines):
    mid_hand.show()
    mid_hand.play(0)
    mid_hand.wait(seconds, "lost")
    assert mid_hand.pad == ([36], 0)
    mid_hand.wait(600)
    assert mid_hand.pad == ([36], lines)


def test_a_question_about_the_hand_before_does_not_stand_for_an_outage(mid_hand):
    mid_hand.scorer.see(doubted(ended(at=mid_hand.api.seconds), doubts.NEED_CAPICUA))
    mid_hand.outage(1200)
    assert mid_hand.pad == ([], 2)


def test_an_outage_after_the_match_is_not_asked_about(table):
    table.api.hand("us", 168)
    table.api.hand("us", 168)
    table.outage(1200)
    assert table.waiting is None


@pytest.mark.parametrize(("before", "pad"), [(0, ([36], 0)), (1, ([], 1)), (2, ([36], 0))])
def test_a_match_that_is_left_in_mid_hand_does_not_give_that_hand_to_the_next(table, before, pad):
    """One that is empty, or won, has no claim to it."""
    for _ in range(before):
        table.api.hand("us", 168)
    table.wait(60)
    table.play(1, 2, 3, 4, 5, 6)
    table.api.start(us="Otros")
    table.play(7, 8)
    table.show()
    assert table.pad == pad


def test_a_pass_of_that_hand_is_asked_about_too(mid_hand):
    mid_hand.api.hand("us", 20)
    mid_hand.api.start(options={"all_pass": 25})
    mid_hand.play(7, 8, 9)
    mid_hand.scorer.see(Passed(mid_hand.api.seconds, "all", "east", True, mid_hand.api.seconds))
    mid_hand.wait()
    assert (mid_hand.state["match"]["score"]["them"], len(mid_hand.lines)) == (0, 1)


def test_a_tournaments_round_does_not_take_the_hand_that_was_in_play(mid_hand):
    Desk(mid_hand.api).start_a_round()
    mid_hand.play(7, 8, 9)
    mid_hand.show()
    assert (mid_hand.pad, mid_hand.waiting["doubt"]["reason"]) == (([], 1), "other_match")
    mid_hand.play(0, 1, 2, 3, 4, hand=TRANQUE)
    mid_hand.show(TRANQUE, serial=2)
    assert mid_hand.pad == ([ended(TRANQUE).result.points], 1)


def test_a_nights_call_does_not_take_the_hand_that_was_in_play(mid_hand):
    Club(mid_hand.api).open("A+B C+D").start()
    mid_hand.play(7, 8, 9)
    mid_hand.show()
    assert (mid_hand.state["match"]["names"]["south"], mid_hand.pad) == ("A", ([], 1))


@pytest.mark.parametrize("interrupt", [BREAKS["short"], Filmed.restart])
def test_a_pass_among_tiles_that_came_unseen_is_asked_about(mid_hand, interrupt):
    interrupt(mid_hand)
    came = mid_hand.api.seconds
    mid_hand.play(12, 13, 14)
    for seat, since in (("south", came), ("east", came + 3)):
        mid_hand.scorer.see(Passed(mid_hand.api.seconds, "all", seat, True, since))
        mid_hand.wait()
    assert (mid_hand.state["match"]["score"], len(mid_hand.lines)) == ({"us": 0, "them": 25}, 1)


def _moved(seen, seconds, spots):
    def later(look):
        if came := look.arrival:
            since = None if came.since is None else came.since + seconds
            came = replace(came, since=since, time=came.time + seconds)
        return replace(look, spot=look.spot + spots, arrival=came)

    covered, gone = (tuple(n + spots for n in one) for one in (seen.covered, seen.gone))
    looks = tuple(map(later, seen.looks))
    return replace(seen, time=seen.time + seconds, looks=looks, covered=covered, gone=gone)


def _table_after(observations):
    """The latest look at each spot that is in sight."""
    spots = {}
    for seen in observations:
        spots |= {look.spot: look for look in seen.looks}
        spots = {spot: look for spot, look in spots.items() if spot not in seen.gone + seen.covered}
    return spots


def seen_around_an_outage(name, back_at, seconds):
    """The tracker's events before frames stop in the first hand, and once they show `name`."""
    saved = saved_hand(FIRST)
    before = [one for one in saved.observations if one.time < CUT_AT]
    now, spots = CUT_AT + seconds, 1000 * (name != FIRST)
    rest = [_moved(one, now - back_at, spots) for one in saved_hand(name).observations]
    then, lying = _table_after(before), _table_after(one for one in rest if one.time <= now)
    came = Arrival(before[-1].time, now)
    looks = tuple(replace(one, arrival=None if n in then else came) for n, one in lying.items())
    back = Observation(now, rest[0].size, looks, gone=tuple(then.keys() - lying.keys()))
    tracker = GameTracker(saved.rules, saved.bottom, saved.south)
    told = [event for seen in before for event in tracker.observe(seen)]
    after = [back, *(one for one in rest if one.time > now)]
    again = [event for seen in after for event in tracker.observe(seen)]
    return told, [*again, *tracker.wait(after[-1].time + 20)]


@pytest.mark.parametrize(
    ("to", "seconds", "state"),
    [
        ("play", 10, "lost"),
        ("play", 1200, "lost"),
        ("reveal", 120, "lost"),
        ("shuffle", 10, "lost"),
        ("shuffle", 20, "watching"),
        ("next hand", 1200, "lost"),
    ],
)
def test_saved_hands_around_an_outage(table, to, seconds, state):
    """Frames that an overloaded server drops leave its camera watching."""
    name, back_at = {
        "play": (FIRST, CUT_AT + 2),
        "reveal": (FIRST, TRUTH[FIRST]["ended"] + 3),
        "shuffle": (FIRST, TRUTH[FIRST]["shuffled"] + 2),
        "next hand": (NEXT, 10),
    }[to]
    table.api.start()
    before, after = seen_around_an_outage(name, back_at, seconds)
    for event in before:
        table.scorer.see(event)
    table.wait(seconds, state)
    table.wait(0)
    for event in after:
        table.scorer.see(event)
    table.wait(60)
    assert (
        table.pad
        in {
            "play": [([79], 0)],
            "reveal": [([79], 0), ([], 1)],
            "shuffle": [([], 1)],
            "next hand": [([114], 1), ([], 2)],
        }[to]
    )


@pytest.mark.parametrize(("then", "pad"), [("reveal", ([36], 0)), ("next hand", ([25], 1))])
def test_a_server_that_falls_far_behind_gives_the_result_or_a_line(mid_hand, then, pad):
    mid_hand.worker.delay = 30
    mid_hand.wait(200)
    assert mid_hand.pad == ([], 1)
    mid_hand.worker.delay = 0
    mid_hand.wait(0)
    if then == "reveal":
        mid_hand.show()
    else:
        mid_hand.play(0, 1, 2, 3, 4, 5, hand=TRANQUE)
        mid_hand.show(TRANQUE, serial=2)
    assert mid_hand.pad == pad


@pytest.mark.parametrize(
    ("stops", "boot", "down", "lines"),
    [
        ("cleanly", "first", 20, 0),
        ("cleanly", "first", 200, 1),
        ("in a crash", "first", 200, 1),
        ("in a crash", "second", -500, 1),
        ("with its camera off", "first", 200, 0),
    ],
)
def test_a_server_that_was_down_for_as_long_as_a_hand_asks_once(mid_hand, stops, boot, down, lines):
    mid_hand.show()
    mid_hand.play(0)
    mid_hand.wait(600)
    if stops == "with its camera off":
        mid_hand.api.camera.switch(NO_SOURCE, remember=True)
        mid_hand.api.camera.tick()
    if stops != "in a crash":
        mid_hand.api.camera.close()
    seconds = mid_hand.api.seconds + down
    for _ in range(2):
        mid_hand.restart(boot, seconds)
        mid_hand.wait(10)
        assert mid_hand.pad == ([36], lines)
        mid_hand.api.camera.close()
        seconds = mid_hand.api.seconds


@pytest.mark.parametrize(("asleep", "lines"), [(20, 0), (300, 1)])
def test_a_laptop_that_slept_for_as_long_as_a_hand_asks(mid_hand, monkeypatch, asleep, lines):
    mid_hand.show()
    mid_hand.play(0)
    later = SimpleNamespace(time=lambda: time.time() + asleep)
    monkeypatch.setattr("tranque.app.camera.results.outages.time", later)
    monkeypatch.setattr("tranque.app.camera.results.outages.is_a_pi", lambda: False)
    mid_hand.wait(10)
    assert mid_hand.pad == ([36], lines)


def test_a_hand_in_play_is_written_to_the_card_three_times(table, monkeypatch):
    written = []
    monkeypatch.setattr(Waiting, "save", lambda waiting, _: written.append(waiting))
    table.wait(1)
    written.clear()
    table.play(*range(1, 19))
    assert [len(one.proposals[0].position.chain) for one in written] == [4, 8, 16]
