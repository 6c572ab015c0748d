"""Score the hand in a picture. The result is sure only if no plausible other reading changes it."""

from collections.abc import Sequence
from dataclasses import replace

from tranque.scoring.messages import Doubt
from tranque.scoring.position import Position, impossibilities
from tranque.scoring.result import Result, score_position
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS
from tranque.scoring.tiles import Tile, flipped, tiles_in_play
from tranque.vision.doubts import CUT_OFF, MAYBE_A_TILE, UNCLEAR_TILE
from tranque.vision.reading import Link, Reading
from tranque.vision.seating import Place, Seating

_MORE_LIKELY_THAN_NOT = 0.5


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
    whole = len(pips) >= tiles_in_play(rules.set) and not at("pool")
    hands = {seat: at(seat) for seat in SEATS if whole or at(seat)}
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
    whole = len(position.tiles) == tiles_in_play(rules.set) and not impossibilities(position, rules)
    unclear = {doubt.at for doubt in reading.doubts if doubt.reason == UNCLEAR_TILE.code}
    tiles_at = {tile.centre: index for index, tile in enumerate(reading.tiles)}

    def changes_the_result(index: int, rival: Tile) -> bool:
        pips = [rival if n == index else tile.pips for n, tile in enumerate(reading.tiles)]
        other = position_of(pips, seating.places, reading.links, rules, position)
        # Two unclear tiles can both be wrong in a way that hides each fault.
        if impossibilities(other, rules):
            return len(unclear) > 1 and seating.places[index] != "chain"
        return score_position(other, rules).verdict != result.verdict

    def matters(doubt: Doubt) -> bool:
        if not (whole and position.chain):
            return True
        if doubt.at is None or doubt.at not in tiles_at:
            return doubt.reason not in (MAYBE_A_TILE.code, CUT_OFF.code)
        index = tiles_at[doubt.at]
        if doubt.reason != UNCLEAR_TILE.code:
            return True
        pips, rivals = reading.tiles[index].pips, reading.tiles[index].rivals
        # That the set lacks its 0-0 says nothing of who holds it, and so of who went out.
        if not rivals and pips == (0, 0) and seating.places[index] != "chain":
            alone = seating.places.count(seating.places[index]) == 1
            return rules.set != 6 or alone or (bool(position.out) and not position.playable)
        # In double six the other 27 tiles name this one. In double nine only the chain vouches.
        if not rivals:
            likely = reading.tiles[index].confidence > _MORE_LIKELY_THAN_NOT
            return seating.places[index] != "chain" and not (rules.set == 6 and likely)
        # Neither half can be counted, so it may be no tile, and the true one out of sight.
        illegible = all(len({one[n] for one in (pips, *rivals)}) > 1 for n in (0, 1))
        if illegible and rules.set != 6 and seating.places[index] != "chain":
            return True
        return any(changes_the_result(index, rival) for rival in rivals)

    return [*filter(matters, reading.doubts), *seating.doubts]
