"""The manual's commands and snippets, run as a reader would run them.

A new block of commands or of Python is run by itself, given the files that `GIVEN` names. Any other
block needs a test that `shows` it, or `test_no_block_escapes` fails.
"""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import tomllib
import zipfile
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice
from urllib.parse import urlsplit

import numpy as np
import openpyxl
import pytest

from harness.films import SHORT_TRANQUE, filmed_hand, plain_hand, write_video
from harness.pictures import DOMINO, encoded, row_of, scene_of, table_jpeg
from tests.forked_server import run_tranque
from tests.manual import BLOCKS, MENTIONS, ROOT, fields_of
from tests.saved_hands import TRUTH, saved_text
from tranque.datasets.films.screenplay import TIDY
from tranque.datasets.pieces import Piece
from tranque.scoring.game.rules import PRESETS

FALSE_PASS = 145028  # the seed of a game in which East passes at move 7, holding the 3-4
LABELS = ("commands.md", '"mesa-01.jpg"')
DRAWINGS = [("development.md", "The path of a frame")]

# These install, train or take many minutes, so only their names and flags are checked.
NOT_RUN = re.compile(r"sudo |make |python -m benchmarks\.")
MATCH_ID = re.compile(r"\b[0-9a-f]{12}\b")

_claimed = set()


def blocks_with(page, words):
    return [block for block in BLOCKS if block.page == page and words in block.text]


def shows(page, words):
    """Gives a test, as `block`, the one block of that page with these words."""
    found = blocks_with(page, words)
    _claimed.update(found[:1])
    return pytest.mark.parametrize("block", [pytest.param(next(iter(found), None), id=page)])


def output_of(*words, **options):
    ran = run_tranque(*words, **options)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def lines_of(*words, **options):
    return [json.loads(line) for line in output_of(*words, "--json", **options).splitlines()]


def assert_has_its_fields(shown, *real):
    assert fields_of(shown) - set().union(*map(fields_of, real)) == set()


def curl(server, words):
    """Whatever host it names, it connects to the test's own server."""
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")
    own = ["--connect-to", f"::127.0.0.1:{server.port}", "--noproxy", "*"]
    return ["curl", "--disable", *own, "--fail-with-body", "--max-time", "60", *words[1:]]


# The files that the manual's commands read

PAIRS = [f"Pareja {letter}" for letter in "ABCDEFGHIJ"]


def workbook(_):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for name in ["pair", *PAIRS]:
        book.active.append([name])
    book.save(packed)
    return packed.getvalue()


def results(words):
    """One round, of pairs or of players as the command's other file is."""
    if "players.csv" in words:
        columns, rows = "player_a,partner_a,player_b,partner_b", ["A,B,C,D", "E,F,G,H"]
    else:
        columns, rows = "pair_a,pair_b", [f"{PAIRS[n]},{PAIRS[-1 - n]}" for n in range(5)]
    played = (f"1,{row},100,{10 * n}" for n, row in enumerate(rows))
    return "\n".join([f"round,{columns},points_a,points_b", *played]).encode()


def frame(_):
    return encoded(scene_of(row_of("6-4")).picture)


def labelled_folder(path, block):
    """The block's labels, with a photo whose tiles lie where they say."""
    ((name, label),) = block.values[0].items()
    halves = np.array([tile["halves"] for tile in label["tiles"]]) @ [1, 1j]
    middle, width = halves.mean(), abs(halves[0, 1] - halves[0, 0])
    pieces = [
        Piece(tuple(tile["pips"]), (first + second) / 2, (second - first) / abs(second - first))
        for tile, (first, second) in zip(label["tiles"], (halves - middle) / width, strict=True)
    ]
    corner = round(2 * middle.real), round(2 * middle.imag)
    picture = scene_of(pieces, corner, width).picture
    right, below = np.subtract(label["size"], corner)
    path.mkdir()
    (path / name).write_bytes(encoded(np.pad(picture, [(0, below), (0, right), (0, 0)], "edge")))
    (path / "labels.json").write_text(block.text)


def film_of_a_false_pass(path):
    tidy = {"untidiness": TIDY, "plain": True, "size": (1024, 928), "view": (5, 0, 0)}
    hand = filmed_hand(FALSE_PASS, PRESETS["parejas"], **tidy, cheat=True)
    write_video(path, (frame for _, frame in hand.frames()))


def holding(content):
    return lambda path, words: path.write_bytes(content(words))


GIVEN = {
    "pairs.xlsx": holding(workbook),
    "pairs.csv": holding(lambda _: "\n".join(["pair", *PAIRS]).encode()),
    "players.csv": holding(lambda _: "\n".join(["player", *"ABCDEFGH"]).encode()),
    "results.csv": holding(results),
    "frame.jpg": holding(frame),
    "game.mp4": lambda path, _: film_of_a_false_pass(path),
    "FOLDER": lambda path, _: labelled_folder(path, *blocks_with(*LABELS)),
    "runs": lambda path, _: shutil.copytree(ROOT / "models" / "weights", path),
}


# Commands that are only checked


@cache
def help_of(*program):
    if program[0] == "tranque":
        return output_of(*program[1:], "--help")
    return subprocess.check_output([*program, "--help"], cwd=ROOT, text=True)


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


def subcommand_in(words):
    program = ("tranque",)
    for word in words:
        _, _, commands = help_of(*program).partition("Commands:")
        if not commands or word.startswith("-"):
            break
        assert re.search(rf"^  {re.escape(word)} ", commands, re.MULTILINE), f"no command {word}"
        program += (word,)
    return program


def flags_of_a_module(name, used):
    """Its help is slow to load, so it is asked for only if some flags are `used`."""
    path = ROOT / name.removeprefix("tranque.").replace(".", "/")
    source = (path / "__main__.py" if path.is_dir() else path.with_suffix(".py")).read_text()
    if not used or "argparse" not in source:  # without argparse it would ignore --help, and run
        return set()
    if "import torch" in source:  # which these tests do without
        return flags_in(" ".join(re.findall(r'add_argument\(\s*"(.*?)"', source)))
    return flags_in(help_of(sys.executable, "-m", name))


def check_without_running(line):
    """The program and its subcommand or target exist, and take the flags."""
    words = shlex.split(line, comments=True)
    while words[0] == "sudo" or "=" in words[0]:
        del words[0]
    used = flags_in(" ".join(words))
    match [words[0].removeprefix(".venv/bin/"), *words[1:]]:
        case ["make", *rest]:
            alone = {"PATH": os.environ["PATH"]}  # without the settings of the make that runs this
            dry = ["make", "--dry-run", *rest]
            recipe = subprocess.check_output(dry, cwd=ROOT, env=alone, text=True)
            if used:
                check_without_running(re.sub(r"^\S*/", "", recipe.splitlines()[-1]))
            return
        case ["tranque", *rest]:
            known = flags_in(help_of(*subcommand_in(rest)))
        case ["python" | "python3", "start.py", *_]:
            assert (ROOT / "start.py").exists()
            known = flags_in(help_of("tranque", "serve"))
        case ["python" | "python3", "-m", name, *_]:
            known = flags_of_a_module(name, used)
        case [script, *_] if script.endswith("install.sh"):
            known = flags_in(help_of("bash", "firmware/pi/install.sh"))
            assert (ROOT / script).exists() or script == "install.sh"
        case _:
            pytest.fail(f"There is no way to check this: {line}")
    assert used <= known, line


@pytest.mark.slow
@pytest.mark.parametrize("line", MENTIONS)
def test_a_command_in_a_sentence_exists_and_takes_its_flags(line):
    check_without_running(line)


def test_the_reference_names_only_flags_that_its_commands_take():
    _, *sections = (ROOT / "docs/reference/commands.md").read_text("utf-8").split("\n## ")
    own = [(re.match(r"`tranque (\w+)", text), text) for text in sections]
    rows = [(re.match(r"\| `(\w+)", row), row) for row in sections[-1].splitlines()]
    about = [(named[1], text) for named, text in own + rows if named]
    assert len(about) > 10
    for name, text in about:
        names = {name, *re.findall(r", `(\w+)", text.split(" | ")[0])} if text[0] == "|" else {name}
        known = flags_in(" ".join(help_of(*subcommand_in([one])) for one in names))
        assert flags_in(re.sub(r"\(#[^)]*\)", "", text)) <= known, name


# Blocks with a test of their own


@shows("television.md", "curl -N")
def test_the_stream_of_events(block, server):
    (command,) = block.commands
    shown = dict(line.split(": ", 1) for line in command.shown)
    server.start_match()
    camera = {"source": "phone", "south": [0.5, 0.9]}
    server.owner.patch("/api/camera", json=camera).raise_for_status()
    with subprocess.Popen(curl(server, command.words), stdout=subprocess.PIPE, text=True) as stream:
        try:
            assert "event: match\n" in stream.stdout
            for seconds, picture in islice(plain_hand(SHORT_TRANQUE).frames(), 50):
                sent = server.owner.post(
                    f"/api/camera/frames?time={seconds}",
                    content=encoded(picture, quality=90),
                    headers={"Content-Type": "image/jpeg"},
                )
                sent.raise_for_status()
            for _ in range(2):  # the first tile is joined to no end
                assert f"event: {shown['event']}\n" in stream.stdout
            event = dict(next(stream.stdout).strip().split(": ", 1) for _ in range(2))
        finally:
            stream.kill()
    assert ["event", *event] == list(shown)
    real, data = json.loads(event["data"]), json.loads(shown["data"])
    assert real.keys() == data.keys()
    assert_has_its_fields(real, data)


@shows("television.md", "table_lamp.py")
def test_the_lamp(block, server):
    class Lamp(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()

    asked = []
    server.start_match()
    ((python, script, *addresses),) = (command.words for command in block.commands)
    assert (python, [urlsplit(one).port for one in addresses]) == ("python", [8000, None])
    with HTTPServer(("127.0.0.1", 0), Lamp) as lamp:
        threading.Thread(target=lamp.handle_request, daemon=True).start()
        own = [f"http://127.0.0.1:{port}" for port in (server.port, lamp.server_port)]
        words = [sys.executable, ROOT / script, *own]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as example:
            printed = example.stdout.readline()
            example.kill()
    assert (printed, asked) == ("match current: white\n", ["/json/state"])


@shows("television.md", "/overlay?")
def test_the_overlays_address(block, server):
    address = urlsplit(block.text.strip())
    assert server.owner.get(f"{address.path}?{address.query}").status_code == 200
    reader = (ROOT / "app/page/js/tv/address.js").as_uri()
    script = f"""
        import {{ readAddress, writeAddress }} from "{reader}";
        console.log(writeAddress(readAddress("{address.query}"), null, "es"));
    """
    written = subprocess.check_output(["node", "--input-type=module", "-e", script], text=True)
    assert written.strip() == f"{address.path}?{address.query}"


@shows("rules.md", "base =")
def test_the_file_of_house_rules(block, tmp_path):
    (tmp_path / "esquina.toml").write_text(block.text)
    typed = "--hand south= --hand east=9-9 --hand north=2-1 --hand west=5-4 --capicua"
    (result,) = lines_of("score", "--rules", "esquina.toml", *typed.split(), cwd=tmp_path)
    assert result["sum"] == {"pips": 27, "capicua": tomllib.loads(block.text)["capicua"]}


@shows("commands.md", '"file": "mesa.jpg"')
def test_what_read_prints(block, tmp_path):
    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(DOMINO))
    ((shown,), (real,)) = block.values, lines_of("read", "mesa.jpg", cwd=tmp_path)
    assert shown.keys() == real.keys()
    assert_has_its_fields(shown, real)


@shows(*LABELS)
def test_the_file_of_labels(block, tmp_path):
    labelled_folder(tmp_path / "photos", block)
    assert lines_of("eval", tmp_path / "photos")[-1]["tiles"] == 1  # the share that was read right


@shows("commands.md", '"event": "chain"')
def test_what_replay_prints(block, tmp_path):
    events = []
    for name in ("paid-passes", "stopped-short", "already-over"):  # passes, unseen, unsure
        (tmp_path / "hand.json").write_text(saved_text(name))
        events += lines_of("replay", tmp_path / "hand.json")
    for shown in block.values:
        assert_has_its_fields(shown, *(one for one in events if one["event"] == shown["event"]))


@shows("replay.md", '"tranque-hand"')
def test_the_record_of_a_hand(block, server):
    """The example's moves are cut short, so another hand's are imported under its other fields."""
    (shown,) = block.values
    truth = TRUTH["pushed-and-knocked"]
    whole = shown | record_of(truth["moves"], truth["hands"])
    match = server.owner.post("/api/imports", json=whole).raise_for_status().json()["match"]
    real = server.owner.get(f"/api/matches/{match['id']}/hands/1/record").json()
    assert real["points"] == shown["points"]
    assert real["hand"].items() >= shown["hand"].items()
    assert shown.keys() <= real.keys()


def record_of(moves, hands):
    turns = (move.split() for move in moves.split(", "))
    held = zip(("south", "east", "north", "west"), hands.split("|"), strict=True)
    return {
        "moves": [{"seat": seat, "tile": None if tile == "pass" else tile} for seat, tile in turns],
        "hands": {seat: tiles.split() for seat, tiles in held},
    }


@shows("referee.md", '"lies"')
def test_the_record_that_review_reads(block, tmp_path):
    (tmp_path / "hand.json").write_text(block.text)
    assert "not sure: 1 of 3 moves" in output_of("review", tmp_path / "hand.json")


@shows("referee.md", '"findings"')
def test_what_review_prints(block, tmp_path):
    moves = "west 6-6, south 6-5, east 5-1, north 1-2, west 2-3, south 6-0, east pass, north 0-0"
    (tmp_path / "hand.json").write_text(json.dumps(record_of(moves, " | 3-4 | | ")))
    assert lines_of("review", tmp_path / "hand.json") == block.values


@shows("camera.md", '"tranque-hands"')
def test_the_file_of_hands(block, tmp_path):
    ((listed,),) = (value["hands"] for value in block.values)
    with zipfile.ZipFile(tmp_path / "hands.zip", "w") as packed:
        packed.writestr("results.json", block.text)
        packed.writestr(listed["file"], saved_text("shown-in-turn"))
    assert listed["file"] in output_of("eval", tmp_path / "hands.zip", "--json")


# Every other block

SCRIPTS = [block for block in BLOCKS if block.commands and block not in _claimed]
PROGRAMS = [block for block in BLOCKS if block.language == "python"]


def assert_prints(printed, shown, ids):
    """JSON that ends in "..." is some of the fields. Its `id` stands for the real one, in `ids`."""
    if not shown[-1].endswith(", ...}"):
        assert printed.splitlines() == shown
        return
    some, real = json.loads("".join(shown).replace(", ...}", "}")), json.loads(printed)
    if "id" in some:
        assert MATCH_ID.fullmatch(real["id"])
        ids[some.pop("id")] = real["id"]
    assert real.items() >= some.items()


@pytest.mark.slow
@pytest.mark.parametrize("block", SCRIPTS, ids=str)
def test_a_block_of_commands(block, request, tmp_path):
    ids = {}
    for command in block.commands:
        if NOT_RUN.match(command.line):
            check_without_running(command.line)
            continue
        words = [MATCH_ID.sub(lambda shown: ids[shown[0]], word) for word in command.words]
        words, saved_as = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        for name in GIVEN.keys() & {word.removeprefix("@") for word in words}:
            GIVEN[name](tmp_path / name, words)
        if words[0] == "curl":
            own = curl(request.getfixturevalue("server"), words)
            ran = subprocess.run(own, cwd=tmp_path, capture_output=True, text=True)
        else:
            assert words[0] in ("tranque", ".venv/bin/tranque"), f"no way to run {command.line}"
            ran = run_tranque(*words[1:], cwd=tmp_path)
        assert ran.returncode == 0, (command.line, ran.stdout, ran.stderr)
        assert ran.stdout.strip(), command.line
        if saved_as:
            (tmp_path / saved_as).write_text(ran.stdout)
        if command.shown:
            assert_prints(ran.stdout, command.shown, ids)


@pytest.mark.parametrize("block", PROGRAMS, ids=str)
def test_a_block_of_python(block, tranque_video, tmp_path, monkeypatch, capsys):
    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(DOMINO))
    shutil.copy(tranque_video, tmp_path / "game.mp4")
    monkeypatch.chdir(tmp_path)
    exec(compile(block.text, str(block), "exec"), {"__name__": "__main__"})
    assert len(capsys.readouterr().out.splitlines()) >= block.text.count("print(")


def test_no_block_escapes():
    drawings = [block for drawing in DRAWINGS for block in blocks_with(*drawing)]
    tested = {*_claimed, *SCRIPTS, *PROGRAMS, *drawings}
    assert [str(block) for block in BLOCKS if block not in tested] == []
    assert len(BLOCKS) > 20
