"""Start a table's match when tiles are played and none is in play, so that nobody has to tap."""

import contextlib

from tranque.app.camera.results.entering import is_followed
from tranque.app.club.night import Nights
from tranque.app.store.folder import Store
from tranque.app.store.record import ByCamera, Record
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Conflict
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

# Moves that show a new hand. One or two may be the end of a hand that was typed early.
_MOVES_OF_A_NEW_HAND = 3
_MOST_TILES_A_MOVE = 2


class MatchStarter:
    def __init__(self, store: Store, table: int, nights: Nights) -> None:
        self._store, self._table, self._nights = store, table, nights
        self._won: str | None = None  # the match that the rest is counted for
        self._moves, self._table_was_cleared, self._started = 0, False, False

    def last_rules(self) -> tuple[str, Rules]:
        """Of the table's last match, else of the room's, if a camera follows that game."""
        ledger = self._store.ledger
        record = ledger.current(self._table) or ledger.current(None)
        if record and is_followed(record):
            return record.preset, record.match.rules
        return "parejas", PRESETS["parejas"]

    def first(self) -> Record:
        if called := self._of_those_called():
            return called
        ledger = self._store.ledger
        return ledger.start(Origin.CASUAL, *self.last_rules(), {}, self._table, by_camera="first")

    def follow(self, record: Record | None, before: int, now: int) -> Record | None:
        """The next match, if the chain's going from `before` tiles to `now` shows a new hand."""
        if not record:
            return self._first_if_played(before, now)
        if not self._is_over(record):
            return None
        if now < SHORTEST_FINISHED_CHAIN:
            self._started &= before < SHORTEST_FINISHED_CHAIN
            self._table_was_cleared = True
        return self._next(record) if self._is_played(before, now) else None

    def _first_if_played(self, before: int, now: int) -> Record | None:
        """On a club's night a table waits for its call."""
        if self._nights.open():
            return self._of_those_called() if now >= _MOVES_OF_A_NEW_HAND else None
        under_way = self._is_played(before, now) or now >= SHORTEST_FINISHED_CHAIN
        return self.first() if under_way else None

    def _is_played(self, before: int, now: int) -> bool:
        """Whether the chain has grown move by move, which a shuffle's chance matches do not."""
        grew = 0 < now - before <= _MOST_TILES_A_MOVE
        self._moves = self._moves + 1 if grew else 0 if now < before else self._moves
        return self._moves >= _MOVES_OF_A_NEW_HAND

    def for_a_result(self, record: Record) -> Record:
        """The next match, if the result is of a hand that began after this match was won."""
        return (self._is_over(record) and self._table_was_cleared and self._next(record)) or record

    def _is_over(self, record: Record | None) -> bool:
        if not (
            record and (self._is_called() or (record.match.winner and record.origin.allows_rematch))
        ):
            return False
        if self._won != (won := f"{record.id}-{len(record.match.log)}"):
            self._won, self._moves = won, 0
            self._table_was_cleared = self._started = False
        return True

    def _next(self, won: Record | None) -> Record | None:
        """The match of those called, or a rematch. Only once a hand, or Undo would not last."""
        if self._started or not won:
            return None
        ledger = self._store.ledger
        names = {} if ledger.queue_needs(won) else won.match.names  # they play elsewhere now
        record = self._of_those_called("next") or ledger.start(
            Origin.CASUAL, won.preset, won.match.rules, names, self._table, by_camera="next"
        )
        self._started = True
        return record

    def _is_called(self) -> bool:
        tonight = self._nights.open()
        return bool(tonight and self._table in tonight.calls)

    def _of_those_called(self, by_camera: ByCamera | None = None) -> Record | None:
        with contextlib.suppress(Conflict):  # the call has just changed
            if self._is_called():
                return self._nights.seat(self._table, by_camera=by_camera)
        return None
