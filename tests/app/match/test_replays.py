"""A followed hand's replay, and the correction of its seats."""

import pytest

from tests.followed_hands import HONEST, body_of, filmed_body
from tests.saved_hands import TRUTH


def replay_of(api, number=1):
    return api.owner.get(f"{api.path}/hands/{number}/replay").raise_for_status().json()


def turns(replay):
    return [(move["seat"], move["tile"] and sorted(move["tile"])) for move in replay["moves"]]


def seated(**tiles):
    return [{"tile": tile, "seat": seat} for seat, tile in tiles.items()]


@pytest.fixture
def played(api):
    api.start().hand(**body_of(HONEST))
    return api


def test_a_filmed_hand_replays_as_it_lay(api):
    body = filmed_body("tranque")
    assert [hand["replay"] for hand in api.start().hand(**body)["hands"]] == [True]
    replay = replay_of(api)
    true = [move.split()[0] for move in TRUTH["tranque"]["moves"].split(", ")]
    assert [move["seat"] for move in replay["moves"]] == true
    assert [sorted(move["ends"]) for move in replay["moves"] if not move["tile"]] == [[2, 5]]
    assert sorted(replay["hands"]["west"]) == [[4, 2], [6, 0], [6, 2], [6, 6]]
    # Whichever way round a tile is given, the two corners at its first half stay with that half.
    lay = {
        (pips, tuple(sorted(map(tuple, corners))))
        for tile in body["evidence"]["tiles"]
        for pips, corners in zip(
            tile["pips"], (tile["corners"][:2], tile["corners"][2:]), strict=True
        )
    }
    drawn = {
        (one["pips"][0], tuple(sorted(map(tuple, one["corners"][:2])))) for one in replay["chain"]
    }
    assert len(drawn) == 10
    assert drawn <= lay


def test_only_a_followed_hand_on_the_pad_has_a_replay(api):
    assert api.start().hand("us", 20)["hands"][0]["replay"] is False
    answers = [api.owner.get(f"{api.path}/hands/{number}/replay") for number in (1, 2)]
    assert [one.json()["reason"] for one in answers] == ["not_followed", "no_such_hand"]
    stranger = api.client("192.168.1.9", "table.test")
    assert stranger.get(f"{api.path}/hands/1/replay").status_code == 401


def test_two_moves_change_players_and_the_passes_follow(played):
    before = replay_of(played)
    # West's 2-2 was followed by two passes, and South's 6-5 came after one.
    change = {"id": "a", "event": 1, "tiles": seated(south=[2, 2], west=[5, 6])}
    assert played.post("seats", **change).json()["score"] == {"us": 79, "them": 0}
    after = replay_of(played)
    assert turns(after)[13:17] == [
        ("west", None),
        ("south", [2, 2]),
        ("east", None),
        ("north", [2, 3]),
    ]
    assert turns(after)[-4:] == [
        ("west", [5, 6]),
        ("south", None),
        ("east", None),
        ("north", [2, 5]),
    ]
    assert played.post("seats", **change).json()["revision"] == 2
    assert played.post("seats", **change | {"id": "b"}).json()["revision"] == 2
    played.post("undo")
    assert replay_of(played) == before | {"version": 3}


def test_a_correction_leaves_each_player_seven_tiles(played):
    lopsided = {"event": 1, "tiles": seated(south=[2, 2])}
    preview = played.post("seats/preview", **lopsided).json()
    assert preview["problem"]["message"].startswith("South would have had 8 tiles")
    assert played.post("seats", **lopsided).json()["reason"] == "dealt_too_many"
    not_last = played.post("seats", event=1, tiles=seated(south=[5, 2], north=[6, 5]))
    assert (not_last.status_code, "North" in not_last.json()["message"]) == (422, True)
    assert played.post("seats", event=1, tiles=seated(south=[9, 9])).status_code == 422
    assert played.match["revision"] == 1


@pytest.mark.parametrize(("score", "us"), [("change", 71), ("keep", 79)])
def test_a_total_changes_only_when_its_author_says_so(played, score, us):
    change = {"event": 1, "tiles": seated(south=[6, 6], east=[4, 0])}
    assert played.post("seats/preview", **change).json()["would_be"]["score"]["us"] == 71
    refused = played.post("seats", **change)
    assert (refused.status_code, "71 for Us" in refused.json()["message"]) == (409, True)
    assert played.post("seats", **change, score=score).json()["score"]["us"] == us
    assert [6, 6] in replay_of(played)["hands"]["south"]
    assert played.post("undo").json()["score"]["us"] == 79
    assert [6, 6] in replay_of(played)["hands"]["east"]


def test_a_table_that_was_seated_wrongly_is_turned_whole(played, open_api, tmp_path):
    turn = {"id": "once", "event": 1, "version": 1, "turn": 1, "score": "change"}
    for _ in range(2):
        match = played.post("seats", **turn).json()
        assert (match["score"], match["opener"]) == ({"us": 0, "them": 79}, "west")
    assert played.post("seats", **turn | {"id": "other"}).json()["reason"] == "hand_changed"
    played.owner.patch(f"{played.path}/hands/1", json={"points": 50})
    replay = replay_of(played)
    assert turns(replay)[0] == ("west", [0, 0])

    elsewhere = open_api("elsewhere")
    elsewhere.owner.post("/api/restore", content=played.owner.get("/api/backup").content)
    elsewhere.path = played.path
    assert replay_of(elsewhere) == replay


def test_points_typed_over_the_count_outlast_a_correction_that_does_not_bear_on_them(played):
    played.owner.patch(f"{played.path}/hands/1", json={"points": 50})
    match = played.post("seats", event=1, tiles=seated(west=[6, 0], east=[1, 1])).json()
    assert (match["revision"], match["score"]["us"]) == (3, 75)
