"""Go on with a hand that another worker was following, from the observations that it made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from operator import eq
from typing import NamedTuple

import numpy as np

from tranque.arrays import Picture
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.tiles import Tile, canonical
from tranque.vision.config.live import SPOTS
from tranque.vision.config.tracking import TRACKING
from tranque.vision.geometry import turned_round
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.live.evidence import NO_PICTURE
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Look, Observation
from tranque.vision.live.tracker import GameTracker

_UNTOLD_SECONDS = 3  # before a worker's end, in which an event may not have reached the server
_SAME_PASS_SECONDS = 1
_DRIFT = 1.5  # tile widths: the next worker steadies the picture from another first frame
_REMEMBERED = 4  # results, and passes
_PHASES = TRACKING.phases


class _Ending(NamedTuple):
    serial: int
    final: bool
    lost: bool
    chain: Sequence[Tile]


@dataclass(frozen=True)
class Told:
    """What the server has lately heard of a table, and must not hear again."""

    chain: tuple[Tile, ...] = ()
    name: str | None = None  # of that chain's progress
    endings: tuple[_Ending, ...] = ()
    passes: tuple[Passed, ...] = ()
    serial: int = 0  # the highest

    def after(self, event: Event) -> "Told":
        match event:
            case ChainChanged():
                name = event.progress.name if event.progress else None
                return replace(self, chain=event.tiles, name=name)
            case Passed():
                return replace(self, passes=(*self.passes, event)[-_REMEMBERED:])
            case HandEnded():
                others = (one for one in self.endings if one.serial != event.serial)
                endings = (*others, _ending(event))[-_REMEMBERED:]
                return replace(self, endings=endings, serial=max(self.serial, event.serial))
        return self


class ResumingTracker(GameTracker):
    """`keep` gets each observation. Events and spots are numbered as if there were one tracker."""

    def __init__(self, rules: Rules, keep: Callable[[Observation], None]) -> None:
        super().__init__(rules)
        self._keep, self._told, self._spots = keep, Told(), _Spots(())
        self._replaying, self._resumed_at = False, -inf
        self._untold: list[Event] = []
        self._names: dict[str, str] = {}

    def resume(self, observations: Sequence[Observation], time: float, told: Told) -> None:
        """They were all that there was to see up to `time`."""
        self._replaying, quiet = True, [Observation(time, one.size) for one in observations[-1:]]
        events = list(follow_observations([*observations, *quiet], self))
        self._replaying, self._resumed_at = False, time
        self._told, self._spots = told, _Spots(observations)
        chains = [one for one in events if isinstance(one, ChainChanged)]
        self._untold = [one for one in chains[-1:] if one.tiles != told.chain]
        self._untold += [
            one
            for one in events
            if one.time > time - _UNTOLD_SECONDS and not isinstance(one, ChainChanged)
        ]

    def observe(self, seen: Observation, picture: Picture = NO_PICTURE) -> Iterator[Event]:
        if not self._replaying and (seen := self._spots.renumbered(seen)):
            self._keep(seen)
        return super().observe(seen, picture)

    def finish(self, time: float) -> Iterator[Event]:
        return iter(()) if self._replaying else super().finish(time)

    def news(self, events: Iterable[Event]) -> Iterator[Event]:
        """Those of the events, and of the replay's last moments, that the server has not had."""
        if self._resumed_at < self.open_since and self._resumed_at > -inf:
            self._spots.forget_the_covered()
            self._told = replace(self._told, name=None, endings=())
        untold, self._untold = self._untold, []
        return filter(None, map(self._as_news, (*untold, *events)))

    def _as_news(self, event: Event) -> Event | None:
        told = self._told
        match event:
            case ChainChanged(progress=progress) if progress:
                if told.name and _same_hand(event.tiles, told.chain):
                    self._names[progress.name] = told.name
                name = self._names.get(progress.name, progress.name)
                return replace(event, progress=replace(progress, name=name))
            case Passed():
                times = (one.since for one in told.passes if one.kind == event.kind)
                known = any(abs(one - event.since) < _SAME_PASS_SECONDS for one in times)
                return None if known else event
            case HandEnded():
                now = _ending(event)
                before = next((e for e in told.endings if _same_hand(now.chain, e.chain)), None)
                if not before:
                    return replace(event, serial=told.serial + event.serial)
                went_on = len(now.chain) >= len(before.chain) + _PHASES.plays_on
                is_new = not before.final or went_on or (before.lost and not now.lost)
                return replace(event, serial=before.serial) if is_new else None
        return event


class _Spots:
    """Gives a new observer's spots the numbers, and the first halves, that they had before."""

    def __init__(self, observations: Sequence[Observation]) -> None:
        self._unmatched: dict[int, Look] = {}
        self._in_sight: set[int] = set()
        for seen in observations:
            self._unmatched |= {look.spot: look for look in seen.looks}
            self._in_sight -= {*seen.covered, *seen.gone}
            self._in_sight |= {look.spot for look in seen.looks}
            for spot in seen.gone:
                self._unmatched.pop(spot, None)
        spots = (look.spot for seen in observations for look in seen.looks)
        self._offset = max(spots, default=0)
        self._matched: dict[int, tuple[int, bool]] = {}  # the old number, and whether it is turned

    def forget_the_covered(self) -> None:
        self._unmatched = {}

    def renumbered(self, seen: Observation) -> Observation:
        """A tile that the first view does not show counts as covered, until it is seen again."""
        if not self._offset:
            return seen
        looks = tuple(map(self._as_before, seen.looks))
        hidden, self._in_sight = sorted(self._in_sight & self._unmatched.keys()), set()
        covered, gone = (*map(self._number, seen.covered), *hidden), map(self._number, seen.gone)
        return replace(seen, looks=looks, covered=covered, gone=tuple(gone))

    def _number(self, spot: int) -> int:
        return self._matched[spot][0] if spot in self._matched else self._offset + spot

    def _as_before(self, look: Look) -> Look:
        if look.arrival:
            self._match(look)
        if look.spot not in self._matched:
            return replace(look, spot=self._number(look.spot))
        spot, turned = self._matched[look.spot]
        return replace(_turned(look) if turned else look, spot=spot, arrival=None)

    def _match(self, look: Look) -> None:
        fits = [
            (_misfit(way, old), spot, turned)
            for turned, way in ((False, look), (True, _turned(look)))
            for spot, old in self._unmatched.items()
        ]
        if fits and (best := min(fits))[0] < inf:
            self._matched[look.spot] = best[1:]
            del self._unmatched[best[1]]


def _misfit(look: Look, old: Look) -> float:
    """How far it lies from the old one, in tile widths. Infinite if it is another tile."""
    now, then = ([complex(x[2], y[2]) for x, y in one.frames] for one in (look, old))
    width = max(abs(then[0] - then[1]), 1)
    moved = max(abs(now[0] - then[0]), abs(now[1] - then[1])) / width
    same_halves = sum(map(eq, _pips(look), _pips(old)))
    return moved if moved < (0, SPOTS.same_place, _DRIFT)[same_halves] else inf


def _pips(look: Look) -> list[int]:
    return [half.index(max(half)) for half in look.odds]


def _turned(look: Look) -> Look:
    first, second = ((tuple(x), tuple(y)) for x, y in turned_round(np.array(look.frames)).tolist())
    return replace(look, frames=(first, second), odds=look.odds[::-1])


def _ending(ended: HandEnded) -> _Ending:
    result = ended.result
    lost = any(doubt.reason == "lost" for doubt in result.doubts)
    return _Ending(ended.serial, ended.final, lost, result.position.chain)


def _same_hand(chain: Sequence[Tile], other: Sequence[Tile]) -> bool:
    ours, theirs = (set(map(frozenset, pairwise(map(canonical, one)))) for one in (chain, other))
    return len(ours & theirs) > _PHASES.same_chain * min(len(ours), len(theirs))
