"""Add up the looks at each tile, wherever it has lain."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import compress
from math import exp, inf, log

import numpy as np

from tranque.arrays import Array, Frames, LogOdds, Points
from tranque.models.crops import half_sizes
from tranque.scoring.game.tiles import Tile, canonical
from tranque.vision.config.tracking import Evidence
from tranque.vision.geometry import covered, turned_round
from tranque.vision.live.tiles.observations import Arrival, Look, Observation


class Sight(Enum):
    VISIBLE = "visible"
    COVERED = "covered"
    GONE = "gone"


def _normalised(odds: LogOdds, clearest: float) -> LogOdds:
    """As log probabilities. No reading is so clear that the network cannot be wrong."""
    floored = np.maximum(odds - odds.max(), -clearest)
    logs: Array = floored - np.log(np.exp(floored).sum())
    return logs


@dataclass
class _Version:
    """Looks that agree with each other. A finger on a pip, or another tile, starts a new one."""

    config: Evidence
    total: LogOdds
    presence: float
    looks: int = 1

    @cached_property
    def odds(self) -> LogOdds:
        # Looks at one tile share its wear and its light, so they are not independent.
        halves = self.total * self.config.trust / self.looks**self.config.shared
        clearest = min(self.config.clearest, self.config.if_faint + max(self.presence, 0))
        first, second = (_normalised(half, clearest) for half in halves)
        odds: Array = first[:, None] + second
        return odds


@dataclass(eq=False)
class Stay:
    """One tile, lying at one spot."""

    config: Evidence
    spot: int
    arrival: Arrival
    frames: Frames
    first_seen_at: float
    sight: Sight = Sight.VISIBLE
    seen_at: float = -inf
    left_at: float = inf
    presence: float = -inf
    versions: list[_Version] = field(default_factory=list)  # the one in view comes last
    latest: Look | None = None
    at_rest: bool = False  # it was seen in a view that had settled
    in_a_row: bool = False  # it came at once with several others, as no move does
    recurs: bool = False  # it has long been coming and going at this very place

    @property
    def centre(self) -> Points:
        centre: Array = self.frames[:, :, 2].mean(axis=0)
        return centre

    @property
    def width(self) -> float:
        return float(half_sizes(self.frames).mean())

    @property
    def worth(self) -> float:
        """The log odds that it is one of the hand's tiles."""
        return -log(exp(-self.presence) + exp(-self.config.most_worth))

    @cached_property
    def odds(self) -> LogOdds:
        """`odds[a, b]` is the log probability that its halves have a and b pips."""
        mixed = np.logaddexp.reduce([version.odds for version in self.versions])
        odds = mixed - np.logaddexp.reduce(mixed, axis=None)
        return np.asarray(odds)

    @property
    def name(self) -> Tile:
        return canonical(likeliest(self.odds))

    def widths_from(self, other: "Stay") -> float:
        return float(np.linalg.norm(self.centre - other.centre)) / self.width

    def add(self, look: Look, highest: int) -> None:
        fresh, self.latest = not self.latest or self.latest.odds != look.odds, look
        self.frames, self.sight = np.array(look.frames), Sight.VISIBLE
        self.presence = max(self.presence, look.presence)
        if not fresh and look.presence <= self.versions[-1].presence:
            return
        total = np.full((2, highest + 1), -self.config.clearest)
        for half, odds in zip(total, look.odds, strict=True):
            half[: len(odds)] = odds[: highest + 1]
            if np.argmax(odds) > highest:  # a misreading, which any count may have given
                half[:] = np.logaddexp(half, max(odds) - log(highest + 1))
        new = _Version(self.config, total, look.presence)
        same = max(self.versions, key=lambda one: _agreement(one.odds, new.odds), default=None)
        if same and _agreement(same.odds, new.odds) > self.config.same_reading:
            self.versions = [one for one in self.versions if one is not same]
            presence = max(same.presence, look.presence)
            new = _Version(self.config, same.total + total, presence, same.looks + 1)
        self.versions = [*self.versions[-self.config.most_versions :], new]
        vars(self).pop("odds", None)


def likeliest(odds: LogOdds) -> Tile:
    first, second = divmod(int(odds.argmax()), len(odds))
    return first, second


def _agreement(odds: LogOdds, other: LogOdds) -> float:
    """The chance that two readings name the same pips."""
    return float(np.exp(odds + other).sum())


@dataclass(eq=False)
class Track:
    """One tile's stays, in order. Those in `turned` have the track's first half second.

    `rack` is where it stood before them.
    """

    stays: list[Stay]
    odds: LogOdds
    turned: set[Stay] = field(default_factory=set)
    rack: Stay | None = None

    @cached_property
    def pips(self) -> Tile:
        return likeliest(self.odds)

    @property
    def name(self) -> Tile:
        return canonical(self.pips)

    @cached_property
    def worth(self) -> float:
        return max(stay.worth for stay in self.stays)

    @property
    def solid(self) -> bool:
        return self.worth > self.stays[0].config.solid

    @property
    def sight(self) -> Sight:
        return self.stays[-1].sight

    @property
    def gist(self) -> object:
        """Equal as long as nothing new is known. An arm that passes over it tells nothing."""
        stays = [(stay.spot, stay.sight is Sight.GONE) for stay in self.stays]
        return stays, self.pips, round(self.worth), round(4 * exp(self.odds[self.pips]))

    def frames_at(self, stay: Stay) -> Frames:
        return turned_round(stay.frames) if stay in self.turned else stay.frames

    def fit(self, stay: Stay) -> float:
        """The chance that the tile at this later stay is the same one."""
        last = self.stays[-1]
        at_once = last.seen_at > stay.first_seen_at + last.config.in_two_places
        if (
            at_once
            and np.abs(stay.centre - last.centre).max() > last.config.same_place * last.width
        ):
            return 0
        return _agreement(self.odds, stay.odds) + _agreement(self.odds, stay.odds.T)

    def extend(self, stay: Stay) -> None:
        turned = _agreement(self.odds, stay.odds.T) > _agreement(self.odds, stay.odds)
        # While the last one is still in sight this may be another tile, and no witness to its pips.
        witness = self.sight is not Sight.VISIBLE
        self.stays.append(stay)
        self.turned |= {stay} if turned else set()
        both = self.odds + (stay.odds.T if turned else stay.odds) * witness
        self.odds = both - np.logaddexp.reduce(both, axis=None)
        vars(self).pop("pips", None)
        vars(self).pop("worth", None)


class TileTracker:
    def __init__(self, highest: int, config: Evidence) -> None:
        self.highest, self.config = highest, config
        self.stays: dict[int, Stay] = {}

    def update(self, seen: Observation) -> None:
        for spot in seen.covered:
            if stay := self.stays.get(spot):
                stay.sight = Sight.COVERED
        for spot in seen.gone:
            if stay := self.stays.get(spot):
                stay.sight, stay.left_at = Sight.GONE, seen.time
        for stay in self.stays.values():
            if stay.sight is Sight.VISIBLE:
                stay.seen_at = seen.time
                stay.at_rest |= not seen.astir
        for look in seen.looks:
            arrival = look.arrival or Arrival(None, seen.time)
            new = Stay(self.config, look.spot, arrival, np.array(look.frames), seen.time)
            if look.spot not in self.stays:
                self._drop_misreadings_of(new, seen)
                self._mark_recurring(new)
            stay = self.stays.setdefault(look.spot, new)
            stay.add(look, self.highest)
            stay.seen_at, stay.at_rest = seen.time, stay.at_rest or not seen.astir
        if any(look.arrival for look in seen.looks):
            self._mark_rows()
        if len(self.stays) > self.config.most_stays:
            ranked = sorted(self.stays.values(), key=lambda one: (one.worth > 0, one.seen_at))
            self.keep_only(ranked[-self.config.most_stays :])

    def _mark_rows(self) -> None:
        timed = (one for one in self.stays.values() if one.arrival.since is not None)
        stays = [one for one in timed if one.worth > self.config.solid and one.left_at == inf]
        times = np.array([one.arrival.time for one in stays])
        together = (np.abs(times - times[:, None]) < self.config.at_once).sum(axis=1)
        for stay, count in zip(stays, together.tolist(), strict=True):
            stay.in_a_row |= count >= self.config.a_row

    def _mark_recurring(self, new: Stay) -> None:
        if not (gone := [one for one in self.stays.values() if one.sight is Sight.GONE]):
            return
        halves = np.array([one.frames[:, :, 2] for one in gone])
        here = covered(new.frames, halves, self.config.same_place / 2).sum(axis=1) == 2
        earlier = list(compress(gone, here))
        since = min((one.first_seen_at for one in earlier), default=inf)
        long = new.first_seen_at - since > self.config.longest_reveal
        for stay in (*earlier, new) if long and len(earlier) >= self.config.comes_back else ():
            stay.recurs = True

    def _drop_misreadings_of(self, new: Stay, seen: Observation) -> None:
        """A glimpse where this tile already lay was of halves that were paired wrongly."""
        for old in filter(None, map(self.stays.get, seen.gone)):
            glimpsed = seen.time - old.first_seen_at < self.config.a_glimpse
            before = new.arrival.since is not None and new.arrival.time <= old.first_seen_at
            if glimpsed and before and covered(new.frames, old.frames[:, :, 2], 0.5).any():
                del self.stays[old.spot]

    def keep_only(self, stays: Iterable[Stay]) -> None:
        self.stays = {stay.spot: stay for stay in stays}

    def tracks(self) -> list[Track]:
        """Linked anew each time, so that one misreading does not join two tiles for good."""
        tracks: list[Track] = []
        by_name: dict[Tile, list[Track]] = {}
        for stay in sorted(self.stays.values(), key=lambda one: one.first_seen_at):
            if stay.worth < self.config.faintest:
                continue
            alike = by_name.setdefault(stay.name, [])
            alike = alike if stay.worth > self.config.worth_linking else []
            fits = {one: one.fit(stay) for one in alike}
            same = max(fits, key=lambda one: (fits[one] > 0, one.worth), default=None)
            if same and fits[same] > self.config.same_tile:
                same.extend(stay)
            else:
                tracks.append(Track([stay], stay.odds))
                alike.append(tracks[-1])
        return tracks
