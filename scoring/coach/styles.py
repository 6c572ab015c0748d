"""How the players in a playout choose: a weight for each thing that a player can see."""

from typing import Generic, NamedTuple, TypeVar

UNIT = 16  # the weight that makes a play e times as likely

T = TypeVar("T")


class Style(NamedTuple, Generic[T]):
    """A play's score is the sum of these. It opens one number, and leaves the other end as it is.

    In a batch each is one weight for all playouts, or an array with one for each.
    """

    pips: T  # for each pip of the tile
    double: T
    opens_own: T  # for each tile held of the number that it opens
    opens_last: T  # it is the last held of the number that it opens
    joins_last: T  # it is the last held of the number that it joins
    leaves_own: T  # for each tile held of the other end
    leaves_none: T  # none is held of the other end
    square: T  # both ends come to show one number
    closes_light: T  # it may close the game; counted against a player who holds many pips
    # These count for each of the two ends that the play leaves.
    next_passed: T
    partner_passed: T
    previous_passed: T
    partner_opened: T
    opponent_opened: T
    gone: T  # for each tile of that number on the table


# Found by `python -m benchmarks.coach_style`, in play against itself.
CAREFUL = Style(6, 26, 13, -19, 5, 5, 0, 12, 9, 15, 1, 6, 13, -7, 10)
# The "botagorda", who plays the heaviest tile.
HEAVY = Style(32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

STYLES = (CAREFUL, HEAVY)
SHARES = (0.7, 0.3)  # how common each is taken to be, before a player's moves are seen
WHIMS = 0.15  # the share of real plays that are taken to follow no style


def alone(style: Style[int]) -> Style[int]:
    """For individual play, where the player opposite is one more opponent."""
    return style._replace(
        partner_passed=style.previous_passed, partner_opened=style.opponent_opened
    )
