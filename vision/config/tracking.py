"""The thresholds for following a game from its observations.

Times are in seconds. Unless a field says otherwise, distances are in tile widths, and costs and
gains in natural log odds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Evidence:
    clearest: float = 8.5  # about one clear half in 5,000 is misread
    if_faint: float = 3  # plus its presence: what makes a tile faint takes pips away too
    trust: float = 0.85  # the reader is overconfident on a video's frames
    shared: float = 0.5  # n looks count as n to this power fewer
    same_reading: float = 0.02  # two looks that agree less saw a finger, or another tile
    most_versions: int = 4  # bounds the memory of a spot that keeps flickering
    most_worth: float = 8  # even a clear tile may be from another set
    solid: float = 2  # below this a track alone starts nothing
    faintest: float = -5  # two joints could not vouch for a fainter one
    worth_linking: float = 1  # fainter tracks are mostly backs, which all read 0-0
    same_place: float = 0.45  # a slam moves a tile less
    same_tile: float = 0.1  # the chance of the same pips at which a tile is taken to have moved
    in_two_places: float = 0.25  # a tile in flight is still seen where it lay, for one frame
    at_once: float = 0.9  # seconds: two moves are further apart
    a_row: int = 3  # tiles that come at once: a move may coincide with one other
    a_glimpse: float = 1.6  # a second look corrects a reading sooner
    comes_back: int = 2  # earlier stays at its place: a mark that a glass or a head hides at times
    longest_reveal: float = 20  # a leftover may flicker for this long
    most_stays: int = 200  # a hand has 40 tiles, and a chain may be pushed a few times


@dataclass(frozen=True)
class Locating:
    trust_in_the_opening: float = 0.4  # against the middle of the chain, which may grow one way
    trust_in_the_aim: float = 0.4  # the centre lies between the chain's and the picture's
    aim_within: float = 7  # a camera that points further from the chain was not aimed at it
    right_way_up: float = 0.02  # the change of size, over four widths, that overrules it
    playing: float = 12.5  # from the centre: elbows stay outside it
    reach: float = 32  # to the corners of a table 110 cm wide


@dataclass(frozen=True)
class Posing:
    """Shapes are as in `stretch`."""

    from_the_side: float = 0.12  # a lying tile is flattened from above, or not at all
    off_the_plane: float = 0.45  # the far corners of a wide lens distort a lying tile less
    other_size: float = 0.6  # a log: more than perspective explains
    by_a_seat: float = 9  # from the centre: no rack is nearer
    before: float = 1  # the first move, when the racks are up
    same_rack: float = 3.2  # from one tile to the next, on their sides and with a gap
    nearer: float = 0.1  # to a rack's shape than to a lying tile's


@dataclass(frozen=True)
class Opening:
    """The odds that a line was played, and how much of them it needs to be published."""

    match: float = 1.2  # players sort their racks, so neighbours match one time in three
    mismatch: float = 3
    at_once: float = Evidence.at_once
    together: float = 1
    in_turn: float = 1
    other_arm: float = 1.6
    aside: float = 0.8  # radians between the arms of two players
    across: float = 2.2  # and between those of partners
    in_the_middle: float = -0.5  # so that one tile is enough
    elsewhere: float = 7  # three tiles laid in turn, or seven that were there
    plainly: float = 3  # two tiles laid in turn by different arms, or four that were there
    alone_for: float = 2  # seconds: the next tile of a rack goes up sooner
    close_up: float = 24  # a picture with a shorter long side holds no table, and so no rack
    turned_camera: float = 6  # more, for tiles that seem to stand
    second_part: float = 3  # for tiles that lie apart from a chain
    apart: float = -4  # a joint's gain
    left_behind: float = 5  # between two tiles that were neighbours: a slam parts them less
    from_the_centre: float = 8  # of a known table: where a first tile is laid
    from_the_aim: float = 12  # likewise, until the table is known
    of_the_picture: float = 0.33  # and within this share of its short side
    crowded: float = 9  # other face-up tiles this near a short line are a shuffle's
    well_joined: float = 0.6  # of a long line's joints
    present: float = 4  # a tile's worth: fingers and backs have less
    repeated: float = 0.15  # of a line's tiles: a few may be misread
    most_racks: int = 3  # that are set aside before the chain is found


@dataclass(frozen=True)
class Publishing:
    """What a tile needs to be shown. A wrong name may be a held tile's."""

    read: float = 0.8  # the chance of its pips, or of one half's
    present: float = Opening.present
    read_at_an_end: float = 0.95  # where no neighbour bears out the outer half
    present_at_an_end: float = 5  # a finger on a pip leaves less
    misplayed: float = 5.5  # its worth, if it does not match: one clean look gives 6
    if_it_was_there: float = 2.5  # a joint's gain, for a tile that came before its neighbour
    most_strays: int = 2  # tiles at an end that came out of turn: more were played and misdated


@dataclass(frozen=True)
class Racking:
    lasts: float = 1  # seconds: a tile in the air is seen for less
    misread: float = 0.005  # that a racked tile is another one, or another player's
    phantom: float = 0.03  # that one which is never seen again is not in that hand
    hidden_for: float = 8  # seconds: a hand or a shoulder hides one tile of a rack for less
    vanished: float = 2.5  # about one in twelve of those that are kept is lost from sight
    miscounted: float = 0.3  # tiles that a rack may have beyond those that were read


@dataclass(frozen=True)
class Joining:
    tight: float = 6  # a loose tile lands square at an end about once in 400 times
    without_a_gap: float = 4.5  # a joint's gain, from which no unread double can lie in it
    usual_step: float = 1.15  # between the centres of joined halves
    least_step: float = 0.45  # nearer, they are one half that was paired with both its neighbours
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
    space_for_a_tile: tuple[float, float] = (1.9, 3.9)  # from a double across to a tile along
    bridge: float = 4  # as `tight`, for the larger area that such a gap allows
    unseen: float = 5  # about one played tile in 150 is in no view
    unseen_again: float = 1.5  # the next one at that end
    parted: float = 8  # more than a joint gains, so that a tile taken back leaves the line
    stood_for: int = 3  # tiles that came while it lay: one taken back sees its successor at most
    misplay: float = 5.3  # just under a tight joint, so that one is pointed out
    repeat: float = 5  # likewise: a set has each tile once, but sets get mixed


@dataclass(frozen=True)
class Seating:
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
    same_chairs: float = 3  # as in the last hand: one clear arm says more
    south_empty: float = 5  # that south was set at a chair in which nobody sits
    one_more: float = 8  # that more play than the match has: two stray arms do not show it


@dataclass(frozen=True)
class Pooling:
    nudged: float = 0.6  # fingers that take its neighbour move a tile less
    clear: float = 0.5  # of the detector's score for a back
    as_before: float = 0.6  # of that score: the gap that it leaves in a row has less
    as_clear: float = 0.97  # of that score: with more it is the same tile, in whatever light
    sheen: float = 30  # grey levels added to two colours that are compared
    shaded: float = 0.4  # a log: a tile's brightness changes less
    other_hue: float = 0.2  # likewise, between its red, green and blue
    first_draw: float = 0.7  # seconds from the first tile: no hand reaches the pool sooner
    lasts: float = 1.5  # seconds: a hand that passes for a back is seen for less
    before_a_chair: float = 0.45  # radians to either side, from the centre: a player's own tiles
    beside_a_chair: float = 0.6  # likewise: the end of a long rack, or the edge of the pool
    together: float = 5  # from one tile of the pool to the next
    if_taken: float = 0.2  # added to the score of one that went, as no mark on the cloth does
    pushed: float = 3  # how far a tile may be pushed aside
    pushed_within: float = 3  # seconds from leaving one spot to being seen at the next
    most_views: int = 1000  # bounds the memory of a table on which nobody plays
    turned_up: float = 1.5  # a face this near to a back that was left is of the pool too


@dataclass(frozen=True)
class Drawing:
    """Chances are for each tile."""

    alike: float = 0.8  # of a hand's tiles, that count as independent: draws fill it with few suits
    seen_late: float = 0.5  # seconds after a tile is played, in which its draw may still be noticed
    other_turn: float = 0.04  # that a tile is seen to go in another turn than it was drawn in
    still_there: float = 0.02  # that one was drawn, though it still seems to lie there
    hidden: float = 0.02  # that one was not, though it is never seen again
    again: float = 0.2  # that each further tile is mistaken in the same way
    left: float = 0.05  # that a blocked hand is counted before all have been drawn
    passed_early: float = 0.005  # that a player passes while there are tiles to draw
    misplaced: int = 2  # tiles that are shown on another's side, or are not seen
    most_histories: int = 8  # of one stretch of a line
    most_counts: int = 16  # of one history


@dataclass(frozen=True)
class Playing:
    false_pass: float = 0.003  # a cheat or a slip must not break the count
    false_again: float = 0.1  # whoever overlooked a tile may overlook it at the next turn too
    false_tranque: float = 3  # more, in double six: anybody can see that a tile is still to come
    other_direction: float = 6  # than the last hand's, or the rules': two or three moves tell
    out_of_order: float = 5.5  # the times of two tiles are rarely the wrong way round
    misdated_alone: float = 3  # more, for a tile that seemed to come when no other did
    slammed: float = 1.2  # about one last tile in three is never joined
    slammed_like_a_hand: float = 2  # more, for one that lies where hands are shown
    slammed_to_block: float = 2  # a tile that only blocks the game is slammed more rarely
    miscounted: float = 9  # that a hand whose arms were all seen is followed wrongly anyway
    abandoned: float = 4.5  # a shuffle in mid-hand is as rare as an end at which nobody shows
    an_arm_seen: float = 0.9  # the gain of the likeliest seat, where it has a majority
    a_sign: float = 0.5  # a player's gain, where an arm or a rack points to them
    for_each_unseen_arm: float = 0.5  # with none seen, a hand is judged as a photo


@dataclass(frozen=True)
class Showing:
    faintest: float = -2  # a loose tile has no joint to vouch for it
    too_early: float = 4  # a tile face up before the last move, and twice that in the middle
    too_many: int = 3  # tiles beyond the hands' count: fewer may be strays, or moved and misread
    asleep: float = 9  # for one that came with those, or later: it counts for less than a stray
    landed: float = 1.5  # a clear tile that was seen to come is no mark on the cloth
    clear: float = 5  # a tile with this gain is no stray
    on_its_way: float = 3  # seconds that a tile may lie in the middle before it is joined
    by_an_end: float = 3.5  # between centres: a tile that is joined lies at 2, or a little more
    all_shown: float = 8  # seconds from the first leftover, by which most hands are on the table
    a_heap: float = 6  # across: a leftover that is moved further has been raked in
    raked_too: float = 0.8  # that a tile which is first read in that heap was raked in as well
    trust_in_the_arm: float = 0.5  # several arms are over the table at a reveal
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


@dataclass(frozen=True)
class Search:
    """Limits on the work. A `reach` is how far below the best a candidate is still kept."""

    seed_reach: float = 2
    name_reach: float = 9  # past `Evidence.clearest`, so that one clear half may be overruled
    line_reach: float = 10
    line_dip: float = 15  # past `Joining.far`, so that the search crosses one break
    end_dip: float = 7  # short of it, where only the ends of a known line are searched
    line_beam: int = 24
    line_branches: int = 4
    worth_if_loose: float = 0.8  # the share of its worth that a tile keeps outside the line
    most_lines: int = 4
    most_missing: int = 7  # tiles that are tried at each end, as played and never seen
    most_unseen_ends: int = 6
    history_beam: int = 60
    history_steps: int = 80  # by a quick estimate, before the best are kept
    history_reach: float = 12
    most_left_off: int = 2  # leftovers that may have landed at the ends by chance
    shown_within: float = 2.5  # seconds: any tile this near the last may be a leftover too
    most_loose: int = 34  # all of double nine's, after the shortest hand
    faintest_gain: float = -3  # a tile that was never seen is likelier than a fainter leftover
    most_names: int = 12
    naming_beam: int = 12
    most_namings: int = 5
    most_alike: int = 16
    most_endings: int = 48
    ending_reach: float = 7


@dataclass(frozen=True)
class Voting:
    samples: int = 300  # enough to find a rival with one hundredth of the weight
    negligible: float = 1e-4
    worth_a_thought: float = 0.3  # below this the votes are not counted
    sure: float = 0.98  # a wrong total costs far more than a question
    untried: float = 0.9  # the weight against a result, to this power, is its chance of error
    hidden_among_sleepers: float = 0.8  # that power, if the rest of the set names no hidden hand
    by_the_moves_alone: float = 0.6  # and if nothing else names the holder of a tile that counts
    settled: float = 0.9  # the chance of a result with no hand hidden, that later views must keep
    most_surprise: float = 12  # of a line: more than two rare things
    most_unseen: int = 1  # of its tiles: what hid two may hide more
    if_contradicted: float = 0.8  # the share of such results that are right
    read_alone: float = 4  # the worth of a tile whose reading needs no second witness
    if_faint: float = 0.95  # the share that are right, of results that count a fainter one
    sure_of_a_move: float = 0.9
    sure_of_the_opening: float = 0.97  # a match may hold it against the player
    opening_tiles: int = 6  # that must have been seen to arrive, for the opening to be sure
    sure_of_a_misplay: float = 0.98  # a misread half looks just like one
    sure_of_a_pass: float = 0.95  # it is worth points
    worth_asking: float = 0.4


@dataclass(frozen=True)
class Phases:
    surely_a_hand: int = 4  # tiles in a line: fewer match by chance in a shuffle
    tossed_for: float = 3  # a tile that falls short is slid home sooner
    shortest_hand: float = 10  # until then, tiles that lie face up are still the last hand's
    shortest_play: float = 5  # from the first tile to the last: a shuffle's come sooner
    watched_moves: int = 2
    broken_joints: int = 2  # a tile taken back or nudged breaks no more
    broken_share: float = 0.2  # of the joints: more is a push or a shuffle
    holding_share: float = 0.25  # of the joints: arms and heads leave more in sight
    lost_for: float = 2.5  # an arm passes sooner, and a result is due 5 s into the shuffle
    hidden_for: float = 15  # a player leans over the table for less
    seemed_gone_for: float = 7  # a head over the chain can pass for the bare table this long
    seldom_over: int = 10  # tiles: a shorter chain that goes was most likely pushed
    pushed_for: float = 20  # such a chain is read again within a few moves
    given_up: float = 120  # a chain that is hidden for this long is not coming back
    plays_on: int = 2  # tiles that reopen a hand: one may be a leftover that fits
    to_know_the_direction: int = 8  # tiles
    of_a_larger_set: int = 3  # tiles: fewer may be misread
    of_a_smaller_set: int = 10  # tiles with no half above six: double nine has no such chain
    same_chain: float = 0.7  # of its joints: two hands never share so many
    of_the_same_hand: int = 7  # joints, from which a chain may be a part of the earlier one
    unmoved: int = 2  # tiles of a line that lie as in the earlier hand: a shuffle moves them all
    over: float = 0.8  # an unsure result is not put forward before the shuffle on less
    over_with_a_guess: float = 0.99  # likewise, for one that names tiles which nobody showed
    more_to_show: float = 2.0  # players turn their tiles over within this of each other
    counted_to_show: float = 5.0  # a hand that counts is waited for, before it is deduced
    nothing_to_show: float = 6.0  # after a domino that needs no reveal: most turns are shorter
    before_second_looks: float = 0.4  # tiles are still landing
    between_second_looks: float = 1.5  # they take as long as ten views
    a_frame: float = 0.2
    longest_wait: float = 10  # nothing is decided by a longer silence


@dataclass(frozen=True, eq=False)
class Tracking:
    """All that a `GameTracker` is tuned by."""

    evidence: Evidence = Evidence()
    locating: Locating = Locating()
    posing: Posing = Posing()
    opening: Opening = Opening()
    publishing: Publishing = Publishing()
    racking: Racking = Racking()
    joining: Joining = Joining()
    seating: Seating = Seating()
    playing: Playing = Playing()
    pooling: Pooling = Pooling()
    drawing: Drawing = Drawing()
    showing: Showing = Showing()
    search: Search = Search()
    voting: Voting = Voting()
    phases: Phases = Phases()


TRACKING = Tracking()
