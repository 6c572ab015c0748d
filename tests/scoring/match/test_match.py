import pytest

from tests.scoring.playing import Play
from tranque.scoring.game.hand import Hand
from tranque.scoring.match import actions, events
from tranque.scoring.match.salida import shuffler
from tranque.scoring.messages import Conflict, Refusal

EVENING = [
    ("us", 34),
    ("them", 22),
    ("us", 18),
    ("them", 47),
    ("us", 29),
    ("them", 31),
    ("us", 39),
    ("them", 52),
    ("us", 58),
]


@pytest.fixture
def worked():
    play = Play()
    for winner, pips in EVENING:
        play.hand(winner, pips, capicua=pips == 18)
    return play


def test_the_worked_match(worked):
    assert (worked.score, worked.match.winner, len(worked.match.hands)) == ((203, 152), "us", 9)


def test_without_its_capicua_the_match_goes_on(worked):
    assert worked.do(actions.edit_hand, 3, {"capicua": False}).winner is None
    assert worked.score == (178, 152)


def test_an_edit_keeps_the_hands_bonuses():
    play = Play("dominicano")
    play.do(actions.pass_bonus, "all", "them")
    play.hand("us", 18, capicua=True)
    play.do(actions.edit_hand, 1, {"pips": 20})
    assert play.score == (45, 25)


def test_an_edit_that_ends_the_match_leaves_later_hands_uncounted(worked):
    match = worked.do(actions.edit_hand, 2, {"pips": 160})
    assert (match.winner, worked.score) == ("them", (77, 207))
    assert [hand.counted for hand in match.hands] == [True] * 4 + [False] * 5
    assert worked.do(actions.undo).winner == "us"


def test_undo_walks_back_through_edits_and_removals():
    play = Play()
    play.hand("us", 10)
    play.hand("them", 20)
    play.do(actions.edit_hand, 2, {"pips": 25})
    play.do(actions.strike, 1)
    scores = [play.score]
    for _ in range(4):
        play.do(actions.undo)
        scores.append(play.score)
    assert scores == [(0, 25), (10, 25), (10, 20), (10, 0), (0, 0)]
    with pytest.raises(Conflict, match="nothing to undo"):
        play.do(actions.undo)


def test_two_people_who_undo_the_same_entry_undo_one(worked):
    worked.do(actions.undo, 9)
    assert len(worked.do(actions.undo, 9).hands) == 8


def test_an_edit_of_a_hand_that_has_moved_is_refused(worked):
    worked.do(actions.strike, 1)
    with pytest.raises(Conflict, match="have changed"):
        worked.do(actions.edit_hand, 2, {"pips": 1}, event=2)


def test_numbers_make_a_hand_safe_to_repeat(worked):
    assert actions.add_hand(worked.match, 9, Hand("us", 58)) is None
    for number, cause in (
        (9, "already on the pad"),
        (11, "next hand is number 10"),
        (10, "match is over"),
    ):
        with pytest.raises(Conflict, match=cause):
            actions.add_hand(worked.match, number, Hand("them", 5))


@pytest.mark.parametrize(("preset", "most"), [("parejas", 168), ("cubano", 495)])
def test_a_hand_holds_no_more_than_the_set(preset, most):
    with pytest.raises(Refusal, match=f"holds {most}"):
        Play(preset).hand("us", most + 1)


def test_reaching_the_target_wins():
    assert Play(target=50).hand("them", 50).winner == "them"


def test_premios_go_to_the_first_hands():
    play = Play("puertorriqueno")
    for winner in ("us", "them", None, "us", "us"):
        play.hand(winner, 10, ending="tranque")
    assert [hand.points for hand in play.match.hands] == [110, 85, 0, 35, 10]


def test_a_hand_that_is_played_again_keeps_its_premio():
    play = Play(premios=[100, 75])
    play.tie()
    assert play.hand("us", 10).score["us"] == 110


def test_a_pass_that_would_win_is_dropped_whole():
    play = Play("dominicano")
    play.hand("us", 150)
    play.do(actions.pass_bonus, "all", "us")
    match = play.do(actions.pass_bonus, "all", "us")
    assert (match.score["us"], match.winner, match.lines[-1].message.code) == (
        175,
        None,
        "pass_dropped",
    )


def test_a_pass_can_win_where_the_rules_say_so():
    play = Play("cubano")
    play.hand("us", 80)
    assert play.do(actions.pass_bonus, "opening", None).winner == "us"


def test_an_opening_pass_is_paid_once_a_hand():
    play = Play("cubano")
    for _ in range(2):
        play.do(actions.pass_bonus, "opening", "them")
    assert (play.score, play.match.opener) == ((0, 20), "them")


@pytest.mark.parametrize(
    ("play", "facts", "cause"),
    [
        (Play(), {}, "do not pay"),
        (Play("cubano"), {"after_double": False}, "only after a double"),
        (
            Play("dominicano", opening_pass_needs_partner=True),
            {"partner_passed": True},
            "partner passes too",
        ),
    ],
)
def test_an_opening_pass_that_is_not_earned(play, facts, cause):
    with pytest.raises(Refusal, match=cause):
        play.do(actions.pass_bonus, "opening", "us", **facts)


def test_de_caballeros_costs_the_opener_twenty():
    play = Play("cubano")
    play.hand("them", 30, leader="west")
    assert play.do(actions.adjust, None, None).score == {"us": 0, "them": 10}


@pytest.mark.parametrize(
    ("options", "hand", "opener"),
    [
        ({}, Hand("them", 5, leader="west"), "west"),
        ({}, Hand("them", 5), "them"),
        ({"next_opener": "winning-pair"}, Hand("them", 5, leader="west"), "them"),
        ({"next_opener": "rotate"}, Hand("us", 5), "east"),
        ({"next_opener": "rotate", "direction": "left"}, Hand("us", 5), "west"),
        ({}, Hand(None, 0, "tranque"), "south"),
        ({"after_tie": "next"}, Hand(None, 0, "tranque"), "east"),
        ({"sides": "individual"}, Hand("north", 5), "north"),
    ],
)
def test_who_opens_after_south(options, hand, opener):
    play = Play(**options)
    play.do(actions.name_opener, "south")
    assert play.do(actions.add_hand, 1, hand).opener == opener


def test_the_player_on_the_openers_left_shuffles():
    assert [shuffler(side, Play().rules) for side in ("south", "east", "us", None)] == [
        "west",
        "south",
        "them",
        None,
    ]


def test_a_tied_sfda_tranque_is_a_zero_for_the_opener():
    play = Play("sfda")
    play.do(actions.name_opener, "east")
    match = play.tie()
    assert (match.hands[0].side, match.hands[0].points, match.opener) == ("them", 0, "north")


def test_individual_play():
    play = Play("cubano", sides="individual")
    play.hand("east", 60)
    assert play.hand("east", 20, capicua=True).winner == "east"
    assert play.score == (0, 100, 0, 0)
    with pytest.raises(Refusal, match="name a seat"):
        Play(sides="individual").hand("us", 5)


def test_at_the_time_limit_the_hand_in_play_is_finished():
    play = Play("sfda")
    play.minutes = 24.9
    assert play.hand("us", 40).winner is None
    play.minutes = 26
    assert play.hand("them", 40).winner is None
    match = play.hand("them", 3)
    assert (match.winner, match.won_by) == ("them", "time")


def test_time_can_be_called_between_hands():
    play = Play("sfda")
    with pytest.raises(Conflict, match="level"):
        play.do(actions.call_time, 1500)
    play.hand("us", 40)
    with pytest.raises(Conflict, match="not run out"):
        play.do(actions.call_time, 1499)
    assert play.do(actions.call_time, 1500).winner == "us"


def test_a_pollona_needs_losers_who_never_scored():
    assert Play(target=50).hand("us", 60).shutout
    play = Play(target=50)
    play.hand("them", 25)
    play.offend("east", "pass-by-mistake")
    assert not play.hand("us", 60).shutout


def test_one_warning_for_each_player_then_fines():
    play = Play("sfda")
    for seat, offence in [
        ("south", "pass-by-mistake"),
        ("south", "signal"),
        ("north", "signal"),
        ("south", "signal"),
    ]:
        play.offend(seat, offence)
    assert [line.kind for line in play.match.lines] == ["fine", "warning", "warning", "fine"]
    assert play.score == (-50, 0)


def test_taking_back_a_warning_turns_the_next_fine_into_one():
    play = Play("sfda")
    play.offend("east", "signal")
    play.offend("east", "out-of-turn")
    assert play.do(actions.strike, 1).score["them"] == 0


def test_a_forfeit():
    play = Play("sfda")
    play.hand("them", 80)
    match = play.offend("west", "pass-on-purpose")
    assert (match.winner, match.won_by, play.score, match.shutout) == (
        "us",
        "forfeit",
        (0, 0),
        False,
    )


def test_going_out_with_a_touched_tile_scores_nothing():
    play = Play("sfda")
    play.do(actions.name_opener, "south")
    assert play.offend("north", "touched-tile").touched == ["north"]
    match = play.hand("us", 30, touched=True)
    assert (play.score, match.opener, match.touched) == ((0, 0), "east", [])


def test_a_redeal_keeps_the_opener():
    play = Play("sfda")
    play.do(actions.name_opener, "west")
    match = play.do(actions.in_play, events.Redealt("east"))
    assert (match.opener, match.hands) == ("west", [])
