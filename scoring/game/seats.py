"""The seats, their pairs and the order of play."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

Seat = Literal["south", "east", "north", "west"]
# Over four play only where each counts their own leftovers, so no tile or move names the others.
AnySeat = Literal[Seat, "fifth", "sixth", "seventh", "eighth"]
Pair = Literal["us", "them"]
Side = Pair | AnySeat
Direction = Literal["right", "left"]

SEATS: tuple[Seat, ...] = ("south", "east", "north", "west")
ALL_SEATS: tuple[AnySeat, ...] = (*SEATS, "fifth", "sixth", "seventh", "eighth")
PAIRS: tuple[Pair, ...] = ("us", "them")


def seats_for(players: int) -> tuple[Seat, ...]:
    """Those of the four that so many players take, in the order of play to the right."""
    return SEATS[::2] if players == 2 else SEATS[:players]


def seat_after(
    seat: Seat, direction: Direction = "right", steps: int = 1, among: Sequence[Seat] = SEATS
) -> Seat:
    return among[(among.index(seat) + (steps if direction == "right" else -steps)) % len(among)]


def pair_of(seat: AnySeat) -> Pair:
    return PAIRS[ALL_SEATS.index(seat) % 2]


def seats_of(side: Side) -> tuple[Seat, ...]:
    """Among the four. `players_of` also knows the fifth to the eighth."""
    return tuple(seat for seat in SEATS if side in (seat, pair_of(seat)))


@cache
def players_of(side: Side) -> tuple[AnySeat, ...]:
    return seats_of(side) or tuple(seat for seat in ALL_SEATS if seat == side)
