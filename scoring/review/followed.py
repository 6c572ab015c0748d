"""A finished hand whose moves are known: its chain, its result, and who had which tile."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat, seat_after
from tranque.scoring.game.state import Move, chairs_in
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.scoring.match.direction import as_played

Chain = tuple[Tile, ...]


@dataclass(frozen=True)
class FollowedHand:
    """A seat that is not in `hands` did not show its tiles. `pooled` are of no known seat.

    `unseen` tiles, played or held, were worked out from the others and may be guesses.
    """

    moves: Sequence[Move]
    hands: Mapping[Seat, Sequence[Tile]]
    pooled: Sequence[Tile] = ()
    unseen: frozenset[Tile] = frozenset()

    @property
    def plays(self) -> list[Move]:
        return [move for move in self.moves if move.tile]

    @property
    def owners(self) -> dict[Tile, Seat]:
        """Who played or still held each tile."""
        played = {canonical(move.tile): move.seat for move in self.moves if move.tile}
        return played | {canonical(one): seat for seat, hand in self.hands.items() for one in hand}

    @property
    def dealt(self) -> Counter[Seat]:
        return Counter(self.owners.values())

    def scored(self, rules: Rules) -> Result:
        first, last = self.plays[0], self.plays[-1]
        position = Position(
            self.hands,
            chains(self.moves)[-1],
            pooled=self.pooled,
            opener=first.seat,
            last=last.seat,
            last_tile=last.tile,
        )
        # A hand that the table counted while a tile still fitted is scored as it was counted.
        if position.playable and not position.out and len(self.hands) == len(rules.seats):
            position = replace(position, chain=(), played=position.chain)
        return score_position(position, as_played(rules, self.moves))

    def turned(self, steps: int, among: tuple[Seat, ...] = SEATS) -> "FollowedHand":
        now = {seat: seat_after(seat, "right", steps, among) for seat in among}
        moves = [replace(move, seat=now[move.seat]) for move in self.moves]
        hands = {now[seat]: hand for seat, hand in self.hands.items()}
        return replace(self, moves=moves, hands=hands)

    def with_owners(self, owners: Mapping[Tile, Seat], rules: Rules) -> "FollowedHand":
        """The named moves are now sure, and the passes next to them follow from the turns."""
        moves: list[Move] = []
        passes: list[Move] = []
        changed_before = False
        # New passes are unsure if an old one was, as the doubt may be about who held a tile.
        sure = all(move.sure for move in self.moves if not move.tile)
        for move in self.moves:
            if not move.tile:
                passes.append(move)
                continue
            named = owners.get(canonical(move.tile))
            changed = named not in (None, move.seat)
            if moves and (changed or changed_before):
                skipped = _seats_between(moves[-1].seat, named or move.seat, rules)
                passes = [Move(seat, None, sure=sure) for seat in skipped]
            lies = None if changed else move.lies
            moves += [*passes, replace(move, seat=named, sure=True, lies=lies) if named else move]
            passes, changed_before = [], changed
        hands: dict[Seat, list[Tile]] = {seat: [] for seat in self.hands}
        pooled = []
        held = [(tile, seat) for seat, hand in self.hands.items() for tile in hand]
        for tile, before in [*held, *((tile, None) for tile in self.pooled)]:
            if holder := owners.get(canonical(tile), before):
                hands.setdefault(holder, []).append(tile)
            else:
                pooled.append(tile)
        moves += [] if changed_before else passes
        chairs = chairs_in(self.moves)
        moves = [replace(move, chair=chairs.get(move.seat)) for move in moves]
        return FollowedHand(moves, hands, pooled, self.unseen)


def _seats_between(before: Seat, after: Seat, rules: Rules) -> Iterator[Seat]:
    while (before := rules.seat_after(before)) != after:
        yield before


def chains(moves: Sequence[Move]) -> list[Chain]:
    """The chain after each move, in the reading that has the fewest tiles that do not match."""
    readings: dict[tuple[int, ...], tuple[int, list[Chain]]] = {(): (0, [()])}
    for move in moves:
        grown = [
            (faults + more, [*history, chain])
            for faults, history in readings.values()
            for more, chain in _ways_to_lay(move, history[-1])
        ]
        readings = {}
        for faults, history in sorted(grown, key=lambda reading: reading[0]):
            ends = (history[-1][0][0], history[-1][-1][1]) if history[-1] else ()
            readings.setdefault(ends, (faults, history))
    return min(readings.values(), key=lambda reading: reading[0])[1][1:]


def _ways_to_lay(move: Move, chain: Chain) -> Iterator[tuple[int, Chain]]:
    """Each with its faults: two for a joint that does not match, one for another end than said."""
    if not (move.tile and chain):
        yield 0, ((move.tile,) if move.tile else chain)
        return
    left, right = chain[0][0], chain[-1][1]
    for tile in (move.tile, flipped(move.tile)):
        for end, longer in ((right, (*chain, tile)), (left, (flipped(tile), *chain))):
            yield 2 * (tile[0] != end) + (move.end not in (None, end)), longer
