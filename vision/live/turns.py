"""Who played each tile: from the side that the arm came from, the racks, and the order of turns."""

from collections.abc import Sequence

import numpy as np

from tranque.models.crops import Array
from tranque.scoring.seats import Direction
from tranque.vision.live.tracks import Track
from tranque.vision.live.view import Touch

_PASSES_BETWEEN = (0.8, 0.14, 0.045, 0.015)  # the chance of 0 to 3 passes between two tiles
_WITHIN_REACH = 3.5  # tile widths from the fingertips
_NO_ARM = 0.01
_AN_EARLIER_ARM = 0.2
_RACK_UNTOUCHED = 0.4


def note_player(track: Track, touches: Sequence[Touch]) -> None:
    """Weigh each side as the one that has just put a tile down."""
    centre, reach = complex(*track.seen.centre), _WITHIN_REACH * track.seen.width
    arms = [touch for touch in touches if touch.arm and abs(touch.at - centre) < reach]
    racks = [touch.side for touch in touches if not touch.arm and abs(touch.at - centre) > reach]
    track.players = np.ones(4)
    track.reached_at = 0.0
    if arms:
        # The arm that lingered put it there. Others only passed over.
        frames = np.bincount([arm.side for arm in arms], minlength=4)
        track.players = np.where(
            frames, np.maximum(frames / frames.max(), _AN_EARLIER_ARM), _NO_ARM
        )
        track.reached_at = float(np.median([arm.time for arm in arms]))
    if racks:
        track.players = track.players * np.where(np.isin(range(4), racks), 1, _RACK_UNTOUCHED)


def _turns(direction: Direction) -> Array:
    """`turns[a, b]` is the chance that side b plays the tile after side a's."""
    step = 1 if direction == "right" else -1
    return np.array(
        [[_PASSES_BETWEEN[((b - a) * step - 1) % 4] for b in range(4)] for a in range(4)]
    )


def histories(moves: Sequence[Track], hand_size: int, direction: Direction) -> tuple[Array, Array]:
    """Each way the tiles can be left, as four counts, and its chance by opener and last player.

    Play stops when somebody is out, so the chances add up to less than 1 where the arms
    seem to have played on.
    """
    turns, size = _turns(direction), hand_size + 1
    three = np.moveaxis(np.indices((size,) * 3), 0, -1)
    chances = np.zeros((size, size, size, 4, 4))
    unbound = np.ones(4)
    for count, move in enumerate(moves):
        if count:
            on = (three.max(axis=-1) < hand_size) & (count - three.sum(axis=-1) < hand_size)
            coming = ((chances * on[..., None, None]).reshape(-1, 4) @ turns).reshape(chances.shape)
            unbound = unbound @ turns
        else:
            coming = chances.copy()
            coming[0, 0, 0] = np.eye(4)
        total = unbound @ move.players
        unbound, coming = unbound * move.players / total, coming * move.players / total
        chances = np.stack([*(np.roll(coming[..., n], 1, n) for n in range(3)), coming[..., 3]], -1)
    possible = chances.any(axis=(3, 4))
    played = np.column_stack([three[possible], len(moves) - three[possible].sum(axis=1)])
    return hand_size - played, chances[possible]


def successions(moves: Sequence[Track], second: int, direction: Direction) -> Array:
    """`chance[a, b]` that side a played the move before `second`, and side b that one."""
    turns, before, after = _turns(direction), moves[0].players, np.ones(4)
    for move in moves[1:second]:
        before = (before / before.sum()) @ turns * move.players
    for move in reversed(moves[second + 1 :]):
        after = turns @ (move.players * after / after.sum())
    chance: Array = before[:, None] * turns * moves[second].players * after
    return np.asarray(chance / chance.sum())
