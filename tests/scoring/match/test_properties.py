"""What holds for any rules of four, over simulated hands and matches."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.scoring.playing import Play
from tranque.datasets.games import play_game
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_typed
from tranque.scoring.game.rules import CHOICES, Rules
from tranque.scoring.game.seats import SEATS, seat_after, seats_of
from tranque.scoring.game.tiles import pip_sum
from tranque.scoring.match import actions


def within_reach(rules):
    """A long streak is too rare to wait for, and so are 500 hands at one point each."""
    most = {"tens": 10, "one": 4}.get(rules.worth, 50 if rules.streak else 500)
    return replace(rules, target=min(rules.target, most))


seeds = st.integers(0, 10**6)
# The simulated hands are of four who do not draw. test_any_table.py plays the others.
OF_FOUR = CHOICES | {"players": (4,), "set": (6, 9), "draw": (False,), "lowest_wins": (False,)}
any_rules = st.builds(
    Rules,
    **{key: st.sampled_from(values) for key, values in OF_FOUR.items()},
    target=st.sampled_from([50, 101, 200, 500]),
    capicua=st.sampled_from([0, 25, "double"]),
    chuchazo=st.sampled_from([0, 100]),
    all_pass=st.just(25),
    premios=st.sampled_from([(), (100, 75, 50, 25)]),
).map(within_reach)


def simulate(rng, rules):
    game = play_game(rng, rules.set, rules.direction)
    return Position(
        game.hands, game.chain, opener=game.opener, last=game.last.seat, last_tile=game.last.tile
    )


def whole_match(rules, seed):
    rng, play = np.random.default_rng(seed), Play(**rules.as_options())
    while not play.match.winner:
        seat = SEATS[rng.integers(4)]
        if rng.random() < 0.15:
            play.do(actions.pass_bonus, "all", seat)
        elif rng.random() < 0.1 and rules.worth == "pips":  # fines would outrun smaller points
            play.offend(seat, "signal")
        else:
            play.do(actions.add_hand, None, score_typed(simulate(rng, rules), rules).hand)
    return play


@given(any_rules, seeds)
def test_a_picture_that_is_sure_agrees_with_the_order_of_play(rules, seed):
    position = simulate(np.random.default_rng(seed), rules)
    known, seen = (
        score_typed(position, rules),
        score_typed(Position(position.hands, position.chain), rules),
    )
    assert known.sure
    assert seen.verdict == known.verdict or any(
        doubt.reason.startswith("need_") for doubt in seen.doubts
    )
    assert known.hand.pips <= pip_sum(position.leftovers)


@given(any_rules, seeds)
def test_turning_the_table_turns_only_the_winner(rules, seed):
    position = simulate(np.random.default_rng(seed), rules)
    hands = {seat_after(seat): hand for seat, hand in position.hands.items()}
    turned = replace(
        position, hands=hands, opener=seat_after(position.opener), last=seat_after(position.last)
    )
    ending, winner, points = score_typed(position, rules).verdict
    assert score_typed(turned, rules).verdict == (
        ending,
        winner and rules.side_of(seat_after(seats_of(winner)[0])),
        points,
    )


@given(any_rules, seeds)
def test_a_match_adds_up_and_has_one_winner(rules, seed):
    match = whole_match(rules, seed).match
    resets = [row for row, line in enumerate(match.lines) if line.resets]
    assert rules.streak or not resets
    since = match.lines[max(resets, default=0) :]
    for side, score in match.score.items():
        assert score == sum(line.points for line in since if line.side == side)
        assert (score >= rules.target) == (side == match.winner)
    assert rules.pass_bonus_can_win or match.lines[-1].kind == "hand"


@given(any_rules, seeds, st.integers(0, 99), st.integers(0, 120))
def test_an_edit_equals_the_match_played_that_way_and_undoes_cleanly(rules, seed, which, pips):
    play = whole_match(rules, seed)
    before, original = play.match, play.log
    if not before.hands:
        return
    line = before.hands[which % len(before.hands)]
    edited = play.do(actions.edit_hand, line.hand_number, {"winner": "east", "pips": pips})
    replay = Play(**rules.as_options())
    corrected = edited.hands[line.hand_number - 1].hand
    replay.log = [
        replace(one, event=replace(one.event, hand=corrected)) if one.number == line.event else one
        for one in original
    ]
    assert (edited.score, edited.winner, edited.opener) == (
        replay.match.score,
        replay.match.winner,
        replay.match.opener,
    )
    if play.log != original:
        assert play.do(actions.undo).lines == before.lines
