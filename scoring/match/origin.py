"""How a match came to be started, and what follows from that."""

from enum import StrEnum


class Origin(StrEnum):
    """The values are part of the stored format."""

    CASUAL = "casual"
    CALL = "call"  # of a night's queue
    DESK = "desk"  # a fixture of this server's tournament
    JOINED = "joined"  # this table's copy of a fixture at another server's desk
    IMPORT = "import"

    @property
    def in_tournament(self) -> bool:
        return self in (Origin.DESK, Origin.JOINED)

    @property
    def allows_rematch(self) -> bool:
        return not self.in_tournament

    @property
    def judged_here(self) -> bool:
        """Whether whoever holds this server's key is the match's judge."""
        return self is Origin.DESK

    @property
    def takes_late_lines(self) -> bool:
        """Whether a line that comes after the end stays here. Otherwise it may be the rematch's."""
        return self.in_tournament
