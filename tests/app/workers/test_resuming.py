"""A hand that changes workers is told as if one had followed all of it."""

from dataclasses import replace

import pytest

from tests.saved_hands import TRUTH, followed, of_kind, saved_hand
from tranque.firmware.workers.messages import pack, unpack
from tranque.firmware.workers.resuming import ResumingTracker, Told, _turned
from tranque.vision.live.events import HandEnded, Passed
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Arrival, Observation

NAME = "paid-passes"


def as_a_new_observer_sees(observations, time):
    """Its first view has all that is in sight. It numbers spots anew, and turns every other one."""
    in_sight, numbers = {}, {}
    for seen in (one for one in observations if one.time <= time):
        in_sight |= {look.spot: look for look in seen.looks}
        in_sight = {n: look for n, look in in_sight.items() if n not in seen.gone + seen.covered}
    first = Observation(time, observations[0].size, tuple(in_sight.values()))
    for seen in (first, *(one for one in observations if one.time > time)):
        looks = []
        for look in seen.looks:
            came = (seen is not first and look.arrival) or Arrival(None, seen.time)
            arrival = None if look.spot in numbers else came
            number = numbers.setdefault(look.spot, len(numbers) + 1)
            looks.append(
                replace(_turned(look) if number % 2 else look, spot=number, arrival=arrival)
            )
        covered, gone = (
            [numbers[n] for n in it if n in numbers] for it in (seen.covered, seen.gone)
        )
        yield replace(seen, looks=tuple(looks), covered=tuple(covered), gone=tuple(gone))


def told_across_a_move(name, time):
    saved, kept, told = saved_hand(name), [], Told()

    def tracker():
        made = ResumingTracker(saved.rules, lambda seen: kept.append(pack(seen)))
        made.bottom, made.south = saved.bottom, saved.south
        return made

    first, events = tracker(), []
    for event in follow_observations(saved.observations, first):
        if event.time > time:
            break
        events.append(event)
        told = told.after(event)
    second = tracker()
    second.resume([one for one in map(unpack, kept) if one.time <= time], time, told)
    later = follow_observations(as_a_new_observer_sees(saved.observations, time), second)
    return [*events, *second.news(later)]


def gist(events):
    hands = [
        (one.serial, one.result.verdict, one.result.sure) for one in of_kind(HandEnded, events)
    ]
    return hands, [(one.kind, one.seat, one.sure) for one in of_kind(Passed, events)]


@pytest.fixture(scope="module")
def unbroken():
    return gist(followed(NAME))


@pytest.mark.parametrize(
    "time",
    [TRUTH[NAME]["ended"] / 2, TRUTH[NAME]["ended"] + 1, TRUTH[NAME]["shuffled"]],
    ids=["in play", "in the reveal", "after the result"],
)
def test_each_result_and_pass_is_told_once(unbroken, time):
    assert all(unbroken)
    assert gist(told_across_a_move(NAME, time)) == unbroken
