import json
import re
import signal

import pytest
from PIL import Image

from harness.films import SHORT_TRANQUE, plain_hand, write_video
from harness.pictures import DOMINO, LOCKED_DOMINO, table_jpeg, table_scene
from harness.serving import Server
from tests.forked_server import run_tranque

HANDS = [
    "--hand",
    "south=",
    "--hand",
    "east=6-6,4-3",
    "--hand",
    "north=2-1",
    "--hand",
    "west=5-4,5-3",
]


@pytest.fixture
def tranque(tmp_path):
    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(DOMINO))
    return lambda *words: run_tranque(*words, cwd=tmp_path)


def lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_read_goes_on_past_a_bad_file(tranque, tmp_path):
    (tmp_path / "rota.jpg").write_bytes(b"")
    run = tranque(
        "read", "rota.jpg", "mesa.jpg", "falta.jpg", "--set", "6", "--json", "--draw", "."
    )
    broken, good, missing = lines(run)
    assert (run.returncode, broken) == (1, {"file": "rota.jpg", "error": "The file is empty."})
    assert ("No such file" in missing["error"], "rota.jpg" in run.stderr) == (True, True)
    assert (good["total"], good["sure"], len(good["chain"]["tiles"])) == (168, True, 23)
    assert Image.open(tmp_path / good["drawing"]).width >= 1200
    assert (tmp_path / "mesa.jpg").read_bytes() == table_jpeg(DOMINO)


def test_read_for_a_person(tranque):
    assert tranque("read", "mesa.jpg").stdout.startswith("mesa.jpg: 28 tiles, 168 pips\n  Chain: ")


@pytest.mark.parametrize("source", [HANDS, ["mesa.jpg"]])
def test_score_as_json(tranque, source):
    (result,) = lines(tranque("score", *source, "--json"))
    hands = {seat: sorted(tiles, reverse=True) for seat, tiles in result["hands"].items()}
    assert hands == {
        "south": [],
        "east": [[6, 6], [4, 3]],
        "north": [[2, 1]],
        "west": [[5, 4], [5, 3]],
    }
    assert (
        result.items()
        >= {
            "ending": "domino",
            "winner": "us",
            "points": 36,
            "capicua": False,
            "sure": True,
            "doubts": [],
        }.items()
    )


def test_score_says_which_flag_answers_its_question(tranque, tmp_path):
    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(LOCKED_DOMINO))
    assert "Answer with --last-tile." in tranque("score", "mesa.jpg").stdout
    assert tranque("score", "mesa.jpg", "--last-tile", "1-0", "--bottom", "West").stdout.startswith(
        "Domino. 61 for Them"
    )


def test_score_with_a_rules_file_and_options(tranque, tmp_path):
    (tmp_path / "casa.toml").write_text('base = "puertorriqueno"\ncapicua = 50\n')
    assert (
        lines(
            tranque(
                "score",
                *HANDS,
                "--rules",
                "casa.toml",
                "--option",
                "count=opponents",
                "--capicua",
                "--json",
            )
        )[0]["points"]
        == 86
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["score"], "either a PHOTO"),
        (["score", "--hand", "east=6-6,6-6"], "twice"),
        (["score", "--hand", "este=6-6"], "south, east"),
        (["score", *HANDS, "--option", "target"], "has no '='"),
        (["score", *HANDS, "--rules", "nope"], "no rules called"),
        (["score", "falta.jpg"], "No such file"),
        (["read", "mesa.jpg", "--set", "7"], "6, 9 or 12"),
        (["eval", "."], "labels.json"),
        (["restore", "mesa.jpg", "--data", "data"], "not a Tranque backup"),
    ],
)
def test_a_refusal_goes_to_standard_error(tranque, words, cause):
    run = tranque(*words, "--json")
    assert (run.returncode != 0, run.stdout, cause in run.stderr, "Traceback" in run.stderr) == (
        True,
        "",
        True,
        False,
    )


def test_eval_counts_faults_against_labels_of_another_size(tranque, tmp_path):
    scene = table_scene(*DOMINO)
    tiles = [
        {"pips": piece.pips, "halves": (2 * frames[..., 2]).tolist()}
        for piece, frames in zip(scene.pieces, scene.frames, strict=True)
    ]
    tiles[-1]["pips"] = [0, 0]
    (tmp_path / "labels.json").write_text(
        json.dumps({"mesa.jpg": {"size": [2400, 2200], "tiles": tiles[1:], "chain": DOMINO[1]}})
    )
    (rates,) = lines(tranque("eval", ".", "--json"))
    assert (
        rates.items()
        >= {"tiles": 26 / 28, "exact": 0, "chains": 1, "asked": 0, "silent": 1}.items()
    )
    assert [fault.split()[3] for fault in rates["faults"]["mesa.jpg"]] == ["read", "invented"]


def test_backup_restore_and_export_beside_a_running_server(tranque, server):
    server.start_match(us="Toño")
    server.write("hands", winner="us", points=12)
    assert tranque("backup", "copia.zip", "--data", server.folder).returncode == 0
    assert "exists already" in tranque("backup", "copia.zip", "--data", server.folder).stderr
    assert tranque("restore", "copia.zip", "--data", "nueva").stdout == "Restored 1 match.\n"
    assert (
        json.loads(tranque("export", "--format", "json", "--data", "nueva").stdout)["matches"][0][
            "score"
        ]["us"]
        == 12
    )


def test_serve_names_a_port_that_is_taken(tranque, server):
    assert (
        "it is in use"
        in tranque(
            "serve", "--host", "127.0.0.1", "--port", str(server.port), "--data", "data2"
        ).stderr
    )


def test_serve_stops_cleanly_with_a_page_open(tmp_path):
    """Not forked: a fork skips the interpreter's own ending, where a thread could hold it up."""
    with Server(tmp_path) as server, server.owner.stream("GET", "/api/live") as stream:
        events = stream.iter_lines()
        state, retry = next(events), next(events)
        assert (json.loads(state.removeprefix("data: "))["match"], retry) == (None, "retry: 1000")
        server.process.send_signal(signal.SIGINT)
        assert all(line == "" or line.startswith(("data:", "event:")) for line in events)
        assert server.process.wait(30) in (0, 130)


def test_replay_and_doctor_on_a_recording(tranque, tranque_video, tmp_path):
    hand = plain_hand(SHORT_TRANQUE)
    events = lines(tranque("replay", tranque_video, "--json"))
    (result,) = (event for event in events if event["event"] == "hand")
    chains = [event for event in events if event["event"] == "chain" and event["tiles"]]
    assert (result["ending"], result["winner"], result["points"]) == hand.truth.verdict
    # No table is known yet, and the first tile does not lie alone long enough to be no rack's.
    assert [len(one["tiles"]) for one in chains] == list(range(2, 11))
    assert all(one["ends"] == [one["tiles"][0][0], one["tiles"][-1][1]] for one in chains)

    frame = hand.film.frame(hand.screenplay.shots[60])
    write_video(tmp_path / "far.mp4", [frame[::4, ::4].repeat(2, 0).repeat(2, 1)])
    checked = tranque("doctor", "--source", "far.mp4", "--data", "data")
    assert checked.returncode == 1
    assert "FIX tile size    Too far: tiles are 13 px wide" in checked.stdout
    assert re.search(r"cameras +(This machine will carry about \d+|As it is now)", checked.stdout)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["replay", "nowhere.mp4"], "No such file"),
        (["serve", "--source", "webcam", "--port", "0", "--data", "data"], "'webcam' is not auto"),
    ],
)
def test_a_source_that_is_not_there(tranque, words, cause):
    refused = tranque(*words)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert cause in refused.stderr


def test_bench_times_every_job_and_says_what_it_leaves_out(tranque):
    timed = tranque("bench", "--rounds", "1", "--json")
    jobs = {one["job"]: one["ms"] for one in map(json.loads, timed.stdout.splitlines())}
    assert {"one move, fixed camera", "photo of 91 tiles"} <= set(jobs)
    assert "train extra" in timed.stderr
