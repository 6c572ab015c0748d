from dataclasses import replace

import numpy as np
import pytest

from tranque.datasets.games import play_game, play_with_a_cheat
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.seats import SEATS, pair_of, seat_after
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import canonical, flipped, parse_tiles
from tranque.scoring.review.checks import Opening, review

RULES = [
    Rules(),
    Rules(direction="left", sides="individual"),
    PRESETS["cubano"],
    Rules(set=9, sides="individual"),
]
SEAT = {seat[0]: seat for seat in SEATS}


def games(play, count=80):
    for seed in range(count):
        rng, rules = np.random.default_rng(seed), RULES[seed % len(RULES)]
        yield rng, rules, play(rng, rules.set, rules.direction)


def recorded(game, rng):
    """Halves come in either order, and half of the moves do not name their end."""
    return [
        Move(
            move.seat,
            move.tile and (flipped(move.tile) if rng.random() < 0.5 else move.tile),
            move.tile[0] if move.tile and n and rng.random() < 0.5 else None,
        )
        for n, move in enumerate(game.moves)
    ]


def ends_before(game, index):
    ends = list(game.moves[0].tile)
    for move in game.moves[1:index]:
        if move.tile:
            ends[not move.on_left] = move.tile[1]
    return set(ends)


def held_before(game, index, seat):
    return set(game.dealt[seat]) - {canonical(one.tile) for one in game.moves[:index] if one.tile}


def facts(findings):
    return [(one.kind, one.move, one.seat, set(map(canonical, one.tiles))) for one in findings]


def written(text):
    """Such as `s6-6 e n6-2?`, where east passes and north's move is not sure."""
    return [
        Move(SEAT[word[0]], (parse_tiles(word[1:].strip("?")) or [None])[0], sure="?" not in word)
        for word in text.split()
    ]


def test_an_honest_hand_gives_no_finding_however_little_is_recorded():
    for rng, rules, game in games(play_game, 200):
        moves = recorded(game, rng)
        shown = {seat: hand for seat, hand in game.hands.items() if rng.random() < 0.7}
        assert review(moves, game.hands, rules, Opening(game.opener)) == []
        assert review(moves, shown, rules, Opening(pair_of(game.opener))) == []
        assert review([move for move in moves if move.tile], shown, rules) == []


def test_unsure_moves_given_to_the_wrong_seats_accuse_nobody():
    for rng, rules, game in games(play_game, 200):
        moves = [
            replace(move, seat=SEATS[rng.integers(4)], sure=False) if rng.random() < 0.2 else move
            for move in recorded(game, rng)
        ]
        shown = {seat: hand for seat, hand in game.hands.items() if rng.random() < 0.7}
        assert review(moves, shown, rules, Opening(game.opener)) == []


def test_a_false_pass_is_found_at_its_move_whether_it_is_recorded_or_skipped():
    for rng, rules, game in games(play_with_a_cheat):
        index, cheat = next((n, one.seat) for n, one in enumerate(game.moves) if one.false_pass)
        ends = ends_before(game, index)
        fitted = {tile for tile in held_before(game, index, cheat) if ends & set(tile)}
        moves, expected = recorded(game, rng), [("false-pass", index + 1, cheat, fitted)]
        assert facts(review(moves, game.hands, rules)) == expected
        assert facts(review(moves[:index] + moves[index + 1 :], game.hands, rules)) == expected
        if rules.set == 6:
            others = {seat: hand for seat, hand in game.hands.items() if seat != cheat}
            assert facts(review(moves, others, rules)) == expected
        for near in (index - 1, index, index + 1):
            unsure = [replace(move, sure=n != near) for n, move in enumerate(moves)]
            assert review(unsure, game.hands, rules) == []


def test_a_hand_that_is_counted_early_names_all_who_could_play():
    for rng, rules, game in games(play_game):
        stop = int(rng.choice([n for n, move in enumerate(game.moves) if move.tile][:-1])) + 1
        hands = {seat: sorted(held_before(game, stop, seat)) for seat in SEATS}
        moves = recorded(game, rng)[:stop]
        moves[-1] = replace(moves[-1], end=game.moves[stop - 1].tile[0])
        ends = ends_before(game, stop)
        fitted = {seat: {tile for tile in hands[seat] if ends & set(tile)} for seat in SEATS}
        expected = [("false-tranque", stop, seat, tiles) for seat, tiles in fitted.items() if tiles]
        assert sorted(facts(review(moves, hands, rules))) == sorted(expected)
        assert review([*moves[:-1], replace(moves[-1], sure=False)], hands, rules) == []


def test_a_tile_that_fits_neither_end_is_found_and_nobody_else_is_blamed():
    planted = 0
    for rng, rules, game in games(play_game):
        moves = recorded(game, rng)
        index = int(rng.choice([n for n, move in enumerate(moves) if move.tile][1:]))
        (joined, free), ends = game.moves[index].tile, ends_before(game, index)
        if free not in ends:
            # No other tile of the set has eleven pips.
            moves = [
                replace(move, tile=(11, free), end=joined) if n == index else move
                for n, move in enumerate(moves)
            ]
            before = max(n for n in range(index) if moves[n].tile)
            moves[before] = replace(moves[before], end=game.moves[before].tile[0])
            found = facts(review(moves, game.hands, rules))
            assert found == [("no-match", index + 1, moves[index].seat, {(11, free)})]
            planted += 1
    assert planted > 30


def test_a_last_tile_that_fitted_both_ends_is_given_the_benefit_of_the_doubt():
    moves, hands = written("s3-4 e4-5 n5-3"), {"west": [(5, 5)], "south": [(0, 0)]}
    assert review(moves, hands, Rules()) == []
    joined_to_the_three = [*moves[:2], replace(moves[2], end=3)]
    assert facts(review(joined_to_the_three, hands, Rules())) == [
        ("false-tranque", 3, "west", {(5, 5)})
    ]
    three_next = [*joined_to_the_three, Move("west", (3, 1), 3)]
    assert facts(review(three_next, {"west": []}, Rules())) == [("no-match", 4, "west", {(3, 1)})]


def test_a_tile_is_held_against_a_player_only_if_it_was_surely_theirs():
    hands = {"south": []}
    assert review(written("s6-6 e n6-2 w2-1 s1-0 e6-3? n3-3"), hands, Rules()) == []
    (found,) = review(written("s6-6 e n6-2 w2-1 s1-0? e6-3 n3-3"), hands, Rules())
    assert (found.move, found.offence) == (2, "pass-by-mistake")
    assert found.message({"east": "{Ana}"}).es == "{Ana} pasó teniendo el 6-3."
    assert found.message({}).en == "East passed while holding the 6-3."


def test_a_pass_after_the_last_tile_is_fined_once():
    found = review(written("s6-6 e n w s"), {"east": [(6, 1), (6, 2)]}, Rules())
    assert [(one.kind, one.offence) for one in found] == [
        ("false-pass", "pass-by-mistake"),
        ("false-tranque", None),
    ]
    assert found[1].message({}).es.endswith("Este podía jugar el 6-1 y el 6-2.")


@pytest.mark.parametrize(
    ("moves", "highest", "opening", "said", "offence"),
    [
        ("s6-6", 6, Opening("east"), "the salida belonged to East", "out-of-turn"),
        ("s6-6", 6, Opening("them"), "the salida belonged to Them", "out-of-turn"),
        ("s6-6?", 6, Opening("east"), None, None),
        ("s5-5", 6, Opening("us"), None, None),
        ("s5-5", 6, Opening(), None, None),
        ("s6-6", 6, Opening(rule="double-six"), None, None),
        ("s5-5", 6, Opening(rule="double-six"), "opens with the 6-6", "out-of-turn"),
        ("s5-5", 6, Opening(rule="highest-double"), "opens with the 6-6", "out-of-turn"),
        ("s5-5", 9, Opening(rule="highest-double"), None, None),
        ("s5-5 e5-7 n7-7", 9, Opening(rule="highest-double"), "with the 7-7", "out-of-turn"),
        ("s5-5 e5-7 n7-1 w1-2 s2-2", 9, Opening(rule="lowest-double"), "with the 2-2", None),
        ("s9-8", 9, Opening(rule="lowest-double"), "opens with a double", "out-of-turn"),
        ("s7-8 e7-6 n6-9", 9, Opening(rule="highest-double-or-tile"), None, None),
        ("s7-8 e8-9", 9, Opening(rule="highest-double-or-tile"), "with the 9-8", "out-of-turn"),
    ],
)
def test_the_opening_is_judged_by_what_the_match_expects(moves, highest, opening, said, offence):
    found = review(written(moves), {"north": []}, Rules(set=highest), opening)
    expected = [("wrong-opening", 1, "south", offence)] * bool(said)
    assert [(one.kind, one.move, one.seat, one.offence) for one in found] == expected
    assert all(said in one.message({}).en for one in found)


@pytest.mark.parametrize(
    ("tile", "lies", "wrong"),
    [
        ((6, 6), "across", False),
        ((6, 6), "low-near", True),
        ((6, 2), "low-near", False),
        ((6, 2), "high-near", True),
        ((2, 6), "across", True),
        ((6, 2), None, False),
    ],
)
def test_only_the_sfda_rules_say_how_the_first_tile_lies(tile, lies, wrong):
    moves, sfda = [Move("west", tile, lies=lies)], PRESETS["sfda"]
    for rules in (sfda, replace(sfda, target=150, minutes=40)):
        assert (
            facts(review(moves, {}, rules)) == [("wrong-way", 1, "west", {canonical(tile)})] * wrong
        )
    assert review(moves, {}, Rules()) == []


def test_the_direction_of_play_says_who_was_skipped():
    moves = written("s6-6 e6-1")
    hands = {"south": [], seat_after("south", "left"): [(6, 5)]}
    assert review(moves, hands, Rules()) == []
    (found,) = review(moves, hands, Rules(direction="left"))
    assert found.message({}).en == "West did not play, and held the 6-5."
