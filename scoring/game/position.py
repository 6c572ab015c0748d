"""What is known of a finished hand, and what about it cannot be true."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tranque.scoring.game import doubts
from tranque.scoring.game.chain import bad_joints, ends_of
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import ALL_SEATS, Seat, Side
from tranque.scoring.game.state import legal_plays
from tranque.scoring.game.tiles import Tile, canonical, repeated, tile_name
from tranque.scoring.messages import Message, side_name


@dataclass(frozen=True)
class Position:
    """The tiles in view, and what people have said. None means that nobody has said."""

    hands: Mapping[Seat, Sequence[Tile]] = field(default_factory=dict)  # left out: not shown
    chain: Sequence[Tile] = ()
    played: Sequence[Tile] = ()  # part of the chain, but not known where
    pooled: Sequence[Tile] = ()  # left over and to be counted, whoever held them
    winner: Side | None = None
    ending: Ending | None = None
    capicua: bool | None = None
    opener: Side | None = None
    last: Seat | None = None
    last_tile: Tile | None = None

    @property
    def leftovers(self) -> list[Tile]:
        return [*(tile for hand in self.hands.values() for tile in hand), *self.pooled]

    @property
    def tiles(self) -> list[Tile]:
        return [*self.chain, *self.played, *self.leftovers]

    @property
    def out(self) -> list[Seat]:
        return [seat for seat, hand in self.hands.items() if not hand]

    @property
    def ends_known(self) -> bool:
        return bool(self.chain) and not self.played and not bad_joints(self.chain)

    @property
    def playable(self) -> bool:
        """Whether somebody holds a tile that fits an end."""
        return self.ends_known and bool(legal_plays(ends_of(self.chain), self.leftovers))


def impossibilities(position: Position, rules: Rules) -> list[Message]:
    """Everything about the position that no real hand can show."""
    tiles, chain, last_tile = position.tiles, position.chain, position.last_tile
    named = {*position.hands, position.opener, position.last} - set(rules.all_seats)
    found = [rules.not_playing(seat) for seat in ALL_SEATS if seat in named]
    found += [
        doubts.NOT_IN_SET(tile=tile_name(tile), set=rules.set)
        for tile in [*tiles, *([last_tile] if last_tile else [])]
        if max(tile) > rules.set or min(tile) < 0
    ]
    found += [doubts.TILE_TWICE(tile=tile_name(tile)) for tile in repeated(tiles)]
    found += [
        doubts.BAD_JOINT(left=tile_name(chain[n]), right=tile_name(chain[n + 1]))
        for n in bad_joints(chain)
    ]
    found += [
        doubts.HAND_TOO_BIG(seat=side_name(seat), count=len(hand), most=rules.hand_size)
        for seat, hand in position.hands.items()
        if len(hand) > rules.hand_size and not rules.draws
    ]
    if len(tiles) > rules.most_in_play:
        found.append(doubts.TOO_MANY_TILES(count=len(tiles), expected=rules.most_in_play))
    if len(position.out) > 1:
        found.append(
            doubts.TWO_OUT(first=side_name(position.out[0]), second=side_name(position.out[1]))
        )
    elif position.out and position.last not in (None, position.out[0]):
        found.append(doubts.OUT_BUT_NOT_LAST(seat=side_name(position.out[0])))
    if last_tile:
        at_an_end = canonical(last_tile) in map(canonical, [*chain[:1], *chain[-1:]])
        still_held = canonical(last_tile) in map(canonical, position.leftovers)
        if still_held or (position.ends_known and not at_an_end):
            found.append(doubts.NOT_LAST_TILE(tile=tile_name(last_tile)))
    return found
