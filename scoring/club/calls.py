"""How four players are chosen from a line, partnered and seated."""

from collections.abc import Collection, Iterable, Mapping
from itertools import permutations

from tranque.scoring.club.queue import Party
from tranque.scoring.game.seats import Seat

Seats = Mapping[Seat, str]


def first_four(parties: Iterable[Party]) -> list[Party]:
    """Somebody alone takes the next who is alone, and is passed over while there is none."""
    teams: list[list[Party]] = []
    unmatched: list[Party] = []
    for party in parties:
        if len(party) == 2:
            teams.append([party])
        elif len(unmatched) == 1:
            unmatched.append(party)
        else:
            teams.append(unmatched := [party])
    whole = [team for team in teams if sum(map(len, team)) == 2]
    return [*whole[0], *whole[1]] if len(whole) > 1 else []


def partnered(parties: list[Party], together: Mapping[frozenset[str], int]) -> list[Party]:
    """Four who came alone take the partners that they have gone longest without.

    `together` has the number of the last match that two players were partners in.
    """
    if len(parties) < 4:
        alone = tuple(party[0] for party in parties if len(party) == 1)
        return list(dict.fromkeys(party if len(party) == 2 else alone for party in parties))
    a, b, c, d = (party[0] for party in parties)
    ways: list[list[Party]] = [[(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]]
    return min(ways, key=lambda way: max(together.get(frozenset(two), 0) for two in way))


def seated(teams: list[Party], before: Seats, staying: Collection[str]) -> Seats:
    """Players keep the chairs that they had `before`, and those `staying` have first choice."""
    ways: list[Seats] = [
        {"south": us[0], "east": them[0], "north": us[1], "west": them[1]}
        for first, second in permutations(teams)
        for us in permutations(first)
        for them in permutations(second)
    ]
    return max(
        ways, key=lambda way: sum(4 ** (one in staying) for _, one in way.items() & before.items())
    )
