"""The formats at the desk, on few tables, and from a spreadsheet."""

import json

import pytest
from typer.testing import CliRunner

from tests.app.desk_api import Desk
from tranque.app.commands.tournament import tournament

HAND = {"winner": "us", "points": 120}


def begin(api, count, **plan):
    desk = Desk(api)
    desk(name="Copa", **plan)
    desk("/pairs", text="\n".join(f"Ñ{n}" for n in range(count)))
    desk("/draw", seed=3)
    desk("/start")
    return desk


def finish(desk):
    """The first side wins every match that has no result, each by another margin."""
    round_ = desk.view["round"]
    for one in round_["tables"]:
        if not one["outcome"]:
            desk.result(round_["number"], one["table"], 100, 9 * one["table"] + round_["number"])
    return round_


def next_round(desk):
    finish(desk)
    desk("/draw")
    return desk("/start")["round"]


def at_table(api, number):
    return api.owner.get(f"/api/table?table={number}").json()["match"]


def audit(desk):
    return "\n".join(line["message"] for line in desk("/audit", "GET")["trail"])


def test_a_match_waits_for_a_table_and_gets_its_full_time(api, open_api):
    desk = begin(api, 8, tables=2)
    phone, first = desk.phone(2), desk.path(2)
    assert [one["at"] for one in desk.view["round"]["tables"]] == [1, 2, None, None]
    assert len(desk("/codes", "GET")["tables"]) == 2
    assert [one["table"] for one in api.owner.get("/api/room").json()["room"]] == [1, 2]
    assert at_table(api, 3) is None
    assert desk("/seat", status=409)["reason"] == "no_free_table"
    api.seconds = 1400
    phone.post(f"{first}/hands", json=HAND).raise_for_status()
    assert "Table 1 is not free" in desk("/seat", at=1, status=409)["detail"]
    assert desk("/seat", table=1, status=409)["reason"] == "not_waiting"
    tables = desk("/seat", table=4)["round"]["tables"]
    assert [(one["at"], one["left_table"]) for one in tables[1::2]] == [(2, True), (2, False)]
    desk("/seat", table=4, at=2, status=409)  # a second judge's tap

    api.seconds = 1450
    desk("/clock", "PUT", on=False)
    restarted = open_api()
    restarted.seconds = api.seconds = 2000
    clocks = [at_table(restarted, number)["clock"] for number in (1, 2)]
    assert clocks == [{"elapsed": seconds, "running": False} for seconds in (1450, 50)]
    match = at_table(api, 2)
    assert (match["id"], match["tournament"]["table"]) == (tables[3]["match"], 2)
    assert phone.post(f"{first}/undo").status_code == 403
    phone.post(f"{desk.path(4)}/hands", json=HAND).raise_for_status()
    assert "at table 1" in desk("/draw", status=409)["detail"]
    desk.result(1, 1, 100, 0)
    assert "waits for a table" in desk("/draw", status=409)["detail"]
    assert desk("/seat")["round"]["tables"][2]["clock"] == {"elapsed": 0, "running": True}
    finish(desk)
    assert len(desk("/draw")["round"]["tables"]) == 4
    assert "Round 1, table 2: (1)" in audit(desk)


def test_a_result_needs_no_table_and_more_tables_can_be_added(api):
    desk = begin(api, 6, tables=1, format="round-robin")
    desk.result(1, 2, 100, 30)
    (played,) = api.store.tournaments.results()
    assert api.store.ledger.get(played).match.lines == []
    assert at_table(api, 1)["id"] == desk.view["round"]["tables"][0]["match"]
    assert desk("/plan", "PATCH", tables=None)["round"]["free_tables"] == [2, 3]
    assert [one["at"] for one in desk("/seat")["round"]["tables"]] == [1, None, 2]
    desk("/rounds/1/tables/2/result", "DELETE")
    assert [one["at"] for one in desk("/seat")["round"]["tables"]] == [1, 3, 2]


def test_rotating_partners_sit_by_name_and_each_is_ranked(api):
    desk = begin(api, 5, format="rotating", options={"target": 6})
    (us, them), name = desk.view["round"]["tables"][0]["sides"], "Ñ{}".format
    desk(f"/pairs/{us[1]}", "PATCH", name="Ramón")
    players = ((name(us[0]), "Ramón"), tuple(map(name, them)))
    names = at_table(api, 1)["names"]
    assert ((names["south"], names["north"]), (names["east"], names["west"])) == players
    desk.phone(1).post(f"{desk.path(1)}/hands", json=HAND).raise_for_status()
    results = api.owner.get("/api/night/results").json()["results"]
    assert [tuple(map(tuple, one["sides"])) for one in results] == [players]
    assert [(row["efectividad"], row["tied"]) for row in desk.view["standings"]] == [
        *[(6, True)] * 2,
        (3, False),
        *[(-6, True)] * 2,
    ]
    assert desk("/pairs", text="Los Primos; Ana; Luis", status=422)["reason"] == "one_a_line"
    assert desk("/final", size=2, status=422)["reason"] == "final_size"


def test_a_final_has_its_own_target_and_follows_the_standings_until_it_starts(api):
    desk = begin(api, 5)
    assert desk("/final", size=4, status=409)["reason"] == "unfinished"
    finish(desk)
    assert desk("/final", size=8, status=409)["reason"] == "too_few_finalists"
    desk("/final", size=4, target=0, status=422)
    best = desk("/final", size=4, target=150, minutes=0)["finalists"]
    desk(f"/pairs/{best[0]}", "PATCH", active=False)
    desk("/start", status=409)
    assert desk("/draw")["bracket"] is None
    assert desk("/final", size=4, target=150, minutes=0)["finalists"][:3] == best[1:]
    assert desk("/start")["round"]["stage"] == 4
    assert desk("/pairs", text="Tarde", status=409)["reason"] == "entry_closed"
    assert next_round(desk)["stage"] == 2
    assert [at_table(api, 1)["rules"][key] for key in ("target", "minutes")] == [150, 0]
    second = desk.view["round"]["tables"][0]["pairs"][1]
    view = desk.result(3, 1, 20, 150)
    assert (view["complete"], view["standings"][0]["pair"]) == (True, f"Ñ{second}")
    assert desk("/draw", status=409)["reason"] == "all_played"
    assert "in the final of 4, to 150" in audit(desk)


def test_a_corrected_knockout_result_sends_the_right_pair_on(api):
    desk = begin(api, 8, format="knockout")
    wrong, right = finish(desk)["tables"][0]["pairs"]
    drawn = desk("/draw")["round"]["tables"]
    desk("/swap", pairs=drawn[0]["pairs"], status=409)
    assert not desk.result(1, 1, 100, 99)["round"]["stale"]
    assert desk.result(1, 1, 0, 100)["round"]["stale"]
    desk.result(1, 1, 100, 0)
    (table,) = (one["table"] for one in desk("/start")["round"]["tables"] if wrong in one["pairs"])
    replay, void = f"/rounds/2/tables/{table}/replay", desk.path(table)
    desk(replay, status=409)
    desk.phone(table).post(f"{void}/hands", json=HAND).raise_for_status()

    seat = desk.result(1, 1, 0, 100)["round"]["tables"][table - 1]
    assert (seat["misplaced"], wrong in seat["pairs"], [right] in seat["rightful"]) == (True,) * 3
    desk(replay)
    assert at_table(api, table) is None
    seat = desk("/seat")["round"]["tables"][table - 1]
    assert (seat["misplaced"], seat["at"], seat["score"]) == (False, table, [0, 0])
    assert f"Ñ{right}" in at_table(api, table)["names"].values()
    assert api.store.tournaments.results()[void.rsplit("/")[-1]].winner is None
    assert "is void after a correction" in audit(desk)

    # Two rounds on, what was played stays, and the bracket says so.
    final = next_round(desk)["tables"]
    view = desk.result(1, 1, 100, 0)
    assert view["round"]["tables"] == final
    assert [sum(one["misplaced"] for one in level) for level in view["bracket"]] == [0, 1, 0]
    desk(replay, status=409)


def test_a_plan_is_checked(api):
    desk = Desk(api)
    for plan in ({"format": "liga"}, {"tables": 0}, {"tie_breaks": ["wins", "wins"]}):
        desk(status=422, **plan)
    assert desk(name="Copa")["plan"] == {
        **{"format": "swiss", "tables": None, "third_place": False},
        "tie_breaks": ["wins", "efectividad", "points"],
    }
    desk("/pairs", text="\n".join(f"P{n}" for n in range(64)))
    desk("/draw")
    desk("/plan", "PATCH", format="rotating", status=409)
    assert desk("/plan", "PATCH", format="round-robin")["round"] is None
    assert "64 pairs at most" in desk("/pairs", text="Tarde", status=409)["detail"]
    desk("/plan", "PATCH", tie_breaks=[], status=422)
    desk("/plan", "PATCH", tables=1)
    desk("/draw")
    desk("/start")
    assert desk("/plan", "PATCH", format="swiss", status=409)["reason"] == "format_is_set"
    assert "Format: round robin. Tables: 1." in audit(desk)


def test_a_draw_that_an_earlier_release_stored_still_starts(api):
    desk = begin(api, 3)
    finish(desk)
    tables = [[desk.view["round"]["bye"], desk.view["round"]["tables"][0]["pairs"][0]]]
    bye = desk.view["round"]["tables"][0]["pairs"][1]
    body = {"draw": {"tables": tables, "bye": bye}, "seed": None, "results": "9224337a266dfc22"}
    row = [desk.view["id"], json.dumps(body), api.store.calendar.stamp()]
    with api.store.database.transaction(write=True) as sql:
        sql.execute("INSERT INTO steps VALUES (?, 5, 'drawn', ?, ?)", row)
    assert desk("/start")["round"]["tables"][0]["pairs"] == tables[0]


def command(*words):
    return CliRunner().invoke(tournament, [*map(str, words), "--json"], catch_exceptions=False)


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "knockout", "rotating"])
def test_the_commands_and_a_backup_agree_with_the_desk(api, open_api, tmp_path, format_):
    order = ["wins", "opponents_wins", "head_to_head", "efectividad"]
    desk = begin(api, 11, format=format_, tie_breaks=order, tables=2)
    flags = ["--format", format_, "--tie-breaks", "Wins, opponents-wins,head to head,efectividad"]

    contest = desk.view["id"]

    def run(name, *more, sheets=("pairs.csv", "results.csv")):
        for sheet in sheets:
            content = api.owner.get(f"/api/tournament/{contest}/{sheet}").content
            (tmp_path / sheet).write_bytes(content)
        return json.loads(command(name, *(tmp_path / one for one in sheets), *flags, *more).stdout)

    def same_draw(printed, view):
        tables = [
            {"at": one["at"], "pairs": [" / ".join(f"Ñ{n}" for n in team) for team in one["sides"]]}
            for one in view["round"]["tables"]
        ]
        assert [{key: one[key] for key in ("at", "pairs")} for one in printed["tables"]] == tables
        assert printed["resting"] == [f"Ñ{n}" for n in view["round"]["resting"]]

    same_draw(run("pair", "--seed", 3, "--tables", 2, sheets=["pairs.csv"]), desk.view)
    desk.result(1, 1, 7, 100)
    if format_ != "rotating":
        desk("/seat")
    finish(desk)
    desk("/pairs/4", "PATCH", active=False)
    for number in (2, 3, 4):
        opens_final = number == 3 and format_ != "knockout"
        flags += ["--final", 8] * opens_final
        printed = run("pair", "--tables", 2)
        same_draw(printed, desk("/final", size=8) if opens_final else desk("/draw"))
        desk("/start")
        finish(desk)
    assert run("standings", sheets=["tournament.xlsx"] * 2)["standings"] == desk.view["standings"]

    other = open_api("other")
    other.owner.post(
        "/api/restore", content=api.owner.get("/api/backup").content
    ).raise_for_status()
    assert (Desk(other).view, audit(Desk(other))) == (desk.view, audit(desk))


@pytest.mark.parametrize(
    ("flags", "pairs", "results", "cause"),
    [
        ("--tie-breaks wins,luck", "pair\nA\nB", "", "'luck' is not a tie-break"),
        ("--format rotating", "pair\nA\nB", "", "columns player"),
        ("--format knockout", "pair\nA\nB\nC\nD", "1,A,B,9,0", "A result or a bye is missing"),
        ("--final 4", "pair\nA\nB\nC\nD", "1,A,B,9,0\n2,A,C,9,0,Semifinal", "has one for 2"),
        ("--format rotating", "jugador\nA\nB\nC\nD", "1,A,B,9,0", "player_a, player_b"),
    ],
)
def test_a_sheet_that_does_not_fit_its_format_is_refused(tmp_path, flags, pairs, results, cause):
    (tmp_path / "p.csv").write_text(pairs)
    (tmp_path / "r.csv").write_text(f"round,pair_a,pair_b,points_a,points_b,Fase\n{results}")
    with pytest.raises(ValueError, match=cause):
        command("pair", tmp_path / "p.csv", tmp_path / "r.csv", *flags.split())
