import random

import pytest

from tranque.scoring.competition.standings import Meeting, Outcome, standings
from tranque.scoring.competition.swiss import first_round, next_round, suggested_rounds
from tranque.scoring.messages import Conflict


@pytest.mark.parametrize(
    ("outcome", "first", "second"),
    [
        (Outcome((115, 70), 0), (1, 30, 115, 0), (0, -30, 70, 0)),
        (Outcome((60, 80), 1), (0, -20, 60, 0), (1, 20, 80, 0)),
        (Outcome((100, -25), 0), (1, 125, 100, 0), (0, -125, -25, 0)),
        (Outcome((0, 0), 0, "no-show"), (1, 50, 100, 1), (0, -100, 0, 0)),
        (Outcome((0, 0), None, "no-show"), (0, -100, 0, 0), (0, -100, 0, 0)),
        (Outcome((64, 0), 1, "forfeit"), (0, -100, 0, 0), (1, 50, 0, 0)),
    ],
)
def test_wins_efectividad_points_and_byes(outcome, first, second):
    rows = sorted(standings(3, [Meeting(0, 1, outcome), Meeting(2)], 100), key=lambda row: row.pair)
    figures = [(row.wins, row.efectividad, row.points, row.byes) for row in rows]
    assert figures == [first, second, (1, 50, 100, 1)]


def test_ties_go_by_efectividad_then_points_then_entry():
    results = [Outcome(points, 0) for points in ((100, 60), (120, 60), (100, 10), (100, 60))]
    meetings = [Meeting(2 * n, 2 * n + 1, outcome) for n, outcome in enumerate(results)]
    assert [row.pair for row in standings(8, meetings, 100)][:4] == [4, 2, 0, 6]


def test_the_first_draw_follows_its_seed_on_any_machine():
    assert first_round(range(5), 7) == first_round({4, 3, 2, 1, 0}, 7)
    assert len({first_round(range(9), seed) for seed in range(20)}) == 20
    assert [suggested_rounds(n) for n in (2, 3, 4, 9, 16, 512)] == [1, 3, 3, 4, 4, 9]


def every_pairing(rows):
    if not rows:
        yield []
    for n in range(1, len(rows)):
        for rest in every_pairing(rows[1:n] + rows[n + 1 :]):
            yield [(rows[0], rows[n]), *rest]


def faults(tables, ranked, met):
    """In the rules' order: rematches, a second bye, how high the bye went, and unequal wins."""
    games = [table for table in tables if None not in table]
    resting = [first for first, second in tables if second is None]
    return (
        sum({first.pair, second.pair} in met for first, second in games),
        sum(bool(row.byes) for row in resting),
        -sum(ranked.index(row) for row in resting),
        sum((first.wins - second.wins) ** 2 for first, second in games),
    )


@pytest.mark.parametrize("count", range(2, 10))
@pytest.mark.parametrize("seed", range(4))
def test_no_pairing_is_better_by_brute_force_until_none_is_legal(count, seed):
    rng, meetings = random.Random(seed), []
    for _ in range(count + 2):
        ranked, met = standings(count, meetings, 100), [{one.first, one.second} for one in meetings]
        best = min(faults(one, ranked, met) for one in every_pairing(ranked + [None] * (count % 2)))
        draw, rows = (
            next_round(ranked, meetings, allow_repeats=True),
            {row.pair: row for row in ranked},
        )
        tables = [(rows[first], rows[second]) for first, second in draw.tables]
        assert draw.pairs == set(range(count))
        assert faults(tables + [(rows.get(draw.bye), None)] * (count % 2), ranked, met) == best
        if any(best[:2]):
            with pytest.raises(Conflict, match="No legal round is left"):
                next_round(ranked, meetings)
        else:
            assert next_round(ranked, meetings) == draw
        for table in draw.tables:
            status = "no-show" if rng.random() < 0.1 else "played"
            meetings.append(
                Meeting(*table, Outcome((rng.randrange(100), 50), rng.randrange(2), status))
            )
        meetings += [Meeting(draw.bye)] * (count % 2)
