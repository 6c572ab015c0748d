import pytest

from tranque.app.match.files.rules_file import parse_rules
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.messages import Refusal

FILE = (
    'name = "Peña"\nbase = "cubano"\ntarget = 150\npremios = [50, 25]\npass_bonus_can_win = false\n'
)
RULES = PRESETS["cubano"].with_options(
    {"target": 150, "premios": [50, 25], "pass_bonus_can_win": False}
)


@pytest.mark.parametrize(
    "content",
    [
        *(FILE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.replace('"cubano"', "\u201cCubano\u201d").replace(" = ", "\u00a0= ").encode(),
        FILE.replace("target", "[options]\nTarget")
        .replace("pass_bonus_can_win", "pass-bonus-can-win")
        .encode(),
    ],
    ids=range(8),
)
def test_the_file_as_people_save_it(content):
    assert parse_rules(content) == ("Peña", RULES)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "sets no option"),
        ("tie = opener", "line 1"),
        ("taget = 100", "no option 'taget'"),
        ("target = 1.500", "whole number"),
        ("target = 100\nTarget = 50", "twice"),
        ('base = "casa"', "no rules called"),
        ("premios = " + "[" * 5000, "not valid TOML"),
        ("#" * 20000, "16 kB"),
    ],
    ids=range(8),
)
def test_a_bad_file(content, cause):
    with pytest.raises(Refusal, match=cause):
        parse_rules(content.encode())
