"""What a camera has in sight of a room's screenplay, by geometry alone."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from tranque.datasets.films.limbs import Stuff, arm_of, in_the_picture, trunk_of
from tranque.datasets.pieces import Piece, Pose
from tranque.datasets.render import solid_of
from tranque.scoring.game.tiles import canonical
from tranque.vision.live.tiles.observations import DIRECTIONS

_SAME_PLACE = 0.45  # tile widths: a tile that moves less keeps its spot
_NARROWEST = 5  # pixels across a half, the short way: a face seen more edge on has no pips
_FLATTEST = 0.28  # of a half's length: nor has one that is squeezed more
_SHADOW = 0.6  # tile widths by which a shadow widens a limb
_FINGERS = 1.6  # tile widths past the palm
_RAYS = np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)[:, None] * np.linspace(1.5, 13, 16)


@dataclass
class Rest:
    """A face that stays at one place from frame `start` to just before `end`."""

    start: int
    end: int
    pieces: dict[int, Piece] = field(default_factory=dict)  # by the frame of each small move

    @cached_property
    def piece(self):
        return self.pieces[self.start]

    def piece_at(self, frame):
        return self.pieces[max(since for since in self.pieces if since <= frame)]


class Sightlines:
    def __init__(self, shots, camera, thickness):
        self.frames, self._shots = len(shots), shots
        self._camera, self._thickness = camera, thickness
        self.half_frames = cache(lambda piece: solid_of(piece, thickness).half_frames(camera))
        each = [_limbs(shot) for shot in shots]
        self._firsts = np.cumsum([0, *map(len, each)])
        ends, radii, depths = in_the_picture([limb for some in each for limb in some], camera)
        ends = ends.astype(np.complex64)
        self._starts, self._runs = ends[:, 0], ends[:, 1] - ends[:, 0]
        self._radii, self._depths = radii.mean(axis=1).astype(np.float32), depths.min(axis=1)

    def rests(self, face_down=False):
        """Those whose faces are in the picture, or else backs, in the order that they began."""
        rests, current, before = [], {}, ()
        for frame, shot in enumerate(self._shots):
            if shot.pieces == before:
                continue
            before, now = shot.pieces, {}
            for piece in shot.pieces:
                if (piece.pose is Pose.FACE_DOWN) != face_down:
                    continue
                rest = current.get(tile := canonical(piece.pips))
                if rest and _stays(rest.piece, piece):
                    rest.pieces[frame] = piece
                    del current[tile]
                else:
                    rests.append(rest := Rest(frame, self.frames, {frame: piece}))
                now[tile] = rest
            for rest in current.values():
                rest.end = frame
            current = now
        return [rest for rest in rests if face_down or self._can_be_read(rest.piece)]

    def clearance(self, rest, first, last):
        """For each of those frames and each half, the tile widths to the nearest limb."""
        solid = solid_of(rest.piece, self._thickness)
        frames, depth = self.half_frames(rest.piece), self._camera.depth(solid.centre)
        some = slice(self._firsts[first], self._firsts[last])
        apart = self._apart(frames[:, :, 2] @ [1, 1j], some) / width_of(frames)
        apart[:, self._depths[some] > depth] = np.inf
        return np.minimum.reduceat(apart, self._firsts[first:last] - some.start, axis=1).T

    def reach(self, frames, during, usual):
        """As `Arrival.arm`. What also covers a ray in the `usual` frames is not moving."""
        points = (frames[:, :, 2] @ [1, 1j]).mean() + _RAYS * width_of(frames)
        inside = (points.real >= 0) & (points.real < self._camera.width)
        inside &= (points.imag >= 0) & (points.imag < self._camera.height)
        shadow = _SHADOW * width_of(frames)

        def covered(frame):
            some = slice(self._firsts[frame], self._firsts[frame + 1])
            return (self._apart(points.ravel(), some).min(axis=1) < shadow).reshape(points.shape)

        still = sum(covered(frame).astype(int) for frame in usual) > len(usual) / 2
        moving = np.array([covered(frame) != still for frame in during]) & inside
        return (moving.sum(axis=2) / np.maximum(inside.sum(axis=1), 8)).max(axis=0)

    def _apart(self, points, some):
        """Pixels from each point to each limb's outline, negative inside it."""
        runs, offsets = self._runs[some], points.astype(np.complex64)[:, None] - self._starts[some]
        along = ((offsets * runs.conj()).real / (np.abs(runs) ** 2 + 1e-6)).clip(0, 1)
        return np.abs(offsets - along * runs) - self._radii[some]

    def _can_be_read(self, piece):
        camera, solid = self._camera, solid_of(piece, self._thickness)
        if not solid.faces(camera):
            return False
        frames = self.half_frames(piece)
        inside = (frames[:, :, 2] > 8) & (frames[:, :, 2] < [camera.width - 8, camera.height - 8])
        longest, shortest = np.linalg.svd(frames[0, :, :2], compute_uv=False)
        return inside.all() and shortest > max(_NARROWEST, _FLATTEST * longest)


def width_of(frames):
    (a, b, _), (c, d, _) = frames[0].tolist()
    return abs(a * d - b * c) ** 0.5


def _stays(before, piece):
    return before is piece or (
        before.pose is piece.pose
        and before.pips == piece.pips
        and abs(before.centre - piece.centre) + abs(before.heading - piece.heading) / 2
        < _SAME_PLACE
    )


def _limbs(shot):
    """A head is its hair alone, and fingers are a longer palm."""
    limbs = [one for body in shot.bodies for one in trunk_of(body) if one.stuff is not Stuff.SKIN]
    for arm in shot.arms:
        hand, *rest = arm_of(arm, next(one for one in shot.bodies if one.seat == arm.seat))
        along = (hand.end - hand.start) / abs(hand.end - hand.start)
        limbs += [hand._replace(end=hand.end + along * (_FINGERS - hand.width / 4)), *rest]
    return limbs
