"""Which hands and passes people have entered themselves, and the results that those settle."""

from collections.abc import Callable
from math import inf

from tranque.app.camera.results import unseen
from tranque.app.camera.results.entering import (
    open_line_of,
    was_filled,
)
from tranque.app.camera.results.proposals import (
    Proposal,
)
from tranque.app.camera.results.waiting import WaitingResults
from tranque.app.store.record import Record
from tranque.scoring.match.events import Entry, HandPlayed, PassBonus
from tranque.scoring.match.lineup import CAMERA, NEAR_SECONDS
from tranque.scoring.messages import Missing

_SLACK_SECONDS = 2.0  # by which the camera sees a move late, as the arm hides it
_REMEMBERED = 20
_LATE_SECONDS = 5.0  # after which a typed entry counts as written offline


class TypedEntries:
    def __init__(
        self, results: WaitingResults, hands: unseen.FollowedHands, now: Callable[[], float]
    ) -> None:
        self._results, self._hands, self._now = results, hands, now
        self.typed_at = -inf  # when a typed hand was last noticed
        self._match, self._revision = "", 0
        self._unclaimed: list[tuple[str, float]] = []
        self._last_hand: tuple[float, str, int] | None = None  # when, its match and its entry

    def _new_in(self, record: Record) -> list[tuple[str, Entry]]:
        """With their kinds, since the last call. A match that is new to it has none."""
        match = record.match
        new = match.log[self._revision :] if record.id == self._match else []
        self._match, self._revision = record.id, len(match.log)
        return [
            ("hand" if isinstance(entry.event, HandPlayed) else entry.event.kind, entry)
            for entry in new
            if isinstance(entry.event, HandPlayed | PassBonus)
            and not (entry.stamp.author == CAMERA or entry.stamp.fills)
        ]

    def _note(self, kind: str, time: float) -> None:
        self._unclaimed = [*self._unclaimed[-_REMEMBERED:], (kind, time)]

    def latest_hand(self, since: float) -> tuple[str, int] | None:
        last = self._last_hand
        return last[1:] if last and last[0] > since - _SLACK_SECONDS else None

    def claim(self, kind: str, since: float) -> bool:
        """Whether one was typed after this time. Each entry can be claimed once."""
        for entry in self._unclaimed:
            if entry[0] == kind and entry[1] > since - _SLACK_SECONDS:
                self._unclaimed.remove(entry)
                return True
        return False

    def notice(self, between_hands: bool) -> Record | None:
        """Drop a waiting result when somebody has typed that hand or pass."""
        ledger = self._results.store.ledger
        record = self._results.current()
        if record is None:
            return None
        new, names = self._new_in(record), {proposal.id for proposal in self._results.proposals}
        for proposal in list(self._results.proposals):
            if proposal.line_in and open_line_of(proposal, record.match):
                if proposal.line_in != record.id:  # the line has moved to the next match
                    proposal.match = proposal.line_in = record.id
            elif proposal.line_in and not self._has_its_line(proposal):
                if was_filled(proposal, record.match):
                    self._note_typed(self._hands.with_chain(proposal.position.chain))
                self._results.proposals.remove(proposal)
                continue
            if ledger.knows(record.id, proposal.id):
                self._results.drop(proposal)
        for kind, entry in new:
            typed_at = self._now() - max(record.age - entry.age, 0)
            if kind == "hand":
                self._last_hand = (typed_at, record.id, entry.number)
            if entry.stamp.request not in names and not self._settles_one(
                record, kind, entry, between_hands
            ):
                self._note(kind, typed_at)
                if kind == "hand":
                    self._note_typed(self._hands.latest)
        return (
            self._results.current() if new or len(names) != len(self._results.proposals) else record
        )

    def _note_typed(self, hand: unseen.FollowedHand | None) -> None:
        self.typed_at = self._now()
        if hand:
            hand.moves_since_typed = 0

    def _has_its_line(self, proposal: Proposal) -> bool:
        try:
            return bool(
                open_line_of(proposal, self._results.store.ledger.get(proposal.line_in or "").match)
            )
        except Missing:  # the scores were damaged, or are another backup's
            return False

    def _settles_one(self, record: Record, kind: str, typed: Entry, between_hands: bool) -> bool:
        """Whether a typed entry replaces a waiting result, which is then dropped."""
        hand = typed.event.hand if isinstance(typed.event, HandPlayed) else None
        # A phone that was offline in the same outage could not choose that outage's line.
        offline = (typed.stamp.stored or 0) - typed.age > _LATE_SECONDS
        alike = [
            one
            for one in self._results.waiting_for(record)
            if one.kind == kind
            if not (typed.stamp.author and one.line_in) or (offline and unseen.is_unseen(one))
            if typed.stamp.when is None or typed.age >= (one.age or one.made or 0) - NEAR_SECONDS
        ]
        rules = record.match.rules
        same = [
            one for one in alike if hand and one.hand and one.hand.pays_the_same_as(hand, rules)
        ]
        stopped = [one for one in alike if one.stopped and between_hands]
        latest = [one for one in alike if not one.superseded][-1:]
        if settled := same or stopped or latest:
            self._results.drop(settled[0])
            self._note_typed(self._hands.with_chain(settled[0].position.chain))
            self._results.lock.later(
                self._results.casebook.amend, settled[0].id, match=record.id, typed=typed.number
            )
            self._results.add_evidence(settled[0], record.id, typed.number)
            return True
        for proposal in alike:
            proposal.stopped = True
        return False
