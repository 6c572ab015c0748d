"""How well two tiles lie as neighbours in a chain, from their places alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tranque.arrays import Frames, LogOdds
from tranque.vision.config.tracking import Joining
from tranque.vision.geometry import offsets
from tranque.vision.live.tiles.track import Stay, Track

_NEVER = 1e12


def joint_gains(frames: Frames, config: Joining) -> tuple[LogOdds, LogOdds]:
    """`[tile, half, tile, half]`: the gain if they are joined, and with an unseen tile between."""
    halves, shape = frames.reshape(-1, 2, 3), (len(frames), 2) * 2
    along, aside = np.abs(offsets(halves, halves[:, :, 2])).transpose(1, 0, 2)
    step, slip = (
        ((side + side.T) / 2).reshape(shape)
        for side in (np.maximum(along, aside), np.minimum(along, aside))
    )
    axis = np.abs(np.linalg.inv(halves[:, :, :2]) @ halves[:, :, 0].T)
    skew = np.arctan2(axis.min(axis=1), axis.max(axis=1)).reshape(shape)
    crooked = config.for_skew * np.maximum(skew - config.usual_skew, 0)
    distance = step + slip
    # A tile is joined by its nearer half, and never along its whole side.
    nearer = np.minimum(distance[:, ::-1], distance[..., ::-1])
    awkward = (distance[:, ::-1, :, ::-1] < distance + config.side_by_side) | (
        distance > nearer + config.nearer_half
    )
    # A double that lies across meets its neighbour half a width to the side.
    sideways = np.minimum(slip, np.abs(slip - 0.5) + 0.1)
    gap = np.maximum(step - config.usual_step, 0)
    tight = config.tight - config.for_gap * gap - config.for_slip * sideways - crooked
    joined = np.maximum(tight - config.awkward * awkward, config.nearby - distance)
    joined[step < config.least_step] = config.far
    space = (distance > config.space_for_a_tile[0]) & (distance < config.space_for_a_tile[1])
    bridged = np.where(space & ~awkward, config.bridge - crooked, -np.inf)
    return np.maximum(joined, config.far), bridged


@dataclass(frozen=True)
class Joints:
    """The gains of `joint_gains` for tracks, at their best stays."""

    joined: LogOdds
    bridged: LogOdds
    _by_stay: LogOdds
    _stays: list[Stay]
    _starts: list[int]
    _config: Joining

    @staticmethod
    def among(tracks: Sequence[Track], config: Joining) -> "Joints":
        stays = [stay for track in tracks for stay in track.stays]
        starts = np.cumsum([0, *(len(track.stays) for track in tracks)]).tolist()
        came, seen = np.array([(stay.arrival.time, stay.seen_at) for stay in stays]).T
        left = np.array([min(stay.left_at, _NEVER) for stay in stays])
        moved_on = np.setdiff1d(np.arange(len(stays)), np.array(starts) - 1)
        left[moved_on] = np.minimum(left[moved_on], came[moved_on + 1])
        apart = came[:, None] >= left
        frames = np.array([track.frames_at(stay) for track in tracks for stay in track.stays])
        by_place = np.array(joint_gains(frames, config))
        # A chain that is pushed leaves all at once. A tile that is taken back leaves an end alone.
        held = (by_place[0].max(axis=(1, 3)) > config.holds) & ~(apart | apart.T)
        np.fill_diagonal(held, False)
        parted = (seen[:, None] >= left) & (held.sum(axis=0) < 2)
        # It is taken back before play goes on. One that is pulled out later had been played.
        firsts = np.array([track.stays[0].arrival.time for track in tracks if track.solid])
        outlasted = ((firsts > came[:, None]) & (firsts < seen[:, None])).sum(axis=1)
        parted &= outlasted < config.stood_for
        cost = np.where(apart | apart.T, np.inf, config.parted * (parted | parted.T))
        gains = by_place - cost[:, None, :, None]
        by_track = np.maximum.reduceat(np.maximum.reduceat(gains, starts[:-1], 1), starts[:-1], 3)
        joined = np.maximum(by_track[0], config.far)
        best = by_place.max(axis=(0, 2, 4)) - np.where(cost == np.inf, cost, 0)
        return Joints(joined, by_track[1], best, stays, starts, config)

    def first_joined(self, track: int, neighbours: Sequence[int]) -> Stay:
        """The stay at which a tile was played, however the chain was pushed about later."""
        start, end = self._starts[track : track + 2]
        others = [n for one in neighbours for n in range(*self._starts[one : one + 2])]
        gains = self._by_stay[start:end, others].max(axis=1, initial=self._config.far)
        return self._stays[start + int((gains >= min(gains.max(), self._config.holds)).argmax())]
