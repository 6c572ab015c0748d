"""The thresholds for following a game.

Times are in seconds. Unless a field says otherwise, distances are in tile widths, and costs and
gains in natural log odds.
"""

from dataclasses import dataclass


@dataclass
class Steady:
    """Distances are pixels of a copy of the frame that is 200 to 400 high."""

    edge_share: float = 0.02  # of the pixels: enough that arms hide only some, and few for a Pi
    least_slope: float = 0.012  # of the brightness, for each pixel: above a dim picture's grain
    fewest_edges: int = 40  # fewer can agree by chance
    agreement: float = 0.5  # an edge of something still is found this closely
    majority: float = 0.4  # of the edges: a wrong alignment matches fewer
    key_lasts: float = 0.7  # of the edges. Each new key frame adds a little drift
    patience: int = 5  # frames with no majority: an arm passes sooner
    least_shift: float = 0.2  # below this it is noise, and a fixed camera's frames need no warp
    most_shift: float = 0.12  # of the short side: beyond it the camera was aimed anew


@dataclass
class Gate:
    """Areas are shares of a square on the picture's short side."""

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
    thin_changes_wait: float = 1.1  # a tile of the table's colour is still read during a reveal
    large_rests: float = 0.55  # an arm that only pauses is not worth reading
    playing_area: float = 0.33  # of the short side, from the middle: elbows stay outside it
    upheaval: float = 0.06  # more than one arm covers
    longest_commotion: float = 2.0  # a shuffle is read this often, to learn that the chain is gone
    remembered: float = 8.0  # long enough for the median frame to have no arm in it


@dataclass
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


@dataclass
class Spots:
    same_place: float = 0.45  # a slam moves a tile less, and its neighbour lies twice as far
    overlaps: float = 0.6  # two tiles cannot lie with their halves this close
    clear: float = 0.9  # a tile read less surely does not prove that another has gone
    held: float = 0.1  # of a tile: with more of it from an older frame, pips come and go
    inner_part: float = 0.8  # of a tile: the cells at its rim are half table
    bare_again: float = 0.4  # of the difference between the tile and what was there before


@dataclass
class Arriving:
    oldest_frames: int = 5  # their median shows what was there before, past an arm
    least_contrast: float = 8  # grey levels: a patch that changed less had the tile all along
    alike: float = 0.4  # of that contrast: shadows and noise differ less
    longest_unread: float = 5  # an earlier date is that of an arm, over cloth that is like the tile
    around: float = 0.25  # the arm is still near one frame before and after
    longest_reach: float = 1.45  # an arm that was there earlier laid another tile
    ray: tuple[float, float] = (1.5, 13)  # from past the tile's own end to near the table's edge
    arm_change: float = 0.1  # of a cell's brightness: an arm's faint shadow changes it less


@dataclass
class Evidence:
    clearest: float = 8.5  # about one clear half in 5,000 is misread
    trust: float = 0.85  # the reader is overconfident on a video's frames
    shared: float = 0.5  # n looks count as n to this power fewer
    same_reading: float = 0.02  # two looks that agree less saw a finger, or another tile
    most_versions: int = 4  # bounds the memory of a spot that keeps flickering
    lasting: float = 2  # a reading that lasts twice as long is four times as likely
    a_glimpse: float = 0.5  # the time that any reading is credited with
    for_each_pip: float = 0.25  # a finger or a shadow takes pips away, and adds none
    most_worth: float = 8  # even a clear tile may be from another set
    solid: float = 2  # below this a track alone starts nothing
    faintest: float = -5  # two joints could not vouch for a fainter one
    worth_linking: float = 1  # fainter tracks are mostly backs, which all read 0-0
    same_tile: float = 0.1  # the chance of the same pips at which a tile is taken to have moved
    in_two_places: float = 0.25  # a tile in flight is still seen where it lay, for one frame
    most_stays: int = 200  # a hand has 40 tiles, and a chain may be pushed a few times


@dataclass
class Joining:
    tight: float = 6  # a loose tile lands square at an end about once in 400 times
    usual_step: float = 1.15  # between the centres of joined halves
    for_gap: float = 4  # a gap of a whole width is still better than no joint
    for_slip: float = 5  # for each width to the side
    usual_skew: float = 0.12  # radians
    for_skew: float = 8  # for each radian: thrown tiles lie at any angle
    side_by_side: float = 0.45  # the other halves of a true joint are further apart by more
    nearer_half: float = 0.3  # allows for a double, whose halves are equally near
    awkward: float = 5  # nearly cancels a tight joint
    nearby: float = 0  # less the distance: a tile left short of its place
    far: float = -8  # a chain in two parts needs two good joints in each
    holds: float = 2.5  # above this a joint is one that a player made
    room_for_a_tile: tuple[float, float] = (1.9, 3.9)  # from a double across to a tile along
    bridge: float = 4  # as `tight`, for the larger area that such a gap allows
    unseen: float = 5  # a played tile that no view shows
    parted: float = 8  # more than a joint gains, so that a tile taken back leaves the line
    misplay: float = 5.3  # just under a tight joint, so that one is pointed out
    repeat: float = 5  # likewise: a set has each tile once, but sets get mixed


@dataclass
class Seating:
    trust_in_the_aim: float = 0.4  # the centre lies between the chain's and the picture's
    to_a_shoulder: float = 23  # from the centre of a table 90 cm wide
    shoulder_height: float = 8  # of the part of an arm that is in view
    either_arm: float = 0.25  # radians between a player's middle and either arm
    arm_spread: float = 0.25  # radians beyond that, for the elbow and for errors of the plane
    for_a_whole_arm: float = 8  # a ray that is covered all along
    any_arm: float = 0.05  # somebody else reaches across in about one move of 25
    for_each_width: float = 0.6  # thrown tiles land 6 widths out, give or take 3
    any_place: float = 0.015  # a tile slides to another side
    slammed_anywhere: float = 0.3  # against 4 for the player's own side
    squarely: float = 0.4  # radians: a first tile lies this near to along or across, or askew
    before_a_seat: float = 10  # further out, a tile's place says more than the arm


@dataclass
class Playing:
    false_pass: float = 0.003  # a cheat or a slip must not break the count
    false_again: float = 0.1  # whoever overlooked a tile may overlook it at the next turn too
    false_tranque: float = 3  # more, in double six: anybody can see that a tile is still to come
    out_of_order: float = 5.5  # the times of two tiles are rarely the wrong way round
    slammed: float = 1.2  # about one last tile in three is never joined
    slammed_to_block: float = 2  # a tile that only blocks the game is slammed more rarely
    miscounted: float = 9  # that a hand whose arms were all seen is followed wrongly anyway
    abandoned: float = 4.5  # a shuffle in mid-hand is as rare as an end at which nobody shows
    an_arm_seen: float = 0.9  # the gain of the likeliest seat, where it has a majority
    for_each_unseen_arm: float = 0.5  # with none seen, a hand is judged as a photo


@dataclass
class Showing:
    faintest: float = -2  # a loose tile has no joint to vouch for it
    too_early: float = 4  # a tile face up before the last move, and twice that in the middle
    landed: float = 1.5  # a clear tile that was seen to come is no mark on the cloth
    trust_in_the_arm: float = 0.5  # several arms are over the table at a reveal
    usual_misfit: float = 0.2  # the reader's frames are this far from true squares
    for_misfit: float = 25  # a standing tile or a picture of one misfits by twice that
    two_at_once: float = 0.12  # that two tiles which land together are from different sides
    in_two_goes: float = 0.25  # that a player shows tiles at different times
    not_shown: float = 1.5  # a winner's partner often does not show
    partly_shown: float = 3.5  # a tile under another, or too blurred to find
    # The chances of other layouts, against each hand on its own side.
    pairs_heap: float = 0.05
    raked_heap: float = 0.005
    one_heap: float = 0.002
    astray: float = 0.01
    all_mixed: float = 0.002
    winners_heap: float = 0.05  # against the losers': partners mix their tiles once they have lost


@dataclass
class Search:
    """Limits on the work. A `reach` is how far below the best a candidate is still kept."""

    seed_reach: float = 2
    name_reach: float = 9  # past `Evidence.clearest`, so that one clear half may be overruled
    line_reach: float = 10
    line_dip: float = 15  # past `Joining.far`, so that the search crosses one break
    line_beam: int = 24
    line_branches: int = 4
    worth_if_loose: float = 0.8  # the share of its worth that a tile keeps outside the line
    most_lines: int = 4
    most_missing: int = 4  # tiles that are tried at each end, as played and never seen
    history_beam: int = 60
    history_steps: int = 80  # by a quick estimate, before the best are kept
    history_reach: float = 12
    most_left_off: int = 2  # leftovers that may have landed at the ends by chance
    shown_within: float = 2.5  # seconds: any tile this near the last may be a leftover too
    most_loose: int = 34  # all of double nine's, after the shortest hand
    most_names: int = 12
    naming_beam: int = 12
    most_namings: int = 5
    most_alike: int = 16
    most_endings: int = 48
    ending_reach: float = 7


@dataclass
class Voting:
    samples: int = 300  # enough to find a rival with one hundredth of the weight
    negligible: float = 1e-4
    worth_a_thought: float = 0.3  # below this the votes are not counted
    sure: float = 0.98  # a wrong total costs far more than a question
    sure_of_a_move: float = 0.9
    sure_of_the_opening: float = 0.97  # a match may hold it against the player
    opening_tiles: int = 6  # that must have been seen to arrive, for the opening to be sure
    sure_of_a_misplay: float = 0.98  # a misread half looks just like one
    sure_of_a_pass: float = 0.95  # it is worth points
    worth_asking: float = 0.4


@dataclass
class Phases:
    surely_a_hand: int = 4  # tiles in a line: fewer match by chance in a shuffle
    well_joined: float = 0.6  # of a long line's joints, if it was not seen to grow
    central: float = 0.33  # of the short side, from the middle: where a first tile is laid
    crowded: float = 9  # other face-up tiles this near a short line are a shuffle's
    tossed_for: float = 3  # a tile that falls short is slid home sooner
    shortest_hand: float = 10  # until then, tiles that lie face up are still the last hand's
    watched_moves: int = 2
    broken_joints: int = 2  # a tile taken back or nudged breaks no more
    broken_share: float = 0.2  # of the joints: more is a push or a shuffle
    holding_share: float = 0.25  # of the joints: arms and heads leave more in sight
    lost_for: float = 2.5  # an arm passes sooner, and a result is due 5 s into the shuffle
    same_chain: float = 0.7  # of its joints: two hands never share so many
    over: float = 0.8  # an unsure result is not put forward before the shuffle on less
    more_to_show: float = 2.0  # players turn their tiles over within this of each other
    counted_to_show: float = 5.0  # a hand that counts is waited for, before it is deduced
    nothing_to_show: float = 6.0  # after a domino that needs no reveal: most turns are shorter
    before_second_looks: float = 0.4  # tiles are still landing
    between_second_looks: float = 1.5  # they take as long as ten views
    a_frame: float = 0.2
    longest_wait: float = 10  # nothing is decided by a longer silence


STEADY, GATE, REREADING, SPOTS, ARRIVING = Steady(), Gate(), Rereading(), Spots(), Arriving()
EVIDENCE, JOINING, SEATING, PLAYING = Evidence(), Joining(), Seating(), Playing()
SHOWING, SEARCH, VOTING, PHASES = Showing(), Search(), Voting(), Phases()
