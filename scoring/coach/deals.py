"""Ways in which the unseen tiles can have been dealt, and how well each explains the play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array
from tranque.scoring.coach.history import Ends, Option, Turn, ends_now, played
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.coach.styles import SHARES, STYLES, UNIT, WHIMS, Style, alone
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.tiles import HAND_SIZE, Tile, full_set

ASLEEP = len(SEATS)  # the holder of a tile that was not dealt

# The weight of a tile with a player who passed on it. It is above 0, so that a record with a
# false pass still has deals.
_AGAINST_A_SURE_PASS, _AGAINST_AN_UNSURE_PASS = 1e-9, 0.3


class Likely(NamedTuple):
    """Deals at the present turn, each with a style for every seat. `worth` is in fair draws."""

    playouts: Playouts
    styles: Array  # seats x deals, indices into `STYLES`
    worth: float


def styles_for(rules: Rules) -> list[Style[int]]:
    return [style if rules.sides == "pairs" else alone(style) for style in STYLES]


def deal(
    rules: Rules,
    turns: Sequence[Turn],
    known: Mapping[Tile, Seat],
    size: int,
    random: np.random.Generator,
) -> Array:
    """Holders, as `Playouts` takes them. All deals that fit the passes are equally likely."""
    tiles, owners = full_set(rules.set), {**known, **played(turns)}
    holders = np.empty((len(tiles), size), np.int8)
    for tile, seat in owners.items():
        holders[tiles.index(tile)] = SEATS.index(seat)
    unseen = [tile for tile in tiles if tile not in owners]
    room = [HAND_SIZE[rules.set] - list(owners.values()).count(seat) for seat in SEATS]
    shape = tuple(one + 1 for one in room)
    # For each tile and each holder: the ways to deal it so and the later ones too, by room left.
    ways = np.zeros((len(unseen), ASLEEP + 1, *shape))
    later = np.zeros(shape)
    later[0, 0, 0, 0] = 1
    for here, tile in zip(ways[::-1], reversed(unseen), strict=True):
        here[ASLEEP] = later
        for n, seat in enumerate(SEATS):
            axes = (slice(None),) * n
            here[n][*axes, 1:] = later[*axes, :-1] * _weight(tile, seat, turns)
        later = here.sum(axis=0)
    bounds = ways.reshape(len(unseen), ASLEEP + 1, later.size).cumsum(axis=1)
    bounds = (bounds / np.maximum(bounds[:, -1:], np.finfo(float).tiny)).astype(np.float32)
    strides = np.array([*(stride // later.itemsize for stride in later.strides), 0])
    left = np.full(size, later.size - 1)
    for tile, bound in zip(unseen, bounds, strict=True):
        drawn = bound[:ASLEEP].take(left, axis=1) <= random.random(size, np.float32)
        holder = holders[tiles.index(tile)] = drawn.sum(axis=0, dtype=np.int8)
        left -= strides.take(holder)
    return holders


def _weight(tile: Tile, seat: Seat, turns: Sequence[Turn]) -> float:
    weight = 1.0
    for turn in turns:
        if not turn.option and turn.seat == seat and (tile[0] in turn.ends or tile[1] in turn.ends):
            weight = min(weight, _AGAINST_A_SURE_PASS if turn.sure else _AGAINST_AN_UNSURE_PASS)
    return weight


def likely_deals(
    rules: Rules,
    turns: Sequence[Turn],
    seat: Seat,
    tiles: Sequence[Tile],
    sizes: tuple[int, int],
    random: np.random.Generator,
) -> Likely:
    """Deal `sizes[0]` ways, and keep `sizes[1]` by how likely they make the others' plays."""
    drawn, kept = sizes if turns else (sizes[1], sizes[1])
    playouts = Playouts(rules, deal(rules, turns, dict.fromkeys(tiles, seat), drawn, random))
    styles = styles_for(rules)
    chances = np.empty((len(SEATS), len(styles), drawn), np.float32)
    chances[:] = np.array(SHARES)[:, None]
    for n, turn in enumerate(turns):
        ends, mover = ends_now(turns[:n]), SEATS.index(turn.seat)
        if (
            turn.option
            and turn.sure
            and turn.seat != seat
            and _was_chosen(turn.option, ends, rules)
        ):
            playouts.turn = mover
            chances[mover] *= [_chance(playouts, turn.option, style) for style in styles]
        playouts.follow(turn, turns[:n])
    weights = chances.sum(axis=1).prod(axis=0, dtype=float)
    weights /= weights.sum()
    evenly = (np.arange(kept) + random.random()) / kept
    columns = weights.cumsum().searchsorted(evenly).clip(max=drawn - 1)
    bounds = chances.take(columns, axis=2).cumsum(axis=1)
    chosen = (bounds[:, :-1] <= random.random((len(SEATS), 1, kept)) * bounds[:, -1:]).sum(axis=1)
    chosen[SEATS.index(seat)] = 0
    playouts.turn = SEATS.index(seat)
    return Likely(playouts.picked(columns), chosen, 1 / (1 / kept + weights @ weights))


def _was_chosen(option: Option, ends: Ends, rules: Rules) -> bool:
    """Not a misplay, nor an opening with the highest double, which the rules may have asked for."""
    return option.end in ends if ends else option.tile != (rules.set, rules.set)


def _chance(playouts: Playouts, option: Option, style: Style[int]) -> Array:
    """In each deal, the chance that a player of this style makes this play."""
    if option.end is None:
        scores, legal = playouts.opening_scores(style)
        made = full_set(playouts.rules.set).index(option.tile)
    else:
        scores, legal = (one.reshape(-1, playouts.size) for one in playouts.scores(style))
        made = option.free + (playouts.rules.set + 1) * int(playouts.ends[0, 0] != option.end)
    odds = np.exp(((scores - scores[made]) * legal) * np.float32(1 / UNIT))
    choices = np.maximum(legal.sum(axis=0, dtype=np.int16), 1)
    # Each play that is not legal has added 1.
    total = np.maximum(odds.sum(axis=0) - (len(legal) - choices), 1)
    return np.asarray((1 - WHIMS) / total + np.float32(WHIMS) / choices)
