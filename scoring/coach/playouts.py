"""Thousands of hands played at once, one in each column of a few small arrays.

All columns are at the same seat's turn, as a pass takes a turn too. A hand is a bit mask for each
number: bit `b` of row `a` is the tile a-b. Everything is 16 bits wide and free of branches, which
is what makes NumPy quick here.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from tranque.arrays import Array
from tranque.scoring.coach.history import Option, Turn, ends_now
from tranque.scoring.coach.styles import UNIT, Style
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import HAND_SIZE, full_set, is_double

_BASE = 1500  # added to a score, to keep it within 0 to 4095
_NOISE_SIZE = 1 << 20
_ONE = np.int16(1)


@cache
def _noise() -> Array:
    """Gumbel noise, with which the highest score is a draw from the scores' softmax."""
    uniform = np.random.default_rng(0).random(_NOISE_SIZE, np.float32).clip(1e-6, 1 - 1e-6)
    return np.array(_BASE - UNIT * np.log(-np.log(uniform)), np.int16)


def _flags(condition: Array) -> Array:
    return condition.astype(np.int16)


class Playouts:
    """`holders` has a row for each tile of `full_set`: the seat that was dealt it, or 4."""

    def __init__(self, rules: Rules, holders: Array) -> None:
        self.rules, self.size = rules, holders.shape[1]
        self._step = 1 if rules.direction == "right" else -1
        self._numbers = np.arange(rules.set + 1, dtype=np.int16)[:, None]
        self._columns = np.arange(self.size)
        shape = (len(SEATS), rules.set + 1, self.size)
        self._hands, self._counts = np.zeros(shape, np.int16), np.zeros(shape, np.int16)
        self._passed, self._opened = np.zeros(shape, np.int16), np.zeros(shape, np.int16)
        self._gone = np.zeros(shape[1:], np.int16)
        self.pips = np.zeros((len(SEATS), self.size), np.int16)
        seats = np.arange(len(SEATS), dtype=holders.dtype)[:, None]
        for (high, low), holder in zip(full_set(rules.set), holders, strict=True):
            has = _flags(holder == seats)
            self.pips += has * (high + low)
            for number, other in {(high, low), (low, high)}:
                self._hands[:, number] |= has << other
                self._counts[:, number] += has
        self.held = np.full_like(self.pips, HAND_SIZE[rules.set])
        self.bonuses = np.zeros_like(self.pips, np.int32)  # paid passes, by the seat that earned
        # The first end is the one that the latest tile left, by its half `joined`.
        self.ends = np.zeros((2, self.size), np.int16)
        self.joined, self.last, self._passes = np.zeros((3, self.size), np.int16)
        self._live = np.ones(self.size, np.int16)
        self._unplayed_pips = np.full(self.size, sum(map(sum, full_set(rules.set))), np.int16)
        self._opening_pass = np.zeros(self.size, np.int32)  # what it pays, until the second tile
        self.opener, self.turn = 0, 0

    def picked(self, columns: Array) -> "Playouts":
        """A new batch of these columns, which may repeat."""
        other = object.__new__(Playouts)
        for name, value in vars(self).items():
            by_column = isinstance(value, np.ndarray) and name != "_numbers"
            setattr(other, name, value.take(columns, axis=-1) if by_column else value)
        other.size, other._columns = len(columns), np.arange(len(columns))
        return other

    def follow(self, turn: Turn, before: Sequence[Turn]) -> None:
        """Make a recorded turn in every column, even one with a tile that did not fit."""
        self.turn = SEATS.index(turn.seat)
        if turn.option:
            self.lay([turn.option], ends_now(before), sum(turn.ends) - turn.option.free)
        else:
            self._advance(np.zeros(self.size, np.int16), *np.zeros((3, self.size), np.int16))

    def lay(self, options: Sequence[Option], ends: Sequence[int], other: int | None = None) -> None:
        """Each option in an equal share of the columns, in order."""
        halves = [
            (one.joined, one.free, one.other_end(tuple(ends)) if other is None else other)
            for one in options
        ]
        share = self.size // len(options)
        joined, free, others = np.array(halves, np.int16).T.repeat(share, axis=1)
        self._live[:], seat = 1, self.turn
        self._advance(self._live.copy(), joined, free, others)
        if not ends:
            pays = [self.rules.pass_points("opening", is_double(one.tile)) for one in options]
            self.opener, self._opening_pass = seat, np.repeat(np.array(pays, np.int32), share)
            self._opened[seat] |= _flags(self._numbers == joined)

    def play_out(
        self, styles: Sequence[Style[Any]], random: np.random.Generator, alike: int = 1
    ) -> None:
        """To the end, with a style for each seat. `alike` equal shares get the same luck."""
        noise, shape = _noise(), (2, len(self._numbers), 1, self.size // alike)
        needed = int(np.prod(shape))
        tags = self._numbers.astype(np.uint16) + 1
        while self._live.any():
            scores, legal = self.scores(styles[self.turn])
            start = random.integers(len(noise) - needed)
            shares = scores.reshape(2, len(tags), alike, -1)
            shares += noise[start : start + needed].reshape(shape)
            # The number that a play opens rides in its score's low bits, so `max` finds both.
            best = ((scores.view(np.uint16) * 16 + tags) * legal.view(np.uint16)).max(axis=1)
            second, top = _flags(best[1] > best[0]), best.max(axis=0)
            swap = (self.ends[1] - self.ends[0]) * second
            free = (top & 15).view(np.int16) - _ONE
            self._advance(_flags(top > 0), self.ends[0] + swap, free, self.ends[1] - swap)

    def scores(self, style: Style[Any]) -> tuple[Array, Array]:
        """For the seat in turn, by end and by the number opened: each score, and 1 if legal."""
        seat, numbers, ends = self.turn, self._numbers, self.ends
        after, partner, before = ((seat + n * self._step) % len(SEATS) for n in (1, 2, 3))
        at_ends = ends.astype(np.intp) * self.size + self._columns
        fitting = self._hands[seat].take(at_ends) * self._live
        fitting[1] *= _flags(ends[0] != ends[1])
        counts, passed, opened = self._counts[seat], self._passed, self._opened
        public = self._gone * style.gone
        public += passed[after] * style.next_passed
        public += passed[partner] * style.partner_passed
        public += passed[before] * style.previous_passed
        public += opened[partner] * style.partner_opened
        public += (opened[after] + opened[before]) * style.opponent_opened
        opens = public + counts * style.opens_own + numbers * style.pips
        opens += _flags(counts == 1) * style.opens_last
        own = counts.take(at_ends)
        left = public.take(at_ends) + own * style.leaves_own + _flags(own == 0) * style.leaves_none
        joins = left[::-1] + ends * style.pips + _flags(own == 1) * style.joins_last
        light = _flags(self.pips[seat] * self._shares_unseen < self._unplayed_pips) * 2 - _ONE
        closes = _flags(self._gone.take(at_ends) >= self.rules.set - 1) * light
        square = closes * style.closes_light + style.square
        is_end = _flags(numbers == ends[:, None])
        scores = opens + joins[:, None]
        scores += is_end * style.double
        scores += (is_end * square[:, None])[::-1]
        return scores, (fitting[:, None] >> numbers) & _ONE

    def opening_scores(self, style: Style[int]) -> tuple[Array, Array]:
        """As `scores`, for the first tile: by tile of `full_set`."""
        high, low = np.array(full_set(self.rules.set), np.int16).T
        counts, hand = self._counts[self.turn], self._hands[self.turn]
        own = ((high + low) * style.pips + _flags(high == low) * style.double)[:, None]
        scores = own + (counts[high] + counts[low]) * style.opens_own
        return scores, (hand[high] >> low[:, None]) & _ONE

    @property
    def _shares_unseen(self) -> int:
        """Roughly how many hands the unplayed tiles make late in a hand, the sleepers included."""
        return len(SEATS) if self.rules.set == 6 else 2 * len(SEATS)

    def _advance(self, plays: Array, joined: Array, free: Array, other: Array) -> None:
        """The seat in turn lays a tile where `plays` is 1, and passes elsewhere."""
        seat, numbers = self.turn, self._numbers
        passes = self._live * (_ONE - plays)
        if passes.any():
            lacks = (_ONE << self.ends[0] | _ONE << self.ends[1]) * passes
            self._passed[seat] |= (lacks >> numbers) & _ONE
        joined, free = joined * plays, free * plays
        joined_bit, free_bit = plays << joined, plays << free
        is_joined, is_free = (joined_bit >> numbers) & _ONE, (free_bit >> numbers) & _ONE
        self._hands[seat] &= ~(is_joined * free_bit | is_free * joined_bit)
        halves = is_joined | is_free
        self._counts[seat] -= halves
        self._gone += halves
        self._opened[seat] |= is_free
        self.pips[seat] -= joined + free
        self._unplayed_pips -= joined + free
        self.held[seat] -= plays
        self._pay_passes(plays)
        stays = _ONE - plays
        self.ends = self.ends * stays + np.stack([free, other * plays])
        self.joined = self.joined * stays + joined
        self.last = self.last * stays + plays * seat
        self._passes = self._passes * stays + passes
        self._live *= _flags((self.held[seat] > 0) & (self._passes < len(SEATS)))
        self.turn = (seat + self._step) % len(SEATS)

    def _pay_passes(self, plays: Array) -> None:
        """A pass is paid once the next tile shows that it was no tranque."""
        if self.rules.all_pass:
            earned = plays * (self._passes == len(SEATS) - 1)
            self.bonuses[self.turn] += earned.astype(np.int32) * self.rules.all_pass
        if self.rules.pays_an_opening_pass:
            alone = self.rules.opening_pass_needs_partner
            passed = self._passes == 1 if alone else self._passes > 0
            self.bonuses[self.opener] += self._opening_pass * (plays * passed)
            self._opening_pass *= _ONE - plays
