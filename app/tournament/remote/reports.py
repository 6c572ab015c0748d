"""The desk's side of a table's reports: nothing is lost, nothing doubled, and the judge decides."""

from tranque.app.match.writing.pad import Pad
from tranque.app.store import rounds, tournaments
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.store.tournaments import Contest
from tranque.app.tournament.desk.table_codes import admission, match_at
from tranque.app.tournament.remote import disputes
from tranque.app.tournament.remote.merge import Merge
from tranque.app.tournament.remote.protocol import MOST_ENTRIES, Assignment, Reply, Report
from tranque.scoring.game.hand import Hand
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


def take_report(store: Store, code: str, report: Report) -> tuple[Reply, bool]:
    """The answer, and whether anything changed. All of it is one transaction."""
    with store.database.transaction(write=bool(report.entries)) as sql:
        contest = tournaments.load(sql, with_results=False)
        admitted = admission(contest, code)
        if not (contest and admitted):
            raise Missing(WRONG_CODE)
        reply, changes = Reply(tournament=contest.name, table=admitted.table), sql.total_changes
        if current := match_at(contest, admitted.table):
            reply.assignment = _assignment(contest, store.ledger.load(sql, current))
        if report.match:
            fixture = rounds.fixture_of(sql, report.match)
            if not (
                fixture and fixture.table == admitted.table and fixture.clock.startswith(contest.id)
            ):
                raise Missing(_NOT_ITS_MATCH)
            pad = Pad(store.ledger, sql, report.match, _is_over(contest, fixture, report.match))
            _merge(pad, report, reply)
            reply.settled = report.match != admitted.match
            reply.wanted_photos = [one for one in _photos(pad.record) if not store.album.find(one)]
        return reply, sql.total_changes != changes


def check_photo(store: Store, table: int, photo_id: str) -> None:
    """A table may send only the photos of its own hands."""
    with store.database.transaction() as sql:
        query = "SELECT match FROM fixtures WHERE table_number = ? AND desk_match IS NULL"
        matches = sql.execute(f"{query} ORDER BY rowid DESC", [table]).fetchall()
        if not any(photo_id in _photos(store.ledger.load(sql, one)) for (one,) in matches):
            raise Missing(_NOT_ITS_PHOTO)


def settle_hand(store: Store, match_id: str, for_the_table: bool) -> None:
    disputes.settle(store, match_id, "write" if for_the_table else "pad")


def disputed_hand(store: Store, match_id: str) -> tuple[int, Hand] | None:
    """The number of a hand in dispute, and what the table says of it."""
    dispute = disputes.dispute_in(store, match_id)
    return (dispute.hand, dispute.claimed) if dispute and dispute.claimed else None


def _photos(record: Record) -> list[str]:
    played = (entry.event for entry in record.match.versions.in_order)
    shown = [one.evidence for one in played if isinstance(one, HandPlayed) and one.evidence]
    return [photo["id"] for one in shown for photo in one.get("photos", []) if photo["id"]]


def _is_over(contest: Contest, fixture: rounds.Fixture, match: str) -> bool:
    """Whether a later draw rests on the match, or others have taken its table."""
    rounds_ = contest.state.started[fixture.round - 1 : fixture.round]
    counts = any(one.match_of(table) == match for one in rounds_ for table in one.tables)
    moved_on = contest.state.is_over(fixture.round) or match != match_at(contest, fixture.table)
    return counts and moved_on


def _assignment(contest: Contest, record: Record) -> Assignment:
    assert record.fixture
    here = record.fixture.table
    counts = (sum(seat.at == here for seat in one.seatings) for one in contest.state.started)
    return Assignment(
        match=record.id,
        round=sum(max(count, 1) for count in counts),
        of_round=record.fixture.round,
        table=record.fixture.table,
        preset=record.preset,
        rules=record.match.rules.as_portable_options(),
        names=dict(record.match.names),
        elapsed=record.elapsed,
        running=record.match.clock_running,
    )


def _merge(pad: Pad, report: Report, reply: Reply) -> None:
    merge = Merge(pad, report.own_match)
    reply.disputed = not merge.take(report.entries)
    reply.counted = merge.counted
    if reply.counted == report.length:
        reply.entries = merge.unsent(report.knows_questions)[:MOST_ENTRIES]
    # A table that knows questions shows them itself.
    reply.disputed |= bool(pad.match.versions.questions) and not report.knows_questions
