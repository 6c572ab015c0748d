"""Choose the likeliest table that the game allows.

That each tile exists once and that joints match are priors, not laws. They settle a half that is
hard to read, and they lose to one that is clear, so that a misplay or a mixed set stays visible.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tranque.models.crops import Array
from tranque.models.layout import SIDES
from tranque.models.reader import Halves, log_softmax
from tranque.scoring.tiles import HAND_SIZE, Tile, canonical, tiles_in_play
from tranque.vision.geometry import spacing
from tranque.vision.line import find_line
from tranque.vision.pairing import Couple, Pairing, best_pairing, rival_pairings
from tranque.vision.reading import Link, SeenTile

# All in log odds.
SURE_MARGIN = 2.5
_OVERCONFIDENCE = 1.0  # of a raw margin, as measured by benchmarks/doubt.py
_REPEAT_COST = 3.0
_EXCESS_COST = 8.5
_JOINT_GAIN = 3.0
_CLEAR_MARGIN = 6.0  # pips that lose by more than this are not weighed at all
_RIVAL_REACH = 10.0
_CALLED_FOR_GAIN = 14.0
_SHORTFALL_FORGIVEN = 0.94  # not all of it, so that the likelier of two blanks wins
_MOST_RIVALS = 10
_MOST_BLANKS = 4
_MOST_ROUNDS = 4
_NO_GAIN = 1e-9

Change = dict[int, int]  # half -> pips


@dataclass(frozen=True)
class Decoded:
    tiles: tuple[SeenTile, ...]
    links: tuple[Link, ...]
    couples: tuple[Couple, ...]


def tiles_beside_a_chain(length: int, highest: int) -> int | None:
    """A table with a long chain holds the four hands that were dealt, and no more."""
    return tiles_in_play(highest) if length > 6 and highest in HAND_SIZE else None


def decode(halves: Halves, weights: dict[Couple, float], real: Array, highest: int) -> Decoded:
    def weight_of(pairing: Pairing) -> float:
        return sum(weights[couple] for couple in pairing)

    def is_blank(couple: Couple) -> bool:
        pips = halves.classes[list(couple), : highest + 1].argmax(axis=1)
        if pips.any() or weights[couple] < -_CALLED_FOR_GAIN - 2 * _JOINT_GAIN:
            return False
        others = halves.centres[np.array(best.couples, int).ravel()]
        return best.one_short or (spacing(halves.frames[list(couple)], others) < 2).any(0).sum() > 1

    first = best_pairing(weights)
    best = _Table(halves, first, weights, highest)
    tried = {first: best}
    for _ in range(_MOST_ROUNDS):
        rivals = sorted(set(rival_pairings(weights, best.pairing)), key=weight_of, reverse=True)
        # A rival can gain little on a table that already breaks no rule.
        reach = 2 * _JOINT_GAIN if best.flawless else _RIVAL_REACH
        close = [one for one in rivals if weight_of(one) > best.weight - reach]
        blanks = [one for one in rivals if one > best.pairing and is_blank(*one - best.pairing)]
        blanks = [] if best.called_for else blanks[:_MOST_BLANKS]
        for rival in (*close[:_MOST_RIVALS], *blanks, best.without_excess(weights)):
            tried[rival] = tried.get(rival) or _Table(halves, rival, weights, highest)
        leader = max(tried.values(), key=lambda table: table.worth)
        if leader is best:
            break
        best = leader
    # One clear half does not vouch for the other, which may be a thumb or the table.
    vouched = real[np.array(best.couples, int).ravel()] + best.joint_gains()
    margins = dict(zip(best.couples, SURE_MARGIN + vouched.reshape(-1, 2).min(axis=1), strict=True))
    for rival in {*rivals, *tried}:
        lead = best.worth - tried[rival].worth if rival in tried else best.weight - weight_of(rival)
        for couple in best.pairing - rival:
            margins[couple] = min(margins[couple], lead)
    # A tile that was left out as one too many may be the true one, in place of any loose tile.
    if best.whole and (left_out := [weights[one] for one in first if best.has_room_for(one)]):
        for couple in best.loose:
            margins[couple] = min(margins[couple], weights[couple] - max(left_out))
    tiles = tuple(best.seen(n, margins[couple]) for n, couple in enumerate(best.couples))
    return Decoded(tiles, best.links, best.couples)


class _Table:
    """One way to pair the halves, with the pips that suit it best. Half n is on tile n // 2."""

    def __init__(
        self, halves: Halves, pairing: Pairing, weights: dict[Couple, float], highest: int
    ) -> None:
        weight = sum(weights[couple] for couple in pairing)
        self.pairing, self.weight = pairing, weight
        self.couples = tuple(
            sorted(pairing, key=lambda couple: tuple(halves.centres[couple[0], ::-1]))
        )
        members = np.array(self.couples, int).reshape(-1, 2)
        self._frames = _along_the_tiles(halves.frames[members])
        pips = log_softmax(halves.classes[members.ravel(), : highest + 1])
        self._pips: list[list[float]] = pips.tolist()
        self.links = find_line(self._frames, pips.reshape(-1, 2, highest + 1))
        self._joined: dict[int, int] = {}
        for before, after in pairwise(self.links if len(self.links) > 2 else ()):
            leaving, entering = 2 * before.tile + 1 - before.turned, 2 * after.tile + after.turned
            self._joined |= {leaving: entering, entering: leaving}
        self._values: list[int] = pips.argmax(axis=1).tolist()
        self._counts = Counter(canonical(self._pips_of(n, {})) for n in range(len(members)))
        self._climb()
        repeats = len(members) - len(+self._counts)
        fit = sum(
            odds[value] - max(odds) for odds, value in zip(self._pips, self._values, strict=True)
        )
        self.worth = weight + fit + self.joint_gains().sum() / 2 - _REPEAT_COST * repeats
        matched = self.joint_gains().sum() == _JOINT_GAIN * len(self._joined)
        self.flawless = matched and not repeats and 3 * len(self.links) > 2 * len(members)
        self._dealt = tiles_beside_a_chain(len(self.links), highest)
        self._excess = max(len(members) - (self._dealt or len(members)), 0)
        self.worth -= _EXCESS_COST * self._excess
        self.called_for = None if repeats else self._double_blank_called_for()
        if self.called_for:
            shortfall = 1 - _SHORTFALL_FORGIVEN * weights[self.called_for]
            self.worth += float(np.clip(shortfall, 0, _CALLED_FOR_GAIN))

    def _double_blank_called_for(self) -> Couple | None:
        """Without a divider it looks like a back. Two joints or a missing tile call for it."""
        for n, couple in enumerate(self.couples):
            if not any(self._pips_of(n, {})) and (
                self.whole or self.joint_gains()[2 * n : 2 * n + 2].all()
            ):
                return couple
        return None

    def without_excess(self, weights: dict[Couple, float]) -> Pairing:
        """Less the weakest tiles outside the chain, if there are more than were dealt."""
        return self.pairing.difference(sorted(self.loose, key=weights.__getitem__)[: self._excess])

    @property
    def loose(self) -> Pairing:
        return self.pairing.difference(self.couples[link.tile] for link in self.links)

    def has_room_for(self, couple: Couple) -> bool:
        return all(set(couple).isdisjoint(other) for other in self.couples)

    @property
    def whole(self) -> bool:
        return len(self.couples) == self._dealt

    @property
    def one_short(self) -> bool:
        return len(self.couples) + 1 == self._dealt

    def joint_gains(self) -> Array:
        """For each half, what it gains by matching its neighbour in the chain."""
        gains = np.zeros(len(self._values))
        for half, other in self._joined.items():
            gains[half] = _JOINT_GAIN * (self._values[half] == self._values[other])
        return gains

    def seen(self, tile: int, pairing_margin: float) -> SeenTile:
        halves = (2 * tile, 2 * tile + 1)
        losses = [
            (-self._gain(change), change)
            for half in halves
            for change in self._changes(half, _CLEAR_MARGIN)
        ]
        margin = min([pairing_margin, *(loss for loss, _ in losses)]) - _OVERCONFIDENCE
        close = SURE_MARGIN + _OVERCONFIDENCE
        rivals = {self._pips_of(tile, change) for loss, change in losses if loss < close}
        return SeenTile(
            self._pips_of(tile, {}),
            self._frames[tile],
            float(1 / (1 + np.exp(-margin))),
            tuple(sorted(rivals)) if pairing_margin >= close else (),
        )

    def _pips_of(self, tile: int, change: Change) -> Tile:
        first, second = (change.get(half, self._values[half]) for half in (2 * tile, 2 * tile + 1))
        return first, second

    def _changes(self, half: int, slack: float = 0) -> Iterator[Change]:
        """Other pips for a half, alone or with the one it joins, that may lose under `slack`."""
        first = half & ~1
        repeated = self._counts[canonical((self._values[first], self._values[first + 1]))] > 1
        misplayed = self._values[half] != self._values[self._joined.get(half, half)]
        reach = (
            self._pips[half][self._values[half]]
            - slack
            - _REPEAT_COST * repeated
            - _JOINT_GAIN * misplayed
        )
        for value, odds in enumerate(self._pips[half]):
            if odds > reach and value != self._values[half]:
                yield {half: value}
                if half in self._joined:
                    yield {half: value, self._joined[half]: value}

    def _gain(self, change: Change) -> float:
        before = {half: self._values[half] for half in change}
        gain = self._apply(change)
        self._apply(before)
        return gain

    def _apply(self, change: Change) -> float:
        """Give halves other pips, and return what the table's worth gains by it."""
        values, counts, gain = self._values, self._counts, 0.0
        for half, value in change.items():
            joined = values[self._joined[half]] if half in self._joined else None
            gain += self._pips[half][value] - self._pips[half][values[half]]
            gain += _JOINT_GAIN * ((value == joined) - (values[half] == joined))
            old, new = (canonical((pips, values[half ^ 1])) for pips in (values[half], value))
            values[half] = value
            counts[old] -= 1
            gain += _REPEAT_COST * ((counts[old] > 0) - (counts[new] > 0))
            counts[new] += 1
        return gain

    def _climb(self) -> None:
        """Make the best change until none gains."""
        while True:
            changes = (
                change for half in range(len(self._values)) for change in self._changes(half)
            )
            promising = [change for change in changes if self._gain(change) > _NO_GAIN]
            if not promising:
                return
            while self._gain(best := max(promising, key=self._gain)) > _NO_GAIN:
                self._apply(best)


def _along_the_tiles(frames: Array) -> Array:
    """Turn each tile's two frames so that x runs from the first to the second, y to its right."""
    axes, towards_second = frames[..., :2], frames[:, 1, :, 2] - frames[:, 0, :, 2]
    local = (np.linalg.inv(axes) @ towards_second[:, None, :, None])[..., 0]
    side = (local @ SIDES.T).argmax(axis=-1)
    turned = frames.copy()
    turned[..., :2] = axes @ np.stack([SIDES[side], SIDES[(side + 1) % 4]], axis=-1)
    return turned
