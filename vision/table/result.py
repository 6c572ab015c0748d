"""Score the hand in a picture. The result is sure only if no plausible other reading changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tranque.scoring.game.doubts import BAD_JOINT
from tranque.scoring.game.position import Position, impossibilities
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.tiles import Tile, flipped, set_size
from tranque.scoring.messages import Doubt, Message
from tranque.vision.config.refine import HANDS
from tranque.vision.reading import Link, Reading
from tranque.vision.table.doubts import CUT_OFF, MAY_BE_STANDING, MAYBE_A_TILE, UNCLEAR_TILE
from tranque.vision.table.seating import Place, Seating, seat_tiles

_MORE_LIKELY_THAN_NOT = 0.5
_NO_CHAIN = Message(
    "whose_tiles",
    "No chain was found, and these are more tiles than the losers can hold. Which ones count?",
    "No se encontró la cadena, y son más fichas de las que pueden tener los que pierden."
    " ¿Cuáles cuentan?",
)
_POOL_NOT_SEEN = Message(
    "pool_not_seen",
    "The tiles left to draw could not be counted. Leftover tiles seen: {count}. Is that all?",
    "No se pudieron contar las fichas por robar. Fichas sobrantes vistas: {count}. ¿Son todas?",
)
_A_TRAIN = Message(
    "a_train",
    "Some of these tiles are joined like a train. Are they all left over?",
    "Algunas fichas están unidas como un tren. ¿Sobraron todas?",
)


def seating_for(reading: Reading, rules: Rules, bottom: Seat = "south") -> Seating:
    """Under `lowest_wins` a photo is of one player's leftovers, however they lie."""
    if rules.lowest_wins:
        doubts = [Doubt(MAY_BE_STANDING, tile.centre) for tile in reading.ignored[:1]]
        doubts += [Doubt(_A_TRAIN)] * (len(reading.links) >= HANDS.looks_like_play)
        return Seating(tuple("pool" for _ in reading.tiles), tuple(doubts))
    bottom, others_hold = rules.checked_seat(bottom), rules.dealt - rules.hand_size
    if rules.players == len(SEATS) or rules.draws or len(reading.tiles) <= others_hold:
        return seat_tiles(reading, bottom, rules.seats, branches=rules.branches)
    # Two or three who do not draw can be blocked at once, with too short a chain to tell apart.
    seating = seat_tiles(reading, bottom, rules.seats, shortest=HANDS.looks_like_play)
    return replace(seating, doubts=(Doubt(_NO_CHAIN),)) if "pool" in seating.places else seating


def position_of(
    pips: Sequence[Tile],
    places: Sequence[Place],
    links: Sequence[Link],
    rules: Rules,
    said: Position,
) -> Position:
    """The position that placed tiles make, with what people have `said` about it."""

    def at(place: Place) -> list[Tile]:
        return [tile for tile, where in zip(pips, places, strict=True) if where == place]

    laid = [link for link in links if places[link.tile] == "chain"]
    linked = {link.tile for link in laid}
    places = [
        "played" if place == "chain" and n not in linked else place
        for n, place in enumerate(places)
    ]
    chain = [flipped(pips[link.tile]) if link.turned else pips[link.tile] for link in laid]
    # With tiles out of view, a seat that has none may only not have shown them.
    # With drawing, no count of the tiles says that all are in view.
    whole = len(pips) >= rules.dealt and not (at("pool") or rules.draws or rules.lowest_wins)
    hands = {seat: at(seat) for seat in SEATS if at(seat) or (whole and seat in rules.seats)}
    return replace(said, hands=hands, chain=chain, played=at("played"), pooled=at("pool"))


def score_reading(reading: Reading, seating: Seating, rules: Rules, said: Position) -> Result:
    pips = [tile.pips for tile in reading.tiles]
    result = score_position(position_of(pips, seating.places, reading.links, rules, said), rules)
    seen = doubts_that_matter(reading, seating, result)
    located = {doubt.message for doubt in seen}
    return replace(
        result, doubts=(*seen, *(one for one in result.doubts if one.message not in located))
    )


def doubts_that_matter(reading: Reading, seating: Seating, result: Result) -> list[Doubt]:
    """The doubts about the picture, less those that a whole and legal table answers."""
    position, rules = result.position, result.rules
    if rules.lowest_wins:  # leftovers that touch need not match
        seen = [doubt for doubt in reading.doubts if doubt.reason != BAD_JOINT.code]
        return list(dict.fromkeys((*seen, *seating.doubts)))
    if rules.only_the_winner_matters and position.winner and result.sure:
        return []  # somebody has said who won, and no tile says otherwise
    whole = len(position.tiles) == rules.most_in_play and not impossibilities(position, rules)
    if not (whole and position.chain):
        return [*reading.doubts, *seating.doubts, *_doubts_about_the_pool(reading, result)]
    table = _WholeTable(reading, seating, result)
    return [
        *filter(table.leaves_open, reading.doubts),
        *filter(table.needs_the_owner, seating.doubts),
    ]


def _doubts_about_the_pool(reading: Reading, result: Result) -> list[Doubt]:
    """With drawing, only the face-down tiles show that no leftover is hidden or out of view.

    Too many are no sign of one: a cloth's pattern passes for a back.
    """
    position, rules = result.position, result.rules
    undrawn = rules.most_in_play - len(position.tiles)
    if not (rules.draws and position.chain and position.leftovers) or undrawn <= reading.face_down:
        return []
    return [Doubt(_POOL_NOT_SEEN(count=len(position.leftovers)))]


@dataclass(frozen=True)
class _WholeTable:
    reading: Reading
    seating: Seating
    result: Result

    def leaves_open(self, doubt: Doubt) -> bool:
        if doubt.reason == MAY_BE_STANDING.code:
            return False
        tiles = self.reading.tiles
        index = next((n for n, tile in enumerate(tiles) if tile.centre == doubt.at), None)
        if index is None:
            return doubt.reason not in (MAYBE_A_TILE.code, CUT_OFF.code)
        if doubt.reason != UNCLEAR_TILE.code:
            return True
        if self.seating.places[index] == "chain":
            return self._open_in_the_chain(index)
        return self._open_in_a_hand(index)

    def needs_the_owner(self, doubt: Doubt) -> bool:
        """After a domino that pays alike for every hand, only the empty seat must be right."""
        rules, out = self.result.rules, self.result.position.out
        alike = rules.worth == "one" or (rules.worth == "tens" and rules.count == "all")
        seats = self.seating.between.get(doubt)
        return not (alike and out and seats and out[0] not in seats)

    def _open_in_the_chain(self, index: int) -> bool:
        tile = self.reading.tiles[index]
        if tile.rivals:
            return any(self._changes_the_result(index, rival) for rival in tile.rivals)
        # A legal chain does not prove a double or an end tile: it is legal without them.
        ends = (self.reading.links[0].tile, self.reading.links[-1].tile)
        needed = tile.pips[0] != tile.pips[1] and index not in ends
        if needed or tile.confidence > _MORE_LIKELY_THAN_NOT:
            return False
        return any(tile.pips) or self._may_be_a_tranque

    def _open_in_a_hand(self, index: int) -> bool:
        tile, places = self.reading.tiles[index], self.seating.places
        # With the whole set in view, the other tiles identify this one.
        named = len(self.reading.tiles) == set_size(self.result.rules.set)
        unpaid = self.result.rules.worth == "one" and bool(self.result.position.out)
        if tile.rivals:
            # If neither half can be counted it may be no tile, and the true one out of sight.
            illegible = all(len({one[n] for one in (tile.pips, *tile.rivals)}) > 1 for n in (0, 1))
            changes = (self._changes_the_result(index, rival) for rival in tile.rivals)
            return (illegible and not named) or (not unpaid and any(changes))
        if any(tile.pips):
            return not ((named or unpaid) and tile.confidence > _MORE_LIKELY_THAN_NOT)
        return not named or places.count(places[index]) == 1 or self._may_be_a_tranque

    @property
    def _may_be_a_tranque(self) -> bool:
        """Whether the player who seems to be out may hold an unseen 0-0."""
        return bool(self.result.position.out) and not self.result.position.playable

    def _changes_the_result(self, index: int, rival: Tile) -> bool:
        reading, places, rules = self.reading, self.seating.places, self.result.rules
        pips = [rival if n == index else tile.pips for n, tile in enumerate(reading.tiles)]
        other = position_of(pips, places, reading.links, rules, self.result.position)
        # Two unclear tiles can both be wrong in a way that hides each fault.
        unclear = sum(doubt.reason == UNCLEAR_TILE.code for doubt in reading.doubts)
        if impossibilities(other, rules):
            return unclear > 1 and places[index] != "chain"
        # Likewise two that each stay within a ten, or a tranque's margin, may together cross it.
        exact = replace(rules, worth="pips") if unclear > 1 else rules
        before, after = (score_position(one, exact) for one in (self.result.position, other))
        return after.verdict != before.verdict
