"""Which hands and passes people have entered themselves, and when."""

from tranque.app.store.record import Record
from tranque.scoring.match.events import Entry, HandPlayed, PassBonus
from tranque.scoring.match.lineup import CAMERA

_SLACK_SECONDS = 2.0  # by which the camera sees a move late, as the arm hides it
_REMEMBERED = 20


class TypedEntries:
    def __init__(self) -> None:
        self._match, self._revision = "", 0
        self._unclaimed: list[tuple[str, float]] = []
        self.last_hand: tuple[float, str, int] | None = None  # when, its match and its entry

    def new_in(self, record: Record) -> list[tuple[str, Entry]]:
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

    def note(self, kind: str, time: float) -> None:
        self._unclaimed = [*self._unclaimed[-_REMEMBERED:], (kind, time)]

    def latest_hand(self, since: float) -> tuple[str, int] | None:
        last = self.last_hand
        return last[1:] if last and last[0] > since - _SLACK_SECONDS else None

    def claim(self, kind: str, since: float) -> bool:
        """Whether one was typed after this time. Each entry can be claimed once."""
        for entry in self._unclaimed:
            if entry[0] == kind and entry[1] > since - _SLACK_SECONDS:
                self._unclaimed.remove(entry)
                return True
        return False
