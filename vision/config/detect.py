"""The thresholds for finding boxes and halves."""

from dataclasses import dataclass


@dataclass
class Zooming:
    smallest_side: int = 32  # pixels: one tile that fills the frame
    step: float = 1.8  # the detector's range of sizes is a little wider, so no size is passed over
    always_up_to_pixels: int = 700_000  # a look this small costs less than a missed tile
    ample_pixels: int = 6_000_000  # bounds the time that a large photo takes
    least_finest_zoom: float = 0.82  # leaves a tile of 20 px within the detector's range
    most_zoom: float = 1.7  # enlarged further, a tile is too blurred to find
    quick_width: float = 13.5  # pixels: the smallest tile that still gives a hint
    close_width: float = 29.0  # pixels: near the largest that the detector knows
    confident: float = 0.5  # a fainter box says nothing of the tiles' size
    rival: float = 0.85  # of the clearest box's score: a zoom with none as clear saw clutter
    enough_evidence: float = 1.0  # about two clear boxes, as one may be a chance likeness
    second_look_pixels: int = 1_000_000  # keeps a second look quicker than the first
    whole_table_pixels: int = 2_500_000  # a table of 1080p fits, and a room does not
    space_for_a_hand: int = 8  # tile widths: leftovers lie this far from the other tiles


@dataclass
class Windows:
    cells_around: int = 4  # half widths: a pip may be a whole tile from its far end
    least_tile_pixels: int = 12  # pips still show in a tile this wide
    least_contrast: float = 0.15  # of the brightness: above grain, and below a worn pip


@dataclass
class HalfReading:
    """Distances are in tile widths."""

    most_halves: int = 400  # 150 tiles, with space for false halves
    same_half: float = 0.3  # two boxes of one half differ by less
    overlapping: float = 0.68  # two true halves are a whole width apart
    worth_a_second_look: float = 0.03  # a half that is badly framed can read this faintly
    faint_blank: float = 0.03  # a blank half looks much like a back
    clear: float = 0.995  # more views seldom change a half read this surely
    growth_rounds: int = 2  # reaches both halves of a tile that had no box
    well_framed: float = 0.1  # the reader was trained on frames this far off
    other_colour: float = 0.3  # beyond it a neighbour is table, and not worth reading
    unlikely: float = 1e-4  # a floor, so that no chance has an endless cost


@dataclass
class FaceDown:
    clear: float = 0.4  # a box's score as a back
    overlaps: float = 0.65  # tile widths: two tiles cannot lie with their halves this close
    most: int = 100  # the pool and the racks of double nine, and as many marks on a cloth


@dataclass
class Blanks:
    """Scores are a box's, and distances are in tile widths."""

    a_tile: float = 0.3  # as a face or as a back: a 0-0 splits its score between them
    a_face: float = 0.5  # more likely a face than not
    some_back: float = 0.15  # a 0-0 with no divider has at least this
    a_clear_back: float = 0.5  # more likely a back than not
    most_support: float = 0.85  # alone, this leaves a 0-0 less likely than not
    same_place: float = 0.3  # a box and a half of one tile differ by less
    own_space: float = 0.6  # two tiles cannot lie this close
    touching: float = 1.4  # halves that touch, with space for a gap
    nearby: float = 2.4  # within a tile's length
    same_colour: float = 0.12  # two halves of one tile differ by less
    likely: float = 0.4  # a half that may have pips is no back
    clear: float = 0.95  # pips that vouch for the tile's other half
    beyond_doubt: float = 0.997  # a speck on a back never reads as surely
    most_company: int = 1  # a 0-0 may touch one back, and a sleeper touches more
    a_heap: int = 4  # backs together: fewer may be blanks
    asleep_cost: float = 4.0  # log odds: outweighs a speck, and not a clear tile


@dataclass
class Appearance:
    clear: float = 0.98  # only halves as sure as this stand for the set
    well_boxed: float = 0.9  # of the best box's score: a cloth's pattern scores less
    odd_one_in: int = 15  # clear halves, such as one that is nearly all pips
    nearest: int = 4  # perspective changes little over this many halves
    most_cost: float = 4.0  # log odds, for colour and again for shape: a clear tile survives one
    alike_in_colour: tuple[float, float] = (0.2, 0.55)  # from shade on a tile to another material
    alike_in_shape: tuple[float, float] = (0.2, 0.5)  # from a frame's error to a standing tile


@dataclass
class Glare:
    """Levels are of the darkest colour channel, from 0 to 255."""

    white: float = 250  # the sensor is full, and shows no pip
    nearest: int = 6  # halves, of which a lamp's reflection covers few
    # Of the contrast of the set's pips: where the tile is lighter too, and where all are white.
    faded: tuple[float, float] = (0.65, 0.35)
    unfaded: float = 0.85  # of that contrast: a tile that is only well lit keeps more
    nearly_white: float = 243  # in red and green, which a warm lamp fills first
    touching: float = 1.3  # tile widths between halves
    remnant: float = 0.3  # log ratio: what is left of a pip is darker, and a stain is not
    whiter: float = 7  # than the tiles round it, where the sensor is full: noise gives less
    bright: float = 200  # a dimmer sheen leaves a pip showing
    brighter: float = 0.1  # log ratio to the tile's own colour: wear and grain differ less
    cost: float = 1.5  # log odds against a hidden pip: a joint or the set still settles it
    pale: float = 215  # a table this bright turns white with no glare


@dataclass
class Blur:
    contrast: float = 0.3  # of the set's: pale pips, or those in a shadow, keep more
    miscount: int = 2  # pips


@dataclass
class Thumbs:
    """Colours differ by log ratios."""

    clear: float = 0.95  # only halves read as surely stand for the set
    other_colour: float = 0.15  # pale skin on ivory differs by more, and a stain by less
    same_thing: float = 0.2  # a finger's shading and its nail
    for_light: float = 0.12  # of a change in brightness: a hard shadow stays the tile's colour


@dataclass
class Covered:
    """Distances are in tile widths."""

    a_box: float = 0.2  # as a face or as a back: a tile under a thumb scores this little
    a_back: float = 0.6  # its print may have the colour of skin
    like_in_size: float = 0.3  # log ratio: such a box is roughly sized
    a_half: float = 0.9  # the chance that a half in view is one; it may be blank
    own_space: float = 0.6  # two tiles cannot lie this close
    among: float = 2.5  # from a tile that was read: leftovers lie together
    same_colour: float = 0.17  # shade on a tile differs by less
    least_shown: float = 0.1  # of the tile: with less, it is only a hand
    least_hidden: float = 0.18  # of the tile: about a fingertip
    skin_green: tuple[float, float] = (0.3, 0.92)  # against its red, from dark skin to pale
    skin_blue: float = 1.1  # against its green, under a cool lamp
    one_doubt: float = 1.5  # nearer hints are of one tile


@dataclass
class Occluded:
    """Distances are in tile widths."""

    pixels: int = 145  # of a crop: six widths, with a cell on its middle and on each edge
    margin: int = 3  # cells that see too little round them; the rest reach the next tile of a row
    worth_a_look: float = 0.2  # below this, the other way up seldom makes it likely
    likely: float = 0.5  # at 0.35 it asks about clear real photos
    own_space: float = 0.7  # nearer to a half, a place may be on it
    one_doubt: float = Covered.one_doubt


@dataclass
class Rows:
    """Distances are in tile widths."""

    step: float = 1.15  # from one tile to the next, side by side
    own_space: float = 0.8  # nearer to a tile that was read, a point may be on it
    a_back: float = 0.85  # of the detector's score: a blurred face has less
    on_a_back: float = 0.5
    round_it: tuple[float, ...] = (2, 2.7, 3.4)  # where the table's colours are taken
    least_shown: float = 0.2  # of the place: the side of its neighbour takes less
    against_the_table: float = 2  # times the share round it, more: a pattern is uneven
    foreign: float = 0.3  # from every colour of the table: a neighbour's shadow differs less
    filled: float = 0.5  # of a gap, by such colours


BLUR = Blur()
ROWS = Rows()
COVERED = Covered()
OCCLUDED = Occluded()
GLARE = Glare()
THUMBS = Thumbs()
ZOOMING = Zooming()
WINDOWS = Windows()
HALVES = HalfReading()
FACE_DOWN = FaceDown()
BLANKS = Blanks()
APPEARANCE = Appearance()
