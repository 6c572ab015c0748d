"""Third place, a table that a pair keeps, and a started round that is paired again."""

import json
from itertools import permutations, product

import pytest

from tests.app.desk_api import Desk
from tests.app.tournament.test_formats import HAND, at_table, audit, begin, finish, next_round
from tranque.app.commands.tournament import standings
from tranque.scoring.competition.draw import Draw


def read_back(desk, tmp_path, capsys, **options):
    """The standings that the command makes of the desk's exports, and the desk's own."""
    files = [tmp_path / name for name in ("pairs.csv", "results.csv")]
    for file in files:
        file.write_bytes(
            desk.api.owner.get(f"/api/tournament/{desk.view['id']}/{file.name}").content
        )
    standings(*files, as_json=True, **options)
    return json.loads(capsys.readouterr().out)["standings"], desk.view["standings"]


def podium(desk):
    return [place["teams"] for place in desk("/closed", "PUT", on=True)["podium"]]


@pytest.mark.parametrize(("format_", "count"), [("knockout", 6), ("swiss", 6), ("rotating", 8)])
def test_the_semi_finals_losers_play_for_third_place(api, tmp_path, capsys, format_, count):
    desk = begin(api, count, format=format_, third_place=True)
    finish(desk)
    desk("/draw") if format_ == "knockout" else desk("/final", size=8 if count == 8 else 4)
    semis = desk("/start")["round"]["tables"]
    final, third = next_round(desk)["tables"]
    assert (final["for_third"], third["for_third"]) == (False, True)
    assert sorted(third["sides"]) == sorted(one["sides"][1] for one in semis)
    assert not desk.result(3, 1, 100, 0)["complete"]
    view = desk.result(3, 2, 0, 100)
    assert (view["complete"], view["third_place"]["winner"]) == (True, 1)
    assert podium(desk) == [[team] for team in (*final["sides"], third["sides"][1])]
    by_command, at_desk = read_back(desk, tmp_path, capsys, format_name=format_)
    assert by_command == at_desk


def test_third_place_can_be_asked_for_late_and_follows_a_correction(api):
    desk = begin(api, 4, format="knockout")
    first, _ = finish(desk)["tables"]
    desk("/draw")
    assert desk("/plan", "PATCH", third_place=True)["round"]["stale"]
    desk("/draw"), desk("/start")
    assert [one["misplaced"] for one in desk.result(1, 1, 0, 100)["round"]["tables"]] == [True] * 2
    for table in (1, 2):
        desk(f"/rounds/2/tables/{table}/replay"), desk("/seat")
    final, third = desk.view["round"]["tables"]
    assert first["sides"][1] in final["sides"]
    assert (first["sides"][0] in third["sides"], third["for_third"]) == (True, True)
    assert desk.view["flags"] == []


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_loser_with_no_rival_is_third_without_playing(api, count):
    desk = begin(api, count, format="knockout", third_place=True)
    losers = [one["sides"][1] for one in finish(desk)["tables"]]
    if count == 4:
        desk(f"/pairs/{losers[1][0]}", "PATCH", active=False)
    if count > 2:
        assert len(next_round(desk)["tables"]) == 1
        finish(desk)
    assert desk.view["complete"]
    assert podium(desk)[2:] == ([[losers[0]]] if count > 2 else [])


def test_every_match_that_starts_has_a_table_of_its_own_and_kept_ones_are_kept():
    draw = Draw(((0, 1), (2, 3), (4, 5)))
    for room, keepers in product((None, 2, 3, 5), permutations(range(6), 2)):
        for tables in permutations(range(1, (room or 5) + 1), 2):
            kept = dict(zip(keepers, tables, strict=True))
            places = draw.places(kept, room)
            assert len(set(places.values())) == len(places) == min(room or 3, 3)
            assert max(places.values()) <= (room or 5)
            for one in keepers:
                assert places[one // 2 + 1] in (kept[one], kept.get(one ^ 1))


def test_a_pair_keeps_its_table_into_the_final_and_never_waits(api):
    desk = begin(api, 10, tables=4)
    desk("/pairs/9", "PATCH", table=4)
    assert desk("/pairs/0", "PATCH", table=4, status=409)["reason"] == "table_kept"
    assert desk("/plan", "PATCH", tables=3, status=409)["reason"] == "table_kept"
    for _ in range(2):
        (own,) = [one for one in next_round(desk)["tables"] if 9 in one["pairs"]]
        assert (own["at"], at_table(api, 4)["id"]) == (4, own["match"])
    desk.phone(4).post(f"{desk.path(own['table'])}/hands", json=HAND).raise_for_status()
    finish(desk)
    for other in range(1, 9):
        desk(f"/pairs/{other}", "PATCH", active=False)
    assert desk("/final", size=2)["round"]["tables"][0]["at"] == 4
    assert desk("/pairs/9", "PATCH", table=None)["round"]["tables"][0]["at"] == 1
    assert "Ñ9 keeps table 4" in audit(desk)


def test_a_kept_table_beyond_the_matches_gets_a_code(api):
    desk = Desk(api)
    desk(name="Copa")
    desk("/pairs", text="pareja;mesa fija\nA;5\nB;")
    desk("/draw"), desk("/start")
    desk.phone(5).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()


def test_a_started_round_is_paired_again_until_a_hand_is_played(api):
    desk = begin(api, 4)
    phone, void = desk.phone(1), desk.path(1)
    desk.result(1, 2, status="no-show", winner=0)
    assert at_table(api, 2)["won_by"] == "no-show"
    api.seconds += 600
    desk("/pairs", text="Late\nLater")
    assert desk.view["round"]["may_unstart"]
    assert not desk("/start", "DELETE")["round"]["started"]
    assert phone.post(f"{void}/hands", json=HAND).status_code == 403
    desk("/draw")
    view = desk("/start")
    assert (view["rounds"], len(view["round"]["tables"]), view["clock"]["elapsed"]) == (1, 3, 0)
    assert {row["wins"] for row in view["standings"]} == {0}
    phone.post(f"{desk.path(1)}/hands", json=HAND | {"points": 5}).raise_for_status()
    assert not desk.view["round"]["may_unstart"]
    assert desk("/start", "DELETE", status=409)["reason"] == "under_way"
    assert "The start of round 1 is taken back" in audit(desk)


def test_a_settled_tie_outlives_a_false_start_and_an_export(api, tmp_path, capsys):
    desk = begin(api, 4)
    desk.result(1, 1, 100, 40)
    level = desk.result(1, 2, 100, 40)["ties"][0]["pairs"]
    settled = desk("/tie", "PUT", order=level[::-1])["standings"]
    assert read_back(desk, tmp_path, capsys) == (settled, settled)
    desk("/draw"), desk("/start")
    assert desk("/start", "DELETE")["standings"] == settled


def test_a_call_for_the_judge_that_comes_a_round_late_is_taken(api):
    desk = begin(api, 4)
    phone, other, old = desk.phone(1), desk.phone(2), desk.path(1)
    next_round(desk)
    queued = {"writes": [{"path": "judge", "body": {"waiting": True}}]}
    # At this refusal the page sends the call alone.
    assert phone.post(f"{old}/writes", json=queued).json()["reason"] == "closed_by_the_desk"
    assert other.post(f"{old}/judge", json={"waiting": True}).status_code == 403
    phone.post(f"{old}/judge", json={"waiting": True}).raise_for_status()
    assert [(one["reason"], one["round"]) for one in desk.view["flags"]] == [("calls_judge", 1)]
