"""The passes that earn a bonus. Nobody sees a pass: it shows in who plays next."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from tranque.models.crops import Array
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat, seat_after
from tranque.scoring.tiles import is_double
from tranque.vision.live.events import Passed
from tranque.vision.live.tracks import Track
from tranque.vision.live.turns import successions

_SURE = 0.95
_WORTH_ASKING = 0.4


def paid_passes(
    time: float, moves: Sequence[Track], second: int, rules: Rules, bottom: Seat
) -> Iterator[Passed]:
    """The bonuses that were earned between move number `second` and the one before it."""
    chances = successions(moves, second, rules.direction)
    step = 1 if rules.direction == "right" else -1
    by_passes = np.array([np.roll(chances, -step * (n + 1), axis=1).diagonal() for n in range(4)])
    opening = by_passes[1:2] if rules.opening_pass_needs_partner else by_passes[1:]
    opens = second == 1 and (rules.opening_pass_after == "any" or is_double(moves[0].pips))
    paid: dict[Literal["opening", "all"], Array] = {
        "opening": opening.sum(axis=0) * bool(opens and rules.opening_pass),
        "all": by_passes[3] * bool(rules.all_pass),
    }
    for kind, sides in paid.items():
        if sides.max() > _WORTH_ASKING:
            seat = seat_after(bottom, steps=int(sides.argmax()))
            yield Passed(time, kind, seat, bool(sides.max() > _SURE), moves[second - 1].placed_at)
