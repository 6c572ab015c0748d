"""Seeded matches of every preset, with every number of players, against an independent count."""

import os
from random import Random

import pytest

from harness.any_table import HOUSES, counted_match, seats_of, train_hands
from tests.scoring.playing import Play
from tranque.scoring.game.hand import Hand, hand_sum
from tranque.scoring.game.offers import not_offered
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position, score_typed
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.match import actions
from tranque.scoring.match.direction import direction_of
from tranque.scoring.match.events import Entry
from tranque.scoring.match.salida import shuffler
from tranque.scoring.messages import Refusal

SEEDS = range(int(os.environ.get("TRANQUE_SEEDS", "5")))


def test_every_preset_is_counted():
    assert {*HOUSES, "mexican-train"} == set(PRESETS)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", HOUSES)
def test_matches_to_a_target(preset, players):
    for seed in SEEDS:
        count, play = counted_match(Random(seed), preset, players), Play(preset, players=players)
        # Six-love can last hundreds of hands, and each step counts the whole log again.
        for what, totals in count.steps[:60]:
            if "hands" in what:
                result = score_typed(Position(**what), play.rules)
                assert result.doubts == (), (seed, what)
                match = play.do(actions.add_hand, None, result.hand)
            elif what["kind"] == "ends":
                match = play.do(actions.score_ends, what["side"], what["points"])
            else:
                match = play.do(actions.pass_bonus, **what)
            assert list(match.score.items()) == list(totals.items()), (seed, what)
        assert match.winners == ([count.winner] if len(count.steps) <= 60 else [])


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(("highest", "double_blank"), [(12, 0), (12, 50), (9, 50)])
def test_mexican_train(players, highest, double_blank):
    for seed in SEEDS:
        chance = Random(seed)
        play = Play("mexican-train", players=players, set=highest, double_blank=double_blank)
        blank, totals, written = play.match, dict.fromkeys(seats_of(players), 0), []
        for number, hand in enumerate(train_hands(chance, players, highest, double_blank), 1):
            for seat, (tiles, counted) in hand.items():
                totals[seat] += counted
                left = {seat: score_typed(Position(pooled=tiles), play.rules).points}
                written += actions.pips_left(blank, number, left, may_skip=True)
        chance.shuffle(written)
        log = [Entry(n, event) for n, event in enumerate(written, 1)]
        assert blank.with_entries(log[:-1]).winner is None
        match = blank.with_entries(log)
        assert list(match.score.items()) == list(totals.items())
        assert match.winners == [seat for seat in totals if totals[seat] == min(totals.values())]
        assert [line.hand_number for line in match.hands] == list(range(1, highest + 2))


@pytest.mark.parametrize(("pips", "paid"), [(2, 0), (3, 5), (12, 10), (13, 15), (15, 15)])
def test_all_fives_pays_to_the_nearest_five(pips, paid):
    assert hand_sum(Hand("south", pips), PRESETS["all-fives"]) == {"pips": paid}


def test_other_numbers_of_players_play_alone():
    three = Rules().with_options({"players": "3"})
    assert (three.sides, three.all_sides) == ("individual", ("south", "east", "north"))
    assert Rules(players=2).all_sides == ("south", "north")
    assert [three.seat_after("north"), three.seat_after("south", direction="left")] == [
        "south",
        "north",
    ]
    assert shuffler("south", three) == "north"
    play = Play("venezolano", players=3)
    play.do(actions.name_opener, "north")
    assert [play.hand("east", 5).opener, play.hand("east", 5).opener] == ["south", "east"]


def test_three_show_their_direction_and_two_have_none():
    three, two = Rules(players=3).seats, Rules(players=2).seats
    assert (direction_of(three * 3, three), direction_of(three[::-1] * 3, three)) == (
        "right",
        "left",
    )
    assert direction_of(two * 5, two) is None


@pytest.mark.parametrize(
    ("preset", "options", "cause"),
    [
        ("parejas", {"players": 3, "sides": "pairs"}, "pairs with players=3"),
        ("parejas", {"players": 1}, "players cannot be"),
        ("robando", {"players": 5}, "players=5 needs lowest_wins"),
        ("robando", {"set": 12}, "set=12 needs lowest_wins"),
        ("robando", {"hands": 3}, "hands=3 needs lowest_wins"),
        ("robando", {"double_blank": 50}, "double_blank=50 needs"),
        ("mexican-train", {"players": 9}, "players cannot be"),
        ("mexican-train", {"sides": "pairs"}, "pairs with lowest_wins"),
        ("mexican-train", {"target": 100}, "target does not apply"),
        ("mexican-train", {"score_ends": True}, "score_ends does not apply"),
        ("mexican-train", {"set": 9, "hands": 11}, "double-9 set has 10"),
        ("mexican-train", {"set": 6, "players": 5}, "too small for 5"),
        ("mexican-train", {"lowest_wins": False}, "target cannot be 0"),
    ],
)
def test_options_that_cannot_go_together(preset, options, cause):
    with pytest.raises(Refusal, match=cause):
        PRESETS[preset].with_options(options)


@pytest.mark.parametrize("preset", PRESETS)
def test_options_round_trip(preset):
    assert Rules().with_options(PRESETS[preset].as_options()) == PRESETS[preset]


@pytest.mark.parametrize(
    ("preset", "players", "left_out"),
    [
        ("parejas", 4, ""),
        ("parejas", 3, "coach queue tournament"),
        ("robando", 4, "tournament"),
        ("all-fives", 4, "camera coach tournament"),
        ("mexican-train", 4, "camera coach queue tournament penalties"),
    ],
)
def test_what_a_game_goes_without(preset, players, left_out):
    assert " ".join(not_offered(PRESETS[preset].with_options({"players": players}))) == left_out


CHAIN = parse_tiles("6-6 6-5 5-5 5-4 4-4 4-3 3-3 3-2 2-2 2-1 1-1 1-0 0-0 0-6")


@pytest.mark.parametrize(
    ("hands", "said", "points", "reasons"),
    [
        ({"east": "6-4", "north": "5-3"}, {}, 18, ["need_winner"]),
        ({"east": "6-4", "north": "5-3"}, {"winner": "south"}, 18, []),
        ({"east": "6-4"}, {}, None, ["need_winner"]),
        ({"east": "6-4"}, {"winner": "south"}, 10, ["not_shown"]),
        ({"south": "", "east": "6-4"}, {}, 10, ["not_shown"]),
        ({"south": "4-1", "east": "", "north": "5-3"}, {}, 13, []),
        ({"south": "", "east": "6-4", "west": "5-3"}, {}, None, ["not_playing"]),
    ],
)
def test_with_drawing_nothing_is_deduced_from_the_set(hands, said, points, reasons):
    held = {seat: parse_tiles(tiles) for seat, tiles in hands.items()}
    chain = [*CHAIN, *parse_tiles("6-1 1-3 3-0 0-2 2-4 4-0 0-5")]
    result = score_position(
        Position(held, chain, **said), PRESETS["robando"].with_options({"players": 3})
    )
    found = [doubt.reason for doubt in result.doubts]
    assert (result.points, found) == (points, reasons)


def test_a_tranque_that_leaves_tiles_to_draw_is_asked_about():
    held = {"south": parse_tiles("4-1"), "north": parse_tiles("5-3")}
    drawn, dealt = (
        score_position(Position(held, [*CHAIN[:-2], (0, 6)]), rules)
        for rules in (PRESETS["robando"], Rules(players=2))
    )
    assert (drawn.verdict, [one.reason for one in drawn.doubts]) == (
        ("tranque", "south", 8),
        ["tiles_missing"],
    )
    assert [one.reason for one in dealt.doubts] == ["too_many_tiles"]
