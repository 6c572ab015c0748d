"""The coach's strength, its speed, and whether its figure tells a careless player.

Each deal is played twice, with the pairs exchanged. Intervals are of 95%.
"""

import argparse
import random as standard_random
import time
from collections import Counter
from contextlib import suppress
from functools import partial

import dominoes
import numpy as np

from harness.bouts import careless, coach, heaviest, play_hand, points_of
from tranque.scoring.coach.advice import advise
from tranque.scoring.coach.counting import count, side_index
from tranque.scoring.coach.deals import deal
from tranque.scoring.coach.decisions import Judged, Study
from tranque.scoring.coach.history import ends_now
from tranque.scoring.coach.outlook import outlook
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.coach.styles import HEAVY
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS

SFDA = PRESETS["sfda"]
PLAIN_DEALS = 300
# The package's search finishes nothing earlier in the time that it has, so it saves that time.
SEARCH_FROM, SEARCH_SECONDS = 10, 0.065
HANDS_ON_A_PAGE = 30


def plain(question, random):
    """Any deal that fits the passes, played out with the heaviest tile half the time."""
    rules, turns, options = question.rules, question.turns, question.options
    known = dict.fromkeys(question.tiles, question.seat)
    playouts = Playouts(rules, deal(rules, turns, known, PLAIN_DEALS, random))
    for n, turn in enumerate(turns):
        playouts.follow(turn, turns[:n])
    playouts = playouts.picked(np.tile(np.arange(PLAIN_DEALS), len(options)))
    playouts.turn = SEATS.index(question.seat)
    playouts.lay(options, ends_now(turns))
    playouts.play_out(_Tossed(playouts.size, random), random, alike=len(options))
    leads = count(playouts).lead(side_index(question.seat, rules))
    return options[leads.reshape(len(options), -1).mean(axis=1).argmax()]


class _Tossed:
    """Styles that toss a coin anew at each turn."""

    def __init__(self, size, random):
        self._size, self._random = size, random

    def __getitem__(self, _seat):
        return HEAVY._replace(pips=self._random.integers(2, size=self._size, dtype=np.int16) * 160)


def alphabeta(question, random):
    """`probabilistic_alphabeta`, the package's best player that does not look at other hands."""
    if len(question.turns) < SEARCH_FROM:
        return heaviest(question, random)
    game, deadline = _as_the_packages(question, random), time.process_time() + SEARCH_SECONDS

    def in_time(searched):
        if time.process_time() > deadline:
            raise TimeoutError
        dominoes.players.bota_gorda(searched)

    dominoes.players.bota_gorda(game)
    moves, votes = game.valid_moves, Counter()
    search = dominoes.players.probabilistic_alphabeta(sample_size=1, player=in_time)
    with suppress(TimeoutError):
        while len(moves) > 1:
            search(game)
            votes[game.valid_moves[0]] += 1
    tile, on_left = max(moves, key=votes.__getitem__)
    end = game.board.left_end() if on_left else game.board.right_end()
    return next(one for one in question.options if one == (tuple(sorted(tile, reverse=True)), end))


def _as_the_packages(question, random):
    """The other hands are any that fit: the search deals them anew."""
    rules, turns = question.rules, question.turns
    holders = deal(rules, turns, dict.fromkeys(question.tiles, question.seat), 1, random)[:, 0]
    tiles = [dominoes.Domino(high, low) for high in range(7) for low in range(high + 1)]
    game = dominoes.Game.new(starting_player=SEATS.index(turns[0].seat))
    game.hands = [dominoes.Hand(tiles[n] for n in np.flatnonzero(holders == at)) for at in range(4)]
    for option in (turn.option for turn in turns if turn.option):
        on_left = option.end is None or option.end == game.board.left_end()
        game.make_move(dominoes.Domino(*option.tile), on_left)
    return game


def timed(player, seconds):
    def choose(question, random):
        start = time.process_time()
        option = player(question, random)
        seconds.append(time.process_time() - start)
        return option

    return choose


def interval(values):
    error = 1.96 * np.std(values, ddof=1) / np.sqrt(len(values))
    return (
        f"{np.mean(values):+.1f} ({np.mean(values) - error:+.1f} to {np.mean(values) + error:+.1f})"
    )


def bout(name, rules, player, rival, deals):
    ours, theirs, gains = [], [], []
    pair = [timed(player, ours), timed(rival, theirs)]
    for seed in range(deals):
        first, second = (
            points_of(play_hand(rules, seats * 2, seed), rules) for seats in (pair, pair[::-1])
        )
        gains.append((first["us"] - first["them"], second["them"] - second["us"]))
    print(
        f"{name}: {interval(np.mean(gains, axis=1))} points a hand, and"
        f" {np.mean(np.array(gains) > 0):.0%} of {2 * deals} hands won. A decision took"
        f" {np.mean(ours) * 1000:.0f} ms, at most {max(ours) * 1000:.0f};"
        f" the rival's {np.mean(theirs) * 1000:.0f} ms.",
        flush=True,
    )


def speed(hands):
    for name in ("sfda", "cubano"):
        seconds = []
        for seed in range(hands):
            study = Study(play_hand(PRESETS[name], [heaviest] * 4, seed), PRESETS[name], 0, "draw")
            start = time.process_time()
            for decision in study.decisions:
                advise(decision.question)
            outlook(study)
            seconds.append(time.process_time() - start)
        print(
            f"A whole hand of {name}, with its graph: {np.mean(seconds):.2f} s,"
            f" at most {max(seconds):.2f} in {hands}.",
            flush=True,
        )


def ranking(name, player, hands):
    """South plays at random one time in five. Runs of 30 hands are drawn from those played."""
    lost, made = np.zeros((2, hands, len(SEATS)))
    for seed in range(hands):
        hand = play_hand(SFDA, [careless(player), player, player, player], seed)
        for decision in Study(hand, SFDA, 0, "draw").decisions:
            at = seed, SEATS.index(decision.question.seat)
            lost[at] += Judged(decision, advise(decision.question)).loss
            made[at] += 1
    random = np.random.default_rng(0)

    def last(runs):
        return (lost[runs].sum(axis=1) / made[runs].sum(axis=1)).argmax(axis=1) == 0

    def share(pool):
        return last(random.choice(pool, (1000, HANDS_ON_A_PAGE))).mean()

    apart = last(np.arange(hands - hands % HANDS_ON_A_PAGE).reshape(-1, HANDS_ON_A_PAGE))
    low, high = np.quantile(
        [share(random.choice(hands, hands)) for _ in range(200)], (0.025, 0.975)
    )
    print(
        f"Among {name}, the careless one is last in {share(np.arange(hands)):.1%} of runs"
        f" ({low:.1%} to {high:.1%}), and in {apart.sum()} of {len(apart)} separate ones."
        f" Points given away per decision: {np.round(lost.sum(axis=0) / made.sum(axis=0), 2)}.",
        flush=True,
    )


ALL_PIPS = SFDA.with_options({"count": "all"})  # as the package counts

# Each part's usual number of deals, and what it does with them.
PARTS = {
    "heaviest": (500, partial(bout, "Against heaviest tile first", SFDA, coach(), heaviest)),
    "plain": (250, partial(bout, "Against the plain method", SFDA, coach(), plain)),
    "careless": (150, partial(ranking, "coaches with other luck", coach(300, seed=1))),
    "dominoes": (80, partial(bout, "Against the dominoes package", ALL_PIPS, coach(), alphabeta)),
    "nine": (100, partial(bout, "Double nine", PRESETS["cubano"], coach(), heaviest)),
    "speed": (5, speed),
    "careless-plain": (150, partial(ranking, "players of the plain method", plain)),
    "baseline": (250, partial(bout, "The plain method against heaviest", SFDA, plain, heaviest)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1, help="Times as many deals")
    arguments = parser.parse_args()
    standard_random.seed(0)
    for name in arguments.parts or PARTS:
        size, run = PARTS[name]
        run(max(round(size * arguments.scale), 2))


if __name__ == "__main__":
    main()
