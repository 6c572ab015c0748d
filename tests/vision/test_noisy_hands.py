"""Simulated observations agree with their truth, and verdicts on them are fair."""

from dataclasses import replace

import numpy as np
import pytest

from harness.films import SHORT_DOMINO, room_scene
from harness.misreadings import FLAWLESS
from harness.noisy_hands import noisy_hand
from harness.verdicts import ALONE, leak, outcome
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.screenplay import TIDY
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical
from tranque.vision.live.events import ChainChanged, HandEnded
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker

PAREJAS = PRESETS["parejas"]


def first_looks(hand):
    """When each spot was first read, and as what."""
    looks = ((seen.time, look) for seen in hand.observations for look in seen.looks)
    return [
        (time, canonical(tuple(np.argmax(look.odds, axis=1).tolist())))
        for time, look in looks
        if look.arrival
    ]


@pytest.fixture(scope="module")
def scene():
    return room_scene(SHORT_DOMINO, PAREJAS, Habits(), TIDY)


def test_a_seed_gives_one_hand():
    assert noisy_hand(3).observations == noisy_hand(3).observations


@pytest.mark.parametrize("seed", range(5))
def test_observations_keep_the_observers_rules(seed):
    hand = noisy_hand(seed)
    saved = HandFile(rules=hand.scene.rules, south=hand.scene.south, observations=hand.observations)
    HandFile.model_validate_json(saved.as_text())
    times = [seen.time for seen in hand.observations]
    assert times == sorted(set(times))
    known, gone = set(), set()
    for seen in hand.observations:
        for look in seen.looks:
            assert bool(look.arrival) == (look.spot not in known)
            assert not look.arrival or look.arrival.time <= seen.time
            known.add(look.spot)
        assert {*seen.covered, *seen.gone, *(look.spot for look in seen.looks)} <= known - gone
        gone |= set(seen.gone)


def test_without_noise_only_played_tiles_are_read_until_the_end():
    hand = noisy_hand(SHORT_DOMINO, PAREJAS, Habits(), replace(TIDY, tiles_held=True), FLAWLESS)
    play = hand.scene.screenplay
    early = [(time, tile) for time, tile in first_looks(hand) if time < play.ended]
    assert all(play.played[tile] < time for time, tile in early)
    assert len(early) >= len(play.played) - 2


def test_the_near_racks_are_read_before_their_tiles_are_played():
    hand = noisy_hand(SHORT_DOMINO, PAREJAS, Habits(racks=True), TIDY, FLAWLESS)
    opened = min(hand.scene.screenplay.played.values())
    read = {tile for time, tile in first_looks(hand) if time < opened}
    holders = [seat for seat, tiles in hand.scene.game.dealt.items() if read & set(tiles)]
    assert len(holders) == 2
    assert len(read) >= 8


def test_a_tidy_hand_without_noise_is_entered_right():
    hand = noisy_hand(SHORT_DOMINO, PAREJAS, Habits(), replace(TIDY, tiles_held=True), FLAWLESS)
    tracker = GameTracker(PAREJAS, south=hand.scene.south)
    events = list(follow_observations(hand.observations, tracker))
    assert outcome(events, hand.scene) == (ALONE, len(hand.scene.screenplay.played))
    assert leak(events, hand.scene) is None


def test_a_held_tile_in_a_chain_is_a_leak_until_the_hand_ends(scene):
    play = scene.screenplay
    tiles, times = list(play.played), list(play.played.values())
    assert leak([ChainChanged(times[4], tuple(tiles[:5]))], scene) is None
    assert leak([ChainChanged(times[4], tuple(tiles[:6]))], scene) == "leaked"
    held = tuple(tile for hand in scene.game.hands.values() for tile in hand)
    assert leak([ChainChanged(times[4], held[:3])], scene) == "leaked"
    assert leak([ChainChanged(play.ended, held)], scene) is None


def test_a_played_tile_with_one_half_misread_is_told_from_a_leak(scene):
    tiles, times = list(scene.screenplay.played), list(scene.screenplay.played.values())
    alike = next(tile for tile in tiles[5:] if set(tile) & set(tiles[4]))
    assert leak([ChainChanged(times[4], (*tiles[:4], alike))], scene) == "misnamed"


def test_a_hand_that_was_lost_is_asked_about(scene):
    end, lost = scene.screenplay.shuffled, replace(scene.truth, hand=None)
    ended = HandEnded(end, 1, True, lost, end, True, np.zeros((1, 1, 3), np.uint8), {})
    assert outcome([ended], scene) == ("asked, no guess", 0)
    assert outcome([], scene) == ("missed", 0)
    assert outcome([ended, ended], scene) == ("false result", 0)
