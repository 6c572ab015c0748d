"""What a table looks like when a hand has ended on it, and how far a reading is from that."""

from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import legal_plays
from tranque.scoring.game.tiles import HAND_SIZE, tiles_in_play
from tranque.vision.config.decode import ENDGAME
from tranque.vision.reading import Reading
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN, Seating, seat_tiles

NOT_OVER_COST = ENDGAME.not_over_cost


def tiles_beside_a_chain(length: int, highest: int) -> int | None:
    """How many tiles were dealt, or None if the chain is too short for a whole table."""
    dealt = length >= SHORTEST_FINISHED_CHAIN and highest in HAND_SIZE
    return tiles_in_play(highest) if dealt else None


def surprise(reading: Reading, highest: int) -> float:
    """The log odds against tiles that lie at no seat, two players out, or a tile left to play."""
    seating = seat_tiles(reading)
    cost = ENDGAME.unseated_cost * len(seating.doubts)
    if len(reading.tiles) != tiles_beside_a_chain(len(reading.links), highest):
        return cost
    if out := _players_out(seating):
        return cost + ENDGAME.second_out_cost * (out - 1)
    held = (
        tile.pips for tile, at in zip(reading.tiles, seating.places, strict=True) if at in SEATS
    )
    return cost + NOT_OVER_COST * bool(legal_plays(ends_of(reading.chain), held))


def all_hold_tiles(reading: Reading) -> bool:
    """Whether no seat is empty, so that the hand must have ended in a tranque."""
    seating = seat_tiles(reading)
    return not _players_out(seating) and "played" not in seating.places


def _players_out(seating: Seating) -> int:
    return len(set(SEATS) - set(seating.places))
