"""Turn what the camera sees into entries: in their place, after a countdown, and never twice."""

import contextlib
import secrets
from collections.abc import Callable
from math import inf
from typing import Any

from tranque.app.camera.learning.casebook import Casebook
from tranque.app.camera.results import reseating, unseen
from tranque.app.camera.results.entering import (
    add_evidence,
    close_line,
    enter,
    leave_open,
    open_line_of,
    was_filled,
)
from tranque.app.camera.results.held_tiles import is_lost, without_held_tiles
from tranque.app.camera.results.lock import DeferringLock
from tranque.app.camera.results.match_starter import MatchStarter
from tranque.app.camera.results.proposals import (
    ALREADY_OVER,
    FILE_NAME,
    Proposal,
    Waiting,
    chain_name,
    evidence_of,
)
from tranque.app.camera.results.remarks import Remarks
from tranque.app.camera.results.typed import TypedEntries
from tranque.app.camera.view_watch import NewView
from tranque.app.camera.views.onlookers import same_chain
from tranque.app.club.night import Nights
from tranque.app.match.writing.requests import Request, submit_one
from tranque.app.store.database import StorageFailure
from tranque.app.store.files.album import as_jpeg
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.firmware.camera_worker import Aim
from tranque.scoring.game import doubts
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import Rules
from tranque.scoring.match import actions
from tranque.scoring.match.events import Entry, HandPlayed, Stamp
from tranque.scoring.match.lineup import CAMERA, NEAR_SECONDS
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Conflict, Message, Missing, Refusal
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

COUNTDOWN_SECONDS = 6.0
MOST_WAITING = 50
_LATE_SECONDS = 5.0  # after which a typed entry counts as written offline

_WAS_IT_A_PASS = Message("was_it_a_pass", "Was there such a pass?", "¿Hubo ese pase?")
_TOUCHED = Message(
    "touched_tile",
    "One of the winners held a touched tile. Review the hand if that was the last one.",
    "Uno de los ganadores tenía una ficha tocada. Revisa la mano si dominó con ella.",
)
_OTHER_MATCH = Message(
    "other_match",
    "This hand began before this match did. Does it count here?",
    "Esta mano empezó antes que esta partida. ¿Cuenta aquí?",
)
_GONE = Message("not_waiting", "That result is no longer waiting.", "Ese resultado ya se resolvió.")


class AutoScorer:
    """Any thread may call it. `tick` must be called about twice a second."""

    def __init__(
        self, store: Store, now: Callable[[], float], table: int = 1, nights: Nights | None = None
    ) -> None:
        self.store, self._now, self._table = store, now, table
        self.starter = MatchStarter(store, table, nights or Nights(store))
        self.confirm_each, self.seats_known = False, True
        self.chain, self.remarks = ChainChanged(0, ()), Remarks()
        self.casebook = Casebook(store, table, lambda: {one.id for one in list(self.proposals)})
        self._new_view: NewView | None = None
        self.lock = DeferringLock()
        self._path = store.folder_of(table) / FILE_NAME
        self._waiting = load(Waiting, self._path)
        self._saved = self._waiting.model_copy(deep=True)
        self._typed = TypedEntries()
        self._finish_all()
        self._run = secrets.token_hex(4)
        self._between_hands = False
        self._proposed: set[str] = set()
        self._countdown: tuple[str, float] | None = None
        self._hands = unseen.FollowedHands()
        self._has_watched, self._blind_since = False, inf
        self._typed_at = -inf
        self._hands.take_up(self.proposals)

    @property
    def proposals(self) -> list[Proposal]:
        return self._waiting.proposals

    @property
    def deadline(self) -> float | None:
        """When the proposal that is `counting_down` enters by itself."""
        return self._countdown[1] if self._countdown else None

    @property
    def counting_down(self) -> str | None:
        return self._countdown[0] if self._countdown else None

    def current(self) -> Record | None:
        return self.store.tables.in_play(self._table)

    def waiting_for(self, record: Record) -> list[Proposal]:
        """While a tournament is played at the table, its own match keeps its own questions."""
        if record.origin is Origin.JOINED:
            return self.proposals
        return [one for one in self.proposals if one.in_tournament == record.origin.in_tournament]

    def _match_of(self, proposal: Proposal, in_play: Record) -> Record:
        ledger = self.store.ledger
        if proposal.line_in:
            return ledger.get(proposal.line_in)
        set_aside = in_play.origin is Origin.DESK and not proposal.in_tournament
        return (ledger.current(self._table) if set_aside else None) or in_play

    def start_over(self) -> None:
        """Another camera takes over, and counts its hands from 1 again."""
        with self.lock:
            if self._has_watched or self._hands.latest:
                self._hands.interrupt(self._now())
            self._has_watched, self._blind_since = False, inf
            with contextlib.suppress(Refusal):  # a failed disk must not keep the camera on
                self._notice_typing()
            self._give_up(self._hands.latest)
            self.chain, self._run = ChainChanged(0, ()), secrets.token_hex(4)
            self._between_hands, self._new_view, self.remarks = False, None, Remarks()
            self.lock.later(self.casebook.start_over)
            self._finish_all()

    def watch(self, has_frames: bool) -> None:
        """Before each `tick`, while a camera is on. An outage as long as a hand is asked about."""
        with self.lock:
            now = self._now()
            if not has_frames and self._has_watched and self._blind_since == inf:
                self._blind_since = now
                self._hands.interrupt(now)
            elif has_frames:
                record = self._notice_typing() if self._blind_since < inf else None
                if record and not record.is_over:
                    self._ask_about_the_outage(record, now)
                self._has_watched, self._blind_since = True, inf

    def _ask_about_the_outage(self, record: Record, now: float) -> None:
        """Not if the line of a hand that it cut short is still there to ask."""
        if hand := self._hands.latest:
            asks = any(one.lost or not one.final for one in self._proposals_of(hand))
            if hand.interrupted and (hand.is_owed or asks):
                return
        seconds = min(now - max(self._blind_since, self._typed_at), record.age)
        if seconds >= unseen.WHOLE_HAND_SECONDS:
            self._add(unseen.line_for_an_outage(record, seconds))

    def _proposals_of(self, hand: unseen.FollowedHand) -> list[Proposal]:
        return [one for one in self.proposals if hand.has(one.position.chain)]

    def _give_up(self, hand: unseen.FollowedHand | None) -> None:
        """Open a line for a hand that was interrupted, as the tracker may never tell of it."""
        if hand and hand.interrupted and hand.is_owed and hand.line:
            hand.told = hand.asked = True
            self._add(hand.line)

    def _finish_all(self) -> None:
        """Mark every waiting result as final, as this camera will see no more of it."""
        for proposal in self.proposals:
            proposal.final = True
            reseating.left_unconfirmed(proposal)

    def look_from(self, new_view: NewView | None) -> None:
        """None is the view that the seats were given in."""
        with self.lock:
            for proposal in self.proposals if new_view is not self._new_view else ():
                reseating.left_unconfirmed(proposal)
            self._new_view = new_view

    def reseat(self, before: Aim, after: Aim, for_the_first_time: bool) -> None:
        """Results of an earlier view stay as they are: its seats were not these."""
        with self.lock:
            of_this_view = [
                one for one in self.proposals if one.of_a_new_view or not self._new_view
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
            asked, rules = self.find(proposal_id).turns_in_question, self._match().match.rules
            for proposal in [one for one in self.proposals if one.turns_in_question == asked]:
                turns = reseating.take_the_question(proposal)
                self._turn(proposal, 0 if people_moved else turns, rules)
            self.tick()

    def _turn(self, proposal: Proposal, turns: float, rules: Rules) -> None:
        reseating.follow_the_seats(proposal, turns, rules)
        self.lock.later(self.casebook.amend, proposal.id, turned=proposal.turned)

    def see(self, event: Event) -> None:
        photo = None
        if isinstance(event, HandEnded) and _may_be_shown(event := without_held_tiles(event)):
            photo = self.store.album.add_draft(as_jpeg(event.picture))
        with self.lock:
            self._notice_typing()
            match event:
                case ChainChanged():
                    self._follow(event)
                case Passed():
                    self._propose_pass(event)
                case HandEnded():
                    self._propose_hand(event, photo)
                    self._between_hands = event.final and not is_lost(event)
            self.tick()

    def tick(self) -> None:
        with self.lock:
            hand = self._hands.latest
            if hand and self._blind_since == inf and hand.has(self.chain.tiles):
                hand.seen_at = self._now()
            if self.proposals or self.chain.tiles or (hand and hand.is_owed):
                record = self._notice_typing()
                if hand and self._now() - hand.seen_at >= unseen.PATIENCE_SECONDS:
                    self._give_up(hand)
                if record:
                    self._open_lines(record)
                self._count_down(record)
            else:
                self._countdown = None
            self._save(hand)

    def _save(self, hand: unseen.FollowedHand | None) -> None:
        """The hand in play is saved as a lost one, which it is if the server stops now."""
        waiting = self._waiting
        if hand and hand.is_owed and hand.line and hand.may_be_in_play(self._now()):
            waiting = waiting.model_copy(update={"proposals": [*self.proposals, hand.line]})
        if waiting != self._saved:
            self._saved = waiting.model_copy(deep=True)
            self.lock.later(self._saved.save, self._path)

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

    def find(self, proposal_id: str) -> Proposal:
        for proposal in self.proposals:
            if proposal.id == proposal_id:
                return proposal
        raise Missing(_GONE)

    def stop(self, proposal_id: str) -> None:
        with self.lock:
            self.find(proposal_id).stopped = True
            self.tick()

    def discard(self, proposal_id: str) -> None:
        with self.lock:
            self._drop(self.find(proposal_id))
            self.tick()

    def confirm(self, proposal_id: str, facts: dict[str, Any]) -> None:
        """With `facts` it enters only if they leave no doubt."""
        with self.lock:
            record = self._notice_typing() or self._match()
            proposal = self.find(proposal_id)
            record = self._match_of(proposal, record)
            if facts and not proposal.lost:
                proposal.told(facts, record.match.rules)
            if not (facts and proposal.doubts):
                self._enter(proposal, record)
            self.tick()

    def _match(self) -> Record:
        """The table's match, which is started if there is none."""
        return self.current() or self.starter.first()

    def _follow(self, chain: ChainChanged) -> None:
        self.chain, earlier = chain, self.chain
        self._between_hands &= len(chain.tiles) <= len(earlier.tiles)
        self.remarks.see(chain)
        self.starter.follow(self.current(), len(earlier.tiles), len(chain.tiles))
        for proposal in list(self.proposals):
            if len(chain.tiles) > len(proposal.position.chain) and _went_on(proposal, chain):
                self._take_back(proposal)
            elif len(earlier.tiles) < SHORTEST_FINISHED_CHAIN <= len(chain.tiles):
                proposal.superseded = True
        self._follow_the_hand(chain)

    def _follow_the_hand(self, chain: ChainChanged) -> None:
        before, record = self._hands.latest, self.current()
        if not (hand := self._hands.see(chain, record)):
            return
        if hand is not before:
            self._give_up(before)
            for proposal in filter(unseen.is_unseen, self.proposals):
                proposal.superseded |= bool(proposal.position.chain)
            # A finished table may still lie there after a restart.
            hand.told = chain_name(Position(chain=list(chain.tiles))) == self._waiting.last_chain
        hand.seen_at = self._now()
        hand.line = unseen.line_for(hand, record) if record and not record.is_over else None

    def _match_changed(self, hand: unseen.FollowedHand | None, record: Record) -> list[Message]:
        """A doubt, unless people only started their match late, after one with no claim to it."""
        if not hand or hand.match == record.id:
            return []
        claimed = False
        with contextlib.suppress(Missing):
            first = self.store.ledger.get(hand.match or "")
            claimed = first.has_begun and not first.is_over
        return [_OTHER_MATCH] if claimed or record.origin is not Origin.CASUAL else []

    def _take_back(self, proposal: Proposal) -> None:
        if hand := self._hands.with_chain(proposal.position.chain):
            hand.told = hand.asked = False
            hand.name = unseen.new_name()  # the ledger takes each name once
        self._drop(proposal)
        self._proposed.discard(proposal.id)
        self.lock.later(self.casebook.forget, proposal.id)

    def _is_of_a_new_view(self, since: float) -> bool:
        return bool(self._new_view and since >= self._new_view.since)

    def _propose_pass(self, passed: Passed) -> None:
        if not self._typed.claim(passed.kind, passed.since):
            sure = passed.sure and passed.since > self._hands.unseen_until
            unsure = [] if sure else [_WAS_IT_A_PASS]
            record = self.starter.for_a_result(self._match())
            unsure += self._match_changed(self._hands.with_chain(self.chain.tiles), record)
            self._add(
                Proposal(
                    id=f"camera-{secrets.token_hex(8)}",
                    kind=passed.kind,
                    match=record.id,
                    in_tournament=record.origin.in_tournament,
                    made=record.elapsed,
                    age=record.age,
                    doubts=unsure,
                    seat=passed.seat,
                    after_double=passed.after_double,
                    of_a_new_view=self._is_of_a_new_view(passed.time),
                )
            )

    def _propose_hand(self, ended: HandEnded, photo: str | None) -> None:
        result, chain = ended.result, chain_name(ended.result.position)
        lost, of_the_hand = is_lost(ended), f"camera-{self._run}-{ended.serial}-"
        # A lost hand may be found again, and its result must not pass for the same one told twice.
        plain = f"{of_the_hand}{len(result.position.chain)}"
        name = f"{plain}-lost" if lost and ended.final else plain
        for other in [one for one in self.proposals if one.id.startswith(of_the_hand)]:
            if other.id != name and (other.lost or not other.final):
                self._take_back(other)
        earlier = next((one for one in self.proposals if one.id == name), None)
        settled = not self._proposed.isdisjoint((plain, f"{plain}-lost")) or (
            not ended.watched and chain == self._waiting.last_chain
        )
        if hand := self._hands.with_chain(result.position.chain):
            settled = self._is_settled(hand, name, ended) or settled
            hand.told, hand.asked = True, lost and ended.final
        self._proposed.add(name)
        self._waiting.last_chain = chain
        if not earlier and (settled or self._typed.claim("hand", ended.last_move_at)):
            self._add_to_the_typed(name, ended, photo)
            return
        record = self._match()
        record = self.starter.for_a_result(record) if ended.watched and not earlier else record
        proposal = Proposal(
            id=name,
            kind="hand",
            match=record.id,
            in_tournament=record.origin.in_tournament,
            doubts=[doubt.message for doubt in result.doubts]
            + [ALREADY_OVER] * (not ended.watched)
            + self._match_changed(hand, record),
            hand=result.hand,
            position=result.position,
            evidence=evidence_of(ended, photo) if _may_be_shown(ended) else None,
            final=ended.final,
            made=earlier.made if earlier else record.elapsed,
            age=earlier.age if earlier else record.age,
            line_in=earlier.line_in if earlier else None,
            of_a_new_view=self._is_of_a_new_view(ended.last_move_at),
        )
        if earlier:
            reseating.told_again(earlier, proposal)
            self.proposals[self.proposals.index(earlier)] = proposal
        else:
            self._add(proposal)
        self._use_what_the_match_knows(proposal, record.match)
        if ended.final:
            self.lock.later(
                self.casebook.add, name, ended, record, photo, asked=bool(proposal.doubts)
            )
            self.lock.later(self.store.album.keep, [photo] if photo else [])

    def _is_settled(self, hand: unseen.FollowedHand, name: str, ended: HandEnded) -> bool:
        """Whether people have this hand already. Otherwise a result takes the place of its line."""
        if not hand.interrupted:
            return False
        if hand.typed or (hand.asked and is_lost(ended)):
            return True
        for other in [one for one in self._proposals_of(hand) if one.lost and one.id != name]:
            self._take_back(other)
        return False

    def _add_to_the_typed(self, name: str, ended: HandEnded, photo: str | None) -> None:
        typed = self._typed.latest_hand(since=ended.last_move_at)
        if typed and ended.final:
            record = self.store.ledger.get(typed[0])
            self.lock.later(
                self.casebook.add, name, ended, record, None, not ended.result.sure, typed[1]
            )
        if typed and ended.final and ended.moves:
            seen = Proposal(id="", kind="hand", match=typed[0], hand=ended.result.hand)
            seen.evidence = evidence_of(ended, photo)
            self._add_evidence(seen, *typed)

    def _add_evidence(self, seen: Proposal, match_id: str, typed: int) -> None:
        if add_evidence(self.store.ledger, seen, match_id, typed):
            self.lock.later(self.store.album.keep, seen.photos)

    def _use_what_the_match_knows(self, proposal: Proposal, match: Match) -> None:
        needs_opener = any(doubt.code == doubts.NEED_OPENER.code for doubt in proposal.doubts)
        is_next = all(one is proposal or one.line_in for one in self.proposals)
        if needs_opener and match.opener and is_next:
            proposal.told({"opener": match.opener}, match.rules)
        hand = proposal.hand
        if (
            hand
            and hand.ending == "domino"
            and hand.winner in {match.rules.side_of(seat) for seat in match.touched}
        ):
            proposal.doubts.append(_TOUCHED)

    def _add(self, proposal: Proposal) -> None:
        self.proposals.append(proposal)
        del self.proposals[:-MOST_WAITING]  # their lines stay open on the pad

    def _drop(self, proposal: Proposal) -> None:
        close_line(self.store.ledger, proposal)
        self.proposals.remove(proposal)

    def _notice_typing(self) -> Record | None:
        """Drop a waiting result when somebody has typed that hand or pass."""
        ledger = self.store.ledger
        record = self.current()
        if record is None:
            return None
        new, names = self._typed.new_in(record), {proposal.id for proposal in self.proposals}
        for proposal in list(self.proposals):
            if proposal.line_in and open_line_of(proposal, record.match):
                if proposal.line_in != record.id:  # the line has moved to the next match
                    proposal.match = proposal.line_in = record.id
            elif proposal.line_in and not self._has_its_line(proposal):
                if was_filled(proposal, record.match):
                    self._note_typed(self._hands.with_chain(proposal.position.chain))
                self.proposals.remove(proposal)
                continue
            if ledger.knows(record.id, proposal.id):
                self._drop(proposal)
        for kind, entry in new:
            typed_at = self._now() - max(record.age - entry.age, 0)
            if kind == "hand":
                self._typed.last_hand = (typed_at, record.id, entry.number)
            if entry.stamp.request not in names and not self._settles_one(record, kind, entry):
                self._typed.note(kind, typed_at)
                if kind == "hand":
                    self._note_typed(self._hands.latest)
        return self.current() if new or len(names) != len(self.proposals) else record

    def _note_typed(self, hand: unseen.FollowedHand | None) -> None:
        self._typed_at = self._now()
        if hand:
            hand.moves_since_typed = 0

    def _has_its_line(self, proposal: Proposal) -> bool:
        try:
            return bool(open_line_of(proposal, self.store.ledger.get(proposal.line_in or "").match))
        except Missing:  # the scores were damaged, or are another backup's
            return False

    def _settles_one(self, record: Record, kind: str, typed: Entry) -> bool:
        """Whether a typed entry replaces a waiting result, which is then dropped."""
        hand = typed.event.hand if isinstance(typed.event, HandPlayed) else None
        # A phone that was offline in the same outage could not choose that outage's line.
        offline = (typed.stamp.stored or 0) - typed.age > _LATE_SECONDS
        alike = [
            one
            for one in self.waiting_for(record)
            if one.kind == kind
            if not (typed.stamp.author and one.line_in) or (offline and unseen.is_unseen(one))
            if typed.stamp.when is None or typed.age >= (one.age or one.made or 0) - NEAR_SECONDS
        ]
        rules = record.match.rules
        same = [
            one for one in alike if hand and one.hand and one.hand.pays_the_same_as(hand, rules)
        ]
        stopped = [one for one in alike if one.stopped and self._between_hands]
        latest = [one for one in alike if not one.superseded][-1:]
        if settled := same or stopped or latest:
            self._drop(settled[0])
            self._note_typed(self._hands.with_chain(settled[0].position.chain))
            self.lock.later(self.casebook.amend, settled[0].id, match=record.id, typed=typed.number)
            self._add_evidence(settled[0], record.id, typed.number)
            return True
        for proposal in alike:
            proposal.stopped = True
        return False

    def _open_lines(self, in_play: Record) -> None:
        """Give each result that waits an open line, so that no match is won without it."""
        blind = self._now() - self._blind_since >= unseen.PATIENCE_SECONDS
        for proposal in [one for one in self.proposals if (one.final or blind) and not one.line_in]:
            if (record := self._match_of(proposal, in_play)).match.winner:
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
                self._enter(first, record)
            except StorageFailure:
                self.lock.later(self.store.album.free_space)  # and the countdown starts again
            except Refusal as refusal:
                first.doubts.append(refusal.message)

    def _enters_by_itself(self, proposal: Proposal, record: Record) -> bool:
        unseated = proposal.of_a_new_view or not self.seats_known
        held = proposal.doubts or proposal.stopped or self.confirm_each or unseated
        return proposal.match == record.id and not (held or record.is_over)

    def _enter(self, proposal: Proposal, record: Record) -> None:
        written = enter(self.store.ledger, proposal, record)
        self.proposals.remove(proposal)
        self.lock.later(self.store.album.keep, proposal.photos)
        self.lock.later(self.store.album.trim)
        self.lock.later(self.store.backups.take_after, written)


def _may_be_shown(ended: HandEnded) -> bool:
    """A hand that is lost and not yet over may still be in play."""
    return ended.final or not is_lost(ended)


def _went_on(proposal: Proposal, longer: ChainChanged) -> bool:
    """Whether a longer chain shows that the proposal's hand was not over."""
    found_again = proposal.lost and same_chain(longer.tiles, proposal.position.chain)
    return found_again or not proposal.final
