"""Turn what the camera sees into entries: in order, after a countdown, and never twice."""

import contextlib
import secrets
import threading
from collections.abc import Callable
from typing import Any

from tranque.app.camera.proposals import FILE_NAME, Proposal, Waiting, chain_name, evidence_of
from tranque.app.camera.typed import TypedEntries
from tranque.app.store.album import as_jpeg
from tranque.app.store.database import StorageFailure
from tranque.app.store.document import load
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.scoring import doubts, referee
from tranque.scoring.events import Event as Entry
from tranque.scoring.match import Match
from tranque.scoring.messages import Conflict, Message, Missing, Refusal
from tranque.scoring.rules import PRESETS
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

COUNTDOWN_SECONDS = 6.0
MOST_WAITING = 50

_ALREADY_OVER = Message(
    "not_watched",
    "This hand was over before the camera saw it. Is it still to be entered?",
    "Esta mano ya había terminado cuando la vio la cámara. ¿Falta anotarla?",
)
_WAS_IT_A_PASS = Message("was_it_a_pass", "Was there such a pass?", "¿Hubo ese pase?")
_TOUCHED = Message(
    "touched_tile",
    "One of the winners held a touched tile. Review the hand if that was the last one.",
    "Uno de los ganadores tenía una ficha tocada. Revisa la mano si dominó con ella.",
)
_GONE = Message("not_waiting", "That result is no longer waiting.", "Ese resultado ya se resolvió.")
_NO_RESULT = Message(
    "no_result", "Review or type this hand first.", "Primero revisa o escribe esta mano."
)


class AutoScorer:
    """Any thread may call it. `tick` must be called about twice a second."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self.store, self._now = store, now
        self.confirm_each = False
        self.chain = ChainChanged(0, ())
        self.lock = threading.RLock()
        self._path = store.folder / FILE_NAME
        self._waiting = load(Waiting, self._path)
        self._saved = self._waiting.model_copy(deep=True)
        self._typed = TypedEntries()
        self._finish_all()
        self._run = secrets.token_hex(4)
        self._between_hands = False
        self._proposed: set[str] = set()
        self._countdown: tuple[str, float] | None = None

    @property
    def proposals(self) -> list[Proposal]:
        return self._waiting.proposals

    @property
    def deadline(self) -> float | None:
        """When the first proposal enters by itself."""
        return self._countdown[1] if self._countdown else None

    def start_over(self) -> None:
        """Another camera takes over, and counts its hands from 1 again."""
        with self.lock:
            self.chain, self._run = ChainChanged(0, ()), secrets.token_hex(4)
            self._between_hands = False
            self._finish_all()

    def _finish_all(self) -> None:
        """Nothing more will be seen of the hands that wait."""
        for proposal in self.proposals:
            proposal.final = True

    def see(self, event: Event) -> None:
        with self.lock:
            self._notice_typing()
            match event:
                case ChainChanged():
                    self._follow(event)
                case Passed():
                    self._propose_pass(event)
                case HandEnded():
                    self._propose_hand(event)
                    self._between_hands = event.final
            self.tick()

    def tick(self) -> None:
        with self.lock:
            if self.proposals or self.chain.tiles:
                self._count_down(self._notice_typing())
            else:
                self._countdown = None
            if self._waiting != self._saved:
                self._saved = self._waiting.model_copy(deep=True)
                self._waiting.save(self._path)

    def call_time(self) -> bool:
        """End a match whose time has run out, if the camera saw that no new hand had begun."""
        ledger = self.store.ledger
        with self.lock, contextlib.suppress(Conflict):
            record = ledger.current() if self._between_hands and not self.proposals else None
            if record and not record.match.winner and record.match.out_of_time(record.elapsed):
                self._between_hands = False  # once only, so that Undo holds
                return ledger.write(
                    record.id, lambda now: referee.call_time(now.match, now.elapsed)
                )[1]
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
            self.proposals.remove(self.find(proposal_id))
            self.tick()

    def confirm(self, proposal_id: str, facts: dict[str, Any]) -> None:
        """With `facts` it enters only if they leave no doubt."""
        with self.lock:
            record = self._notice_typing() or self._match()
            proposal = self.find(proposal_id)
            if facts:
                proposal.told(facts, record.match.rules)
            if not (facts and proposal.doubts):
                self._enter(proposal, record)
            self.tick()

    def _match(self) -> Record:
        """The table's match, which is started if there is none."""
        ledger = self.store.ledger
        return ledger.current() or ledger.start("parejas", PRESETS["parejas"], {})[0]

    def _follow(self, chain: ChainChanged) -> None:
        self.chain, earlier = chain, self.chain
        self._between_hands &= len(chain.tiles) <= len(earlier.tiles)
        for proposal in list(self.proposals):
            if not proposal.final and len(chain.tiles) > len(proposal.position.chain):
                self.proposals.remove(proposal)  # the hand went on after all
            elif len(earlier.tiles) < SHORTEST_FINISHED_CHAIN <= len(chain.tiles):
                proposal.superseded = True

    def _propose_pass(self, passed: Passed) -> None:
        if not self._typed.claim(passed.kind, passed.since):
            unsure = [] if passed.sure else [_WAS_IT_A_PASS]
            name, match = f"camera-{secrets.token_hex(8)}", self._match().id
            self._add(
                Proposal(id=name, kind=passed.kind, match=match, doubts=unsure, seat=passed.seat)
            )

    def _propose_hand(self, ended: HandEnded) -> None:
        result, chain = ended.result, chain_name(ended.result.position)
        name = f"camera-{self._run}-{ended.serial}-{len(result.position.chain)}"
        earlier = next((one for one in self.proposals if one.id == name), None)
        settled = name in self._proposed or (
            not ended.watched and chain == self._waiting.last_chain
        )
        self._proposed.add(name)
        self._waiting.last_chain = chain
        if not earlier and (settled or self._typed.claim("hand", ended.last_move_at)):
            return
        record = self._match()
        photo = self.store.album.add_draft(as_jpeg(ended.picture))
        proposal = Proposal(
            id=name,
            kind="hand",
            match=record.id,
            doubts=[doubt.message for doubt in result.doubts]
            + [_ALREADY_OVER] * (not ended.watched),
            hand=result.hand,
            position=result.position,
            evidence=evidence_of(ended, photo),
            final=ended.final,
        )
        if earlier:
            self.proposals[self.proposals.index(earlier)] = proposal
        else:
            self._add(proposal)
        self._use_what_the_match_knows(proposal, record.match)
        if ended.final and photo:
            self.store.album.keep([photo])

    def _use_what_the_match_knows(self, proposal: Proposal, match: Match) -> None:
        needs_opener = any(doubt.code == doubts.NEED_OPENER.code for doubt in proposal.doubts)
        if needs_opener and match.opener and proposal is self.proposals[0]:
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
        del self.proposals[:-MOST_WAITING]

    def _notice_typing(self) -> Record | None:
        """Drop a waiting result when somebody has typed that hand or pass."""
        record = self.store.ledger.current()
        if record is None:
            return None
        new = self._typed.new_in(record)
        for proposal in list(self.proposals):
            if self.store.ledger.knows(record.id, proposal.id):
                self.proposals.remove(proposal)
                new = [one for one in new if one[0] != proposal.kind]
        for kind, hand in new:
            alike = [one for one in self.proposals if one.kind == kind]
            same = [one for one in alike if hand and one.hand and one.hand.same_score_as(hand)]
            if taken := same[:1] or [one for one in alike if not one.superseded][-1:]:
                self.proposals.remove(taken[0])
                continue
            self._typed.note(kind, self._now())
            for proposal in alike:
                proposal.stopped = True
        return record

    def _count_down(self, record: Record | None) -> None:
        first = self.proposals[0] if self.proposals else None
        if not (first and record and self._enters_by_itself(first, record)):
            self._countdown = None
        elif not self._countdown or self._countdown[0] != first.id:
            self._countdown = (first.id, self._now() + COUNTDOWN_SECONDS)
        elif self._now() >= self._countdown[1]:
            self._countdown = None
            try:
                self._enter(first, record)
            except StorageFailure:
                self.store.album.make_room()  # and the countdown starts again
            except Refusal as refusal:
                first.doubts.append(refusal.message)

    def _enters_by_itself(self, proposal: Proposal, record: Record) -> bool:
        held = proposal.doubts or proposal.stopped or self.confirm_each or record.match.winner
        return proposal.match == record.id and not held

    def _enter(self, proposal: Proposal, record: Record) -> None:
        ledger, number = self.store.ledger, len(record.match.hands) + 1

        def entry(now: Record) -> Entry | None:
            if proposal.kind != "hand":
                return referee.pass_bonus(now.match, proposal.kind, proposal.seat)
            if proposal.hand is None or proposal.question:
                raise Conflict(_NO_RESULT)
            return referee.add_hand(now.match, number, proposal.hand, proposal.evidence)

        opener = proposal.position.opener
        if opener and proposal.hand and not (record.match.opener or record.match.winner):
            ledger.write(record.id, lambda now: referee.name_opener(now.match, opener))
        written, _ = ledger.write(record.id, entry, proposal.id)
        self._notice_typing()
        if proposal.evidence:
            self.store.album.keep(
                photo["id"] for photo in proposal.evidence["photos"] if photo["id"]
            )
            self.store.album.trim()
        self.store.backups.take_after(written)
