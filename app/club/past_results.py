"""Bring a sheet's matches into the history and the ranking, each of them once."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tranque.app.club.past_sheet import PastMatch
from tranque.app.schemas import Schema
from tranque.app.store.folder import Store
from tranque.app.store.schema import EARLIEST, stored_date
from tranque.scoring.club.players import Player, counted_as, spelled_alike
from tranque.scoring.game.names import name_key
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import PAIRS, Side
from tranque.scoring.match.events import Adjusted, Entry
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Message, quoted

_PRESET = "parejas"
_USUAL_TARGETS = (200, 100, 150, 250, 300, 500)
_SEATS: tuple[Side, ...] = ("south", "north", "east", "west")
_MOST_SHOWN = 20

_OUT_OF_RANGE = Message(
    "bad_cell",
    "{cell} is not a day from {first} until today, which is {today} on this machine.",
    "{cell} no es un día entre {first} y hoy, que en esta máquina es {today}.",
)
_SEATED_TWICE = Message(
    "seated_twice",
    "{name} is in two seats. If they are two people, add a surname.",
    "{name} está en dos asientos. Si son dos personas, añade un apellido.",
)


class PastRow(Schema):
    date: str
    sides: tuple[list[str], list[str]]
    points: tuple[int, int]


class PastResults(Schema):
    """What a sheet adds, or would add. `id` is null for a preview, and if it adds nothing.

    `known` counts the rows that are here already, and `first_matches` has 20 at most. Each group
    in `alike` may be one person's names.
    """

    id: str | None
    matches: int
    known: int
    since: str | None
    until: str | None
    players: int
    new_players: list[str]
    alike: list[list[str]]
    first_matches: list[PastRow]


@dataclass(frozen=True)
class _New:
    match: PastMatch
    date: str
    request: str


def preview(store: Store, matches: Sequence[PastMatch]) -> PastResults:
    with store.transaction():
        return _described(store, len(matches), list(_new(store, matches)))


def bring_in(store: Store, matches: Sequence[PastMatch], name: str) -> PastResults:
    """All of the new ones, or none. `name` is the file's."""
    with store.transaction(write=True):
        new = list(_new(store, matches))
        described = _described(store, len(matches), new)
        if not new:
            return described
        # A sheet may have its latest day first, and then its rows of one day are so too.
        if [one.date for one in new] == sorted((one.date for one in new), reverse=True):
            new = new[:: -1 if new[0].date != new[-1].date else 1]
        kept = [_keep(store, one) for one in sorted(new, key=lambda one: one.date)]
        return described.model_copy(update={"id": store.past_sheets.add(name, kept)})


def _new(store: Store, matches: Sequence[PastMatch]) -> Iterator[_New]:
    """Not a row that was imported, even if corrected since, nor a match that was scored here."""
    same, meant = counted_as(store.roster.all()), store.roster.by_name()
    here = Counter(
        _identity(_local_day(one.date), [*one.sides[0], *one.sides[1]], one.points)
        for one in store.seatings.finished(same, store.tournaments.results())
    )
    today, requests = store.calendar.now().astimezone().date(), store.past_sheets.requests()
    seen = Counter[str]()
    for match in matches:
        if not EARLIEST.date() < match.when.date() <= today + timedelta(days=1):
            cell = quoted(match.row["date"])
            raise match.row.refusal(_OUT_OF_RANGE(cell=cell, first=EARLIEST.year, today=today))
        keys = [name_key(name) for name in match.players]
        players = [meant.get(key, key) for key in keys]
        for name, player in zip(match.players, players, strict=True):
            if players.count(player) > 1:
                raise match.row.refusal(_SEATED_TWICE(name=quoted(name)))
        stored = stored_date(match.when.astimezone().isoformat())
        # The same four may reach the same totals twice in a day.
        seen[written := _identity(match.when.date(), keys, match.points)] += 1
        request = f"import-{written}-{seen[written]}"
        while requests.get(request) is False:  # it was taken back
            request += "+"
        played = _identity(_local_day(stored), players, match.points)
        if request not in requests and here[played] <= 0:
            yield _New(match, stored, request)
        here[played] -= 1


def _identity(day: date, players: Sequence[str | None], points: Sequence[int]) -> str:
    """The same whichever side or partner is written first."""
    sides = sorted((points[n], sorted(map(str, players[2 * n : 2 * n + 2]))) for n in (0, 1))
    return hashlib.sha256(repr((str(day), sides)).encode()).hexdigest()[:32]


def _local_day(stored: str) -> date:
    return datetime.fromisoformat(stored).astimezone().date()


def _keep(store: Store, new: _New) -> str:
    """Its pad has one line for each total: the losers' first, since the winners' ends it."""
    low, high = sorted(new.match.points)
    target = next((one for one in _USUAL_TARGETS if low < one <= high), high)
    record = store.ledger.start(
        *(Origin.IMPORT, _PRESET, PRESETS[_PRESET].with_options({"target": target})),
        dict(zip(_SEATS, new.match.players, strict=True)),
        request=new.request,
        date=new.date,
    )
    totals = sorted(zip(new.match.points, PAIRS, strict=True))
    log = [Entry(n, Adjusted(side, points, "total")) for n, (points, side) in enumerate(totals, 1)]
    return store.ledger.extend(record, log, new.date).id


def _described(store: Store, rows: int, new: Sequence[_New]) -> PastResults:
    names = {name_key(name): name for one in reversed(new) for name in one.match.players}
    meant = store.roster.by_name()
    members = {one.player.id: one.player for one in store.roster.members()}
    newcomers = {
        key: Player(key, name) for key, name in names.items() if meant.get(key) not in members
    }
    dates = [one.date for one in new]
    return PastResults(
        id=None,
        matches=len(new),
        known=rows - len(new),
        since=min(dates, default=None),
        until=max(dates, default=None),
        players=len({meant.get(key, key) for key in names}),
        new_players=[newcomers[key].name for key in sorted(newcomers)],
        alike=_alike(members, newcomers),
        first_matches=[
            PastRow(
                date=one.date,
                sides=(list(one.match.players[:2]), list(one.match.players[2:])),
                points=one.match.points,
            )
            for one in new[:_MOST_SHOWN]
        ],
    )


def _alike(members: Mapping[str, Player], newcomers: Mapping[str, Player]) -> list[list[str]]:
    groups = spelled_alike([*members.values(), *newcomers.values()])
    return [[one.name for one in group] for group in groups if group[-1].id in newcomers]
