"""One hand as people play it in a room: at their own pace, and with their own tiles in view."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tranque.arrays import TablePoint
from tranque.datasets import groups
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.holding import Hold, any_hold, held_row
from tranque.datasets.films.layout import grown_line
from tranque.datasets.films.room_stage import RoomStage
from tranque.datasets.films.screenplay import TIDY, Screenplay, Untidiness, table_reach
from tranque.datasets.films.stage import TOWARDS, Ambience
from tranque.datasets.games import Game, Turn, shuffled_set
from tranque.datasets.pieces import Piece, Pose, overlap
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.tiles import Tile, canonical, is_double

_RACK_FROM_THE_EDGE = 2.0
_CHAIN_FROM_THE_EDGE = 7.5
_FAR = 3  # tile widths past the table's middle: a place further off may be relayed
_EACH_TURN = 0.12  # the chance of a hover, and of a pointing finger


class RoomScreenplay(Screenplay):
    """`ledges` has both ends of each wooden rack."""

    _stage: RoomStage

    def __init__(
        self,
        rng: np.random.Generator,
        game: Game,
        habits: Habits,
        untidiness: Untidiness = TIDY,
        losers: Sequence[Seat] = (),
        uncounted: Sequence[Seat] = (),
    ) -> None:
        self.ledges: list[tuple[TablePoint, TablePoint]] = []
        self._habits = habits
        self._holds = {seat: any_hold(rng, habits) for seat in SEATS if seat in game.dealt}
        # The seconds that each player thinks for. Laying a tile takes two more.
        self._paces = {seat: rng.uniform(0.5, 5) if habits.pace else 0.5 for seat in SEATS}
        self._spilt_at = int(rng.integers(2, 10)) if habits.spill else -1
        self._unbent: tuple[Seat, Piece, Piece] | None = None
        super().__init__(rng, game, untidiness, losers, uncounted)

    def _set_stage(self, ambience: Ambience) -> RoomStage:
        edge = table_reach(self.highest) + self._rng.uniform(0, 2)
        return RoomStage(self._rng, edge, ambience, self._seats, self._habits)

    def _anybody(self) -> Seat:
        return self._seats[self._rng.integers(len(self._seats))]

    def _line(self) -> list[Piece]:
        reach = self.edge - _CHAIN_FROM_THE_EDGE
        return grown_line(self._rng, self._game, reach, self._habits.loose)

    def _deal(self) -> None:
        rng, stage, dealt = self._rng, self._stage, self._game.dealt
        racks = {
            seat: stage.at_seat(held_row(rng, dealt[seat], hold), seat, _RACK_FROM_THE_EDGE)
            for seat, hold in self._holds.items()
            if not self._mess.tiles_held
        }
        stage.raising = [seat for seat in racks if self._holds[seat] is Hold.RAISED]
        racked = (row for seat, row in racks.items() if self._holds[seat] is Hold.RACKED)
        self.ledges = [(row[0].centre, row[-1].centre) for row in racked]
        if self._habits.redeal:
            self._misdeal(racks)
        self.dealt, stage.rows = stage.seconds, {"chain": [], "asleep": self._asleep()}
        stage.wait(5)
        for index in rng.permutation(len(racks)):
            seat = self._seats[index]
            stage.shoot([stage.arm(seat, racks[seat][0].centre)])
            stage.rows[f"{seat} rack"] = racks[seat]
        stage.pause(rng.uniform(0.5, 3))

    def _misdeal(self, racks: dict[Seat, list[Piece]]) -> None:
        """Another deal, in which one player shows five doubles."""
        rng, stage = self._rng, self._stage
        tiles, unlucky = shuffled_set(rng, self.highest), self._anybody()
        doubles = [tile for tile in tiles if is_double(tile)][:5]
        rest = iter([tile for tile in tiles if tile not in doubles])
        for seat, row in racks.items():
            first = doubles if seat == unlucky else []
            drawn = [*first, *(next(rest) for _ in row[len(first) :])]
            stage.rows[f"{seat} rack"] = [
                replace(piece, pips=tile) for piece, tile in zip(row, drawn, strict=True)
            ]
        stage.pause(2)
        self._show(unlucky, doubles, "doubles")
        stage.pause(rng.uniform(1, 3))
        self._mix((0.15, 0))

    def _think(self, move: Turn) -> None:
        rng, habits, stage, moves = self._rng, self._habits, self._stage, self._game.moves
        turn = moves.index(move)
        since = max((n + 1 for n in range(turn) if moves[n].tile), default=0)
        self._swing()
        for passing in moves[since:turn]:
            self._pass(passing.seat)
        if habits.point and len(stage.rows["chain"]) > 4 and rng.random() < _EACH_TURN:
            self._point(self._anybody())
        if len(self.played) == self._spilt_at:
            self._spill(self._anybody())
        self._fiddle(self._anybody())
        if not self._mess.quick or habits.pace:
            stage.pause(min(self._paces[move.seat] * rng.lognormal(-0.2, 0.6), 7))
        assert move.tile
        chosen = canonical(move.tile)
        others = [tile for tile in self._hands[move.seat] if tile != chosen]
        if habits.hover and others and turn and rng.random() < _EACH_TURN:
            self._hover(move.seat, others[0], self._places[chosen])

    def _pass(self, seat: Seat) -> None:
        """Half of the passes are knocked on the table, and the others only said."""
        rng, stage = self._rng, self._stage
        stage.pause(rng.uniform(0.4, 1.5) + self._paces[seat] * rng.uniform(0, 0.6))
        for _ in range(3 * (rng.random() < 0.5)):
            stage.shoot([stage.arm(seat, TOWARDS[seat] * (stage.edge - 5))])

    def _point(self, seat: Seat) -> None:
        stage = self._stage
        laid = {canonical(piece.pips): piece for piece in stage.rows["chain"]}
        along = [laid[tile].centre for tile in self._places if tile in laid]
        start = int(self._rng.integers(len(along) - 3))
        stage.reach(seat, along[start])
        for at in along[start + 1 : start + 10]:
            stage.shoot([stage.arm(seat, at)])
        stage.withdraw(seat, at)

    def _spill(self, seat: Seat) -> None:
        rng, stage, before = self._rng, self._stage, dict(self._stage.rows)
        tile = self._hands[seat][rng.integers(len(self._hands[seat]))]
        stage.take_up([tile])
        fallen = stage.free_place(tile, TOWARDS[seat] * (stage.edge - 4.5), 1)
        stage.rows["spilt"] = [fallen]
        stage.pause(rng.uniform(0.6, 2.5))
        stage.reach(seat, fallen.centre)
        stage.rows = before
        stage.withdraw(seat, fallen.centre)

    def _fiddle(self, seat: Seat) -> None:
        """A raised row drifts, and a tile that lies face down is stood up to be looked at."""
        rng, stage, name = self._rng, self._stage, f"{seat} rack"
        if not (row := stage.rows.get(name)):
            return
        if self._holds[seat] is Hold.RAISED:
            middle = sum(piece.centre for piece in row) / len(row) / TOWARDS[seat]
            home = complex(stage.edge - _RACK_FROM_THE_EDGE - middle.real, -0.2 * middle.imag)
            stage.rows[name] = groups.moved(row, TOWARDS[seat] * home + groups.any_point(rng, 0.6))
        elif self._holds[seat] is Hold.FLAT and rng.random() < 0.5:
            peeked = row[rng.integers(len(row))]
            stage.rows[name] = [replace(p, pose=Pose.ON_END) if p is peeked else p for p in row]
            for _ in range(rng.integers(2, 6)):
                stage.shoot([stage.arm(seat, peeked.centre + TOWARDS[seat] * 1.5j)])
            stage.rows[name] = row

    def _hover(self, seat: Seat, tile: Tile, place: Piece) -> None:
        stage, before = self._stage, dict(self._stage.rows)
        self.tried.setdefault(tile, stage.seconds)
        stage.take_up([tile])
        at = place.centre + self._slack + groups.any_point(self._rng, 0.4)
        stage.reach(seat, at)
        stage.rows["tried"] = [Piece(tile, at, place.heading, on_top=True)]
        arm = stage.arm(seat, at + 2.2 * TOWARDS[seat])
        for _ in range(self._rng.integers(3, 8)):
            stage.shoot([arm])
        stage.rows = before
        stage.withdraw(seat, at)

    def _lay(self, seat: Seat, place: Piece) -> None:
        rng, stage, tile = self._rng, self._stage, canonical(place.pips)
        for piece in stage.rows.get(f"{seat} rack", []):
            if canonical(piece.pips) == tile:
                stage.shoot([stage.arm(seat, piece.centre)])
        self.played[tile] = stage.seconds
        slammed = self._mess.last_tile_in_the_open and not self._hands[seat]
        far = (place.centre / TOWARDS[seat]).real < -_FAR
        if self._habits.relay and far and not slammed and rng.random() < 0.6:
            self._relay(seat, place)
            return
        last = len(self.played) == len(self._places)
        straight = None if last or not self._habits.bend else self._straightened(place)
        super()._lay(seat, straight or place)
        self._unbent = (seat, straight, place) if straight else None

    def _relay(self, seat: Seat, place: Piece) -> None:
        stage = self._stage
        stage.take_up([place.pips])
        home = stage.free_place(place.pips, TOWARDS[seat] * (stage.edge - 7), 1.5)
        stage.reach(seat, home.centre)
        stage.rows["relayed"] = [home]
        stage.withdraw(seat, home.centre, quickly=self._rng.random() < 0.4)
        carrier = max(self._seats, key=lambda one: (place.centre / TOWARDS[one]).real)
        stage.reach(carrier, home.centre)
        stage.rows["relayed"] = []
        stage.reach(carrier, place.centre)
        stage.rows["chain"] = [*stage.rows["chain"], place]
        self.ended = stage.seconds
        stage.withdraw(carrier, place.centre, self._mess.quick)

    def _straightened(self, place: Piece) -> Piece | None:
        """A corner tile as it would lie if the chain ran straight on."""
        chain = self._stage.rows["chain"]
        if len(chain) < 2 or is_double(place.pips):
            return None
        before = min(chain, key=lambda piece: abs(piece.halves[1] - place.halves[0]))
        if is_double(before.pips) or abs((place.heading / before.heading).real) > 0.5:
            return None
        straight = Piece(place.pips, before.centre + 2.05 * before.heading, before.heading)
        return None if any(overlap(straight, other) for other in self._stage.pieces) else straight

    def _swing(self) -> None:
        if self._unbent:
            (seat, straight, place), self._unbent = self._unbent, None
            self._stage.pause(self._rng.uniform(0, 1))
            self._stage.reach(seat, straight.centre)
            self._stage.take_up([place.pips])
            self._stage.rows["chain"] = [*self._stage.rows["chain"], place]
            self._stage.withdraw(seat, place.centre)

    def _reveal(self, losers: Sequence[Seat], uncounted: Sequence[Seat]) -> None:
        """It takes the players a moment to see that the game is blocked."""
        blocked = all(self._game.hands.values())
        self._stage.pause(self._rng.uniform(0.5, 4) if blocked else self._rng.uniform(0, 1.5))
        super()._reveal(losers, uncounted)

    def _count(self) -> None:
        rng, habits, stage = self._rng, self._habits, self._stage
        stage.pause(rng.uniform(0, 0.5) if habits.brief else rng.uniform(1.2, 3.5))
        if habits.sleepers and (asleep := stage.rows["asleep"]):
            seat = self._seats[rng.integers(1, 3) % len(self._seats)]
            self._put(seat, [replace(piece, pose=Pose.FACE_UP) for piece in asleep], "asleep")
            stage.pause(rng.uniform(1, 3))
        for piece in stage.rows["chain"][-int(rng.integers(2, 5)) :][::-1] if habits.argue else ():
            seat = self._anybody()
            stage.reach(seat, piece.centre)
            pulled = stage.free_place(piece.pips, piece.centre + 3 * TOWARDS[seat], 1)
            self._put(seat, [pulled], f"pulled {piece.pips}")

    def _shuffle(self) -> None:
        self._mix((1, 1, 0.8, 0.4, 0) if self._habits.brief else (0.6, 0.15, 0, 0))
        self._stage.pause(2)
