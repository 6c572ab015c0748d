"""The moves that go on a hand's record: which of them are sure, and how the first tile lies.

`scoring/review/checks.py` trusts a sure move, so it gets every doubt that could clear a player.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import cos, inf, log, sin
from typing import NamedTuple

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.state import Lie, Move, tile_bit
from tranque.scoring.game.tiles import Tile, canonical, flipped, is_double
from tranque.scoring.review.checks import review
from tranque.scoring.review.findings import Finding
from tranque.vision.config.tracking import Voting
from tranque.vision.live.inference.histories import History
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Line


class Witness(NamedTuple):
    """One account of the hand, with its share of the weight. `owners` are of the tiles seen."""

    share: float
    moves: tuple[Move, ...]
    owners: Mapping[Tile, Seat]
    out: Seat | None

    @property
    def hands(self) -> dict[Seat, list[Tile]]:
        hands: dict[Seat, list[Tile]] = {self.out: []} if self.out else {}
        for tile, seat in self.owners.items():
            hands.setdefault(seat, []).append(tile)
        return hands


def vouched_for(
    history: History,
    hands: Mapping[Seat, Sequence[Tile]],
    witnesses: Sequence[Witness],
    over: float,
    rules: Rules,
    voting: Voting,
) -> tuple[Move, ...]:
    """A move that would be held against a player is sure only if the fault itself is."""
    moves = history.moves
    total, support = sum(one.share for one in witnesses), Counter[object]()
    shares = Counter[int]()  # many witnesses give the very same moves
    for one in witnesses:
        shares.update({id(one.moves): one.share / total})
    for key, told in {id(one.moves): one.moves for one in witnesses}.items():
        support.update(dict.fromkeys(_keys(told), shares[key]))
    marked = [
        replace(
            move, sure=support[key] > (voting.sure_of_a_move if n else voting.sure_of_the_opening)
        )
        for n, (move, key) in enumerate(zip(moves, _keys(moves), strict=True))
    ]
    # A tile that was not seen to arrive fits any turn, and so may hide who really opened.
    if any(
        move.time is None for move in [one for one in moves if one.tile][: voting.opening_tiles]
    ):
        marked[0] = replace(marked[0], sure=False)
    for n in _passes_after_a_misdated_tile(moves):
        marked[n] = replace(marked[n], sure=False)
    findings = review(marked, hands, rules)
    faults = _faults(witnesses, rules) if findings else Counter()
    for finding in findings:
        least = voting.sure_of_a_move if finding.kind == "false-pass" else voting.sure_of_a_misplay
        deduced = finding.kind == "false-pass" and _follows_a_guess(history, finding.move - 1)
        if deduced or over * faults[_fault(finding, moves)] <= least * total:
            marked[finding.move - 1] = replace(marked[finding.move - 1], sure=False)
    return tuple(marked)


def _follows_a_guess(history: History, n: int) -> bool:
    """Whether the tile before this pass may have been the passer's own."""
    tile = history.moves[n - 1].tile
    return bool(tile and history.deduced & tile_bit(tile))


def _passes_after_a_misdated_tile(moves: Sequence[Move]) -> Iterator[int]:
    """Where the record's order is not that of the times, passes may only be filling it out."""
    latest, misdated = -inf, False
    for n, move in enumerate(moves):
        if move.tile and move.time is not None:
            latest, misdated = max(latest, move.time), move.time < latest
        elif misdated and not move.tile:
            yield n


def _keys(moves: Sequence[Move]) -> Iterator[object]:
    """What names a move in any account. A pass is known by its seat and the tile before it."""
    tile = None
    for n, move in enumerate(moves):
        tile = canonical(move.tile) if move.tile else tile
        yield move.seat, tile, move.tile is None, n == 0


def _fault(finding: Finding, moves: Sequence[Move]) -> object:
    return finding.kind, finding.seat, list(_keys(moves))[finding.move - 1]


def _faults(witnesses: Sequence[Witness], rules: Rules) -> Counter[object]:
    """The share of the weight in which each fault was committed."""
    faults, reviewed = Counter[object](), dict[object, set[object]]()
    for one in witnesses:
        key = (id(one.moves), frozenset(one.owners.items()))
        if key not in reviewed:
            reviewed[key] = {
                _fault(each, one.moves) for each in review(one.moves, one.hands, rules)
            }
        faults.update(dict.fromkeys(reviewed[key], one.share))
    return faults


def with_the_lie(
    moves: tuple[Move, ...], line: Line, seats: Seats, voting: Voting
) -> tuple[Move, ...]:
    """The first move gets its `lies`, if its tile was seen to be laid and lay squarely."""
    first = moves[0]
    laid = next((one for one in line if first.tile in (one.pips, flipped(one.pips))), None)
    if not (first.sure and first.time is not None and laid and laid.stay):
        return moves
    odds, (high, low) = laid.stay.odds, canonical(laid.pips)
    high_first, low_first = odds[high, low], odds[low, high]
    one, other = seats.from_above(laid.stay.frames[:, :, 2])
    # 1 if the lower half points straight at the opener, and -1 if the higher one does.
    heading = (other - one if high_first > low_first else one - other) / abs(other - one)
    facing = (heading / (1j * (-1j) ** SEATS.index(first.seat))).real
    clear = max(high_first, low_first) > log(voting.sure)
    lies: Lie | None = None
    if abs(facing) < sin(seats.config.squarely):
        lies = "across"
    elif abs(facing) > cos(seats.config.squarely) and clear:
        lies = "low-near" if facing > 0 or is_double(laid.pips) else "high-near"
    return (replace(first, lies=lies), *moves[1:])
