"""Keep what players may still hold out of a result whose hand may not be over."""

from dataclasses import replace

from tranque.app.camera.preview import discreet
from tranque.scoring.game import doubts
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result
from tranque.scoring.game.tiles import canonical
from tranque.scoring.messages import Doubt, Message
from tranque.vision.live.events import HandEnded

_SEATS_THAT_SHOW = 3  # seats in view that prove a reveal: two may be visible racks

LOST = Message(
    "lost",
    "The camera did not see how this hand ended.",
    "La cámara no vio cómo terminó esta mano.",
)


def is_lost(ended: HandEnded) -> bool:
    return any(doubt.reason == LOST.code for doubt in ended.result.doubts)


def without_held_tiles(ended: HandEnded) -> HandEnded:
    """As it is if the hand is over. Otherwise it is a lost hand, with only its chain."""
    if _is_over(ended):
        return ended
    result, chain = ended.result, ended.result.position.chain
    why = next((one for one in result.doubts if one.reason == LOST.code), Doubt(LOST))
    # An early result may take a tile that somebody holds for the last one, so none of it is shown.
    played = set(map(canonical, chain)) if ended.final else set()
    corners = {tile: outline for tile, outline in ended.corners.items() if tile in played}
    return replace(
        ended,
        result=Result(Position(chain=chain), result.rules, None, (why,)),
        picture=discreet(ended.picture, ended.picture, [one for _, one in corners.values()]),
        corners=corners,
        moves=ended.moves if ended.final else (),
    )


def _is_over(ended: HandEnded) -> bool:
    reasons = {doubt.reason for doubt in ended.result.doubts}
    if is_lost(ended):
        return False
    hands = ended.result.position.hands.values()
    showing = sum(any(canonical(tile) in ended.corners for tile in hand) for hand in hands)
    return showing >= _SEATS_THAT_SHOW or (ended.final and doubts.NOT_OVER.code not in reasons)
