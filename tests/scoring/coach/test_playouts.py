"""The coach's arrays play and count as `scoring` does."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from harness.bouts import at_random, play_hand, points_of
from tranque.scoring.coach.counting import count
from tranque.scoring.coach.deals import deal, styles_for
from tranque.scoring.coach.decisions import Study
from tranque.scoring.coach.history import Option, Turn, played
from tranque.scoring.coach.playouts import Playouts
from tranque.scoring.game.offers import not_offered
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import GameState, Move, Play, legal_plays
from tranque.scoring.game.tiles import canonical, full_set
from tranque.scoring.review.followed import FollowedHand

COACHED = {name: rules for name, rules in PRESETS.items() if "coach" not in not_offered(rules)}
HOUSES = COACHED | {
    name: PRESETS[preset].with_options(options)
    for name, preset, options in [
        ("alone", "dominicano", {"sides": "individual", "tie": "non-blocker"}),
        ("alone-left", "cubano", {"sides": "individual", "tie": "blocker", "tranque": "pair"}),
        (
            "any-fit",
            "puertorriqueno",
            {"capicua_needs": "any-fit", "capicua": 50, "tie": "blocker"},
        ),
        ("fives", "robando", {"players": 4, "worth": "fives"}),
        ("doubled", "cubano", {"set": 6}),
        ("or-double", "parejas", {"capicua_needs": "or-double", "tie": "non-blocker"}),
        ("mixed", "dominicano", {"opening_pass_mixed": 50, "opening_pass_needs_partner": True}),
    ]
}


class Watched(Playouts):
    """Writes down each column's moves."""

    def _advance(self, plays, joined, free, other):
        for column in np.flatnonzero(self._live):
            tile = (int(joined[column]), int(free[column])) if plays[column] else None
            self.moves[column].append(Move(SEATS[self.turn], tile, tile and tile[0], time=0))
        super()._advance(plays, joined, free, other)


def refereed(moves, hands, rules):
    """Any play or pass that the rules forbid raises an error."""
    state = GameState.dealt(rules.set, rules.direction, moves[0].seat)
    for n, move in enumerate(moves):
        if state.ending:
            assert not any(one.tile for one in moves[n:])
            break
        assert move.seat == state.turn
        if move.tile:
            hands[move.seat].remove(canonical(move.tile))
            state = state.after(Play(move.tile, state.ends[:1] == move.tile[:1]))
        else:
            assert not legal_plays(state.ends, hands[move.seat])
            state = state.after_pass()
    assert state.ending
    return FollowedHand(moves, hands)


@pytest.mark.parametrize("name", HOUSES)
def test_playouts_are_legal_and_pay_what_the_rules_pay(name):
    rules, random, seen = HOUSES[name], np.random.default_rng(1), Counter()
    for opener, tile in (("east", (4, 4)), ("north", (5, 1))):
        holders = deal(rules, [], {tile: opener}, 50, random)
        playouts = Watched(rules, holders)
        playouts.moves = [[] for _ in range(playouts.size)]
        playouts.follow(Turn(opener, Option(tile, None), tuple(sorted(tile))), [])
        playouts.play_out(styles_for(rules) * 2, random)
        counted = count(playouts)
        for column, moves in enumerate(playouts.moves):
            dealt = list(zip(full_set(rules.set), holders[:, column], strict=True))
            hands = {seat: [one for one, at in dealt if at == n] for n, seat in enumerate(SEATS)}
            hand = refereed(moves, hands, rules)
            assert counted.points[:, column].tolist() == list(points_of(hand, rules).values())
            result = hand.scored(rules).hand
            level = result.compared and len(set(result.compared)) == 1
            seen.update([result.ending, "capicua" * result.capicua, "level" * bool(level)])
        seen["passes"] += playouts.bonuses.any()
    assert seen.keys() >= {"domino", "tranque", "capicua" if rules.set == 6 else "domino"}
    assert bool(seen["passes"]) == rules.pays_an_opening_pass


def test_every_deal_that_fits_the_passes_is_as_likely():
    rules = PRESETS["sfda"]
    study = Study(play_hand(rules, [at_random] * 4, 0), rules)
    turns = study.turns()[:-9]
    known = {tile: seat for tile, seat in study.owners.items() if seat == "south"}
    unseen = [tile for tile in full_set(6) if tile not in known | played(turns)]

    def hands(seat, tiles):
        lacks = {end for one in turns if one.seat == seat and not one.option for end in one.ends}
        size = 7 - list(played(turns).values()).count(seat)
        return combinations([tile for tile in tiles if lacks.isdisjoint(tile)], size)

    fitting = {
        tuple(1 if tile in east else 2 if tile in north else 3 for tile in unseen)
        for east in hands("east", unseen)
        for north in hands("north", set(unseen) - set(east))
        for _ in hands("west", set(unseen) - {*east, *north})
    }
    holders = deal(rules, turns, known, 1000 * len(fitting), np.random.default_rng(0))
    drawn = Counter(map(tuple, holders[[full_set(6).index(tile) for tile in unseen]].T.tolist()))
    assert len(fitting) > 5
    assert any(not turn.option and turn.seat != "south" for turn in turns)
    assert drawn.keys() == fitting
    assert 850 < min(drawn.values()) <= max(drawn.values()) < 1150
