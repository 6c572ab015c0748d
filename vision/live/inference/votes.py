"""Sample all that is unknown of each ending, and group the samples by their result."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from math import exp
from typing import NamedTuple

import numpy as np

from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import GameState, tile_bit
from tranque.scoring.game.tiles import (
    Tile,
    canonical,
    full_set,
    pip_sum,
)
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.inference.endings import Ending
from tranque.vision.live.inference.histories import History
from tranque.vision.live.inference.ownership import NOBODY
from tranque.vision.live.inference.racks import Racks


class Vote(NamedTuple):
    share: float
    ending: Ending
    history: History
    owners: dict[Tile, Seat]  # of the tiles that were seen
    unseen: dict[Tile, Seat]
    racked: set[Tile]  # the unseen tiles that are known from a rack
    opener: Seat
    last: Seat
    heaped: list[Seat]

    def played_by(self, rules: Rules) -> Rules:
        direction = self.ending.state.direction
        return rules if direction == rules.direction else replace(rules, direction=direction)

    def position(self, leaving_out: Collection[Seat] = ()) -> Position:
        """`leaving_out` the unseen tiles of these seats."""
        unseen = {tile: seat for tile, seat in self.unseen.items() if seat not in leaving_out}
        state, held = self.ending.state, self.owners | unseen
        hands = {seat: [tile for tile in held if held[tile] == seat] for seat in state.seats}
        tile = next(move.tile for move in self.history.moves[::-1] if move.tile)
        return Position(
            {seat: hand for seat, hand in hands.items() if hand or seat == state.out},
            [one.pips for one in self.ending.line],
            opener=self.opener,
            last=self.last,
            last_tile=canonical(tile),
        )


def votes_of(
    endings: Sequence[Ending], total: float, racks: Racks, rules: Rules, config: Tracking
) -> Iterator[Vote]:
    """Samples of all that is unknown, in proportion to each ending's weight."""
    rng, seats = np.random.default_rng(0), rules.seats
    for ending in endings:
        share, state = exp(ending.weight - total), ending.state
        if share < config.voting.negligible or not ending.ownership:
            continue
        count = 2 + int(share * config.voting.samples)
        weights = np.array([one.evidence for one in ending.histories])
        weights = np.exp(weights - weights.max()).cumsum()
        drawn = weights.searchsorted(rng.permutation(np.arange(count) + 0.5) / count * weights[-1])
        unplayed = [tile for tile in full_set(rules.set) if state.unplayed & tile_bit(tile)]
        samples, heaps = ending.ownership.samples(count, rng)
        for sample, heap, n in zip(samples.tolist(), heaps, drawn, strict=True):
            named = zip(ending.loose, sample, strict=True)
            owners = {name: seats[seat] for (_, name), seat in named if seat != NOBODY}
            missing = [held - sample.count(seat) for seat, held in enumerate(state.held)]
            rest = [tile for tile in unplayed if tile not in owners]
            racked = racks.drawn(rest, missing, rng)
            unseen = _dealt(rest, racked, missing, state, rng)
            history = ending.histories[n]
            opener, last = history.state.opener, history.state.last
            if ending.blind or not (opener and last):
                opener, last = (seats[one] for one in rng.integers(len(seats), size=2))
            last, heaped = state.out or last, list(compress(seats, heap))
            yield Vote(
                share / count, ending, history, owners, unseen, set(racked), opener, last, heaped
            )


def _dealt(
    tiles: Sequence[Tile],
    racked: dict[Tile, int],
    missing: Sequence[int],
    state: GameState,
    rng: np.random.Generator,
) -> dict[Tile, Seat]:
    """Who may hold the tiles that nobody showed. Each seat is `missing` so many."""
    unseen = {tile: state.seats[seat] for tile, seat in racked.items()}
    rest = [tile for tile in tiles if tile not in racked]
    for seat in sorted(range(len(missing)), key=lambda one: -state.passed_on[one].bit_count()):
        if count := missing[seat] - list(racked.values()).count(seat):
            rest = [rest[n] for n in rng.permutation(len(rest))]
            rest.sort(key=lambda tile: bool(state.passed_on[seat] & tile_bit(tile)))
            unseen |= dict.fromkeys(rest[:count], state.seats[seat])
            rest = rest[count:]
    return unseen


def camps_of(votes: Sequence[Vote], rules: Rules, config: Tracking) -> list[list[Vote]]:
    """The votes for each result, the largest share first."""
    camps: dict[object, list[Vote]] = defaultdict(list)
    results: dict[object, Result] = {}
    for vote in votes:
        position = vote.position()
        key = (*map(pip_sum, position.hands.values()), id(vote.history), vote.opener, vote.last)
        result = results[key] = results.get(key) or score_position(position, vote.played_by(rules))
        heaped = vote.heaped[: 1 if rules.players == 4 else None]
        won = result.hand and any(rules.side_of(seat) == result.hand.winner for seat in heaped)
        share = vote.share * (config.showing.winners_heap if won else 1)
        camps[result.at_stake].append(vote._replace(share=share))
    scale = share_of(votes) / sum(map(share_of, camps.values()))
    scaled = ([one._replace(share=one.share * scale) for one in camp] for camp in camps.values())
    return sorted(scaled, key=share_of, reverse=True)


def share_of(votes: Sequence[Vote]) -> float:
    return sum(vote.share for vote in votes)


def most_typical(votes: Sequence[Vote]) -> Vote:
    """The one that has most in common with the others."""

    def facts(vote: Vote) -> list[object]:
        story = (id(vote.ending), id(vote.history))
        return [*vote.owners.items(), *story, ("opener", vote.opener), vote.last]

    support: dict[object, float] = defaultdict(float)
    for vote in votes:
        for fact in facts(vote):
            support[fact] += vote.share
    half = share_of(votes) / 2
    return max(votes, key=lambda vote: sum(support[fact] - half for fact in facts(vote)))
