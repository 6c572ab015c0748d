"""The pips that suit a table best, given that each tile exists once and that joints match.

Those are priors, not laws. They settle a half that is hard to read, and they lose to one that is
clear, so that a misplay or a mixed set stays visible. Everything here is in log odds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np

from tranque.arrays import LogOdds
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.vision.config.decode import COUNTING

JOINT_GAIN = COUNTING.joint_gain
_NO_GAIN = 1e-9

Change = dict[int, int]  # half -> pips


class Counts:
    """Half n is on tile n // 2. `joined` maps each half in a joint to the one that it touches."""

    def __init__(self, odds: LogOdds, joined: dict[int, int], repeat_cost: float) -> None:
        self._odds: list[list[float]] = (odds - odds.max(axis=1, keepdims=True)).tolist()
        self._joined, self._repeat_cost = joined, repeat_cost
        self._values: list[int] = odds.argmax(axis=1).tolist()
        self._tiles = range(len(odds) // 2)
        self._copies = Counter(canonical(self.pips(tile)) for tile in self._tiles)
        self._imposed: Change = {}
        self._climb()
        self._tally()

    def _tally(self) -> None:
        self.repeats = len(self._tiles) - len(+self._copies)
        self.joint_gains = np.array([self._joint_gain(half) for half in range(len(self._odds))])
        self.all_match = all(self.joint_gains[half] for half in self._joined)
        fit = sum(one[value] for one, value in zip(self._odds, self._values, strict=True))
        self.worth = float(fit + self.joint_gains.sum() / 2 - self._repeat_cost * self.repeats)

    def pips(self, tile: int) -> Tile:
        return self._values[2 * tile], self._values[2 * tile + 1]

    def others(self, tile: int) -> list[tuple[float, Tile]]:
        """What else a tile may be, each with what the table would lose by it."""
        changes = [*self._near_misses[tile], *self._swaps[tile]]
        changes += [self._imposed] if any(half // 2 == tile for half in self._imposed) else []
        weighed = [(-self._gain(change), self._changed(tile, change)) for change in changes]
        return weighed + [(COUNTING.misread_again, pips) for pips in self._lacking_if_misread(tile)]

    def blocking(self, ends: tuple[int, int], held: list[int], most_loss: float) -> Change:
        """The least change after which no `held` half fits an end. Empty if it loses too much."""
        best: Change = {}
        for numbers in product(*([self._values[n], *self._within(n, most_loss)] for n in ends)):
            change = {
                n: one for n, one in zip(ends, numbers, strict=True) if one != self._values[n]
            }
            for half in (n for n in held if self._values[n] in numbers):
                others = ({half: one} for one in range(len(self._odds[half])) if one not in numbers)
                change |= max(others, key=self._gain)
            if (loss := -self._gain(change)) < most_loss:
                best, most_loss = change, loss
        return best

    def impose(self, change: Change) -> None:
        """Take pips that are not the likeliest. Those stay among each tile's `others`."""
        self._imposed = {half: self._values[half] for half in change}
        self._apply(change)
        self._tally()

    def _lacking_if_misread(self, tile: int) -> Iterator[Tile]:
        """Any unseen tile is a candidate for one that was first misread as a repeat."""
        halves = (2 * tile, 2 * tile + 1)
        if any(self._odds[n][self._values[n]] < -COUNTING.misread for n in halves):
            free = [n for n in halves if not self._joint_gain(n)]
            for half, value in product(free, range(len(self._odds[0]))):
                if not self._copies[canonical(pips := self._changed(tile, {half: value}))]:
                    yield pips

    @cached_property
    def _near_misses(self) -> list[list[Change]]:
        return [list(self._changes(tile, COUNTING.clear_margin)) for tile in self._tiles]

    @cached_property
    def _swaps(self) -> dict[int, list[Change]]:
        """Trades of names between two tiles, which the check for repeats cannot find."""
        holders = {canonical(self.pips(tile)): tile for tile in self._tiles}
        swaps = defaultdict(list)
        for tile in self._tiles:
            for change in self._near_misses[tile]:
                holder = holders.get(canonical(self._changed(tile, change)), tile)
                if holder not in (half // 2 for half in change):
                    for first, second in (self.pips(tile), flipped(self.pips(tile))):
                        swap = change | {2 * holder: first, 2 * holder + 1: second}
                        swaps[tile].append(swap)
                        swaps[holder].append(swap)
        return swaps

    def _changed(self, tile: int, change: Change) -> Tile:
        first, second = self.pips(tile)
        return change.get(2 * tile, first), change.get(2 * tile + 1, second)

    def _joint_gain(self, half: int) -> float:
        return JOINT_GAIN * (
            half in self._joined and self._values[half] == self._values[self._joined[half]]
        )

    def _changes(self, tile: int, slack: float = 0) -> Iterator[Change]:
        """Other pips for a tile, alone or with one that it joins, that may lose under `slack`."""
        repeated = self._copies[canonical(self.pips(tile))] > 1
        halves = (2 * tile, 2 * tile + 1)
        values = [self._within(half, slack + self._repeat_cost * repeated) for half in halves]
        for half, others in zip(halves, values, strict=True):
            for value in others:
                yield {half: value}
                if half in self._joined:
                    yield {half: value, self._joined[half]: value}
        if repeated:
            yield from (dict(zip(halves, both, strict=True)) for both in product(*values))

    def _within(self, half: int, slack: float) -> list[int]:
        now, odds = self._values[half], self._odds[half]
        misplayed = now != self._values[self._joined.get(half, half)]
        least = odds[now] - slack - JOINT_GAIN * misplayed
        return [value for value, one in enumerate(odds) if one > least and value != now]

    def _gain(self, change: Change) -> float:
        before = {half: self._values[half] for half in change}
        gain = self._apply(change)
        self._apply(before)
        return gain

    def _apply(self, change: Change) -> float:
        """Give halves other pips, and return what the table's worth gains by it."""
        values, copies, gain = self._values, self._copies, 0.0
        for half, value in change.items():
            joined = values[self._joined[half]] if half in self._joined else None
            gain += self._odds[half][value] - self._odds[half][values[half]]
            gain += JOINT_GAIN * ((value == joined) - (values[half] == joined))
            old, new = (canonical((pips, values[half ^ 1])) for pips in (values[half], value))
            values[half] = value
            copies[old] -= 1
            gain += self._repeat_cost * ((copies[old] > 0) - (copies[new] > 0))
            copies[new] += 1
        return gain

    def _climb(self) -> None:
        """Make the best change until none gains."""
        while True:
            changes = (change for tile in self._tiles for change in self._changes(tile))
            promising = [change for change in changes if self._gain(change) > _NO_GAIN]
            if not promising:
                return
            while self._gain(best := max(promising, key=self._gain)) > _NO_GAIN:
                self._apply(best)
