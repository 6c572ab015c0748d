"""Tell a line that was played from a rack, or from a shuffle's tiles that match by chance.

Played tiles match, and come one at a time from different arms. A rack's do neither.
"""

from cmath import phase
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import log

import numpy as np

from tranque.scoring.game.tiles import flipped, is_double
from tranque.vision.config.tracking import Opening, Tracking
from tranque.vision.live.tiles.arrivals import HEADINGS
from tranque.vision.live.tiles.lines import Line, find_lines
from tranque.vision.live.tiles.poses import Posed, stands
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Sight, Stay, Track
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN


@dataclass(frozen=True)
class Play:
    """Finds the chain in a picture of this `size`. `table` is known from an earlier hand."""

    size: tuple[int, int]
    table: TableEstimate | None
    config: Tracking

    def opened(self, posed: Posed) -> list[Line]:
        """The lines that may start a hand, the likeliest first."""

        def among(tracks: list[Track]) -> list[Line]:
            everything = [*posed.lying, *posed.upright]
            return self._lines(tracks, lambda part: self._opens(part, tracks, everything))

        # After the camera is turned on its side, lying tiles look as if they stood.
        stays = [track.stays[-1] for track in posed.upright if track.solid]
        turns = sum(max(gain, 0) for gain in _turns(stays, self.config.opening))
        turned = turns > self.config.opening.turned_camera
        return among(posed.lying) or (among(posed.upright) if turned else [])

    def continued(self, lying: Sequence[Track], played: set[Stay], before: Line = ()) -> list[Line]:
        """The lines of a hand with these `played` stays. `before` is as in `find_lines`."""

        def was_played(part: Line) -> bool:
            known = any(played.intersection(one.track.stays) for one in part if one.track)
            return known or self._odds(part) > self.config.opening.second_part

        return self._lines(lying, was_played, before)

    def _lines(
        self, tracks: Sequence[Track], was_played: Callable[[Line], bool], before: Line = ()
    ) -> list[Line]:
        rest = list(tracks)
        for _ in range(self.config.opening.most_racks + 1):
            found = find_lines(rest, self.config, before)
            kept = [self._played_part(line, was_played) for line in found]
            if not found or kept[0]:
                return list(dict.fromkeys(filter(None, kept)))
            laid = {one.track for one in found[0]}
            rest = [track for track in rest if track not in laid]
        return []

    def _played_part(self, line: Line, was_played: Callable[[Line], bool]) -> Line:
        """Without the parts at its ends that lie apart from it and were not played."""
        config = self.config.opening
        cuts = [0, *(n for n in range(1, len(line)) if line[n].joint < config.apart), len(line)]
        kept = [(start, stop) for start, stop in pairwise(cuts) if was_played(line[start:stop])]
        return line[kept[0][0] : kept[-1][1]] if kept else ()

    def _odds(self, line: Line) -> float:
        """The log odds that these tiles were played."""
        config, holds = self.config.opening, self.config.joining.holds
        odds = sum(_turns([one.stay for one in line if one.stay], config))
        for before, one in pairwise(line):
            if before.pips[1] != one.pips[0]:
                odds -= config.mismatch
            elif before.track and one.track and one.joint > holds:
                odds += config.match
        return odds

    def _opens(self, line: Line, tracks: Sequence[Track], everything: Sequence[Track]) -> bool:
        config, laid = self.config.opening, [one.track for one in line if one.track]
        if not any(track.sight is Sight.VISIBLE and track.solid for track in laid):
            return False
        if len(line) >= SHORTEST_FINISHED_CHAIN:
            joints = sum(one.joint > self.config.joining.holds for one in line)
            if joints <= config.well_joined * len(line):
                return False
        elif not self._lies_alone(line, laid, tracks):
            return False
        stays = [track.stays[-1] for track in laid]
        if len(stays) == 1 and not self._came_alone(stays[0], everything):
            return False
        standing = sum(stands(stay, self.table, self.config.posing) for stay in stays)
        if 2 * standing > len(stays):
            # A player may build a train in a rack, but not from across the table.
            arms = [_heading(stay.arrival.arm) for stay in stays if stay.arrival.arm]
            across = any(_between(*pair) > config.across for pair in combinations(arms, 2))
            return across and self._odds(line) > config.turned_camera + config.elsewhere
        central = any(map(self._is_central, stays))
        return self._odds(line) > (config.in_the_middle if central else config.elsewhere)

    def _lies_alone(self, line: Line, laid: Sequence[Track], tracks: Sequence[Track]) -> bool:
        """A short line among other face-up tiles is a shuffle's, and blank ones may be backs."""
        if any(track.sight is Sight.GONE for track in laid):
            return False
        first = laid[0].stays[-1]
        others = sum(
            np.linalg.norm(one.stays[-1].centre - first.centre)
            < self.config.opening.crowded * first.width
            for one in tracks
            if one.solid and one.sight is Sight.VISIBLE and one not in laid
        )
        return bool(others <= len(line) // 3) and any(any(one.pips) for one in line)

    def _came_alone(self, stay: Stay, tracks: Sequence[Track]) -> bool:
        """As the racks go up, a tile that is being turned may look as if it lay."""
        others = (one.stays[-1] for one in tracks if one.solid and one.stays[-1] is not stay)
        there = (one for one in others if one.left_at > stay.first_seen_at)
        gaps = (abs(one.arrival.time - stay.arrival.time) for one in there)
        return stay.at_rest and all(gap >= self.config.opening.at_once for gap in gaps)

    def _is_central(self, stay: Stay) -> bool:
        config = self.config.opening
        if self.table:
            return abs(self.table.place(stay)) < config.from_the_centre
        off = np.linalg.norm(stay.centre - np.array(self.size) / 2)
        return bool(
            off < min(config.of_the_picture * min(self.size), config.from_the_aim * stay.width)
        )


def _turns(stays: Sequence[Stay], config: Opening) -> list[float]:
    """For each tile that was seen to come, the log odds that it was a move after the one before."""
    timed = [stay.arrival for stay in stays if stay.arrival.since is not None]
    gains = []
    for first, second in pairwise(sorted(timed, key=lambda one: one.time)):
        if second.time - first.time < config.at_once:
            gains.append(-config.together)
            continue
        gains.append(config.in_turn)
        if first.arm and second.arm:
            aside = _between(_heading(first.arm), _heading(second.arm)) > config.aside
            gains[-1] += config.other_arm * aside
    return gains


def _heading(arm: Sequence[float]) -> complex:
    """Where an arm came from. The power leaves out what only brushed past."""
    return complex(np.array(arm) ** 4 @ HEADINGS)


def _between(one: complex, other: complex) -> float:
    return abs(phase(one * other.conjugate()))


def as_seen(line: Line, published: set[Stay], config: Opening) -> Line:
    """The part between the outermost tiles that were `published`, or are clearly joined now."""

    def is_played(n: int) -> bool:
        if not (track := line[n].track):
            return False
        joints = zip(line[max(n - 1, 0) : n + 1], line[max(n, 1) : n + 2], strict=False)
        joined = len(line) == 1 or any(
            one.track and to.track and to.joint > 0 for one, to in joints
        )
        read = max(track.odds[line[n].pips], track.odds[flipped(line[n].pips)]) > log(config.read)
        clear = read and track.worth > config.present and track.sight is Sight.VISIBLE
        return track.stays[-1] in published or (clear and joined)

    played = list(filter(is_played, range(len(line))))
    return less_faint_doubles(line[played[0] : played[-1] + 1] if played else ())


def less_faint_doubles(line: Line) -> Line:
    """A chain is whole without a double, so one that may not be there is left out."""
    return tuple(one for one in line if not is_double(one.pips) or (one.track and one.track.solid))
