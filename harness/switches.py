"""The tracker's heuristics, each with the thresholds that switch it off."""

from dataclasses import replace

from tranque.vision.config.tracking import TRACKING

NEVER = 60  # log odds

SWITCHES = {
    "arms": [("seating", "for_a_whole_arm", 0)],
    "sides": [("seating", "for_each_width", 0)],
    "passes": [("playing", "false_pass", 1)],
    "slammed-tile": [("playing", "slammed", NEVER)],
    "counting-as-a-photo": [("playing", "miscounted", NEVER)],
    "unseen-tile": [("joining", "unseen", NEVER)],
    "taken-back": [("joining", "parted", 0)],
    "moved-tile": [("evidence", "same_tile", 2)],
    "landing-together": [("showing", "two_at_once", 1), ("showing", "in_two_goes", 1)],
    "losers-heap": [("showing", "winners_heap", 1)],
    "landed": [("showing", "landed", 0)],
    "raked-in": [("showing", "raked_too", 0)],
    "shown-too-early": [("showing", "too_early", 0)],
    "sleepers": [("showing", "asleep", 0)],
    "pulled-out": [("joining", "stood_for", NEVER)],
    "crowded-start": [("opening", "crowded", 0), ("evidence", "a_row", NEVER)],
    "poses": [("posing", name, NEVER) for name in ("from_the_side", "off_the_plane", "by_a_seat")],
    "racks": [("racking", "lasts", 10**6)],
    "other-direction": [("playing", "other_direction", 10 * NEVER)],
}


def switched_off(name):
    """The tracker's config with this heuristic switched off, or with none."""
    config = TRACKING
    for part, threshold, value in SWITCHES.get(name, ()):
        config = replace(config, **{part: replace(getattr(config, part), **{threshold: value})})
    return config
