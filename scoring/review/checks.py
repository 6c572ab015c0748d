"""Check a finished hand's record against the rules.

An accusation is worse than a miss, so a fault is found only if it is there in every reading of
the record: whichever end a tile took where that is not given, and whoever made an unsure move.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tranque.scoring.game.rules import PRESETS, FirstOpener, Rules
from tranque.scoring.game.seats import Seat, Side, seats_of
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import Tile, canonical, flipped, full_set, is_double
from tranque.scoring.match.direction import as_played
from tranque.scoring.review.findings import Finding, Kind

__all__ = ["Finding", "Kind", "Opening", "prescribes_the_lie", "review"]

Hands = Mapping[Seat, Sequence[Tile]]
Ends = tuple[int, ...]  # in order of size, and none before the first tile


@dataclass(frozen=True)
class Opening:
    """What a match expects of a hand's first move. `rule` is `draw` where any tile may open."""

    side: Side | None = None
    rule: FirstOpener = "draw"


def review(
    moves: Sequence[Move],
    hands: Hands,
    rules: Rules,
    opening: Opening | None = None,
    unseen: Collection[Tile] = (),
) -> list[Finding]:
    """The faults, in the order of play. A seat that is not in `hands` did not show its tiles.

    The turns are taken to go round as the moves do, whatever the rules' direction. `unseen` tiles,
    higher half first, may be guesses, and count against nobody.
    """
    if not any(move.tile for move in moves):
        return []
    moves = [
        replace(move, sure=False) if move.tile and canonical(move.tile) in unseen else move
        for move in moves
    ]
    record = _Record(moves, hands, as_played(rules, moves), unseen)
    found = [
        *record.wrong_opening(opening or Opening()),
        *record.wrong_way(),
        *record.false_passes(),
        *record.misplays(),
    ]
    return sorted([*found, *record.false_tranque(found)], key=lambda one: one.move)


class _Record:
    """Moves are indexed from 0 here."""

    def __init__(
        self, moves: Sequence[Move], hands: Hands, rules: Rules, unseen: Collection[Tile]
    ) -> None:
        self._moves, self._rules, self._unseen = moves, rules, unseen
        self._plays = {n: move.tile for n, move in enumerate(moves) if move.tile}
        self._first, self._last = min(self._plays), max(self._plays)
        self._hands = {**hands, **_hidden_hand(moves, hands, rules)}
        self._ends = _possible_ends(moves, rules.set)

    def false_passes(self) -> Iterator[Finding]:
        moves = self._moves
        for n in range(self._first + 1, len(moves)):
            if not self._sure_around(n):
                continue
            seat = moves[n - 1].seat
            while (seat := self._rules.seat_after(seat)) != moves[n].seat:
                if tiles := self._playable(seat, n):
                    yield Finding("false-pass", n + 1, seat, tiles, "pass-by-mistake", skipped=True)
            if not moves[n].tile and (tiles := self._playable(seat, n)):
                yield Finding("false-pass", n + 1, seat, tiles, "pass-by-mistake")

    def misplays(self) -> Iterator[Finding]:
        for n, tile in self._plays.items():
            fits = any(_fits(tile, ends) for ends in self._ends[n])
            if not fits and self._sure_around(n):
                yield Finding("no-match", n + 1, self._moves[n].seat, (tile,), "touched-tile")

    def false_tranque(self, found: Sequence[Finding]) -> Iterator[Finding]:
        """A player whose pass after the last tile was found already is not fined twice."""
        last = self._moves[self._last]
        if not last.sure or any(map(self._may_be_out, self._rules.seats)):
            return
        fined = {one.seat for one in found if one.move > self._last + 1}
        for steps in range(1, len(self._rules.seats) + 1):
            seat = self._rules.seat_after(last.seat, steps)
            if tiles := self._playable(seat, len(self._moves)):
                finding = Finding("false-tranque", len(self._moves), seat, tiles)
                yield finding if seat in fined else replace(finding, offence="pass-by-mistake")

    def wrong_opening(self, opening: Opening) -> Iterator[Finding]:
        move, tile = self._moves[self._first], self._plays[self._first]
        finding = Finding("wrong-opening", self._first + 1, move.seat, (tile,), "out-of-turn")
        if not move.sure:
            return
        if opening.side and move.seat not in seats_of(opening.side):
            yield replace(finding, due=opening.side)
        elif opening.rule != "draw" and (due := self._due_tile(opening)) != canonical(tile):
            # Whoever holds the right tile had the turn, so opening with another has no penalty.
            own = due in {canonical(one) for one in self._held(move.seat, 0)}
            yield replace(finding, due=due, offence=None if own else finding.offence)

    def wrong_way(self) -> Iterator[Finding]:
        move, tile = self._moves[self._first], self._plays[self._first]
        right = "across" if is_double(tile) else "low-near"
        if move.sure and move.lies not in (None, right) and prescribes_the_lie(self._rules):
            yield Finding("wrong-way", self._first + 1, move.seat, (tile,))

    def _due_tile(self, opening: Opening) -> Tile | None:
        """Of the tiles known to have been dealt. None stands for a double that was not seen."""
        if opening.rule == "double-six":
            return (6, 6)
        seen = [*self._plays.values(), *(tile for hand in self._hands.values() for tile in hand)]
        if self._rules.draws:
            kept = (tile for seat in self._rules.seats for tile in self._held(seat, 0))
            seen = [self._plays[self._first], *kept]
        dealt = full_set(6) if self._rules.all_dealt else list(map(canonical, seen))
        if doubles := sorted(filter(is_double, dealt)):
            return doubles[0 if opening.rule == "lowest-double" else -1]
        # Of two tiles with as many pips either may open, and the one played comes first here.
        return max(dealt, key=sum) if opening.rule == "highest-double-or-tile" else None

    def _sure_around(self, n: int) -> bool:
        """Whether a move is sure. A pass is inferred, so it needs sure tiles on both sides."""
        before = max((play for play in self._plays if play < n), default=0)
        after = min((play for play in self._plays if play >= n), default=len(self._moves))
        return all(move.sure for move in self._moves[before : after + 1])

    def _held(self, seat: Seat, n: int) -> list[Tile]:
        """The tiles that a seat surely had before this move, or had drawn in it."""
        if self._rules.draws and not self._has_drawn_all(seat, n):
            return []
        later = (move.tile for move in self._moves[n:] if move.seat == seat and move.sure)
        left = (tile for tile in self._hands.get(seat, ()) if canonical(tile) not in self._unseen)
        return [*filter(None, later), *left]

    def _has_drawn_all(self, seat: Seat, n: int) -> bool:
        """Whether no tile can have come to a seat after this move. No record says which did."""
        rules, so_far = self._rules, self._moves[: n + 1]
        if n >= len(self._moves) or rules.dealt + _drawn(so_far) >= rules.most_in_play:
            return True
        played = sum(one.seat == seat or not one.sure for one in self._moves if one.tile)
        had = rules.hand_size + _drawn(one for one in so_far if one.seat == seat)
        return seat in self._hands and played + len(self._hands[seat]) <= had

    def _playable(self, seat: Seat, n: int) -> tuple[Tile, ...]:
        """None, if with some of the possible ends the seat had nothing to play."""
        held = self._held(seat, n)
        fitting = [{tile for tile in held if _fits(tile, ends)} for ends in self._ends[n]]
        named = set.intersection(*fitting) or set.union(*fitting)
        return tuple(sorted(named, key=canonical)) if all(fitting) else ()

    def _may_be_out(self, seat: Seat) -> bool:
        if seat in self._hands:
            return not self._hands[seat]
        plays = [self._moves[n] for n in self._plays]
        return sum(one.seat == seat or not one.sure for one in plays) >= self._rules.hand_size


def _drawn(moves: Iterable[Move]) -> int:
    return sum(move.drew for move in moves)


def prescribes_the_lie(rules: Rules) -> bool:
    """Whether these are the SFDA's rules, apart from the target and the clock."""
    sfda = PRESETS["sfda"]
    return rules.minutes > 0 and replace(rules, target=sfda.target, minutes=sfda.minutes) == sfda


def _hidden_hand(moves: Sequence[Move], hands: Hands, rules: Rules) -> Hands:
    """Where all tiles are dealt, the rest of the set names the one hand that was not shown."""
    plays = [(move.seat, move.tile) for move in moves if move.tile]
    left = {seat: rules.hand_size - sum(one == seat for one, _ in plays) for seat in rules.seats}
    hidden = [seat for seat in rules.seats if seat not in hands and left[seat]]
    adds_up = all(len(hand) == left.get(seat) for seat, hand in hands.items())
    if not rules.all_dealt or len(hidden) != 1 or not adds_up:
        return {}
    seen = [*(tile for _, tile in plays), *(tile for hand in hands.values() for tile in hand)]
    rest = sorted(set(full_set(6)) - set(map(canonical, seen)))
    return {hidden[0]: rest} if len(rest) == left[hidden[0]] else {}


def _fits(tile: Tile, ends: Ends) -> bool:
    return not ends or tile[0] in ends or tile[1] in ends


def _possible_ends(moves: Sequence[Move], highest: int) -> list[set[Ends]]:
    """Before each move and after the last. Later tiles tell which end an earlier one took."""
    steps: list[set[tuple[Ends, Ends]]] = []
    now: set[Ends] = {()}
    for move in moves:
        step = {(ends, after) for ends in now for after in _after_a_play(move, ends)}
        steps.append(
            step or {(ends, one) for ends in now for one in _after_a_misplay(move, ends, highest)}
        )
        now = {after for _, after in steps[-1]}
    possible = [now]
    for step in reversed(steps):
        possible.insert(0, {ends for ends, after in step if after in possible[0]})
    return possible


def _after_a_play(move: Move, ends: Ends) -> list[Ends]:
    """None, if the tile does not fit."""
    tile = move.tile
    if not (tile and ends):
        return [tuple(sorted(tile)) if tile else ends]
    ways = [(end, joined, left) for end, joined, left in _joinings(tile, ends) if joined == end]
    if move.sure and move.end in tile and move.end in ends:
        ways = [way for way in ways if way[0] == move.end]
    elif ways and move.end in ends and move.end not in tile:
        # It was laid at the wrong end, and may have been left there.
        ways += [way for way in _joinings(tile, ends) if way[0] == move.end]
    return [left for _, _, left in ways]


def _after_a_misplay(move: Move, ends: Ends, highest: int) -> list[Ends]:
    """The table may let it stand or set it aside. An unsure one may be out of its place."""
    if not (move.tile and move.sure):
        return [(low, high) for high, low in full_set(highest)]
    ways = _joinings(move.tile, ends)
    return [ends, *(left for end, _, left in ways if move.end == end or move.end not in ends)]


def _joinings(tile: Tile, ends: Ends) -> Iterator[tuple[int, int, Ends]]:
    """Each end with each half that could touch it, and the ends that this leaves."""
    for end, other in (ends, ends[::-1]):
        for joined, free in (tile, flipped(tile)):
            yield end, joined, (min(free, other), max(free, other))
