"""`tranque review`, and the records that it reads."""

import json

import pytest

from tests.forked_server import run_tranque
from tranque.app.match.files.hand_record import MOST_BYTES, parse_records
from tranque.scoring.game.rules import Rules
from tranque.scoring.messages import Refusal

MOVES = [
    {"seat": "south", "tile": [6, 6], "end": None, "time": 7.2},
    {"seat": "east", "tile": None},
    {"seat": "north", "tile": [2, 6], "end": 6},
]
HANDS = {"north": [], "east": [[3, 6], [1, 1]]}
RECORD = {"moves": MOVES, "hands": HANDS}
TEXT = json.dumps(RECORD)


def read(content):
    (record,) = parse_records(content)
    return record.checked(Rules())


def with_move(**fields):
    return json.dumps({"moves": [MOVES[0], MOVES[2] | fields], "hands": HANDS})


def test_the_command_reviews_each_hand_that_replay_printed(tmp_path):
    first = MOVES[0] | {"lies": "low-near"}
    lines = [
        {"event": "chain", "time": 7.2, "tiles": [[6, 6]], "ends": [6, 6]},
        {"event": "hand", "ending": "domino", "sure": True} | RECORD,
        {"event": "hand", "ending": None, "moves": [], "hands": {}},
        {"event": "hand", "moves": [first, *MOVES[1:]], "hands": {"north": []}},
    ]
    (tmp_path / "mano.json").write_text("\r\n".join(map(json.dumps, lines)), "utf-16")
    run = run_tranque("review", tmp_path / "mano.json", "--json")
    cheated, clean = map(json.loads, run.stdout.splitlines())
    (found,) = cheated["findings"]
    assert [found[key] for key in ("kind", "move", "seat")] == ["false-pass", 2, "east"]
    assert (found["tiles"], clean, run.returncode) == ([[3, 6]], {"findings": []}, 0)
    assert run_tranque("review", tmp_path / "mano.json", "--rules", "sfda").stdout.splitlines() == [
        "Hand 1. Move 2: East passed while holding the 3-6.",
        "Hand 2. Move 1: South opened with the 6-6 lengthwise. A double lies across.",
    ]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        json.dumps(RECORD, indent=1).encode("utf-16"),
        json.dumps([RECORD]).encode(),
        TEXT.replace("[2, 6]", '"2-6"').replace('"east"', '"East "').encode(),
        json.dumps({"moves": MOVES, "hands": HANDS | {"west": None}}).encode(),
    ],
)
def test_a_record_is_the_same_however_it_is_saved(content):
    assert read(content) == read(TEXT.encode())


@pytest.mark.parametrize(
    ("text", "english", "spanish"),
    [
        (with_move(tile=[6, 3]), "The 6-3 is there twice", "6-3 aparece dos veces"),
        (with_move(tile=[6, 9]), "no 6-9 in a double-6 set", "6-9 no existe en el doble 6"),
        (with_move(tile=[6, -1]), 'Move 2: "tile" is like', 'Jugada 2: "tile" es como'),
        (with_move(tile=[6, True]), "for a pass, not True", "si pasó, no True"),
        (with_move(tile=[6]), 'Move 2: "tile" is like', "Jugada 2"),
        (with_move(seat="sur"), "north or west, not 'sur'", "north o west, no 'sur'"),
        (with_move(time=float("nan")), "number of seconds", "número de segundos"),
        (json.dumps({"moves": [7], "hands": {}}), "Move 1: a move is like", "una jugada es"),
        (json.dumps({"moves": MOVES}), '"hands": give each', '"hands": pon las fichas'),
        (json.dumps({"moves": MOVES, "hands": {"us": []}}), "not 'us'", "no 'us'"),
        (json.dumps({"moves": MOVES * 67, "hands": {}}), "200 at most", "200 como mucho"),
        (json.dumps({"moves": MOVES[1:2], "hands": {}}), "no played tile", "ninguna ficha"),
        ('{"event": "chain"}', "no finished hand", "no hay una mano"),
        ("", "no finished hand", "no hay una mano"),
        (TEXT[:-9], "not valid JSON", "no es JSON válido"),
        ("[" * 5000, "200 levels", "200 niveles"),
        (" " * (MOST_BYTES + 1), "5 MB at most", "5 MB como mucho"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_refused_with_its_cause(text, english, spanish):
    with pytest.raises(Refusal) as refusal:
        read(text.encode())
    assert english in refusal.value.message.en
    assert spanish in refusal.value.message.es
