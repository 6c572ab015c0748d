"""Observations of rendered hands, as the page saves them, with the truth about each."""

import json
import lzma
from dataclasses import replace
from functools import cache
from pathlib import Path

from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tracker import GameTracker

FOLDER = Path(__file__).parent / "vision" / "hands"
TRUTH = json.loads((FOLDER / "truth.json").read_text())


def saved_text(name):
    return lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()).decode()


@cache
def saved_hand(name):
    return HandFile.model_validate_json(saved_text(name))


def followed(name, observations=None, **changes):
    """The events, with any of the tracker's `rules`, `bottom`, `south` and `names` changed."""
    saved = saved_hand(name)
    tracker = GameTracker(saved.rules, saved.bottom, saved.south)
    vars(tracker).update(changes)
    return list(follow_observations(observations or saved.observations, tracker))


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind) and getattr(event, "final", True)]


def later(observations, seconds, spots):
    """The same hand again, at spots with other numbers."""

    def moved(look):
        came = look.arrival
        since = came and came.since and came.since + seconds
        arrival = came and replace(came, since=since, time=came.time + seconds)
        return replace(look, spot=look.spot + spots, arrival=arrival)

    return [
        Observation(
            seen.time + seconds,
            seen.size,
            tuple(map(moved, seen.looks)),
            *(tuple(spot + spots for spot in part) for part in (seen.covered, seen.gone)),
        )
        for seen in observations
    ]
