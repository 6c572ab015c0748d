"""A table with its players round it, and the shots that their arms and tiles make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tranque.arrays import TablePoint
from tranque.datasets import groups
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.tiles import Tile, canonical

FRAMES_A_SECOND = 5
TOWARDS: dict[Seat, complex] = {seat: 1j * (-1j) ** n for n, seat in enumerate(SEATS)}


@dataclass(frozen=True)
class Arm:
    seat: Seat
    shoulder: TablePoint
    hand: TablePoint


@dataclass(frozen=True)
class Body:
    """A seated player. `lean` runs from 0, upright, to 1, over the table. `sway` is sideways."""

    seat: Seat
    chair: TablePoint
    lean: float = 0.0
    sway: float = 0.0


@dataclass(frozen=True)
class Shot:
    """One frame. `bump` is how far the camera has been knocked, in tile widths."""

    pieces: tuple[Piece, ...]
    arms: tuple[Arm, ...] = ()
    light: float = 1.0
    bump: TablePoint = 0
    heads: tuple[TablePoint, ...] = ()
    drinks: tuple[TablePoint, ...] = ()
    tint: tuple[float, float, float] = (1, 1, 1)
    shadow: TablePoint | None = None  # of somebody who stands by the table
    bodies: tuple[Body, ...] = ()
    blur: float = 0.0  # of a lens that is out of focus, in tile widths


@dataclass(frozen=True)
class Ambience:
    """What goes on all the time."""

    elbows: bool = False
    heads_and_drinks: bool = False
    dim_light: bool = False
    sway: bool = False


class Stage:
    """`rows` are the tiles on the table, in groups by any name. `edge` is the table's reach.

    The chairs that are not among `seats` are empty.
    """

    def __init__(
        self, rng: np.random.Generator, edge: float, ambience: Ambience, seats: Sequence[Seat]
    ) -> None:
        self.seats = seats
        self.shots: list[Shot] = []
        self.rows: dict[str, list[Piece]] = {"chain": []}
        self.edge, self.light, self.bump = edge, 1.0, 0j
        self._rng, self._ambience = rng, ambience
        self._handed = {seat: -1 if rng.random() < 0.8 else 1 for seat in SEATS}
        self._phases = rng.uniform(0, 7, 8)
        self._leaving: list[Arm] = []

    @property
    def seconds(self) -> float:
        return len(self.shots) / FRAMES_A_SECOND

    @property
    def pieces(self) -> list[Piece]:
        return [piece for row in self.rows.values() for piece in row]

    def take_up(self, tiles: Sequence[Tile]) -> None:
        taken = set(map(canonical, tiles))
        for name, row in self.rows.items():
            self.rows[name] = [piece for piece in row if canonical(piece.pips) not in taken]

    def at_seat(self, pieces: list[Piece], seat: Seat, from_edge: float) -> list[Piece]:
        before = complex(self._rng.uniform(-2, 2), self.edge - from_edge)
        turned = groups.moved(pieces, before, unit(self._rng.normal(0, 0.04)))
        return groups.moved(turned, 0, TOWARDS[seat] / 1j)

    def free_place(
        self, tile: Tile, near: TablePoint, spread: float, others: Sequence[Piece] = ()
    ) -> Piece:
        """At any angle, on no other tile."""
        taken = [*self.pieces, *others]
        while True:
            at = near + complex(*self._rng.normal(0, spread, 2))
            piece = Piece(tile, at, groups.any_heading(self._rng))
            on_the_table = max(abs(at.real), abs(at.imag)) < self.edge - 2.5
            if on_the_table and not any(overlap(piece, other, 0.15) for other in taken):
                return piece
            spread *= 1.04

    def arm(self, seat: Seat, hand: TablePoint, share: float = 1) -> Arm:
        shoulder = TOWARDS[seat] * complex(self.edge + 6, 6 * self._handed[seat])
        tremor = groups.any_point(self._rng, 0.25)
        return Arm(seat, shoulder, shoulder + (hand - shoulder) * share + tremor)

    def reach(self, seat: Seat, spot: TablePoint) -> None:
        self.shoot([self.arm(seat, spot, self._rng.uniform(0.5, 0.8))])
        arm = self.arm(seat, spot)
        for _ in range(self._rng.integers(1, 3)):
            self.shoot([arm])

    def withdraw(self, seat: Seat, spot: TablePoint, quickly: bool = False) -> None:
        """A quick player's arm is still leaving as the next one comes."""
        self.shoot([self.arm(seat, spot, self._rng.uniform(0.5, 0.95))])
        if quickly:
            self._leaving = [self.arm(seat, spot, 0.45)]
        self.wait(int(self._rng.integers(0, 2) if quickly else self._rng.integers(3, 6)))

    def hop(self) -> None:
        """A slam moves every lying tile a little."""
        rng = self._rng
        self.rows["chain"] = [
            replace(
                piece,
                centre=piece.centre + complex(*rng.normal(0, 0.035, 2)),
                heading=piece.heading * unit(rng.normal(0, 0.025)),
            )
            for piece in self.rows["chain"]
        ]

    def wait(self, frames: int) -> None:
        for _ in range(frames):
            self.shoot([])

    def shoot(self, arms: list[Arm]) -> None:
        arms, self._leaving = arms + self._leaving, []
        ambience, rng = self._ambience, self._rng
        slow = np.sin(self._phases + self.seconds * np.linspace(0.13, 0.5, 8))
        shot = Shot(tuple(self.pieces), (*arms, *self._resting(arms)), self.light, self.bump)
        if ambience.heads_and_drinks:
            # Each head leans in for about three seconds, two or three times a minute.
            waves = np.sin(self._phases[:4] + self.seconds * np.linspace(0.23, 0.35, 4))
            ways = [TOWARDS[seat] for seat in self.seats]
            leaning = zip(ways, waves.clip(0) ** 8, strict=False)
            heads = tuple(way * (self.edge + 11 - 11 * lean) for way, lean in leaning)
            corners = zip(ways, slow[4:], strict=False)
            drinks = tuple(
                way * (self.edge - 3) * (1 + 1j) for way, there in corners if there < 0.7
            )
            shot = replace(shot, heads=heads, drinks=drinks)
        if ambience.dim_light:
            red, green, blue = np.exp(rng.normal(0, 0.04, 3) + 0.08 * slow[5:])
            light, shadow = shot.light * (0.45 + 0.08 * slow[0]), complex(*slow[1:3]) * self.edge
            shot = replace(shot, light=light, tint=(red, green, blue), shadow=shadow)
        if ambience.sway:
            swing = np.sin(self._phases[:2] + self.seconds * np.array([2.3, 3.1]))
            shot = replace(shot, bump=shot.bump + 0.13 * complex(*swing))
        self.shots.append(shot)

    def _resting(self, busy: list[Arm]) -> list[Arm]:
        """Each hand that is not playing fidgets on the table's edge."""
        sides = [(seat, side) for seat in self.seats for side in (-1, 1)] * self._ambience.elbows
        playing = {(arm.seat, self._handed[arm.seat]) for arm in busy}
        return [
            Arm(
                seat,
                TOWARDS[seat] * complex(self.edge + 6, 6 * side),
                TOWARDS[seat] * complex(self.edge - 1.5, 9.5 * side) + fidget,
            )
            for (seat, side), phase in zip(sides, self._phases, strict=False)
            if (seat, side) not in playing
            for fidget in [0.8 * unit(phase + 2.5 * np.sin(phase + 0.6 * self.seconds) ** 3)]
        ]
