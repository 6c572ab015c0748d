"""A club of players whose strengths are known, playing seeded nights through the real queue."""

import random
from math import exp
from statistics import correlation

from tranque.scoring.club.floor import Floor, Sitting
from tranque.scoring.club.queue import QueueRules
from tranque.scoring.club.ratings import Finished, Ratings
from tranque.scoring.game.seats import PAIRS, seats_of

# A pair whose two players are each one deviation better than their opponents wins 57% of hands.
SKILL = 0.14
TARGET = 200


def play(chance, advantage):
    """Each side's points. A hand pays from 5 to 60."""
    score = dict.fromkeys(PAIRS, 0)
    while max(score.values()) < TARGET:
        wins = chance.random() < 1 / (1 + exp(-SKILL * advantage))
        score["us" if wins else "them"] += chance.randint(5, 60)
    return score


def season(seed, nights=12, players=22, matches=24, winners_stay=True):
    """The strengths and the matches. Some come more often than others, and eight have a partner."""
    chance = random.Random(seed)
    strength = {f"p{number}": chance.gauss(0, 1) for number in range(players)}
    keen = {player: chance.uniform(0.3, 1) for player in strength}
    couples = [(f"p{number}", f"p{number + 1}") for number in range(0, 8, 2)]
    finished = []
    for night in range(nights):
        here = [player for player in strength if chance.random() < keen[player]]
        tables = tuple(range(1, min(len(here) // 5, 4) + 1))
        floor = Floor(QueueRules(len(tables), winners_stay))
        for party in [(one,) for one in chance.sample(here, len(here))] + couples:
            floor = floor.check_in(party) if set(party) <= set(here) else floor
        floor = floor.set_tables(tables, ())
        for number in range(matches):
            for table in floor.calls:
                floor = floor.seat(Sitting(f"{night}-{number}-{table}", table, floor.calls[table]))
            if not floor.in_play:
                break
            ending = chance.choice(list(floor.in_play.values()))
            sides = {side: tuple(map(ending.seats.get, seats_of(side))) for side in PAIRS}
            us, them = (sum(map(strength.get, sides[side])) for side in PAIRS)
            score = play(chance, us - them)
            order = sorted(PAIRS, key=score.get, reverse=True)
            floor = floor.end(ending.match, order[0])
            teams, points = tuple(map(sides.get, order)), tuple(map(score.get, order))
            finished.append(Finished(ending.match, str(night), teams, points))
    return strength, finished


def _ranks(values):
    return [sum(other < one for other in values) + values.count(one) / 2 for one in values]


def agreements(strength, finished):
    """Spearman's correlation of each way of ranking with the true strengths."""
    ratings = Ratings()
    ratings.update(finished)
    rows = ratings.ranking()
    truth = _ranks([strength[row.player] for row in rows])
    ways = {
        "rating": [row.rating for row in rows],
        "wins": [row.won for row in rows],
        "share of wins": [row.won / row.played for row in rows],
    }
    return {name: correlation(truth, _ranks(values)) for name, values in ways.items()}
