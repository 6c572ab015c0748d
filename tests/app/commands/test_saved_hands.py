"""`tranque replay` on a hand that the page saved."""

import json

import pytest

from tests.forked_server import run_tranque
from tests.saved_hands import TRUTH, saved_text
from tranque.scoring.messages import Refusal
from tranque.vision.live.hand_file import MOST_BYTES, open_hand

NAME = "slammed-from-a-corner"


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "Mano.JSON").write_text(saved_text(NAME), "utf-8-sig")
    return lambda *words: run_tranque("replay", tmp_path / "Mano.JSON", *words)


def result_of(run):
    events = map(json.loads, run.stdout.splitlines())
    (hand,) = (event for event in events if event["event"] == "hand")
    return hand


def test_a_saved_hand_has_its_own_rules_and_seats(replay):
    hand = result_of(replay("--json"))
    assert [hand["ending"], hand["winner"], hand["points"]] == TRUTH[NAME]["result"]
    true = [move.split()[0] for move in TRUTH[NAME]["moves"].split(", ")]
    assert [move["seat"] for move in hand["moves"]] == true
    assert set(hand["moves"][0]) == {"seat", "tile", "end", "time"}
    assert f"  moves       {true[0]} " in replay().stdout


def test_another_south_gives_the_hand_to_the_other_pair(replay):
    x, y = json.loads(saved_text(NAME))["south"]
    hand = result_of(replay("--json", "--south", f"{1 - x:.2f}; {y:.2f}".replace(".", ",")))
    assert {hand["winner"], TRUTH[NAME]["result"][1]} == {"us", "them"}


@pytest.mark.parametrize("south", ["0.5", "300,400", "nan,0.5", "left"])
def test_a_south_that_is_no_point(replay, south):
    refused = replay("--south", south)
    assert (refused.returncode, refused.stdout, "fractions" in refused.stderr) == (2, "", True)


def spoilt(change):
    hand = json.loads(saved_text(NAME))
    change(hand, next(seen for seen in hand["observations"] if seen["looks"])["looks"][0])
    return json.dumps(hand)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "", "EOF"),
        (lambda: saved_text(NAME)[:5000], "EOF"),
        (lambda: "[" * 10**5, "recursion limit"),
        (lambda: " " * (MOST_BYTES + 1), "limit is 10 MB"),
        (lambda: '{"matches": []}', "rules Field required"),
        (lambda: spoilt(lambda hand, _: hand.update(format=2)), "format"),
        (lambda: spoilt(lambda hand, _: hand["rules"].update(set=7)), "set"),
        (lambda: spoilt(lambda _, look: look.update(odds=[[0], [0]])), "odds"),
        (lambda: spoilt(lambda _, look: look.update(frames=[[[0] * 3] * 2] * 2)), "has no area"),
        (lambda: spoilt(lambda _, look: look.update(presence=float("nan"))), "presence"),
    ],
)
def test_a_file_that_is_no_hand_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "mano.json").write_text(content())
    with pytest.raises(Refusal, match=cause):
        open_hand(tmp_path / "mano.json")
