"""The stream of events: what it says, and that it goes on where it broke off."""

import asyncio
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from harness.pictures import LOCKED_DOMINO
from tests.app.camera.test_onlookers import in_play
from tests.app.sightings import ended
from tests.forked_server import ForkedServer
from tests.saved_hands import TRUTH
from tests.vision.test_progress import chains_of
from tranque.app.web.streams import journal
from tranque.scoring.game.tiles import canonical, parse_tiles

LAMP = Path(__file__).parents[3] / "examples" / "table_lamp.py"


def parsed(lines):
    fields = {}
    for line in lines:
        if line:
            fields.update([line.split(": ", 1)])
        elif "id" in fields:
            data = json.loads(fields.get("data", "{}"))
            assert data.get("event") == fields.get("event")
            yield data | {"id": fields["id"]}
            fields = {}


def read(api, last_id=None, query=""):
    """A stream that is hung up still gives what it has, so the test's client can read it whole."""
    api.state.streams.hang_up()
    headers = {"Last-Event-ID": last_id} if last_id else {}
    answer = api.client("192.168.1.9", "table.test").get(f"/api/events{query}", headers=headers)
    return list(parsed(answer.raise_for_status().text.splitlines()))


def gist(events, *fields):
    return [(one["event"], one["change"], *map(one.get, fields)) for one in events]


def see(api, *events):
    for event in events:
        with api.camera.answering() as scorer:
            scorer.see(event)
        asyncio.run(api.state.streams.caught_up())


def test_a_typed_match_with_its_corrections_resumes_from_any_event(api):
    (start,) = read(api)
    api.start(options={"target": 100})
    api.hand("us", 30)
    api.post("hands", number=1, winner="us", points=30).raise_for_status()
    api.owner.patch(f"{api.path}/hands/1", json={"winner": "them", "points": 40}).raise_for_status()
    api.post("adjustments", side="us", points=5).raise_for_status()
    api.hand("them", 60)
    api.post("undo").raise_for_status()
    events = read(api, start["id"])
    assert [
        (*one, *event["score"].values()) for one, event in zip(gist(events), events, strict=True)
    ] == [
        ("match", "started", 0, 0),
        ("hand", "entered", 30, 0),
        ("hand", "corrected", 0, 40),
        ("match", "changed", 5, 40),
        ("hand", "entered", 5, 100),
        ("match", "won", 5, 100),
        ("hand", "removed", 5, 40),
        ("match", "reopened", 5, 40),
    ]
    for n, event in enumerate(events, 1):
        assert read(api, event["id"]) == events[n:]
    (fresh,) = read(api)
    assert (fresh["change"], fresh["missed"], fresh["id"]) == ("current", False, events[-1]["id"])


def test_each_table_has_its_own_events(api):
    api.start(table=2)
    (first,), (second,) = read(api), read(api, query="?table=2")
    api.hand("us", 30)
    assert read(api, first["id"]) == []
    assert gist(read(api, second["id"], "?table=2"), "table") == [("hand", "entered", 2)]


def test_after_a_restart_the_score_comes_first_and_then_all_that_is_new(open_api):
    before = open_api().start()
    (start,) = read(before)
    before.hand("us", 30)
    after = open_api()
    after.path = before.path
    after.hand("them", 7)
    for unknown in (start["id"], "nonsense", "9" * 30):
        events = read(after, unknown)
        assert gist(events, "missed", "score") == [
            ("match", "current", True, {"us": 30, "them": 0}),
            ("hand", "entered", None, {"us": 30, "them": 7}),
        ]
        assert read(after, events[0]["id"]) == events[1:]


def test_an_id_that_is_too_old_is_told_so(open_api, monkeypatch):
    monkeypatch.setattr(journal, "MOST_KEPT", 2)
    api = open_api().start()
    (start,) = read(api)
    for points in (1, 2, 4):
        api.hand("us", points)
    events = read(api, start["id"])
    assert [(one.get("missed"), one["score"]["us"]) for one in events] == [
        (True, 1),
        (None, 3),
        (None, 7),
    ]


def test_a_followed_hand_gives_each_move_once_and_one_that_is_taken_back(api):
    api.start()
    (start,) = read(api)
    see(api, *chains_of("taken-back"))
    told = [one for one in read(api, start["id"]) if one["event"] == "move"]
    tiles, passes = [], []
    for one in told:
        if one["change"] == "played":
            tiles.append([one["seat"], one["tile"]])
        elif one["change"] == "corrected":
            next(play for play in tiles if play[1] == one["tile"])[0] = one["seat"]
        elif one["change"] == "taken_back":
            assert tiles.pop()[1] == one["tile"] == [2, 0]
        else:
            passes.append((len(tiles), one["seat"]))
    moves = [move.split() for move in TRUTH["taken-back"]["moves"].split(", ")]
    assert tiles == [
        [seat, list(canonical(*parse_tiles(tile)))] for seat, tile in moves if tile != "pass"
    ]
    assert passes == [(9, "north")]
    assert [one["change"] for one in told].count("taken_back") == 1


def test_a_question_is_asked_and_settled(api):
    api.start()
    (start,) = read(api)
    see(api, in_play(LOCKED_DOMINO[1]), ended(LOCKED_DOMINO))
    (proposal,) = api.camera.scorer.proposals
    path = f"/api/camera/waiting/{proposal.id}/enter"
    api.owner.post(path, json={"last_tile": [1, 0]}).raise_for_status()
    events = [one for one in read(api, start["id"]) if one["event"] != "match"]
    assert gist(events, "number", "question") == [
        ("question", "asked", 1, proposal.id),
        ("hand", "entered", 1, None),
        ("question", "settled", 1, proposal.id),
    ]
    assert events[0]["text"]["reason"].startswith("need_")


def test_the_events_are_typed_in_the_schema(api):
    described = api.owner.get("/openapi.json").json()["paths"]["/api/events"]["get"]
    item = described["responses"]["200"]["content"]["text/event-stream"]["itemSchema"]
    kinds = item["properties"]["data"]["contentSchema"]["discriminator"]["mapping"]
    assert set(kinds) == {"move", "hand", "question", "match"}


@pytest.fixture
def lamp():
    class Lamp(BaseHTTPRequestHandler):
        def do_POST(self):
            state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.server.asked.append((self.path, state["seg"][0]["col"][0], state["seg"][0]["fx"]))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Lamp) as running:
        running.asked = []
        threading.Thread(target=running.serve_forever, args=(0.05,), daemon=True).start()
        yield running
        running.shutdown()


def test_the_example_lights_a_lamp_and_streams_are_limited_and_closed(tmp_path, lamp):
    with ForkedServer(tmp_path / "data") as server:
        server.start_match(options={"target": 100})
        addresses = (f"http://127.0.0.1:{port}" for port in (server.port, lamp.server_port))
        command = [sys.executable, LAMP, *addresses]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
            try:
                assert example.stdout.readline() == "match current: white\n"
                server.write("hands", winner="them", points=100)
                assert example.stdout.readline() == "hand entered: red\n"
                assert example.stdout.readline() == "match won: red\n"
                request = server.owner.build_request("GET", "/api/events")
                streams = []
                for _ in range(journal.MOST_STREAMS - 1):
                    streams.append(server.owner.send(request, stream=True).iter_lines())
                    next(streams[-1])
                refusal = server.owner.get("/api/events")
            finally:
                example.kill()
        assert (refusal.status_code, refusal.json()["reason"]) == (429, "too_many_streams")
        server.process.terminate()
        assert list(streams[0])[-1] == ""  # a stream that was cut would raise here
    assert [(path, effect) for path, _, effect in lamp.asked] == [
        ("/json/state", effect) for effect in (0, 0, 1)
    ]
    assert lamp.asked[-1][1] == [255, 40, 0]
