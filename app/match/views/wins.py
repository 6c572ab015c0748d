"""Wins by player and by pair, and the tally of an evening."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from tranque.app.schemas import Schema
from tranque.app.store.record import Summary
from tranque.scoring.game.names import Names, given_name
from tranque.scoring.game.seats import PAIRS, Side, players_of

EVENING_GAP = timedelta(hours=6)


class Wins(Schema):
    """`side` stands for a side that has no name, which the page names in its language.

    Where the lowest total wins, it goes by the player's `number` instead.
    """

    name: str
    side: Side | None
    number: int | None = None
    played: int
    won: int
    shutouts: int


def is_a_long_pause(since: str, until: str) -> bool:
    return abs(datetime.fromisoformat(until) - datetime.fromisoformat(since)) > EVENING_GAP


def latest_run(latest_first: list[Summary]) -> list[Summary]:
    """The matches up to the latest, with no long pause between them."""
    tonight = latest_first[:1]
    for later, earlier in pairwise(latest_first):
        if is_a_long_pause(earlier.updated_at, later.started_at):
            break
        tonight.append(earlier)
    return tonight


def evening(latest_first: list[Summary]) -> list[Wins]:
    return _ranked(latest_run(latest_first), lambda side, names: [_team(side, names) or side])


def by_player(summaries: Iterable[Summary]) -> list[Wins]:
    return _ranked(
        summaries, lambda side, names: [names[seat] for seat in players_of(side) if seat in names]
    )


def by_pair(summaries: Iterable[Summary]) -> list[Wins]:
    return _ranked(
        summaries, lambda side, names: [_team(side, names) or side] if side in PAIRS else []
    )


def _team(side: Side, names: Names) -> str | None:
    """Partners are one pair whichever chairs they take."""
    players = sorted((names.get(seat, "") for seat in players_of(side)), key=str.casefold)
    return " / ".join(players) if all(players) and side not in names else given_name(side, names)


def _ranked(
    summaries: Iterable[Summary], members: Callable[[Side, Names], list[str]]
) -> list[Wins]:
    counts: dict[str | int, Counter[str]] = defaultdict(Counter)
    labels: dict[str | int, tuple[str, Side | None, int | None]] = {}
    for match in (summary for summary in summaries if summary.winner):
        for place, side in enumerate(match.score, 1):
            won = side in match.winners
            for name in members(side, match.names):
                number = place if name == side and match.lowest_wins else None
                key = number or name.casefold()
                labels.setdefault(key, (name, side if name == side else None, number))
                counts[key].update(played=1, won=won, shutouts=won and match.shutout)
    rows = [
        Wins(name=name, side=side, number=number, **counts[key])
        for key, (name, side, number) in labels.items()
    ]
    return sorted(rows, key=lambda row: (-row.won, row.played, row.number or 0, row.name))
