"""What happens on the table in one simulated hand, frame by frame, from the deal to the shuffle."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from tranque.datasets import groups
from tranque.datasets.games import Game, Move
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.datasets.tables import line_of_play
from tranque.scoring.seats import SEATS, Seat, seat_after
from tranque.scoring.tiles import Tile, canonical, full_set

FRAMES_A_SECOND = 5
_TOWARDS: dict[Seat, complex] = {seat: 1j * (-1j) ** n for n, seat in enumerate(SEATS)}


@dataclass(frozen=True)
class Arm:
    seat: Seat
    shoulder: complex
    hand: complex


@dataclass(frozen=True)
class Shot:
    """One frame. `bump` is how far the camera has been knocked, in tile widths."""

    pieces: tuple[Piece, ...]
    arms: tuple[Arm, ...] = ()
    light: float = 1.0
    bump: complex = 0


@dataclass(frozen=True)
class Untidiness:
    chain_pushed: bool = False
    tile_taken_back: bool = False
    touched_tile: bool = False
    camera_bumped: bool = False
    light_changes: bool = False
    elbows_on_the_table: bool = False
    partner_hides: bool = False
    losers_heap: bool = False
    heap_by_the_chain: bool = False
    shown_in_turn: bool = False  # each hand is turned down again before the next is shown

    @staticmethod
    def at_random(rng: np.random.Generator) -> "Untidiness":
        return Untidiness(*(bool(rng.random() < 0.25) for _ in fields(Untidiness)))


TIDY = Untidiness()


def table_reach(highest: int) -> float:
    """From the middle of the table to its edge, in tile widths."""
    return 17.0 if highest == 6 else 19.0


class Screenplay:
    """`shots` is the film. `ended`, `revealed` and `shuffled` are seconds into it.

    `losers` are the seats that may push their tiles together, and `uncounted` may hide theirs.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        game: Game,
        untidiness: Untidiness = TIDY,
        losers: Sequence[Seat] = (),
        uncounted: Sequence[Seat] = (),
    ) -> None:
        self.shots: list[Shot] = []
        self._rng, self._game, self._mess = rng, game, untidiness
        self._highest = 9 if game.asleep else 6
        self._edge = table_reach(self._highest)
        line = line_of_play(rng, game.chain)[0]
        self._places = {canonical(piece.pips): piece for piece in line}
        self._chain: list[Piece] = []
        self._loose: dict[str, list[Piece]] = {"asleep": self._asleep()}
        self._racks = {
            seat: self._at_seat(groups.rack(rng, game.dealt[seat]), seat, 1.6) for seat in SEATS
        }
        self._slack = groups.any_heading(rng) * rng.uniform(1, 2.5) * untidiness.chain_pushed
        self._light, self._bump = 1.0, 0j
        self._wait(5)
        self._play([move for move in game.moves if move.tile])
        self.ended = self._seconds - 1
        self._reveal(losers, uncounted)
        self.revealed = self._seconds
        self._wait(int(rng.integers(3, 12)))
        self.shuffled = self._seconds
        self._shuffle()

    @property
    def _seconds(self) -> float:
        return len(self.shots) / FRAMES_A_SECOND

    def _play(self, moves: list[Move]) -> None:
        rng, mess = self._rng, self._mess
        pushed, mistaken, touched, bumped, dimmed = rng.integers(2, len(moves) - 1, 5)
        for turn, move in enumerate(moves):
            assert move.tile
            place = self._places[canonical(move.tile)]
            if turn == pushed and mess.chain_pushed:
                self._reach(move.seat, self._chain[0].centre)
                self._chain, self._slack = groups.moved(self._chain, -self._slack), 0
                self._withdraw(move.seat, self._chain[0].centre)
            if turn == mistaken and mess.tile_taken_back:
                self._take_back(move.seat, place.moved(self._slack))
            if turn == touched and mess.touched_tile:
                self._show(move.seat, [self._racks[move.seat][-1].pips], "touched")
            if turn == bumped and mess.camera_bumped:
                self._bump = groups.any_heading(rng) * rng.uniform(0.3, 1.2)
            if turn == dimmed and mess.light_changes:
                self._light = rng.uniform(0.5, 0.75)
            self._take_up([move.tile])
            self._reach(move.seat, place.centre + self._slack)
            self._chain.append(place.moved(self._slack))
            self._withdraw(move.seat, place.centre + self._slack)

    def _take_back(self, seat: Seat, place: Piece) -> None:
        if self._racks[seat]:
            self._reach(seat, place.centre)
            self._chain.append(replace(place, pips=self._racks[seat][0].pips))
            self._withdraw(seat, place.centre)
            self._reach(seat, place.centre)
            self._chain.pop()
            self._withdraw(seat, place.centre)

    def _reveal(self, losers: Sequence[Seat], uncounted: Sequence[Seat]) -> None:
        hands, mess = self._game.hands, self._mess
        together = losers if mess.losers_heap else ()
        showing = [
            seat
            for seat in (seat_after(self._game.last.seat, steps=steps) for steps in (1, 2, 3, 4))
            if hands[seat] and not (mess.partner_hides and seat in uncounted)
        ]
        for seat in showing:
            if seat in together[:1]:
                self._heap(seat, [tile for loser in together for tile in hands[loser]])
            elif seat not in together:
                self._show(seat, hands[seat], seat)
                if mess.shown_in_turn and seat != showing[-1]:
                    self._wait(2)
                    self._loose[seat] = groups.face_down(self._loose[seat])

    def _show(self, seat: Seat, tiles: Sequence[Tile], name: str) -> None:
        row = groups.rows(self._rng, tiles, 10, self._rng.uniform(0.03, 0.4))
        self._put(seat, self._at_seat(row, seat, 4.0), name)

    def _heap(self, seat: Seat, tiles: Sequence[Tile]) -> None:
        """Slid in from the seat's side, until it is near the chain or touches it."""
        outward = _TOWARDS[seat] * unit(self._rng.uniform(-0.8, 0.8))
        heap = groups.moved(groups.heap(self._rng, tiles), outward * (self._edge - 4))
        gap = 0.05 if self._mess.heap_by_the_chain else 1.5
        others = self._chain + [piece for row in self._loose.values() for piece in row]
        for _ in range(60):
            nearer = groups.moved(heap, -0.15 * outward)
            if any(overlap(piece, other, gap) for piece in nearer for other in self._chain):
                break
            heap = nearer
        while any(overlap(piece, other) for piece in heap for other in others):
            heap = groups.moved(heap, 0.3j * outward)
        self._put(seat, heap, seat)

    def _put(self, seat: Seat, pieces: list[Piece], name: str) -> None:
        self._reach(seat, pieces[0].centre)
        self._take_up([piece.pips for piece in pieces])
        self._loose[name] = pieces
        self._withdraw(seat, pieces[0].centre)

    def _take_up(self, tiles: Sequence[Tile]) -> None:
        taken = set(map(canonical, tiles))
        for row in (*self._racks.values(), *self._loose.values()):
            row[:] = [piece for piece in row if canonical(piece.pips) not in taken]

    def _shuffle(self) -> None:
        rng, tiles = self._rng, full_set(self._highest)
        self._racks, self._loose = {seat: [] for seat in SEATS}, {}
        for face_up in (0.9, 0.5, 0.15, 0):
            scattered = groups.scatter(rng, tiles, self._edge * 0.45)
            count = int(face_up * len(scattered))
            self._chain = scattered[:count] + groups.face_down(scattered[count:])
            for _ in range(3):
                self._shoot([self._arm(seat, groups.any_point(rng, 6)) for seat in SEATS[:2]])
            self._wait(int(rng.integers(0, 4)))

    def _asleep(self) -> list[Piece]:
        corner = (self._edge - 3.2) * (1 - 1j)
        rows = groups.rows(self._rng, self._game.asleep, 5, 0.04) if self._game.asleep else []
        return groups.face_down(groups.moved(rows, corner))

    def _at_seat(self, pieces: list[Piece], seat: Seat, from_edge: float) -> list[Piece]:
        before = complex(self._rng.uniform(-2, 2), self._edge - from_edge)
        turned = groups.moved(pieces, before, unit(self._rng.normal(0, 0.04)))
        return groups.moved(turned, 0, _TOWARDS[seat] / 1j)

    def _arm(self, seat: Seat, hand: complex, share: float = 1) -> Arm:
        shoulder = _TOWARDS[seat] * complex(self._edge + 5, -4)
        tremor = groups.any_point(self._rng, 0.25)
        return Arm(seat, shoulder, shoulder + (hand - shoulder) * share + tremor)

    def _reach(self, seat: Seat, spot: complex) -> None:
        self._shoot([self._arm(seat, spot, self._rng.uniform(0.5, 0.8))])
        arm = self._arm(seat, spot)
        for _ in range(self._rng.integers(1, 3)):
            self._shoot([arm])

    def _withdraw(self, seat: Seat, spot: complex) -> None:
        self._shoot([self._arm(seat, spot, self._rng.uniform(0.5, 0.95))])
        self._wait(int(self._rng.integers(3, 6)))

    def _wait(self, frames: int) -> None:
        for _ in range(frames):
            self._shoot([])

    def _shoot(self, arms: list[Arm]) -> None:
        if self._mess.elbows_on_the_table:
            arms = arms + [
                Arm(seat, way * complex(self._edge + 5, 7), way * complex(self._edge - 2, 9) + sway)
                for seat, way in _TOWARDS.items()
                for sway in [groups.any_point(self._rng, 0.3)]
            ]
        rows = (self._chain, *self._racks.values(), *self._loose.values())
        pieces = tuple(piece for row in rows for piece in row)
        self.shots.append(Shot(pieces, tuple(arms), self._light, self._bump))
