"""What to ask about a result that is not sure."""

from tranque.scoring.game import doubts
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.result import Result
from tranque.scoring.game.tiles import (
    tile_name,
)
from tranque.scoring.messages import Doubt, Message
from tranque.vision.live.inference.votes import Vote
from tranque.vision.live.tiles.track import Sight
from tranque.vision.table.doubts import UNCLEAR_TILE

_WHOSE_TILES = Message(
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
DISAGREE = Message(
    "moves_disagree",
    "The tiles that were shown do not fit the moves that the camera saw. Is this right?",
    "Las fichas mostradas no cuadran con las jugadas que vio la cámara. ¿Está bien así?",
)
MAY_NOT_BE_OVER = Message(
    "not_over",
    "The hand may not be over. Is this right?",
    "Puede que la mano siga. ¿Está bien así?",
)


def plainest_doubt(best: Vote, rival: Vote | None, result: Result, names: Names) -> Doubt:
    """The plainest difference between the likeliest story and one with another result."""
    if not rival:
        return Doubt(MAY_NOT_BE_OVER)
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
    return Doubt(_WHOSE_TILES)
