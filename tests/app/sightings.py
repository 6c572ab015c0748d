"""What the camera might report, for tests of what happens next."""

from dataclasses import replace

import numpy as np

from harness.pictures import DOMINO, hands_of
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, parse_tiles
from tranque.scoring.messages import Doubt, Message
from tranque.vision.live.events import HandEnded

_LOST = Doubt(Message("lost", "The hand was lost from sight.", "Se perdió de vista la mano."))
_OUTLINE = np.array([[0, 4], [0, 0], [8, 0], [8, 4]], float)


def ended(table=DOMINO, serial=1, at=100, final=True, watched=True, hidden=(), **said):
    """The tiles lie in rows round the picture's middle, but for those of the `hidden` seats."""
    position = Position(hands_of(table[0]), parse_tiles(table[1]), **said)
    result, picture = score_position(position, PRESETS["parejas"]), np.zeros((60, 80, 3), np.uint8)
    shown = [tile for seat, hand in position.hands.items() if seat not in hidden for tile in hand]
    corners = {
        canonical(tile): (tile, _OUTLINE + np.array([9 + 9 * (n % 7), 20.5 + 5 * (n // 7)]))
        for n, tile in enumerate([*position.chain, *shown])
    }
    return HandEnded(at + 3, serial, final, result, at, watched, picture, corners)


def doubted(seen, message):
    return replace(seen, result=replace(seen.result, doubts=(Doubt(message),)))


def lost(tiles=12, **when):
    """Of `ended`'s hand, with that many tiles in its chain."""
    seen = ended(**when)
    position = Position(chain=seen.result.position.chain[:tiles])
    return replace(seen, result=Result(position, seen.result.rules, None, (_LOST,)))
