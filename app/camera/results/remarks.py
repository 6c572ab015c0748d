"""Where a table plays otherwise than its rules say: the other way round, or with a larger set."""

from tranque.app.match.views.match import Json
from tranque.app.store.ledger import Record
from tranque.scoring.game.seats import Direction
from tranque.vision.live.events import ChainChanged
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

_MOST_NOTED = 20


class Remarks:
    """Each outlasts the shuffle, and goes when a hand is well under way without it."""

    def __init__(self) -> None:
        self._direction: Direction | None = None
        self._highest: int | None = None

    def see(self, chain: ChainChanged) -> None:
        settled = len(chain.tiles) >= SHORTEST_FINISHED_CHAIN
        self._direction = chain.direction or (None if settled else self._direction)
        self._highest = chain.highest or (None if settled else self._highest)

    def view(self, record: Record | None, noted: tuple[str, ...]) -> Json:
        rules = record and record.match.rules
        names = self._names(record)
        turned = rules and rules.direction != self._direction and names["direction"] not in noted
        larger = rules and rules.set < (self._highest or 0) and names["set"] not in noted
        return {
            "direction": self._direction if turned else None,
            "set": self._highest if larger else None,
        }

    def noted(self, remark: str, record: Record | None, before: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*before, self._names(record)[remark])))[-_MOST_NOTED:]

    def _names(self, record: Record | None) -> dict[str, str]:
        """The direction is followed anyway, so it is said once. The set matters in each match."""
        return {"direction": f"direction-{self._direction}", "set": f"set-{record and record.id}"}
