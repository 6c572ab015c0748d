"""The desk's side of a table's reports: nothing is lost, nothing doubled, and the judge decides."""

import sqlite3
from dataclasses import replace

from pydantic import ValidationError

from tranque.app.store import rounds, tournaments
from tranque.app.store.codec import decode, encode
from tranque.app.store.evidence import Evidence
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.tournament.protocol import (
    MOST_ENTRIES,
    Assignment,
    Reply,
    Report,
    Written,
    retargeted,
)
from tranque.app.tournament.table_codes import admission, match_at
from tranque.scoring import events, referee
from tranque.scoring.events import Event
from tranque.scoring.hand import Hand, checked_hand
from tranque.scoring.match import Line
from tranque.scoring.messages import Message, Missing, Refusal

WRONG_CODE = Message(
    "wrong_code",
    "That is not the code of a table in this tournament.",
    "Ese no es el código de ninguna mesa de este torneo.",
)
_NOT_ITS_MATCH = Message(
    "not_its_match", "That match is not this table's.", "Esa partida no es de esta mesa."
)
_BAD_ENTRY = Message(
    "bad_entry", "Entry {number} cannot be read.", "No se puede leer el apunte {number}."
)
_NO_DISPUTE = Message("no_dispute", "That hand is already settled.", "Esa mano ya está resuelta.")


def take_report(store: Store, code: str, report: Report) -> tuple[Reply, bool]:
    """The answer, and whether anything changed. All of it is one transaction."""
    with store.database.transaction(write=bool(report.entries)) as sql:
        contest = tournaments.load(sql, with_results=False)
        admitted = admission(contest, code)
        if not (contest and admitted):
            raise Missing(WRONG_CODE)
        reply, changes = Reply(tournament=contest.name, table=admitted.table), sql.total_changes
        if current := match_at(contest, admitted.table):
            reply.assignment = _assignment(store.ledger.load(sql, current))
        if report.match:
            fixture = rounds.fixture_of(sql, report.match)
            if not (
                fixture and fixture.table == admitted.table and fixture.clock.startswith(contest.id)
            ):
                raise Missing(_NOT_ITS_MATCH)
            _Merge(store, sql, report.match, report.own_match).run(report, reply)
        return reply, sql.total_changes != changes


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
    )


class _Merge:
    def __init__(self, store: Store, sql: sqlite3.Connection, match_id: str, remote: str) -> None:
        self._store, self._sql, self._id, self._remote = store, sql, match_id, remote
        query = "SELECT remote_number, number FROM twins WHERE match = ? AND remote_match = ?"
        # The desk's number for each of the table's entries. None where it was left out.
        self._twins: dict[int, int | None] = dict(sql.execute(query, [match_id, remote]).fetchall())

    def run(self, report: Report, reply: Reply) -> None:
        for written in report.entries:
            if written.number == len(self._twins) + 1 and not self._take(written):
                reply.disputed = True
                break
        record, reply.counted = self._record(), len(self._twins)
        if reply.counted == report.length:
            reply.entries = self._unsent(record)[:MOST_ENTRIES]
        photos = (
            photo["id"]
            for line in record.match.hands
            for photo in (line.evidence or {}).get("photos", [])
        )
        reply.wanted_photos = [one for one in photos if one and not self._store.album.find(one)]

    def settle(self, written: Written, hand: Hand) -> None:
        """Both logs get a correction to the hand that the judge chose."""
        line = referee.hand_line(self._record().match, written.hand_number or 0)
        self._pair(written, line.event)
        self._store.ledger.append(self._sql, self._id, events.HandEdited(line.event, hand))

    def _record(self) -> Record:
        return self._store.ledger.load(self._sql, self._id)

    def _take(self, written: Written) -> bool:
        """False if the desk has another result for that hand."""
        record, event = self._record(), event_of(written)
        if written.copy_of:
            self._pair(written, written.copy_of)
            return True
        known = {theirs: ours for theirs, ours in self._twins.items() if ours}
        local = retargeted(event, known)
        if isinstance(local, events.HandPlayed | events.HandEdited):
            local = replace(local, hand=checked_hand(local.hand, record.match.rules))
        if isinstance(local, events.PassBonus):
            local = events.PassBonus(record.match.rules.checked_side(local.side), local.kind)
        if isinstance(local, events.HandPlayed) and (theirs := self._same_hand(record, written)):
            assert theirs.hand
            if not theirs.hand.same_score_as(local.hand):
                query = "INSERT OR IGNORE INTO disputes VALUES (?, ?, ?)"
                self._sql.execute(query, [self._id, self._remote, written.model_dump_json()])
                return False
            self._pair(written, theirs.event)
        elif local and (twin := self._same_extra(record, written, local)):
            self._pair(written, twin.event)
        elif local and not referee.is_the_judges(record.match, local):
            self._store.ledger.append(
                self._sql, self._id, local, min(written.elapsed, record.elapsed)
            )
            self._pair(written, len(record.match.log) + 1)
        else:
            self._pair(written, None)
        return True

    def _same_hand(self, record: Record, written: Written) -> Line | None:
        """The hand under that number, if it was entered here and the table has not heard of it."""
        hands = record.match.hands[max((written.hand_number or 0) - 1, 0) :][:1]
        return next((line for line in hands if line.event not in self._twins.values()), None)

    def _same_extra(self, record: Record, written: Written, event: Event) -> Line | None:
        """The same bonus or redeal in the same hand, if the table has not heard of it."""
        alike = (
            line
            for line in record.match.lines
            if line.hand_number == written.hand_number
            and record.match.log[line.event - 1].event == event
        )
        return next((line for line in alike if line.event not in self._twins.values()), None)

    def _pair(self, written: Written, number: int | None) -> None:
        self._twins[written.number] = number
        self._sql.execute(
            "INSERT INTO twins VALUES (?, ?, ?, ?)",
            [self._id, number, self._remote, written.number],
        )
        self._sql.execute(
            "DELETE FROM disputes WHERE match = ? AND remote_match = ?", [self._id, self._remote]
        )

    def _unsent(self, record: Record) -> list[Written]:
        """The desk's new entries, until one refers to an entry with no number at the table."""
        theirs = {ours: number for number, ours in self._twins.items() if ours}
        unsent = []
        for entry in (one for one in record.match.log if one.number not in theirs):
            event = retargeted(entry.event, theirs)
            if event is None:
                break
            kind, body = encode(event)
            unsent.append(Written(number=entry.number, kind=kind, body=body, elapsed=entry.elapsed))
        return unsent


def event_of(written: Written) -> Event:
    try:
        event = decode(written.kind, written.body)
        if isinstance(event, events.HandPlayed) and event.evidence:
            Evidence.model_validate(event.evidence)
    except (KeyError, ValidationError) as error:
        raise Refusal(_BAD_ENTRY(number=written.number)) from error
    return event


def disputed_hand(store: Store, match_id: str) -> tuple[int, Hand] | None:
    """The hand's number, and what the table says of it."""
    with store.database.transaction() as sql:
        row = sql.execute("SELECT written FROM disputes WHERE match = ?", [match_id]).fetchone()
    return _claim(Written.model_validate_json(row[0])) if row else None


def _claim(written: Written) -> tuple[int, Hand]:
    event = event_of(written)
    assert isinstance(event, events.HandPlayed)
    return max(written.hand_number or 0, 1), event.hand


def settle_hand(store: Store, match_id: str, for_the_table: bool) -> None:
    with store.database.transaction(write=True) as sql:
        row = sql.execute("SELECT * FROM disputes WHERE match = ?", [match_id]).fetchone()
        if row is None:
            raise Missing(_NO_DISPUTE)
        written = Written.model_validate_json(row["written"])
        number, claimed = _claim(written)
        own = referee.hand_line(store.ledger.load(sql, match_id).match, number).hand
        _Merge(store, sql, match_id, row["remote_match"]).settle(
            written, own if own and not for_the_table else claimed
        )
