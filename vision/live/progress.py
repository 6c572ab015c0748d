"""What onlookers may know of a hand in play: how its chain lies, and who has played what."""

from cmath import phase, rect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import TypeVar

from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Move, suits, tile_bit
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.vision.live.events import Corners, Progress
from tranque.vision.live.hand import HandEstimate
from tranque.vision.live.inference.passes import Chances
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Laid
from tranque.vision.live.tiles.track import Sight

_OUTLINE = (-1 + 0.5j, -1 - 0.5j, 1 - 0.5j, 1 + 0.5j)

T = TypeVar("T", bound=Hashable)


def progress_of(hand: HandEstimate, name: str) -> Progress:
    """The hand must have a line."""
    rules, records, seats = hand.judge.setting.rules, hand.records(), hand.judge.seats()
    line, sure = hand.public_line, hand.config.voting.sure_of_a_move
    chain = [one.pips for one in line]
    corners, seated = tuple(_corners(one, seats) for one in line), hand.judge.seated()
    moves = _likeliest_moves(records, chain, sure)
    if seated.chance < sure:
        return Progress(name, corners, tuple(replace(one, sure=False) for one in moves), None, {})
    fewer = {seat: _agreed(records, partial(_fewer_tiles, seat), sure) for seat in rules.seats}
    held = {seat: rules.hand_size - count for seat, count in fewer.items() if count is not None}
    last = _agreed(records, lambda moves: moves[-1].seat, sure)
    goes_on = len(line) == len(hand.line) and all(held.values()) and not _blocked(chain, rules)
    turn = rules.seat_after(last) if last and goes_on else None
    return Progress(name, corners, moves, turn, held, seated.of(rules))


def _fewer_tiles(seat: Seat, moves: Sequence[Move]) -> int:
    """Than it was dealt."""
    return sum(bool(move.tile) - move.drew for move in moves if move.seat == seat)


def _agreed(records: Chances, fact: Callable[[Sequence[Move]], T], sure: float) -> T | None:
    """What nearly all of the records' weight says."""
    support: dict[T, float] = defaultdict(float)
    for weight, moves in records:
        support[fact(moves)] += weight
    value, weight = max(support.items(), key=itemgetter(1))
    return value if weight > sure * sum(support.values()) else None


def _likeliest_moves(records: Chances, chain: Sequence[Tile], sure: float) -> tuple[Move, ...]:
    support: Counter[object] = Counter()
    for weight, moves in records:
        support.update(dict.fromkeys(_facts(moves), weight))
    least = sure * sum(weight for weight, _ in records)
    _, best = max(records, key=itemgetter(0))
    laid = set(map(canonical, chain))
    return tuple(
        replace(move, sure=support[fact] > least)
        for move, fact in zip(best, _facts(best), strict=True)
        if not move.tile or canonical(move.tile) in laid
    )


def _facts(moves: Sequence[Move]) -> Iterator[object]:
    """A pass is known by its seat and by the tile before it."""
    tile = None
    for move in moves:
        tile = canonical(move.tile) if move.tile else tile
        yield move.seat, tile, move.tile is None


def _blocked(chain: Sequence[Tile], rules: Rules) -> bool:
    played = sum({tile_bit(tile) for tile in chain})
    return not suits(ends_of(chain), rules.set) & ~played


def _corners(laid: Laid, seats: Seats) -> Corners | None:
    track = laid.track
    if not track or track.sight is Sight.GONE:
        return None
    first, second = seats.from_above(track.frames_at(track.stays[-1])[:, :, 2]).tolist()
    if track.odds[flipped(laid.pips)] > track.odds[laid.pips]:
        first, second = second, first
    # A tile's measured outline trembles, so it is drawn from its centre and its heading.
    centre, heading = (first + second) / 2, rect(1, phase(second - first))
    corners = (centre + heading * corner for corner in _OUTLINE)
    return tuple((round(at.real, 2), round(at.imag, 2)) for at in corners)
