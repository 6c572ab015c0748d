"""A chain from one view to the next: whether it holds, which way it runs, and its branches."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tranque.scoring.game.tiles import Tile, flipped
from tranque.vision.config.tracking import Joining
from tranque.vision.live.tiles.join import joint_gains
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.track import Sight, Track


def condition(
    line: Line, tracks: Sequence[Track], since: float, config: Joining
) -> tuple[int, int]:
    """How many of a line's joints are in sight and hold, and how many broke `since`."""
    latest = {stay: track.stays[-1] for track in tracks for stay in track.stays}
    seen = [one for one in line if one.stay]
    then = [one.track.stays[-1] for one in seen if one.track]
    now = [latest.get(stay, stay) for stay in then]
    before, after = (
        joint_gains(np.array([stay.frames for stay in stays]), config)[0]
        .max(axis=(1, 3))
        .diagonal(1)
        for stays in (then, now)
    )
    holding = broken = 0
    for pair, was, gain in zip(pairwise(now), before, after, strict=True):
        sights = {stay.sight for stay in pair}
        whole = Sight.GONE not in sights and gain > 0
        holding += whole and sights == {Sight.VISIBLE}
        broken += not whole and was > config.holds and min(one.left_at for one in pair) > since
    return holding, broken


def branches(line: Line, tracks: Sequence[Track], config: Joining) -> list[Tile]:
    """Tiles that are joined squarely to the chain's side, by a number that it has there."""
    laid = [one.track for one in line if one.track]
    loose = [one for one in tracks if one.solid and one.sight is Sight.VISIBLE and one not in laid]
    if not (loose and laid):
        return []
    both = [*loose, *laid]
    gains = joint_gains(np.array([one.frames_at(one.stays[-1]) for one in both]), config)[0]
    pips = np.array([one.pips for one in both])
    joined = ((gains > config.holds) & (pips[..., None, None] == pips))[
        : len(loose), :, len(loose) :
    ]
    return [one.name for one, joints in zip(loose, joined, strict=True) if joints.any()]


def as_before(line: Line, earlier: Line) -> Line:
    """Turned so that the chain keeps its left end from move to move."""
    known = {one.pips for one in earlier}
    if sum((one.pips in known) - (flipped(one.pips) in known) for one in line) >= 0:
        return line
    joints = [0, *(one.joint for one in line[:0:-1])]
    return tuple(
        one._replace(pips=flipped(one.pips), joint=joint)
        for one, joint in zip(line[::-1], joints, strict=True)
    )
