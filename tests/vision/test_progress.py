"""What the tracker tells onlookers of a hand in play, on saved hands."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from tests.saved_hands import followed, of_kind, saved_hand
from tests.vision.test_tracker import true_moves
from tranque.scoring.game.seats import SEATS, seat_after
from tranque.scoring.game.tiles import canonical
from tranque.vision.live.events import ChainChanged

HANDS = ["taken-back", "paid-passes"]


@cache
def chains_of(name):
    return of_kind(ChainChanged, followed(name, tells_progress=True))


@pytest.mark.parametrize("name", HANDS)
def test_what_is_told_of_seats_turns_and_passes_is_true(name):
    truth, direction, told = true_moves(name), saved_hand(name).rules.direction, 0
    plays = [n for n, (_, tile) in enumerate(truth) if tile]
    for chain in chains_of(name):
        if not chain.progress or chain.doubts:
            continue
        progress, so_far = chain.progress, truth[: plays[len(chain.tiles) - 1] + 1]
        sure = [(one.seat, one.tile and canonical(one.tile)) for one in progress.moves if one.sure]
        assert set(sure) <= set(so_far)
        held = {seat: 7 - sum(one == seat for one, tile in so_far if tile) for seat in SEATS}
        assert progress.held.items() <= held.items()
        over = len(chain.tiles) == len(plays)
        assert progress.turn == (None if over else seat_after(so_far[-1][0], direction))
        since = plays[len(chain.tiles) - 2] + 1 if len(chain.tiles) > 1 else 0
        assert progress.passed in ([], [seat for seat, _ in so_far[since:-1]])
        told += 1
    assert told >= len(plays) - 1
    assert progress.passed == [seat for seat, _ in so_far[since:-1]] != []


def test_tiles_that_match_by_chance_in_a_shuffle_are_no_hand():
    last = [one for one in chains_of("chain-slid-along-itself") if one.tiles][-1]
    assert (last.tiles, last.progress) == (((1, 0),), None)


def test_the_chain_lies_joined_up_and_turns_with_the_seats():
    def halves(chain):
        corners = np.array(chain.progress.corners) @ [1, 1j]
        ends = corners.reshape(-1, 2, 2).mean(axis=2)
        return ends @ [[0.75, 0.25], [0.25, 0.75]]

    def longest(**seats):
        events = followed("paid-passes", early, tells_progress=True, south=None, **seats)
        return max(of_kind(ChainChanged, events), key=lambda one: len(one.tiles))

    early = [seen for seen in saved_hand("paid-passes").observations if seen.time < 12]
    chain = max(chains_of("paid-passes"), key=lambda one: len(one.tiles))
    for (left, right), (first, second) in zip(
        pairwise(chain.tiles), pairwise(halves(chain)), strict=True
    ):
        a_double = left[0] == left[1] or right[0] == right[1]
        assert abs(first[1] - second[0]) < (2.1 if a_double else 1.5)
    # With east at the picture's bottom, what lies down the picture is drawn to the right.
    upright, turned = halves(longest(bottom="south")), halves(longest(bottom="east"))
    assert len(upright) > 3
    assert turned == pytest.approx(upright * -1j, abs=0.02)
