"""What the camera might report, for tests of what happens next."""

import numpy as np

from harness.pictures import DOMINO, hands_of
from tranque.scoring.position import Position
from tranque.scoring.result import score_position
from tranque.scoring.rules import PRESETS
from tranque.scoring.tiles import parse_tiles
from tranque.vision.live.events import HandEnded


def ended(table=DOMINO, serial=1, at=100, final=True, watched=True, **said):
    position = Position(hands_of(table[0]), parse_tiles(table[1]), **said)
    result, picture = score_position(position, PRESETS["parejas"]), np.zeros((60, 80, 3), np.uint8)
    return HandEnded(at + 3, serial, final, result, at, watched, picture, {})
