"""The picture that goes with a hand's result."""

import numpy as np

from tranque.arrays import Picture
from tranque.scoring.game.tiles import canonical, flipped
from tranque.vision.live.events import Outlines
from tranque.vision.live.hand import HandEstimate
from tranque.vision.live.tiles.track import Sight
from tranque.vision.reading import SeenTile

NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


class Evidence:
    """The picture that shows most of the tiles that the result rests on."""

    def __init__(self) -> None:
        self.picture: Picture = NO_PICTURE
        self.outlines: Outlines = {}

    def offer(self, picture: Picture, hand: HandEstimate) -> None:
        if hand.life.closed or hand.life.disturbed:
            return
        named = {one.track: canonical(one.pips) for one in hand.line if one.track}
        named |= hand.outcome.shown if hand.outcome else {}
        in_sight = {track: name for track, name in named.items() if track.sight is Sight.VISIBLE}
        if hand.outcome and len(set(in_sight.values())) < len(self.outlines):
            return
        self.picture, self.outlines = picture, {}
        for track, name in in_sight.items():
            pips = max(name, flipped(name), key=track.odds.__getitem__)
            self.outlines[name] = (
                pips,
                SeenTile(pips, track.frames_at(track.stays[-1]), 1).corners,
            )
