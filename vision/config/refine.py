"""The thresholds for second looks, and for what a picture says of the table."""

from dataclasses import dataclass

Curve = tuple[tuple[float, ...], tuple[float, ...]]  # values, and the log odds at each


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
    """Odds are log odds of not lying. Shear and size are log ratios to a square on the table."""

    played: float = -8.0  # for a tile in the middle of a long line
    surely_played: int = 8  # tiles in a line: more than a hand of double six
    end: int = 3  # tiles at each end of such a line that are still looked at
    by_chance: int = 3  # tiles in a line, as a sorted rack has
    each_joint: float = 1.5  # for each tile beyond those
    neighbours: float = 1.6  # tile widths between halves, in a row with gaps
    parallel: float = 0.16  # the frames of two tiles in one row differ by less
    shared: float = 0.7  # of a tile's odds are its row's; one tile may have fallen over
    well_framed: float = 2.0  # log odds of being a tile: a fainter one may be framed wrongly
    foreshortened: float = 6.0  # log odds for each log ratio of a tile's width to its height
    looks_flat: float = -1.0  # only such tiles define the plane
    as_flat: float = 2.0  # as the flattest
    enough: int = 5  # tiles, to know the plane
    slack: float = 0.1  # of misfit, for each that is lacking: perspective is then unknown
    fits: float = 0.22  # the reader's frames of lying tiles are no further off
    # A rack that faces the camera at 45 degrees fits as well as a lying tile, so a fit says little.
    by_shear: Curve = ((0.1, 0.22, 0.4, 0.7), (-1, 0, 5.5, 12))
    by_size: Curve = ((0.1, 0.25, 0.5), (-1, 0, 10))
    oblique: float = 0.55  # radians from overhead
    fits_from_above: float = -6.0  # from there a standing face is a sliver
    fits_and_joins: float = -3.0  # a rack seldom matches a lying chain, and fits its plane too
    flattest: float = -5.5  # the most that a tile's edges say
    by_contrast: Curve = ((3, 5.5), (0, 2.5))  # with the lying tiles' looks
    left_out: float = 1.0  # losing a tile that was played costs more than listing one that stands
    in_doubt: tuple[float, float] = (-1.3, 2.5)  # a photo asks about a tile between these
    own_space: float = 0.7  # tile widths: no other tile's half lies this near
    in_front: float = 0.42  # tile widths from a half's middle: a corner this near covers part of it


@dataclass
class Tops:
    """Distances are in tile widths from a face's edge, and colours differ by log ratios."""

    strips: tuple[float, ...] = (0.07, 0.13, 0.2)  # a tile's thickness, foreshortened
    beyond: float = 0.6  # past the thickest tile
    on_a_tile: float = 0.55  # from a half's middle: the strip is a neighbour's face
    facing: tuple[float, float] = (0.35, 0.7)  # sines: an edge that looks up or down the picture
    same_hue: tuple[float, float] = (0.1, 0.25)  # from shade on a tile to another material
    hue_with_light: float = 0.2  # a strong colour pales as it is lit
    even: tuple[float, float] = (0.08, 0.2)  # along a strip: from a tile's side to a cloth
    distinct: tuple[float, float] = (0.04, 0.14)  # from the table's own grain to an edge
    brighter: tuple[float, float] = (0.03, 0.16)  # the two ends of a lying tile differ less
    for_a_shade: float = 0.25  # a black tile's top is as grey as its shadow
    by_lean: Curve = ((0.5, 0.9), (0, 4))  # radians, and what they cost
    prior: float = -3.0  # log odds: most tiles lie
    for_a_lit_top: float = 5.5  # nothing brighter borders a lying face
    for_thickness: float = 2.5  # a back or a shadow beside a lying tile also looks like it


FAULTS = Faults()
SQUARING = Squaring()
SILHOUETTES = Silhouettes()
PIP_COLOUR = PipColour()
LEVELLING = Levelling()
STRAYS = Strays()
HANDS = Hands()
LYING = Lying()
TOPS = Tops()
