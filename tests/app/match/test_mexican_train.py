import csv
import io
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from harness.any_table import seats_of, train_hands
from harness.pictures import leftovers_jpeg
from tests.app.club_api import Club
from tranque.app.store.database import FILE_NAME

NAMES = dict(
    zip(seats_of(8), ["Ana", "Luis", "Eva", "Rey", "Mar", "Gil", "Sol", "Paz"], strict=True)
)


def start(api, players=3, **options):
    return api.start(rules="mexican-train", options={"players": players} | options, players=NAMES)


def send(api, author, number, **left):
    return api.post("hands", author=author, number=number, left=left)


def correct(api, number, left, **body):
    return api.owner.patch(f"{api.path}/hands/{number}", json={"left": left} | body)


def cells(match, number=1):
    return {side: one["pips"] for side, one in match["rounds"][number - 1]["left"].items()}


def answer(api, keep):
    return api.post("answers", event=api.match["questions"][0]["event"], keep=keep)


def test_a_hand_closes_when_all_are_in(api):
    match = start(api).match
    assert (match["opening_double"], match["waiting_for"]) == (12, ["south", "east", "north"])
    assert (len(match["rounds"]), list(match["names"])) == (13, match["sides"])
    send(api, "luis", 1, east=34)
    send(api, "luis", 2, east=5)
    match = send(api, "ana", 1, south=0).json()
    assert (match["next_hand"], match["waiting_for"], match["hands"]) == (1, ["north"], [])
    assert set(match["score"].values()) == {0}
    match = send(api, "eva", 1, north=12).json()
    assert match["score"] == match["hands"][0]["left"] == {"south": 0, "east": 34, "north": 12}
    assert (match["opening_double"], match["waiting_for"]) == (11, ["south", "north"])
    assert (
        match["hands"][0]["explanation"]["message"] == "Hand 1: 0 for Ana, 34 for Luis, 12 for Eva"
    )


@pytest.mark.parametrize("players", [2, 5, 8])
def test_phones_that_write_late_and_twice_need_no_question(api, players):
    chance, phone = Random(players), api.phone(f"/join/{api.key()}")
    start(api, players, set=9)
    hands = list(train_hands(chance, players, 9))
    unsent = {
        seat: [
            {
                "id": f"{seat}-{n}",
                "author": seat,
                "seen": 0,
                "number": n,
                "left": {seat: hand[seat][1]},
            }
            for n, hand in enumerate(hands, 1)
        ]
        for seat in seats_of(players)
    }
    while waiting := [run for run in unsent.values() if run]:
        run, count = chance.choice(waiting), chance.randint(1, 5)
        writes = [{"path": "hands", "body": body} for body in run[:count]]
        sent = phone.post(f"{api.path}/writes", json={"writes": writes}).json()
        assert {one["outcome"] for one in sent["outcomes"]} <= {"written", "unchanged"}
        del run[: count if chance.random() < 0.7 else 0]  # or the answer was lost
    totals = {seat: sum(hand[seat][1] for hand in hands) for seat in unsent}
    match = api.match
    assert (match["score"], match["questions"], match["won_by"]) == (totals, [], "hands")
    assert (match["winner"], match["revision"]) == (min(totals, key=totals.get), 10 * players)


@pytest.mark.parametrize(("keep", "pips"), [("pad", 34), ("write", 43)])
def test_two_numbers_for_one_player_are_asked_about_and_the_rest_counts(api, keep, pips):
    send(start(api, hands=1), "luis", 1, east=34)
    sent = send(api, "ana", 1, south=0, east=43, north=12)
    match = sent.json()
    (question,) = match["questions"]
    assert (sent.status_code, question["side"], question["about"]) == (202, "east", 1)
    assert (question["pips"], cells(match)["north"]) == ({"pad": 34, "write": 43}, 12)
    assert (match["provisional"], match["winner"]) == (True, None)
    assert len(send(api, "eva", 1, east=43).json()["questions"]) == 1
    assert {answer(api, one).json()["reason"] for one in ("both", "next")} == {"one_number"}
    match = answer(api, keep).json()
    assert (match["score"]["east"], match["winner"], match["questions"]) == (pips, "south", [])


def test_a_player_changes_their_own_number_and_a_script_may_not(api):
    send(start(api), "luis", 1, east=34)
    assert cells(send(api, "luis", 1, east=30).json()) == {"east": 30}
    assert api.post("hands", number=1, left={"east": 30}).status_code == 200
    refused = api.post("hands", number=1, left={"south": 1, "east": 31})
    assert (refused.status_code, cells(api.match)) == (409, {"east": 30})
    # A phone that was offline still has the first number.
    late = send(api, "eva", 1, east=34)
    assert (late.status_code, cells(late.json())) == (200, {"east": 30})


def test_a_correction_changes_one_player_and_can_be_undone(api):
    start(api, hands=1).post("hands", number=1, left={"south": 5, "east": 34, "north": 12})
    match = correct(api, 1, {"east": 3}).json()
    assert (match["winner"], match["hands"][0]["edited"], match["score"]["north"]) == (
        "east",
        True,
        12,
    )
    match = api.post("undo").json()
    assert (match["winner"], match["score"]["east"]) == ("south", 34)
    assert match["undo"]["explanation"]["message"] == "Hand 1: 5 for Ana, 34 for Luis, 12 for Eva"
    assert cells(api.post("undo").json()) == {}


def test_corrections_that_cross_are_asked_about_and_the_answer_counts(api):
    send(start(api), "luis", 1, east=34)
    correct(api, 1, {"east": 30}, author="ana", seen=1)
    assert correct(api, 1, {"east": 31}, author="eva", seen=1).status_code == 202
    correct(api, 1, {"east": 32}, author="luis", seen=2)
    assert api.match["questions"][0]["pips"] == {"pad": 32, "write": 31}
    assert cells(answer(api, "write").json()) == {"east": 31}


def test_a_correction_settles_the_question_that_its_author_saw(api):
    send(start(api), "luis", 1, east=34)
    seen = send(api, "ana", 1, east=43).json()["revision"]
    match = correct(api, 1, {"east": 40}, author="eva", seen=seen).json()
    assert (cells(match), match["questions"]) == ({"east": 40}, [])
    match = api.post("undo", author="eva").json()
    assert (cells(match), len(match["questions"])) == ({"east": 34}, 1)
    assert send(api, "ana", 1, east=34).json()["questions"] == []


def test_undo_is_each_phones_own_and_a_removal_empties_the_cell(api):
    send(start(api), "luis", 1, east=34)
    match = send(api, "ana", 1, south=7).json()
    undone = api.post("undo", author="luis", event=match["own_undo"]["luis"]["event"]).json()
    assert (cells(undone), list(undone["own_undo"])) == ({"south": 7}, ["ana"])
    event = correct(api, 1, {"south": 8}).json()["rounds"][0]["left"]["south"]["event"]
    assert cells(api.post("removals", event=event).json()) == {}
    assert cells(api.post("undo").json()) == {"south": 8}


def test_a_number_that_two_phones_sent_stays_when_one_takes_it_back(api):
    start(api).post("hands", id="a", author="ana", number=1, left={"east": 34})
    api.post("hands", id="b", author="luis", number=1, left={"east": 34})
    assert cells(api.post("undo", author="ana", write="a").json()) == {"east": 34}
    assert cells(api.post("undo", author="luis", write="b").json()) == {}


def test_a_late_number_stays_with_its_match_after_a_rematch(api):
    send(start(api, 2, hands=1), "ana", 1, south=0, north=9)
    first = api.path
    start(api, 2, hands=1).path = first
    assert send(api, "eva", 1, north=19).status_code == 202
    table = api.owner.get("/api/table").json()
    assert (cells(table["match"]), len(table["earlier"][0]["questions"])) == ({}, 1)
    assert answer(api, "write").json()["score"] == {"south": 0, "north": 19}


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("hands", {"winner": "south", "points": 9}, "needs_left"),
        ("hands", {"winner": "south", "left": {"east": 9}}, "needs_left"),
        ("hands", {"left": {}}, "bad_request"),
        ("hands", {"left": {"east": -1}}, "bad_request"),
        ("hands", {"left": {"east": 1093}}, "too_many_points"),
        ("hands", {"left": {"south": 1, "west": 9}}, "not_playing"),
        ("hands", {"left": {"us": 9}}, "no_pairs"),
        ("hands", {"number": 14, "author": "ana", "left": {"east": 9}}, "no_such_hand"),
        ("hands", {"number": 2, "left": {"east": 9}}, "number_skips"),
        ("bonuses", {"kind": "ends", "side": "south", "points": 5}, "no_such_bonus"),
        ("infractions", {"seat": "south", "offence": "signal"}, "not_offered"),
        ("adjustments", {"side": "south"}, "not_offered"),
        ("opener", {"opener": "south"}, "no_salida"),
    ],
)
def test_what_is_refused_changes_nothing(api, path, body, reason):
    assert (start(api).post(path, **body).json()["reason"], api.match["revision"]) == (reason, 0)


def level_match(api):
    """Of six, in which the first and the last are level."""
    start(api, 6, hands=2).post("adjustments", side="east", points=10)
    for left in ([0, 5, 30, 40, 50, 8], [8, 0, 30, 40, 50, 0]):
        api.post("hands", left=dict(zip(seats_of(6), left, strict=True))).raise_for_status()
    return api.match


def test_level_players_share_the_win_everywhere(api):
    match, club = level_match(api), Club(api)
    assert match["winners"] == club.get("/matches")["matches"][0]["winners"] == ["south", "sixth"]
    assert club.get("/room")["room"][0]["match"]["winners"] == ["south", "sixth"]
    assert [one["name"] for one in club.get("/stats")["players"] if one["won"]] == ["Ana", "Gil"]
    ranking = club.get("/ratings")["players"]
    assert [(one["rank"], one["won"]) for one in ranking] == [
        (1, 1),
        (1, 1),
        *((n, 0) for n in range(3, 7)),
    ]
    assert [one["name"] for one in ranking[2:]] == ["Luis", "Eva", "Rey", "Mar"]
    (result,) = club.get("/night/results")["results"]
    assert (result["sides"][: result["winners"]], result["points"][:3]) == (
        [["Ana"], ["Gil"]],
        [8, 8, 15],
    )
    beaten = {one["name"]: one["won"] for one in club.get(f"/ratings/{club.ids['Gil']}")["rivals"]}
    assert beaten == {"Ana": 0, "Luis": 1, "Eva": 1, "Rey": 1, "Mar": 1}
    assert club.get(f"/ratings/{club.ids['Gil']}/moves")["matches"][0]["side"] == "sixth"
    ruled = api.post("rulings", reason="una ficha en el suelo", side="south", points=1).json()
    assert ruled["winners"] == ["sixth"]


def test_exports_have_each_players_pips(api):
    level_match(api)
    send(start(api), "luis", 1, east=34)
    rows = list(csv.DictReader(io.StringIO(api.owner.get("/api/export.csv").text)))
    totals = {row["name"]: row["total"] for row in rows[:-1]}
    assert (rows[0]["match_winner"], totals["Luis"], totals["Gil"]) == ("Ana, Gil", "15", "8")
    assert [rows[-1][key] for key in ("name", "points", "counted")] == ["Luis", "34", "False"]
    assert api.owner.get("/api/export.json").json()["matches"][0]["winners"] == ["south", "sixth"]


def test_a_record_and_a_backup_bring_the_match_back(api, open_api):
    level_match(api)
    match = correct(api, 1, {"north": 31}).json()
    record = api.owner.get(f"{api.path}/record").json()
    other, third = open_api("other"), open_api("third")
    imported = other.owner.post("/api/imports", json=record).json()["match"]
    assert (imported["score"], imported["winners"]) == (match["score"], match["winners"])
    assert api.owner.post("/api/imports", json=record).json()["match"]["id"] == match["id"]
    record["entries"][1]["number"] = 3
    assert "no hand 3" in other.owner.post("/api/imports", json=record).json()["detail"]
    third.owner.post("/api/restore", content=api.owner.get("/api/backup").content)
    assert third.owner.get(api.path).json()["rounds"] == match["rounds"]
    assert Club(third).records() == Club(other).records() == Club(api).records()


def test_an_option_may_be_written_with_a_decimal_point(api):
    assert len(start(api, hands=1.0, target=0.0).match["rounds"]) == 1


def test_one_player_cannot_have_two_of_the_eight_seats(api):
    body = {
        "rules": "mexican-train",
        "options": {"players": 8},
        "players": NAMES | {"eighth": "ana"},
    }
    assert api.owner.post("/api/matches", json=body).json()["reason"] == "seated_twice"


def test_a_photo_gives_one_players_total_and_is_kept(api):
    photo = {"photo": leftovers_jpeg("12-11 0-0 9-4")}
    form = {"match": start(api, double_blank=50).match["id"]}
    seen = api.owner.post("/api/leftovers", files=photo, data=form).json()
    assert (seen["pips"], seen["sure"], seen["places"]) == (86, True, ["pool"] * 3)
    evidence = {"photos": [{"id": seen["photo"], "size": seen["size"]}]}
    correct(api, 1, {"east": 86}, evidence=evidence).raise_for_status()
    kept = api.owner.get(f"{api.path}/hands/1/left/east").json()
    assert (kept["photo"], kept["evidence"]["photos"]) == (True, evidence["photos"])
    assert api.owner.get(f"{api.path}/hands/1/left/south").status_code == 404
    assert api.owner.post("/api/tables", files=photo, data=form).json()["reason"] == "one_at_a_time"


def test_format_7_opens_whole(tmp_path, open_api):
    """A shared win among six, All Fives for three, and a train with an open question."""
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as sql:
        sql.executescript((Path(__file__).parents[1] / "store" / "format-7.sql").read_text())
    club = Club(open_api())
    level, fives, train = club.get("/export.json")["matches"]
    assert (level["winners"], club.records()["Gil"]) == (["south", "sixth"], (1, 1))
    assert fives["score"] == {"south": 15, "east": 0, "north": 15}
    assert (cells(train), train["questions"][0]["pips"]["write"]) == ({"east": 34}, 43)


def test_a_night_calls_nobody_who_is_playing_a_train(api):
    club = Club(api).open("Mar Gil Sol Paz", tables=2)
    assert len(club.calls) == 1
    start(api, 8)
    assert club.calls == {}


def test_players_with_no_name_are_numbered(api):
    for players in (2, 5):
        api.start(rules="mexican-train", options={"players": players, "hands": 1})
        left = dict(zip(seats_of(players), (9, 0, 3, 4, 5), strict=False))
        match = api.post("hands", number=1, left=left).json()
    assert match["names"] == {}
    words = match["hands"][0]["explanation"]["message_es"]
    assert words.startswith("Mano 1: 9 para Jugador 1, 0 para Jugador 2, 3 para Jugador 3")
    rows = list(csv.DictReader(io.StringIO(api.owner.get("/api/export.csv").text)))
    assert {row["match_winner"] for row in rows} == {"Player 2"}
    assert {("north", "Player 2"), ("north", "Player 3"), ("fifth", "Player 5")} <= {
        (row["side"], row["name"]) for row in rows
    }
    leader = api.owner.get("/api/table").json()["evening"][0]
    assert (leader["number"], leader["won"]) == (2, 2)
