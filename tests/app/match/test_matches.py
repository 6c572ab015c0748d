from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scoring.match.test_match import EVENING
from tranque.app.store import ledger
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.origin import Origin

HAND = {"number": 1, "winner": "us", "points": 18, "capicua": True}


def test_a_match_needs_no_body(api):
    answer = api.owner.post("/api/matches")
    assert answer.status_code == 201
    assert (
        answer.json().items()
        >= {"score": {"us": 0, "them": 0}, "winner": None, "hands": []}.items()
    )


def test_the_worked_match(api):
    api.start(rules="parejas", us="Los Primos")
    for number, (winner, points) in enumerate(EVENING, 1):
        assert (
            api.post(
                "hands", number=number, winner=winner, points=points, capicua=points == 18
            ).status_code
            == 201
        )
    match = api.match
    assert (match["score"], match["winner"], match["needed"]) == (
        {"us": 203, "them": 152},
        "us",
        {"us": 0, "them": 48},
    )
    assert (
        match["hands"][2].items() >= {"number": 3, "winner": "us", "points": 43, "pips": 18}.items()
    )
    assert match["hands"][0]["explanation"]["message_es"] == "Dominó. 34 para Los Primos"
    assert api.post("hands", number=9, winner="us", points=58).status_code == 200
    assert api.post("hands", number=10, winner="us", points=1).status_code == 409


def test_a_hand_saved_twice_by_a_double_tap_counts_once(server):
    path = f"/api/matches/{server.start_match()['id']}/hands"
    with ThreadPoolExecutor(8) as taps:
        statuses = list(
            taps.map(lambda _: server.owner.post(path, json=HAND).status_code, range(8))
        )
    assert (sorted(statuses), server.match["score"]["us"]) == ([200] * 7 + [201], 43)


def test_numbers_that_do_not_fit(api):
    api.start().post("hands", **HAND)
    refusals = [
        api.post("hands", **HAND | change)
        for change in ({"points": 19}, {"capicua": False}, {"number": 3})
    ]
    assert [(one.status_code, one.json()["reason"]) for one in refusals] == [
        (409, "number_taken"),
        (409, "number_taken"),
        (409, "number_skips"),
    ]


def test_a_bonus_is_not_lost_when_a_hand_is_edited(api):
    api.start(rules="dominicano").post("bonuses", kind="all", side="us")
    api.post("hands", **HAND)
    match = api.owner.patch(f"{api.path}/hands/1", json={"points": 20}).json()
    assert (match["score"]["us"], match["hands"][0]["sum"]) == (70, {"pips": 20, "capicua": 25})


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("hands", HAND),
        ("bonuses", {"kind": "all", "side": "them"}),
        ("infractions", {"seat": "east", "offence": "pass-by-mistake"}),
        ("adjustments", {"side": "us"}),
        ("redeals", {}),
    ],
)
def test_a_repeated_id_changes_nothing_even_after_an_undo(api, path, body):
    api.start(rules="dominicano")
    assert [api.post(path, id="a", **body).status_code for _ in range(2)] == [201, 200]
    api.post("undo", id="u")
    again = [api.post(path, id="a", **body), api.post("undo", id="u")]
    assert [(one.status_code, one.json()["revision"]) for one in again] == [(200, 2)] * 2
    assert api.match["hands"] == api.match["extras"] == []


def test_the_second_phones_repeat_does_not_bring_back_an_undone_hand(api):
    api.start().post("hands", id="first phone", **HAND)
    api.post("hands", id="second phone", **HAND)
    api.post("undo")
    assert api.post("hands", id="second phone", **HAND).json()["hands"] == []


def test_a_repeated_start_is_one_match(api):
    first, again = (api.owner.post("/api/matches", json={"id": 7}) for _ in range(2))
    assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])


def test_a_tie_can_be_entered_and_edited_both_ways(api):
    assert (
        api.start().post("hands", number=1, winner=None).json()["hands"][0].items()
        >= {"winner": None, "points": 0, "ending": "tranque"}.items()
    )
    assert (
        api.owner.patch(f"{api.path}/hands/1", json={"winner": "them", "points": 9}).json()[
            "score"
        ]["them"]
        == 9
    )
    assert (
        api.owner.patch(f"{api.path}/hands/1", json={"winner": None}).json()["score"]["them"] == 0
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (HAND | {"points": 169}, "holds 168"),
        (HAND | {"points": -1}, "points"),
        (HAND | {"points": 1.5}, "points"),
        (HAND | {"points": True}, "points"),
        (HAND | {"winner": "we"}, "winner"),
        (HAND | {"number": 0}, "number"),
        (HAND | {"capicúa": True}, "capicúa"),
        (HAND | {"leader": "east"}, "not on the winning side"),
        ({"number": 1, "winner": "us"}, "points"),
        ({"number": 1, "points": 5}, "winner"),
        ({"winner": None, "ending": "domino"}, "has a winner"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(api, body, cause):
    answer = api.start().post("hands", **body)
    assert (answer.status_code, api.match["revision"]) == (422, 0)
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"[" * 100_000,
        b"\xff\xfe",
        b'{"us": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"options": {"\\ud800": 1}}',
        b'{"options": {"target": NaN}}',
        b'{"options": {"target": ' + b"9" * 5000 + b"}}",
        b'{"us": "' + b"x" * 41 + b'"}',
        b'{"rules": "nope"}',
    ],
    ids=range(10),
)
def test_a_bad_body_is_a_refusal_and_no_crash(api, content):
    answer = api.owner.post(
        "/api/matches", content=content, headers={"Content-Type": "application/json"}
    )
    assert answer.status_code in (400, 422)
    assert answer.json()["message_es"]


def test_what_does_not_exist(api):
    api.start()
    missing = [
        api.owner.get("/api/matches/x' OR '1'='1"),
        api.owner.get(f"{api.path}/hands/1"),
        api.post("removals", event=4),
    ]
    assert [answer.status_code for answer in missing] == [404] * 3


def test_a_match_keeps_the_rules_that_it_began_with(api):
    api.owner.post(
        "/api/rules", json={"name": "Casa", "rules": "cubano", "options": {"target": 150}}
    )
    api.start(rules="Casa")
    assert api.owner.delete("/api/rules", params={"name": "Casa"}).json()["saved"] == {}
    assert api.match["rules"].items() >= {"set": 9, "target": 150}.items()
    assert api.owner.post("/api/rules", json={"name": "Cubano"}).status_code == 409


def test_the_clock_pauses_and_survives_a_reboot(open_api):
    api = open_api().start(rules="sfda")
    api.seconds = 600
    api.post("clock", action="pause")
    api.seconds = 5000
    api.post("clock", action="resume")
    api.seconds = 5300
    assert api.hand("us", 10)["clock"] == {"elapsed": 900, "running": True}
    rebooted = open_api(boot="second")
    rebooted.path, rebooted.seconds = api.path, 601
    assert rebooted.hand("them", 5).items() >= {"winner": "us", "won_by": "time"}.items()


def test_a_match_has_a_limit(api, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_EVENTS", 2)
    api.start()
    assert [api.post("redeals").status_code for _ in range(3)] == [201, 201, 409]


def test_the_evening_and_the_standings(api):
    players = {"south": "Ana", "north": "Luis", "east": "Eva"}
    api.start(players=players, options={"target": 50}).hand("us", 60)
    api.start(players={"east": "luis", "west": "Ana"}, options={"target": 50}).hand("them", 60)
    first_path = api.path
    api.start()
    assert (
        api.owner.get("/api/table").json()["evening"][0].items()
        >= {"won": 2, "played": 2, "shutouts": 2}.items()
    )
    stats = api.owner.get("/api/stats").json()
    assert [(row["name"].lower(), row["won"]) for row in stats["players"]] == [
        ("ana", 2),
        ("luis", 2),
        ("eva", 0),
    ]
    api.owner.post(f"{first_path}/resume")
    assert first_path.endswith(api.owner.get("/api/table").json()["match"]["id"])


def test_openapi_lists_the_routes(api):
    assert {"/api/read", "/api/matches", "/api/matches/{match_id}/hands"} <= set(
        api.owner.get("/openapi.json").json()["paths"]
    )


@pytest.mark.parametrize("second", ["josé", " JOSÉ", "Pepe"])
def test_one_player_cannot_take_two_seats(api, second):
    pepe, jose = (
        api.owner.post("/api/players", json={"name": name}).json()["id"]
        for name in ("Pepe", "José")
    )
    api.store.roster.merge(pepe, jose)
    players = {"south": "José", "east": second}
    refused = [api.owner.post("/api/matches", json={"players": players})]
    refused.append(api.start(players={"south": "José"}).post("names", players=players))
    assert [one.json()["reason"] for one in refused] == ["seated_twice"] * 2
    assert (api.match["names"], api.match["seated_twice"]) == ({"south": "José"}, [])


def test_an_earlier_match_with_a_name_in_two_seats_says_so(api):
    names = {"south": "José", "east": "josé"}
    api.path = "/api/matches/" + api.store.ledger.start(Origin.CASUAL, "parejas", Rules(), names).id
    assert api.match["seated_twice"] == ["josé"]
    assert api.post("names", players=names | {"east": "José Luis"}).json()["seated_twice"] == []
