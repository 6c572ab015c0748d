"""Who has the first three places, and which of those places are not decided."""

from dataclasses import dataclass
from itertools import groupby

from tranque.scoring.competition.formats import Competition
from tranque.scoring.competition.standings import Team

PLACES = 3


@dataclass(frozen=True)
class Place:
    """Several `teams` share it if they tie. `rank` is None for those left in an unplayed final."""

    rank: int | None
    teams: tuple[Team, ...]


def podium(competition: Competition) -> list[Place]:
    """It is empty until there is a result, and while a bracket has more than four teams left."""
    rows, bracket = competition.standings, competition.bracket
    if not any(meeting.outcome for meeting in competition.meetings):
        return []
    places, taken = [], 0
    if bracket and not bracket.champion:
        furthest = bracket.furthest_teams()
        places, taken = [Place(None, tuple(furthest))], len(furthest)
        if taken > 4:
            return []
    if bracket and competition.plan.individual:
        # Players who entered alone play a final in twos, and only a match gives third place.
        others = [team for team in bracket.levels[-1][0].sides if team and team != bracket.champion]
        if not bracket.champion:
            return places
        places = [Place(n, (team,)) for n, team in enumerate([bracket.champion, *others], 1)]
        third = bracket.third and bracket.third.winner
        return [*places, Place(PLACES, (third,))] if third else places
    for _, group in groupby(rows[taken:], lambda row: row.level if row.tied else row.pair):
        if taken >= PLACES:
            break
        teams = tuple((row.pair,) for row in group)
        places.append(Place(taken + 1, teams))
        taken += len(teams)
    return places
