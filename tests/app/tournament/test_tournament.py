import io

import openpyxl
import pytest

from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tranque.app.tournament.spreadsheets.entries import read_pairs
from tranque.app.tournament.spreadsheets.results import results_in
from tranque.scoring.competition.standings import standings
from tranque.vision.live.events import ChainChanged


@pytest.fixture
def desk(api):
    return Desk(api).start_a_round("=1+1; Ana; Luis\nB\nC\nD\nE")


def test_a_tables_code_scores_its_own_match_and_nothing_else(desk):
    phone, own, other = desk.phone(1), desk.path(1), desk.path(2)
    hand, fine = {"winner": "us", "points": 20}, {"seat": "east", "offence": "pass-by-mistake"}
    assert phone.post(f"{own}/hands", json=hand).status_code == 201
    desk.api.owner.post(f"{own}/infractions", json=fine).raise_for_status()
    refused = [
        phone.post(f"{other}/hands", json=hand),
        phone.post(f"{own}/infractions", json=fine),
        phone.post(f"{own}/rulings", json={"reason": "ours"}),
        phone.post(f"{own}/undo"),
        phone.post(f"{own}/removals", json={"event": 2}),
        phone.post("/api/matches"),
        phone.post("/api/tournament/draw"),
        phone.get("/api/tournament/codes"),
        phone.get("/api/backup"),
    ]
    assert [one.status_code for one in refused] == [403] * len(refused)
    assert phone.post(f"{own}/clock", json={"action": "pause"}).status_code == 409
    desk.result(1, 1, 100, 3)
    assert phone.post(f"{own}/hands", json=hand).status_code == 403
    stranger = desk.api.client("192.168.1.8", "table.test", Authorization="Bearer 1-abcdefghjk")
    assert stranger.post(f"{own}/hands", json=hand).status_code == 401
    assert desk.api.owner.get("/api/table").json()["match"] is None


def test_one_clock_through_a_pause_a_restart_and_a_reboot(desk, open_api):
    def elapsed(api):
        matches = [api.owner.get(desk.path(table)).json()["clock"] for table in (1, 2)]
        assert matches == [Desk(api).view["clock"]] * 2
        return matches[0]["elapsed"]

    desk.api.seconds = 100
    desk("/clock", "PUT", on=False)
    desk.api.seconds = 400
    desk("/clock", "PUT", on=True)
    desk.api.store.calendar.learn(4e9)
    restarted = open_api()
    restarted.seconds = desk.api.seconds = 450
    assert elapsed(restarted) == 150
    restarted.store.clocks.note_the_time()
    rebooted = open_api(boot="second")
    rebooted.seconds = 5
    assert elapsed(rebooted) == 155


def test_a_round_needs_every_result_and_a_fresh_draw(desk):
    desk.result(1, 1, 100, 40)
    assert "at table 2" in desk("/draw", status=409)["detail"]
    desk("/rounds/1/tables/2/result", "PUT", status=422, points=(50, 50))
    desk.api.owner.put(
        "/api/tournament/rounds/1/tables/2/result", json={"status": "no-show", "winner": 1}
    )
    desk("/draw")
    desk("/pairs", text="Tarde")
    desk("/pairs", text="tarde", status=409)
    desk("/start", status=409)
    drawn = desk("/draw")["round"]
    first, last = drawn["tables"][0]["pairs"][0], drawn["tables"][2]["pairs"][1]
    assert desk("/swap", pairs=(first, last))["round"]["tables"][0]["pairs"][0] == last
    pairings = [one["pairs"] for one in desk("/start")["round"]["tables"]]
    desk("/swap", pairs=(first, last), status=409)
    before = desk.view["standings"]
    corrected = desk.result(1, 1, 40, 100, reason="columns swapped")
    assert corrected["standings"] != before
    assert [one["pairs"] for one in corrected["round"]["tables"]] == pairings
    assert "columns swapped" in desk("/audit", "GET")["trail"][-1]["message"]


def test_exports_keep_names_as_text_and_read_back(desk):
    desk.result(1, 1, 100, 40)
    desk.api.owner.post(
        desk.path(2) + "/infractions", json={"seat": "south", "offence": "pass-on-purpose"}
    )
    view = desk.view

    def export(name):
        return desk.api.owner.get(f"/api/tournament/{view['id']}/{name}").content

    cell = openpyxl.load_workbook(io.BytesIO(export("tournament.xlsx")))["pairs"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert b"\n'=1+1," in export("pairs.csv")
    for pairs_file, results_file in (("pairs.csv", "results.csv"), ["tournament.xlsx"] * 2):
        pairs = read_pairs(export(pairs_file))
        rows = standings(5, [one.meeting for one in results_in(export(results_file), pairs)], 100)
        assert [(pairs[row.pair].name, row.efectividad) for row in rows] == [
            (row["pair"], row["efectividad"]) for row in view["standings"]
        ]


def test_each_result_that_stands_counts_in_the_rankings(desk):
    tables = desk.view["round"]["tables"]
    assert desk.api.store.tournaments.results() == {}
    for table in (1, 2):
        desk.phone(table).post(desk.path(table) + "/hands", json={"winner": "us", "points": 120})
    desk.result(1, 2, 40, 100)
    winners = {match: one.winner for match, one in desk.api.store.tournaments.results().items()}
    assert winners == {tables[0]["match"]: 0, tables[1]["match"]: 1}


def test_a_backup_holds_the_tournament(desk, open_api):
    desk.phone(1).post(desk.path(1) + "/hands", json={"winner": "us", "points": 120})
    other = open_api("other")
    other.owner.post(
        "/api/restore", content=desk.api.owner.get("/api/backup").content
    ).raise_for_status()
    assert Desk(other).view == desk.view


@pytest.mark.parametrize("begun", [False, True])
def test_the_camera_knows_whether_a_hand_had_begun_when_time_ran_out(api, begun):
    scorer = api.start(rules="sfda").camera.scorer
    scorer.see(ended(at=0))
    scorer.confirm(scorer.proposals[0].id, {})
    scorer.see(ChainChanged(9, ((6, 6),) * begun))
    api.seconds = 1500
    scorer.call_time()
    assert api.match["won_by"] == (None if begun else "time")
