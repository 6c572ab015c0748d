"""From the camera's results to the ledger, through the API, on a clock that the test moves."""

from dataclasses import replace

import pytest

from harness.pictures import DOMINO, LOCKED_DOMINO, TRANQUE
from tests.app.sightings import ended
from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS
from tranque.app.camera.results.waiting import MOST_WAITING
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.events import ChainChanged, Passed


@pytest.fixture
def table(open_api):
    return Watched(open_api)


class Watched:
    def __init__(self, open_api):
        self._open = open_api
        self.restart()
        self.api.start(options={"all_pass": 25})

    def restart(self):
        self.api = self._open()
        self.scorer, self.owner = self.api.camera.scorer, self.api.owner
        self.wait(100)

    def wait(self, seconds=COUNTDOWN_SECONDS):
        self.scorer.tick()
        self.api.seconds += seconds
        self.scorer.tick()

    @property
    def state(self):
        return self.owner.get("/api/table").json()

    @property
    def waiting(self):
        return self.state["camera"]["waiting"]

    @property
    def points(self):
        return [hand["points"] for hand in self.state["match"]["hands"]]

    def tap(self, action, **answer):
        return self.owner.post(f"/api/camera/waiting/{self.waiting['id']}/{action}", json=answer)


def test_a_sure_hand_enters_after_its_countdown_with_its_picture(table):
    table.scorer.see(ended(opener="east"))
    table.wait(COUNTDOWN_SECONDS - 1)
    assert (table.points, table.waiting["countdown"]["left"]) == ([], 1)
    table.wait(1)
    assert (table.points, table.waiting) == ([36], None)
    evidence = table.owner.get(table.api.path + "/hands/1").json()["evidence"]
    assert len(evidence["tiles"]) == 28
    assert table.owner.get(f"/api/photos/{evidence['photos'][0]['id']}").status_code == 200
    table.api.post("undo")
    table.scorer.see(ended())
    table.wait()
    assert (table.points, table.state["match"]["opener"]) == ([], "east")


@pytest.mark.parametrize("how", ["a tap", "the setting"])
def test_a_hand_that_is_held_waits_for_a_tap(table, how):
    table.scorer.confirm_each = how == "the setting"
    table.scorer.see(ended())
    if how == "a tap":
        table.tap("stop")
    table.wait(600)
    assert (table.points, table.waiting["countdown"]) == ([], None)
    path = f"/api/camera/waiting/{table.waiting['id']}/enter"
    assert [table.owner.post(path).status_code for _ in range(2)] == [200, 404]
    assert table.points == [36]


def test_a_question_outlasts_the_next_hand_and_a_restart(table):
    table.scorer.see(ended(LOCKED_DOMINO))
    table.scorer.see(ended(serial=2))
    table.restart()
    assert (table.points, table.waiting["count"]) == ([36], 1)
    match = table.state["match"]
    assert (match["provisional"], match["hands"][0]["number"]) == (True, 2)
    assert table.waiting["doubt"]["reason"] == "need_last_tile"
    assert table.tap("enter").status_code == 409
    table.tap("enter", last_tile=[1, 0])
    table.wait()
    assert table.points == [ended(LOCKED_DOMINO, last_tile=(1, 0)).result.points, 36]


@pytest.mark.parametrize("typed", [36, 35])
@pytest.mark.parametrize("first", ["typing", "camera"])
def test_a_typed_hand_is_not_counted_again(table, first, typed):
    table.scorer.see(ChainChanged(99, tuple(parse_tiles(DOMINO[1]))))
    if first == "typing":
        table.api.hand("us", typed)
    table.scorer.see(ended())
    if first == "camera":
        table.api.hand("us", typed)
    table.wait()
    assert (table.points, table.waiting) == ([typed], None)
    table.scorer.see(ended(serial=2, at=table.api.seconds))
    table.wait()
    assert table.points == [typed, 36]


def test_an_earlier_hand_typed_late_does_not_swallow_this_one(table):
    table.scorer.see(ChainChanged(99, ((1, 1),)))
    table.api.hand("them", 12)
    table.wait(60)
    table.scorer.see(ended(at=155))
    table.wait()
    assert table.points == [12, 36]


def test_typing_a_later_hand_leaves_an_old_question(table):
    table.scorer.see(ended(LOCKED_DOMINO))
    table.scorer.see(ChainChanged(150, tuple(parse_tiles(TRANQUE[1]))))
    table.api.hand("them", 12)
    table.wait()
    assert table.waiting["doubt"]["reason"] == "need_last_tile"


def test_a_reviewed_hand_settles_its_own_question_only(table):
    table.scorer.see(ended(LOCKED_DOMINO))
    table.scorer.see(ended(serial=2))
    table.api.hand("us", 36, id=table.waiting["id"])
    table.wait()
    assert table.points == [36, 36]


def test_a_table_left_lying_over_a_restart_is_no_new_hand(table):
    table.scorer.see(ended())
    table.wait()
    table.restart()
    table.scorer.see(ended(watched=False))
    assert table.waiting is None
    table.scorer.see(ended(TRANQUE, serial=2, watched=False))
    table.wait()
    assert (table.points, table.waiting["doubt"]["reason"]) == ([36], "not_watched")


def test_a_hand_that_goes_on_shows_nothing_and_is_taken_back(table):
    early = ended(LOCKED_DOMINO, final=False)
    table.scorer.see(early)
    onlooker = table.api.client("192.168.1.9", "table.test")
    waiting = onlooker.get("/api/table").json()["camera"]["waiting"]
    assert (waiting["explanation"], waiting["doubt"]) == (None, None)
    for path in ("", "/picture", f"/waiting/{waiting['id']}"):
        assert onlooker.get(f"/api/camera{path}").status_code == 401
    table.scorer.see(ChainChanged(110, (*early.result.position.chain, (1, 5))))
    assert table.waiting is None


def test_after_the_match_a_hand_waits_and_does_not_enter_the_next_by_itself(table):
    table.api.hand("us", 168)
    table.api.hand("us", 168)
    table.wait(60)
    table.scorer.see(ended(at=155))
    table.api.start()
    table.wait()
    assert (table.points, table.waiting["from_another_match"]) == ([], True)


def test_passes(table):
    passed = Passed(100, "all", "east", sure=True, since=95)
    table.scorer.see(passed)
    table.wait()
    table.api.post("bonuses", kind="all", side="them")
    table.scorer.see(replace(passed, since=104))
    table.wait()
    table.scorer.see(replace(passed, since=111, sure=False))
    table.wait()
    assert table.state["match"]["score"] == {"us": 0, "them": 50}
    assert table.waiting["doubt"]["reason"] == "was_it_a_pass"


def test_later_hands_go_in_behind_any_number_of_questions(table):
    table.api.start(options={"target": 70})
    for serial in range(1, MOST_WAITING + 3):
        table.scorer.see(ended(LOCKED_DOMINO, serial=serial))
    table.scorer.see(ended(serial=99))
    table.wait()
    match = table.state["match"]
    assert [one["number"] for one in match["questions"]] == list(range(1, MOST_WAITING + 3))
    assert [(one["number"], one["points"]) for one in match["hands"]] == [(MOST_WAITING + 3, 36)]


def test_hands_after_the_end_move_to_the_next_match_once_the_question_is_answered(table):
    first = table.api.start(options={"target": 50}).path
    table.scorer.see(ended(LOCKED_DOMINO))
    for serial, hand in enumerate([DOMINO, DOMINO, LOCKED_DOMINO], 2):
        table.wait(100)
        table.scorer.see(ended(hand, serial=serial, at=table.api.seconds))
        table.wait()
    assert (table.points, table.state["match"]["winner"]) == ([36, 36], None)
    table.api.hand("us", 20, number=1)
    table.wait()
    over, match = table.owner.get(first).json(), table.state["match"]
    assert ([one["points"] for one in over["hands"]], over["winner"]) == ([20, 36], "us")
    assert (table.points, match["rules"]["target"], match["provisional"]) == ([36], 50, True)
    table.tap("enter", last_tile=[1, 0])
    assert (len(table.points), table.state["match"]["provisional"]) == (2, False)


@pytest.mark.parametrize("number", [{"number": 1}, {}])
def test_typing_a_stopped_hand_leaves_the_next_one_alone(table, number):
    table.scorer.see(ended())
    table.tap("stop")
    table.wait(100)
    table.scorer.see(ChainChanged(190, tuple(parse_tiles(TRANQUE[1]))))
    table.scorer.see(later := ended(TRANQUE, serial=2, at=table.api.seconds))
    table.api.hand("us", 34, **number)
    table.wait()
    assert (sorted(table.points), table.waiting) == (sorted([34, later.result.points]), None)
    assert table.state["match"]["questions"] == []


@pytest.mark.parametrize(
    ("seats", "winner", "asks"),
    [
        ({"bottom": "east"}, "them", False),
        ({"bottom": "north"}, "us", False),
        ({"south": [0.5, 0.9]}, "us", False),
        ({"south": [0.9, 0.5]}, "them", False),
        ({"south": [0.3, 0.9]}, "us", True),
    ],
)
def test_a_waiting_hand_follows_the_seats(table, seats, winner, asks):
    table.scorer.see(ended())
    table.tap("stop")
    table.owner.patch("/api/camera", json=seats).raise_for_status()
    assert bool(table.waiting["doubt"]) == asks
    table.tap("enter")
    assert [(one["winner"], one["points"]) for one in table.state["match"]["hands"]] == [
        (winner, 36)
    ]


def test_a_new_camera_counts_down_only_once_its_seats_are_known(table):
    table.owner.patch("/api/camera", json={"mains_hertz": 50})
    table.restart()
    camera = table.api.camera
    camera.tick()
    table.scorer.see(ended())
    table.wait(60)
    assert (table.points, table.waiting["countdown"]) == ([], None)
    table.owner.patch("/api/camera", json={"bottom": "west"})
    camera.tick()
    table.wait()
    assert table.state["match"]["score"] == {"us": 0, "them": 36}


def test_playing_without_a_match_starts_one(api):
    api.camera.scorer.see(ended())
    assert api.owner.get("/api/table").json()["match"]["preset"] == "parejas"


def test_the_moves_are_stored_with_the_hand_and_outlast_a_restart(table):
    moves = (
        Move("east", (1, 1), None, 40),
        Move("north", None),
        Move("west", (1, 4), 1, 47.5, False),
    )
    table.scorer.see(replace(ended(opener="east"), moves=moves))
    table.restart()
    match = table.state["match"]["id"]
    assert table.owner.get(f"/api/matches/{match}/hands/1").json()["evidence"]["moves"] == [
        {"seat": "east", "tile": [1, 1], "end": None, "time": 0},
        {"seat": "north", "tile": None},
        {"seat": "west", "tile": [1, 4], "end": 1, "time": 7.5, "sure": False},
    ]


@pytest.mark.parametrize("first", ["typing", "camera"])
@pytest.mark.parametrize(("winner", "replay"), [("us", True), ("them", False)])
def test_a_hand_that_is_typed_first_still_gets_the_cameras_moves(table, first, winner, replay):
    seen = replace(ended(), moves=(Move("east", (1, 1), None, 40),))
    table.scorer.see(ChainChanged(99, tuple(parse_tiles(DOMINO[1]))))
    if first == "camera":
        table.scorer.see(seen)
    table.api.hand(winner, 35)
    table.scorer.see(seen)
    table.wait()
    (hand,) = table.state["match"]["hands"]
    assert (hand["points"], hand["edited"], hand["replay"]) == (35, False, replay)
    assert table.api.post("undo").json()["hands"] == []
