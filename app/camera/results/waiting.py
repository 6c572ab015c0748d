"""A table's results that wait for the pad, and the file that keeps them over a restart."""

from tranque.app.camera.learning.casebook import Casebook
from tranque.app.camera.results import unseen
from tranque.app.camera.results.entering import (
    add_evidence,
    close_line,
    enter,
)
from tranque.app.camera.results.lock import DeferringLock
from tranque.app.camera.results.proposals import (
    FILE_NAME,
    Proposal,
    Waiting,
    Watched,
)
from tranque.app.camera.views.onlookers import same_chain
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Message, Missing

MOST_WAITING = 50
_RELOAD_SECONDS = 5  # at the latest, as another program may write too

_GONE = Message("not_waiting", "That result is no longer waiting.", "Ese resultado ya se resolvió.")


class WaitingResults:
    """Hold `lock` for every call."""

    def __init__(self, store: Store, table: int) -> None:
        self.store, self._table, self.lock = store, table, DeferringLock()
        self._path = store.folder_of(table) / FILE_NAME
        self._saved = load(Waiting, self._path)
        kept = self._saved.model_copy(deep=True)
        self.proposals, self.last_chain = kept.proposals, kept.last_chain
        self.last_watched = kept.watched  # before this start
        self.casebook = Casebook(store, table, lambda: {one.id for one in list(self.proposals)})
        self._in_play: Proposal | None = None
        self._recent: tuple[object, Record | None] = (None, None)

    def current(self) -> Record | None:
        return self.store.tables.in_play(self._table)

    def recent(self) -> Record | None:
        """As `current`, but its clocks may be old: the same one until something is written."""
        state = (self.store.database.revision, self.store.uptime.now() // _RELOAD_SECONDS)
        if (recent := self._recent)[0] != state:
            recent = self._recent = (state, self.current())
        return recent[1]

    def waiting_for(self, record: Record) -> list[Proposal]:
        """While a tournament is played at the table, its own match keeps its own questions."""
        if record.origin is Origin.JOINED:
            return self.proposals
        return [one for one in self.proposals if one.in_tournament == record.origin.in_tournament]

    def of(self, hand: unseen.FollowedHand) -> list[Proposal]:
        return [one for one in self.proposals if hand.has(one.position.chain)]

    def find(self, proposal_id: str) -> Proposal:
        for proposal in self.proposals:
            if proposal.id == proposal_id:
                return proposal
        raise Missing(_GONE)

    def match_of(self, proposal: Proposal, in_play: Record) -> Record:
        ledger = self.store.ledger
        if proposal.line_in:
            return ledger.get(proposal.line_in)
        set_aside = in_play.origin is Origin.DESK and not proposal.in_tournament
        return (ledger.current(self._table) if set_aside else None) or in_play

    def add(self, proposal: Proposal) -> None:
        self.proposals.append(proposal)
        del self.proposals[:-MOST_WAITING]  # their lines stay open on the pad

    def drop(self, proposal: Proposal) -> None:
        close_line(self.store.ledger, proposal)
        self.proposals.remove(proposal)

    def enter(self, proposal: Proposal, record: Record) -> None:
        written = enter(self.store.ledger, proposal, record)
        self.proposals.remove(proposal)
        self.lock.later(self.store.album.keep, proposal.photos)
        self.lock.later(self.store.album.trim)
        self.lock.later(self.store.backups.take_after, written)

    def add_evidence(self, seen: Proposal, match_id: str, typed: int) -> None:
        if add_evidence(self.store.ledger, seen, match_id, typed):
            self.lock.later(self.store.album.keep, seen.photos)

    def save(self, in_play: Proposal | None, watched: Watched | None) -> None:
        """`in_play` is the line that the hand on the table will need if the server stops now.

        The file is written only when it must be, to spare an SD card. `watched` goes along.
        """
        if not (in_play and self._in_play and _will_do_for(in_play, self._in_play)):
            self._in_play = in_play
        proposals = [*self.proposals, *filter(None, [self._in_play])]
        saved = self._saved
        as_saved = (saved.proposals, saved.last_chain) == (proposals, self.last_chain)
        if not as_saved or (saved.watched and saved.watched.match) != (watched and watched.match):
            self._write(Waiting(proposals=proposals, last_chain=self.last_chain, watched=watched))

    def note_the_time(self, watched: Watched) -> None:
        self._write(self._saved.model_copy(update={"watched": watched}))

    def _write(self, waiting: Waiting) -> None:
        self._saved = waiting.model_copy(deep=True)
        self.lock.later(self._saved.save, self._path)


def _will_do_for(line: Proposal, saved: Proposal) -> bool:
    """Half of a chain is enough to know its hand by."""
    now, then = line.position.chain, saved.position.chain
    same_hand = (line.id, line.match) == (saved.id, saved.match) and same_chain(now, then)
    return same_hand and len(now) < 2 * len(then)
