"""Review what the camera records of rendered hands: honest ones, and ones with a false pass."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import cos, radians, sin
from pathlib import Path

from benchmarks.hands import followed
from harness.films import filmed_hand
from harness.verdicts import final_results, outcome, plays
from tranque.datasets.films.stage import TOWARDS
from tranque.scoring.game.tiles import canonical, is_double
from tranque.scoring.review.checks import Opening, review


def pass_at(moves, index):
    """A pass is known by its seat and by the tile before it."""
    return moves[index].seat, next(canonical(one.tile) for one in moves[index::-1] if one.tile)


def true_lie(hand):
    """None for a first tile that is more than 40 degrees from both along and across."""
    first = hand.game.moves[0]
    pieces = (piece for shot in hand.screenplay.shots for piece in shot.pieces)
    laid = next(
        piece
        for piece in pieces
        if canonical(piece.pips) == canonical(first.tile)
        and abs(piece.centre) < 12
        and not piece.standing
    )
    facing = (laid.heading / TOWARDS[first.seat]).real * (1 if laid.pips[0] > laid.pips[1] else -1)
    if abs(facing) > cos(radians(40)):
        return "low-near" if facing > 0 or is_double(laid.pips) else "high-near"
    return "across" if abs(facing) < sin(radians(40)) else None


def measure(seed, cheat, folder=None):
    """The counts for one hand."""
    hand = filmed_hand(seed, cheat=cheat)
    events = followed(hand, folder and folder / f"{seed}{'-cheat' * cheat}.json")
    went, matched = outcome(events, hand)
    counts = Counter({went: 1, "tiles": len(plays(hand.game.moves)), "right tiles": matched})
    truth = hand.game.moves
    planted = [pass_at(truth, n) for n, move in enumerate(truth) if move.false_pass]
    for ended in final_results(events):
        moves = ended.moves
        findings = review(moves, ended.result.position.hands, hand.rules, Opening(hand.game.opener))
        for one in (one for one in findings if not one.is_a_note):
            right = one.kind == "false-pass" and pass_at(moves, one.move - 1) in planted
            counts["found" if right else "ACCUSED WRONGLY"] += 1
        sure = [move for move in moves if move.sure]
        counts.update(
            {"sure tiles": len(plays(sure)), "sure and wrong": len(plays(sure) - plays(truth))}
        )
        if moves[0].lies:
            counts["lie right" if moves[0].lies == true_lie(hand) else "LIE WRONG"] += 1
    return counts


def report(name, seeds, cheat, folder, processes):
    total = Counter()
    one = partial(measure, cheat=cheat, folder=folder)
    for seed, counts in zip(seeds, processes.map(one, seeds), strict=True):
        total += counts
        odd = counts["ACCUSED WRONGLY"] or counts["LIE WRONG"] or counts["found"] != cheat
        if odd or not counts["entered right"]:
            print(seed, dict(+counts), flush=True)
    ways = ", ".join(f"{way} {count}" for way, count in sorted(total.items()))
    print(f"{len(seeds)} {name}: {ways}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=200, help="how many hands")
    parser.add_argument("--cheats", type=int, default=50, help="how many hands")
    parser.add_argument("--first", type=int, default=12_100, help="the first honest seed")
    parser.add_argument("--first-cheat", type=int, default=13_000)
    parser.add_argument(
        "--observations",
        type=Path,
        metavar="FOLDER",
        help="keep each hand's here, and follow those that are here in place of the film",
    )
    options = parser.parse_args()
    if options.observations:
        options.observations.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as processes:
        for name, first, count, cheat in (
            ("hands with a false pass", options.first_cheat, options.cheats, True),
            ("honest hands", options.first, options.honest, False),
        ):
            if count:
                report(name, range(first, first + count), cheat, options.observations, processes)
