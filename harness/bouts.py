"""Hands between simulated players, refereed and counted by `scoring` alone."""

import numpy as np

from tranque.scoring.coach.advice import DEALS, Question, advise
from tranque.scoring.coach.history import Turn
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import GameState, Move, Play
from tranque.scoring.game.tiles import HAND_SIZE, full_set, is_double
from tranque.scoring.review.followed import FollowedHand
from tranque.vision.config.tracking import Voting
from tranque.vision.live.inference.passes import paid_passes


def heaviest(question, random):
    return max(question.options, key=lambda option: (sum(option.tile), random.random()))


def at_random(question, random):
    return question.options[random.integers(len(question.options))]


def coach(deals=DEALS, seed=0):
    return lambda question, _: advise(question, deals, seed).choices[0].option


def careless(player, share=0.2):
    return lambda question, random: (at_random if random.random() < share else player)(
        question, random
    )


def play_hand(rules, players, seed):
    """`players` are in the order of `SEATS`. The seed gives the deal and the opener."""
    random, tiles, size = np.random.default_rng(seed), full_set(rules.set), HAND_SIZE[rules.set]
    tiles = [tiles[index] for index in random.permutation(len(tiles))]
    hands = {seat: sorted(tiles[n * size : (n + 1) * size]) for n, seat in enumerate(SEATS)}
    state = GameState.dealt(rules.set, rules.direction, SEATS[random.integers(4)])
    turns, moves = [], []
    while not state.ending:
        seat = state.turn
        question = Question(rules, tuple(turns), seat, tuple(hands[seat]))
        option = next(iter(question.options), None)
        if len(question.options) > 1:
            option = players[SEATS.index(seat)](question, random)
        if option:
            hands[seat].remove(option.tile)
            on_left = state.ends[:1] == (option.end,)
            state = state.after(Play((option.joined, option.free), on_left))
        else:
            state = state.after_pass()
        turns.append(Turn(seat, option, tuple(sorted(state.ends))))
        moves.append(Move(seat, *(option or (None, None)), time=3.0 * len(moves)))
    return FollowedHand(moves[: len(moves) - state.passes], hands)


def points_of(hand, rules):
    """By side: the hand's result, and the passes that the camera would have paid."""
    points, result = dict.fromkeys(rules.all_sides, 0), hand.scored(rules)
    if result.hand.winner:
        points[result.hand.winner] += result.points
    after_double = is_double(hand.moves[0].tile)
    for count in range(1, len(hand.plays)):
        for paid in paid_passes(0, [(1, tuple(hand.moves))], count, rules, Voting()):
            points[rules.side_of(paid.seat)] += rules.pass_points(paid.kind, after_double)
    return points
