"""The snapshot of the room's television channel: all that anybody may see of what is going on."""

from tranque.app.club.views import QueueView, queue_view
from tranque.app.match.views.wins import Wins, by_player, evening, is_a_long_pause, latest_run
from tranque.app.store.files.channel import chosen
from tranque.app.store.folder import Store
from tranque.app.tables.room import Room
from tranque.app.tables.views import RoomView, room_view
from tranque.app.tournament.desk.views import StartedTable, TournamentView, desk_view

_MOST_MATCHES_AN_EVENING = 400
_MOST_LEADERS = 12


class Leader(Wins):
    is_player: bool


class ChannelView(RoomView):
    """`tournament` is null once other play has taken its place.

    `leaders` are of the whole room's evening: players, or teams where no player has a name.
    `featured` is the table that the owner has chosen for the overlay.
    """

    place: str
    shows_players_code: bool
    featured: int | None
    queue: QueueView | None
    tournament: TournamentView | None
    leaders: list[Leader]


def channel_view(room: Room) -> ChannelView:
    store, tonight, tables = room.store, room.nights.open(), room_view(room)
    choices, tournament = chosen(store.folder), desk_view(store).tournament
    if tournament and not _is_on(store, tournament, night_is_open=bool(tonight)):
        tournament = None
    return ChannelView(
        **dict(tables),
        place=choices.place,
        shows_players_code=choices.shows_players_code,
        featured=choices.featured,
        queue=queue_view(store, tonight) if tonight else None,
        tournament=tournament,
        leaders=[] if tournament else _leaders(store),
    )


def _is_on(store: Store, tournament: TournamentView, night_is_open: bool) -> bool:
    """Beside a night, only while a round is drawn or in play. A podium stays until a new match."""
    if tournament.closed:
        return not (night_is_open or _has_played_since(store))
    seats = tournament.round.tables if tournament.round else []
    unfinished = any(not (isinstance(one, StartedTable) and one.outcome) for one in seats)
    return unfinished or not night_is_open


def _has_played_since(store: Store) -> bool:
    """Whether any table has started a match of its own since the tournament's last round began."""
    contest, own = store.tournaments.load(with_results=False), store.ledger.current(None)
    rounds = contest.state.started[-1:] if contest else []
    first = next((seat.match for one in rounds for seat in one.seatings), None)
    return not first or bool(own and store.ledger.is_later(own, store.ledger.get(first)))


def _leaders(store: Store) -> list[Leader]:
    matches = latest_run(store.ledger.summaries(_MOST_MATCHES_AN_EVENING))
    if matches and is_a_long_pause(matches[0].updated_at, store.calendar.stamp()):
        return []
    players = by_player(matches)
    rows = players or [row for row in evening(matches) if not row.side]
    return [Leader(**dict(row), is_player=bool(players)) for row in rows[:_MOST_LEADERS] if row.won]
