"""What to call a pair or a player."""

from collections.abc import Mapping

from tranque.scoring.messages import Message, side_name
from tranque.scoring.seats import Side, seats_of

LONGEST_NAME = 40

Names = Mapping[Side, str]


def given_name(side: Side, names: Names) -> str | None:
    """The side's own name, or else its players' if all of them have one."""
    players = [names.get(seat, "") for seat in seats_of(side)]
    return names.get(side) or (" / ".join(players) if all(players) else None)


def name_of(side: Side, names: Names) -> Message:
    name = given_name(side, names)
    return Message(side, name, name) if name else side_name(side)
