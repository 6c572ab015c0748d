"""Which way round a hand was played, whatever its rules say."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Direction, Seat
from tranque.scoring.game.state import Move
from tranque.scoring.match.events import Evidence

_LEAST_LEAD = 3  # turns. Two passes in a row that were not written down look like one turn back


def direction_of(seats: Sequence[Seat], among: Sequence[Seat] = SEATS) -> Direction | None:
    """From the seat of each move. None if too few turns say, and always for two players."""
    places = [among.index(seat) for seat in seats if seat in among]
    steps = Counter((b - a) % len(among) for a, b in pairwise(places))
    fewer, more = sorted((steps[1], steps[len(among) - 1]))
    if more < max(2 * fewer, fewer + _LEAST_LEAD):
        return None
    return "right" if steps[1] == more else "left"


def direction_in(evidence: Evidence | None, among: Sequence[Seat] = SEATS) -> Direction | None:
    return direction_of([move["seat"] for move in (evidence or {}).get("moves", ())], among)


def as_played(rules: Rules, moves: Sequence[Move]) -> Rules:
    direction = direction_of([move.seat for move in moves], rules.seats)
    return replace(rules, direction=direction or rules.direction)
