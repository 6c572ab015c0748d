"""A hand or a match, out to its JSON record and in again."""

import json
from pathlib import Path

import pytest

from tests.followed_hands import FALSE_PASS, HONEST, body_of
from tranque.app.match.files.game_import import parse_record
from tranque.app.match.files.hand_record import parse_records
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.messages import Refusal
from tranque.scoring.review.checks import review

KEPT = Path(__file__).parent / "records-1"


def imported(api, content, query=""):
    text = content if isinstance(content, bytes | str) else json.dumps(content)
    answer = api.owner.post(f"/api/imports{query}", content=text)
    if answer.is_success:
        api.path = f"/api/matches/{answer.json()['match']['id']}"
    return answer


def story(api, number):
    """What must come back: a hand's points, moves, tiles and findings."""
    replay = api.owner.get(f"{api.path}/hands/{number}/replay").json()
    found = api.owner.get(f"{api.path}/findings?hand={number}").json()["findings"]
    return (
        [replay[part] for part in ("explanation", "moves", "hands", "chain")],
        [
            (one["message"], one["move"], one["settled"] and one["settled"]["penalty"])
            for one in found
        ],
    )


def pad_of(match):
    lines = sorted(match["hands"] + match["extras"], key=lambda line: line["row"])
    facts = ("score", "winner", "names", "rules", "opener", "warned", "provisional")
    return [(line["explanation"], line["score"]) for line in lines], [match[one] for one in facts]


def play_an_evening(api):
    options = {"premios": [50, 25], "all_pass": 25, "target": 300}
    api.start(options=options, us="Los de la Ñ\u200e\uffff", players={"west": 'Chucho "[1, 2]"'})
    api.hand("them", 31)
    api.post("bonuses", kind="all", side="us")
    api.hand(**body_of(FALSE_PASS))
    api.hand("us", 99)
    api.post("undo")
    api.post("redeals", reason="misdeal")
    api.hand(**body_of(HONEST, turn=1))
    api.post("adjustments", side="them", points=-20)
    api.post("rulings", reason="Se cayó una ficha")
    api.owner.patch(f"{api.path}/hands/1", json={"points": 13})
    _, false_pass, opening = api.owner.get(f"{api.path}/findings").json()["findings"]
    api.post("infractions", seat="west", offence="pass-by-mistake", finding=false_pass["id"])
    api.post("dismissals", finding=opening["id"])


def test_a_match_comes_back_whole_and_only_once(api, open_api):
    play_an_evening(api)
    assert api.match["names"]["us"] == "Los de la Ñ"
    file, other = api.owner.get(f"{api.path}/record").content, open_api("other")
    in_play = other.start().path
    assert imported(other, file).status_code == 201
    assert pad_of(other.match) == pad_of(api.match)
    assert [story(other, n) for n in (2, 3)] == [story(api, n) for n in (2, 3)]
    assert other.owner.get(f"{other.path}/record").content == file
    assert in_play.endswith(other.owner.get("/api/table").json()["match"]["id"])

    other.hand("us", 5)
    resaved = json.dumps(json.loads(file), sort_keys=True).encode("utf-16")
    for table, count in ((other, 2), (api, 1)):
        assert imported(table, resaved).status_code == 200
        assert len(table.owner.get("/api/matches").json()["matches"]) == count


def test_a_hand_comes_back_with_its_premio_and_its_findings(api, open_api):
    play_an_evening(api)
    api.post("undo")
    file, other = api.owner.get(f"{api.path}/hands/2/record").content, open_api("other")
    assert [imported(other, file).status_code for _ in range(2)] == [201, 200]
    assert (other.match["score"], story(other, 1)) == ({"us": 104, "them": 0}, story(api, 2))
    assert [imported(api, file).json()[fact] for fact in ("hand", "added")] == [2, False]
    (record,) = parse_records(file)
    (found,) = review(*record.checked(PRESETS["parejas"]), PRESETS["parejas"])
    assert (found.kind, found.move, found.seat) == ("false-pass", 22, "west")


def test_records_of_version_1_stay_readable(api):
    assert imported(api, (KEPT / "match.json").read_bytes()).status_code == 201
    assert api.match["score"] == {"us": 129, "them": 97}
    assert [bool(settled) for *_, settled in story(api, 2)[1]] == [False, True]
    assert imported(api, (KEPT / "hand.json").read_bytes()).json()["added"] is False


def bare():
    hand = json.loads((KEPT / "hand.json").read_bytes())
    return {"moves": hand["moves"], "hands": hand["hands"]}


def test_a_bare_hand_is_scored_from_its_tiles_and_no_opening_is_wrong(api):
    lines = [{"event": "chain", "tiles": []}, {"event": "hand", "points": 54, **bare()}]
    output = "\n".join(map(json.dumps, lines))
    assert imported(api, output).json()["reason"] == "other_score"
    assert imported(api, output, "?rules=sfda").json()["match"]["clock"]["running"] is False
    assert imported(api, bare()).json()["match"]["score"] == {"us": 79, "them": 0}
    assert [move for _, move, _ in story(api, 1)[1]] == [22]


def a_match(*entries, **fields):
    return {"format": "tranque-match", "entries": entries, **fields}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "", "not the record"),
        (lambda: b"\xff\xd8\xff\xe0", "not valid JSON"),
        (lambda: "[" * 10**4, "nested"),
        (lambda: {"matches": []}, "not the record"),
        (lambda: [bare(), bare()], "holds 2 hands"),
        (lambda: bare() | {"version": 2}, "version 2"),
        (lambda: bare() | {"hands": {"south": [[0, 0]]}}, "0-0"),
        (lambda: bare() | {"hands": {}}, 'needs its "hand"'),
        (lambda: bare() | {"options": {"target": 0}}, "target cannot be 0"),
        (lambda: bare() | {"names": {"us": "x" * 41}}, "names.us"),
        (lambda: bare() | {"started_at": "yesterday"}, "started_at"),
        (
            lambda: a_match({"type": "hand", "hand": {"winner": "us", "pips": 999}}),
            "Entry 1. A hand",
        ),
        (lambda: a_match({"type": "time"}, {"type": "dance"}), "Entry 2. 'type'"),
        (lambda: a_match({"type": "time"}, score={"us": 5, "them": 0}), "adds up to"),
        (lambda: a_match(*[{"type": "time"}] * 2000), "at most 1999"),
        (
            lambda: a_match({"type": "ruling", "reason": "", "cites": {"hand": 1, "finding": ""}}),
            "names no hand",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    file = content()
    file = file if isinstance(file, bytes | str) else json.dumps(file)
    with pytest.raises(Refusal, match=cause):
        parse_record(file if isinstance(file, bytes) else file.encode())
