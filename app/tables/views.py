"""The snapshots that pages watch: a table, the room, the tournament and the night."""

from tranque.app.camera.service import Watching
from tranque.app.camera.views.state import CameraState, camera_view
from tranque.app.club.views import Calls, QueueView, Undoable, calls_view, queue_view, undo_view
from tranque.app.match.views.match import FixtureView, MatchView, fixture_view, match_view
from tranque.app.match.views.wins import Wins, evening
from tranque.app.schemas import CameraHealth, Schema, Text
from tranque.app.store.record import Record
from tranque.app.tables.room import Room
from tranque.app.tournament.desk.views import DeskView, desk_view
from tranque.app.tournament.remote.link import LinkView
from tranque.scoring.game.seats import Side
from tranque.scoring.match.origin import Origin

_MOST_MATCHES_AN_EVENING = 60
_MOST_EARLIER = 3


class Damage(Text):
    has_backup: bool


class OfTheServer(Schema):
    desk: LinkView | None
    tables: list[int]
    night: Calls | None
    appliance: bool
    damage: Damage | None


class TableView(OfTheServer):
    """`earlier` are recent matches that still have a question.

    A match `may_be_withdrawn` by Undo if the camera started it and nothing is on its pad.
    The owner has `removed` a table until it is added again.
    """

    table: int
    match: MatchView | None
    earlier: list[MatchView]
    evening: list[Wins]
    camera: CameraState
    may_be_withdrawn: bool
    removed: bool
    in_tournament: bool
    typed_at_the_desk: bool


class MatchAtAGlance(Schema):
    """Under `lowest_wins` there is no `target`, and it has `hand_count` hands. Else that is 0."""

    id: str
    target: int
    names: dict[Side, str]
    score: dict[Side, int]
    winner: Side | None
    winners: list[Side]
    lowest_wins: bool
    hand_count: int
    provisional: bool
    next_hand: int
    tournament: FixtureView | None


class TableAtAGlance(Schema):
    table: int
    match: MatchAtAGlance | None
    camera: Watching


class RoomView(OfTheServer):
    """`overloaded`: the server has more cameras than it can read in time."""

    room: list[TableAtAGlance]
    overloaded: bool
    cameras: dict[int, CameraHealth]


class HallView(DeskView):
    """`cameras` goes by a table's number in the room."""

    cameras: dict[int, CameraHealth]


class NightView(OfTheServer):
    """`queue` is null unless a night is open."""

    queue: QueueView | None
    undo: Undoable | None


def table_view(room: Room, number: int) -> TableView:
    """With the tournament's match while a round is on."""
    return _view_of(room, number, room.store.tables.in_play(number))


def home_view(room: Room, first: TableView) -> TableView:
    """For pages that name no table: the `first` table's own match, even during a round."""
    if not first.in_tournament:
        return first
    view, hidden = _view_of(room, 1, room.store.ledger.current()), dict[str, object]()
    if not view.camera.demo:  # what the camera sees is of the tournament's match
        hidden = {"chain": None, "play": None, "count": None, "misplays": []}
        hidden |= {} if view.match else {"waiting": None, "entering": None}
    camera = view.camera.model_copy(update=hidden)
    return view.model_copy(update={"in_tournament": True, "camera": camera})


def room_view(room: Room) -> RoomView:
    glances = [_glance(room, number) for number in room.store.tables.in_use()]
    return RoomView(
        **dict(_of_the_server(room)),
        room=glances,
        overloaded=room.workers.overloaded,
        cameras=room.health.latest,
    )


def hall_view(room: Room, shown_round: int | None = None) -> HallView:
    return HallView(**dict(desk_view(room.store, shown_round)), cameras=room.health.latest)


def night_view(room: Room) -> NightView:
    tonight = room.nights.open()
    return NightView(
        **dict(_of_the_server(room)),
        queue=queue_view(room.store, tonight) if tonight else None,
        undo=undo_view(room.nights.latest()),
    )


def _view_of(room: Room, number: int, record: Record | None) -> TableView:
    ledger, of_the_round = room.store.ledger, bool(record and record.origin is Origin.DESK)
    recent = ledger.summaries(0 if of_the_round else _MOST_MATCHES_AN_EVENING, 0, number)
    asking = [one for one in recent[1:] if one.questions][:_MOST_EARLIER]
    return TableView(
        **dict(_of_the_server(room)),
        table=number,
        match=match_view(record) if record else None,
        earlier=[match_view(ledger.get(one.id)) for one in asking],
        evening=evening(recent),
        camera=camera_view(room.table(number).camera, record),
        may_be_withdrawn=bool(record and record.may_be_withdrawn),
        removed=room.store.tables.is_removed(number),
        in_tournament=of_the_round,
        typed_at_the_desk=bool(record and of_the_round and record.settled),
    )


def _glance(room: Room, number: int) -> TableAtAGlance:
    record, table = room.store.tables.in_play(number), room.tables.get(number)
    return TableAtAGlance(
        table=number,
        match=_match_at_a_glance(record) if record else None,
        camera=table.camera.state if table else "off",
    )


def _match_at_a_glance(record: Record) -> MatchAtAGlance:
    match, shown = record.match, record.score
    return MatchAtAGlance(
        id=record.id,
        target=match.rules.target,
        names=dict(match.names),
        score=shown.score,
        winner=shown.winner,
        winners=shown.winners,
        lowest_wins=shown.lowest_wins,
        hand_count=match.rules.hand_count or 0,
        provisional=match.provisional and not shown.winner,
        next_hand=match.next_hand,
        tournament=fixture_view(record),
    )


def _of_the_server(room: Room) -> OfTheServer:
    store, damage = room.store, room.store.database.damage
    return OfTheServer(
        desk=room.link.view(),
        tables=store.tables.numbers(),
        night=calls_view(room.nights.open()),
        appliance=room.appliance,
        damage=Damage.of(damage, has_backup=bool(store.backups.latest())) if damage else None,
    )
