"""A stage with the players in view, filmed by a phone whose focus may hunt."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tranque.datasets import groups
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.stage import FRAMES_A_SECOND, TOWARDS, Ambience, Arm, Body, Stage
from tranque.scoring.game.seats import SEATS, Seat

_BETWEEN_LEANS = 60  # seconds, on average, for each player
_LONGEST_LEAN = 12
_BETWEEN_HUNTS = 14
_HUNT = (0.03, 0.07, 0.07, 0.03)  # blur in tile widths, frame by frame
_UPRIGHT_REACH = 20  # tile widths from the chair: to reach further, a player leans


class RoomStage(Stage):
    """The players in `raising` hold their tiles up in the hand that does not play."""

    def __init__(
        self,
        rng: np.random.Generator,
        edge: float,
        ambience: Ambience,
        seats: Sequence[Seat],
        habits: Habits,
    ) -> None:
        super().__init__(rng, edge, ambience, seats)
        self.raising: list[Seat] = []
        self._handed = {seat: 1 if habits.lefty and rng.random() < 0.5 else -1 for seat in SEATS}
        self._chairs = {
            seat: way * complex(edge + rng.uniform(6.5, 9), rng.uniform(-1.5, 1.5))
            for seat, way in TOWARDS.items()
        }
        self._leans = dict.fromkeys(SEATS, 0.0)
        self._spells = {seat: self._next_spell() for seat in SEATS}
        self._hunt_at = rng.exponential(_BETWEEN_HUNTS) if habits.hunt else math.inf
        self._exposure = 1.0

    def pause(self, seconds: float) -> None:
        self.wait(round(seconds * FRAMES_A_SECOND))

    def shoot(self, arms: list[Arm]) -> None:
        super().shoot(arms)
        shot, blur = self.shots[-1], self._focus()
        self.shots[-1] = replace(
            shot,
            arms=(*shot.arms, *self._holding_up()),
            bodies=tuple(self._body(seat, arms) for seat in self.seats),
            heads=(),
            light=shot.light * self._exposure,
            blur=blur,
        )

    def _next_spell(self) -> tuple[float, float, float]:
        """When a player will lean over the table, until when, and how far."""
        start = self.seconds + self._rng.exponential(_BETWEEN_LEANS)
        return start, start + self._rng.uniform(1, _LONGEST_LEAN), self._rng.uniform(0.3, 1)

    def _body(self, seat: Seat, arms: list[Arm]) -> Body:
        (start, end, lean), chair, now = self._spells[seat], self._chairs[seat], self.seconds
        if now > end:
            self._spells[seat] = self._next_spell()
        reaches = [
            (abs(arm.hand - chair) - _UPRIGHT_REACH) / 16 for arm in arms if arm.seat == seat
        ]
        wanted = min(max([lean if start <= now <= end else 0, *reaches]), 1)
        self._leans[seat] += 0.5 * (wanted - self._leans[seat])
        phase = float(self._phases[SEATS.index(seat)])
        sway = 0.7 * math.sin(phase + 0.5 * now) + 0.3 * math.sin(3 * phase + 1.3 * now)
        return Body(seat, chair, round(self._leans[seat], 2), round(sway, 2))

    def _holding_up(self) -> list[Arm]:
        arms = []
        for seat in self.raising:
            if row := self.rows.get(f"{seat} rack"):
                way, side = TOWARDS[seat], -self._handed[seat]
                end = max((piece.centre for piece in row), key=lambda at: side * (at / way).imag)
                hand = end + way * complex(-0.6, 1.2 * side) + groups.any_point(self._rng, 0.05)
                arms.append(Arm(seat, way * complex(self.edge + 6, 6 * side), hand))
        return arms

    def _focus(self) -> float:
        """The blur now. Each hunt ends at another exposure."""
        if self.seconds < self._hunt_at:
            return 0.0
        frame = int((self.seconds - self._hunt_at) * FRAMES_A_SECOND)
        if frame < len(_HUNT):
            return _HUNT[frame]
        self._hunt_at = self.seconds + self._rng.exponential(_BETWEEN_HUNTS)
        self._exposure = self._rng.uniform(0.75, 1.15)
        return 0.0
