"""The camera starts a match where there is none in play."""

import pytest

from harness.pictures import DOMINO, TRANQUE
from tests.app.camera.test_auto_scorer import Watched
from tests.app.sightings import ended
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.events import ChainChanged, Passed


@pytest.fixture
def won(open_api):
    table = Watched(open_api)
    table.api.start(rules="dominicano", options={"target": 60}, us="Los Primos")
    chain(table, 21)
    table.api.hand("them", 70)
    table.wait(60)
    return table


def chain(table, *lengths):
    for length in lengths:
        table.scorer.see(ChainChanged(table.api.seconds, tuple(parse_tiles(DOMINO[1]))[:length]))


def is_a_rematch(table):
    return not table.api.path.endswith(table.state["match"]["id"])


def test_a_new_hand_starts_the_rematch_and_is_scored_in_it(won):
    chain(won, 0, 1, 2, 3)
    match = won.state["match"]
    assert (match["preset"], match["rules"]["target"]) == ("dominicano", 60)
    assert (match["names"], match["winner"]) == ({"us": "Los Primos"}, None)
    won.scorer.see(ended(at=won.api.seconds))
    won.wait()
    assert (won.points, won.state["may_be_withdrawn"]) == ([36], False)


@pytest.mark.parametrize("lengths", [(22, 23), (0, 21, 23), (0, 2, 0, 2, 1)])
def test_the_last_tiles_a_hidden_chain_or_a_shuffle_start_nothing(won, lengths):
    chain(won, *lengths)
    assert not is_a_rematch(won)


def test_an_opening_pass_is_paid_in_the_rematch(won):
    chain(won, 0, 2)
    won.scorer.see(Passed(won.api.seconds, "opening", "east", True, won.api.seconds))
    won.wait()
    assert (is_a_rematch(won), won.state["match"]["score"]["them"]) == (True, 25)


def test_a_match_that_is_ready_is_played_instead(won):
    won.api.start(us="Otros")
    chain(won, 0, 1, 2, 3, 4)
    assert not is_a_rematch(won)


def test_undo_takes_the_rematch_back_for_this_hand_and_leaves_no_trace(won):
    chain(won, 0, 1, 2, 3)
    path = f"/api/matches/{won.state['match']['id']}/undo"
    assert [won.owner.post(path).json()["winner"] for _ in range(2)] == ["them", "them"]
    chain(won, 4, 5, 6, 7, 23)
    won.scorer.see(ended(at=won.api.seconds))
    won.wait()
    assert (is_a_rematch(won), won.points) == (False, [70])
    assert len(won.owner.get("/api/matches").json()["matches"]) == 2
    chain(won, 0, 1, 2, 3)
    won.scorer.see(later := ended(TRANQUE, serial=2, at=won.api.seconds))
    won.wait()
    assert won.points == [later.result.points]


def test_peoples_own_match_takes_the_place_of_an_empty_rematch(won):
    chain(won, 0, 1, 2, 3)
    unwanted = won.state["match"]["id"]
    won.api.start(us="Otros")
    assert unwanted not in won.owner.get("/api/matches").text
    late = {"winner": "us", "points": 9, "author": "offline", "id": "a", "seen": 0}
    assert won.owner.post(f"/api/matches/{unwanted}/hands", json=late).status_code == 202
    assert [one["id"] for one in won.state["earlier"]] == [unwanted]


def test_a_new_table_starts_with_the_rooms_last_rules(api):
    api.start(rules="dominicano", options={"target": 150})
    api.state.room.table(2).camera.scorer.see(ended())
    match = api.owner.get("/api/table?table=2").json()["match"]
    assert (match["preset"], match["rules"]["target"], match["names"]) == ("dominicano", 150, {})


def test_the_first_match_starts_with_the_third_tile_and_gives_way_to_peoples_own(api):
    for length in (2, 0, 1, 2, 3):
        assert api.owner.get("/api/table").json()["match"] is None
        api.camera.scorer.see(ChainChanged(0, tuple(parse_tiles(DOMINO[1]))[:length]))
    state = api.owner.get("/api/table").json()
    assert (state["match"]["preset"], state["may_be_withdrawn"]) == ("parejas", False)
    api.start(us="Otros")
    assert len(api.owner.get("/api/matches").json()["matches"]) == 1


@pytest.mark.parametrize("resumed", [False, True])
def test_tonights_hands_go_into_an_imported_record_only_if_it_was_resumed(api, open_api, resumed):
    other = open_api("other").start(rules="dominicano", us="De antes")
    other.hand("them", 20)
    api.owner.post("/api/imports", content=other.owner.get(f"{other.path}/record").content)
    (imported,) = api.owner.get("/api/matches").json()["matches"]
    if resumed:
        api.owner.post(f"/api/matches/{imported['id']}/resume").raise_for_status()
    api.camera.scorer.see(ended())
    match = api.owner.get("/api/table").json()["match"]
    assert (match["id"] == imported["id"], match["preset"] == "dominicano") == (resumed, resumed)
