"""The tracker's heuristics, each with the thresholds that switch it off."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from tranque.vision.config.live import EVIDENCE, JOINING, PHASES, PLAYING, SEATING, SHOWING

NEVER = 60  # log odds

SWITCHES = {
    "arms": [(SEATING, "for_a_whole_arm", 0)],
    "sides": [(SEATING, "for_each_width", 0)],
    "passes": [(PLAYING, "false_pass", 1)],
    "slammed-tile": [(PLAYING, "slammed", NEVER)],
    "counting-as-a-photo": [(PLAYING, "miscounted", NEVER)],
    "unseen-tile": [(JOINING, "unseen", NEVER)],
    "taken-back": [(JOINING, "parted", 0)],
    "lasting-reading": [(EVIDENCE, "lasting", 0), (EVIDENCE, "for_each_pip", 0)],
    "moved-tile": [(EVIDENCE, "same_tile", 2)],
    "landing-together": [(SHOWING, "two_at_once", 1), (SHOWING, "in_two_goes", 1)],
    "losers-heap": [(SHOWING, "winners_heap", 1)],
    "landed": [(SHOWING, "landed", 0)],
    "misfit": [(SHOWING, "for_misfit", 0)],
    "shown-too-early": [(SHOWING, "too_early", 0)],
    "crowded-start": [(PHASES, "crowded", 0), (PHASES, "central", 9)],
}


@contextmanager
def switched_off(name):
    with ExitStack() as stack:
        for change in SWITCHES.get(name, ()):
            stack.enter_context(patch.object(*change))
        yield
