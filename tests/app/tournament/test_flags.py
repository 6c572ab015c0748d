"""What the desk says is unfinished, undecided or out of date, and how the organiser settles it."""

import io
import json
from types import SimpleNamespace

import openpyxl
import pytest
from typer.testing import CliRunner

from tests.app.desk_api import Desk
from tests.app.tournament.test_formats import HAND, audit, begin, finish, next_round
from tranque.app.commands.tournament import tournament


def kinds(view):
    return [flag["reason"] for flag in view["flags"]]


def places(view):
    return [(place["rank"], len(place["teams"])) for place in view["podium"]]


def seen(desk, table):
    seat = desk.view["round"]["tables"][table - 1]
    return {key: seat[key] for key in ("sides", "reported", "outcome")}


def export(desk, name):
    return desk.api.owner.get(f"/api/tournament/{desk.view['id']}/{name}").content


@pytest.fixture
def desk(api):
    return begin(api, 4)


@pytest.fixture
def level(desk):
    """Two pairs have won alike, and two have lost alike."""
    for table in (1, 2):
        desk.result(1, table, 100, 30)
    return desk


def test_an_earlier_match_that_falls_below_the_target_is_flagged(desk):
    path = desk.path(1)
    desk.phone(1).post(f"{path}/hands", json=HAND).raise_for_status()
    next_round(desk)
    desk.api.owner.patch(f"{path}/hands/1", json={"points": 12}).raise_for_status()
    for query in ("", "?round=1"):
        (flag,) = desk.api.phone().get(f"/api/tournament{query}").json()["tournament"]["flags"]
        assert (flag["reason"], flag["round"], flag["table"]) == ("no_result", 1, 1)
    notes = openpyxl.load_workbook(io.BytesIO(export(desk, "tournament.xlsx")))["notes"]
    assert notes["B2"].value == flag["message_es"]
    assert desk.result(1, 1, 100, 12)["flags"] == []


def test_a_match_that_has_left_its_table_is_flagged_within_its_round(api):
    desk = begin(api, 4, tables=1)
    desk.result(1, 1, 100, 3)
    desk("/seat")
    assert kinds(desk("/rounds/1/tables/1/result", "DELETE")) == ["no_result"]


def test_a_table_plays_on_once_the_draw_is_taken_back(desk):
    phone, path = desk.phone(1), desk.path(1)
    phone.post(f"{path}/hands", json=HAND).raise_for_status()
    finish(desk)
    desk("/draw")
    desk.api.owner.patch(f"{path}/hands/1", json={"points": 12}).raise_for_status()
    assert kinds(desk.view) == ["no_result", "stale_draw"]
    assert phone.post(f"{path}/hands", json=HAND).status_code == 403
    assert desk("/draw", "DELETE")["flags"] == []
    desk("/draw", "DELETE", status=409)
    assert phone.post(f"{path}/hands", json=HAND).json()["score"]["us"] == 132
    assert "The draw of round 2 is taken back" in audit(desk)


def test_a_correction_that_changes_the_finalists_is_flagged_and_the_final_can_be_void(desk):
    wrong, right = finish(desk)["tables"][0]["pairs"]
    desk("/final", size=2)
    desk("/start")
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()
    assert desk.result(1, 1, 100, 50)["flags"] == []  # the same two, seeded the other way round
    assert desk("/final", "DELETE", status=409)["reason"] == "final_stands"
    (flag,) = desk.result(1, 1, 50, 100)["flags"]
    assert f"Ñ{right} would be in it, in place of Ñ{wrong}" in flag["message"]
    view = desk("/final", "DELETE")
    assert (view["flags"], view["bracket"], view["rounds"]) == ([], None, 1)
    assert right in desk("/final", size=2)["finalists"]
    assert desk("/start")["round"]["tables"][0]["score"] == [0, 0]
    assert "The final is void from round 2" in audit(desk)


def test_a_finalist_who_withdraws_does_not_change_who_qualified(desk):
    finish(desk)
    first, _ = desk("/final", size=2)["finalists"]
    desk("/start")
    assert desk(f"/pairs/{first}", "PATCH", active=False)["flags"] == []


def test_a_void_match_is_in_no_ranking(api):
    desk = Desk(api)
    desk(format="knockout")
    desk("/pairs", text="A / B\nC / D\nE / F\nG / H")
    desk("/draw")
    desk("/start")
    next_round(desk)
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()
    assert kinds(desk.result(1, 1, 3, 100)) == ["misplaced"]
    assert api.owner.get("/api/ratings").json()["matches"] == 3
    desk("/rounds/2/tables/1/replay")
    assert api.owner.get("/api/ratings").json()["matches"] == 2


def test_a_pair_that_wins_by_forfeit_gives_no_zapato(api):
    desk = Desk(api).start_a_round("A / B\nC / D")
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()

    def zapatos():
        players = api.owner.get("/api/ratings").json()["players"]
        pages = (api.owner.get(f"/api/ratings/{one['id']}").json() for one in players)
        return [page["zapatos_given"] for page in pages]

    assert zapatos() == [1, 1, 0, 0]
    desk.result(1, 1, *desk.view["round"]["tables"][0]["score"], status="forfeit", winner=1)
    assert zapatos() == [0, 0, 0, 0]


def test_a_form_that_was_open_while_the_table_finished_needs_a_decision(desk):
    before = seen(desk, 1)
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()
    assert kinds(desk.result(1, 1, 40, 100, seen=before)) == ["disputed"]
    desk.result(1, 2, 100, 3)
    desk("/draw", status=409)
    assert desk.result(1, 1, 40, 100, seen=seen(desk, 1))["flags"] == []


def test_a_form_that_says_the_same_as_the_table_needs_none(desk):
    before = seen(desk, 1)
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()
    assert desk.result(1, 1, 120, 0, seen=before)["flags"] == []


def test_a_form_does_not_replace_another_judges_result(desk):
    before = seen(desk, 1)
    desk.result(1, 1, 100, 3, seen=before)
    desk.result(1, 1, 100, 3, seen=before)
    assert desk.result(1, 1, 3, 100, seen=before, status=409)["reason"] == "typed_meanwhile"
    assert desk.result(1, 2, 3, 100, seen=before, status=409)["reason"] == "other_rivals"
    assert seen(desk, 1)["outcome"]["points"] == [100, 3]


def test_a_second_judges_answer_does_not_go_to_the_next_question(desk):
    path = desk.path(1)
    for known, (ours, theirs) in ((0, (20, 21)), (3, (30, 31))):
        desk.api.seconds += 200
        desk.api.owner.post(f"{path}/hands", json={"winner": "us", "points": ours})
        late = {"winner": "us", "points": theirs, "author": "B", "seen": known}
        desk.phone(1).post(f"{path}/hands", json=late).raise_for_status()
    dispute = f"/disputes/{path.rsplit('/')[-1]}"
    first = desk(dispute, "GET")
    desk(dispute, keep="table", seen=first)
    desk(dispute, keep="table", seen=first, status=409)
    assert kinds(desk.view) == ["disputed"]


def test_a_call_for_the_judge_outlasts_the_round_and_can_be_made_after_the_draw(level):
    def call(phone, table):
        return phone.post(f"/api/tournament/judge?table={table}", json={}).status_code

    desk, phones = level, [level.phone(1), level.phone(2)]
    assert [call(phones[0], 1), call(phones[0], 2), call(desk.api.phone(), 2)] == [200, 403, 401]
    assert kinds(desk("/draw")) == ["calls_judge"]
    assert call(phones[1], 2) == 200
    flags = desk("/start")["flags"]
    assert [(one["round"], one["table"]) for one in flags] == [(1, 1), (1, 2)]
    for flag in flags:
        desk.api.owner.post(f"/api/matches/{flag['match']}/judge", json={"waiting": False})
    assert desk.view["flags"] == []


def test_the_organiser_settles_a_tie_for_the_final(level):
    desk = level
    view = desk("/final", size=4)
    assert view["flags"] == []
    next_round_ = desk("/draw")["round"]["tables"]
    desk("/start")
    for table in (1, 2):
        desk.result(2, table, 100, 30)
    level_pairs = sorted([next_round_[0]["pairs"][1], next_round_[1]["pairs"][0]])
    view = desk("/final", size=2)
    (flag,) = view["flags"]
    assert (flag["reason"], flag["pairs"]) == ("tie_for_the_final", level_pairs)
    assert desk("/tie", "PUT", order=view["finalists"], status=409)["reason"] == "not_level"
    desk("/tie", "PUT", order=[level_pairs[0]] * 2, status=409)
    assert kinds(desk("/tie", "PUT", order=level_pairs[::-1])) == ["stale_draw"]
    view = desk("/final", size=2)
    assert (view["flags"], view["finalists"][1]) == ([], level_pairs[1])
    assert desk("/start")["flags"] == []
    assert "The desk settles a tie: Ñ{1}, Ñ{0}".format(*level_pairs) in audit(desk)


def test_a_tie_on_the_podium_is_shared_until_the_organiser_settles_it(level):
    desk = level
    view = desk("/closed", "PUT", on=True)
    assert (places(view), kinds(view)) == ([(1, 2), (3, 2)], ["tie_on_the_podium"] * 2)
    third = view["flags"][1]["pairs"][::-1]
    view = desk("/tie", "PUT", order=third)
    assert (places(view), view["podium"][1]["teams"]) == ([(1, 2), (3, 1)], [[third[0]]])
    assert [row["tied"] for row in view["standings"]] == [True, True, False, False]
    assert desk("/tie", "PUT", order=third[::-1], status=409)["reason"] == "closed"
    desk("/closed", "PUT", on=False)
    assert [tie["settled"] for tie in desk("/draw")["ties"]] == [False, True]
    assert [tie["settled"] for tie in desk("/start")["ties"]] == [False, False]


def test_settling_third_place_does_not_change_who_qualified(level):
    desk = level
    for table in desk("/final", size=4)["round"]["tables"]:
        assert table["pairs"][0] in desk.view["ties"][0]["pairs"]
    desk("/start")
    next_round(desk)
    finish(desk)
    (flag,) = desk.view["flags"]
    assert desk("/tie", "PUT", order=flag["pairs"][::-1])["flags"] == []


@pytest.mark.parametrize("drawn", [False, True])
def test_an_unplayed_final_has_no_champion(api, drawn):
    desk = begin(api, 4, format="knockout")
    finish(desk)
    if drawn:
        desk("/draw")
    view = desk("/closed", "PUT", on=True)
    assert (places(view), kinds(view)) == ([(None, 2), (3, 1)], ["no_champion"])


def test_a_final_that_neither_pair_came_to_has_no_champion(api):
    desk = begin(api, 2, format="knockout")
    desk.result(1, 1, status="no-show")
    view = desk("/closed", "PUT", on=True)
    assert (places(view), kinds(view)) == ([(None, 2)], ["no_champion"])


@pytest.mark.parametrize("format_", ["swiss", "round-robin"])
def test_an_early_end_is_said(api, format_):
    desk = begin(api, 4, format=format_)
    finish(desk)
    if format_ == "swiss":
        desk("/final", size=2)
    view = desk("/closed", "PUT", on=True)
    assert (places(view), kinds(view)) == ([(1, 1), (2, 1), (3, 1)], ["ended_early"])


def test_a_withdrawal_is_marked_in_the_standings_and_their_export(desk):
    winner = finish(desk)["tables"][0]["pairs"][0]
    rows = desk(f"/pairs/{winner}", "PATCH", active=False)["standings"]
    assert [row.get("withdrawn") for row in rows] == [True, None, None, None]
    header, first, second, *_ = export(desk, "standings.csv").decode().splitlines()
    assert [row.rsplit(",")[-1] for row in (header, first, second)] == ["withdrawn", "yes", ""]


def test_the_commands_read_a_final_whose_seeds_the_organiser_settled(api, tmp_path):
    desk = begin(api, 8)
    for table in range(1, 5):
        desk.result(1, table, 100, 30)
    first, second, third, fourth = desk.view["ties"][0]["pairs"]
    desk("/tie", "PUT", order=[first, fourth, third, second])
    desk("/final", size=8)
    desk("/start")
    next_round(desk)
    next_round(desk)
    finish(desk)
    (book := tmp_path / "all.xlsx").write_bytes(export(desk, "tournament.xlsx"))
    ran = CliRunner().invoke(tournament, ["standings", *[str(book)] * 2, "--final", "8", "--json"])
    assert json.loads(ran.stdout)["standings"][0]["pair"] == desk.view["standings"][0]["pair"]


def test_a_code_ends_with_the_tournament(level):
    desk, phone, code = level, level.phone(1), level.code(1)
    camera = desk.api.phone(phone.post("/api/camera/link?table=1").json()["url"])
    assert camera.get("/api/camera/secure?table=1").status_code == 200
    desk("/closed", "PUT", on=True)
    assert camera.get("/api/camera/secure?table=1").status_code == 401
    assert phone.post("/api/tournament/judge?table=1", json={}).status_code == 401
    scanned = desk.api.phone().get(f"/t/{code}")
    assert (scanned.headers["location"], dict(scanned.cookies)) == ("/where#/ended", {})


@pytest.mark.parametrize("own_certificate", [False, True])
def test_printed_codes_stay_plain_http_at_a_desk_over_https(desk, own_certificate):
    api = desk.api
    key = api.owner.get("/api/owner").json()["key"]
    api.state.https = SimpleNamespace(port=8443, plain_port=8000, own=own_certificate, name=None)
    judge = api.client("192.168.1.5", "table.test:8443", "https", Authorization=f"Bearer {key}")
    assert judge.get("/api/tournament/codes").json()["address"] == "table.test:8000"
    assert judge.get("/api/tournament/where").json()["url"] == "http://table.test:8000/where"
