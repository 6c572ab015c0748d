import pytest


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (None, "with the same opener"),
        ("five-doubles", "five doubles"),
        ("no-double", "nobody drew the double"),
        ("misdeal", "a misdeal"),
    ],
)
def test_a_new_deal_keeps_its_reason(api, reason, words):
    api.start(rules="cubano")
    (line,) = api.post("redeals", reason=reason).json()["extras"]
    assert words in line["explanation"]["message"]
