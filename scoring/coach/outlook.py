"""Who stood better after each move, with every known tile face up: the hand's graph."""

from collections.abc import Mapping, Sequence

import numpy as np

from tranque.scoring.coach.counting import count
from tranque.scoring.coach.deals import deal, styles_for
from tranque.scoring.coach.decisions import Study
from tranque.scoring.coach.history import Turn
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat, Side
from tranque.scoring.game.tiles import Tile

_PLAYOUTS = 500

Leads = dict[Side, float]  # each side's expected points from the hand, less the others'


def outlook(study: Study) -> list[Leads]:
    """After each move. There are none for a record that no deal can have given."""
    if not study.adds_up:
        return []
    rules, turns, leads = study.rules, study.turns(), dict.fromkeys(study.rules.all_sides, 0.0)
    playouts = Playouts(
        rules, deal(rules, turns, study.owners, _PLAYOUTS, np.random.default_rng(0))
    )
    after = [leads]
    for n, turn in enumerate(turns):
        playouts.follow(turn, turns[:n])
        # A pass was foreseen by the playouts before it.
        leads = _played_out(playouts, study.premio) if turn.option else leads
        after.append(leads)
    return [after[len(study.turns(move + 1))] for move in range(len(study.hand.moves))]


def final_leads(
    rules: Rules, turns: Sequence[Turn], owners: Mapping[Tile, Seat], premio: int = 0
) -> Leads:
    """Of a hand that is over, with its paid passes."""
    playouts = Playouts(rules, deal(rules, turns, owners, 1, np.random.default_rng(0)))
    for n, turn in enumerate(turns):
        playouts.follow(turn, turns[:n])
    return _played_out(playouts, premio)


def _played_out(playouts: Playouts, premio: int) -> Leads:
    rules, copy = playouts.rules, playouts.picked(np.arange(playouts.size))
    copy.play_out(styles_for(rules)[:1] * len(SEATS), np.random.default_rng(0))
    counted = count(copy, premio)
    return {side: float(counted.lead(n).mean()) for n, side in enumerate(rules.all_sides)}
