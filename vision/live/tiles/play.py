"""Tell a line that was played from a rack, or from a shuffle's tiles that match by chance.

Played tiles match, and come one at a time from different arms. A rack's do neither.
"""

from cmath import phase
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import inf

import numpy as np

from tranque.scoring.game.tiles import canonical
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
            def opens(part: Line) -> bool:
                return self._opens(part, tracks, posed)

            # Most views before a hand are of a shuffle, which the quick search rules out.
            return self._lines(tracks, opens, whole=True) and self._lines(tracks, opens)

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

    def public_from(self, line: Line) -> float:
        """When an opening may be published. With no table known, it may be the start of a rack.

        One tile alone may be all that is read of one, and what was always there may be painted on.
        """
        config, stays = self.config.opening, [one.stay for one in line if one.stay]
        if self.table or not stays or self._odds(line) > config.plainly:
            return -inf
        unwatched = all(stay.arrival.since is None for stay in stays)
        in_the_first_view = unwatched and stays[0].first_seen_at - stays[0].arrival.time < 0.01
        if max(self.size) < config.close_up * stays[0].width and not in_the_first_view:
            return -inf
        if unwatched or len(stays) == 1:
            return inf
        return max(stay.first_seen_at for stay in stays) + config.alone_for

    def _lines(
        self,
        tracks: Sequence[Track],
        was_played: Callable[[Line], bool],
        before: Line = (),
        whole: bool = False,
    ) -> list[Line]:
        rest = list(tracks)
        for _ in range(self.config.opening.most_racks + 1):
            found = find_lines(rest, self.config, before, whole)
            kept = [self._played_part(line, was_played) for line in found]
            if not found or kept[0]:
                return list(dict.fromkeys(filter(None, kept)))
            laid = {one.track for one in found[0]}
            rest = [track for track in rest if track not in laid]
        return []

    def _played_part(self, line: Line, was_played: Callable[[Line], bool]) -> Line:
        """Without the parts at its ends that lie apart from it and were not played."""

        def is_cut(n: int) -> bool:
            one, other = (bool(laid.stay and laid.stay.in_a_row) for laid in line[n - 1 : n + 1])
            least = self.config.joining.holds if one != other else self.config.opening.apart
            return line[n].joint < least or _left_behind(line, n, self.config.opening)

        cuts = [0, *filter(is_cut, range(1, len(line))), len(line)]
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

    def _opens(self, line: Line, tracks: Sequence[Track], posed: Posed) -> bool:
        config, laid = self.config.opening, [one.track for one in line if one.track]
        if not any(track.sight is Sight.VISIBLE and track.solid for track in laid):
            return False
        if not self._is_of_a_set(line) or self._may_be_painted(laid):
            return False
        joints = sum(one.joint > self.config.joining.holds for one in line)
        if len(line) > 2 and not joints:  # side by side, as in a rack
            return False
        if len(line) >= SHORTEST_FINISHED_CHAIN:
            if joints <= config.well_joined * len(line):
                return False
        elif not self._lies_alone(line, laid, tracks):
            return False
        stays = [track.stays[-1] for track in laid]
        if len(stays) == 1 and not self._came_alone(stays[0], [*posed.lying, *posed.upright]):
            return False
        if not self.table and self._odds(line) < config.plainly and self._is_in_a_rack(laid, posed):
            return False
        standing = sum(stands(stay, self.table, self.config.posing) for stay in stays)
        if 2 * standing > len(stays):
            # A player may build a train in a rack, but not from across the table.
            arms = [_heading(stay.arrival.arm) for stay in stays if stay.arrival.arm]
            across = any(_between(*pair) > config.across for pair in combinations(arms, 2))
            return across and self._odds(line) > config.turned_camera + config.elsewhere
        solid = [one for one in laid if one.solid]  # a faint tile is never known to be in a row
        singly = [one.stays[-1] for one in solid if not one.stays[0].in_a_row]
        central = 2 * len(singly) >= len(solid) and any(map(self._is_central, singly))
        return self._odds(line) > (config.in_the_middle if central else config.elsewhere)

    def _lies_alone(self, line: Line, laid: Sequence[Track], tracks: Sequence[Track]) -> bool:
        """A short line among other face-up tiles is a shuffle's. So is one tile just after them.

        One that it has replaced was only an opening that was taken back.
        """
        if any(track.sight is Sight.GONE for track in laid):
            return False
        first = laid[0].stays[-1]

        def crowds(other: Track) -> bool:
            apart = first.widths_from(other.stays[-1])
            there = other.sight is Sight.VISIBLE or (len(line) == 1 and apart >= 1)
            return there and apart < self.config.opening.crowded

        return sum(crowds(one) for one in tracks if one.solid and one not in laid) <= len(line) // 3

    def _is_of_a_set(self, line: Line) -> bool:
        """Backs, and the squares of a cloth, read as blanks, and as one tile many times."""
        config = self.config.opening
        with_pips = (one.track for one in line if one.track and any(one.pips))
        repeats = len(line) - len({canonical(one.pips) for one in line})
        clear = any(track.worth > config.present for track in with_pips)
        return clear and repeats <= config.repeated * len(line)

    def _may_be_painted(self, laid: Sequence[Track]) -> bool:
        """A mottled top with a grid gives long lines of faint tiles, which nobody laid."""
        faint = (one for one in laid if one.worth < self.config.showing.clear)
        unlaid = sum(one.stays[0].arrival.since is None for one in faint)
        return len(laid) >= self.config.phases.surely_a_hand and 2 * unlaid > len(laid)

    def _is_in_a_rack(self, laid: Sequence[Track], posed: Posed) -> bool:
        """Whether some of them came together, or another tile is right beside them.

        That one may stand, or be hidden just now.
        """
        if min(_turns([one.stays[-1] for one in laid], self.config.opening), default=0) < 0:
            return True
        others = (one for one in (*posed.lying, *posed.upright) if one.solid and one not in laid)
        return any(
            one.stays[-1].widths_from(track.stays[-1]) < self.config.posing.same_rack
            for one in others
            if one.sight is not Sight.GONE
            for track in laid
        )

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


def _left_behind(line: Line, n: int, config: Opening) -> bool:
    """Whether one tile of this joint has gone on to lie elsewhere in the line.

    It then joins its old neighbour only where it was, as in a rack that looks as if it lay.
    """

    def are_apart(*places: int) -> bool:
        stays = [one.stays[-1] for k in places if 0 <= k < len(line) and (one := line[k].track)]
        return len(stays) == 2 and stays[0].widths_from(stays[1]) > config.left_behind

    def moved_on(k: int, beyond: int) -> bool:
        track = line[k].track
        return bool(track and len(track.stays) > 1) and not are_apart(k, beyond)

    return (moved_on(n, n + 1) or moved_on(n - 1, n - 2)) and are_apart(n - 1, n)


def _turns(stays: Sequence[Stay], config: Opening) -> list[float]:
    """For each tile that was seen to come, the log odds that it was a move after the one before."""
    timed = [stay.arrival for stay in stays if stay.arrival.since is not None]
    gains = []
    for first, second in pairwise(sorted(timed, key=lambda one: one.time)):
        if second.time - first.time < config.at_once:
            gains.append(-config.together)
            continue
        if second.since is not None and second.since < first.time - config.at_once:
            continue  # it may have been there first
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
