"""The thresholds for second looks, and for what a picture says of the table."""

from dataclasses import dataclass


@dataclass
class Faults:
    enough_to_know_the_set: int = 2  # tiles: one may be framed wrongly
    a_clear_box: float = 0.8  # a box this clear that no tile uses needs explaining
    most_missing: int = 6  # with more missing, hands are hidden and no look finds them
    a_stand_in: float = 0.7  # a tile less sure may only be making up the count
    beyond_doubt: float = 0.95  # what it takes to overrule the detector's "back"
    none_wanting: float = 0.25  # of a fault, for a stray mark on a whole table
    surprise_of_a_fault: float = 3.0  # log odds, as for tiles between two seats


@dataclass
class Squaring:
    worth_a_look: float = 0.12  # a tile whose edge hardly shows scores this little
    own_space: float = 0.7  # tile widths: no two tiles lie this close
    most_boxes: int = 12  # for speed on a patterned cloth
    nearest: int = 6  # halves: perspective changes little over them
    rounds: int = 3  # a frame settles in as many
    roughly: float = 0.45  # log ratio of sizes: such a box is badly sized


@dataclass
class Silhouettes:
    most_pixels: int = 400_000  # for speed: a room is not searched
    likenesses: tuple[float, float] = (0.12, 0.3)  # one reaches out of a like cloth, one into shade
    degrees_apart: int = 12  # a tile's end is then under a pixel off
    stands_out: float = 0.4  # a cloth's own patches stand out less
    most_shapes: int = 6  # as many as may be missing
    most_score: float = 0.65  # so that a tile for which only its shape speaks is asked about
    any_count: float = 0.15  # the chance that the reader, which saw no tile, counted at random


@dataclass
class PipColour:
    least_halves: int = 8  # fewer may share a colour by chance
    painted_share: float = 0.06  # of a half with three pips or more
    same_paint: float = 0.9  # cosine: shade changes a colour less
    one_paint: float = 0.75  # of the halves: glints spoil the rest
    trust: float = 2 / 3  # in the new count: it leads, and only the game makes it sure


@dataclass
class Levelling:
    level_prior: float = 0.02  # keeps a few tiles in a row from implying a steep table


@dataclass
class Strays:
    """Distances are in tile widths."""

    smallest_width: int = 14  # pixels: below it pips run together
    clearly_pips: float = 0.95  # fainter marks are mostly cloth
    own_space: float = 0.85  # nearer to a tile, a stray half is part of it
    neighbour: float = 1.3  # two stray halves this near make one doubt


@dataclass
class Hands:
    """Distances are between the nearest halves, in tile widths."""

    looks_like_play: int = 4  # tiles in a line: leftovers seldom make as many
    same_group: float = 2.3  # one player's tiles lie within a tile's length
    against_the_chain: float = 1.45  # as near as a loose joint
    a_missed_tile_away: float = 3.8  # a tile's length, and two loose joints
    seat_spread: float = 17.0  # degrees: how far from their seat people show their tiles
    between_seats: float = 35.0  # degrees: twice that
    centre_spread: float = 0.2  # of the way to the hands: the table's centre is not seen
    sure_of_seat: float = 0.9  # a wrong seat may change the winner


@dataclass
class Lying:
    """A misfit is the log of the worst stretch from a unit square on the table."""

    clear: float = 0.9  # a tile read less surely may be framed wrongly
    fewest_for_a_plane: int = 4  # fewer fit almost any plane
    suspect: float = 0.2  # the reader's frames of lying tiles misfit by less
    off_the_plane: float = 0.45  # half as large again, which no error of a frame gives
    lean: float = 0.45  # a tile on its end leans less than 25 degrees in an upright picture
    top: float = 0.3  # of a tile's width: its thickness, foreshortened
    dimmer: float = 0.18  # log brightness: the two ends of a lying tile differ less
    lying_rank: float = 0.75  # by brightness: above tiles that stand, below those with a sheen
    own_space: float = 0.7  # tile widths: no other tile's half lies this near


FAULTS = Faults()
SQUARING = Squaring()
SILHOUETTES = Silhouettes()
PIP_COLOUR = PipColour()
LEVELLING = Levelling()
STRAYS = Strays()
HANDS = Hands()
LYING = Lying()
