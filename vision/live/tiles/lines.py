"""The lines of play that the tracks may make, by their joints and their pips."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from tranque.scoring.game.state import tile_bit
from tranque.scoring.game.tiles import Tile, canonical, flipped
from tranque.vision.config.tracking import Joining, Tracking
from tranque.vision.live.tiles.join import Joints
from tranque.vision.live.tiles.track import Sight, Stay, Track


class Laid(NamedTuple):
    """A tile of a line, turned to match. One that was never seen has no `track`."""

    pips: Tile
    track: Track | None
    stay: Stay | None  # where it was played
    gain: float  # for being there with these pips
    joint: float  # for joining the tile before


Line = tuple[Laid, ...]


class _Link(NamedTuple):
    pips: Tile
    track: int  # -1 if unseen
    first_half: int
    gain: float
    joint: float


# A way to go on: its gain; a link's track, first half, two pips, gain and joint; and whether an
# unseen tile comes between. There are thousands, so they are plain tuples.
_Option = tuple[float, int, int, int, int, float, float, int]


class _Growing(NamedTuple):
    rank: float
    tracks: int  # one bit for each
    tiles: int
    links: tuple[_Link, ...]


def _turned(link: _Link, joint: float = 0) -> _Link:
    return _Link(flipped(link.pips), link.track, 1 - link.first_half, link.gain, joint)


class _Step(NamedTuple):
    """A line with one more tile at an end. Few are taken, so its links are not made before."""

    rank: float
    key: tuple[int, int, frozenset[int]]  # its tracks, its tiles and its ends
    links: tuple[_Link, ...]
    at_the_start: bool
    more: tuple[_Link, ...]

    def taken(self) -> _Growing:
        links = self.links + self.more
        if self.at_the_start:
            joints = [link.joint for link in self.more]
            before = map(_turned, self.more[::-1], [0, *joints[:0:-1]])
            links = (*before, self.links[0]._replace(joint=joints[0]), *self.links[1:])
        return _Growing(self.rank, *self.key[:2], links)


def find_lines(
    tracks: Sequence[Track], config: Tracking, before: Line = (), whole: bool = False
) -> list[Line]:
    """The likeliest first. None is another with tiles added or left off at its ends.

    Given the line as it was `before`, only what may follow its settled part is searched.
    A search for `whole` lines crosses no break, and is far quicker among many loose tiles.
    """
    if not any(track.worth > 0 for track in tracks):
        return []
    search = _Search(tracks, config)
    settled = search.settled(before)
    beam, found = settled or search.seeds(), []
    dip = config.search.end_dip if settled or whole else config.search.line_dip
    search.least_joint = -dip if settled or whole else config.joining.far - 1
    best = max(one.rank for one in beam)
    while beam:
        found += beam
        steps = [step for line in beam for step in search.steps(line, best - dip)]
        longer: dict[object, _Growing] = {}
        for step in sorted(steps, key=attrgetter("rank"), reverse=True):
            if len(longer) < config.search.line_beam and step.key not in longer:
                longer[step.key] = step.taken()
        beam = list(longer.values())
        best = max([best, *(one.rank for one in beam[:1])])
    kept: list[_Growing] = []
    for line in sorted(
        (one for one in found if one.rank > best - config.search.line_reach), reverse=True
    ):
        if len(kept) < config.search.most_lines and not any(_nested(line, one) for one in kept):
            kept.append(line)
    return [search.as_line(one) for one in kept]


def last_move_at(line: Line) -> float:
    """When the latest of its tiles came."""
    return max((one.stay.arrival.time for one in line if one.stay), default=-inf)


def surprise(line: Line, config: Joining) -> float:
    """The cost of all that is odd in a line: unseen tiles, overruled readings and poor joints."""
    readings = sum(one.track.worth - one.gain if one.track else -one.gain for one in line)
    return readings + sum(max(config.holds - one.joint, 0) for one in line[1:] if one.track)


def _nested(first: _Growing, second: _Growing) -> bool:
    tracks, tiles = first.tracks & second.tracks, first.tiles & second.tiles
    if (tracks, tiles) not in ((first.tracks, first.tiles), (second.tracks, second.tiles)):
        return False
    short, long = sorted(([link.track for link in one.links] for one in (first, second)), key=len)
    parts = (long[n : n + len(short)] for n in range(len(long) - len(short) + 1))
    return any(part in (short, short[::-1]) for part in parts)


class _Search:
    def __init__(self, tracks: Sequence[Track], config: Tracking) -> None:
        self._config = config
        self._tracks, self._joints = tracks, Joints.among(tracks, config.joining)
        # [track, first half, its pips, the other half's pips]
        self._odds = np.array([(track.odds, track.odds.T) for track in tracks])
        self._worth = np.array([track.worth for track in tracks])
        # A tile that is not in the line still lies somewhere, and keeps most of its worth.
        self._if_loose = np.maximum(self._worth, 0) * self._config.search.worth_if_loose
        self.least_joint = -inf
        self._options: dict[tuple[int, int, Tile], list[_Option]] = {}
        self._doubles = np.eye(self._odds.shape[-1], dtype=bool)

    def seeds(self) -> list[_Growing]:
        seeds = []
        for n, track in enumerate(self._tracks):
            for pips in np.argwhere(
                track.odds > track.odds.max() - self._config.search.seed_reach
            ).tolist():
                link = _Link((pips[0], pips[1]), n, 0, track.worth + track.odds[tuple(pips)], 0)
                rank = float(link.gain - self._if_loose[n])
                seeds += [_Growing(rank, 1 << n, tile_bit(link.pips), (link,))] * (track.worth > 0)
        return seeds

    def settled(self, line: Line) -> list[_Growing]:
        """The longest run of its tiles that lie as they did, well joined, less the outermost."""
        now = {track.stays[-1]: n for n, track in enumerate(self._tracks)}
        runs: list[list[_Link]] = [[]]
        for one in line:
            n = now.get(one.track.stays[-1], -1) if one.track else -1
            track = self._tracks[n]
            if n < 0 or track.sight is Sight.GONE or track.name != canonical(one.pips):
                runs.append([])
                continue
            half = int(track.pips != one.pips)
            link = _Link(one.pips, n, half, track.worth + track.odds[track.pips], one.joint)
            if one.joint > self._config.joining.holds:
                runs[-1].append(link)
            else:
                runs.append([link])
        links = tuple(max(runs, key=len)[1:-1])
        rank = sum(one.gain + one.joint - self._if_loose[one.track] for one in links)
        tracks, tiles = sum(1 << one.track for one in links), {tile_bit(one.pips) for one in links}
        return [_Growing(float(rank), tracks, sum(tiles), links)] if links else []

    def steps(self, line: _Growing, least: float) -> Iterator[_Step]:
        ends = (line.links[-1], _turned(line.links[0]))
        for at_the_start in (False, True):
            count, other_end = 0, ends[not at_the_start].pips[1]
            end = ends[at_the_start]
            for gain, track, half, first, second, own, joint, bridged in self._after(end):
                if line.rank + gain < least or count == self._config.search.line_branches:
                    break
                if line.tracks >> track & 1:
                    continue
                last = _Link((first, second), track, half, own, joint)
                links = (_Link((end.pips[1], first), -1, 0, 0, 0), last) if bridged else (last,)
                tiles, count, cost = line.tiles, count + 1, 0.0
                for link in links:
                    cost += self._config.joining.repeat * bool(tiles & tile_bit(link.pips))
                    tiles |= tile_bit(link.pips)
                more = (*links[:-1], last._replace(gain=last.gain - cost)) if cost else links
                key = (line.tracks | 1 << last.track, tiles, frozenset((other_end, last.pips[1])))
                yield _Step(line.rank + gain - cost, key, line.links, at_the_start, more)

    def _after(self, last: _Link) -> list[_Option]:
        """The ways to go on from a line's last tile, the best first."""
        key = (last.track, last.first_half, last.pips)
        if key not in self._options:
            self._options[key] = sorted(self._ways(last), key=itemgetter(0), reverse=True)
        return self._options[key]

    def _ways(self, last: _Link) -> Iterator[_Option]:
        end, joining = last.pips[1], self._config.joining
        leaving = (
            slice(None) if last.pips[0] == end else slice(1 - last.first_half, 2 - last.first_half)
        )
        for bridged, gains in enumerate((self._joints.joined, self._joints.bridged)):
            by_half = gains[last.track, leaving].max(axis=0) - joining.unseen * bridged
            by_tile = by_half.max(axis=1)
            if not len(tracks := np.flatnonzero(by_tile > self.least_joint)):
                continue
            # A double takes a neighbour at either half.
            joints = np.where(
                self._doubles, by_tile[tracks, None, None, None], by_half[tracks, :, None, None]
            )
            if not bridged:
                misplayed = np.where(joints < joining.holds, -np.inf, joints - joining.misplay)
                misplayed[:, :, end] = joints[:, :, end]
                joints = misplayed
            odds = self._odds[tracks]
            fits = joints + odds
            best = np.maximum(fits.max(axis=(1, 2, 3), keepdims=True), joining.far + 1)
            least = np.maximum(best - self._config.search.name_reach, self.least_joint)
            at = np.nonzero(fits > least)
            track = tracks[at[0]]
            own, joint = self._worth[track] + odds[at], joints[at]
            columns = (own + joint - self._if_loose[track], track, *at[1:], own, joint)
            yield from zip(*(one.tolist() for one in columns), repeat(bridged))

    def as_line(self, line: _Growing) -> Line:
        seen = [link.track for link in line.links if link.track >= 0]

        def laid(link: _Link) -> Laid:
            if link.track < 0:
                return Laid(link.pips, None, None, link.gain, link.joint)
            at = seen.index(link.track)
            neighbours = seen[max(at - 1, 0) : at] + seen[at + 1 : at + 2]
            stay = self._joints.first_joined(link.track, neighbours)
            return Laid(link.pips, self._tracks[link.track], stay, link.gain, link.joint)

        return tuple(map(laid, line.links))
