"""What the coach judges, on what, and in which words."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from harness.bouts import at_random, play_hand, points_of
from tests.followed_hands import FALSE_PASS, hand_of
from tranque.scoring.coach.advice import Advice, Valued, advise
from tranque.scoring.coach.analysis import judge, tally
from tranque.scoring.coach.attempt import attempt
from tranque.scoring.coach.decisions import Judged, Study, moments
from tranque.scoring.coach.history import ends_now, options, played
from tranque.scoring.coach.outlook import outlook
from tranque.scoring.coach.reasons import reasons
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS, seat_after
from tranque.scoring.game.tiles import full_set, is_double, pip_sum
from tranque.scoring.messages import Refusal

SFDA = PRESETS["sfda"]
SUITS = ["blanks", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]


def studied(seed, rules=SFDA):
    return Study(play_hand(rules, [at_random] * 4, seed), rules, opening="draw")


def test_the_hidden_tiles_change_no_advice():
    study = studied(1)
    hands = study.hand.hands
    seat = next(one for one in SEATS if not hands[one])
    first, second, third = (one for one in SEATS if hands[one])
    moved = {
        first: [hands[second][0], *hands[first][1:]],
        second: [hands[first][0], *hands[second][1:]],
        seat: [],
    }
    others = [replace(study.hand, hands=one) for one in (moved | {third: hands[third]}, {seat: []})]
    own = judge(study, seat)
    assert len(own) > 1
    assert [judge(replace(study, hand=hand), seat) for hand in others] == [own, own]


def test_nothing_is_judged_that_is_in_doubt():
    study = studied(1)
    decision = study.decisions[5]
    moves = list(study.hand.moves)
    moves[decision.move - 1] = replace(moves[decision.move - 1], sure=False)
    doubted = replace(study, hand=replace(study.hand, moves=moves))
    left_out = [
        one for one in study.decisions if one.move not in [d.move for d in doubted.decisions]
    ]
    # Nor are that player's earlier ones, as the tile may not have been in their hand.
    assert decision in left_out
    assert {one.question.seat for one in left_out} == {decision.question.seat}
    assert max(one.move for one in left_out) == decision.move
    # One hidden hand follows from the others, and two do not.
    first, second, _ = (seat for seat in SEATS if study.hand.hands[seat])
    for hidden, judged in (({first}, set(SEATS)), ({first, second}, set(SEATS) - {first, second})):
        hands = {seat: hand for seat, hand in study.hand.hands.items() if seat not in hidden}
        decisions = replace(study, hand=replace(study.hand, hands=hands)).decisions
        assert {one.question.seat for one in decisions} == judged


def test_an_opening_that_the_rules_asked_for_is_no_decision():
    study = next(one for one in map(studied, range(99)) if one.hand.moves[0].tile == (6, 6))
    firsts = [replace(study, opening=one).decisions[0].move for one in ("draw", "double-six", None)]
    assert [move == 1 for move in firsts] == [True, False, False]


def test_a_false_pass_or_a_wrong_count_does_not_stop_it():
    study = Study(hand_of(FALSE_PASS), SFDA)
    assert all(np.isfinite(one.loss) for one in judge(study, "north"))
    moves = [replace(move, seat="south") for move in study.hand.moves]
    wrong = Study(replace(study.hand, moves=moves), SFDA)
    assert (wrong.decisions, outlook(wrong)) == ([], [])


def test_a_small_or_uncertain_difference_is_no_mistake():
    decision = next(one for one in studied(1).decisions if len(one.question.options) == 2)
    (other,) = set(decision.question.options) - {decision.played}

    def judged(loss, error):
        best, made = (
            Valued(other, loss, 0.5, (0, error)),
            Valued(decision.played, 0, 0.5, (error, 0)),
        )
        return Judged(decision, Advice((best, made), stake=25))

    all_of = [
        judged(6, 1),
        judged(2, 0.1),
        judged(6, 2.5),
        judged(9, 1),
        judged(7, 1),
        judged(8, 1),
    ]
    assert [one.verdict for one in all_of[:3]] == ["mistake", None, None]
    assert [one.loss for one in moments(all_of)] == [9, 8, 7]


@pytest.mark.parametrize("name", ["sfda", "cubano"])
def test_every_reason_is_true_of_the_real_deal(name):
    rules, seen = PRESETS[name], set()
    for study in (studied(seed, rules) for seed in range(40 if name == "sfda" else 4)):
        for question in (one.question for one in study.decisions):
            for pair in permutations(question.options[:3], 2):
                valued = [
                    Valued(one, 0, wins, ()) for one, wins in zip(pair, (0.7, 0.3), strict=True)
                ]
                for reason in reasons(question, *valued, {}):
                    assert is_true(reason, study, question, *pair), (reason, question, pair)
                    seen.add(reason.code)
    assert len(seen) >= (17 if name == "sfda" else 8)


def is_true(reason, study, question, good, bad):
    gone, me, rules = played(question.turns), question.seat, study.rules
    hands = {s: [t for t, at in study.owners.items() if at == s and t not in gone] for s in SEATS}
    ends, other_ends = (one.ends_after(ends_now(question.turns)) for one in (good, bad))
    kept, other_kept = ([tile for tile in hands[me] if tile != one.tile] for one in (good, bad))
    suit = next((n for n, word in enumerate(SUITS) if f"the {word}" in reason.en), None)
    who = next((seat for seat in SEATS if seat.title() in reason.en), None)
    numbers = [int(one) for one in re.findall(r"\d+", reason.en)]
    rest = [tile for tile in full_set(rules.set) if tile not in gone]
    lacks = who and not options((suit,), hands[who])
    opened = who and question.turns[0].seat == who and suit in question.turns[0].option.tile
    left_open = [one.option.free for one in question.turns if one.seat == who and one.option]
    unseen = set(rest) - set(hands[me])
    partner = who == seat_after(me, steps=2)
    leaves, covers = suit in set(ends) - set(other_ends), suit in set(other_ends) - set(ends)

    def fitting(at, tiles):
        return len({one.tile for one in options(at, tiles)})

    return {
        "closes": not fitting(ends, set(rest) - {good.tile}),
        "stays_open": not fitting(other_ends, set(rest) - {bad.tile}),
        "forces_a_pass": who == seat_after(me, rules.direction) and not fitting(ends, hands[who]),
        "opponent_passed": lacks and leaves and not partner,
        "partner_passed": lacks and covers and partner,
        "keeps_the_opening": opened and leaves and partner,
        "covers_the_opening": opened and covers and not partner,
        "follows_the_partner": suit in left_open and leaves and partner,
        "covers_their_suit": suit in left_open and covers and not partner,
        "fewer_answers": numbers == [fitting(at, unseen) for at in (ends, other_ends)],
        "keeps_an_end": suit in ends and {t for t in rest if suit in t} <= set(hands[me]),
        "plays_the_double": is_double(good.tile) and tuple(numbers) == good.tile,
        "keeps_a_play": fitting(ends, kept) and not fitting(other_ends, other_kept),
        "long_suit": leaves and numbers == [fitting((suit,), kept)],
        "more_fit": numbers == [fitting(ends, kept), fitting(other_ends, other_kept)],
        "keeps_the_suit": (fitting((suit,), kept), fitting((suit,), other_kept)) == (1, 0),
        "heavier": numbers == [sum(good.tile) - sum(bad.tile)],
        "wins_more": numbers == [70, 30],
    }[reason.code]


def test_closing_the_game_is_worth_what_the_count_will_be():
    """A player with over half of the pips loses it for sure, and one with few mostly wins it."""
    heavy, light = [], []
    for study in map(studied, range(150)):
        for question in (one.question for one in study.decisions):
            rest = set(full_set(6)) - played(question.turns).keys()
            for option in question.options:
                if options(option.ends_after(ends_now(question.turns)), rest - {option.tile}):
                    continue
                share = pip_sum(set(question.tiles) - {option.tile}) / pip_sum(rest - {option.tile})
                if not 0.1 < share <= 0.5:
                    choices = advise(question, 100).choices
                    valued = next(one for one in choices if one.option == option)
                    (heavy if share > 0.5 else light).append(valued)
    assert {(one.wins, one.value < 0) for one in heavy} == {(0, True)}
    assert np.mean([one.wins for one in light]) > 0.7


@pytest.mark.parametrize("name", ["dominicano", "cubano"])
def test_a_hand_is_tried_again_to_its_end(name):
    rules = PRESETS[name]
    study = studied(2, rules)
    move = study.decisions[-3].move
    made = attempt(study, move, [])
    assert made.options == study.decisions[-3].question.options
    while made.options:
        made = attempt(study, move, [*made.plays, made.options[-1]])
    points = points_of(
        replace(made.hand, moves=[replace(m, time=0) for m in made.hand.moves]), rules
    )
    assert made.leads["us"] == points["us"] - points["them"]
    with pytest.raises(Refusal, match="cannot be played"):
        attempt(study, move, made.plays[::-1] * 2)


def test_the_graph_ends_at_the_result():
    rules = PRESETS["dominicano"]
    study = studied(5, rules)
    points, leads = points_of(study.hand, rules), outlook(study)
    assert len(leads) == len(study.hand.moves)
    assert leads[-1]["us"] == points["us"] - points["them"] == -leads[-1]["them"]


def test_a_players_tally_counts_the_passes_that_they_forced():
    study = Study(hand_of(FALSE_PASS), SFDA)
    moves = study.hand.moves
    before = [
        moves[n - 1].seat for n, move in enumerate(moves) if not move.tile and moves[n - 1].tile
    ]
    counted = tally(study, before[0])
    assert (counted.passes_forced, counted.opened) == (
        before.count(before[0]),
        before[0] == "north",
    )
