"""Choose the likeliest table that the game allows, among rival ways to pair the halves."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from tranque.arrays import LogOdds
from tranque.models.reader import Halves
from tranque.vision.config.decode import DECODING
from tranque.vision.decode.candidate import CALLED_FOR_GAIN, Candidate
from tranque.vision.decode.counts import JOINT_GAIN
from tranque.vision.decode.endgame import NOT_OVER_COST, surprise
from tranque.vision.decode.pairing import Couple, Pairing, Rival, best_pairing, rival_pairings
from tranque.vision.geometry import spacing
from tranque.vision.reading import Link, SeenTile

SURE_MARGIN = DECODING.sure_margin


@dataclass(frozen=True)
class Decoded:
    tiles: tuple[SeenTile, ...]
    links: tuple[Link, ...]
    couples: tuple[Couple, ...]


def decode(
    halves: Halves,
    weights: dict[Couple, float],
    real: LogOdds,
    highest: int,
    size: tuple[int, int] | None = None,
) -> Decoded:
    """With the picture's `size`, seats can be told, and how a hand ends settles close calls."""
    first = best_pairing(weights)
    best = Candidate(halves, first, weights, highest)
    tried = {first: best}
    for _ in range(DECODING.most_rounds):
        pairing, rivals = best.pairing, rival_pairings(weights, best.pairing)
        close = [one for one in rivals if one.gain > -best.reach][: DECODING.most_rivals]
        blanks = _with_a_blank(best, rivals, halves, weights, highest)
        for other in (*(one.of(pairing) for one in close), *blanks, best.without_excess(weights)):
            tried[other] = tried.get(other) or Candidate(halves, other, weights, highest)
        leader = max(tried.values(), key=lambda table: table.worth)
        if leader is best:
            break
        best = leader
    # The ending adds to no tile's confidence, so a tile that it changes is doubted.
    if size and best.whole:
        best = _best_ending(best, tried.values(), size, highest)
        best.count_as_a_tranque(size)
    leads = {one.of(pairing): best.weight - tried[pairing].weight - one.gain for one in rivals}
    leads |= {other: best.worth - table.worth for other, table in tried.items()}
    left_out = max((weights[one] for one in first if best.has_space_for(one)), default=0)
    margins = _margins(best, leads, weights, real, left_out)
    tiles = tuple(_seen(best, n, margins[couple]) for n, couple in enumerate(best.couples))
    return Decoded(tiles, best.links, best.couples)


def _best_ending(
    best: Candidate, tried: Iterable[Candidate], size: tuple[int, int], highest: int
) -> Candidate:
    close = [one for one in tried if one.whole and one.worth > best.worth - NOT_OVER_COST]
    if len(close) == 1:
        return best
    return max(close, key=lambda one: one.worth - surprise(one.as_reading(size), highest))


def _margins(
    best: Candidate,
    leads: dict[Pairing, float],
    weights: dict[Couple, float],
    real: LogOdds,
    left_out: float,
) -> dict[Couple, float]:
    """The log odds that each couple is a tile, from the table's `leads` over other pairings."""
    # A tile is as sure as its weaker half, which may be a thumb or the table.
    vouched = real[np.array(best.couples, int).ravel()] + best.counts.joint_gains
    margins = dict(zip(best.couples, SURE_MARGIN + vouched.reshape(-1, 2).min(axis=1), strict=True))
    for other, lead in leads.items():
        for couple in best.pairing - other:
            margins[couple] = min(margins[couple], lead)
    # A tile that was dropped as an extra may be real, and any loose tile false instead.
    # A full count raises no tile's margin, since a real tile may be out of sight.
    if best.whole:
        joints = best.counts.joint_gains.reshape(-1, 2).sum(axis=1)
        for couple, gain in zip(best.couples, joints, strict=True):
            margins[couple] = min(margins[couple], weights[couple] + (gain or -left_out))
    return margins


def _seen(table: Candidate, tile: int, pairing_margin: float) -> SeenTile:
    others = table.counts.others(tile)
    margin = min([pairing_margin, *(loss for loss, _ in others)]) - DECODING.overconfidence
    close = SURE_MARGIN + DECODING.overconfidence
    rivals = {pips for loss, pips in others if loss < close}
    return SeenTile(
        table.counts.pips(tile),
        table.frames[tile],
        float(1 / (1 + np.exp(-margin))),
        tuple(sorted(rivals)) if pairing_margin >= close else (),
        table.odds_in_any_set[tile],
        float(pairing_margin - DECODING.overconfidence),
    )


def _with_a_blank(
    table: Candidate,
    rivals: list[Rival],
    halves: Halves,
    weights: dict[Couple, float],
    highest: int,
) -> list[Pairing]:
    """Pairings with a faint 0-0 added. On a full table it replaces the weakest tile."""
    weakest = min(table.couples, key=weights.__getitem__, default=None)
    replacing = table.whole and weakest is not None and weights[weakest] < DECODING.faint
    if table.called_for and not replacing:
        return []
    others = halves.centres[np.array(table.couples, int).ravel()]
    promise = {}
    for rival in rivals:
        if rival.dropped or rival.gain < -CALLED_FOR_GAIN - 2 * JOINT_GAIN:
            continue
        couple = np.array(*rival.added)
        if not halves.classes[couple, : highest + 1].argmax(axis=1).any():
            may_join = (spacing(halves.frames[couple], others) < 2).any(axis=0).sum() > 1
            if replacing or table.lacking == 1 or may_join:
                promise[rival.added] = rival.gain + 2 * JOINT_GAIN * may_join
    rest = table.pairing - {weakest} if replacing else table.pairing
    return [rest | one for one in nlargest(DECODING.most_blanks, promise, key=promise.__getitem__)]
