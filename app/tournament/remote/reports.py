"""The desk's side of a table's reports: nothing is lost, nothing doubled, and the judge decides."""

from tranque.app.match.writing.pad import Pad
from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.app.store.record import Fixture, Record
from tranque.app.tournament.desk.table_codes import admission, match_at
from tranque.app.tournament.remote.merge import Merge
from tranque.app.tournament.remote.protocol import MOST_ENTRIES, Assignment, Reply, Report
from tranque.scoring.match.events import HandPlayed
from tranque.scoring.messages import Message, Missing

WRONG_CODE = Message(
    "wrong_code",
    "That is not the code of a table in this tournament.",
    "Ese no es el código de ninguna mesa de este torneo.",
)
_NOT_ITS_MATCH = Message(
    "not_its_match", "That match is not this table's.", "Esa partida no es de esta mesa."
)
_NOT_ITS_PHOTO = Message(
    "not_its_photo",
    "No hand that this table has reported has that photo.",
    "Ninguna mano enviada por esta mesa tiene esa foto.",
)


def take_report(store: Store, code: str, report: Report) -> Reply:
    """All of it is one transaction."""
    with store.transaction(write=bool(report.entries)):
        contest = store.tournaments.load(with_results=False)
        admitted = admission(contest, code)
        if not (contest and admitted):
            raise Missing(WRONG_CODE)
        reply = Reply(tournament=contest.name, table=admitted.table)
        if current := match_at(contest, admitted.table):
            reply.assignment = _assignment(store.ledger.get(current))
        if report.match:
            fixture = store.ledger.fixture_of(report.match)
            if not (
                fixture and fixture.table == admitted.table and fixture.clock.startswith(contest.id)
            ):
                raise Missing(_NOT_ITS_MATCH)
            pad = Pad(store.ledger, report.match, _is_over(contest, fixture, report.match))
            merge = Merge(pad, store.twins, report.own_match)
            reply.disputed, reply.counted = not merge.take(report.entries), merge.counted
            if reply.counted == report.length:
                reply.entries = merge.unsent()[:MOST_ENTRIES]
            reply.settled, reply.verdict = report.match != admitted.match, fixture.verdict
            reply.wanted_photos = [one for one in _photos(pad.record) if not store.album.find(one)]
        return reply


def check_photo(store: Store, table: int, photo_id: str) -> None:
    """A table may send only the photos of its own hands."""
    matches = map(store.ledger.get, store.twins.desk_matches_at(table))
    if not any(photo_id in _photos(record) for record in matches):
        raise Missing(_NOT_ITS_PHOTO)


def _photos(record: Record) -> list[str]:
    played = (entry.event for entry in record.match.versions.in_order)
    shown = [one.evidence for one in played if isinstance(one, HandPlayed) and one.evidence]
    return [photo["id"] for one in shown for photo in one.get("photos", []) if photo["id"]]


def _is_over(contest: Contest, fixture: Fixture, match: str) -> bool:
    """Whether a later draw rests on the match, or others have taken its table."""
    return any(
        round_.match_of(table) == match and contest.is_left_behind(round_, table)
        for round_ in contest.state.started[fixture.round - 1 : fixture.round]
        for table in round_.tables
    )


def _assignment(record: Record) -> Assignment:
    assert record.fixture
    return Assignment(
        match=record.id,
        round=record.fixture.round,
        table=record.fixture.table,
        preset=record.preset,
        rules=record.match.rules.as_options(),
        names=dict(record.match.names),
        elapsed=record.elapsed,
        running=record.match.clock_running,
        age=record.age,
    )
