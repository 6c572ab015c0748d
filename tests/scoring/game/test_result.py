import pytest

from harness.pictures import DOMINO, LOCKED_DOMINO, SPLIT_TRANQUE, TRANQUE, hands_of
from tranque.scoring.game.chain import is_capicua
from tranque.scoring.game.hand import explain
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position, score_typed
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.messages import Refusal

TYPED = (" | 6-6 4-3 | 2-1 | 5-4 6-2", "")
LEVEL = ("5-5 | 6-4 | 2-1 | 3-0", "")


def score(position, options=None, **said):
    hands, chain = position
    return score_typed(
        Position(hands_of(hands), parse_tiles(chain), **said), Rules().with_options(options or {})
    )


def reasons(result):
    return [doubt.reason for doubt in result.doubts]


@pytest.mark.parametrize(
    ("position", "options", "said", "verdict"),
    [
        (DOMINO, {}, {}, ("domino", "us", 36)),
        (DOMINO, {"count": "all"}, {}, ("domino", "us", 39)),
        (LOCKED_DOMINO, {}, {"last_tile": (1, 0)}, ("domino", "us", 61)),
        (LOCKED_DOMINO, {}, {"last_tile": (0, 1)}, ("domino", "us", 61)),
        (LOCKED_DOMINO, {}, {"last_tile": (1, 1)}, ("domino", "us", 36)),
        (LOCKED_DOMINO, {"capicua_needs": "or-double"}, {}, ("domino", "us", 61)),
        (LOCKED_DOMINO, {"capicua": 0}, {}, ("domino", "us", 36)),
        (TRANQUE, {}, {}, ("tranque", "us", 25)),
        (TRANQUE, {"count": "all"}, {}, ("tranque", "us", 46)),
        (TRANQUE, {"tranque": "player"}, {}, ("tranque", "us", 25)),
        (TRANQUE, {}, {"capicua": True}, ("tranque", "us", 25)),
        (SPLIT_TRANQUE, {}, {}, ("tranque", "us", 18)),
        (SPLIT_TRANQUE, {"tranque": "player"}, {}, ("tranque", "them", 16)),
        (SPLIT_TRANQUE, {"tranque": "duel"}, {"last": "south"}, ("tranque", "them", 16)),
        (
            SPLIT_TRANQUE,
            {"tranque": "duel", "direction": "left"},
            {"last": "south"},
            ("tranque", "us", 18),
        ),
        (TYPED, {}, {}, ("domino", "us", 36)),
        (TYPED, {"count": "all"}, {}, ("domino", "us", 39)),
        (TYPED, {}, {"capicua": True}, ("domino", "us", 61)),
        (TYPED, {"capicua": "double"}, {"capicua": True}, ("domino", "us", 72)),
        (TYPED, {"chuchazo": 100}, {"last_tile": (0, 0)}, ("domino", "us", 136)),
        (
            TYPED,
            {"chuchazo": 100, "capicua": 100},
            {"last_tile": (0, 0), "capicua": True},
            ("domino", "us", 136),
        ),
        (TYPED, {"sides": "individual"}, {}, ("domino", "south", 39)),
        (SPLIT_TRANQUE, {"sides": "individual"}, {}, ("tranque", "east", 32)),
        (LEVEL, {}, {}, ("tranque", None, 0)),
        (LEVEL, {"tie": "opener"}, {"opener": "west"}, ("tranque", "them", 13)),
        (LEVEL, {"tie": "opener"}, {"opener": "us"}, ("tranque", "us", 13)),
        (LEVEL, {"tie": "opener"}, {"winner": "them"}, ("tranque", "them", 13)),
        (LEVEL, {"tie": "blocker"}, {"last": "north"}, ("tranque", "us", 13)),
        (LEVEL, {"tie": "non-blocker"}, {"last": "north"}, ("tranque", "them", 13)),
        (
            LEVEL,
            {"sides": "individual", "tie": "opener"},
            {"opener": "east"},
            ("tranque", "north", 23),
        ),
        (("2-1 | 6-4 | 3-0 | 5-5", ""), {"tranque": "player"}, {}, ("tranque", "us", 20)),
        ((" | 6-6 | ? | 5-4", ""), {}, {}, ("domino", "us", 21)),
        (("? | 6-6 | ? | 5-4", ""), {}, {"winner": "us"}, ("domino", "us", 21)),
        (
            ("? | 6-6 | ? | 5-4", ""),
            {},
            {"winner": "us", "ending": "tranque"},
            ("tranque", "us", 21),
        ),
    ],
)
def test_sure_results(position, options, said, verdict):
    result = score(position, options, **said)
    assert (result.verdict, reasons(result)) == (verdict, [])


@pytest.mark.parametrize(
    ("position", "options", "expected"),
    [
        (LOCKED_DOMINO, {}, ["need_last_tile"]),
        (SPLIT_TRANQUE, {"tranque": "duel"}, ["need_blocker"]),
        (LEVEL, {"tie": "opener"}, ["need_opener"]),
        (LEVEL, {"tie": "blocker"}, ["need_blocker"]),
        ((" | 6-6 | ? | 5-4", ""), {"count": "all"}, ["not_shown"]),
        ((" | 6-6 | 2-1 | ?", ""), {}, ["not_shown"]),
        (("? | 6-6 | 2-1 | 5-4", ""), {}, ["need_winner"]),
        (("? | ? | 2-1 | 5-4", ""), {}, ["need_winner"]),
        (("6-2 | 6-6 4-3 | 2-1 | 5-4 5-3", DOMINO[1][:-4]), {}, ["not_over"]),
        ((" | 6-6 4-3 | 2-1 | 5-4", DOMINO[1]), {}, ["tiles_missing"]),
    ],
)
def test_what_is_unknown_is_asked(position, options, expected):
    assert reasons(score(position, options)) == expected


def test_the_blocker_is_not_asked_for_when_every_duel_agrees():
    assert score(("1-0 | 6-6 | 2-0 | 5-5", ""), {"tranque": "duel"}).sure


def test_a_missing_tile_is_named():
    assert "Missing: 5-3" in score((" | 6-6 4-3 | 2-1 | 5-4", DOMINO[1])).doubts[0].message.en


@pytest.mark.parametrize(
    ("hands", "said", "cause"),
    [
        (" | 6-6 4-3 | 3-4 | 5-4", {}, "4-3 is there twice"),
        (" | 7-1 | 2-1 | 5-4", {}, "no 7-1 in a double-6"),
        (" | 6-6 |  | 5-4", {}, "only one player can go out"),
        (" | 0-0 0-1 0-2 0-3 0-4 0-5 0-6 1-1 | 2-1 | 5-4", {}, "dealt 7"),
        (TYPED[0], {"winner": "them"}, "does not go to Them"),
        (TRANQUE[0], {"winner": "them"}, "does not go to Them"),
        (TYPED[0], {"last": "east"}, "nobody else"),
        (TYPED[0], {"last_tile": (6, 6)}, "cannot have been played last"),
    ],
)
def test_impossible_typed_hands_are_refused(hands, said, cause):
    with pytest.raises(Refusal, match=cause):
        score((hands, ""), **said)


def test_the_same_faults_in_a_photo_are_doubts():
    result = score_position(Position(hands_of(" | 6-6 4-3 | 3-4 | 5-4")), Rules())
    assert (result.points, reasons(result)) == (28, ["tile_twice"])


@pytest.mark.parametrize(
    ("tile", "other_end", "accepted_by"),
    [((2, 5), 5, 3), ((5, 5), 5, 2), ((5, 2), 5, 1), ((2, 3), 5, 0)],
)
def test_each_meaning_of_capicua(tile, other_end, accepted_by):
    meanings = ("any-fit", "or-double", "two-numbers")
    accepted = [
        needs for needs in meanings if is_capicua(tile, other_end, Rules(capicua_needs=needs))
    ]
    assert accepted == list(meanings[:accepted_by])


def test_a_result_explains_itself():
    tranque, capicua = score(TRANQUE), score(TYPED, capicua=True)
    assert explain(tranque.hand, tranque.parts, {}).es == "Tranque: 21 contra 25. 25 para Nosotros"
    assert (
        explain(capicua.hand, capicua.parts, {"us": "{x}"}).en
        == "Domino. 61 for {x} (36 + 25 for the capicúa)"
    )


def test_pooled_tiles_need_only_a_winner():
    pooled = parse_tiles("9-9 3-2")
    assert reasons(score_position(Position(pooled=pooled), PRESETS["cubano"])) == ["need_winner"]
    result = score_position(Position(pooled=pooled, winner="them"), PRESETS["cubano"])
    assert (result.verdict, result.sure) == (("domino", "them", 23), True)
