"""Scoring by tens and by hands, six-love, and the opening pass after a mixed tile."""

import pytest

from harness.pictures import DOMINO, TRANQUE, hands_of
from tests.scoring.playing import Play
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position, score_typed
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.match import actions
from tranque.scoring.match.events import PassBonus
from tranque.scoring.messages import Conflict, Refusal

JAMAICAN = PRESETS["jamaicano"]
DIFFERENCES = {
    "oriental": "target=20 worth=tens count=all tranque=player tie=opener",
    "jamaicano": "target=6 worth=one streak=true tranque=player next_opener=winning-pair"
    " after_tie=double-six",
    "venezolano": "target=100 next_opener=rotate after_tie=next",
}


def won(play, winners):
    for winner in winners.split():
        play.hand(winner)
    return play


@pytest.mark.parametrize("name", DIFFERENCES)
def test_how_each_preset_differs_from_parejas(name):
    options = dict(one.split("=") for one in DIFFERENCES[name].split())
    assert PRESETS[name] == Rules(capicua=0).with_options(options)


@pytest.mark.parametrize(("pips", "paid"), [(0, 2), (2, 2), (20, 2), (21, 3), (30, 3), (114, 12)])
def test_a_point_for_each_ten_begun(pips, paid):
    assert Play("oriental").hand("us", pips).score["us"] == paid


def test_bonuses_come_after_the_worth():
    line = Play("oriental", capicua="double", premios=[1]).hand("us", 36, capicua=True).hands[0]
    assert line.message.en == "Domino. 9 for Us (4 for 36 pips + 4 for the capicúa + 1 premio)"
    assert Play("jamaicano", capicua="double").hand("us", 36, capicua=True).score["us"] == 2
    assert Play("oriental", tie="nobody").tie().score == {"us": 0, "them": 0}


def test_six_love():
    play = won(Play("jamaicano"), "us us us them")
    assert (play.score, [line.points for line in play.match.hands]) == ((0, 0), [1, 1, 1, 0])
    assert play.match.hands[3].message.en == "Domino. The hand goes to Them: all back to 0"
    match = won(play, "them " * 6).match
    assert (play.score, match.winner, match.six_love) == ((0, 6), "them", True)
    assert not won(Play("jamaicano"), "us " * 6).match.shutout
    plain = won(Play("jamaicano", streak=False), "us " * 6).match
    assert (plain.shutout, plain.six_love) == (True, False)


def test_a_correction_counts_the_streak_again_and_no_later_hand_undoes_a_win():
    play = won(Play("jamaicano"), "us us us them us us us them")
    match = play.do(actions.edit_hand, 4, {"winner": "us"})
    assert (play.score, match.winner) == ((6, 0), "us")
    assert [(line.counted, line.resets) for line in match.hands[6:]] == [(False, False)] * 2
    assert play.do(actions.undo).score == {"us": 0, "them": 0}


def test_alone_all_go_back_once_every_player_has_won():
    play = won(Play("jamaicano", sides="individual"), "south east south north")
    assert (play.score, play.match.breakers) == ((2, 1, 1, 0), ("west",))
    assert won(play, "west").score == (0, 0, 0, 0)
    assert won(play, "west east north").score == (0, 1, 1, 1)


def test_a_tie_and_a_touched_tile_leave_a_streak_alone():
    play = won(Play("jamaicano"), "us us")
    play.hand("them", touched=True)
    match = play.tie()
    assert (play.score, match.opener, match.opening_tile) == ((2, 0), None, "double-six")
    match = play.hand("us")
    assert (match.opener, match.opening_tile) == ("us", None)


def test_a_pair_below_zero_has_no_streak_to_lose():
    play = won(Play("jamaicano"), "us")
    play.offend("south", "pass-by-mistake")
    assert won(play, "them").score == (-24, 1)


def test_the_same_hand_again_is_one_that_pays_the_same():
    play = Play("oriental")
    play.hand("us", 21)
    assert len(play.do(actions.add_hand, 1, Hand("us", 30, capicua=True)).log) == 1
    with pytest.raises(Conflict):
        play.do(actions.add_hand, 1, Hand("us", 31))


@pytest.mark.parametrize(("after_double", "paid"), [(True, 25), (False, 50)])
def test_an_opening_pass_after_a_mixed_tile(after_double, paid):
    play = Play("dominicano", opening_pass_mixed=50)
    assert play.do(actions.pass_bonus, "opening", "us", after_double).score["us"] == paid


def test_a_mixed_tile_matters_only_where_it_earns_and_pays_otherwise():
    alike = actions.pass_bonus(Play("dominicano").match, "opening", "us", after_double=False)
    assert alike == PassBonus("us", "opening")
    with pytest.raises(Refusal, match="only after a double"):
        Play("cubano", opening_pass_mixed=50).do(actions.pass_bonus, "opening", "us", False)
    with pytest.raises(Refusal, match="no double"):
        Play(opening_pass_mixed=50, opening_pass_after="any").do(
            actions.pass_bonus, "opening", "us"
        )


@pytest.mark.parametrize(
    "said",
    [{"hands": {"south": []}}, {"winner": "us"}, {"winner": "us", "hands": {"east": [(6, 6)]}}],
)
def test_for_one_point_nobody_has_to_show(said):
    result = score_typed(Position(chain=parse_tiles(DOMINO[1]), **said), JAMAICAN)
    assert (result.verdict, result.sure, result.hand.pips) == (("domino", "us", 1), True, 0)


def test_for_one_point_the_winner_is_still_never_guessed():
    def reasons(position):
        return [doubt.reason for doubt in score_position(position, JAMAICAN).doubts]

    hands, chain = hands_of(TRANQUE[0]), parse_tiles(TRANQUE[1])
    assert reasons(Position()) == ["not_over"]
    assert reasons(Position(chain=chain)) == ["need_winner"]
    assert "need_winner" in reasons(
        Position({seat: hands[seat] for seat in list(hands)[1:]}, chain)
    )
    assert reasons(Position(hands | {"west": hands["west"][:1]}, chain)) == ["tiles_missing"]
