"""The thresholds for making tiles and a chain of halves. Costs and gains are in log odds."""

from dataclasses import dataclass


@dataclass
class Coupling:
    """Distances are in tile widths."""

    farthest_from_place: float = 0.42  # further off, a partner is nearer to another place
    placement_error: float = 0.13  # the spread of a true partner's place
    existence_weight: float = 0.8  # two halves share their light, so each counts for less
    side_weight: float = 0.8  # likewise
    box_weight: float = 1.2  # a box sees the whole tile, which a half's crop does not
    blank_cost: float = 3.0  # a set has one 0-0, and a table has many blank things


@dataclass
class Dividers:
    tiles_compared: int = 8  # their median passes over glare on a few
    clear_tile: float = 8.0  # only tiles as sure as this stand for the set
    clear_blank: float = 6.0  # glare can hide the divider of a 0-0 that is this sure
    plain_to_see: float = 0.25  # log contrast: below it the set has no divider to miss
    missing: tuple[float, float] = (0.15, 0.4)  # of the set's contrast: from none to a worn line
    most_cost: float = 22.0  # more than the game can call for


@dataclass
class Chaining:
    """Distances are between the centres of halves, in tile widths."""

    widest_step: float = 2.0  # 1 when they touch: a wider gap has space for a tile
    widest_slip: float = 0.8  # sideways: 0.5 at a double that lies across
    touching: float = 1.3  # tiles in a heap or a row lie this close
    as_near: float = 0.15  # allows for the error of two frames
    least_agreement: float = -4.5  # log probability: one unclear half does not break a joint
    tight_joint_cost: float = 0.25  # only a joint this neat can be a misplay
    most_misplays: int = 3  # with more, it is a row of tiles and no chain
    most_steps: int = 30_000  # bounds the search in a heap


@dataclass
class Counting:
    joint_gain: float = 3.0  # settles an unclear half, and loses to a clear one
    clear_margin: float = 6.0  # pips that lose by more are not weighed at all
    misread: float = 1.0  # the reader preferred pips that the table rules out by this much
    misread_again: float = 3.0  # leaves the tile in doubt, and its pips as they are


@dataclass
class Priors:
    called_for_gain: float = 14.0  # lifts a 0-0 that looks just like a back
    repeat_cost: float = 3.0  # loose tiles may come from two sets
    repeat_cost_after_a_hand: float = 7.0  # a hand was played out with them, so they are one set
    excess_cost: float = 8.5  # only a very clear tile stays, beyond those that were dealt
    last_tiles_gain: float = 3.0  # for each of the last two that make the table whole
    rival_reach: float = 10.0  # no prior makes up for a lighter pairing
    shortfall_forgiven: float = 0.4  # not all of it, so that the likelier of two blanks wins
    nearly_all: int = 2  # tiles more or fewer than were dealt: a reading errs by no more


@dataclass
class Endgame:
    not_over_cost: float = 7.0  # tiles are seldom shown while one can be played
    second_out_cost: float = 6.0  # it takes a whole hand that is hidden or missed
    unseated_cost: float = 3.0  # tiles do get pushed between two seats


@dataclass
class Decoding:
    sure_margin: float = 2.5  # where benchmarks.doubt trades questions for errors
    overconfidence: float = 1.0  # of a raw margin, as measured by benchmarks/doubt.py
    faint: float = 4.0  # a tile this weak may be standing in for a 0-0
    most_rivals: int = 10  # in each round, for speed
    most_blanks: int = 4  # likewise
    most_rounds: int = 4  # each mends one fault, and a readable table has few


COUPLING = Coupling()
DIVIDERS = Dividers()
CHAINING = Chaining()
COUNTING = Counting()
PRIORS = Priors()
ENDGAME = Endgame()
DECODING = Decoding()
