"""The four seats, their pairs and the order of play."""

from typing import Literal

Seat = Literal["south", "east", "north", "west"]
Pair = Literal["us", "them"]
Side = Pair | Seat
Direction = Literal["right", "left"]

SEATS: tuple[Seat, ...] = ("south", "east", "north", "west")
PAIRS: tuple[Pair, ...] = ("us", "them")


def seat_after(seat: Seat, direction: Direction = "right", steps: int = 1) -> Seat:
    return SEATS[(SEATS.index(seat) + (steps if direction == "right" else -steps)) % 4]


def pair_of(seat: Seat) -> Pair:
    return PAIRS[SEATS.index(seat) % 2]


def seats_of(side: Side) -> tuple[Seat, ...]:
    return tuple(seat for seat in SEATS if side in (seat, pair_of(seat)))
