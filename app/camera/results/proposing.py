"""Make one proposal of each hand and paid pass, however often the camera tells of it."""

import contextlib
import secrets
from collections.abc import Callable

from tranque.app.camera.results import reseating, unseen
from tranque.app.camera.results.held_tiles import is_lost
from tranque.app.camera.results.match_starter import MatchStarter
from tranque.app.camera.results.proposals import (
    ALREADY_OVER,
    Proposal,
    chain_name,
    evidence_of,
)
from tranque.app.camera.results.typed import TypedEntries
from tranque.app.camera.results.waiting import WaitingResults
from tranque.app.camera.view_watch import NewView
from tranque.app.camera.views.onlookers import same_chain
from tranque.app.store.record import Record
from tranque.scoring.game import doubts
from tranque.scoring.game.position import Position
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Message, Missing
from tranque.vision.live.events import ChainChanged, HandEnded, Passed
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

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


class Proposer:
    def __init__(
        self,
        results: WaitingResults,
        hands: unseen.FollowedHands,
        typed: TypedEntries,
        starter: MatchStarter,
        now: Callable[[], float],
    ) -> None:
        self._results, self._hands, self._typed = results, hands, typed
        self._starter, self._now = starter, now
        self._proposed: set[str] = set()
        self.start_over()

    def start_over(self) -> None:
        """The camera counts its hands from 1 again."""
        self.chain, self._run = ChainChanged(0, ()), secrets.token_hex(4)
        self.new_view: NewView | None = None

    def match(self) -> Record:
        """The table's match, which is started if there is none."""
        return self._results.current() or self._starter.first()

    def give_up(self, hand: unseen.FollowedHand | None) -> None:
        """Open a line for a hand that was interrupted, as the tracker may never tell of it."""
        if hand and hand.interrupted and hand.is_owed and hand.line:
            hand.told = hand.asked = True
            self._results.add(hand.line)

    def follow(self, chain: ChainChanged) -> None:
        self.chain, earlier = chain, self.chain
        self._starter.follow(self._results.current(), len(earlier.tiles), len(chain.tiles))
        for proposal in list(self._results.proposals):
            if len(chain.tiles) > len(proposal.position.chain) and _went_on(proposal, chain):
                self._take_back(proposal)
            elif len(earlier.tiles) < SHORTEST_FINISHED_CHAIN <= len(chain.tiles):
                proposal.superseded = True
        self._follow_the_hand(chain)

    def _follow_the_hand(self, chain: ChainChanged) -> None:
        before, record = self._hands.latest, self._results.current()
        if not (hand := self._hands.see(chain, record)):
            return
        if hand is not before:
            self.give_up(before)
            for proposal in filter(unseen.is_unseen, self._results.proposals):
                proposal.superseded |= bool(proposal.position.chain)
            # A finished table may still lie there after a restart.
            hand.told = chain_name(Position(chain=list(chain.tiles))) == self._results.last_chain
        hand.seen_at = self._now()
        hand.line = unseen.line_for(hand, record) if record and not record.is_over else None

    def _match_changed(self, hand: unseen.FollowedHand | None, record: Record) -> list[Message]:
        """A doubt, unless people only started their match late, after one with no claim to it."""
        if not hand or hand.match == record.id:
            return []
        claimed = False
        with contextlib.suppress(Missing):
            first = self._results.store.ledger.get(hand.match or "")
            claimed = first.has_begun and not first.is_over
        return [_OTHER_MATCH] if claimed or record.origin is not Origin.CASUAL else []

    def _take_back(self, proposal: Proposal) -> None:
        if hand := self._hands.with_chain(proposal.position.chain):
            hand.told = hand.asked = False
            hand.name = unseen.new_name()  # the ledger takes each name once
        self._results.drop(proposal)
        self._proposed.discard(proposal.id)
        self._results.lock.later(self._results.casebook.forget, proposal.id)

    def _is_of_a_new_view(self, since: float) -> bool:
        return bool(self.new_view and since >= self.new_view.since)

    def propose_pass(self, passed: Passed) -> None:
        if not self._typed.claim(passed.kind, passed.since):
            sure = passed.sure and passed.since > self._hands.unseen_until
            unsure = [] if sure else [_WAS_IT_A_PASS]
            record = self._starter.for_a_result(self.match())
            unsure += self._match_changed(self._hands.with_chain(self.chain.tiles), record)
            self._results.add(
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

    def propose_hand(self, ended: HandEnded, photo: str | None) -> None:
        result, chain = ended.result, chain_name(ended.result.position)
        lost, of_the_hand = is_lost(ended), f"camera-{self._run}-{ended.serial}-"
        # A lost hand may be found again, and its result must not pass for the same one told twice.
        plain = f"{of_the_hand}{len(result.position.chain)}"
        name = f"{plain}-lost" if lost and ended.final else plain
        for other in [one for one in self._results.proposals if one.id.startswith(of_the_hand)]:
            if other.id != name and (other.lost or not other.final):
                self._take_back(other)
        earlier = next((one for one in self._results.proposals if one.id == name), None)
        settled = not self._proposed.isdisjoint((plain, f"{plain}-lost")) or (
            not ended.watched and chain == self._results.last_chain
        )
        if hand := self._hands.with_chain(result.position.chain):
            settled = self._is_settled(hand, name, ended) or settled
            hand.told, hand.asked = True, lost and ended.final
        self._proposed.add(name)
        self._results.last_chain = chain
        if not earlier and (settled or self._typed.claim("hand", ended.last_move_at)):
            self._add_to_the_typed(name, ended, photo)
            return
        record = self.match()
        record = self._starter.for_a_result(record) if ended.watched and not earlier else record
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
            evidence=evidence_of(ended, photo) if may_be_shown(ended) else None,
            final=ended.final,
            made=earlier.made if earlier else record.elapsed,
            age=earlier.age if earlier else record.age,
            line_in=earlier.line_in if earlier else None,
            of_a_new_view=self._is_of_a_new_view(ended.last_move_at),
        )
        if earlier:
            reseating.told_again(earlier, proposal)
            self._results.proposals[self._results.proposals.index(earlier)] = proposal
        else:
            self._results.add(proposal)
        self._use_what_the_match_knows(proposal, record.match)
        if ended.final:
            self._results.lock.later(
                self._results.casebook.add, name, ended, record, photo, asked=bool(proposal.doubts)
            )
            self._results.lock.later(self._results.store.album.keep, [photo] if photo else [])

    def _is_settled(self, hand: unseen.FollowedHand, name: str, ended: HandEnded) -> bool:
        """Whether people have this hand already. Otherwise a result takes the place of its line."""
        if not hand.interrupted:
            return False
        if hand.typed or (hand.asked and is_lost(ended)):
            return True
        for other in [one for one in self._results.of(hand) if one.lost and one.id != name]:
            self._take_back(other)
        return False

    def _add_to_the_typed(self, name: str, ended: HandEnded, photo: str | None) -> None:
        typed = self._typed.latest_hand(since=ended.last_move_at)
        if typed and ended.final:
            record = self._results.store.ledger.get(typed[0])
            self._results.lock.later(
                self._results.casebook.add,
                name,
                ended,
                record,
                None,
                not ended.result.sure,
                typed[1],
            )
        if typed and ended.final and ended.moves:
            seen = Proposal(id="", kind="hand", match=typed[0], hand=ended.result.hand)
            seen.evidence = evidence_of(ended, photo)
            self._results.add_evidence(seen, *typed)

    def _use_what_the_match_knows(self, proposal: Proposal, match: Match) -> None:
        needs_opener = any(doubt.code == doubts.NEED_OPENER.code for doubt in proposal.doubts)
        is_next = all(one is proposal or one.line_in for one in self._results.proposals)
        if needs_opener and match.opener and is_next:
            proposal.told({"opener": match.opener}, match.rules)
        hand = proposal.hand
        if (
            hand
            and hand.ending == "domino"
            and hand.winner in {match.rules.side_of(seat) for seat in match.touched}
        ):
            proposal.doubts.append(_TOUCHED)


def may_be_shown(ended: HandEnded) -> bool:
    """A hand that is lost and not yet over may still be in play."""
    return ended.final or not is_lost(ended)


def _went_on(proposal: Proposal, longer: ChainChanged) -> bool:
    """Whether a longer chain shows that the proposal's hand was not over."""
    found_again = proposal.lost and same_chain(longer.tiles, proposal.position.chain)
    return found_again or not proposal.final
