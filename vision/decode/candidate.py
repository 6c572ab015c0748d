"""One way to pair the halves, with the pips that suit it best, and what the game makes of it."""

from itertools import pairwise

import numpy as np

from tranque.arrays import Frames
from tranque.models.layout import SIDES
from tranque.models.reader import Halves, log_softmax
from tranque.vision.config.decode import PRIORS
from tranque.vision.decode.counts import JOINT_GAIN, Counts
from tranque.vision.decode.endgame import NOT_OVER_COST, all_hold_tiles, tiles_beside_a_chain
from tranque.vision.decode.line import find_line
from tranque.vision.decode.pairing import Couple, Pairing
from tranque.vision.geometry import lie_square
from tranque.vision.reading import Link, Reading, SeenTile
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

CALLED_FOR_GAIN = PRIORS.called_for_gain


class Candidate:
    """Half n is on tile n // 2."""

    def __init__(
        self, halves: Halves, pairing: Pairing, weights: dict[Couple, float], highest: int
    ) -> None:
        self.pairing, self.weight = pairing, sum(weights[couple] for couple in pairing)
        places = halves.centres[:, ::-1].tolist()
        self.couples = tuple(sorted(pairing, key=lambda couple: places[couple[0]]))
        members = np.array(self.couples, int).reshape(-1, 2)
        self._halves = set(members.ravel().tolist())
        self.frames = _along_the_tiles(halves.frames[members])
        pips = log_softmax(halves.classes[members.ravel(), : highest + 1])
        self.odds = pips.reshape(-1, 2, highest + 1)
        # A double nine's too, so that the tracker can tell when that set is on the table.
        wider = log_softmax(halves.classes[members.ravel(), : max(highest, 9) + 1])
        self.odds_in_any_set = wider.reshape(-1, 2, max(highest, 9) + 1)
        self.links = find_line(self.frames, self.odds)
        dealt = tiles_beside_a_chain(len(self.links), highest)
        self.lacking = dealt - len(members) if dealt else np.inf
        played_out = abs(self.lacking) <= PRIORS.nearly_all
        self._excess = int(max(-self.lacking, 0))
        self._repeat_cost = PRIORS.repeat_cost_after_a_hand if played_out else PRIORS.repeat_cost
        self.counts = Counts(pips, _joined_halves(self.links, self.frames), self._repeat_cost)
        self.called_for = None if self.counts.repeats else self._double_blank_called_for()
        self.worth = self.weight + self.counts.worth + self._worth_of_the_count(weights)

    def _worth_of_the_count(self, weights: dict[Couple, float]) -> float:
        worth = PRIORS.last_tiles_gain * max(PRIORS.nearly_all - max(self.lacking, 0), 0)
        worth -= PRIORS.excess_cost * self._excess
        # An extra tile comes from another set, so repeating a name costs it nothing.
        worth += (self._repeat_cost - PRIORS.repeat_cost) * min(self._excess, self.counts.repeats)
        if self.called_for:
            shortfall = 1 - PRIORS.shortfall_forgiven * weights[self.called_for]
            worth += float(np.clip(shortfall, 0, CALLED_FOR_GAIN))
        return worth

    def _double_blank_called_for(self) -> Couple | None:
        """Whether two joints or a missing tile support a 0-0, which can look like a back."""
        for n, couple in enumerate(self.couples):
            if not any(self.counts.pips(n)) and (
                self.whole or self.counts.joint_gains[2 * n : 2 * n + 2].all()
            ):
                return couple
        return None

    @property
    def whole(self) -> bool:
        return not self.lacking

    @property
    def reach(self) -> float:
        """How far behind a rival pairing may start. It is less if this one breaks no rule."""
        mostly_chain = 3 * len(self.links) > 2 * len(self.couples)
        if self.counts.all_match and not self.counts.repeats and mostly_chain:
            return 2 * JOINT_GAIN
        return PRIORS.rival_reach + (self._repeat_cost - PRIORS.repeat_cost) * self.counts.repeats

    def without_excess(self, weights: dict[Couple, float]) -> Pairing:
        """The pairing without its weakest loose tiles, if it has more than were dealt."""
        loose = (self.couples[tile] for tile in self._loose_tiles())
        return self.pairing.difference(sorted(loose, key=weights.__getitem__)[: self._excess])

    def has_space_for(self, couple: Couple) -> bool:
        return self._halves.isdisjoint(couple)

    def as_reading(self, size: tuple[int, int]) -> Reading:
        """The reading, before any doubts are added."""
        tiles = (SeenTile(self.counts.pips(n), one, 1) for n, one in enumerate(self.frames))
        return Reading(size, tuple(tiles), self.links)

    def count_as_a_tranque(self, size: tuple[int, int]) -> None:
        """If nobody is out, choose unclear pips so that no leftover tile fits an end."""
        ends = (_entering(self.links[0]), _leaving(self.links[-1]))
        held = [2 * tile + half for tile in self._loose_tiles() for half in (0, 1)]
        change = self.counts.blocking(ends, held, NOT_OVER_COST)
        if change and all_hold_tiles(self.as_reading(size)):
            self.counts.impose(change)

    def _loose_tiles(self) -> list[int]:
        return sorted(set(range(len(self.couples))) - {link.tile for link in self.links})


def _entering(link: Link) -> int:
    return 2 * link.tile + link.turned


def _leaving(link: Link) -> int:
    return _entering(link) ^ 1


def _joined_halves(links: tuple[Link, ...], frames: Frames) -> dict[int, int]:
    """The joints that count as evidence. Short, crooked lines come about by chance."""
    joined: dict[int, int] = {}
    halves = frames.reshape(-1, 2, 3)
    for before, after in pairwise(links if len(links) > 2 else ()):
        leaving, entering = _leaving(before), _entering(after)
        if len(links) >= SHORTEST_FINISHED_CHAIN or lie_square(halves[leaving], halves[entering]):
            joined |= {leaving: entering, entering: leaving}
    return joined


def _along_the_tiles(frames: Frames) -> Frames:
    """Turn each tile's two frames so that x runs from the first to the second, y to its right."""
    axes, towards_second = frames[..., :2], frames[:, 1, :, 2] - frames[:, 0, :, 2]
    local = (np.linalg.inv(axes) @ towards_second[:, None, :, None])[..., 0]
    side = (local @ SIDES.T).argmax(axis=-1)
    turned = frames.copy()
    turned[..., :2] = axes @ np.stack([SIDES[side], SIDES[(side + 1) % 4]], axis=-1)
    return turned
