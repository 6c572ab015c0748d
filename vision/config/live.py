"""The thresholds for turning a camera's frames into observations.

Times are in seconds. Unless a field says otherwise, distances are in tile widths.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Steady:
    """Distances are pixels of a copy of the frame that is 200 to 400 high."""

    block: int = 24  # the side of the squares that each give their own edges
    edges_a_block: int = 9  # enough that arms hide only some, and few for a Pi
    least_slope: float = 0.02  # of the brightness, for each pixel: above grain and compression
    fewest_edges: int = 40  # fewer can agree by chance
    agreement: float = 0.5  # an edge of something still is found this closely
    majority: float = 0.4  # of the edges: a wrong alignment matches fewer
    key_lasts: float = 0.7  # of the edges. Each new key frame adds a little drift
    patience: int = 5  # frames with no majority: an arm passes sooner
    least_shift: float = 0.2  # below this it is noise, and a fixed camera's frames need no warp
    most_shift: float = 0.12  # of the short side: beyond it the camera was aimed anew


@dataclass(frozen=True)
class Gate:
    """Areas are shares of the table, or until it is found of a square on the short side."""

    table_widths: float = 38  # tiles across a table
    fewest_cells: int = 100  # on the short side, which leaves a tile about three cells wide
    change: float = 0.075  # of a cell's brightness: above a codec's noise, below a hand on wood
    above_noise: float = 4  # times the median change, for grainy pictures
    dark: float = 25  # grey levels: keeps noise in the dark from counting as change
    moving_in_the_dark: float = 2  # times `dark`: noise that seems to move holds up a view
    tremble: float = 0.15  # of an edge's height: a shift of a pixel or two blurs no pip
    enough_lit: float = 0.25  # of the cells: fewer say nothing about the exposure
    most_shade: float = 0.55  # a shadow leaves this much of the light. Darker, it is a thing
    relit: float = 2.0  # times the light of the settled cells: then they are brightened to match
    speck: int = 5  # cells: less than half a tile
    small: float = 0.015  # a few tiles, which are read as soon as they are still
    between_views: float = 0.3  # arms and arrivals are still taken from every frame
    between_shuffled_views: float = 1.1  # after a large change, with no chain to follow
    chain_gone: float = 3  # without a table: an arm hides a short chain for less
    thin_changes_wait: float = 1.1  # a tile of the table's colour is still read during a reveal
    large_rests: float = 0.55  # an arm that only pauses is not worth reading
    playing_area: float = 0.33  # of the short side, from the middle, until the table is found
    upheaval: float = 0.06  # more than one arm covers
    longest_commotion: float = 2.0  # a shuffle is read this often, to learn that the chain is gone
    remembered: float = 8.0  # long enough for the median frame to have no arm in it


@dataclass(frozen=True)
class Rereading:
    tiles_to_know_the_width: int = 3  # one or two may be pictures of tiles, or a cloth's pattern
    usual_widths_across: float = 30  # the short side, until the width is known
    without_a_chain: float = 3  # between whole readings: soon enough to date the tiles they find
    new_scene: float = 0.4  # of the picture: reading it whole is then quicker
    again_within: float = 0.4  # of a change: a half's crop reaches that far
    context: float = 1.2  # what the detector needs round a change to see a whole tile
    clear: float = 0.99  # a half read this surely, as it was before, needs no detector
    least_score: float = 0.2  # of a box: fainter ones are fingers, and the second looks find tiles
    matters: float = 0.5  # fainter halves come and go with every finger, and make no tile alone
    explains: float = 1.4  # times a half's width: its side and its shadow change with it
    least_change: float = 0.3  # square widths: a tile that is half hidden changes more
    same_place: float = 0.2  # a slam moves a tile less
    fewest_marks: int = 4  # pixels of pips or a divider: bare cloth and most arms have none
    beyond_colour: float = 0.8  # a box this clear is read, whatever its colour
    a_blank: float = 0.5  # without a chain, a fainter box with no pips is a back
    some_pips: float = 0.3  # the chance that a half has pips, for which its box is read
    between_sweeps: float = 12  # seconds after which changes of other colours are searched too


@dataclass(frozen=True)
class SetColouring:
    """Distances are those of `colour_distance`."""

    alike: float = 0.3  # a tile in an arm's shadow is nearer to its colour
    shared: float = 0.15  # halves this near have one colour
    fewest_halves: int = 4  # of one colour: fewer may be the cloth, read as pips
    new_share: float = 0.3  # of the clear halves: fewer lie in a shadow, or under a hand
    halves_checked: int = 12  # by the reader, before their colour is learnt
    most: int = 3  # colours kept: lying, standing, and in the light before
    sheen: float = 30  # grey levels added to both, as a reflection lightens a dark tile manyfold
    points_in_a_cell: int = 2  # of nine: pips leave more, and one may be grain


@dataclass(frozen=True)
class Spots:
    same_place: float = 0.45  # a slam moves a tile less, and its neighbour lies twice as far
    overlaps: float = 0.6  # two tiles cannot lie with their halves this close
    clear: float = 0.9  # a tile read less surely does not prove that another has gone
    held: float = 0.1  # of a tile: with more of it from an older frame, pips come and go
    tried_for: float = 2  # a tile that is held to an end and taken back is seen for less
    inner_part: float = 0.8  # of a tile: the cells at its rim are half table
    bare_again: float = 0.4  # of the difference between the tile and what was there before


@dataclass(frozen=True)
class Backs:
    resized: float = 0.25  # a log: at a width that differs more, all are looked for again
    context: float = 1.5  # what the detector needs round a tile's centre
    faintest: float = 0.3  # of the detector's scores for a face and a back together
    same_place: float = 0.3  # a box trembles less
    as_clear: float = 0.15  # and so does its score
    same_colour: float = 20  # grey levels


@dataclass(frozen=True)
class Arriving:
    oldest_frames: int = 5  # their median shows what was there before, past an arm
    least_contrast: float = 8  # grey levels: a patch that changed less had the tile all along
    alike: float = 0.4  # of that contrast: shadows and noise differ less
    longest_unread: float = 5  # an earlier date is that of an arm, over cloth that is like the tile
    around: float = 0.25  # the arm is still near one frame before and after
    longest_reach: float = 1.45  # an arm that was there earlier laid another tile
    ray: tuple[float, float] = (1.5, 13)  # from past the tile's own end to near the table's edge
    arm_change: float = 0.1  # of a cell's brightness: an arm's faint shadow changes it less


STEADY, GATE, REREADING, SPOTS, ARRIVING = Steady(), Gate(), Rereading(), Spots(), Arriving()
SET_COLOURS, BACKS = SetColouring(), Backs()
