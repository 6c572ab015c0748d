"""Give each group of leftover tiles to its seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

import numpy as np
import rustworkx

from tranque.arrays import Array, Numbers
from tranque.scoring.game.seats import SEATS, Seat, seat_after
from tranque.scoring.messages import Doubt, Message, side_name
from tranque.vision.config.refine import HANDS
from tranque.vision.decode.line import line_of_tiles
from tranque.vision.reading import Reading
from tranque.vision.table.plane import Plane

# Where a tile is: in the chain at a known or an unknown place, in a hand, or in a common pool.
Place = Literal["chain", "played", "pool"] | Seat

_Guess = tuple[int, int, bool]  # the likeliest and the next, from the bottom, and if it is sure

SHORTEST_FINISHED_CHAIN = 7  # one player goes out while the others pass
_SEAT_BEARINGS = np.array([1j, 1, -1j, -1])  # from the bottom, to the right

_BETWEEN = Message(
    "between_seats",
    "Some tiles lie between {first} and {second}. Whose are they?",
    "Hay fichas entre {first} y {second}. ¿De quién son?",
)
BY_THE_CHAIN = Message(
    "by_the_chain",
    "Some tiles lie right by the chain. Were they played, or left over?",
    "Hay fichas pegadas a la cadena. ¿Se jugaron o sobraron?",
)
_SHORT_CHAIN = Message(
    "not_over",
    "These tiles look like a hand still in play, not like leftovers.",
    "Estas fichas parecen una mano en juego, no fichas sobrantes.",
)


@dataclass(frozen=True)
class Seating:
    places: tuple[Place, ...]  # one for each tile of the reading
    doubts: tuple[Doubt, ...] = ()
    between: Mapping[Doubt, tuple[Seat, Seat]] = field(default_factory=dict)  # of some `doubts`


def seat_tiles(
    reading: Reading,
    bottom: Seat = "south",
    among: Sequence[Seat] = SEATS,
    shortest: int = SHORTEST_FINISHED_CHAIN,
    branches: bool = False,
) -> Seating:
    """`bottom` is the seat at the photo's lower edge. Without a chain, all tiles are pooled."""
    if len(reading.links) < shortest:
        in_play = len(reading.links) >= HANDS.looks_like_play
        return Seating(tuple("pool" for _ in reading.tiles), (Doubt(_SHORT_CHAIN),) * in_play)
    plane = Plane(reading.tiles, reading.size)
    halves = plane(np.array([tile.halves for tile in reading.tiles])) @ [1, 1j]
    gaps = np.abs(halves[:, None, :, None] - halves[None, :, None, :]).min(axis=(2, 3))
    chain = [link.tile for link in reading.links]
    places: list[Place] = ["chain"] * len(reading.tiles)
    doubts, hands, between = [], [], {}
    for group in _groups(gaps, chain):
        if _continues_the_chain(reading, group, gaps[np.ix_(group, chain)], branches):
            for tile in group:
                places[tile] = "played"
        else:
            hands.append(group)
    middle = (_middle(halves[chain]) + plane(np.array(reading.size) / 2) @ [1, 1j]) / 2
    spots = np.array([halves[group].mean() for group in hands])
    guesses = _seats(spots, middle)
    guesses = guesses if len(among) == len(SEATS) else _among_fewer(guesses, len(among))
    for group, (best, second, sure) in zip(hands, guesses, strict=True):
        seat, neighbour = (seat_after(bottom, steps=steps, among=among) for steps in (best, second))
        for tile in group:
            places[tile] = seat
        at = reading.tiles[group[0]].centre
        if gaps[np.ix_(group, chain)].min() < HANDS.against_the_chain:
            doubts.append(Doubt(BY_THE_CHAIN, at))
        elif not sure:
            doubts.append(Doubt(_BETWEEN(first=side_name(seat), second=side_name(neighbour)), at))
            between[doubts[-1]] = (seat, neighbour)
    if "played" in places:
        doubts.append(Doubt(BY_THE_CHAIN, reading.tiles[places.index("played")].centre))
    return Seating(tuple(places), tuple(doubts), between)


def _groups(gaps: Numbers, chain: list[int]) -> list[list[int]]:
    graph = rustworkx.PyGraph.from_adjacency_matrix((gaps < HANDS.same_group).astype(float))
    graph.remove_nodes_from(chain)
    return sorted(sorted(group) for group in rustworkx.connected_components(graph))


def _continues_the_chain(reading: Reading, group: list[int], gaps: Numbers, branches: bool) -> bool:
    """Whether a group is part of the chain: cut off by a missed or covered tile, or a branch."""
    if branches and gaps.min() < HANDS.against_the_chain:
        return True
    if gaps[:, [0, -1]].min() > HANDS.a_missed_tile_away:
        return False
    return 2 * len(line_of_tiles([reading.tiles[index] for index in group])) > len(group)


def _middle(points: Array) -> complex:
    return complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def _among_fewer(chairs: list[_Guess], players: int) -> list[_Guess]:
    """From each group's chair to its player. Any chair but the bottom one may be empty.

    A group is sure if all the ways for them to sit that fit the chairs give it to one player.
    """
    ways = [(0, *others) for others in combinations(range(1, len(SEATS)), players - 1)]

    def owners(taken: Sequence[int], group: int) -> set[int]:
        return {way.index(taken[group]) for way in ways if set(taken) <= set(way)}

    likeliest = [best for best, _, _ in chairs]
    # Each group that lies between two chairs is also tried at the other one.
    others = [
        [*likeliest[:n], second, *likeliest[n + 1 :]]
        for n, (_, second, sure) in enumerate(chairs)
        if not sure
    ]
    guesses = []
    for group, chair in enumerate(likeliest):
        fitting = owners(likeliest, group)
        possible = fitting.union(*(owners(taken, group) for taken in others))
        best = min(fitting or possible or {min(chair, players - 1)})
        second = min(possible - {best}, default=(best + 1) % players)
        guesses.append((best, second, bool(fitting) and len(possible) == 1))
    return guesses


def _seats(spots: Array, middle: complex) -> list[_Guess]:
    """Each group's chair. The table's centre is not known, so each near `middle` has a vote."""
    if not len(spots):
        return []
    steps = np.linspace(-2.5, 2.5, 21)
    shifts = (steps[:, None] + 1j * steps).ravel()
    centres = middle + shifts * HANDS.centre_spread * np.abs(spots - middle).mean()
    angles = np.abs(np.angle((spots - centres[:, None])[..., None] / _SEAT_BEARINGS, deg=True))
    fits = np.exp(-((angles / HANDS.seat_spread) ** 2) / 2)
    votes = np.exp(-(np.abs(shifts) ** 2) / 2) * (fits.sum(axis=2) + 0.02).prod(axis=1)
    chances = np.tensordot(votes / votes.sum(), fits / fits.sum(axis=2, keepdims=True), 1)
    off_seat = angles[votes.argmax()].min(axis=1)
    return [
        (
            int(order[0]),
            int(order[1]),
            bool(chance.max() > HANDS.sure_of_seat and angle < HANDS.between_seats),
        )
        for chance, order, angle in zip(chances, np.argsort(-chances), off_seat, strict=True)
    ]
