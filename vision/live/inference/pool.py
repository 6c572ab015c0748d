"""Which face-down tiles are the ones to draw from, and when each of them was taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from math import inf
from statistics import median
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, Mask
from tranque.vision.config.tracking import Drawing, Pooling
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.follow import FollowedChain
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tiles.track import Stay


class Pool(NamedTuple):
    """Of its `size` tiles, those that were seen lay at these `places`, each `until` a time.

    The times are in order, and infinite for the tiles that are left.
    """

    size: int
    places: tuple[complex, ...] = ()
    until: tuple[float, ...] = ()

    def taken_by(self, time: float) -> int:
        return sum(one <= time and one < inf for one in self.until)

    @property
    def unseen(self) -> int:
        return self.size - len(self.places)

    def odds_of(self, drawn: Array, seen: Array | int, config: Drawing) -> Array:
        """For each number of tiles `drawn` in all, if so many were `seen` to go."""
        more, fewer = np.maximum(drawn - seen - self.unseen, 0), np.maximum(seen - drawn, 0)
        odds: Array = in_a_run(more, config.still_there, config)
        return odds * in_a_run(fewer, config.hidden, config)


def in_a_run(mistakes: Array, chance: float, config: Drawing) -> Array:
    """The chance of so many. Whatever hides or feigns one tile often does so to the next."""
    odds: Array = np.where(mistakes > 0, chance * max(chance, config.again) ** (mistakes - 1.0), 1)
    return odds


@dataclass(eq=False)
class _Spot:
    """`views` has the seconds and the score of each view that showed it clearly."""

    place: complex
    colour: Array
    colour_now: Array
    first_seen_at: float
    gone_at: float = inf
    views: list[tuple[float, float]] = field(default_factory=list)
    best: float = 0

    @property
    def score(self) -> float:
        return median(score for _, score in self.views)


def pool_of(
    views: Sequence[Observation], chain: FollowedChain, seats: Seats, size: int, config: Pooling
) -> Pool:
    """From the `views` with `backs`. A tile was taken when it was last seen: arms hide it too."""
    played = [stay for one in chain.line if one.track for stay in one.track.stays]
    opened_at = min((stay.arrival.time for stay in played), default=-inf)
    before = sum(one.time <= opened_at + config.first_draw for one in views)
    views = views[max(before - 1, 0) :]
    spots = [one for one in _spots(views, seats, config) if _is_a_tile(one, config)]
    spots = _away_from(played, spots, seats, config)
    # Some players keep their own tiles face down, and a standing tile has a back too.
    off = {one: seats.off_a_chair(one.place) for one in spots}
    spots = [one for one in spots if off[one] > config.before_a_chair]
    begun_at = max([opened_at, *(one.time for one in views[:1])]) + config.lasts
    early = [one for one in spots if one.first_seen_at <= begun_at]
    clear = [one for one in early if one.best > config.clear and off[one] > config.beside_a_chair]
    pool = _heap(clear, size, config)
    faces = [stay for track in chain.posed.lying if track.solid for stay in track.stays]
    later = _away_from(faces, [one for one in spots if one not in early], seats, config)
    for spot in (*sorted(early, key=lambda one: -one.score), *later):
        if spot not in pool:
            _add(spot, pool, size, config)
    pool.sort(key=lambda one: one.gone_at)
    return Pool(size, tuple(one.place for one in pool), tuple(one.gone_at for one in pool))


def _spots(views: Sequence[Observation], seats: Seats, config: Pooling) -> list[_Spot]:
    spots: list[_Spot] = []
    for view, until in zip(views, [*(one.time for one in views[1:]), inf], strict=False):
        backs = np.reshape(view.backs or (), (-1, 6))
        places = seats.places(backs[:, :2]).tolist() if len(backs) else []
        apart = np.abs(np.subtract.outer(places, [one.place for one in spots]))
        colours = np.reshape([one.colour_now for one in spots], (-1, 3))
        near = np.argwhere(apart < config.nudged)
        as_clear = backs[near[:, 0], 2] > config.as_clear * np.take(
            [s.best for s in spots], near[:, 1]
        )
        near = near[as_clear | _are_alike(backs[near[:, 0], 3:], colours[near[:, 1]], config)]
        matched: dict[int, int] = {}
        for back, spot in near[np.argsort(apart[*near.T])].tolist():
            if back not in matched and spot not in matched.values():
                matched[back] = spot
        for back, (place, score) in enumerate(zip(places, backs[:, 2].tolist(), strict=True)):
            if back not in matched:
                spots.append(_Spot(place, backs[back, 3:], backs[back, 3:], view.time))
            one = spots[matched.get(back, -1)]
            one.best = max(one.best, score)
            if score > config.as_before * one.best:
                one.place, one.colour_now, one.gone_at = place, backs[back, 3:], until
                one.views.append((until - view.time, score))
    return spots


def _are_alike(colours: Array, others: Array, config: Pooling) -> Mask:
    """A shadow darkens a tile, but hardly changes its hue."""
    logs = np.log((colours + config.sheen) / (others + config.sheen))
    alike: Mask = (np.abs(logs.mean(-1)) < config.shaded) & (np.ptp(logs, -1) < config.other_hue)
    return alike


def _is_a_tile(spot: _Spot, config: Pooling) -> bool:
    """A faint one that never goes is most likely the cloth's pattern."""
    lasted = sum(seconds for seconds, _ in spot.views) > config.lasts
    return lasted and (spot.best > config.clear or spot.gone_at < inf)


def _away_from(
    stays: Sequence[Stay], spots: list[_Spot], seats: Seats, config: Pooling
) -> list[_Spot]:
    places = np.array([seats.place(stay) for stay in stays])
    return [one for one in spots if (np.abs(places - one.place) > config.nudged).all()]


def _heap(spots: list[_Spot], size: int, config: Pooling) -> list[_Spot]:
    """The clearest group of one colour. A cloth's pattern is fainter, and none of it is taken."""

    def worth(spot: _Spot) -> float:
        return spot.score + config.if_taken * (spot.gone_at < inf)

    spots = sorted(spots, key=worth, reverse=True)
    places = np.array([one.place for one in spots])
    colours = np.reshape([one.colour for one in spots], (-1, 3))
    near = np.abs(places - places[:, None]) < config.together
    groups = []
    for first, alike in enumerate(_are_alike(colours, colours[:, None], config)):
        group = np.arange(len(spots)) == first
        while ((wider := near[group].any(axis=0) & alike) != group).any():
            group = wider
        groups.append(list(compress(spots, group))[:size])
    return max(groups, key=lambda group: sum(worth(one) ** 2 for one in group), default=[])


def _add(new: _Spot, pool: list[_Spot], size: int, config: Pooling) -> None:
    """It was pushed there as it left another spot, or else is one that the pool lacks."""
    alike = [
        one
        for one in pool
        if _are_alike(new.colour, one.colour, config) and new.score > config.as_before * one.best
    ]
    pushed = [
        one
        for one in alike
        if 0 <= new.first_seen_at - one.gone_at < config.pushed_within
        and abs(one.place - new.place) < config.pushed
    ]
    if pushed:
        old = min(pushed, key=lambda one: abs(one.place - new.place))
        old.place, old.gone_at = new.place, new.gone_at
    elif len(pool) < size and any(abs(one.place - new.place) < config.together for one in alike):
        pool.append(new)
