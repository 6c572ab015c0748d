"""Turn what the camera sees into entries: in their place, after a countdown, and never twice."""

import contextlib
from collections.abc import Callable
from math import inf
from typing import Any

from tranque.app.camera.results import reseating, unseen
from tranque.app.camera.results.entering import (
    is_followed,
    leave_open,
)
from tranque.app.camera.results.held_tiles import is_lost, without_held_tiles
from tranque.app.camera.results.match_starter import MatchStarter
from tranque.app.camera.results.outages import Outages
from tranque.app.camera.results.proposals import (
    Proposal,
)
from tranque.app.camera.results.proposing import Proposer, may_be_shown
from tranque.app.camera.results.remarks import Remarks
from tranque.app.camera.results.typed import TypedEntries
from tranque.app.camera.results.waiting import WaitingResults
from tranque.app.camera.view_watch import NewView
from tranque.app.club.night import Nights
from tranque.app.match.writing.requests import Request, submit_one
from tranque.app.store.database import StorageFailure
from tranque.app.store.files.album import as_jpeg
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.firmware.camera_worker import Aim
from tranque.scoring.game.rules import Rules
from tranque.scoring.match import actions
from tranque.scoring.match.events import Stamp
from tranque.scoring.match.lineup import CAMERA
from tranque.scoring.messages import Conflict, Refusal
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed

COUNTDOWN_SECONDS = 6.0


class AutoScorer:
    """Any thread may call it. `tick` must be called about twice a second."""

    def __init__(
        self, store: Store, now: Callable[[], float], table: int = 1, nights: Nights | None = None
    ) -> None:
        self.store, self._now = store, now
        self.starter = MatchStarter(store, table, nights or Nights(store))
        self.confirm_each, self.seats_known, self.remarks = False, True, Remarks()
        self._results = results = WaitingResults(store, table)
        self.lock, self.proposals, self.casebook = results.lock, results.proposals, results.casebook
        self.current, self.waiting_for = results.current, results.waiting_for
        self.find, self.recent = results.find, results.recent
        self._hands = unseen.FollowedHands()
        self._typed = TypedEntries(results, self._hands, now)
        self._outages = Outages(results, self._hands, now)
        self._proposer = Proposer(results, self._hands, self._typed, self.starter, now)
        self._between_hands = False
        self._noticed: Record | None = None
        self._countdown: tuple[str, float] | None = None
        self._finish_all()
        self._hands.take_up(self.proposals)

    @property
    def chain(self) -> ChainChanged:
        return self._proposer.chain

    @property
    def deadline(self) -> float | None:
        """When the proposal that is `counting_down` enters by itself."""
        return self._countdown[1] if self._countdown else None

    @property
    def counting_down(self) -> str | None:
        return self._countdown[0] if self._countdown else None

    def start_over(self) -> None:
        """Another camera takes over, and counts its hands from 1 again."""
        with self.lock:
            if self._outages.has_watched or self._hands.latest:
                self._hands.interrupt(self._now())
            self._outages.start_over()
            with contextlib.suppress(Refusal):  # a failed disk must not keep the camera on
                self._notice_typing()
            self._proposer.give_up(self._hands.latest)
            self._proposer.start_over()
            self._between_hands, self.remarks = False, Remarks()
            self.lock.later(self.casebook.start_over)
            self._finish_all()

    def interrupt(self) -> None:
        """A worker was lost. If the next cannot go on with the hand, it leaves a line."""
        with self.lock:
            self._hands.interrupt(self._now(), missed_tiles=False)

    def note_the_stop(self) -> None:
        """The server is stopping. Without this, an outage counts from the file's last change."""
        with self.lock:
            if watched := self._outages.watched:
                self._results.note_the_time(watched)

    def watch(self, has_frames: bool) -> None:
        """Before each `tick`, while a camera is on. An outage as long as a hand is asked about."""
        with self.lock:
            if has_frames:
                record = self._notice_typing(exactly=self._outages.may_need_a_line)
                followed = record if record and is_followed(record) else None
                self._outages.see_frames(followed, self._typed.typed_at)
            else:
                self._outages.see_nothing()

    def _finish_all(self) -> None:
        """Mark every waiting result as final, as this camera will see no more of it."""
        for proposal in self.proposals:
            proposal.final = True
            reseating.left_unconfirmed(proposal)

    def look_from(self, new_view: NewView | None) -> None:
        """None is the view that the seats were given in."""
        with self.lock:
            for proposal in self.proposals if new_view is not self._proposer.new_view else ():
                reseating.left_unconfirmed(proposal)
            self._proposer.new_view = new_view

    def reseat(self, before: Aim, after: Aim, for_the_first_time: bool) -> None:
        """Results of an earlier view stay as they are: its seats were not these."""
        with self.lock:
            of_this_view = [
                one for one in self.proposals if one.of_a_new_view or not self._proposer.new_view
            ]
            turns = reseating.quarter_turns(of_this_view, before, after)
            for proposal in of_this_view:
                if for_the_first_time or proposal.of_a_new_view:
                    proposal.of_a_new_view = False
                    self._turn(proposal, turns, after.rules)
                else:
                    reseating.ask_who_moved(proposal, turns, after.rules)

    def say_who_moved(self, proposal_id: str, people_moved: bool) -> None:
        """One answer does for all that were asked about the same change of seats."""
        with self.lock:
            asked, rules = (
                self.find(proposal_id).turns_in_question,
                self._proposer.match().match.rules,
            )
            for proposal in [one for one in self.proposals if one.turns_in_question == asked]:
                turns = reseating.take_the_question(proposal)
                self._turn(proposal, 0 if people_moved else turns, rules)
            self.tick()

    def _turn(self, proposal: Proposal, turns: float, rules: Rules) -> None:
        reseating.follow_the_seats(proposal, turns, rules)
        self.lock.later(self.casebook.amend, proposal.id, turned=proposal.turned)

    def see(self, event: Event) -> None:
        photo, record = None, self.recent()
        if record and not is_followed(record):
            return
        if isinstance(event, HandEnded) and may_be_shown(event := without_held_tiles(event)):
            photo = self.store.album.add_draft(as_jpeg(event.picture))
        with self.lock:
            self._notice_typing()
            match event:
                case ChainChanged():
                    self._between_hands &= len(event.tiles) <= len(self.chain.tiles)
                    self.remarks.see(event)
                    self._proposer.follow(event)
                case Passed():
                    self._proposer.propose_pass(event)
                case HandEnded():
                    self._proposer.propose_hand(event, photo)
                    self._between_hands = event.final and not is_lost(event)
            self.tick()

    def tick(self) -> None:
        with self.lock:
            if self.chain.tiles and (latest := self.recent()) and not is_followed(latest):
                self._proposer.start_over()
                self._between_hands = False
            hand = self._hands.latest
            if hand and self._outages.blind_since == inf and hand.has(self.chain.tiles):
                hand.seen_at = self._now()
            if self.proposals or self.chain.tiles or (hand and hand.is_owed):
                record = self._notice_typing(exactly=bool(self.proposals or self._is_due(hand)))
                if self._is_due(hand):
                    self._proposer.give_up(hand)
                if record:
                    self._open_lines(record)
                self._count_down(record)
            else:
                self._countdown = None
            self._save()

    def _save(self) -> None:
        hand = self._hands.latest
        in_play = hand.line if hand and hand.is_owed and hand.may_be_in_play(self._now()) else None
        self._results.save(in_play, self._outages.watched)

    def call_time(self) -> bool:
        """End a match whose time has run out, if the camera saw that no new hand had begun."""
        ledger = self.store.ledger
        with self.lock, contextlib.suppress(Conflict):
            record = self.current() if self._between_hands and not self.proposals else None
            in_play = record and not (record.match.winner or record.match.provisional)
            if record and in_play and record.match.out_of_time(record.elapsed):
                self._between_hands = False  # once only, so that Undo holds
                end = Request(lambda now: actions.call_time(now.match, now.elapsed), Stamp(CAMERA))
                return submit_one(ledger, record.id, end)[1].what == "written"
        return False

    def stop(self, proposal_id: str) -> None:
        with self.lock:
            self.find(proposal_id).stopped = True
            self.tick()

    def discard(self, proposal_id: str) -> None:
        with self.lock:
            self._results.drop(self.find(proposal_id))
            self.tick()

    def confirm(self, proposal_id: str, facts: dict[str, Any]) -> None:
        """With `facts` it enters only if they leave no doubt."""
        with self.lock:
            record = self._notice_typing() or self._proposer.match()
            proposal = self.find(proposal_id)
            record = self._results.match_of(proposal, record)
            if facts and not proposal.lost:
                proposal.told(facts, record.match.rules)
            if not (facts and proposal.doubts):
                self._results.enter(proposal, record)
            self.tick()

    def _is_due(self, hand: unseen.FollowedHand | None) -> bool:
        """Whether it has been out of sight for long enough to be asked about."""
        owed = hand and hand.interrupted and hand.is_owed
        return bool(hand and owed and self._now() - hand.seen_at >= unseen.PATIENCE_SECONDS)

    def _notice_typing(self, exactly: bool = True) -> Record | None:
        """The match. Unless its clocks are needed `exactly`, it is loaded only after a write."""
        if not exactly:
            noticed, self._noticed = self._noticed, self.recent()
            if self._noticed is noticed:
                return noticed
        return self._typed.notice(self._between_hands)

    def _open_lines(self, in_play: Record) -> None:
        """Give each result that waits an open line, so that no match is won without it."""
        blind = self._now() - self._outages.blind_since >= unseen.PATIENCE_SECONDS
        for proposal in [one for one in self.proposals if (one.final or blind) and not one.line_in]:
            record = self._results.match_of(proposal, in_play)
            if record.match.winner or not is_followed(record):
                continue
            if proposal.match != record.id and (
                record.origin.in_tournament or proposal.in_tournament
            ):
                self.proposals.remove(proposal)  # other pairs are at the table now
            elif not self._enters_by_itself(proposal, in_play):
                with contextlib.suppress(Refusal):  # a full disk: it waits all the same
                    leave_open(self.store.ledger, proposal, record)

    def _count_down(self, record: Record | None) -> None:
        ready = (one for one in self.proposals if record and self._enters_by_itself(one, record))
        first = next(ready, None)
        if not (first and record):
            self._countdown = None
        elif not self._countdown or self._countdown[0] != first.id:
            self._countdown = (first.id, self._now() + COUNTDOWN_SECONDS)
        elif self._now() >= self._countdown[1]:
            self._countdown = None
            try:
                self._results.enter(first, record)
            except StorageFailure:
                self.lock.later(self.store.album.free_space)  # and the countdown starts again
            except Refusal as refusal:
                first.doubts.append(refusal.message)

    def _enters_by_itself(self, proposal: Proposal, record: Record) -> bool:
        unseated = proposal.of_a_new_view or not self.seats_known
        held = proposal.doubts or proposal.stopped or self.confirm_each or unseated
        return proposal.match == record.id and not (held or record.is_over)
