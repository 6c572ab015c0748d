"""Hands as the observations that a phone in a room would give, with noise and with no pixels.

The people act as in `room_scene`. What their limbs hide, and which way an arm reached, comes from
geometry. The reader's errors are drawn at the rates of `harness.misreadings`.
"""

from dataclasses import dataclass, replace

import numpy as np

from harness.films import RoomScene, room_scene
from harness.misreadings import MEASURED, TileReader, phantom_reading
from harness.sightlines import Sightlines, width_of
from tranque.datasets import groups
from tranque.datasets.films.stage import FRAMES_A_SECOND
from tranque.datasets.pieces import Piece, overlap
from tranque.vision.geometry import turned_round
from tranque.vision.live.tiles.observations import DIRECTIONS, Arrival, Look, Observation

_COVERED, _GONE = "covered", "gone"
_SPREAD = 0.8  # of the log of each hand's rates, as some sets and lights are far worse than others
_PLACE_JITTER, _AXIS_JITTER = 0.03, 0.015  # tile widths
_FOUND_ANEW, _DRIFT = 0.2, 0.1  # the share of looks that have new frames, and how far off they are
_RIM = 0.55  # tile widths from a half's centre: a limb this near covers a part of it
_NEAR = 1.4  # and one this near, with its shadow, keeps the tile from being read
_BETWEEN_VIEWS = 2  # frames
_LONGEST_UNREAD, _LONGEST_REACH, _REMEMBERED = 25, 7, 40  # frames, as in the pipeline


@dataclass(frozen=True)
class NoisyHand:
    scene: RoomScene  # the truth
    observations: list[Observation]


def noisy_hand(seed, rules=None, habits=None, untidiness=None, rates=MEASURED):
    return observed(room_scene(seed, rules, habits, untidiness), seed, rates)


def observed(scene, seed, rates=MEASURED):
    rng = np.random.default_rng([seed, 1])
    rates = rates.worse(rng.lognormal(-(_SPREAD**2) / 2, _SPREAD))
    return NoisyHand(scene, _Watcher(rng, scene, rates).observations())


class _Watcher:
    def __init__(self, rng, scene, rates):
        self._rng, self._scene, self._rates = rng, scene, rates
        self._sight = Sightlines(scene.screenplay.shots, scene.camera, rng.uniform(0.25, 0.5))
        self._shuffled = scene.screenplay.shuffled * FRAMES_A_SECOND
        self._sharp = np.array([shot.blur < 0.05 for shot in scene.screenplay.shots])

    def observations(self):
        rests = self._sight.rests()
        stories = [self._story(rest, rests) for rest in rests]
        minutes = self._sight.frames / FRAMES_A_SECOND / 60
        stories += [
            self._phantom() for _ in range(self._rng.poisson(self._rates.phantoms * minutes))
        ]
        stories = sorted(filter(None, stories), key=lambda story: min(story))
        size = (self._scene.camera.width, self._scene.camera.height)
        views = {one.time: one for one in _in_views(stories, size)}
        for time, backs in self._backs() if self._scene.rules.draws else ():
            views[time] = replace(views.get(time, Observation(time, size)), backs=backs)
        return [views[time] for time in sorted(views)]

    def _backs(self):
        """The face-down tiles in sight, with the time, whenever they are others than before."""
        sight, told = self._sight, None
        rests = [one for one in sight.rests(face_down=True) if one.start < self._shuffled]
        rests = [one for one in rests if self._rng.random() > self._rates.back_unseen]
        clear = np.zeros((len(rests), sight.frames), bool)
        for row, rest in zip(clear, rests, strict=True):
            row[rest.start : rest.end] = sight.clearance(rest, rest.start, rest.end).min(1) > 0
        centres = [sight.half_frames(one.piece)[:, :, 2].mean(axis=0).tolist() for one in rests]
        for frame in range(0, sight.frames, _BETWEEN_VIEWS):
            backs = tuple(
                (*centres[n], 0.9, 200, 200, 200) for n in np.flatnonzero(clear[:, frame])
            )
            if backs != told:
                yield _seconds(frame + 1), (told := backs)

    def _story(self, rest, rests):
        """What is told of one spot, by frame: a look's parts, `_COVERED` or `_GONE`."""
        rng, rates, sight, piece = self._rng, self._rates, self._sight, rest.piece
        unread = rates.rack_unread if piece.standing else rates.never_read
        if rng.random() < (1 - rates.shuffled_read if rest.start >= self._shuffled else unread):
            return {}
        before = max(rest.start - _REMEMBERED, 0)
        clearance = np.full((sight.frames, 2), np.inf)
        after = min(rest.end + 2 * _REMEMBERED, sight.frames)
        clearance[before:after] = sight.clearance(rest, before, after)
        nearest = clearance.min(axis=1)
        clear = nearest > _RIM
        # A part of the picture is read once it has been the same for two frames.
        settled = np.flatnonzero(clear[1:] & clear[:-1] & self._sharp[1:]) + 1
        late = rng.uniform(10, 100) if rng.random() < rates.read_late else rng.choice([0, 0, 1, 2])
        first = _next(settled, rest.start + 1 + late)
        if first >= rest.end:
            return {}
        reader, turned = (
            TileReader(rng, piece.pips, self._scene.rules.set, rates),
            rng.random() < 0.5,
        )
        beside = [] if piece.standing else [one for one in rests if _is_beside(one, rest)]

        error = self._error()

        def look(frame, reading=None, arrival=None):
            anchored = not arrival and any(one.start < frame < one.end for one in beside)
            odds, presence = reading or reader.clear(anchored)
            frames = sight.half_frames(rest.piece_at(frame))
            anew = not arrival and rng.random() < _FOUND_ANEW
            frames = frames + width_of(frames) * (self._error(_DRIFT) if anew else error)
            if turned:
                frames, odds = turned_round(frames), odds[::-1]
            return _as_saved(frames), odds, presence, arrival

        story = {first: look(first, arrival=self._arrival(rest, np.flatnonzero(clear), first))}
        joined = [one.start for one in beside if one.start > first][:1]
        for frame in (_next(settled, start + 2) for start in joined):
            story |= {frame: look(frame)} if frame < rest.end else {}
        for start, end in _spells(nearest < _NEAR, first + 1, rest.end):
            touched = end - start > 1 and 0 < nearest[start:end].min() < _RIM
            if touched and rng.random() < rates.under_a_finger:
                half = int(clearance[start:end].min(axis=0).argmin())
                story[start + 1] = look(start + 1, reader.partly_covered(half))
            elif rng.random() < rates.covered * min(end - start, 3) / 3:
                story[min(start + 2, end - 1)] = _COVERED
            else:
                continue
            if (again := _next(settled, end + rng.integers(3))) < rest.end:
                story[again] = look(again)
        return story | self._leaving(rest, settled)

    def _leaving(self, rest, settled):
        rng, bare = self._rng, _next(settled, rest.end + 1)
        if rest.end >= self._shuffled:  # other tiles lie over the spot, so it is bare only later
            bare += rng.exponential(12) * (rng.random() < 0.7)
        elif rng.random() < self._rates.lingers:
            bare += rng.exponential(200)
        story = {rest.end + int(rng.integers(1, 4)): _COVERED} if bare > rest.end + 3 else {}
        story |= {int(bare): _GONE} if bare < np.inf else {}
        return {frame: told for frame, told in story.items() if frame < self._sight.frames}

    def _arrival(self, rest, clear, read):
        rng = self._rng
        came = int(min(_next(clear, rest.start), read))
        earlier = clear[(clear < rest.start) & (clear > read - _REMEMBERED)]
        if not len(earlier) or read - came > _LONGEST_UNREAD or rng.random() < self._rates.no_arm:
            return Arrival(None, _seconds(read))
        since, frames = int(earlier[-1]), self._sight.half_frames(rest.piece)
        during = range(max(since - 1, came - _LONGEST_REACH, 0), min(came + 1, read) + 1)
        usual = np.linspace(max(read - _REMEMBERED, 0), read, 3).astype(int)
        arm = self._sight.reach(frames, during, usual) * (
            rng.uniform(0.6, 1) if rng.random() < 0.15 else 1
        )
        arm += rng.exponential(0.05, DIRECTIONS) * (rng.random(DIRECTIONS) < 0.4)
        if rng.random() < self._rates.stray_arm:
            off = np.abs(np.roll(np.arange(DIRECTIONS) - DIRECTIONS // 2, rng.integers(DIRECTIONS)))
            arm = np.maximum(arm, rng.uniform(0.5, 1) * np.exp(-((off / rng.uniform(1.5, 6)) ** 2)))
        return Arrival(_seconds(since), _seconds(came), tuple(arm.clip(0, 1).round(2).tolist()))

    def _phantom(self):
        """Most are by the racks, and misshapen. Some are in the middle, and some off the table."""
        rng, edge, camera = self._rng, self._scene.screenplay.edge, self._scene.camera
        away = edge * rng.choice(
            [rng.uniform(0, 0.8), rng.uniform(0.8, 1), rng.uniform(1, 2)], p=[0.25, 0.6, 0.15]
        )
        piece = Piece((0, 0), away * groups.any_heading(rng), groups.any_heading(rng))
        frames = self._sight.half_frames(piece).copy()
        if not all(0 < x < camera.width and 0 < y < camera.height for x, y in frames[:, :, 2]):
            return {}
        frames[:, :, 1] *= np.exp(rng.normal(0, 0.4))
        start, arm = int(rng.integers(5, self._sight.frames)), rng.random(DIRECTIONS) ** 3
        arrival = Arrival(_seconds(start - 4), _seconds(start - 2), tuple(arm.round(2).tolist()))
        if rng.random() < 0.4:
            arrival = Arrival(None, _seconds(start))
        look = (_as_saved(frames), *phantom_reading(rng, self._scene.rules.set), arrival)
        story = {
            start: look,
            start + 2 + int(rng.exponential(6)): [_COVERED, _GONE][rng.integers(2)],
        }
        return {frame: told for frame, told in story.items() if frame < self._sight.frames}

    def _error(self, drift=0.0):
        """Of a tile's frames, in tile widths. `drift` moves both halves together."""
        rng, spread = self._rng, [_AXIS_JITTER, _AXIS_JITTER, _PLACE_JITTER]
        error = rng.normal(0, spread, (2, 2, 3)) * rng.lognormal(0, 0.5)
        error[:, :, 2] += rng.normal(0, drift, 2)
        return error


def _is_beside(other, rest):
    return (
        other is not rest
        and other.start < rest.end
        and rest.start < other.end
        and not other.piece.standing
        and overlap(other.piece, rest.piece, 0.4)
    )


def _next(frames, earliest):
    index = np.searchsorted(frames, earliest)
    return int(frames[index]) if index < len(frames) else np.inf


def _spells(covered, first, end):
    """The start and end of each run of frames in which some limb is over the tile."""
    edges = np.flatnonzero(np.diff(covered[first:end], prepend=False, append=False)) + first
    return zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True)


def _seconds(frame):
    return round(frame / FRAMES_A_SECOND, 2)


def _as_saved(frames):
    return tuple((tuple(x), tuple(y)) for x, y in frames.astype(float).round(1).tolist())


def _in_views(stories, size):
    """Events come in views, some frames apart. Each view tells at most one thing of a spot."""
    waiting = sorted((frame, spot) for spot, story in enumerate(stories, 1) for frame in story)
    observations, hidden, view = [], set(), -_BETWEEN_VIEWS
    while waiting:
        view, told, later = max(waiting[0][0], view + _BETWEEN_VIEWS), {}, []
        while waiting and waiting[0][0] <= view:
            frame, spot = event = waiting.pop(0)
            if spot in told:
                later.append(event)
            elif not (stories[spot - 1][frame] is _COVERED and spot in hidden):
                told[spot] = stories[spot - 1][frame]
        waiting[:0] = later
        looks = tuple(
            Look(spot, *parts) for spot, parts in told.items() if isinstance(parts, tuple)
        )
        covered, gone = (tuple(n for n in told if told[n] is kind) for kind in (_COVERED, _GONE))
        hidden = (hidden - told.keys()) | set(covered)
        observations += [Observation(_seconds(view), size, looks, covered, gone)] if told else []
    return observations
