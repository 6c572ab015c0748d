"""A desk and three tables, each a real process on loopback."""

import json
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from harness.pictures import DOMINO, table_jpeg
from tests.forked_server import ForkedServer
from tranque.app.tournament.remote.desk_client import local_address
from tranque.scoring.messages import Refusal


def eventually(look, wanted):
    deadline = time.monotonic() + 60
    while look() != wanted and time.monotonic() < deadline:
        time.sleep(0.1)
    assert look() == wanted


def test_the_desk_is_killed_in_mid_round(tmp_path):
    def seats(field):
        tables = desk.owner.get("/api/tournament").json()["tournament"]["round"]["tables"]
        return [table[field] for table in tables]

    def at_desk(table, path, **body):
        desk.owner.post(
            f"/api/matches/{seats('match')[table]}/{path}", json=body
        ).raise_for_status()

    def scores():
        return [list(table.match["score"].values()) for table in tables]

    with ExitStack() as running:
        desk = running.enter_context(ForkedServer(tmp_path / "desk"))
        tables = [running.enter_context(ForkedServer(tmp_path / f"table-{n}")) for n in range(3)]
        desk.owner.post("/api/tournament", json={})
        desk.owner.post("/api/tournament/pairs", json={"text": "\n".join("ABCDEF")})
        joining = {"address": f"127.0.0.1:{desk.port}", "code": "1-abcdefghjk"}
        assert tables[0].owner.put("/api/desk", json=joining).json()["reason"] == "wrong_code"
        for table, code in zip(
            tables, desk.owner.get("/api/tournament/codes").json()["tables"], strict=True
        ):
            table.owner.put("/api/desk", json=joining | {"code": code["code"]}).raise_for_status()
        for step in ("draw", "start"):
            desk.owner.post(f"/api/tournament/{step}")
        eventually(
            lambda: [table.match and table.match["preset"] for table in tables], ["sfda"] * 3
        )

        read = tables[0].owner.post("/api/tables", files={"photo": table_jpeg(DOMINO)}).json()
        photos = [{"id": read["photo"], "size": read["size"]}]
        tables[0].write("hands", winner="us", points=36, evidence={"photos": photos})
        at_desk(0, "infractions", seat="east", offence="pass-by-mistake")
        eventually(scores, [[36, -25], [0, 0], [0, 0]])
        eventually(lambda: desk.owner.get(f"/api/photos/{read['photo']}").status_code, 200)
        assert (
            tables[0]
            .owner.post(
                f"/api/matches/{tables[0].match['id']}/removals",
                json={"event": next(one["event"] for one in tables[0].match["extras"])},
            )
            .status_code
            == 403
        )

        # The second table is away while the desk types two hands for it, one of them otherwise.
        tables[1].kill()
        at_desk(1, "hands", winner="us", points=10)
        at_desk(1, "hands", winner="us", points=21)
        desk.owner.put("/api/tournament/rounds/1/tables/3/result", json={"points": [100, 7]})
        desk.kill()
        tables[1] = running.enter_context(ForkedServer(tmp_path / "table-1"))
        for points in (10, 12, 30):
            tables[1].write("hands", winner="us", points=points)
        tables[0].write("hands", winner="them", points=9)
        tables[0].write("undo")
        tables[0].write("hands", winner="them", points=8)
        tables[0].write("judge")
        tables[2].write("hands", winner="them", points=104)
        eventually(
            lambda: (tables[0].owner.get("/api/table").json()["desk"]["problem"] or {}).get(
                "reason"
            ),
            "desk_unreachable",
        )
        tables[0].kill()
        tables[0] = running.enter_context(ForkedServer(tmp_path / "table-0"))

        desk = running.enter_context(ForkedServer(tmp_path / "desk", desk.port))
        eventually(lambda: seats("disputed"), [False, True, True])
        eventually(lambda: seats("calls_judge"), [True, False, False])
        assert desk.owner.post("/api/tournament/draw").status_code == 409
        dispute = f"/api/tournament/disputes/{seats('match')[1]}"
        assert desk.owner.get(dispute).json()["hand"] == 2
        desk.owner.post(dispute, json={"keep": "desk"}).raise_for_status()
        desk.owner.delete("/api/tournament/rounds/1/tables/3/result")
        eventually(lambda: (seats("score"), scores()), ([[36, -17], [61, 0], [0, 104]],) * 2)
        assert (seats("hands"), seats("disputed")) == ([2, 3, 1], [False] * 3)

        for table in tables[:2]:
            table.write("hands", winner="us", points=70)
        eventually(lambda: all(seats("outcome")), True)
        for step in ("draw", "start"):
            desk.owner.post(f"/api/tournament/{step}").raise_for_status()
        eventually(lambda: [table.match["tournament"]["round"] for table in tables], [2] * 3)


def test_a_pass_bonus_that_both_entered_counts_once(tmp_path):
    def all_pass(server, match):
        body = {"kind": "all", "side": "us"}
        server.owner.post(f"/api/matches/{match}/bonuses", json=body).raise_for_status()

    with ExitStack() as running:
        desk, table = (
            running.enter_context(ForkedServer(tmp_path / name)) for name in ("desk", "table")
        )
        desk.owner.post("/api/tournament", json={"options": {"all_pass": 10}}).raise_for_status()
        desk.owner.post("/api/tournament/pairs", json={"text": "A\nB"})
        code = desk.owner.get("/api/tournament/codes").json()["tables"][0]["code"]
        table.owner.put("/api/desk", json={"address": f"127.0.0.1:{desk.port}", "code": code})
        for step in ("draw", "start"):
            tournament = desk.owner.post(f"/api/tournament/{step}").json()["tournament"]
        eventually(lambda: bool(table.match), True)
        match = tournament["round"]["tables"][0]["match"]

        table.kill()
        all_pass(desk, match)
        desk.kill()
        table = running.enter_context(ForkedServer(tmp_path / "table"))
        all_pass(table, table.match["id"])
        table.write("hands", winner="them", points=7)
        all_pass(table, table.match["id"])
        desk = running.enter_context(ForkedServer(tmp_path / "desk", desk.port))
        eventually(
            lambda: (desk.owner.get(f"/api/matches/{match}").json()["score"], table.match["score"]),
            ({"us": 20, "them": 7},) * 2,
        )


def test_a_pi_takes_up_each_match_that_comes_to_its_table(tmp_path):
    def post(path, **body):
        return desk.owner.post(f"/api/tournament{path}", json=body).raise_for_status().json()

    def results():
        tables = desk.owner.get("/api/tournament").json()["tournament"]["round"]["tables"]
        return [one["outcome"] and one["outcome"]["points"][0] for one in tables]

    def play(round_, points, expected):
        eventually(lambda: table.match and table.match["score"]["us"], 0)
        assert table.match["tournament"] == {"round": round_, "table": 1, "remote": True}
        table.write("hands", winner="us", points=points)
        eventually(results, expected)

    with ExitStack() as running:
        desk, table = (
            running.enter_context(ForkedServer(tmp_path / name)) for name in ("desk", "table")
        )
        post("", format="knockout", tables=1)
        post("/pairs", text="\n".join("ABCD"))
        code = desk.owner.get("/api/tournament/codes").json()["tables"][0]["code"]
        post("/draw")
        post("/start")
        table.owner.put("/api/desk", json={"address": f"127.0.0.1:{desk.port}", "code": code})
        play(1, 101, [101, None])
        post("/seat")
        play(1, 102, [101, 102])
        post("/draw")
        post("/start")
        play(2, 103, [103])


class EarlierDesk(BaseHTTPRequestHandler):
    """As the release that named no version answered."""

    def do_POST(self):
        self.server.reports.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"tournament": "Copa", "table": 1, "counted": 99}')


def test_a_table_keeps_its_hands_until_the_desk_is_upgraded(tmp_path, api):
    with ForkedServer(tmp_path / "desk") as desk:
        desk.owner.post("/api/tournament", json={})
        desk.owner.post("/api/tournament/pairs", json={"text": "A\nB"})
        for step in ("draw", "start"):
            desk.owner.post(f"/api/tournament/{step}")
        code = desk.owner.get("/api/tournament/codes").json()["tables"][0]["code"]
        api.owner.put("/api/desk", json={"address": f"127.0.0.1:{desk.port}", "code": code})
    api.path = "/api/matches/" + api.store.ledger.current_id()
    api.hand("us", 30)
    api.state.room.link.exchange()
    with HTTPServer(("127.0.0.1", desk.port), EarlierDesk) as earlier:
        earlier.reports = []
        threading.Thread(target=earlier.serve_forever, args=(0.05,), daemon=True).start()
        api.state.room.link.exchange()
        earlier.shutdown()
    assert "Upgrade the desk." in api.owner.get("/api/table").json()["desk"]["problem"]["message"]
    assert [one["entries"] for one in earlier.reports] == [[]]
    with ForkedServer(tmp_path / "desk", desk.port) as desk:
        api.state.room.link.exchange()
        assert desk.owner.get("/api/table?table=1").json()["match"]["score"]["us"] == 30
    assert api.owner.get("/api/table").json()["desk"]["problem"] is None


@pytest.mark.parametrize("address", ["8.8.8.8", "169.254.1.1:80", "example.org", "0.0.0.0", "a:b"])
def test_a_desk_must_be_on_the_home_network(address):
    with pytest.raises(Refusal, match="is not an address on this network"):
        local_address(address)
