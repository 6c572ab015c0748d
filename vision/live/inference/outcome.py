"""Count the votes of a hand's endings. The result is sure when nearly all the weight agrees."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import exp
from typing import NamedTuple

import numpy as np

from tranque.scoring.game import doubts
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.position import Position, impossibilities
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import GameState, Move, tile_bit
from tranque.scoring.game.tiles import (
    Tile,
    canonical,
    full_set,
    is_double,
    pip_sum,
    repeated,
    tile_name,
)
from tranque.scoring.messages import Doubt, Message
from tranque.vision.config.tracking import Tracking, Voting
from tranque.vision.live.inference.chairs import Seated
from tranque.vision.live.inference.endings import Ending
from tranque.vision.live.inference.histories import History
from tranque.vision.live.inference.ownership import NOBODY
from tranque.vision.live.inference.passes import Chances
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.record import Witness, vouched_for
from tranque.vision.live.tiles.lines import Line, surprise
from tranque.vision.live.tiles.track import Sight, Track
from tranque.vision.table.doubts import UNCLEAR_TILE

WHOSE_TILES = Message(
    "whose_tiles",
    "It is not clear whose the leftover tiles are. Is this right?",
    "No está claro de quién son las fichas sobrantes. ¿Está bien así?",
)
_WHOSE_TILE = Message(
    "whose_tiles",
    "The {tile} seems to be {seat}'s, but may be {other}'s. Is this right?",
    "La ficha {tile} parece de {seat}, pero puede ser de {other}. ¿Está bien así?",
)
_WHO_PLAYED_LAST = Message(
    "who_played_last",
    "{seat} seems to have played last, with the {tile}. Is this right?",
    "Parece que la última ficha, la {tile}, la jugó {seat}. ¿Está bien así?",
)
_NOT_ALL_SHOWN = Message(
    "more_tiles",
    "{seat} may hold more tiles than the camera saw.",
    "Puede que {seat} tenga más fichas de las que vio la cámara.",
)
_DISAGREE = Message(
    "moves_disagree",
    "The tiles that were shown do not fit the moves that the camera saw. Is this right?",
    "Las fichas mostradas no cuadran con las jugadas que vio la cámara. ¿Está bien así?",
)
_MAY_NOT_BE_OVER = Message(
    "not_over",
    "The hand may not be over. Is this right?",
    "Puede que la mano siga. ¿Está bien así?",
)


@dataclass(frozen=True)
class HandOutcome:
    """`over` is the chance that the hand has ended. `hidden` hold tiles that were not seen."""

    result: Result
    over: float
    hidden: frozenset[Seat]
    line: Line
    moves: tuple[Move, ...]
    shown: dict[Track, Tile]
    histories: Chances
    chance: float  # that the result is right

    @property
    def needs_no_reveal(self) -> bool:
        """A domino that is worth one point, which the turns alone may settle."""
        hand = self.result.hand
        return self.result.rules.worth == "one" and hand is not None and hand.ending == "domino"

    def in_doubt(self) -> "HandOutcome":
        """As it stands once later views no longer bear it out."""
        found = self.result.doubts or (Doubt(_MAY_NOT_BE_OVER),)
        return replace(self, result=replace(self.result, doubts=found), over=0.5)

    def after(self, settled: "HandOutcome | None", config: Voting) -> "HandOutcome":
        """In doubt if it overturns a `settled` one with no further move: tiles get moved about."""
        if not settled or len(self.line) > len(settled.line):
            return self
        if self.result.at_stake == settled.result.at_stake:
            return self
        result = replace(self.result, doubts=self.result.doubts or (Doubt(_DISAGREE),))
        return replace(self, result=result, chance=self.chance * config.if_contradicted)


class _Vote(NamedTuple):
    share: float
    ending: Ending
    history: History
    owners: dict[Tile, Seat]  # of the tiles that were seen
    unseen: dict[Tile, Seat]
    racked: set[Tile]  # the unseen tiles that are known from a rack
    opener: Seat
    last: Seat
    heaped: list[Seat]

    def played_by(self, rules: Rules) -> Rules:
        direction = self.ending.state.direction
        return rules if direction == rules.direction else replace(rules, direction=direction)

    def position(self, leaving_out: Collection[Seat] = ()) -> Position:
        """`leaving_out` the unseen tiles of these seats."""
        unseen = {tile: seat for tile, seat in self.unseen.items() if seat not in leaving_out}
        state, held = self.ending.state, self.owners | unseen
        hands = {seat: [tile for tile in held if held[tile] == seat] for seat in state.seats}
        tile = next(move.tile for move in self.history.moves[::-1] if move.tile)
        return Position(
            {seat: hand for seat, hand in hands.items() if hand or seat == state.out},
            [one.pips for one in self.ending.line],
            opener=self.opener,
            last=self.last,
            last_tile=canonical(tile),
        )


def decide(
    endings: Sequence[Ending],
    going_on: float,
    racks: Racks,
    seated: Seated,
    rules: Rules,
    names: Names,
    config: Tracking,
) -> HandOutcome | None:
    """None if no ending is worth a thought."""
    total = np.logaddexp.reduce([going_on, *(one.weight for one in endings)])
    over = 1 - exp(going_on - total)
    if not endings or over < config.voting.worth_a_thought:
        return None
    camps = _camps(list(_votes(endings, total, racks, rules, config)), rules, config)
    votes, *others = camps
    best = _most_typical(_legal_if_they_may_be(votes, config))
    rules = best.played_by(rules)
    result = _as_seen(best, votes, rules, config)
    chance = _chance(best, votes, result, config)
    found = [Doubt(one) for one in impossibilities(result.position, rules)]
    if not result.hand:  # it was counted while somebody could play
        found.append(Doubt(doubts.NOT_OVER))
    elif seated.chance < config.voting.sure:
        found.append(Doubt(seated.doubt(names)))
    elif unshown := _unshown(best, result):
        found.append(Doubt(doubts.NOT_SHOWN(seat=name_of(unshown[0], names))))
    elif chance < config.voting.sure:
        differs = others and 1 - over < sum(map(_share, others))
        rival = _most_typical(others[0]) if differs else None
        unrivalled = _share(votes) > config.voting.sure and chance <= config.voting.if_contradicted
        found.append(Doubt(_DISAGREE) if unrivalled else _doubt(best, rival, result, names))
    everybody = [vote for camp in camps for vote in camp]
    shown = {track: name for track, name in best.ending.loose if name in best.owners}
    result = replace(result, doubts=tuple(found))
    witnesses = list(_witnesses(best, everybody))
    moves = vouched_for(best.history, result.position.hands, witnesses, over, rules, config.voting)
    records = [(one.share, one.history.moves) for one in everybody]
    hidden = frozenset(best.unseen.values())
    if seated.chance < config.voting.sure:
        moves, chance = tuple(replace(one, sure=False) for one in moves), chance * seated.chance
    if chairs := seated.of(rules):
        moves = tuple(replace(one, chair=chairs[one.seat]) for one in moves)
    return HandOutcome(result, over, hidden, best.ending.line, moves, shown, records, chance)


def _unshown(best: _Vote, result: Result) -> list[Seat]:
    """Those whose tiles count, and who showed none. Of fewer than four, no hand is worked out."""
    rules = result.rules
    counted = result.counted_seats if best.ending.state.out else rules.seats
    hidden = set(best.unseen.values()) - set(best.owners.values())
    return [seat for seat in counted if seat in hidden and rules.players < 4]


def _chance(best: _Vote, votes: Sequence[_Vote], result: Result, config: Tracking) -> float:
    """That the result is right. Its share of the weight leaves out the stories that were not tried.

    They are far likelier where the moves and the picture contradict each other, or where the chain
    is full of oddities.
    """
    voting, ending, rules = config.voting, best.ending, result.rules
    counted = result.counted_seats if ending.state.out else rules.seats
    doubt = max(1 - _share(votes), 0) ** _trust(best, counted, rules, voting)
    against_the_moves = [one for one in votes if one.ending.blind and one.ending.witnessed]
    owned = {track for track, name in ending.loose if name in best.owners}
    contradicted = (
        2 * _share(against_the_moves) > _share(votes)
        or ((rules.set == 6 or rules.draws) and not owned.issuperset(ending.clear))
        or ending.astray
        or _may_lie_in_the_chain(best, counted, config)
        or (best.history.overdrawn and not _is_blocked_with_all_in_sight(best))
        or (rules.draws and not (_is_the_last(best) or {*best.unseen.values()}.isdisjoint(counted)))
        or (not rules.all_dealt and _is_renamed(best, counted))
        or surprise(ending.line, config.joining) > voting.most_surprise
    )
    return float(1 - doubt) * (voting.if_contradicted if contradicted else 1)


def _trust(best: _Vote, counted: Collection[Seat], rules: Rules, config: Voting) -> float:
    """Only the moves say whose an unseen tile is, and one arm may mislead them.

    That is likeliest where it goes to a player who showed others, or who would be out without it.
    """
    unseen = Counter(seat for tile, seat in best.unseen.items() if tile not in best.racked)
    for seat, count in unseen.items():
        if seat in best.owners.values() or (count == 1 and seat in counted):
            return config.by_the_moves_alone
    return config.hidden_among_sleepers if unseen and not rules.all_dealt else config.untried


def _may_lie_in_the_chain(best: _Vote, seats: Collection[Seat], config: Tracking) -> bool:
    """Whether it counts a double that nobody saw, and a joint of that number is loose.

    A chain is whole without a double, so only that gap shows one that was played and never read.
    """
    guessed = (tile for tile, seat in best.unseen.items() if seat in seats)
    numbers = {tile[0] for tile in guessed if is_double(tile) and tile not in best.racked}
    joints = (one for one in best.ending.line[1:] if one.pips[0] in numbers)
    return any(one.joint < config.joining.without_a_gap for one in joints)


def _is_blocked_with_all_in_sight(best: _Vote) -> bool:
    """Then every tile was drawn, whatever the pool seemed to keep."""
    state = best.ending.state
    return not state.out and state.unplayed.bit_count() == len(best.owners)


def _is_the_last(best: _Vote) -> bool:
    """Whether one tile alone was not seen, and a pass or a tranque proves that it was drawn."""
    state, moves = best.ending.state, best.history.moves
    all_drawn = not (state.out and all(move.tile for move in moves))
    return all_drawn and state.unplayed.bit_count() == len(best.owners) + 1


def _is_renamed(best: _Vote, seats: Collection[Seat]) -> bool:
    """Whether a leftover of these seats is not what it was read as. Where tiles sleep, the rest
    of the set says only that the reading was wrong, and not what is right."""
    named = best.ending.loose
    return any(name != track.name and best.owners.get(name) in seats for track, name in named)


def _legal_if_they_may_be(votes: Sequence[_Vote], config: Tracking) -> Sequence[_Vote]:
    """Of votes for one result, those with a legal chain, unless a misplay is sure."""
    endings = {id(one.ending): [laid.pips for laid in one.ending.line] for one in votes}
    sound = {key for key, chain in endings.items() if not (bad_joints(chain) or repeated(chain))}
    legal = [one for one in votes if id(one.ending) in sound]
    return legal if _share(legal) > (1 - config.voting.sure_of_a_misplay) * _share(votes) else votes


def _camps(votes: Sequence[_Vote], rules: Rules, config: Tracking) -> list[list[_Vote]]:
    """The votes for each result, the largest share first."""
    camps: dict[object, list[_Vote]] = defaultdict(list)
    results: dict[object, Result] = {}
    for vote in votes:
        position = vote.position()
        key = (*map(pip_sum, position.hands.values()), id(vote.history), vote.opener, vote.last)
        result = results[key] = results.get(key) or score_position(position, vote.played_by(rules))
        heaped = vote.heaped[: 1 if rules.players == 4 else None]
        won = result.hand and any(rules.side_of(seat) == result.hand.winner for seat in heaped)
        share = vote.share * (config.showing.winners_heap if won else 1)
        camps[result.at_stake].append(vote._replace(share=share))
    scale = _share(votes) / sum(map(_share, camps.values()))
    scaled = ([one._replace(share=one.share * scale) for one in camp] for camp in camps.values())
    return sorted(scaled, key=_share, reverse=True)


def _share(votes: Sequence[_Vote]) -> float:
    return sum(vote.share for vote in votes)


def _votes(
    endings: Sequence[Ending], total: float, racks: Racks, rules: Rules, config: Tracking
) -> Iterator[_Vote]:
    """Samples of all that is unknown, in proportion to each ending's weight."""
    rng, seats = np.random.default_rng(0), rules.seats
    for ending in endings:
        share, state = exp(ending.weight - total), ending.state
        if share < config.voting.negligible or not ending.ownership:
            continue
        count = 2 + int(share * config.voting.samples)
        weights = np.array([one.evidence for one in ending.histories])
        weights = np.exp(weights - weights.max()).cumsum()
        drawn = weights.searchsorted(rng.permutation(np.arange(count) + 0.5) / count * weights[-1])
        unplayed = [tile for tile in full_set(rules.set) if state.unplayed & tile_bit(tile)]
        samples, heaps = ending.ownership.samples(count, rng)
        for sample, heap, n in zip(samples.tolist(), heaps, drawn, strict=True):
            named = zip(ending.loose, sample, strict=True)
            owners = {name: seats[seat] for (_, name), seat in named if seat != NOBODY}
            missing = [held - sample.count(seat) for seat, held in enumerate(state.held)]
            rest = [tile for tile in unplayed if tile not in owners]
            racked = racks.drawn(rest, missing, rng)
            unseen = _dealt(rest, racked, missing, state, rng)
            history = ending.histories[n]
            opener, last = history.state.opener, history.state.last
            if ending.blind or not (opener and last):
                opener, last = (seats[one] for one in rng.integers(len(seats), size=2))
            last, heaped = state.out or last, list(compress(seats, heap))
            yield _Vote(
                share / count, ending, history, owners, unseen, set(racked), opener, last, heaped
            )


def _dealt(
    tiles: Sequence[Tile],
    racked: dict[Tile, int],
    missing: Sequence[int],
    state: GameState,
    rng: np.random.Generator,
) -> dict[Tile, Seat]:
    """Who may hold the tiles that nobody showed. Each seat is `missing` so many."""
    unseen = {tile: state.seats[seat] for tile, seat in racked.items()}
    rest = [tile for tile in tiles if tile not in racked]
    for seat in sorted(range(len(missing)), key=lambda one: -state.passed_on[one].bit_count()):
        if count := missing[seat] - list(racked.values()).count(seat):
            rest = [rest[n] for n in rng.permutation(len(rest))]
            rest.sort(key=lambda tile: bool(state.passed_on[seat] & tile_bit(tile)))
            unseen |= dict.fromkeys(rest[:count], state.seats[seat])
            rest = rest[count:]
    return unseen


def _most_typical(votes: Sequence[_Vote]) -> _Vote:
    """The one that has most in common with the others."""

    def facts(vote: _Vote) -> list[object]:
        story = (id(vote.ending), id(vote.history))
        return [*vote.owners.items(), *story, ("opener", vote.opener), vote.last]

    support: dict[object, float] = defaultdict(float)
    for vote in votes:
        for fact in facts(vote):
            support[fact] += vote.share
    half = _share(votes) / 2
    return max(votes, key=lambda vote: sum(support[fact] - half for fact in facts(vote)))


def _as_seen(best: _Vote, votes: Sequence[_Vote], rules: Rules, config: Tracking) -> Result:
    """Without the tiles that are only guessed. The rest of a double six names them, or a rack."""
    guessed = score_position(best.position(), rules)
    winner = guessed.hand.winner if guessed.hand else None
    compared = best.ending.state.ending == "tranque" and not (winner and rules.worth == "one")
    counts = compared or set(best.unseen.values()) & set(guessed.counted_seats)
    hidden = set(best.unseen.values())
    if rules.all_dealt and (counts or len(hidden) == 1):
        hidden = set()
    elif counts:
        hidden = {seat for tile, seat in best.unseen.items() if tile not in best.racked}
        hidden = (set() if rules.draws and _is_the_last(best) else hidden) | set(
            _unshown(best, guessed)
        )
    position = best.position(leaving_out=hidden)
    if len(position.hands) < len(rules.seats):
        position = replace(position, winner=winner, ending=best.ending.state.ending)

    def known(fact: str) -> bool:
        agreed = [vote for vote in votes if getattr(vote, fact) == getattr(best, fact)]
        return _share(agreed) > config.voting.sure_of_a_move * _share(votes)

    seen = score_position(position, rules)
    # The pad takes the opener from here, so a guess is left out.
    position = replace(position, opener=best.opener if known("opener") else None)
    return Result(position, rules, seen.hand or guessed.hand, ())


def _doubt(best: _Vote, rival: _Vote | None, result: Result, names: Names) -> Doubt:
    """The plainest difference between the likeliest story and one with another result."""
    if not rival:
        return Doubt(_MAY_NOT_BE_OVER)
    position, tracks = result.position, {name: track for track, name in best.ending.loose}
    matter = result.counted_seats if best.ending.state.out else result.rules.seats
    other_last = (best.last, position.last_tile) != (rival.last, rival.position().last_tile)
    if position.last_tile and (other_last or not matter):
        return Doubt(
            _WHO_PLAYED_LAST(seat=name_of(best.last, names), tile=tile_name(position.last_tile))
        )
    for seat in best.unseen.values():
        if seat in matter:
            message = _NOT_ALL_SHOWN if seat in best.owners.values() else doubts.NOT_SHOWN
            return Doubt(message(seat=name_of(seat, names)))
    for tile, seat in sorted(best.owners.items(), key=lambda one: one[0] in rival.owners):
        other, (x, y) = rival.owners.get(tile), tracks[tile].stays[-1].centre
        at = (x, y) if tracks[tile].sight is Sight.VISIBLE else None
        if other is None:
            return Doubt(UNCLEAR_TILE(tile=tile_name(tile)), at)
        if other != seat and not (best.ending.state.out and {seat, other} <= set(matter)):
            owners = {"seat": name_of(seat, names), "other": name_of(other, names)}
            return Doubt(_WHOSE_TILE(tile=tile_name(tile), **owners), at)
    return Doubt(WHOSE_TILES)


def _witnesses(best: _Vote, votes: Sequence[_Vote]) -> Iterator[Witness]:
    """Blind votes know no moves. One that only repeats the best one's counts disputes none."""
    for vote in votes:
        if not vote.ending.blind:
            yield Witness(vote.share, vote.history.moves, vote.owners, vote.ending.state.out)
        elif best.ending.blind or vote.ending.state.held != best.ending.state.held:
            yield Witness(vote.share, (), {}, None)
