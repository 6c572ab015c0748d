"""The states that a hand goes through, and when its outcome is told."""

from enum import Enum
from math import inf
from typing import NamedTuple

from tranque.vision.config.tracking import Phases
from tranque.vision.live.inference.outcome import HandOutcome


class Phase(Enum):
    """A hand goes through these in order. From the last two it goes back if its chain does."""

    DEALING = "dealing"  # up to a few tiles, which may only have turned up by chance
    PLAYING = "playing"
    SHOWING = "showing"
    HIDDEN = "hidden"  # the chain is out of sight, but nothing says that it has gone
    SHUFFLING = "shuffling"


class Condition(NamedTuple):
    """Of a chain's `joints`, those that are in sight and hold, and those that have broken."""

    joints: int
    holding: int
    broken: int


class Lifecycle:
    """Once the hand is `closed` its result, or its loss, has been told for good."""

    def __init__(self, config: Phases) -> None:
        self._config = config
        self.phase, self.closed = Phase.DEALING, False
        self.changed_at = -inf  # when a tile was last played or shown
        self.disturbed_at = inf  # since when the chain has not been in one piece
        self._on_the_table: object = (0, None)

    @property
    def disturbed(self) -> bool:
        return self.disturbed_at < inf

    @property
    def lost(self) -> bool:
        return self.phase in (Phase.HIDDEN, Phase.SHUFFLING)

    def followed(self, tiles: int, outcome: HandOutcome | None, time: float) -> None:
        """The chain has this many tiles now."""
        on_the_table = (tiles, set(outcome.shown.values()) if outcome else None)
        if on_the_table != self._on_the_table:
            self._on_the_table, self.changed_at = on_the_table, time
        if outcome and outcome.shown:
            self.phase = Phase.SHOWING
        else:
            self.phase = Phase.PLAYING if tiles >= self._config.surely_a_hand else Phase.DEALING

    def check(self, chain: Condition, outcome: HandOutcome | None, time: float) -> bool:
        """Moves on by the chain's condition, and says whether it can be followed."""
        config, showing = self._config, bool(outcome and outcome.shown)
        if chain.holding < config.holding_share * chain.joints:
            if not self.lost:
                self.disturbed_at = time
            over = bool(outcome and outcome.shown and outcome.over > config.over)
            gone = over or chain.broken > config.broken_joints or self.phase is Phase.SHUFFLING
            self.phase = Phase.SHUFFLING if gone else Phase.HIDDEN
            return False
        self.phase = Phase.SHOWING if showing else Phase.PLAYING
        allowed = 0 if showing else config.broken_share * (chain.joints + 1)
        if chain.broken <= max(config.broken_joints, allowed):
            self.disturbed_at = inf
            return True
        self.disturbed_at = min(self.disturbed_at, time)
        # A chain that stays partly broken in mid-hand was laid out anew.
        return not showing and time - self.disturbed_at > config.lost_for

    def is_past(self, time: float) -> bool:
        """Whether the table is to be watched for the next hand."""
        waits = {Phase.SHUFFLING: self._config.lost_for, Phase.HIDDEN: self._config.hidden_for}
        return time - self.disturbed_at >= waits.get(self.phase, inf)

    def is_given_up(self, time: float) -> bool:
        """Whether its chain is no longer waited for."""
        config = self._config
        waits = config.seemed_gone_for if self.phase is Phase.SHUFFLING else config.given_up
        return time - self.disturbed_at > waits

    def is_due(self, outcome: HandOutcome, time: float) -> bool:
        """Whether to tell the outcome before the shuffle."""
        config, quiet = self._config, time - self.changed_at
        if self.closed or self.lost:
            return False
        if outcome.result.sure:
            by_the_turns = outcome.needs_no_reveal and not self.disturbed
            return bool(outcome.shown or by_the_turns) and quiet >= self._patience(outcome)
        # A guess at a hand that nobody has shown would give tiles away if play went on.
        least = config.over_with_a_guess if outcome.hidden else config.over
        return bool(outcome.shown) and quiet >= config.more_to_show and outcome.over > least

    def _patience(self, outcome: HandOutcome) -> float:
        """How long the table must be quiet before a sure result is given."""
        config, hidden = self._config, outcome.hidden
        if hidden and outcome.result.rules.worth == "one":
            return config.nothing_to_show if outcome.needs_no_reveal else config.counted_to_show
        if hidden.intersection(outcome.result.counted_seats):
            return config.counted_to_show
        return config.more_to_show if hidden else 0
