"""How many tiles each player drew, given who played what and when face-down tiles were taken.

Histories are searched as if nobody could run out of tiles. Here the likeliest get their counts.
Each seat's draws are summed turn by turn, and the seats meet only in the size of the pool.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from math import inf
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, Numbers
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.state import Move, suits, tile_bit
from tranque.scoring.game.tiles import full_set
from tranque.vision.config.tracking import Drawing, Tracking
from tranque.vision.live.inference.histories import History, log_deals, log_honesty
from tranque.vision.live.inference.pool import Pool, in_a_run


class _Turn(NamedTuple):
    """Before it so many tiles were `unplayed`, and so many `fit`.

    From `fewest` to `most` tiles were seen to be taken in it.
    """

    unplayed: int
    fit: int
    fewest: int
    most: int


def with_draws(
    found: Sequence[History], pool: Pool, rules: Rules, config: Tracking
) -> list[History]:
    """For each stretch that the histories lay, the likeliest, once with each likely count."""
    spans: dict[tuple[int, int], list[History]] = defaultdict(list)
    for history in sorted(found, key=lambda one: -one.weight):
        spans[history.start, history.stop].append(history)
    counted: list[History] = []
    for alike in spans.values():
        ways = [_Draws(one, pool, rules, config) for one in alike[: config.drawing.most_histories]]
        least = max(one.best for one in ways) - config.search.history_reach
        counted += [history for one in ways for history in one.histories(least)]
    return counted


def _turns(moves: Sequence[Move], pool: Pool, highest: int, config: Drawing) -> Iterator[_Turn]:
    """One for each move, and one for the turn after them."""
    unplayed, ends = (1 << len(full_set(highest))) - 1, list[int]()
    for move, taken in zip((*moves, None), _taken(moves, pool, config), strict=True):
        fitting = unplayed & suits(tuple(ends), highest) if ends else unplayed
        yield _Turn(unplayed.bit_count(), fitting.bit_count(), *taken)
        if move and move.tile:
            unplayed &= ~tile_bit(move.tile)
            ends = [ends[ends[0] == move.end], move.tile[1]] if ends else list(move.tile)


def _taken(moves: Sequence[Move], pool: Pool, config: Drawing) -> Iterator[tuple[int, int]]:
    """Tiles taken between two dated moves may be any turn's, if a move between has no date."""
    before, latest, waiting = 0, -inf, list[Move | None]()
    yield 0, 0  # nobody draws before the first tile
    for move in (*moves[1:], None):
        waiting.append(move)
        if move and (move.time is None or move.time < latest):
            continue
        latest = move.time if move and move.time is not None else inf
        until = pool.taken_by(latest + config.seen_late)
        count, before = until - before, until
        undated = any(one and one.tile for one in waiting[:-1])
        for n in range(len(waiting)):
            yield (0, count) if undated else (count * (n == 0),) * 2
        waiting = []


class _Draws:
    """The weight of each number of tiles that each seat may have drawn in one history."""

    def __init__(self, history: History, pool: Pool, rules: Rules, config: Tracking) -> None:
        self._history, self._pool, self._rules, self._config = history, pool, rules, config
        self._counts = np.arange(pool.size + 1)
        self._more = self._counts - self._counts[:, None]  # [drawn before a turn, and after it]
        seats, state = rules.seats, history.state
        *turns, self._open = _turns(history.moves, pool, rules.set, config.drawing)
        chances = [np.eye(pool.size + 1)[0] for _ in seats]
        self._undrawn = [rules.hand_size] * len(seats)  # each one's tiles, less those drawn
        self._before: list[Array] = []  # for each turn and count after it, the likeliest before
        self._emptied = False
        for n, (move, turn) in enumerate(zip(history.moves, turns, strict=True)):
            seat = seats.index(move.seat)
            steps = self._played(seat, turn, n == 0) if move.tile else self._passed(seat, turn)
            chances[seat] = self._after(chances[seat], steps * self._as_seen(turn))
            self._undrawn[seat] -= bool(move.tile)
            self._emptied |= not move.tile
        last, after = seats.index(state.last or state.turn), seats.index(state.turn)
        is_out = self._counts + self._undrawn[last] == 0
        goes_out = chances[last] * is_out
        chances = [
            one * (self._counts + n > 0) for one, n in zip(chances, self._undrawn, strict=True)
        ]
        ended = [goes_out if n == last else one for n, one in enumerate(chances)]
        chances[after] = self._after(chances[after], self._begun(after) * self._as_seen(self._open))
        self._totals: Array = reduce(np.add.outer, [self._counts] * len(seats))
        self._is_out: Array = np.indices(self._totals.shape)[last] + self._undrawn[last] == 0
        # Once a player is out, people may turn the rest over.
        self._seen = pool.taken_by(inf) - self._is_out * self._open.fewest
        weights = reduce(np.multiply.outer, chances) + reduce(np.multiply.outer, ended)
        with np.errstate(divide="ignore"):
            self._weights: Array = history.signs + np.log(weights * self._in_all())
        self.best = float(self._weights.max())

    def _after(self, chances: Numbers, steps: Array) -> Numbers:
        ways = chances[:, None] * steps
        self._before.append(ways.argmax(axis=0))
        after: Numbers = ways.sum(axis=0)
        return after

    def _odds(self, seat: int, turn: _Turn) -> tuple[Array, Array, Array]:
        """For each count before: that the seat has a tile; that none fits; and that no drawn one
        does, for each count after."""
        held = self._counts[:, None] + self._undrawn[seat]
        unfit = 1 - turn.fit / max(turn.unplayed, 1)
        lacks = unfit ** (self._config.drawing.alike * np.maximum(held, 0))
        may_draw = self._more == 0 if self._emptied else self._more >= 0
        return held > 0, lacks, may_draw * unfit ** np.maximum(self._more - 1, 0)

    def _played(self, seat: int, turn: _Turn, opens: bool) -> Array:
        """The chance of that very tile, from the hand or as the last one drawn."""
        holds, lacks, in_vain = self._odds(seat, turn)
        from_the_hand = np.maximum(1 - lacks, self._config.playing.false_pass) / max(turn.fit, 1)
        drawn = lacks * in_vain / max(turn.unplayed, 1) * (not opens)
        steps: Array = holds * np.where(self._more == 0, from_the_hand, drawn)
        return steps

    def _passed(self, seat: int, turn: _Turn) -> Array:
        holds, lacks, in_vain = self._odds(seat, turn)
        steps: Array = holds * (lacks + self._config.playing.false_pass) * in_vain
        return steps

    def _begun(self, seat: int) -> Array:
        holds, lacks, in_vain = self._odds(seat, self._open)
        steps: Array = holds * np.where(self._more == 0, 1, lacks * in_vain)
        return steps

    def _as_seen(self, turn: _Turn) -> Array:
        """A tile that was taken may be seen to go in another turn, or may never have been seen."""
        config, pool = self._config.drawing, self._pool
        missed = config.other_turn + (1 - config.other_turn) * pool.unseen / pool.size
        odds: Array = in_a_run(self._more - turn.most, missed, config)
        return odds * in_a_run(turn.fewest - self._more, config.other_turn, config)

    def _in_all(self) -> Array:
        """Nobody passes, and no hand is blocked, before the last tile has been drawn."""
        config, pool, totals = self._config.drawing, self._pool, self._totals
        odds = pool.odds_of(totals, self._seen, config)
        blocked = ~self._is_out * (not self._open.fit)
        if_left = config.passed_early if self._emptied else np.where(blocked, config.left, 1)
        weights: Array = odds * (totals <= pool.size) * np.where(totals < pool.size, if_left, 1)
        return weights

    def histories(self, least: float) -> Iterator[History]:
        history, config, weights = self._history, self._config, self._weights
        for flat in np.argsort(-weights, axis=None)[: config.drawing.most_counts]:
            at = np.unravel_index(flat, weights.shape)
            if weights[at] <= least:
                return
            drawn, weight = [int(one) for one in at], float(weights[at])
            held = tuple(one + more for one, more in zip(self._undrawn, drawn, strict=True))
            state = history.state._replace(held=held, pool=self._pool.size - sum(drawn))
            deals = log_deals(state.unplayed.bit_count(), held) + log_honesty(state, config.playing)
            yield history._replace(
                weight=weight,
                evidence=weight - deals,
                state=state,
                moves=self._moves(drawn.copy(), bool(self._is_out[at])),
                overdrawn=bool(sum(drawn) > self._seen[at] + self._pool.unseen),
            )

    def _moves(self, drawn: list[int], is_out: bool) -> tuple[Move, ...]:
        """With the likeliest draws that give these counts. A tranque's last ones are a pass."""
        history = self._history
        moves = [*history.moves, Move(history.state.turn, None)][: -1 if is_out else None]
        for n in reversed(range(len(moves))):
            seat = self._rules.seats.index(moves[n].seat)
            before = int(self._before[n][drawn[seat]])
            if before < drawn[seat]:
                moves[n], drawn[seat] = replace(moves[n], drew=drawn[seat] - before), before
        ends_a_tranque = moves[-1].drew and not self._open.fit
        return tuple(moves if ends_a_tranque else moves[: len(history.moves)])
