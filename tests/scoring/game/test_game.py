import numpy as np
import pytest

from tranque.datasets.games import play_game
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import GameState, IllegalMove, Play, legal_plays, tile_bit
from tranque.scoring.game.tiles import canonical, full_set

OPENED = GameState.dealt(6, "right", "south").after(Play((6, 4)))


def test_a_tile_takes_its_end_and_the_turn_moves_on():
    state = OPENED.after(Play((6, 1), on_left=True))
    assert (state.ends, state.turn, state.held) == ((1, 4), "north", (6, 6, 7, 7))
    assert (state.opener, state.last, state.ending) == ("south", "east", None)
    assert GameState.dealt(9, "left", "south").after(Play((9, 9))).turn == "west"


def test_a_tile_that_fits_both_ends_can_be_played_two_ways():
    assert legal_plays((6, 4), [(6, 4), (3, 3)]) == [Play((6, 4), True), Play((4, 6), False)]


@pytest.mark.parametrize("play", [Play((3, 3)), Play((4, 6)), Play((6, 1))])
def test_a_tile_that_does_not_fit_or_was_played_is_refused(play):
    with pytest.raises(IllegalMove):
        OPENED.after(play)
    assert OPENED.after(play, misplay=True).ends == (6, play.tile[1])


def test_a_pass_tells_what_a_player_lacks():
    state = OPENED.after_pass()
    held = {tile for tile in full_set(6) if tile_bit(tile) & state.may_hold("east")}
    assert held == {tile for tile in full_set(6) if not {6, 4} & set(tile)}
    assert state.may_hold("north") == state.unplayed


def test_four_passes_end_the_hand_and_nobody_passes_before_it_begins():
    blocked = OPENED.after_pass().after_pass().after_pass().after_pass()
    assert blocked.ending == "tranque"
    for state in (blocked, GameState.dealt(6, "right", "south")):
        with pytest.raises(IllegalMove):
            state.after_pass()


def test_every_tile_has_a_bit_of_its_own():
    assert sorted(map(tile_bit, full_set(12))) == [1 << n for n in range(91)]


@pytest.mark.parametrize("highest", [6, 9])
def test_simulated_games_end_with_a_player_out_or_nothing_to_play(highest):
    for seed in range(40):
        game = play_game(np.random.default_rng(seed), highest, "right")
        played = [canonical(move.tile) for move in game.moves if move.tile]
        assert sorted(played) == sorted(map(canonical, game.chain))
        held = [tile for seat in SEATS for tile in game.hands[seat]]
        out = not all(game.hands.values())
        assert out or not legal_plays((game.chain[0][0], game.chain[-1][1]), held)
