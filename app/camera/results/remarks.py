"""Where a table plays otherwise than its rules say: the other way round, or with a larger set."""

from tranque.app.schemas import Schema
from tranque.app.store.record import Record
from tranque.scoring.game.seats import Direction
from tranque.vision.live.events import ChainChanged
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

_MOST_NOTED = 20


class RemarksView(Schema):
    """The direction and the set that are played, where the rules say otherwise."""

    direction: Direction | None
    set: int | None


class Remarks:
    """Each outlasts the shuffle, and goes when a hand is well under way without it."""

    def __init__(self) -> None:
        self._direction: Direction | None = None
        self._highest: int | None = None

    def see(self, chain: ChainChanged) -> None:
        settled = len(chain.tiles) >= SHORTEST_FINISHED_CHAIN
        self._direction = chain.direction or (None if settled else self._direction)
        self._highest = chain.highest or (None if settled else self._highest)

    def view(self, record: Record | None, noted: tuple[str, ...]) -> RemarksView:
        rules = record and record.match.rules
        names = self._names(record)
        turned = rules and rules.direction != self._direction and names["direction"] not in noted
        larger = rules and rules.set < (self._highest or 0) and names["set"] not in noted
        return RemarksView(
            direction=self._direction if turned else None, set=self._highest if larger else None
        )

    def noted(self, remark: str, record: Record | None, before: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*before, self._names(record)[remark])))[-_MOST_NOTED:]

    def _names(self, record: Record | None) -> dict[str, str]:
        """The names that remarks are dismissed under: the direction once, the set in each match."""
        return {"direction": f"direction-{self._direction}", "set": f"set-{record and record.id}"}
