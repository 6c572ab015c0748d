"""Judge the end of a hand from the chain, the tiles shown so far, and who was seen to play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tranque.models.crops import Array
from tranque.scoring import doubts
from tranque.scoring.chain import ends_of
from tranque.scoring.hand import Ending
from tranque.scoring.messages import Doubt, Message, side_name
from tranque.scoring.position import Position
from tranque.scoring.result import Result, score_position
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS, Seat, Side, seats_of
from tranque.scoring.tiles import Tile, canonical, full_set, tiles_in_play
from tranque.vision.live.ownership import MOST_GROUPS, Group, Owners, Story, holders, stories

_SURE = 0.98
_SOMETHING_ELSE = 1e-5  # the weight of all that no story tells
_SHOWN_IN_MID_HAND = (0.2, 0.1)  # for each group, and for each tile
_UNSEEN_TILE_FITS_NO_END = 0.65
_MOST_STORIES = 80
_FAINT = 1e-4

WHOSE_TILES = Message(
    "whose_tiles",
    "It is not clear whose the leftover tiles are. Is this right?",
    "No está claro de quién son las fichas sobrantes. ¿Está bien así?",
)
_NOT_ALL_SHOWN = Message(
    "not_shown",
    "{seat} may hold more tiles than the camera saw.",
    "Puede que {seat} tenga más fichas de las que vio la cámara.",
)

Verdict = tuple[Ending, Side | None, int | None]


@dataclass(frozen=True)
class Judgement:
    """`over` is the chance that the hand has ended. `waits` says that more may yet be shown."""

    result: Result
    over: float
    waits: bool = False
    explained: bool = True  # False if no story fits the tiles


@dataclass(frozen=True)
class _Telling:
    """What one story makes of the table. Without `gaps` it decides the hand."""

    position: Position
    gaps: tuple[Message, ...] = ()
    by_the_sum: bool = False


def judge(
    chain: Position, groups: Sequence[Group], left: Array, turns: Array, rules: Rules
) -> Judgement:
    """`chain` holds the line of play and its last tile. `left` and `turns` are the histories."""
    shown = [tile for group in groups for tile in group.tiles]
    told = (
        stories(groups, left, turns, rules.sides == "pairs") if len(groups) <= MOST_GROUPS else []
    )
    in_mid_hand = _SHOWN_IN_MID_HAND[0] ** len(groups) * _SHOWN_IN_MID_HAND[1] ** len(shown)
    blocked = _chance_of_tranque(chain.chain, shown, rules)
    in_play = sum(story.weight for story in told if not story.out) * (1 - blocked) * in_mid_hand
    ended = [
        story if story.out else replace(story, weight=story.weight * blocked) for story in told
    ]
    ended = sorted((story for story in ended if story.weight), key=lambda story: -story.weight)
    whole = len(shown) + len(chain.chain) == tiles_in_play(rules.set)
    plain = (
        bool(ended)
        and whole
        and all(
            len(one) == 1 and group.fit(one) > 0.3
            for group, one in zip(groups, ended[0].owners, strict=True)
        )
    )
    unexplained = 0 if plain else _SOMETHING_ELSE
    total = in_play + unexplained + sum(story.weight for story in ended)
    over = 1 - (in_play + unexplained * (len(shown) < 3)) / total
    if not ended or over < 0.5:
        return Judgement(_unexplained(chain, groups, rules), over, waits=not whole, explained=False)

    votes: dict[Verdict | None, float] = defaultdict(float)
    best: dict[Verdict | None, tuple[_Telling, Result]] = {}
    for story in (one for one in ended[:_MOST_STORIES] if one.weight > _FAINT * ended[0].weight):
        for share, telling in _tellings(story, chain, groups, rules):
            result = score_position(telling.position, rules)
            verdict = None if telling.gaps else result.verdict
            votes[verdict] += share * story.weight / total
            best.setdefault(verdict, (telling, result))
    verdict = max(votes, key=lambda one: votes[one] * (1 if one else 0.2))
    telling, result = best[verdict]
    agreed = bool(verdict) and votes[verdict] > _SURE
    result = score_position(_without_guesses(telling.position, ended, agreed, rules), rules)
    found = [doubt for doubt in result.doubts if doubt.reason != doubts.TILES_MISSING.code]
    found += [Doubt(gap) for gap in telling.gaps if all(gap.code != one.reason for one in found)]
    found = found or ([] if agreed else [Doubt(WHOSE_TILES)])
    waits = not whole and bool(found or telling.by_the_sum)
    return Judgement(replace(result, doubts=tuple(found)), over, waits)


def _chance_of_tranque(chain: Sequence[Tile], shown: Sequence[Tile], rules: Rules) -> float:
    """That nobody can play, given that nobody is out."""
    played = set(map(canonical, chain))
    fitting = {tile for tile in full_set(rules.set) if set(tile) & set(ends_of(chain))} - played
    if not fitting or rules.set == 6 or fitting & set(map(canonical, shown)):
        return float(not fitting)
    return _UNSEEN_TILE_FITS_NO_END ** max(tiles_in_play(rules.set) - len(chain) - len(shown), 0)


def _unexplained(chain: Position, groups: Sequence[Group], rules: Rules) -> Result:
    """Each group at its nearest seat, as in a photo. Never sure."""
    hands: dict[Seat, list[Tile]] = {}
    for group in groups:
        hands.setdefault(max(SEATS, key=lambda seat: group.fit((seat,))), []).extend(group.tiles)
    result = score_position(replace(chain, hands=hands), rules)
    return replace(result, doubts=result.doubts or (Doubt(WHOSE_TILES),))


def _tellings(
    story: Story, chain: Position, groups: Sequence[Group], rules: Rules
) -> Iterator[tuple[float, _Telling]]:
    """The story's position, for each opener and last player that it allows."""
    held: dict[Owners, list[Tile]] = {holder: [] for holder in holders(story.owners)}
    for group, owners in zip(groups, story.owners, strict=True):
        held[owners] += group.tiles
    short = [one for one, tiles in held.items() if len(tiles) < sum(story.left[s] for s in one)]
    winners = seats_of(rules.side_of(story.out)) if story.out and rules.count != "all" else ()
    needed = [holder for holder in short if not set(holder) <= set(winners)]
    gaps = [
        (_NOT_ALL_SHOWN if held[holder] else doubts.NOT_SHOWN)(seat=side_name(holder[0]))
        for holder in needed
    ]
    seen = {canonical(tile) for tiles in (chain.chain, *held.values()) for tile in tiles}
    unseen = [tile for tile in full_set(rules.set) if tile not in seen]
    # In double six the tiles that were not seen are known, and a sum may be all that is needed.
    if rules.set == 6 and short and (len(short) == 1 or (story.out and needed == short)):
        # One tile too few may be one that was missed in the chain, so that is no proof.
        if unseen == [(0, 0)] or not any(held[holder] for holder in short):
            gaps = []
        holder = short[0] if len(short) == 1 else ()
        held[holder] = held.get(holder, []) + unseen
    heaps = [holder for holder in held if len(holder) != 1]
    hands = {
        one[0]: tiles
        for one, tiles in held.items()
        if len(one) == 1 and (tiles or one not in short)
    }
    position = replace(chain, hands=hands, pooled=[tile for heap in heaps for tile in held[heap]])
    if story.out:
        mixed = any(story.left[seat] for heap in heaps for seat in heap if seat in winners)
        position = replace(
            position, hands=hands | {story.out: []}, last=story.out, winner=rules.side_of(story.out)
        )
        yield 1, _Telling(position, (*gaps, *[WHOSE_TILES] * mixed), bool(needed))
        return
    for opener, last in sorted(
        np.argwhere(story.turns > _FAINT).tolist(), key=lambda at: -story.turns[tuple(at)]
    ):
        blocked = replace(position, ending="tranque", opener=SEATS[opener], last=SEATS[last])
        lost = len(heaps) == 1 and _heap_loses(blocked, heaps[0], story, rules)
        if heaps:
            others = [seat for seat in SEATS if seat not in heaps[0]]
            blocked = replace(blocked, winner=rules.side_of(others[0]) if others else None)
        unknown = [WHOSE_TILES] if heaps and not lost else []
        yield story.turns[opener, last], _Telling(blocked, (*gaps, *unknown), bool(needed))


def _heap_loses(position: Position, heap: Owners, story: Story, rules: Rules) -> bool:
    """Whether a pair's heap loses the tranque, whichever partner held its lightest tiles."""
    if len(heap) != 2 or len(position.hands) != 2:
        return False
    tiles = sorted(position.pooled, key=sum)
    for first, second in (heap, heap[::-1]):
        split = {first: tiles[: story.left[first]], second: tiles[story.left[first] :]}
        hand = score_position(
            replace(position, hands={**position.hands, **split}, pooled=()), rules
        ).hand
        if hand is None or hand.winner in (None, rules.side_of(first)):
            return False
    return True


def _without_guesses(
    position: Position, ended: list[Story], agreed: bool, rules: Rules
) -> Position:
    """Leave out what is only likely, so that scoring asks for it where it matters."""
    turns = sum((story.weight * story.turns for story in ended), np.zeros((4, 4)))
    turns /= turns.sum()

    def share(chances: Array, side: Side | None) -> float:
        return sum(chances[SEATS.index(seat)] for seat in seats_of(side)) if side else 0

    opener: Side = SEATS[int(turns.sum(axis=1).argmax())]
    known = [
        side
        for side in (opener, rules.side_of(SEATS[int(turns.sum(axis=1).argmax())]))
        if share(turns.sum(axis=1), side) > _SURE
    ]
    honest = replace(position, opener=next(iter(known), None))
    if share(turns.sum(axis=0), position.last) < _SURE:
        honest = replace(honest, last=None)
    if position.out and not agreed and share(turns.sum(axis=0), position.winner) < _SURE:
        hands = {seat: tiles for seat, tiles in position.hands.items() if tiles}
        honest = replace(honest, hands=hands, winner=None)
    return (
        position
        if agreed
        and score_position(honest, rules).verdict != score_position(position, rules).verdict
        else honest
    )
