import pytest

from tranque.scoring.game.rules import PRESETS, Rules, preset
from tranque.scoring.game.tiles import full_set, parse_tiles, pip_sum
from tranque.scoring.messages import Refusal

NAMES = ("parejas", "cubano", "sfda", "dominicano", "puertorriqueno")
TABLE = {
    "set": (6, 9, 6, 6, 6),
    "target": (200, 100, 100, 200, 500),
    "minutes": (0, 0, 25, 0, 0),
    "count": ("opponents", "opponents", "opponents", "all", "all"),
    "tranque": ("pair", "player", "pair", "duel", "pair"),
    "tie": ("nobody", "opener", "nobody", "opener", "nobody"),
    "capicua": (25, "double", 0, 25, 100),
    "opening_pass": (0, 20, 0, 25, 0),
    "opening_pass_after": ("double", "double", "double", "any", "double"),
    "all_pass": (0, 0, 0, 25, 0),
    "pass_bonus_can_win": (True, True, True, False, True),
    "chuchazo": (0, 0, 0, 0, 100),
    "premios": ((), (), (), (), (100, 75, 50, 25)),
    "first_opener": ("double-six", "highest-double", "double-six", "double-six", "double-six"),
    "after_tie": ("same", "next", "next", "next", "next"),
    "next_opener": ("winner", "winner", "rotate", "winner", "winner"),
    "direction": ("right", "left", "right", "right", "right"),
}


@pytest.mark.parametrize("option", TABLE)
def test_presets(option):
    assert tuple(getattr(PRESETS[name], option) for name in NAMES) == TABLE[option]


def test_the_sets_hold_their_pips():
    assert [(len(full_set(top)), pip_sum(full_set(top))) for top in (6, 9)] == [
        (28, 168),
        (55, 495),
    ]


def test_options_may_be_text():
    written = {
        "set": "9",
        "capicua": " Double",
        "premios": "100, 75",
        "pass_bonus_can_win": "FALSE",
    }
    assert Rules().with_options(written) == Rules(
        set=9, capicua="double", premios=(100, 75), pass_bonus_can_win=False
    )


@pytest.mark.parametrize("name", NAMES)
def test_options_round_trip(name):
    assert Rules().with_options(PRESETS[name].as_options()) == PRESETS[name]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("target", 0),
        ("target", -5),
        ("target", 1.5),
        ("target", True),
        ("target", "9" * 5000),
        ("set", 12),
        ("tie", "coin"),
        ("premios", [1] * 21),
        ("premios", "1,x"),
        ("capicua", "triple"),
        ("colour", 1),
    ],
)
def test_a_bad_option_is_named(key, value):
    with pytest.raises(Refusal, match=key):
        Rules().with_options({key: value})


def test_presets_by_name():
    assert preset(" Puertorriqueño") is PRESETS["puertorriqueno"]
    with pytest.raises(Refusal, match="parejas, cubano"):
        preset("mexicano")


@pytest.mark.parametrize("text", ["6-6,4-3", " 6-6 4-3 ", "6|6; 4:3,", "6 \u2013 6, 4/3"])
def test_tiles_as_people_write_them(text):
    assert parse_tiles(text) == [(6, 6), (4, 3)]


@pytest.mark.parametrize("text", ["6", "6-", "6-6-6", "six-six", "6-104-3", "-1-2", "6-6 43"])
def test_other_text_is_not_tiles(text):
    with pytest.raises(Refusal, match="not a list of tiles"):
        parse_tiles(text)
