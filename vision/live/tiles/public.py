"""The part of a line that onlookers may be shown. A wrong name may be a held tile's."""

from collections.abc import Mapping
from itertools import pairwise
from math import inf

import numpy as np

from tranque.arrays import Array
from tranque.scoring.game.tiles import Tile, canonical, flipped, is_double
from tranque.vision.config.tracking import Publishing
from tranque.vision.live.tiles.lines import Laid, Line
from tranque.vision.live.tiles.track import Sight, Stay, Track


def as_seen(line: Line, published: Mapping[Stay, Tile], config: Publishing) -> Line:
    """The part between the outermost tiles that are as they were `published`, or plainly played.

    It stops at a joint that may be misread, and before an end that only lay in the chain's way.
    A chain is whole without a double, so one in doubt is left out wherever it is.
    """
    known = [
        bool(one.track and published.get(one.track.stays[-1]) == canonical(one.pips))
        for one in line
    ]

    def is_cut(n: int) -> bool:
        ends = (range(n - 1, -1, -1), n), (range(n, len(line)), n - 1)
        return _may_be_misread(line, n, known, config) or any(
            _lay_in_the_way(line, end, inner, config) and not any(known[k] for k in end)
            for end, inner in ends
        )

    def is_played(n: int) -> bool:
        return known[n] or _is_plainly_played(line, n, config)

    def stays_in(n: int) -> bool:
        if not is_double(line[n].pips) or known[n]:
            return True
        clear = _is_read(line[n], config.read, config.present)
        return clear and not _came_between(line, n)

    cuts = [0, *filter(is_cut, range(1, len(line))), len(line)]
    parts = (list(filter(is_played, range(*part))) for part in pairwise(cuts))
    played = max(parts, key=lambda part: (sum(known[n] for n in part), len(part)))
    return tuple(line[n] for n in range(played[0], played[-1] + 1) if stays_in(n)) if played else ()


def less_faint_doubles(line: Line) -> Line:
    """A chain is whole without a double, so one that may not be there is left out."""
    return tuple(one for one in line if not is_double(one.pips) or (one.track and one.track.solid))


def _chances(track: Track) -> Array:
    """Of each pair of pips, where it lay clearest. A track's own odds may be a racked tile's."""
    chances: Array = np.exp(max((stay.odds for stay in track.stays), key=np.max))
    return chances


def _is_read(one: Laid, chance: float, worth: float) -> bool:
    """Whether its own looks give its name more than this `chance`."""
    if not (track := one.track):
        return False
    chances = _chances(track)
    return bool(max(chances[one.pips], chances[flipped(one.pips)]) > chance) and track.worth > worth


def _is_plainly_played(line: Line, n: int, config: Publishing) -> bool:
    """Whether it may be an end of what is shown."""
    one = line[n]
    if not (one.track and one.track.sight is Sight.VISIBLE):
        return False
    joints = zip(line[max(n - 1, 0) : n + 1], line[max(n, 1) : n + 2], strict=False)
    joined = len(line) == 1 or any(_joins(one, *pair, config) for pair in joints)
    return joined and _is_read(one, config.read_at_an_end, config.present_at_an_end)


def _may_be_misread(line: Line, n: int, known: list[bool], config: Publishing) -> bool:
    """Whether neither tile shows this joint's number, or they differ and one is in doubt."""
    new = [k for k in (n - 1, n) if not known[k]]
    if (pips := line[n].pips[0]) == line[n - 1].pips[1]:
        return len(new) == 2 and not any(_shows(line[k], pips, config) for k in new)
    # A back at an end reads as the 0-0.
    blank = any(k in (0, len(line) - 1) and not any(line[k].pips) for k in new)
    return blank or not all(_is_read(line[k], config.read_at_an_end, config.misplayed) for k in new)


def _shows(one: Laid, pips: int, config: Publishing) -> bool:
    if not (track := one.track):
        return False
    chances = _chances(track)
    return bool(max(chances[pips].sum(), chances[:, pips].sum()) > config.read) and track.solid


def _joins(tile: Laid, one: Laid, to: Laid, config: Publishing) -> bool:
    """A loose joint does not vouch for a `tile` that lay there before its neighbour came."""
    other = to if tile is one else one
    if not (tile.stay and other.stay):
        return False
    was_there = tile.stay.arrival.time < (other.stay.arrival.since or -inf)
    return to.joint > config.if_it_was_there * was_there


def _lay_in_the_way(line: Line, end: range, inner: int, config: Publishing) -> bool:
    """Whether a short `end` was there before the tile that joins it, and is not the opening."""
    outer, joining = line[end[0]].stay, line[inner].stay
    if len(end) > config.most_strays or not (outer and joining):
        return False
    rest = (one.stay for n, one in enumerate(line) if n not in end)
    opened_at = min(stay.arrival.time for stay in rest if stay)
    return opened_at < outer.arrival.time < (joining.arrival.since or -inf)


def _came_between(line: Line, n: int) -> bool:
    """Whether this tile came after both its neighbours, as no played tile does."""
    stays = [one.stay for one in line[max(n - 1, 0) : n + 2] if one.stay]
    if len(stays) < 3 or (since := stays[1].arrival.since) is None:
        return False
    return since > max(stays[0].arrival.time, stays[2].arrival.time)
