"""Wins by player and by pair, and the tally of an evening."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from tranque.app.match.views.match import Json
from tranque.app.store.ledger import Summary
from tranque.scoring.game.names import Names, given_name
from tranque.scoring.game.seats import PAIRS, Side, seats_of

EVENING_GAP = timedelta(hours=6)


def evening(latest_first: list[Summary]) -> list[Json]:
    """Wins in the run of matches that ends with the latest, with no long pause between them."""
    tonight = latest_first[:1]
    for later, earlier in pairwise(latest_first):
        pause = datetime.fromisoformat(later["started_at"]) - datetime.fromisoformat(
            earlier["updated_at"]
        )
        if abs(pause) > EVENING_GAP:
            break
        tonight.append(earlier)
    return _ranked(tonight, lambda side, names: [_team(side, names) or side])


def by_player(summaries: Iterable[Summary]) -> list[Json]:
    return _ranked(
        summaries, lambda side, names: [names[seat] for seat in seats_of(side) if seat in names]
    )


def by_pair(summaries: Iterable[Summary]) -> list[Json]:
    return _ranked(
        summaries, lambda side, names: [_team(side, names) or side] if side in PAIRS else []
    )


def _team(side: Side, names: Names) -> str | None:
    """Partners are one pair whichever chairs they take."""
    players = sorted((names.get(seat, "") for seat in seats_of(side)), key=str.casefold)
    return " / ".join(players) if all(players) and side not in names else given_name(side, names)


def _ranked(
    summaries: Iterable[Summary], members: Callable[[Side, Names], list[str]]
) -> list[Json]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    spelling: dict[str, Json] = {}
    for match in (summary for summary in summaries if summary["winner"]):
        for side in match["score"]:
            won = side == match["winner"]
            for name in members(side, match["names"]):
                # Without a name of its own, a side is named by the page, in its language.
                spelling.setdefault(
                    name.casefold(), {"name": name, "side": side if name == side else None}
                )
                counts[name.casefold()].update(played=1, won=won, shutouts=won and match["shutout"])
    rows = [
        spelling[key] | {name: int(value) for name, value in count.items()}
        for key, count in counts.items()
    ]
    return sorted(rows, key=lambda row: (-row["won"], row["played"], row["name"]))
