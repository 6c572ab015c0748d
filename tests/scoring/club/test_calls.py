"""The queue, and who is called from it."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tranque.scoring.club.floor import Sitting
from tranque.scoring.club.queue import QueueRules
from tranque.scoring.club.replay import Played, Replay
from tranque.scoring.club.steps import Setup, Step
from tranque.scoring.game.rules import Rules


class Evening:
    """Players are letters, and a call is written south, north, then east, west."""

    def __init__(self, arrivals, **rules):
        self.steps, self.matches, self.same, self.replay = [], {}, {}, Replay()
        self.set_rules(**rules)
        self.steps.append(Step("tables", room=(1, 2, 3)))
        for party in arrivals.split():
            self.take("arrived", party)

    @property
    def floor(self):
        return self.replay.run(self.steps, self.matches, self.same)

    @property
    def calls(self):
        return {
            table: "{south}{north} {east}{west}".format(**seats)
            for table, seats in self.floor.calls.items()
        }

    def set_rules(self, **rules):
        self.steps.append(Step("rules", setup=Setup("parejas", Rules(), QueueRules(**rules))))

    def take(self, kind, players):
        self.steps.append(Step(kind, tuple(players)))
        return self.calls

    def start(self, *tables):
        for table in tables or (1,):
            sitting = Sitting(str(len(self.matches)), table, self.floor.calls[table])
            self.matches[sitting.match] = Played(sitting)
            self.steps.append(Step("seated", match=sitting.match))

    def end(self, winner, table=1):
        """Or correct the table's latest match."""
        match = self.floor.last[table].match
        self.matches[match] = replace(self.matches[match], winner=winner)
        if winner and Step("ended", match=match) not in self.steps:
            self.steps.append(Step("ended", match=match))
        return self.calls

    def play(self, winner):
        self.start()
        return self.end(winner)[1]


def test_winners_keep_their_chairs_until_their_limit():
    evening = Evening("ab cd ef gh", most_wins=2)
    assert evening.calls == {1: "ab cd"}
    assert [evening.play("them") for _ in range(3)] == ["ef cd", "gh ab", "ef ab"]


def test_winners_who_are_called_straight_back_start_a_new_run():
    evening = Evening("ab cd", most_wins=2)
    evening.play("us"), evening.play("us")
    evening.take("arrived", "ef")
    assert evening.play("us") == "ab ef"


def test_when_all_rise_five_take_turns_to_rest_and_change_partners():
    evening = Evening("a b c d e", winners_stay=False)
    played = [evening.calls[1], *(evening.play("us") for _ in range(4))]
    assert ["".join(set("abcde") - set(call)) for call in played] == list("edcba")
    pairs = [frozenset(pair) for call in played for pair in call.split()]
    assert len(set(pairs)) >= 9


def test_split_winners_each_take_a_newcomer_but_a_pair_stays_whole():
    assert Evening("a b c d e f", split_winners=True).play("us") == "ae bf"
    assert Evening("ab c d e f", split_winners=True).play("us") == "ab ef"


def test_somebody_alone_is_passed_over_until_another_comes_and_a_call_stands():
    evening = Evening("a bc de fg")
    assert (evening.calls, evening.floor.without_a_partner) == ({1: "bc de"}, "a")
    assert (evening.take("arrived", "h"), evening.floor.without_a_partner) == ({1: "bc de"}, None)
    assert evening.play("us") == "bc ah"


def test_a_departure_changes_only_its_own_call():
    evening = Evening("a b c d e f g h i", tables=2)
    assert evening.take("left", "b") == {1: "ac di", 2: "ef gh"}


def test_a_move_takes_the_turn_of_the_last_party_that_it_passes():
    evening = Evening("ab cd ef gh ij", tables=2)
    assert evening.take("moved", "ia") == {1: "ab cd", 2: "ef ij"}
    assert evening.take("moved", "a") == {1: "cd gh", 2: "ef ij"}


def test_a_loss_that_is_corrected_into_the_last_win_allowed_makes_the_winners_rise():
    evening = Evening("ab cd ef", most_wins=2)
    assert [evening.play("us"), evening.play("them")] == ["ab ef", "cd ef"]
    assert evening.end("us") == {1: "cd ef"}
    assert evening.floor.staying == {1: ()}


def test_a_limit_that_is_lowered_below_a_run_ends_it():
    evening = Evening("ab cd ef")
    assert [evening.play("us") for _ in range(3)][-1] == "ab ef"
    evening.set_rules(most_wins=2)
    assert evening.calls == {1: "ef cd"}


def test_somebody_here_under_two_names_stays_until_both_have_left():
    evening = Evening("a b x c d")
    evening.take("left", "x")
    evening.same = {"x": "a"}
    assert evening.calls == {1: "ab cd"}
    assert evening.take("left", "a") == {}


def test_a_corrected_result_changes_the_call_and_an_undone_one_withdraws_it():
    evening = Evening("ab cd ef")
    evening.start()
    assert [evening.end(winner) for winner in ("us", "them", None)] == [
        {1: "ab ef"},
        {1: "ef cd"},
        {},
    ]


def test_a_call_holds_when_another_table_finishes():
    evening = Evening("ab cd ef gh ij kl", tables=2)
    evening.start(1, 2)
    assert evening.end("us", 2) == {2: "ef ij"}
    assert evening.end("us", 1) == {2: "ef ij", 1: "ab kl"}


def test_winners_at_two_tables_meet_when_the_others_have_left():
    evening = Evening("ab cd ef gh", tables=2)
    evening.start(1, 2)
    evening.end("us", 1), evening.end("us", 2)
    evening.take("left", "cdgh")
    assert evening.calls == {1: "ab ef"}


def test_a_winner_whose_partner_leaves_gets_the_next_who_is_alone():
    evening = Evening("ab cd ef g")
    evening.play("us")
    evening.take("left", "a")
    assert evening.calls == {1: "gb ef"}


def test_two_who_pair_up_do_not_jump_the_line():
    evening = Evening("a b c d")
    evening.take("arrived", "ac")
    assert evening.floor.queue.line == (("b",), ("a", "c"), ("d",))


players = st.sampled_from("abcdefghijklmn")
steps = st.one_of(
    st.tuples(st.just("arrived"), st.lists(players, min_size=1, max_size=2, unique=True)),
    st.tuples(st.just("left"), st.lists(players, min_size=1, max_size=1)),
    st.tuples(st.sampled_from(["moved", "invited", "split"]), st.tuples(players, players)),
    st.tuples(st.just("play"), st.tuples(st.integers(1, 3), st.sampled_from(["us", "them"]))),
    st.tuples(st.just("play"), st.tuples(st.integers(1, 3), st.sampled_from(["us", None]))),
)


@given(
    st.builds(QueueRules, st.just(3), st.booleans(), st.integers(0, 2), st.booleans()),
    st.lists(steps, min_size=20),
)
def test_nobody_is_lost_called_twice_or_parted_and_no_table_idles(rules, steps):
    evening, here = Evening("a b c d ef g h i"), set("abcdefghi")
    evening.set_rules(**vars(rules))
    for kind, values in steps:
        if kind != "play":
            evening.take(kind, values)
            here = {"arrived": here | set(values), "left": here - set(values)}.get(kind, here)
        elif values[0] in evening.calls and values[1]:
            evening.start(values[0])
        elif values[0] in evening.floor.last:
            evening.end(values[1], values[0])
        floor, teams = evening.floor, " ".join(evening.calls.values()).split()
        playing = {one for sitting in floor.in_play.values() for one in sitting.seats.values()}
        called = "".join(teams)
        assert sorted(one for party in floor.queue.line for one in party) == sorted(here)
        assert len(set(called)) == len(called)
        assert set(called) <= here - playing
        for party in (set(party) for party in floor.queue.line if len(party) == 2):
            assert party.isdisjoint(called) or party in map(set, teams)
        left = [party for party in floor.queue.line if set(party).isdisjoint({*playing, *called})]
        assert len(evening.calls) == len(floor.staying) or sum(map(len, left)) < 4
    assert evening.floor == Replay().run(evening.steps, evening.matches, {})
