"""One hand's chain as it grows, and the order in which its tiles came."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import rustworkx

from tranque.scoring.chain import bad_joints
from tranque.scoring.tiles import Tile, flipped, repeated
from tranque.vision.decode.line import line_of_tiles
from tranque.vision.live.tracks import Track, gap

Laid = tuple[Track, bool]  # True where its second half joins the tile before

_JOINED = 2.3  # tile widths
_TOGETHER = 1.7
_MOST_TAKEN_BACK = 2


def pips_of(line: Sequence[Laid]) -> list[Tile]:
    return [flipped(track.pips) if turned else track.pips for track, turned in line]


def is_legal(line: Sequence[Laid]) -> bool:
    tiles = pips_of(line)
    return not (bad_joints(tiles) or repeated(tiles))


def line_through(tracks: Sequence[Track]) -> list[Laid]:
    links = line_of_tiles([track.seen for track in tracks])
    return [(tracks[link.tile], link.turned) for link in links]


def clusters(tracks: Sequence[Track], within: float, if_together: float = 0) -> list[list[Track]]:
    """Tiles that came down in one view may lie as far as `if_together` apart."""

    def near(a: Track, b: Track) -> bool:
        return gap(a.seen, b.seen) < max(within, if_together * (a.placed_at == b.placed_at))

    close = np.array([[near(a, b) for a in tracks] for b in tracks], float)
    graph = rustworkx.PyGraph.from_adjacency_matrix(close.reshape(len(tracks), len(tracks)))
    return [[tracks[n] for n in sorted(group)] for group in rustworkx.connected_components(graph)]


class Play:
    def __init__(self, line: list[Laid]) -> None:
        self.line: list[Laid] = []
        self.moves: list[Track] = []
        self._came: dict[Track, tuple[int, float]] = {}
        self._steps = 0
        self.adopt(line)

    @property
    def tiles(self) -> list[Tile]:
        return pips_of(self.line)

    @property
    def last_tile(self) -> Tile | None:
        """None if both ends grew between two views, with nothing to tell which was later."""
        (step, time), (other_step, other_time) = (self._came[self.line[n][0]] for n in (0, -1))
        known = step != other_step or (time != other_time and min(time, other_time) > 0)
        return self.moves[-1].name if known else None

    def condition(self) -> tuple[float, float]:
        """The shares of the joints that are seen to hold, and that are seen to be broken."""
        tracks = [track for track, _ in self.line]
        joints = list(pairwise(tracks)) or [(tracks[0], tracks[0])]
        seen = [gap(a.seen, b.seen) < _JOINED for a, b in joints if a.visible and b.visible]
        gone = sum(a.gone or b.gone for a, b in joints)
        return sum(seen) / len(joints), (seen.count(False) + gone) / len(joints)

    def holds(self, line: list[Laid]) -> bool:
        """Whether `line` is a stretch of this chain."""
        joints = {frozenset((a, b)) for (a, _), (b, _) in pairwise(self.line)}
        shared = sum(frozenset((a, b)) in joints for (a, _), (b, _) in pairwise(line))
        return 2 * shared >= max(len(line), 2)

    def is_in(self, line: list[Laid]) -> bool:
        return {track.name for track, _ in line}.issuperset(move.name for move in self.moves)

    def shares(self, line: list[Laid]) -> bool:
        """Whether `line` has most of this chain's tiles."""
        return 2 * sum(track in self._came for track, _ in line) >= len(self.line)

    def mend(self, line: list[Laid]) -> None:
        """A legal line that is seen whole from one end to the other beats what was remembered."""
        ends = [
            n for n, (track, _) in enumerate(line) if track in (self.line[0][0], self.line[-1][0])
        ]
        stretch = line[ends[0] : ends[-1] + 1] if len(ends) == 2 else []
        played = {move.name: move for move in self.moves}
        # A tile that showed in two places as it was moved goes on as the first of the two.
        if sorted(track.name for track, _ in line) == sorted(played) and is_legal(line):
            stretch = line
            for track, _ in line:
                twin = played[track.name]
                track.players, track.reached_at = twin.players, twin.reached_at
        differs = {track for track, _ in stretch} != set(self.moves) or not is_legal(self.line)
        if differs and self.holds(stretch) and is_legal(stretch):
            for phantom in set(self.moves).difference(track for track, _ in stretch):
                phantom.gone = not phantom.visible
            self.adopt(stretch)

    def drop_what_was_taken_back(self) -> None:
        def left(end: Laid, inner: list[Laid]) -> bool:
            track = end[0]
            apart = inner and inner[0][0].visible and gap(track.seen, inner[0][0].seen) > _JOINED
            return track.gone or bool(track.visible and apart)

        line = self.line
        while line and left(line[0], line[1:]):
            line = line[1:]
        while line and left(line[-1], line[-2::-1]):
            line = line[:-1]
        if len(self.line) - len(line) <= _MOST_TAKEN_BACK:
            self.adopt(line)

    def grow(self, loose: Sequence[Track], misplays: bool) -> None:
        """Join whichever loose tiles continue the line, and mend what was misread in it."""
        new = list(_not_heaped(loose))
        present = [track for track, _ in self.line if not track.gone]
        if not (new or bad_joints(self.tiles) or len(present) < len(self.line)):
            return
        line = line_through(present + new)
        if not {track for track, _ in line}.issuperset(present) or len(line) < len(self.line):
            # The line is parted or hidden somewhere, but its ends may still grow.
            line = self._longer_end(self._longer_end(self.line, new), new)
        if misplays or len(bad_joints(pips_of(line))) <= len(bad_joints(self.tiles)):
            self.adopt(line)

    @staticmethod
    def _longer_end(line: list[Laid], new: list[Track]) -> list[Laid]:
        """The line, continued at its last end and then reversed."""
        free = [track for track in new if all(track is not laid for laid, _ in line)]
        stretch = line_through([track for track, _ in line[-2:]] + free) if free else []
        for way in (stretch, _reversed(stretch)):
            if [track for track, _ in way[:2]] == [track for track, _ in line[-2:]]:
                return _reversed(line + way[2:])
        return _reversed(line)

    def adopt(self, line: list[Laid]) -> None:
        """Take this as the chain. It keeps its direction, and known tiles keep their turn."""
        before = {track: n for n, (track, _) in enumerate(self.line)}
        known = [(before[track], turned) for track, turned in line if track in before]
        if known and (
            known[0][0] > known[-1][0] or (len(self.line) == 1 and known[0][1] != self.line[0][1])
        ):
            line = _reversed(line)
        tracks = [track for track, _ in line]
        self._steps += 1
        self.line, self.moves = line, [move for move in self.moves if move in tracks]
        if not self.moves and tracks:
            self._note(min(tracks, key=lambda track: (track.placed_at, track.reached_at)))
        while len(self.moves) < len(tracks):
            played = [track in self.moves for track in tracks]
            beside = [
                one
                for n, one in enumerate(tracks)
                if not played[n] and any(played[max(n - 1, 0) : n + 2])
            ]
            self._note(min(beside, key=lambda track: (track.placed_at, track.reached_at)))

    def _note(self, move: Track) -> None:
        self.moves.append(move)
        self._came[move] = (self._steps, move.reached_at)


def _reversed(line: list[Laid]) -> list[Laid]:
    return [(track, not turned) for track, turned in reversed(line)]


def _not_heaped(loose: Sequence[Track]) -> Iterator[Track]:
    """Tiles that were put down together are leftovers, unless they form a line themselves."""
    for time in sorted({track.placed_at for track in loose}):
        for group in clusters([track for track in loose if track.placed_at == time], _TOGETHER):
            line = line_through(group)
            if len(group) == 1 or (len(line) == len(group) and not bad_joints(pips_of(line))):
                yield from group
