"""Under `streak`, a hand can send every side back to 0 instead of scoring."""

from collections.abc import Collection

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side


def breakers(on_the_board: Collection[Side], rules: Rules) -> tuple[Side, ...]:
    """The sides whose win would send all back to 0, as every other side is on the board."""
    off = [side for side in rules.all_sides if side not in on_the_board]
    if not rules.streak or len(off) > 1:
        return ()
    return tuple(off or rules.all_sides)
