"""The queue, and who is called from it."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tranque.scoring.club.calls import Floor, Sitting
from tranque.scoring.club.queue import Queue, QueueRules


class Evening:
    """Players are letters, and a call is written south, north, then east, west."""

    def __init__(self, arrivals, **rules):
        self.queue, self.sittings = Queue(QueueRules(**rules)), []
        for party in arrivals.split():
            self.change(Queue.check_in, tuple(party))

    @property
    def floor(self):
        floor = Floor(self.queue, self.sittings, range(1, self.queue.rules.tables + 1)).followed()
        self.queue = floor.queue
        return floor

    @property
    def calls(self):
        return {
            table: "{south}{north} {east}{west}".format(**seats)
            for table, seats in self.floor.calls().items()
        }

    def change(self, how, *values):
        self.queue = how(self.floor.queue, *values)

    def start(self, *tables):
        for table in tables or (1,):
            seats = self.floor.calls()[table]
            self.sittings.append(Sitting(str(len(self.sittings)), table, seats))

    def end(self, winner, table=1):
        last = self.floor.last[table]
        self.sittings[self.sittings.index(last)] = replace(last, winner=winner)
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
    evening.change(Queue.check_in, ("e", "f"))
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


def test_somebody_alone_is_passed_over_only_until_another_comes():
    evening = Evening("a bc de")
    assert evening.calls == {1: "bc de"}
    evening.change(Queue.check_in, ("f",))
    assert evening.calls == {1: "af bc"}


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
    evening.change(Queue.leave, tuple("cdgh"))
    assert evening.calls == {1: "ab ef"}


def test_a_winner_whose_partner_leaves_gets_the_next_who_is_alone():
    evening = Evening("ab cd ef g")
    evening.play("us")
    evening.change(Queue.leave, ("a",))
    assert evening.calls == {1: "gb ef"}


def test_two_who_pair_up_do_not_jump_the_line():
    evening = Evening("a b c d")
    evening.change(Queue.check_in, ("a", "c"))
    assert evening.queue.line == (("b",), ("a", "c"), ("d",))


players = st.sampled_from("abcdefghijklmn")
steps = st.one_of(
    st.tuples(st.just("check_in"), st.lists(players, min_size=1, max_size=2, unique=True)),
    st.tuples(st.just("leave"), st.lists(players, min_size=1, max_size=1)),
    st.tuples(st.just("play"), st.tuples(st.integers(1, 3), st.sampled_from(["us", "them"]))),
    st.tuples(st.just("play"), st.tuples(st.integers(1, 3), st.sampled_from(["us", None]))),
)


@given(
    st.builds(QueueRules, st.just(3), st.booleans(), st.integers(0, 2), st.booleans()),
    st.lists(steps, min_size=20),
)
def test_nobody_is_lost_called_twice_or_parted_and_no_table_idles(rules, steps):
    evening, here = Evening("a b c d ef g h i"), set("abcdefghi")
    evening.queue = replace(evening.queue, rules=rules)
    for kind, values in steps:
        if kind != "play":
            evening.change(getattr(Queue, kind), tuple(values))
            here = here | set(values) if kind == "check_in" else here - set(values)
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
