"""The legal ways in which the players may have laid a line, each with its weight."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from heapq import nlargest
from itertools import product, takewhile
from math import inf, lgamma, log
from operator import attrgetter, or_
from typing import NamedTuple, get_args

import numpy as np

from tranque.arrays import Numbers
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction
from tranque.scoring.game.state import GameState, Move, Play, TileSet, tile_bit
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.vision.config.tracking import Playing, Tracking
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Laid, Line


class Clue(NamedTuple):
    """What is known of one play. `players` has each seat's log odds."""

    pips: Tile
    since: float = -inf
    time: float = inf
    players: tuple[float, ...] = (0, 0, 0, 0)
    timed: bool = False  # it was seen to arrive


class Pass(NamedTuple):
    seat: int
    fitting: TileSet


class History(NamedTuple):
    """It lays the tiles of a line from `start` up to `stop`.

    `weight` is `evidence` plus the log of the number of deals that it allows. `passes` are
    those that no later tile has proved false. The `deduced` tiles have no sign of their player.
    `signs` is the part of the evidence that does not depend on how many tiles anybody holds.
    It is `overdrawn` if more tiles were drawn than were seen to go.
    """

    weight: float
    evidence: float
    state: GameState
    moves: tuple[Move, ...]
    start: int
    stop: int
    passes: tuple[Pass, ...] = ()
    deduced: TileSet = 0
    signs: float = 0
    overdrawn: bool = False


def clue(laid: Laid, seats: Seats, racks: Racks, joined: bool = True) -> Clue:
    pips, track, stay = laid[:3]
    dealt = racks.owners(track, canonical(pips))
    if not (track and stay):
        gain = 0 if track else racks.if_played_unseen(canonical(pips))
        return Clue(pips, players=tuple(gain + one for one in _logs(dealt)))
    first = track.stays[0]
    by_a_seat = abs(seats.place(first)) > seats.config.before_a_seat
    players = seats.by_arm(stay)
    if not joined:  # slammed down, mostly on its player's side
        players = players * (seats.by_place(stay) + seats.config.slammed_anywhere)
    elif first is not stay:
        # Whoever tossed it or showed it holds it, and a neighbour may have carried it home.
        players = (players + 1) / 2 * (seats.by_place(first) if by_a_seat else seats.by_arm(first))
    since, time = stay.arrival.since, stay.arrival.time
    logs = _logs(players * dealt)
    return Clue(pips, -inf if since is None else since, time, logs, since is not None)


def spread(one: Clue) -> float:
    """The most that a seat can gain by a sign of it, against the most with four players."""
    return log(len(one.players)) / log(4)


def _logs(players: Numbers) -> tuple[float, ...]:
    return tuple(np.log(players / players.mean()).round(1).tolist())


def clues_of(line: Line, seats: Seats, racks: Racks) -> tuple[Clue, ...]:
    """A tile first seen after the next one was played gives no clue to its player."""
    clues = [clue(one, seats, racks) for one in line]
    first = min(range(len(clues)), key=lambda n: (not clues[n].timed, clues[n].time))
    for inwards in (range(len(clues) - 1, first, -1), range(first)):
        latest = inf
        for n in inwards:
            if clues[n].time > latest:
                undated = clue(line[n]._replace(stay=None), seats, racks)
                late = clues[n].since > latest
                clues[n] = (undated if late else clues[n])._replace(time=latest)
            latest = clues[n].time if clues[n].timed else latest
    return tuple(clues)


def log_honesty(state: GameState, playing: Playing) -> float:
    """The share of the deals of the unplayed tiles in which every pass was honest."""
    unplayed, share = state.unplayed.bit_count(), 1.0
    for held, lacking in zip(state.held, state.passed_on, strict=True):
        if barred := (lacking & state.unplayed).bit_count():
            share *= (1 - barred / unplayed) ** held + playing.false_pass
    return log(share)


@cache
def log_deals(unplayed: int, held: tuple[int, ...]) -> float:
    asleep = max(unplayed - sum(held), 0)
    return lgamma(unplayed + 1) - sum(lgamma(count + 1) for count in (*held, asleep))


def turns_after(history: History) -> Iterator[History]:
    """The history, and then with each pass that may follow. Their weights are not kept up."""
    weight, evidence, state, moves, start, stop, passes, *rest = history
    while True:
        yield History._make((weight, evidence, state, moves, start, stop, passes, *rest))
        if state.ending or not state.ends:
            return
        passes = (*passes, Pass(state.seats.index(state.turn), state.fitting))
        state, moves = state.after_pass(), (*moves, Move(state.turn, None))


def if_held(
    passes: Sequence[Pass], seat: int, tile: Tile, playing: Playing
) -> tuple[float, TileSet]:
    """The chance of the false passes that this tile proves, and what the seat's others rule out.

    One false pass accounts for all the tiles that fitted, so it is paid for only once.
    """
    own = [one.fitting for one in passes if one.seat == seat]
    honest = [fitting for fitting in own if not fitting & tile_bit(tile)]
    again = max(len(own) - len(honest) - 1, 0)
    return playing.false_pass * playing.false_again**again, reduce(or_, honest, 0)


def played(
    history: History, one: Clue, on_left: bool, playing: Playing, gain: float = 0
) -> History:
    """After the seat whose turn it is plays this tile, whose first half joins the line."""
    state, seat = history.state, history.state.seats.index(history.state.turn)
    may_hold = state.may_hold(state.turn)
    choices = 1 + (state.held[seat] - 1) * (may_hold & state.fitting).bit_count() / (
        may_hold.bit_count() + 1
    )
    gain += one.players[seat] - log(choices)
    passes, bit = history.passes, tile_bit(one.pips)
    if state.passed_on[seat] & bit:
        chance, lacking = if_held(passes, seat, one.pips, playing)
        gain += log(chance)
        passes = tuple(each for each in passes if each.seat != seat or not each.fitting & bit)
        passed_on = (*state.passed_on[:seat], lacking, *state.passed_on[seat + 1 :])
        state = state._replace(passed_on=passed_on)
    after = state.after(Play(one.pips, on_left), misplay=True)
    if after.unplayed == state.unplayed:  # a tile that is there twice leaves as many deals as ever
        gain -= log(state.unplayed.bit_count())
    end = state.ends[0 if on_left else 1] if state.ends else None
    move = Move(state.turn, one.pips, end, one.time if one.timed else None)
    evidence, moves = history.evidence + gain, (*history.moves, move)
    deals = log_deals(after.unplayed.bit_count(), after.held) + log_honesty(after, playing)
    deduced = history.deduced | bit * (one.players[seat] < playing.a_sign * spread(one))
    span = (history.start, history.stop)
    signs = history.signs + gain + log(choices)
    return History(evidence + deals, evidence, after, moves, *span, passes, deduced, signs)


def histories(clues: Sequence[Clue], rules: Rules, config: Tracking) -> list[History]:
    """Of the whole line, and of the line without its last few tiles, which may be leftovers.

    Where players draw, each is taken to hold all that they could have drawn. See `draws.py`.
    """
    beam, playing = [], config.playing
    directions = get_args(Direction) if len(rules.seats) > 2 else (rules.direction,)
    for n, one in enumerate(clues):
        earlier = sum(other.time <= one.since for other in clues)
        for seat, direction in product(rules.seats, directions) if earlier < 3 else ():
            state = GameState.dealt(rules.set, direction, seat, rules.seats, rules.draws)
            state = state._replace(held=tuple(held + state.pool for held in state.held), pool=0)
            dealt = History(0, 0, state, (), n, n + 1)
            cost = playing.other_direction * (direction != rules.direction)
            beam.append(played(dealt, one, False, playing, -playing.out_of_order * earlier - cost))
    found: list[History] = []
    # A heap that is pushed against the chain comes all at once, and may match by chance.
    latest = max((one.time for one in clues if one.timed), default=inf)
    at_once = sum(one.since > latest - config.search.shown_within for one in clues)
    left_off = max(config.search.most_left_off, at_once)
    for count in range(1, len(clues) + 1):
        beam = nlargest(config.search.history_beam, beam, key=attrgetter("weight"))
        beam = [one for one in beam if one.weight > beam[0].weight - config.search.history_reach]
        if not beam:  # somebody is out in each, so the tiles beyond were never played
            break
        found = [one for one in found if one.stop - one.start >= count - left_off]
        found += beam
        steps: list[_Step] = []
        least = -inf
        for history in beam:
            more = list(_next_steps(history, clues, playing, least))
            least = max([least, *(step.estimate - config.search.history_reach for step in more)])
            steps += more
        likeliest = nlargest(config.search.history_steps, steps, key=attrgetter("estimate"))
        beam = [_taken(step, clues, playing) for step in likeliest if step.estimate > least]
    return found


class _Step(NamedTuple):
    """A history with its next passes, and the tile that may follow them."""

    estimate: float
    history: History
    tile: int
    gain: float


def _next_steps(
    history: History, clues: Sequence[Clue], playing: Playing, least: float
) -> Iterator[_Step]:
    """Those whose estimate may be over `least`."""
    sides = [n for n in (history.start - 1, history.stop) if 0 <= n < len(clues)]
    gains = {n: _for_its_time(history, clues, n, playing) for n in sides}
    at_best = [
        max((gains[n][seat] + clues[n].players[seat] for n in sides), default=-inf)
        for seat in range(len(history.state.seats))
    ]
    weight, rest = history.weight, history.weight - log_honesty(history.state, playing)
    for turn in turns_after(history):
        state, seat = turn.state, turn.state.seats.index(turn.state.turn)
        if state.out or state.passes == len(state.seats):
            return
        weight = rest + log_honesty(state, playing) if state.passes else weight
        for n in sides:
            gain, barred = gains[n][seat], state.passed_on[seat] & tile_bit(clues[n].pips)
            estimate = (
                weight + gain + log(playing.false_pass) * bool(barred) + clues[n].players[seat]
            )
            if estimate > least:
                yield _Step(estimate, turn, n, gain)
        at_best[seat] = -inf
        if weight + max(at_best) <= least:  # a further pass only lowers the weight
            return


def _for_its_time(
    history: History, clues: Sequence[Clue], n: int, playing: Playing
) -> Sequence[float]:
    """Each seat's gain for playing this tile next, though others at the far end came earlier."""
    far = clues[history.stop :] if n < history.start else clues[: history.start][::-1]
    earlier = len(list(takewhile(lambda one: one.time <= clues[n].since, far)))
    if earlier < 2:
        return (-playing.out_of_order * earlier,) * len(history.state.seats)
    # It could have been misdated to any of those turns, and the arm seen then laid another tile.
    cost, one = playing.out_of_order + log(earlier), clues[n]
    if not any(other.since < one.time and one.since < other.time for other in far):
        cost += playing.misdated_alone
    return [-cost - arm for arm in one.players]


def _taken(step: _Step, clues: Sequence[Clue], playing: Playing) -> History:
    turn, one, on_left = step.history, clues[step.tile], step.tile < step.history.start
    wider = turn._replace(start=min(step.tile, turn.start), stop=max(step.tile + 1, turn.stop))
    return played(
        wider, one._replace(pips=flipped(one.pips)) if on_left else one, on_left, playing, step.gain
    )
