"""Choose the likeliest table that the game allows, among rival ways to pair the halves."""

from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

import numpy as np

from tranque.models.crops import Array
from tranque.models.layout import SIDES
from tranque.models.reader import Halves, log_softmax
from tranque.scoring.tiles import HAND_SIZE, tiles_in_play
from tranque.vision.counts import JOINT_GAIN, Counts
from tranque.vision.geometry import lie_square, spacing
from tranque.vision.line import find_line
from tranque.vision.pairing import Couple, Pairing, Rival, best_pairing, rival_pairings
from tranque.vision.reading import Link, SeenTile

# All in log odds.
SURE_MARGIN = 2.5
_OVERCONFIDENCE = 1.0  # of a raw margin, as measured by benchmarks/doubt.py
_REPEAT_COST = 3.0
_REPEAT_COST_AFTER_A_HAND = 7.0  # a hand was played out with these tiles, so they are one set
_EXCESS_COST = 8.5
_LAST_TILES_GAIN = 3.0  # for each of the last two that make the table whole
_RIVAL_REACH = 10.0
_CALLED_FOR_GAIN = 14.0
_FAINT = 4.0

_SHORTFALL_FORGIVEN = 0.75  # not all of it, so that the likelier of two blanks wins
_NEARLY_ALL = 2  # tiles more or fewer than were dealt
_LONG_CHAIN = 7
_MOST_RIVALS = 10
_MOST_BLANKS = 4
_MOST_ROUNDS = 4


@dataclass(frozen=True)
class Decoded:
    tiles: tuple[SeenTile, ...]
    links: tuple[Link, ...]
    couples: tuple[Couple, ...]


def tiles_beside_a_chain(length: int, highest: int) -> int | None:
    """A table with a long chain holds the four hands that were dealt, and no more."""
    return tiles_in_play(highest) if length >= _LONG_CHAIN and highest in HAND_SIZE else None


def decode(halves: Halves, weights: dict[Couple, float], real: Array, highest: int) -> Decoded:
    first = best_pairing(weights)
    best = _Table(halves, first, weights, highest)
    tried = {first: best}
    for _ in range(_MOST_ROUNDS):
        pairing, rivals = best.pairing, rival_pairings(weights, best.pairing)
        close = [one for one in rivals if one.gain > -best.reach][:_MOST_RIVALS]
        blanks = _with_a_blank(best, rivals, halves, weights, highest)
        for other in (*(one.of(pairing) for one in close), *blanks, best.without_excess(weights)):
            tried[other] = tried.get(other) or _Table(halves, other, weights, highest)
        leader = max(tried.values(), key=lambda table: table.worth)
        if leader is best:
            break
        best = leader
    # One clear half does not vouch for the other, which may be a thumb or the table.
    vouched = real[np.array(best.couples, int).ravel()] + best.counts.joint_gains
    margins = dict(zip(best.couples, SURE_MARGIN + vouched.reshape(-1, 2).min(axis=1), strict=True))
    leads = {one.of(pairing): best.weight - tried[pairing].weight - one.gain for one in rivals}
    leads |= {other: best.worth - table.worth for other, table in tried.items()}
    for other, lead in leads.items():
        for couple in best.pairing - other:
            margins[couple] = min(margins[couple], lead)
    # A tile that was left out as one too many may be the true one, in place of any loose tile.
    # And the count vouches for no tile: the true one may be out of sight.
    if best.whole:
        left_out = max((weights[one] for one in first if best.has_room_for(one)), default=0)
        joints = best.counts.joint_gains.reshape(-1, 2).sum(axis=1)
        for couple, gain in zip(best.couples, joints, strict=True):
            margins[couple] = min(margins[couple], weights[couple] + (gain or -left_out))
    tiles = tuple(best.seen(n, margins[couple]) for n, couple in enumerate(best.couples))
    return Decoded(tiles, best.links, best.couples)


class _Table:
    """One way to pair the halves, with the pips that suit it best. Half n is on tile n // 2."""

    def __init__(
        self, halves: Halves, pairing: Pairing, weights: dict[Couple, float], highest: int
    ) -> None:
        self.pairing, self.weight = pairing, sum(weights[couple] for couple in pairing)
        places = halves.centres[:, ::-1].tolist()
        self.couples = tuple(sorted(pairing, key=lambda couple: places[couple[0]]))
        members = np.array(self.couples, int).reshape(-1, 2)
        self._halves = set(members.ravel().tolist())
        self._frames = _along_the_tiles(halves.frames[members])
        pips = log_softmax(halves.classes[members.ravel(), : highest + 1])
        self.links = find_line(self._frames, pips.reshape(-1, 2, highest + 1))
        self._dealt = tiles_beside_a_chain(len(self.links), highest)
        lacking = self._dealt - len(members) if self._dealt else np.inf
        played_out = abs(lacking) <= _NEARLY_ALL
        self._repeat_cost = _REPEAT_COST_AFTER_A_HAND if played_out else _REPEAT_COST
        self.counts = Counts(pips, _joined_halves(self.links, self._frames), self._repeat_cost)
        self._excess = int(max(-lacking, 0))
        self.worth = self.weight + self.counts.worth - _EXCESS_COST * self._excess
        # A tile too many comes from another set, so it is no surprise that it repeats one.
        self.worth += (self._repeat_cost - _REPEAT_COST) * min(self._excess, self.counts.repeats)
        self.worth += _LAST_TILES_GAIN * max(_NEARLY_ALL - max(lacking, 0), 0)
        self.called_for = None if self.counts.repeats else self._double_blank_called_for()
        if self.called_for:
            shortfall = 1 - _SHORTFALL_FORGIVEN * weights[self.called_for]
            self.worth += float(np.clip(shortfall, 0, _CALLED_FOR_GAIN))

    def _double_blank_called_for(self) -> Couple | None:
        """Without a divider it looks like a back. Two joints or a missing tile call for it."""
        for n, couple in enumerate(self.couples):
            if not any(self.counts.pips(n)) and (
                self.whole or self.counts.joint_gains[2 * n : 2 * n + 2].all()
            ):
                return couple
        return None

    @property
    def reach(self) -> float:
        """How much weight a rival may give up and still win. Little, if no rule is broken here."""
        mostly_chain = 3 * len(self.links) > 2 * len(self.couples)
        if self.counts.all_match and not self.counts.repeats and mostly_chain:
            return 2 * JOINT_GAIN
        return _RIVAL_REACH + (self._repeat_cost - _REPEAT_COST) * self.counts.repeats

    def without_excess(self, weights: dict[Couple, float]) -> Pairing:
        """Less the weakest tiles outside the chain, if there are more than were dealt."""
        return self.pairing.difference(sorted(self.loose, key=weights.__getitem__)[: self._excess])

    @property
    def loose(self) -> Pairing:
        return self.pairing.difference(self.couples[link.tile] for link in self.links)

    def has_room_for(self, couple: Couple) -> bool:
        return self._halves.isdisjoint(couple)

    @property
    def whole(self) -> bool:
        return len(self.couples) == self._dealt

    @property
    def one_short(self) -> bool:
        return len(self.couples) + 1 == self._dealt

    def seen(self, tile: int, pairing_margin: float) -> SeenTile:
        others = self.counts.others(tile)
        margin = min([pairing_margin, *(loss for loss, _ in others)]) - _OVERCONFIDENCE
        close = SURE_MARGIN + _OVERCONFIDENCE
        rivals = {pips for loss, pips in others if loss < close}
        return SeenTile(
            self.counts.pips(tile),
            self._frames[tile],
            float(1 / (1 + np.exp(-margin))),
            tuple(sorted(rivals)) if pairing_margin >= close else (),
        )


def _with_a_blank(
    table: _Table, rivals: list[Rival], halves: Halves, weights: dict[Couple, float], highest: int
) -> list[Pairing]:
    """The table with a faint 0-0 that the game may call for. In a whole one it needs a place."""
    weakest = min(table.couples, key=weights.__getitem__, default=None)
    replacing = table.whole and weakest is not None and weights[weakest] < _FAINT
    if table.called_for and not replacing:
        return []
    others = halves.centres[np.array(table.couples, int).ravel()]
    promise = {}
    for rival in rivals:
        if rival.dropped or rival.gain < -_CALLED_FOR_GAIN - 2 * JOINT_GAIN:
            continue
        couple = np.array(*rival.added)
        if not halves.classes[couple, : highest + 1].argmax(axis=1).any():
            may_join = (spacing(halves.frames[couple], others) < 2).any(axis=0).sum() > 1
            if replacing or table.one_short or may_join:
                promise[rival.added] = rival.gain + 2 * JOINT_GAIN * may_join
    rest = table.pairing - {weakest} if replacing else table.pairing
    return [rest | one for one in nlargest(_MOST_BLANKS, promise, key=promise.__getitem__)]


def _joined_halves(links: tuple[Link, ...], frames: Array) -> dict[int, int]:
    """Scattered tiles make short, crooked lines by chance, and those vouch for nothing."""
    joined: dict[int, int] = {}
    halves = frames.reshape(-1, 2, 3)
    for before, after in pairwise(links if len(links) > 2 else ()):
        leaving, entering = 2 * before.tile + 1 - before.turned, 2 * after.tile + after.turned
        if len(links) >= _LONG_CHAIN or lie_square(halves[leaving], halves[entering]):
            joined |= {leaving: entering, entering: leaving}
    return joined


def _along_the_tiles(frames: Array) -> Array:
    """Turn each tile's two frames so that x runs from the first to the second, y to its right."""
    axes, towards_second = frames[..., :2], frames[:, 1, :, 2] - frames[:, 0, :, 2]
    local = (np.linalg.inv(axes) @ towards_second[:, None, :, None])[..., 0]
    side = (local @ SIDES.T).argmax(axis=-1)
    turned = frames.copy()
    turned[..., :2] = axes @ np.stack([SIDES[side], SIDES[(side + 1) % 4]], axis=-1)
    return turned
