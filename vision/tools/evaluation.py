"""Compare readings with labels, and followed hands with their right results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Literal

from tranque.scoring.game.result import Result
from tranque.scoring.game.seats import Side
from tranque.scoring.game.tiles import Tile, flipped, tile_name
from tranque.scoring.messages import Point
from tranque.vision.live.events import HandEnded
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker
from tranque.vision.reading import Reading, SeenTile

RATES = ("tiles", "exact", "chains", "asked", "silent")
HandVerdict = Literal["alone", "asked_right", "asked_wrong", "silent", "missed"]
_REACH = 0.55  # of the distance between a tile's halves


@dataclass(frozen=True)
class LabelledTile:
    pips: Tile
    halves: tuple[Point, Point]


@dataclass(frozen=True)
class Label:
    """`ignore` holds circles (x, y, radius) over tiles that nobody could read."""

    tiles: Sequence[LabelledTile]
    chain: Sequence[Tile] = ()
    ignore: Sequence[tuple[float, float, float]] = ()


@dataclass(frozen=True)
class Verdict:
    """Only the rates that apply to the photo are present."""

    rates: dict[str, float]
    faults: list[str]


def judge(label: Label, reading: Reading) -> Verdict:
    unclaimed, faults = list(reading.tiles), []
    for wanted in label.tiles:
        x, y = ((first + second) / 2 for first, second in zip(*wanted.halves, strict=True))
        reach = _REACH * math.dist(*wanted.halves)
        seen = min(unclaimed, key=lambda tile: math.dist(tile.centre, (x, y)), default=None)
        if seen is None or math.dist(seen.centre, (x, y)) > reach:
            faults.append(f"{tile_name(wanted.pips)} at {x:.0f},{y:.0f} missed")
            continue
        unclaimed.remove(seen)
        if not _same(wanted, seen, reach):
            faults.append(
                f"{tile_name(wanted.pips)} at {x:.0f},{y:.0f} read as {tile_name(seen.pips)}"
            )
    right = len(label.tiles) - len(faults)
    faults += [
        f"{tile_name(tile.pips)} at {tile.centre[0]:.0f},{tile.centre[1]:.0f} invented"
        for tile in unclaimed
        if all(math.dist(tile.centre, (x, y)) >= radius for x, y, radius in label.ignore)
    ]
    rates = {
        "tiles": right / (right + len(faults)) if faults else 1.0,
        "exact": float(not faults),
        "silent": float(reading.sure and bool(faults)),
    }
    if not label.ignore:
        rates["asked"] = float(not reading.sure)
    if label.chain:
        backwards = [flipped(tile) for tile in reversed(label.chain)]
        rates["chains"] = float(reading.chain in (list(label.chain), backwards))
        faults += [] if rates["chains"] else ["chain wrong"]
    return Verdict(rates, faults)


def mean_rates(verdicts: Sequence[Verdict]) -> dict[str, float]:
    """Each rate's mean over the photos that it applies to."""
    values = {rate: [one.rates[rate] for one in verdicts if rate in one.rates] for rate in RATES}
    return {rate: mean(found) for rate, found in values.items() if found}


def followed_result(hand: HandFile) -> Result | None:
    """What the tracker now makes of a saved hand: its last word, if it has one."""
    tracker = GameTracker(hand.rules, hand.bottom, hand.south)
    events = follow_observations(hand.observations, tracker)
    results = [one.result for one in events if isinstance(one, HandEnded) and one.final]
    return results[-1] if results else None


def judge_hand(result: Result | None, right: tuple[Side | None, int] | None) -> HandVerdict:
    """`right` is the winner and the points, or None where there was no hand to enter."""
    if result is None:
        return "missed" if right else "alone"
    agrees = (result.verdict and result.verdict[1:]) == right
    if result.sure:
        return "alone" if agrees else "silent"
    return "asked_right" if agrees else "asked_wrong"


def _same(wanted: LabelledTile, seen: SeenTile, reach: float) -> bool:
    ways = ((seen.pips, seen.halves), (flipped(seen.pips), seen.halves[::-1]))
    return any(
        pips == wanted.pips and max(map(math.dist, halves, wanted.halves)) < reach
        for pips, halves in ways
    )
