"""Players enter alone, and have a new partner in each round."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, product

from tranque.scoring.competition.draw import Draw, cheapest_matching, in_twos, shuffled
from tranque.scoring.competition.round_robin import circle, entrants_in
from tranque.scoring.competition.standings import Meeting, Sides, Standing, Team
from tranque.scoring.messages import Conflict, Message

_TOO_FEW = Message(
    "too_few_players",
    "A round needs four active players.",
    "Una ronda necesita cuatro jugadores activos.",
)
_NO_NEW_PARTNERS = Message(
    "no_legal_round",
    "No round is left in which everybody has a new partner.",
    "No queda ninguna ronda en la que todos cambien de compañero.",
)


def first_round(active: Collection[int], seed: int) -> Draw:
    order = shuffled(active, seed)
    seated = _seats_for(len(order))
    return Draw.of(in_twos(in_twos(order[:seated])), order[seated:])


def next_round(
    ranked: Sequence[Standing], rounds: Sequence[Sequence[Meeting]], allow_repeats: bool = False
) -> Draw:
    """`ranked` holds the active players, best first.

    In order of weight: no partner twice, byes to those who have had fewest, and the circle's
    order, which keeps later rounds possible.
    """
    players, count = [row.pair for row in ranked], len(ranked)
    byes = count - _seats_for(count)
    meetings = [one for round_ in rounds for one in round_]
    partnered = Counter(frozenset(team) for one in meetings for team in one.sides)
    first = [team for one in rounds[0] if one.partners for team in one.sides]
    everybody = entrants_in(meetings) | set(players)
    round_of = circle(first, everybody)
    # Each unit is more than all the lesser costs of a whole round together.
    bye = count * len(everybody)
    repeat = bye * (3 * len(rounds) + 1)
    players.sort()
    costs = {
        (a, b): repeat * partnered[frozenset((one, other))] + round_of(one, other)
        for (a, one), (b, other) in combinations(enumerate(players), 2)
    }
    for (a, one), chair in product(enumerate(players), range(count, count + byes)):
        costs[a, chair] = bye * partnered[frozenset((one,))]
    matched = cheapest_matching(costs)
    if not allow_repeats and any(costs[ends] >= repeat for ends in matched):
        raise Conflict(_NO_NEW_PARTNERS)
    teams = [(players[a], players[b]) for a, b in matched if b < count]
    resting = [players[a] for a, b in matched if b >= count]
    return Draw.of(_tables(teams, ranked, meetings), resting)


def _seats_for(players: int) -> int:
    if players < 4:
        raise Conflict(_TOO_FEW)
    return players - players % 4


def _tables(
    teams: Sequence[Team], ranked: Sequence[Standing], meetings: Sequence[Meeting]
) -> list[Sides]:
    """Rivals who have faced each other least, and then neighbours in the ranking."""
    faced = Counter(frozenset(two) for one in meetings for two in product(*one.sides))
    rank = {row.pair: place for place, row in enumerate(ranked)}
    teams = sorted(teams, key=lambda team: sum(rank[one] for one in team))
    costs = {
        (a, b): len(teams) ** 2 * sum(faced[frozenset(two)] ** 2 for two in product(us, them))
        + (b - a)
        for (a, us), (b, them) in combinations(enumerate(teams), 2)
    }
    return [(teams[a], teams[b]) for a, b in cheapest_matching(costs)]
