"""The public side of a hand: its turns, with every pass written out and every end known."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.seats import SEATS, Direction, Seat, seat_after
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.scoring.review.followed import chains

Ends = tuple[int, ...]  # in order of size, and none before the first tile


class Option(NamedTuple):
    """A tile, higher half first, and the number that it joins: None for the opening."""

    tile: Tile
    end: int | None

    @property
    def joined(self) -> int:
        return self.tile[0] if self.end is None else self.end

    @property
    def free(self) -> int:
        return sum(self.tile) - self.joined

    def other_end(self, ends: Ends) -> int:
        return sum(ends) - self.joined if ends else self.joined

    def ends_after(self, ends: Ends) -> Ends:
        return tuple(sorted((self.free, self.other_end(ends))))


class Turn(NamedTuple):
    """`option` is None for a pass. `ends` are those after it."""

    seat: Seat
    option: Option | None
    ends: Ends
    sure: bool = True


def options(ends: Ends, tiles: Sequence[Tile]) -> list[Option]:
    """The different legal plays. A tile that fits two unequal ends gives two."""
    held = sorted(map(canonical, tiles), reverse=True)
    if not ends:
        return [Option(tile, None) for tile in held]
    return [Option(tile, end) for tile in held for end in sorted(set(ends)) if end in tile]


def ends_now(turns: Sequence[Turn]) -> Ends:
    return turns[-1].ends if turns else ()


def played(turns: Sequence[Turn]) -> dict[Tile, Seat]:
    return {turn.option.tile: turn.seat for turn in turns if turn.option}


def turns_of(moves: Sequence[Move], direction: Direction) -> list[list[Turn]]:
    """For each move: the passes that the record left out before it, and then the move itself."""
    groups: list[list[Turn]] = []
    before: tuple[Tile, ...] = ()
    latest: list[Turn] = []
    for move, chain in zip(moves, chains(moves), strict=True):
        if not chain:
            groups.append([])
            continue
        option = None
        if move.tile:
            laid = chain[-1] if chain[:-1] == before else flipped(chain[0])
            option = Option(canonical(move.tile), laid[0] if before else None)
        turn = Turn(move.seat, option, tuple(sorted(ends_of(chain))), move.sure)
        latest = [*passes_until(latest, move.seat, direction, move.sure), turn]
        groups.append(latest)
        before = chain
    return groups


def passes_until(
    turns: Sequence[Turn], seat: Seat, direction: Direction, sure: bool = True
) -> list[Turn]:
    """The passes that bring the turn to this seat."""
    if not turns:
        return []
    last, passes = turns[-1], []
    skipped = last.seat
    while (skipped := seat_after(skipped, direction)) != seat:
        passes.append(Turn(skipped, None, last.ends, sure and last.sure))
    return passes


def likelier_direction(seats: Sequence[Seat], usual: Direction) -> Direction:
    """The one that leaves out fewer passes. Unlike `direction_of` it always answers."""
    steps = [(SEATS.index(b) - SEATS.index(a)) % len(SEATS) for a, b in pairwise(seats)]
    lead = steps.count(1) - steps.count(3)
    return usual if lead == 0 else "right" if lead > 0 else "left"
