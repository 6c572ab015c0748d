"""What finished playouts pay: `scoring.game`'s counting, on arrays."""

from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, Mask
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.game.hand import Hand, hand_sum
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat


class Counted(NamedTuple):
    """`points` has a row for each of `rules.all_sides`. `winner` is such a row, or -1."""

    points: Array
    winner: Array
    tranque: Mask

    def lead(self, side: int) -> Array:
        """A side's points less all the others'."""
        return np.asarray(2 * self.points[side] - self.points.sum(axis=0))


def side_index(seat: Seat, rules: Rules) -> int:
    return rules.all_sides.index(rules.side_of(seat))


def count(playouts: Playouts, premio: int = 0) -> Counted:
    rules, sides = playouts.rules, len(playouts.rules.all_sides)
    tranque: Mask = playouts.held.min(axis=0) > 0
    winner = np.where(tranque, _tranque_winner(playouts), playouts.last % sides)
    won = winner == np.arange(sides)[:, None]
    by_side = playouts.pips.reshape(-1, sides, playouts.size).sum(axis=0)
    pips = (by_side if rules.count == "all" else by_side * ~won).sum(axis=0)
    (free, other), joined = playouts.ends, playouts.joined
    capicua = {
        "two-numbers": (free == other) & (free != joined),
        "or-double": free == other,
        "any-fit": (free == other) | (joined == other),
    }[rules.capicua_needs]
    chuchazo = (free == 0) & (joined == 0)
    # Few different results occur, so `hand_sum` itself prices each.
    results, which = np.unique(pips * 4 + (capicua * 2 + chuchazo) * ~tranque, return_inverse=True)
    hands = (
        Hand("us", one >> 2, "domino", bool(one & 2), bool(one & 1)) for one in results.tolist()
    )
    paid = np.array([sum(hand_sum(hand, rules, premio).values()) for hand in hands])[which]
    bonuses = playouts.bonuses.reshape(-1, sides, playouts.size).sum(axis=0)
    return Counted(won * paid + bonuses, winner, tranque)


def _tranque_winner(playouts: Playouts) -> Array:
    rules, pips, blocker = playouts.rules, playouts.pips, playouts.last
    sides, step = len(rules.all_sides), 1 if rules.direction == "right" else -1
    if rules.tranque == "duel" and rules.sides == "pairs":
        seats = np.arange(len(SEATS))[:, None]
        pips = pips * ((seats == blocker) | (seats == (blocker + step) % len(SEATS)))
    each = pips.reshape(-1, sides, playouts.size)
    counts = each.min(axis=0) if rules.tranque == "player" else each.sum(axis=0)
    level = counts == counts.min(axis=0)
    favoured = (
        playouts.opener if rules.tie == "opener" else blocker + step * (rules.tie != "blocker")
    )
    turns_away = (np.arange(sides)[:, None] - favoured) * step % sides
    winner = np.where(level, turns_away, sides).argmin(axis=0)
    return np.where((level.sum(axis=0) > 1) & (rules.tie == "nobody"), -1, winner)
