"""What happens on the table in one simulated hand, frame by frame, from the deal to the shuffle."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from tranque.datasets import groups
from tranque.datasets.films.pool import nudged, places_in_a_rack, pushed_aside
from tranque.datasets.films.stage import FRAMES_A_SECOND, TOWARDS, Ambience, Shot, Stage
from tranque.datasets.games import Game, Turn
from tranque.datasets.pieces import Piece, overlap, unit
from tranque.datasets.tables import line_of_play
from tranque.scoring.game.seats import SEATS, Seat, seat_after
from tranque.scoring.game.tiles import Tile, canonical, full_set

__all__ = ["FRAMES_A_SECOND", "TIDY", "Screenplay", "Shot", "Untidiness", "table_reach"]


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
    last_tile_in_the_open: bool = False
    thrown_to_the_middle: bool = False
    raked_in: bool = False
    tossed_short: bool = False
    slams: bool = False
    quick: bool = False
    tiles_held: bool = False
    heads_and_drinks: bool = False
    dim_light: bool = False
    camera_sways: bool = False

    @staticmethod
    def at_random(rng: np.random.Generator, share: float = 0.25) -> "Untidiness":
        return Untidiness(*(bool(rng.random() < share) for _ in fields(Untidiness)))


TIDY = Untidiness()


def table_reach(highest: int) -> float:
    """From the middle of the table to its edge, in tile widths."""
    return 17.0 if highest == 6 else 19.0


class Screenplay:
    """`shots` is the film. `ended`, `revealed` and `shuffled` are seconds into it.

    `dealt` is when this hand's tiles were drawn. `played` has when each tile left its player's
    hand, and `tried` when one was held to the chain and taken back.
    `pool` has the tiles that were not dealt, as they first lay.
    `losers` are the seats that may push their tiles together, and `uncounted` may hide theirs.
    The game's seats are chairs, and the others stay empty.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        game: Game,
        untidiness: Untidiness = TIDY,
        losers: Sequence[Seat] = (),
        uncounted: Sequence[Seat] = (),
    ) -> None:
        self._rng, self._game, self._mess = rng, game, untidiness
        self.highest, mess = game.highest, untidiness
        self._seats = [seat for seat in SEATS if seat in game.dealt]
        ambience = Ambience(
            mess.elbows_on_the_table, mess.heads_and_drinks, mess.dim_light, mess.camera_sways
        )
        self._stage = stage = self._set_stage(ambience)
        self.shots, self.edge, self.dealt = stage.shots, stage.edge, 0.0
        self.played: dict[Tile, float] = {}
        self.tried: dict[Tile, float] = {}
        self._places = {canonical(piece.pips): piece for piece in self._line()}
        self._hands = {seat: list(game.dealt[seat]) for seat in self._seats}
        self._deal()
        self.pool = stage.rows["asleep"]
        self._racks = {seat: stage.rows.get(f"{seat} rack") for seat in self._seats}
        self._slack = groups.any_heading(rng) * rng.uniform(1, 2.5) * mess.chain_pushed
        stage.wait(5)
        self._play([move for move in game.moves if move.tile])
        self._draw_before(None)
        stage.wait(2)
        self._reveal(losers, uncounted)
        self.revealed = stage.seconds
        self._count()
        self.shuffled = stage.seconds
        self._shuffle()

    def _set_stage(self, ambience: Ambience) -> Stage:
        return Stage(self._rng, table_reach(self.highest), ambience, self._seats)

    def _line(self) -> list[Piece]:
        return line_of_play(self._rng, self._game.chain)[0]

    def _deal(self) -> None:
        stage = self._stage
        stage.rows["asleep"] = self._asleep()
        for seat in () if self._mess.tiles_held else self._seats:
            rack = groups.rack(self._rng, self._game.dealt[seat])
            stage.rows[f"{seat} rack"] = stage.at_seat(rack, seat, 1.6)

    def _think(self, move: Turn) -> None:
        """What happens between one tile and the next. Here, nothing does."""

    def _count(self) -> None:
        self._stage.wait(int(self._rng.integers(3, 12)))

    def _play(self, moves: list[Turn]) -> None:
        rng, mess, stage = self._rng, self._mess, self._stage
        pushed, mistaken, touched, bumped, dimmed = rng.integers(2, len(moves) - 1, 5)
        for turn, move in enumerate(moves):
            assert move.tile
            self._draw_before(move)
            self._think(move)
            if turn == pushed and mess.chain_pushed:
                stage.reach(move.seat, stage.rows["chain"][0].centre)
                stage.rows["chain"], self._slack = (
                    groups.moved(stage.rows["chain"], -self._slack),
                    0,
                )
                stage.withdraw(move.seat, stage.rows["chain"][0].centre)
            place = self._places[canonical(move.tile)].moved(self._slack)
            if turn == mistaken and mess.tile_taken_back:
                self._take_back(move.seat, place)
            if turn == touched and mess.touched_tile:
                self._show(move.seat, self._hands[move.seat][-1:], "touched")
            if turn == bumped and mess.camera_bumped:
                stage.bump = groups.any_heading(rng) * rng.uniform(0.3, 1.2)
            if turn == dimmed and mess.light_changes:
                stage.light = rng.uniform(0.5, 0.75)
            self._hands[move.seat].remove(canonical(move.tile))
            self._lay(move.seat, place)

    def _draw_before(self, move: Turn | None) -> None:
        """All the draws since the tile before. With no move, those after the last tile."""
        moves = self._game.moves
        until = moves.index(move) if move else len(moves)
        since = max((n + 1 for n in range(until) if moves[n].tile), default=0)
        for turn in moves[since : until + 1]:
            for tile in turn.drawn:
                self._draw(turn.seat, tile, keeps=not turn.tile or tile != canonical(turn.tile))

    def _draw(self, seat: Seat, tile: Tile, keeps: bool) -> None:
        """A tile that fits goes to the chain without a stop in the rack."""
        rng, stage, name = self._rng, self._stage, f"{seat} rack"
        at = next(one.centre for one in stage.rows["asleep"] if canonical(one.pips) == tile)
        stage.reach(seat, at)
        stage.take_up([tile])
        stage.rows["asleep"] = nudged(rng, stage.rows["asleep"], at)
        self._hands[seat].append(tile)
        home = TOWARDS[seat] * (stage.edge - 2)
        stage.shoot([stage.arm(seat, (at + home) / 2)])
        if keeps and (dealt := self._racks[seat]):
            row, places = stage.rows[name], places_in_a_rack(dealt, TOWARDS[seat])
            free = next(p for p in places if all(abs(p.centre - o.centre) > 0.8 for o in row))
            stage.rows[name], home = [*row, replace(free, pips=tile)], free.centre
        for _ in range(rng.integers(1, 3)):
            stage.shoot([stage.arm(seat, home)])
        stage.wait(int(rng.integers(0, 2 if self._mess.quick else 4)))

    def _lay(self, seat: Seat, place: Piece) -> None:
        rng, mess, stage = self._rng, self._mess, self._stage
        stage.take_up([place.pips])
        self.played.setdefault(canonical(place.pips), stage.seconds)
        if mess.last_tile_in_the_open and not self._hands[seat]:
            place = stage.free_place(place.pips, TOWARDS[seat] * 0.35 * stage.edge, 2.5)
        elif mess.tossed_short and stage.rows["chain"] and rng.random() < 0.3:
            short = stage.free_place(place.pips, place.centre + 2 * TOWARDS[seat], 0.7)
            self._put(seat, [short], "tossed")
            seat = max(self._seats, key=lambda one: (short.centre / TOWARDS[one]).real)
            stage.reach(seat, short.centre)
            stage.rows["tossed"] = []
        stage.reach(seat, place.centre)
        if mess.slams and (rng.random() < 1 / 3 or not self._hands[seat]):
            stage.hop()
        stage.rows["chain"] = [*stage.rows["chain"], place]
        self.ended = stage.seconds
        stage.withdraw(seat, place.centre, mess.quick)

    def _take_back(self, seat: Seat, place: Piece) -> None:
        stage, wrong = self._stage, self._hands[seat][0]
        before = dict(stage.rows)
        self.tried.setdefault(wrong, stage.seconds)
        self._put(seat, [replace(place, pips=wrong)], "mistake")
        stage.reach(seat, place.centre)
        stage.rows = before
        stage.withdraw(seat, place.centre)

    def _reveal(self, losers: Sequence[Seat], uncounted: Sequence[Seat]) -> None:
        hands, mess, stage = self._game.hands, self._mess, self._stage
        showing = [
            seat
            for seat in (seat_after(self._game.last.seat, steps=steps) for steps in (1, 2, 3, 4))
            if hands.get(seat) and not (mess.partner_hides and seat in uncounted)
        ]
        together = losers if mess.losers_heap and not mess.thrown_to_the_middle else ()
        for seat in showing:
            if mess.thrown_to_the_middle:
                self._throw(seat, hands[seat])
            elif seat in together[:1]:
                self._heap(seat, [tile for loser in together for tile in hands[loser]])
            elif seat not in together:
                self._show(seat, hands[seat], seat)
                if mess.shown_in_turn and seat != showing[-1] and not mess.raked_in:
                    stage.wait(2)
                    stage.rows[seat] = groups.face_down(stage.rows[seat])
        stage.wait(3 * mess.thrown_to_the_middle)
        if mess.raked_in and losers:
            self._rake(next(seat for seat in self._seats if seat not in losers), losers)

    def _show(self, seat: Seat, tiles: Sequence[Tile], name: str) -> None:
        self._stage.take_up(tiles)
        row = groups.rows(self._rng, tiles, 10, self._rng.uniform(0.03, 0.4))
        self._put(seat, self._stage.at_seat(row, seat, 4.0), name)

    def _throw(self, seat: Seat, tiles: Sequence[Tile]) -> None:
        """The arm stays by the rack, and the next player throws almost at once."""
        rng, stage = self._rng, self._stage
        rack, aim = (TOWARDS[seat] * stage.edge * share for share in (0.9, rng.uniform(0.25, 0.5)))
        stage.shoot([stage.arm(seat, rack)])
        stage.take_up(tiles)
        landed: list[Piece] = []
        for tile in tiles:
            landed.append(stage.free_place(tile, aim, 2.2, landed))
        stage.rows[seat] = [
            replace(one, centre=(one.centre + rack) / 2, heading=one.heading * unit(1), on_top=True)
            for one in landed
        ]
        stage.shoot([stage.arm(seat, (2 * rack + aim) / 3)])
        stage.rows[seat] = landed
        stage.wait(int(rng.integers(0, 3)))

    def _rake(self, winner: Seat, losers: Sequence[Seat]) -> None:
        stage = self._stage
        for row in filter(None, [stage.rows.get(seat) for seat in losers]):
            stage.reach(winner, row[0].centre)
            stage.take_up([piece.pips for piece in row])
            raked: list[Piece] = []
            for piece in row:
                near = TOWARDS[winner] * 0.7 * stage.edge
                raked.append(stage.free_place(piece.pips, near, 1.2, raked))
            stage.shoot([stage.arm(winner, raked[0].centre)])
            stage.rows["raked"] = stage.rows.get("raked", []) + raked
            stage.withdraw(winner, raked[0].centre)

    def _heap(self, seat: Seat, tiles: Sequence[Tile]) -> None:
        """Slid in from the seat's side, until it is near the chain or touches it."""
        stage = self._stage
        stage.take_up(tiles)
        outward = TOWARDS[seat] * unit(self._rng.uniform(-0.8, 0.8))
        heap = groups.moved(groups.heap(self._rng, tiles), outward * (stage.edge - 4))
        gap = 0.05 if self._mess.heap_by_the_chain else 1.5
        for _ in range(60):
            nearer = groups.moved(heap, -0.15 * outward)
            if any(overlap(piece, other, gap) for piece in nearer for other in stage.rows["chain"]):
                break
            heap = nearer
        while any(overlap(piece, other) for piece in heap for other in stage.pieces):
            heap = groups.moved(heap, 0.3j * outward)
        self._put(seat, heap, seat)

    def _put(self, seat: Seat, pieces: list[Piece], name: str) -> None:
        self._stage.take_up([piece.pips for piece in pieces])
        self._stage.reach(seat, pieces[0].centre)
        self._stage.rows[name] = pieces
        self._stage.withdraw(seat, pieces[0].centre)

    def _shuffle(self) -> None:
        self._mix((0.9, 0.5, 0.15, 0))

    def _mix(self, shares_face_up: Sequence[float]) -> None:
        rng, tiles, stage = self._rng, full_set(self.highest), self._stage
        for face_up in shares_face_up:
            scattered = groups.scatter(rng, tiles, stage.edge * 0.45)
            count = int(face_up * len(scattered))
            stage.rows = {"all": scattered[:count] + groups.face_down(scattered[count:])}
            for _ in range(3):
                stage.shoot([stage.arm(seat, groups.any_point(rng, 6)) for seat in self._seats[:2]])
            stage.wait(int(rng.integers(0, 4)))

    def _asleep(self) -> list[Piece]:
        if empty := [seat for seat in SEATS if seat not in self._seats]:
            way, chain = TOWARDS[empty[self._rng.integers(len(empty))]], [*self._places.values()]
            return pushed_aside(self._rng, self._game.pool, way, self.edge, chain)
        corner = (self._stage.edge - 3.2) * (1 - 1j)
        rows = groups.rows(self._rng, self._game.pool, 5, 0.04) if self._game.pool else []
        return groups.face_down(groups.moved(rows, corner))
