"""The Python API, and the examples that use it."""

import io
import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tranque
from harness.pictures import DOMINO, row_of, scene_of, table_jpeg
from harness.serving import TRANQUE
from tests.saved_hands import TRUTH, saved_text

EXAMPLES = Path(__file__).parents[1] / "examples"


def output_of(*command):
    return subprocess.check_output(command, text=True)


@pytest.fixture
def photo(tmp_path):
    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(DOMINO))
    return tmp_path / "mesa.jpg"


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "hand.json").write_text(saved_text("paid-passes"))
    return tmp_path / "hand.json"


def test_importing_loads_no_library():
    loaded = output_of(sys.executable, "-c", "import sys, tranque; print(*sys.modules)").split()
    assert {"numpy", "cv2", "onnxruntime", "pydantic"}.isdisjoint(loaded)


def test_every_declared_name_is_there():
    assert [name for name in tranque.__all__ if not hasattr(tranque, name)] == []
    assert tranque.__all__ == tranque.api.__all__


def test_every_kind_of_picture_reads_as_the_command_does(photo):
    printed = json.loads(output_of(*TRANQUE, "read", photo, "--json"))
    del printed["file"]
    image = Image.open(io.BytesIO(photo.read_bytes()))
    for picture in (photo, str(photo), photo.read_bytes(), image, np.array(image.convert("RGBA"))):
        assert tranque.read(picture).model_dump(mode="json") == printed


def test_a_score_has_the_commands_fields(photo):
    result = tranque.score(np.array(Image.open(photo)))
    assert (result.ending, result.winner, result.points, result.sure) == ("domino", "us", 36, True)
    printed = json.loads(output_of(*TRANQUE, "score", photo, "--json"))
    assert result.model_dump(mode="json") == printed
    assert tranque.score(photo, bottom="east").winner == "them"
    assert tranque.score(photo, options={"count": "all"}).points == 39


def test_what_the_tiles_cannot_tell_is_asked_for_and_can_be_said():
    picture = scene_of(row_of("6-4 3-2")).picture
    assert [doubt.reason for doubt in tranque.score(picture).doubts] == ["need_winner"]
    assert tranque.score(picture, winner="them").points == 15


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tranque.read(np.zeros((99, 99, 3))), "not of float64"),
        (lambda: tranque.read(np.zeros((3, 99, 99), np.uint8)), r"\(3, 99, 99\)"),
        (lambda: tranque.read(np.zeros((0, 0, 3), np.uint8)), "too small"),
        (lambda: tranque.read(b"tiles"), "not an image"),
        (lambda: tranque.read("no-such.jpg"), "cannot be opened"),
        (lambda: tranque.score(b"", rules="poker"), "poker"),
        (lambda: tranque.score(b"", winner="nosotros"), "winner: .*'them'"),
        (lambda: tranque.follow([], south=(300, 200)), "south"),
        (lambda: tranque.follow("no-such.mp4"), "no-such.mp4"),
        (lambda: next(tranque.follow("none")), "No camera"),
        (lambda: next(tranque.follow(99)), "99"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(tranque.Refusal, match=cause):
        call()


def test_following_gives_every_event_of_replay(saved):
    printed = map(json.loads, output_of(*TRANQUE, "replay", saved, "--json").splitlines())
    events = list(tranque.follow(saved))
    assert [one.model_dump(mode="json", exclude_unset=True) for one in events] == list(printed)
    assert set(map(type, events)) == {tranque.ChainEvent, tranque.PassEvent, tranque.HandEvent}


def test_following_timed_pictures():
    bare, laid = (scene_of(row).picture for row in ([], row_of("6-4")))
    (chain,) = tranque.follow(enumerate([bare, Image.fromarray(laid), laid, laid]))
    assert sorted(chain.ends) == [4, 6]


def test_following_a_camera_until_it_is_closed():
    events = tranque.follow("demo")
    assert len(next(events).tiles) >= 1
    events.close()
    assert "_capture" not in [thread.name for thread in threading.enumerate()]


def test_the_examples(photo, saved):
    def example(name, *arguments):
        return output_of(sys.executable, EXAMPLES / name, *arguments)

    counted = example("count_pips.py", photo, saved)
    assert "168 pips on 28 tiles" in counted
    assert "not an image" in counted
    assert example("score_hand.py", photo).splitlines() == [
        "Domino. 36 for Us",
        "  east: 19",
        "  west: 17",
    ]
    _, winner, points = TRUTH["paid-passes"]["result"]
    assert f"{points} for {winner}" in example("call_the_game.py", saved)
