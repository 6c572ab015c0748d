"""How often, and how, the reader errs on a phone's video."""

from dataclasses import dataclass, fields, replace

import numpy as np


@dataclass(frozen=True)
class Rates:
    """Chances for each tile, unless a field says otherwise."""

    never_read: float = 0.002  # a lying tile in plain sight
    read_late: float = 0.015  # by 2 to 20 s
    rack_unread: float = 0.15  # a standing tile that faces the camera
    faint: float = 0.015  # one half is read right, but only just
    misread: float = 0.002  # one half is read wrongly for as long as the tile lies there
    slips: float = 0.002  # for each look in the clear: one half is wrong, and may stay so
    under_a_finger: float = 0.12  # for each time that a limb rests on a part of it
    covered: float = 0.9  # for each time that a limb stays over it: the others are never viewed
    lingers: float = 0.12  # its spot is left covered, and not gone, once it has been taken up
    no_arm: float = 0.012  # its arrival has no time and no arm
    stray_arm: float = 0.08  # a shadow or a change of light moves on another side as well
    shuffled_read: float = 0.3  # a face-up tile that rests in a shuffle
    back_unseen: float = 0.005  # a face-down tile in plain sight
    phantoms: float = 2.5  # a minute: faint tiles where there are none

    def worse(self, times):
        """Each rate of error multiplied. Those that are no errors stay."""
        kept = ("covered", "shuffled_read")
        names = [one.name for one in fields(self) if one.name not in kept]
        return replace(self, **{name: getattr(self, name) * times for name in names})


MEASURED = Rates()
FLAWLESS = MEASURED.worse(0)

_CLEAR, _CLEAR_SPREAD = 8.0, 1.0  # log odds of a clear half over its nearest rival
_ANCHORED = 9.3  # the presence of a clear tile that is read again beside another
_PRESENT = 6.3


class TileReader:
    """The readings of one tile at one spot. Its looks share their errors, as real ones do."""

    def __init__(self, rng, pips, highest, rates):
        self._rng, self._pips, self._highest, self._rates = rng, list(pips), highest, rates
        self._odds = [self._half(count, rng.normal(_CLEAR, _CLEAR_SPREAD)) for count in pips]
        self._presence = _PRESENT if rng.random() < 0.95 else rng.uniform(3, _PRESENT)
        half, draw = int(rng.integers(2)), rng.random()
        if draw < rates.misread:
            self._odds[half] = self._wrong(half, rng.choice([rng.uniform(0.3, 4), _CLEAR]))
            self._presence = rng.uniform(1, _PRESENT)
        elif draw < rates.misread + rates.faint:
            self._odds[half] = self._half(pips[half], margin := rng.uniform(1, 5))
            self._presence = margin - 0.5

    def clear(self, anchored):
        """The odds and the presence."""
        if self._rng.random() < self._rates.slips:
            odds, presence = self.partly_covered(int(self._rng.integers(2)), wrong=1)
            if self._rng.random() < 0.5:
                self._odds, self._presence = list(odds), presence
            return odds, presence
        return tuple(self._odds), round(self._presence + anchored * (_ANCHORED - _PRESENT), 1)

    def partly_covered(self, half, wrong=0.5):
        rng, odds = self._rng, list(self._odds)
        if rng.random() < wrong:
            odds[half] = self._wrong(half, rng.choice([rng.uniform(0.3, 3), rng.uniform(3, 8.5)]))
        else:
            odds[half] = self._half(self._pips[half], rng.uniform(0.5, 3))
        return tuple(odds), round(rng.uniform(-2, 4.5), 1)

    def _wrong(self, half, margin):
        """Mostly pips are lost. The true count is the nearest rival."""
        rng, true = self._rng, self._pips[half]
        if true and (true == self._highest or rng.random() < 0.7):
            count = int(rng.integers(max(true - 3, 0), true))
        else:
            count = min(true + int(rng.integers(1, 3)), self._highest)
        return self._half(count, margin, true)

    def _half(self, count, margin, rival=None):
        return half_odds(self._rng, count, self._highest, margin, rival)


def half_odds(rng, count, highest, margin, rival=None):
    """Log probabilities of each count, with `count` ahead of `rival` by `margin`."""
    if rival is None:
        rival = rng.choice([n for n in range(highest + 1) if 0 < abs(n - count) <= 2])
    logs = -max(margin, (margin + _CLEAR) / 2) - rng.exponential(2, highest + 1)
    logs[rival], logs[count] = -margin, 0
    return tuple((logs - np.log(np.exp(logs).sum())).clip(-20, 0).round(1).tolist())


def phantom_reading(rng, highest):
    """Backs, fingers and the cloth's pattern read as blanks, as full halves, or as anything."""
    pips = [(0, 0), (highest, highest), rng.integers(highest + 1, size=2)][rng.integers(3)]
    odds = tuple(half_odds(rng, int(count), highest, rng.uniform(0.5, 7)) for count in pips)
    return odds, round(min(rng.normal(0.5, 1.2), 4), 1)
