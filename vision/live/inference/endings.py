"""Weigh every way in which the hand may have ended against its going on.

A quick estimate orders the ways, and only those that may matter are weighed in full.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf, log
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, LogOdds, Numbers
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.state import GameState, TileSet, legal_plays, suits, tile_bit
from tranque.scoring.game.tiles import Tile, canonical, flipped, full_set
from tranque.vision.config.tracking import Playing, Tracking
from tranque.vision.live.inference.histories import (
    Clue,
    History,
    clue,
    log_deals,
    log_honesty,
    played,
    spread,
    turns_after,
)
from tranque.vision.live.inference.leftovers import (
    Leftovers,
    any_counts,
    at_best,
    hidden_deals,
    honesty,
    in_mid_hand,
    miscount,
    namings,
    woken_at,
)
from tranque.vision.live.inference.ownership import Ownership
from tranque.vision.live.inference.pool import Pool
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Laid, Line
from tranque.vision.live.tiles.track import Track


class Followed(NamedTuple):
    line: Line
    clues: tuple[Clue, ...]
    histories: list[History]

    @property
    def moved_at(self) -> float:
        """The last move that was seen came after this time."""
        return max(one.since for one in self.clues)


@dataclass(frozen=True)
class Ending:
    """Histories that end alike, with one naming of the loose tiles.

    If it is `blind` the counts come from where the tiles lie, and the history gives only the order.
    `witnessed` says that most of the arms were seen, and `clear` are the tiles surely shown.
    With a tile `astray`, the line lacks one that was most likely played.
    """

    line: Line
    histories: list[History]
    blind: bool
    loose: list[tuple[Track, Tile]]
    ownership: Ownership
    weight: float
    estimate: float
    witnessed: bool
    clear: list[Track]
    astray: bool

    @property
    def bar(self) -> float:
        """What rivals' estimates are held against. They may be as much too low as its own."""
        return min(self.weight, self.estimate)

    @property
    def state(self) -> GameState:
        return self.histories[0].state


def weigh(
    followed: Sequence[Followed],
    tracks: Sequence[Track],
    seats: Seats,
    racks: Racks,
    pool: Pool,
    rules: Rules,
    config: Tracking,
    to_go_on: float,
) -> tuple[list[Ending], float]:
    """The likeliest endings, and the weight of the hand's not being over, less `to_go_on`."""
    woken = woken_at(followed[0].line, tracks, rules, config)
    leftovers, going_on, closes = Leftovers(tracks, seats, racks, pool, config, woken), -inf, []
    for part in _parts(followed):
        unfinished = [one.weight for one in part.histories if not one.state.ending]
        loose = in_mid_hand(leftovers.beside(part.line), _tiles(part.line))
        going_on = np.logaddexp(going_on, _sum(unfinished) + _gain(part.line) + loose - to_go_on)
        turns = _Turns(part, config.playing)
        for last in _last_tiles(part, leftovers, seats, rules, config):
            close = _Close(turns, last, leftovers, rules, config)
            closes += [(close.estimates.max(), close, False), (close.if_blind, close, True)]
    endings: list[Ending] = []
    best = going_on
    for estimate, close, blind in sorted(closes, key=lambda one: -one[0]):
        if (
            estimate < best - config.search.ending_reach
            or len(endings) >= config.search.most_endings
        ):
            break
        endings += close.endings(blind, best)
        best = max([best, *(one.bar for one in endings)])
    joined = _joined(followed[0].line, config)
    for n, ending in enumerate(endings):
        laid, loose_ones = {one.track for one in ending.line}, {track for track, _ in ending.loose}
        if any(pair & laid and pair & loose_ones for pair in joined):
            endings[n] = replace(ending, astray=True)
    return endings, float(going_on)


def _joined(line: Line, config: Tracking) -> list[set[Track | None]]:
    """The neighbours that match and lie tight together, whenever they were first read."""
    matching = (pair for pair in pairwise(line) if pair[0].pips[1] == pair[1].pips[0])
    tight = (pair for pair in matching if pair[1].joint >= config.joining.without_a_gap)
    return [{one.track for one in pair} for pair in tight]


def _sum(logs: Sequence[float]) -> float:
    return float(np.logaddexp.reduce(logs, initial=-inf))


def _gain(line: Line) -> float:
    return sum(one.gain + one.joint for one in line) - line[0].joint


def _tiles(line: Line) -> TileSet:
    return sum({tile_bit(one.pips) for one in line})


def _parts(followed: Sequence[Followed]) -> list[Followed]:
    """The stretches that the histories lay. One that several lines share counts once."""
    parts: dict[object, Followed] = {}
    for line, clues, histories in followed:
        spans: dict[tuple[int, int], list[History]] = defaultdict(list)
        for history in histories:
            spans[history.start, history.stop].append(history)
        for (start, stop), alike in spans.items():
            part = Followed(line[start:stop], clues[start:stop], alike)
            tiles = tuple((one.track, canonical(one.pips)) for one in part.line)
            parts.setdefault(frozenset((tiles, tiles[::-1])), part)
    return list(parts.values())


class _Last(NamedTuple):
    """A finished line. With a `clue`, its last tile was never joined to it."""

    line: Line
    clue: Clue | None = None
    on_left: bool = False


def _last_tiles(
    part: Followed, leftovers: Leftovers, seats: Seats, rules: Rules, config: Tracking
) -> Iterator[_Last]:
    line, ends = part.line, ends_of([one.pips for one in part.line])
    yield _Last(line)
    shown = leftovers.beside(line, part.moved_at)
    seen = {one.track.name for one in shown if one.track.solid}
    options = [
        (Laid(tile, None, None, -config.joining.unseen, 0))
        for tile in full_set(rules.set)
        if tile not in seen and not leftovers.racks.still_stands(tile)
    ]
    for one in shown:
        like_a_hand = abs(seats.place(one.stay)) > config.seating.before_a_seat
        worth = log(one.gains[-1]) - config.playing.slammed_like_a_hand * like_a_hand
        gains = ((worth + odds, name) for odds, name in one.names[:2])
        options += [
            Laid(name, one.track, one.stay, gain, 0)
            for gain, name in gains
            if gain > -config.joining.unseen
        ]
    unplayed = ~_tiles(line)
    for laid in (one for one in options if unplayed & tile_bit(one.pips)):
        for tile, on_left in legal_plays(ends, [laid.pips])[: len(set(ends))]:
            last = laid._replace(
                pips=flipped(tile) if on_left else tile, gain=laid.gain - config.playing.slammed
            )
            whole = (last, line[0]._replace(joint=0), *line[1:]) if on_left else (*line, last)
            yield _Last(
                whole, clue(laid._replace(pips=tile), seats, leftovers.racks, joined=False), on_left
            )


class _Turns:
    """The histories of one line, each with the passes that may follow it, as arrays."""

    def __init__(self, part: Followed, playing: Playing) -> None:
        turns = (turn for one in part.histories for turn in turns_after(one))
        self.histories = [one for one in turns if not (one.state.passes and one.state.pool)]
        states = [one.state for one in self.histories]
        self.evidence = np.array([one.evidence for one in self.histories])
        self.weights = self.evidence + [log_honesty(state, playing) for state in states]
        self.held = np.array([state.held for state in states])
        barred = [[one & state.unplayed for one in state.passed_on] for state in states]
        self.barred = np.array(barred, np.int64)
        counts = np.array([[one.bit_count() for one in row] for row in barred])
        self.allowed = 1 - counts / max(states[0].unplayed.bit_count(), 1)
        self.seats = np.array([state.seats.index(state.turn) for state in states])
        self.passed = np.array([state.passes > 0 for state in states])
        self.ended = np.array([bool(state.ending) for state in states])
        self.moved_at = part.moved_at
        unseen = sum(max(one.players) < playing.an_arm_seen * spread(one) for one in part.clues)
        self.miscounted = max(playing.miscounted - playing.for_each_unseen_arm * unseen, 0)


class _Close:
    """One way to finish a line, with an estimate for each history that may lead to it."""

    def __init__(
        self, turns: _Turns, last: _Last, leftovers: Leftovers, rules: Rules, config: Tracking
    ) -> None:
        self._config = config
        self._turns, self._last, self._rules = turns, last, rules
        self._racks, self._pool = leftovers.racks, leftovers.pool
        self._for_one_point = rules.worth == "one"
        line, one = last.line, last.clue
        self._shown = leftovers.beside(
            line, max(one.since, turns.moved_at) if one else turns.moved_at
        )
        self._fitting = suits(ends_of([laid.pips for laid in line]), rules.set) & ~_tiles(line)
        self._gain = _gain(line) + at_best(self._shown, _tiles(line))
        fits = sum(
            each.gains[-1] > 1 for each in self._shown if self._fitting & tile_bit(each.track.name)
        )
        self._to_block, self._to_overlook = -log(self._config.playing.false_pass) * fits, 0.0
        if self._fitting and (rules.all_dealt or rules.draws):
            # No tile stays asleep, so the hand goes on unless all that fit were shown.
            self._to_overlook = (
                self._config.playing.false_tranque if fits >= self._fitting.bit_count() else inf
            )
            self._to_block = self._to_overlook - log(self._config.playing.false_pass)
        held, weights = turns.held, np.where(turns.passed, -inf, turns.evidence)
        if one:
            held = held - np.eye(len(rules.seats), dtype=int)[turns.seats]
            weights = np.where(
                turns.ended, -inf, turns.evidence + np.array(one.players)[turns.seats]
            )
        weights = weights + honesty(held, turns.barred, turns.allowed, self._shown, config)
        deals = self._hidden_deals(held)
        self.estimates = weights + self._gain - self._costs(held) + deals
        self.if_blind = turns.weights.max() + self._gain - turns.miscounted + deals.max()

    def _hidden_deals(self, held: Numbers) -> LogOdds:
        """Left out where hands are shown. For one point all may stay hidden, and it is large.

        With draws it differs much from one count to the next.
        """
        if not (self._for_one_point or self._rules.draws):
            return np.zeros(len(held))
        return hidden_deals(held, self._shown, self._unplayed)

    @property
    def _unplayed(self) -> int:
        return len(full_set(self._rules.set)) - len(self._last.line)

    def _costs(self, held: Numbers) -> LogOdds:
        costs: Array = miscount(
            held, self._shown, self._config.showing, self._for_one_point
        ) / 2 + np.where(held.all(axis=1), self._to_block, 0)
        return costs

    def endings(self, blind: bool, best: float) -> Iterator[Ending]:
        line, named = self._last.line, namings(self._shown, _tiles(self._last.line), self._config)
        groups = self._blind() if blind else self._followed(best - self._config.search.ending_reach)
        witnessed = 2 * self._turns.miscounted > self._config.playing.miscounted
        clear = [
            one.track for one in self._shown if log(one.gains[-1]) > self._config.showing.clear
        ]
        astray = any(
            one.astray and not tile_bit(one.track.name) & _tiles(line) for one in self._shown
        )
        ways = [
            (estimate + one.rank - named[0].rank, group, one)
            for estimate, group in groups
            for one in named
        ]
        for estimate, group, naming in sorted(ways, key=lambda one: -one[0])[
            : self._config.search.most_alike
        ]:
            if estimate > best - self._config.search.ending_reach:
                passes, pairs = () if blind else group[0].passes, self._rules.sides == "pairs"
                must_show = not (self._for_one_point and group[0].state.out)
                state, racked = group[0].state, self._racks.counts(~naming.taken)
                ownership = Ownership(
                    state, naming.loose(), pairs, self._config, passes, must_show, racked
                )
                weight = _sum([one.evidence for one in group]) + ownership.weight
                weight += _gain(line) + naming.odds
                weight -= 0 if group[0].state.out else self._to_overlook
                loose = [(one.track, name) for one, name in naming.named]
                yield Ending(
                    line, group, blind, loose, ownership, weight, estimate, witnessed, clear, astray
                )
                best = max(best, min(weight, estimate))

    def _followed(self, least: float) -> list[tuple[float, list[History]]]:
        groups: dict[object, tuple[float, list[History]]] = {}
        for n in np.argsort(-self.estimates)[: self._config.search.history_beam].tolist():
            if self.estimates[n] > max(least, -inf):
                history = self._finished(self._turns.histories[n])
                state = history.state
                key = (
                    state.held,
                    state.direction,
                    *(one & state.unplayed for one in state.passed_on),
                )
                groups.setdefault(key, (self.estimates[n], []))[1].append(history)
        return list(groups.values())

    def _finished(self, history: History) -> History:
        if self._last.clue:
            history = played(history, self._last.clue, self._last.on_left, self._config.playing)
        *_, end = turns_after(history)
        rare = self._config.playing.slammed_to_block * bool(self._last.clue and not end.state.out)
        return end._replace(moves=history.moves, evidence=history.evidence - rare)

    def _blind(self) -> list[tuple[float, list[History]]]:
        """As a photo would have it, in case the moves were not seen or were miscounted."""
        turns, one, seats = self._turns, self._last.clue, len(self._rules.seats)
        weights = np.where(turns.passed | (turns.ended & bool(one)), -inf, turns.weights)
        if weights.max() == -inf:
            return []
        held, rarer = (
            any_counts(self._shown, len(self._last.line), self._rules, self._config),
            np.zeros(1),
        )
        if not len(held):
            return []
        if self._rules.draws:
            # Only the pool then tells one count from another, however many deals each has.
            whole = weights + [self._log_deals(each) for each in turns.held]
            rarer = weights.max() - whole.max() + log(len(held))
            drawn = held.sum(axis=1) + len(self._last.line) - self._rules.dealt
            before, in_all = (self._pool.taken_by(time) for time in (turns.moved_at + 1, inf))
            seen = np.where(held.all(axis=1), in_all, before)
            rarer -= np.log(self._pool.odds_of(drawn, seen, self._config.drawing))
            rarer += np.array([self._log_deals(each) for each in held])
        history = self._finished(turns.histories[int(weights.argmax())])
        slammed = (
            np.where(
                held.all(axis=1), -self._config.playing.slammed_to_block, (held == 0) @ one.players
            )
            if one
            else np.zeros(len(held))
        )
        slammed = slammed - rarer
        deals = self._hidden_deals(held)
        estimates = self.if_blind + slammed - self._costs(held) + deals - deals.max(initial=0)
        groups = []
        for n in np.argsort(-estimates)[: self._config.search.most_alike].tolist():
            blocked = bool(held[n].all())
            state = history.state._replace(
                held=tuple(held[n].tolist()),
                passed_on=(self._fitting * blocked,) * seats,
                passes=seats * blocked,
            )
            evidence = weights.max() - turns.miscounted + slammed[n]
            groups.append((estimates[n], [history._replace(state=state, evidence=evidence)]))
        return groups

    def _log_deals(self, held: Array) -> float:
        return log_deals(self._unplayed, tuple(held.tolist()))
