"""Which of the four chairs two or three players sit in, by the arms that laid the chain."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.messages import Message
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.lines import Line

_NOBODY_AT_SOUTH = Message(
    "empty_chair",
    "Nobody seems to sit where the camera has {seat}. Check the seats, and who won.",
    "Parece que no hay nadie donde la cámara tiene a {seat}. Revisa los asientos, y quién ganó.",
)
_WHO_SITS_WHERE = Message(
    "which_chairs",
    "It is not clear who sits where, or more are playing than the match has. Is this right?",
    "No está claro quién se sienta dónde, o juegan más de los que tiene la partida."
    " ¿Está bien así?",
)


class Seated(NamedTuple):
    """Each player's chair, going right from south's. `chance` is that this names them right."""

    chairs: tuple[Seat, ...]
    chance: float = 1

    def of(self, rules: Rules) -> dict[Seat, Seat]:
        """By seat. Four players need none."""
        return {} if self.chairs == SEATS else dict(zip(rules.seats, self.chairs, strict=True))

    def doubt(self, names: Names) -> Message:
        at_south = self.chairs[0] == SEATS[0]
        return _WHO_SITS_WHERE() if at_south else _NOBODY_AT_SOUTH(seat=name_of(SEATS[0], names))


def seated(line: Line, four: Seats, players: int, before: Sequence[Seat]) -> Seated:
    """`four` has every chair, and `before` are the last hand's."""
    if players == len(SEATS):
        return Seated(SEATS)
    config, chairs = four.config, range(len(SEATS))
    ways = [*combinations(chairs, players), *combinations(chairs, players + 1)]
    laid = [four.by_arm(one.track.stays[0]) for one in line if one.track]
    arms = np.reshape(laid, (-1, len(SEATS)))
    logs = np.array([np.log(arms[:, way].mean(axis=1)).sum() for way in ways])
    at_south = np.array([way[0] == 0 for way in ways])
    options = [tuple(SEATS[n] for n in way) for way in ways]
    logs += config.same_chairs * np.array([one == tuple(before) for one in options])
    as_many = np.array([len(way) == players for way in ways])
    logs -= config.south_empty * ~at_south + config.one_more * ~as_many
    shares = np.exp(logs - np.logaddexp.reduce(logs)) * as_many
    best = int(np.where(as_many, logs, -np.inf).argmax())
    # Of two, whoever is not south is north, in any chair.
    chance = shares[at_south].sum() if players == 2 else shares[best]
    return Seated(options[best], float(chance * at_south[best]))
