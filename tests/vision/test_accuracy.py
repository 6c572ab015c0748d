"""The shipped weights must not fall below these rates. docs/measurements.md has the figures."""

import json
import subprocess

import pytest

from harness.measures import measure
from harness.pictures import sorted_tiles
from harness.serving import TRANQUE
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import PRESETS
from tranque.vision.photos import open_photo
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles

# Another CPU may round one borderline photo differently, which costs a source of nine 1.2 points.
AT_LEAST = {"tiles": 0.993, "exact": 0.975, "chains": 1}
AT_MOST = {"asked": 0.03, "silent": 0}


def test_real_photos(shared):
    rates = json.loads(subprocess.check_output([*TRANQUE, "eval", shared / "photos", "--json"]))
    assert {rate: rates[rate] for rate, least in AT_LEAST.items() if rates[rate] < least} == {}
    assert {rate: rates[rate] for rate, most in AT_MOST.items() if rates[rate] > most} == {}


@pytest.mark.parametrize("number", range(16))
def test_tables_from_another_renderer(shared, table_reader, number):
    name = f"table-{number:02}.jpg"
    truth = json.loads((shared / "tables" / "truth.json").read_text())["pictures"][name]
    rules = PRESETS[truth["rules"]]
    reading = table_reader.read(open_photo(shared / "tables" / name), rules.set)
    result = score_reading(reading, seat_tiles(reading), rules, Position())
    assert result.sure == ("ask" not in truth)
    if result.sure:
        assert result.verdict == (truth["ending"], truth["winner"], truth["points"])
        for seat, tiles in truth["hands"].items():
            assert sorted_tiles(result.position.hands[seat]) == sorted_tiles(tiles)


def test_rendered_tables_of_any_look(table_reader):
    """At the model card's rates, a sample this small has two wrong scores once in thirty."""
    counts = measure(table_reader, range(60))
    assert counts["scored_wrong_while_sure"] == counts["guessed"] == 0
    assert counts["scored_right"] >= counts["decidable"] - 1 >= 50
    assert counts["right"] >= counts["decidable"] - 2
    assert counts["not_sure"] <= 0.12 * counts["decidable"]
