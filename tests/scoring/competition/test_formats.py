"""Each format's guarantees, for 2 to 64 entrants, with and without withdrawals."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import pytest

from tests.scoring.competition.test_swiss import every_pairing
from tranque.scoring.competition.formats import Competition, Plan
from tranque.scoring.competition.round_robin import circle
from tranque.scoring.competition.standings import Meeting, Outcome, standings
from tranque.scoring.messages import Conflict, Refusal

FIELDS = range(2, 65)


class Evening:
    """Results by lot. Before a round, somebody withdraws with the odds `leaving`."""

    def __init__(self, format_, count, leaving=0, target=100):
        self.rng, self.leaving = random.Random(f"{format_} {count} {leaving}"), leaving
        self.now = Competition(Plan(format_), count, set(range(count)), target)

    def change(self, **changes):
        self.now = replace(self.now, **changes)

    def outcome(self):
        target, winner = self.now.target, self.rng.randrange(2)
        points = (target, self.rng.randrange(target))
        return Outcome(points[::-1] if winner else points, winner)

    def play(self, draw):
        listed = [*(one for us, them in draw.sides for one in us + them), *draw.resting]
        assert len(listed) == len(set(listed))
        assert set(listed) <= self.now.active
        assert draw.tables
        stage = "final_rounds" if self.now.finalists else "rounds"
        played = list(draw.meetings(self.outcome() for _ in draw.tables))
        self.change(**{stage: [*getattr(self.now, stage), played]})

    def draws(self, most=200, fewest=2):
        """Each is played once the test has seen it."""
        for _ in range(most):
            active = self.now.active
            if self.now.rounds and len(active) > fewest and self.rng.random() < self.leaving:
                self.change(active=active - {self.rng.choice(sorted(active))})
            if self.now.is_complete:
                return
            yield (draw := self.now.next_round(self.rng.randrange(1000)))
            self.play(draw)

    def open_final(self, size):
        draw = self.now.open_final(size)
        self.change(finalists=self.now.best(size))
        self.play(draw)
        return draw

    def ranking(self):
        return [row.pair for row in self.now.standings]


def met(competition):
    return Counter(
        frozenset((one.first, one.second)) for one in competition.meetings if one.second is not None
    )


def test_a_round_robin_follows_a_circle_that_has_everybody_once_in_each_round():
    for count in FIELDS:
        first, *later = Evening("round-robin", count).draws(3)
        round_of, schedule = circle(first.tables, range(count)), defaultdict(set)
        for two in combinations(range(count), 2):
            schedule[round_of(*two)].add(frozenset(two))
        assert len(schedule) == count - 1 + count % 2
        assert {len(frozenset().union(*one)) for one in schedule.values()} == {count // 2 * 2}
        for number, draw in enumerate([first, *later]):
            assert set(map(frozenset, draw.tables)) == schedule[number]


@pytest.mark.parametrize(("leaving", "largest"), [(0, 33), (0.3, 64)])
def test_in_a_round_robin_all_who_stay_meet_once_in_the_fewest_rounds(leaving, largest):
    for count in [*range(2, 21), largest]:
        evening = Evening("round-robin", count, leaving, target=6)
        rounds = count - 1 + count % 2
        assert evening.now.suggested_rounds == rounds
        draws = list(evening.draws())
        end = evening.now
        assert len(draws) <= rounds
        times = met(end)
        assert set(times.values()) == {1}
        assert all(frozenset(two) in times for two in combinations(end.active, 2))
        # A rest is no win, and rivals who left cost nobody a match.
        rivals = len({one for two in times for one in two} | end.active) - 1
        assert {row.wins + row.losses for row in end.standings if row.pair in end.active} == {
            rivals
        }
        if not leaving:
            assert {len(draw.resting) for draw in draws} == {count % 2}
        with pytest.raises(Conflict, match="Every pair has played"):
            end.next_round(0)


def test_a_late_pair_and_one_that_returns_catch_up_in_a_round_robin():
    for count in range(3, 14):
        evening = Evening("round-robin", count)
        list(evening.draws(1))
        evening.change(active=set(range(1, count + 1)), entrants=count + 1)
        list(evening.draws(2))
        evening.change(active=set(range(count + 1)))
        list(evening.draws())
        assert met(evening.now) == Counter(map(frozenset, combinations(range(count + 1), 2)))


@pytest.mark.parametrize("leaving", [0, 0.7])
def test_in_a_knockout_nobody_plays_after_losing_and_one_pair_is_left(leaving):
    for count in FIELDS:
        evening, rounds = Evening("knockout", count, leaving), (count - 1).bit_length()
        for number, draw in enumerate(evening.draws(), 1):
            lost = {row.pair for row in evening.now.standings if row.losses}
            assert draw.pairs == evening.now.active - lost
            assert number <= rounds
            if not leaving:
                assert len(draw.resting) == (2**rounds - count if number == 1 else 0)
                assert evening.now.suggested_rounds == rounds
        end = evening.now
        unbeaten = [row.pair for row in end.standings if not row.losses and row.pair in end.active]
        assert not any(node.misplaced for nodes in end.bracket.levels for node in nodes)
        assert unbeaten in ([], list(end.bracket.champion))
        if not leaving:
            final = end.rounds[-1][0]
            finalists = [final.first, final.second]
            assert evening.ranking()[:2] == (finalists[::-1] if final.outcome.winner else finalists)
            assert sum(met(end).values()) == count - 1


def test_a_knockout_goes_on_when_neither_pair_comes_and_takes_back_one_that_returns():
    win, neither = Outcome((100, 0), 0), Outcome((0, 0), None, "no-show")
    first = [Meeting(0, 7, neither), Meeting(3, 4, win), Meeting(1, 6, win), Meeting(2, 5, win)]
    now = Competition(Plan("knockout"), 8, set(range(8)), 100, [first])
    assert (now.next_round(0).tables, now.next_round(0).resting) == (((1, 2),), (3,))
    assert replace(now, active={1, 3}).next_round(0).tables == ((3, 1),)
    walked_over = replace(now, rounds=[first, [Meeting(3, 1, win)]])
    assert walked_over.bracket.champion == (3,)
    with pytest.raises(Refusal, match="did not bring together"):
        replace(now, rounds=[first, [Meeting(3, 1, win), Meeting(4, 2, win)]]).next_round(0)


def partners(competition):
    teams = (team for one in competition.meetings if one.partners for team in one.sides)
    return Counter(map(frozenset, teams))


def test_rotating_partners_last_as_long_as_there_are_partners_to_be_had():
    for count in FIELDS:
        evening = Evening("rotating", count)
        if count < 4:
            with pytest.raises(Conflict, match="four active players"):
                evening.now.next_round(0)
            continue
        possible = count * (count - 1) // 2 // (count // 4 * 2)
        in_full = count <= 19
        rests = Counter(dict.fromkeys(range(count), 0))
        for number, draw in enumerate(evening.draws(possible if in_full else 3), 1):
            assert (draw.pairs, len(draw.resting)) == (set(range(count)), count % 4)
            rests.update(draw.resting)
            assert number >= count or max(rests.values()) - min(rests.values()) <= 1
        assert set(partners(evening.now).values()) == {1}
        if in_full:
            with pytest.raises(Conflict, match="new partner"):
                evening.now.next_round(0)
            evening.play(evening.now.next_round(0, allow_repeats=True))
            assert max(partners(evening.now).values()) == 2


def test_rotating_partners_stay_new_through_withdrawals():
    for count in FIELDS[8:]:
        evening = Evening("rotating", count, leaving=0.8)
        for draw in evening.draws(4):
            assert (draw.pairs, len(draw.resting)) == (evening.now.active, len(draw.pairs) % 4)
        assert set(partners(evening.now).values()) == {1}


@pytest.mark.parametrize("count", range(4, 10))
def test_no_rotation_repeats_fewer_partners_by_brute_force(count):
    evening = Evening("rotating", count)
    for _ in range(count + 3):
        active = sorted(evening.rng.sample(range(count), evening.rng.randint(4, count)))
        evening.change(active=set(active))
        before, draw = partners(evening.now), evening.now.next_round(0, allow_repeats=True)
        fewest = min(
            sum(before[frozenset(team)] for team in teams)
            for seated in combinations(active, len(active) // 4 * 4)
            for teams in every_pairing(list(seated))
        )
        assert sum(before[frozenset(team)] for sides in draw.sides for team in sides) == fewest
        evening.play(draw)


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "rotating"])
def test_a_final_takes_the_best_who_stay_and_decides_the_first_places(format_):
    fewest = 4 if format_ == "rotating" else 2
    for count in range(fewest, 65):
        evening = Evening(format_, count, leaving=0.5)
        list(evening.draws(2 if count > 5 else 1, fewest))
        before, active = evening.now.standings, evening.now.active
        size = evening.rng.choice([n for n in (2, 4, 8) if fewest <= n <= len(active)])
        best = [row.pair for row in before if row.pair in active][:size]
        draw = evening.open_final(size)
        couples = [team for one in draw.sides for team in one] if draw.partners else draw.tables
        assert {best.index(a) + best.index(b) for a, b in couples} == {size - 1}
        evening.leaving = 0
        for later in evening.draws():
            assert later.pairs <= set(best)
        (final,), ranking = evening.now.final_rounds[-1], evening.ranking()
        champions = final.sides[final.outcome.winner]
        assert set(ranking[: len(champions)]) == set(champions)
        assert set(ranking[: 2 * len(champions)]) == {*final.sides[0], *final.sides[1]}
        assert ranking[size:] == [row.pair for row in before if row.pair not in best]
        assert {(row.pair, row.points) for row in evening.now.standings} == {
            (row.pair, row.points) for row in before
        }
        with pytest.raises(Conflict, match="A final comes once"):
            evening.now.open_final(size)


def test_the_best_two_of_a_final_can_meet_only_in_its_last_match():
    evening = Evening("swiss", 11)
    list(evening.draws(3))
    best = evening.now.best(8)
    evening.outcome = lambda: Outcome((100, 0), 0)
    draws = [evening.open_final(8), *evening.draws()]
    assert [[(best.index(a) + 1, best.index(b) + 1) for a, b in one.tables] for one in draws] == [
        [(1, 8), (4, 5), (2, 7), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2)],
    ]


def won(winner, loser, points=(100, 50)):
    return Meeting(winner, loser, Outcome(points, 0))


@pytest.mark.parametrize(
    ("tie_breaks", "ranking", "tied"),
    [
        (["wins"], [0, 1, 2, 3, 4], {0, 1, 2, 3}),
        (["wins", "efectividad", "points"], [0, 1, 3, 2, 4], set()),
        (["wins", "head_to_head"], [1, 0, 3, 2, 4], set()),
        (["wins", "opponents_wins"], [1, 0, 2, 3, 4], set()),
        (["points", "wins"], [0, 1, 2, 3, 4], set()),
    ],
)
def test_the_tie_breaks_go_in_the_organisers_order(tie_breaks, ranking, tied):
    meetings = [
        *(won(1, 0, (100, 95)), won(0, 2, (100, 0)), won(0, 4, (100, 0))),
        *(won(1, 3, (100, 60)), won(2, 1, (100, 90)), won(3, 2, (100, 70))),
    ]
    rows = standings(5, meetings, 100, tie_breaks)
    assert [row.pair for row in rows] == ranking
    assert {row.pair for row in rows if row.tied} == tied


def test_head_to_head_leaves_a_ring_tied():
    rows = standings(3, [won(2, 1), won(1, 0), won(0, 2)], 100, ["wins", "head_to_head", "points"])
    assert [(row.pair, row.tied) for row in rows] == [(0, True), (1, True), (2, True)]
