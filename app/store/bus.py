"""Tell subscribers what has changed."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Change(NamedTuple):
    """A `match` or a `camera` is of one `table`."""

    what: Literal["match", "camera", "night", "tournament", "health", "everything"]
    table: int | None = None


NIGHT, TOURNAMENT, EVERYTHING = Change("night"), Change("tournament"), Change("everything")
HEALTH = Change("health")  # of any camera


class Bus:
    """Subscribers run on the publisher's thread, which may hold locks, so they must not wait."""

    def __init__(self) -> None:
        self._subscribers: list[Callable[[Change], None]] = []

    def subscribe(self, subscriber: Callable[[Change], None]) -> Callable[[], None]:
        """Gives the function that unsubscribes."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def publish(self, change: Change) -> None:
        for subscriber in list(self._subscribers):
            subscriber(change)
