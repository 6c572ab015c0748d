"""What each legal play is worth, to a player who sees only their own tiles and the table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tranque.scoring.coach.counting import count, side_index
from tranque.scoring.coach.deals import likely_deals, styles_for
from tranque.scoring.coach.history import Option, Turn, ends_now, options
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.coach.styles import Style
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import Tile

DEALS = 1000  # that each choice is played out in
_DRAWN_FOR_EACH = 3  # deals that are drawn and weighed, for each that is kept


@dataclass(frozen=True)
class Question:
    """All that a player knows at their turn. Advice depends on nothing else."""

    rules: Rules
    turns: tuple[Turn, ...]
    seat: Seat
    tiles: tuple[Tile, ...]
    premio: int = 0

    @property
    def options(self) -> list[Option]:
        return options(ends_now(self.turns), self.tiles)


@dataclass(frozen=True)
class Valued:
    """`value` is the side's expected points from the hand less the opponents'.

    `errors` are the standard errors of its difference from each choice, in the advice's order.
    """

    option: Option
    value: float
    wins: float  # the chance of winning the hand
    errors: tuple[float, ...]


@dataclass(frozen=True)
class Advice:
    """`stake` is the root mean square of what the hand pays, which gives losses their scale."""

    choices: tuple[Valued, ...]  # best first
    stake: float


def advise(question: Question, deals: int = DEALS, seed: int = 0) -> Advice:
    """Every choice is played out in the same deals, with the same luck."""
    rules, choices = question.rules, question.options
    if not choices:
        return Advice((), 0)
    random, sizes = np.random.default_rng(seed), (deals * _DRAWN_FOR_EACH, deals)
    likely = likely_deals(rules, question.turns, question.seat, question.tiles, sizes, random)
    columns = np.tile(np.arange(deals), len(choices))
    playouts = likely.playouts.picked(columns)
    weights = np.array(styles_for(rules), np.int16).T
    styles = [Style(*weights.take(one.take(columns), axis=1)) for one in likely.styles]
    playouts.lay(choices, ends_now(question.turns))
    playouts.play_out(styles, random, alike=len(choices))
    return _compared(playouts, question, choices, likely.worth)


def _compared(
    playouts: Playouts, question: Question, choices: Sequence[Option], worth: float
) -> Advice:
    counted, side = count(playouts, question.premio), side_index(question.seat, question.rules)
    leads = counted.lead(side).reshape(len(choices), -1).astype(float)
    wins = (counted.winner == side).reshape(len(choices), -1).mean(axis=1)
    order = np.argsort(-leads.mean(axis=1), kind="stable")
    errors = (leads[order, None] - leads[order]).std(axis=2) / np.sqrt(worth)
    valued = (
        Valued(choices[n], float(leads[n].mean()), float(wins[n]), tuple(apart.tolist()))
        for n, apart in zip(order, errors, strict=True)
    )
    return Advice(tuple(valued), float(np.sqrt((leads**2).mean())))
