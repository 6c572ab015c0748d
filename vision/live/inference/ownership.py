"""Whose the loose tiles are, given how many each player holds and what each has passed on.

Every way to hand them out is summed, tile by tile, over the count that each seat has shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import numpy as np

from tranque.arrays import Array, LogOdds, Numbers
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import GameState, TileSet, tile_bit
from tranque.scoring.game.tiles import Tile
from tranque.vision.config.tracking import Playing, Showing, Tracking
from tranque.vision.live.inference.histories import Pass, if_held

NOBODY = -1
_ANYWHERE = -1  # the last of a tile's gains
LOG_FACTORIALS = np.concatenate([[0], np.log(np.arange(1, 100)).cumsum()])


@dataclass(frozen=True)
class Loose:
    """`gains` are its odds against a stray, if it lies on each seat's side or just anywhere.

    `owners` are as in `Racks`.
    """

    name: Tile
    gains: Numbers
    owners: Numbers
    with_the_last: bool | None  # it landed together with the tile before


@cache
def _layouts(seats: int, pairs: bool, showing: Showing) -> tuple[Array, Array]:
    """On whose side each seat's tiles may lie, and the chance of each such layout."""
    own = list(range(seats))
    layouts = [(own, 1.0), ([_ANYWHERE] * seats, showing.all_mixed)]
    for side in own:
        layouts.append(([side] * seats, showing.one_heap))
        layouts.append(([_ANYWHERE if seat == side else seat for seat in own], showing.astray))
        for pair in (0, 1) if pairs else ():
            heap = showing.pairs_heap if side % 2 == pair else showing.raked_heap
            layouts.append(([side if seat % 2 == pair else seat for seat in own], heap))
    for side, other in permutations(own, 2) if seats == 3 else ():  # both losers
        layouts.append(([side if seat == other else seat for seat in own], showing.pairs_heap))
    return np.array([sides for sides, _ in layouts]), np.array([chance for _, chance in layouts])


def _cheats(
    state: GameState, loose: Sequence[Loose], passes: Sequence[Pass], playing: Playing
) -> dict[tuple[TileSet, ...], float]:
    """What each seat lacks, and the chance, if one showed several tiles that it had passed on."""
    cheats = {}
    for seat, lacking in enumerate(state.passed_on):
        own = [one.name for one in loose if one.gains[:_ANYWHERE].argmax() == seat]
        barred = [name for name in own if lacking & tile_bit(name)]
        for name in barred:
            chance, less = if_held(passes, seat, name, playing)
            if passes and sum(not less & tile_bit(one) for one in barred) > 1:
                cheats[(*state.passed_on[:seat], less, *state.passed_on[seat + 1 :])] = chance
    return cheats


def _may_hold(lacking: Sequence[Sequence[TileSet]], name: Tile, false_pass: float) -> Array:
    bit = tile_bit(name)
    return np.array([[false_pass if one & bit else 1 for one in row] for row in lacking])


class Ownership:
    """`weight` is the log of the deals that a finished hand allows, each weighed by the tiles.

    Unless players `must_show` their tiles, a hand that stays hidden is no sign of anything.
    `racked` counts each seat's other tiles that were seen in its rack.
    """

    def __init__(
        self,
        state: GameState,
        loose: Sequence[Loose],
        pairs: bool,
        config: Tracking,
        passes: Sequence[Pass] = (),
        must_show: bool = True,
        racked: Sequence[int] = (),
    ) -> None:
        self._state, self._loose, self._config = state, loose, config
        self._racked = racked or [0] * len(state.seats)
        self._not_shown = config.showing.not_shown * must_show
        seats = len(state.seats)
        sides, chances = _layouts(seats, pairs, config.showing)
        # A cheat is supposed only with each hand on its own side, which is the first layout.
        cheats = _cheats(state, loose, passes, config.playing)
        lacking = [state.passed_on, *cheats]
        which = np.concatenate([np.zeros(len(sides), int), np.arange(1, len(lacking))])
        sides = np.concatenate([sides, sides[[0] * len(cheats)]])
        chances = np.concatenate([chances, list(cheats.values())])
        self._gains = [
            one.gains[sides]
            * one.owners
            * _may_hold(lacking, one.name, config.playing.false_pass)[which]
            for one in loose
        ]
        heaped = (sides[:, :, None] == sides[:, None]) & (sides[:, None] != _ANYWHERE)
        partners = np.roll(sides, 2, axis=1) == sides
        self._in_a_pairs_heap = partners if seats == len(SEATS) else heaped.sum(axis=2) == 2
        self._in_a_pairs_heap &= ~self._in_a_pairs_heap.all(axis=1, keepdims=True)
        same = heaped | np.eye(seats, dtype=bool)
        orders = {
            True: np.where(same, 1, config.showing.two_at_once),
            False: np.where(same, config.showing.in_two_goes, 1),
            None: np.ones(same.shape),
        }
        self._orders = [orders[one.with_the_last] for one in loose]
        counts = tuple(min(held, len(loose)) + 1 for held in state.held)
        # [layout, the seat of the tile before, and each seat's count]
        ways = np.zeros((len(sides), seats, *counts))
        ways.reshape(len(sides), seats, -1)[..., 0] = chances[:, None] / seats
        self._ways = [ways]
        for gains, order in zip(self._gains, self._orders, strict=True):
            coming = (order * gains[..., None] @ ways.reshape(*sides.shape, -1)).reshape(ways.shape)
            ways = ways.copy()
            for seat in range(seats):
                before: tuple[slice | int, ...] = (slice(None), seat, *[slice(None)] * seat)
                ways[(*before, slice(1, None))] += coming[(*before, slice(-1))]
            self._ways.append(ways)
        self._totals = ways * np.exp(self._log_rest(counts))
        self.weight = float(np.log(self._totals.sum()))

    def _log_rest(self, counts: tuple[int, ...]) -> LogOdds:
        """The deals of the tiles that were not seen, for each count that was."""
        state, shown = self._state, np.indices(counts)
        free = state.unplayed & ~sum({tile_bit(one.name) for one in self._loose})
        left = np.maximum(state.unplayed.bit_count() - shown.sum(axis=0), 0)
        asleep = max(state.unplayed.bit_count() - sum(state.held), 0)
        rest: Array = LOG_FACTORIALS[left] - LOG_FACTORIALS[asleep]
        each_seat = zip(shown, state.held, state.passed_on, self._racked, strict=True)
        for seen, held, lacking, racked in each_seat:
            unseen = held - seen
            rest += np.log(self._config.racking.phantom) * np.maximum(racked - unseen, 0)
            allowed = np.maximum(1 - (free & lacking).bit_count() / np.maximum(left, 1), 0)
            rest += (
                np.log(allowed**unseen + self._config.playing.false_pass) - LOG_FACTORIALS[unseen]
            )
            hidden = np.where(seen, self._config.showing.partly_shown + unseen - 1, self._not_shown)
            rest -= hidden * (unseen > 0)
        return rest

    def samples(self, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The index of each tile's owner, or `NOBODY`, and which seats heaped theirs as a pair."""
        flat = self._totals.ravel()
        evenly = (np.arange(count) + 0.5) / count * flat.sum()
        layout, seat, *counts = np.unravel_index(
            flat.cumsum().searchsorted(evenly), self._totals.shape
        )
        shown, rows = np.array(counts), np.arange(count)
        owners = np.full((count, len(self._loose)), NOBODY)
        for n in reversed(range(len(self._loose))):
            ways, fewer = self._ways[n], shown.copy()
            fewer[seat, rows] -= 1
            gain = self._gains[n][layout, seat] * (fewer[seat, rows] >= 0)
            owned = ways[(layout, slice(None), *fewer)] * self._orders[n][layout, seat]
            options = np.column_stack([owned * gain[:, None], ways[(layout, seat, *shown)]])
            options = options.cumsum(axis=1)
            choice = (options < rng.random((count, 1)) * options[:, -1:]).sum(axis=1)
            taken = choice < len(counts)
            owners[taken, n] = seat[taken]
            shown, seat = np.where(taken, fewer, shown), np.where(taken, choice, seat)
        return owners, self._in_a_pairs_heap[layout]
