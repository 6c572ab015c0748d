"""The tiles that lie beside a line: what each may be, and on whose side it was shown."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import exp, inf, log
from typing import NamedTuple

import numpy as np

from tranque.arrays import Array, LogOdds, Numbers
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.state import TileSet, tile_bit
from tranque.scoring.game.tiles import Tile, full_set, is_double
from tranque.vision.config.tracking import Showing, Tracking
from tranque.vision.live.inference.ownership import LOG_FACTORIALS, Loose
from tranque.vision.live.inference.pool import Pool
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Line, last_move_at
from tranque.vision.live.tiles.track import Stay, Track


class Shown(NamedTuple):
    """A loose track at the stay where it was shown. `gains` and `owners` are as in `Loose`."""

    track: Track
    stay: Stay
    gains: Numbers
    owners: Numbers
    side: int
    names: list[tuple[float, Tile]]  # the likeliest, with their log probabilities
    astray: bool = False  # by where and when it came to the middle, it may have been played


class Naming(NamedTuple):
    rank: float
    odds: float
    taken: TileSet
    named: tuple[tuple[Shown, Tile], ...]

    def loose(self) -> list[Loose]:
        stays = [None, *(one.stay for one, _ in self.named)]
        return [
            Loose(name, one.gains, one.owners, _together(before, one.stay))
            for before, (one, name) in zip(stays, self.named, strict=False)
        ]


def woken_at(line: Line, tracks: Sequence[Track], rules: Rules, config: Tracking) -> float:
    """When the tiles that sleep were turned up, if more have been shown than anybody held."""
    laid, held = {one.track for one in line}, rules.most_in_play - len(line)
    moved_at = last_move_at(line)
    loose = (
        [stay.arrival.time for stay in one.stays] for one in tracks if one.solid and one not in laid
    )
    times = sorted(
        min(time for time in one if time >= moved_at) for one in loose if one[-1] >= moved_at
    )
    asleep = len(full_set(rules.set)) - rules.most_in_play
    if not (asleep and 0 < held <= len(times) - config.showing.too_many):
        return inf
    gaps = (n for n in range(held, 0, -1) if times[n] - times[n - 1] >= config.evidence.at_once)
    return next((times[n] for n in gaps), inf)


class Leftovers:
    """The tiles that came at the time `woken_at`, or later, are most likely nobody's.

    So are those that lie among what is left of the `pool`.
    """

    def __init__(
        self,
        tracks: Sequence[Track],
        seats: Seats,
        racks: Racks,
        pool: Pool,
        config: Tracking,
        woken_at: float,
    ) -> None:
        self.racks, self._config = racks, config
        self._tracks = [
            track
            for track in tracks
            if track.worth > config.showing.faintest and not all(one.recurs for one in track.stays)
        ]
        self._seats, self.pool, self._woken_at = seats, pool, woken_at
        self._shown: dict[Stay, Shown] = {}

    def beside(self, line: Line, moved_at: float = inf) -> list[Shown]:
        """In the order of their arrival after the last move, before anybody raked them in."""
        laid, found, raked = {one.track for one in line}, [], []
        loose, showing = (one for one in self._tracks if one not in laid), self._config.showing
        for track in nlargest(self._config.search.most_loose, loose, key=lambda one: one.worth):
            later = [stay for stay in track.stays if stay.arrival.time >= moved_at]
            later = [stay for stay in later if not self._is_a_glimpse(stay, track)] or later
            shown = self._at(track, later[0] if later else track.stays[-1])
            by_a_seat = abs(self._seats.place(shown.stay)) > self._config.seating.before_a_seat
            early = showing.too_early * (1 if by_a_seat else 2)
            shown = shown if later else shown._replace(gains=shown.gains * exp(-early))
            found.append(shown._replace(astray=self._is_astray(track, moved_at)))
            moved = (stay for stay in later[1:] if track.solid)
            raked += [one for one in moved if one.widths_from(later[0]) > showing.a_heap]
        found = [self._among(raked, one) for one in found]
        found.sort(key=lambda one: (one.stay.arrival.time, one.side))
        times = (one.stay.arrival.time for one in found if one.track.solid)
        shown_at = next((time for time in times if time >= moved_at), inf)
        return [
            one._replace(astray=True) if self._may_be_pulled_out(one.track, shown_at) else one
            for one in found
        ]

    def _among(self, raked: Sequence[Stay], one: Shown) -> Shown:
        """A tile that is first read beside others that were raked in may be from any side."""
        showing, stay = self._config.showing, one.stay
        near = (other.arrival for other in raked if stay.widths_from(other) < showing.a_heap)
        if all((other.since or other.time) > stay.arrival.time for other in near):
            return one
        return one._replace(gains=one.gains + showing.raked_too * (one.gains[-1] - one.gains))

    def _is_a_glimpse(self, stay: Stay, track: Track) -> bool:
        """A faint moment of a clear tile may be a finger that read alike, on another side."""
        brief = stay.left_at - stay.first_seen_at < self._config.evidence.a_glimpse
        return brief and stay.worth < self._config.opening.present < track.worth

    def _may_be_pulled_out(self, track: Track, shown_at: float) -> bool:
        """A double that is first read in the middle, as players go back over the hand."""
        first, config = track.stays[0], self._config
        late = first.arrival.time > shown_at + config.showing.all_shown
        in_the_middle = abs(self._seats.place(first)) < config.posing.by_a_seat
        return late and in_the_middle and track.solid and is_double(track.name)

    def _is_astray(self, track: Track, moved_at: float) -> bool:
        config, seats = self._config, self._seats
        if track.worth < config.showing.clear or track.stays[0].arrival.since is None:
            return False
        return any(
            stay.arrival.time + config.showing.on_its_way < moved_at < stay.seen_at
            and abs(seats.place(stay)) < config.posing.by_a_seat
            for stay in track.stays
        )

    def _is_asleep(self, stay: Stay) -> bool:
        since, at = stay.arrival.time - self._config.pooling.lasts, self._seats.place(stay)
        backs = zip(self.pool.places, self.pool.until, strict=True)
        apart = (abs(at - place) for place, until in backs if until >= since)
        in_the_pool = min(apart, default=inf) < self._config.pooling.turned_up
        return in_the_pool or stay.arrival.time >= self._woken_at

    def _at(self, track: Track, stay: Stay) -> Shown:
        if stay not in self._shown:
            seats = self._seats
            sides = (
                seats.by_place(stay) * seats.by_arm(stay) ** self._config.showing.trust_in_the_arm
            )
            landed = track.solid and (stay.arrival.arm is not None or bool(track.rack))
            worth = track.worth + self._config.showing.landed * landed
            worth -= self._config.showing.asleep * self._is_asleep(stay)
            gains = np.append(len(sides) * sides / sides.sum(), 1) * exp(worth)
            self._shown[stay] = Shown(
                track,
                stay,
                gains,
                self.racks.owners(track, track.name),
                int(sides.argmax()),
                _names(track, self._config),
            )
        return self._shown[stay]


def in_mid_hand(shown: Sequence[Shown], played: TileSet) -> float:
    """The gain if each is a stray, or was touched or dropped while play goes on."""
    return sum(log(1 + one.gains[-1] * _unplayed(one, played)) for one in shown)


def at_best(shown: Sequence[Shown], played: TileSet) -> float:
    """The gain if each is held by whoever suits it most."""
    best: dict[Tile, float] = {}
    for one in shown:
        gain = log(1 + one.gains.max() * one.owners.max() * _unplayed(one, played))
        best[one.track.name] = max(best.get(one.track.name, 0), gain)
    return sum(best.values())


def miscount(
    held: Numbers, shown: Sequence[Shown], showing: Showing, for_one_point: bool
) -> LogOdds:
    """Roughly the cost of each row of counts, given the tiles that lie on each side."""
    seen = _on_each_side(shown, held.shape[-1])
    each = np.minimum(np.abs(held - seen), 2) * showing.partly_shown
    due = (held > 0) & (held.all(axis=-1, keepdims=True) | (not for_one_point))
    costs: Array = np.where(seen, each, showing.not_shown * due).sum(axis=-1)
    return costs


def honesty(
    held: Numbers, barred: Array, allowed: Numbers, shown: Sequence[Shown], config: Tracking
) -> LogOdds:
    """For each row, roughly the log chance that no seat holds a tile which it has passed on.

    Those are `barred`, and the others are the `allowed` share. A tile that is shown is no guess.
    """
    sides = [0] * held.shape[-1]
    for one in shown:
        sides[one.side] |= tile_bit(one.track.name) * bool(one.gains[-1] > 1)
    hidden = np.maximum(held - _on_each_side(shown, len(sides)), 0)
    guessed = np.log(allowed**hidden + config.playing.false_pass)
    misplaced = (barred & np.array(sides, np.int64) != 0) * log(config.showing.pairs_heap)
    logs: Array = (guessed + misplaced).sum(axis=-1)
    return logs


def hidden_deals(held: Numbers, shown: Sequence[Shown], unplayed: int) -> LogOdds:
    """For each row of counts, the log of the ways to deal the tiles that nobody has shown."""
    hidden = np.maximum(held - _on_each_side(shown, held.shape[-1]), 0).astype(int)
    asleep = np.maximum(unplayed - held.sum(axis=-1), 0)
    orders = LOG_FACTORIALS[asleep + hidden.sum(axis=-1)] - LOG_FACTORIALS[asleep]
    deals: Array = orders - LOG_FACTORIALS[hidden].sum(axis=-1)
    return deals


def any_counts(shown: Sequence[Shown], played: int, rules: Rules, config: Tracking) -> Array:
    """A row for all that the players may hold. With draws, only near to what they have shown."""
    left, each = rules.most_in_play - played, [list(range(rules.hand_size + 1))] * len(rules.seats)
    if rules.draws:
        seen, near = _on_each_side(shown, len(rules.seats)), config.drawing.misplaced
        each = [sorted({0, *range(max(one - near, 0), one + near + 1)}) for one in seen]
    held = np.array(np.meshgrid(*each, indexing="ij")).reshape(len(each), -1).T
    adds_up = held.sum(axis=1) <= left if rules.draws else held.sum(axis=1) == left
    possible: Array = held[adds_up & ((held == 0).sum(axis=1) < 2)]
    return possible


def _on_each_side(shown: Sequence[Shown], seats: int) -> Array:
    return np.bincount([one.side for one in shown if one.gains[-1] > 1], minlength=seats)


def namings(shown: Sequence[Shown], played: TileSet, config: Tracking) -> list[Naming]:
    """No name is used twice. Of two tracks that claim one name, either may be a stray.

    The clearest choose first. A faint one has no choice, so that it crowds out no real rival.
    """
    order = {one.track: n for n, one in enumerate(shown)}
    likely = (one for one in shown if log(one.gains.max()) > config.search.faintest_gain)
    shown = sorted(likely, key=lambda one: -one.gains.max())
    claims = Counter(one.track.name for one in shown if log(1 + one.gains.max()) > 1)
    beam = [Naming(0, 0, played, ())]
    for one in shown:
        longer, as_a_stray = [], log(1 + one.gains.max())
        for rank, odds, taken, named in beam:
            if (claims[one.track.name] > 1 and as_a_stray > 1) or taken & tile_bit(one.track.name):
                longer.append(Naming(rank - as_a_stray, odds, taken, named))
            longer += [
                Naming(rank + more, odds + more, taken | tile_bit(name), (*named, (one, name)))
                for more, name in one.names
                if not taken & tile_bit(name) and (name == one.track.name or as_a_stray > 1)
            ]
        beam = nlargest(config.search.naming_beam, longer, key=lambda naming: naming.rank)
    return [
        one._replace(named=tuple(sorted(one.named, key=lambda pair: order[pair[0].track])))
        for one in beam[: config.search.most_namings]
    ]


def _unplayed(one: Shown, played: TileSet) -> float:
    return sum(exp(odds) for odds, name in one.names if not played & tile_bit(name))


def _names(track: Track, config: Tracking) -> list[tuple[float, Tile]]:
    odds = np.logaddexp(track.odds, track.odds.T) - np.log(2) * np.eye(len(track.odds))
    names = ((float(odds[name]), name) for name in full_set(len(odds) - 1))
    return [
        one
        for one in nlargest(config.search.most_names, names)
        if one[0] > -config.search.name_reach
    ]


def _together(before: Stay | None, stay: Stay) -> bool | None:
    if not before or before.arrival.since is None or stay.arrival.since is None:
        return None
    return stay.arrival.since < before.arrival.time
