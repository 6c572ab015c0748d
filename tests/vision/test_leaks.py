"""The starts of hands in which a tile that nobody had played could pass for a played one."""

import json
import lzma
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.saved_hands import followed, later, of_kind, saved_hand
from tranque.scoring.game.tiles import canonical, parse_tiles
from tranque.vision.live.events import ChainChanged
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Arrival, Observation
from tranque.vision.live.tracker import GameTracker

FOLDER = Path(__file__).parent / "leaks"
PLAYED_AT = json.loads((FOLDER / "truth.json").read_text())


def start_of(name):
    return HandFile.model_validate_json(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


@pytest.mark.parametrize("name", PLAYED_AT)
def test_only_played_tiles_are_published(name):
    saved = start_of(name)
    tracker = GameTracker(saved.rules, south=saved.south)
    chains = of_kind(ChainChanged, follow_observations(saved.observations, tracker))
    times = {canonical(*parse_tiles(tile)): time for tile, time in PLAYED_AT[name].items()}
    for chain in chains:
        played = {tile for tile, time in times.items() if time <= chain.time}
        assert set(map(canonical, chain.tiles)) <= played
    assert max(len(one.tiles) for one in chains) >= len(times) - 2


def test_an_unclear_tile_is_not_published_under_the_name_of_a_racked_one():
    saved = start_of("named-after-a-racked-tile")
    tracker = GameTracker(saved.rules, south=saved.south)
    chains = of_kind(ChainChanged, follow_observations(saved.observations, tracker))
    published = {tile for chain in chains for tile in chain.tiles}
    assert published
    assert (0, 0) not in published


def chains_of_one_tile(arrival, enlarged=1):
    """A tile in the middle of a picture that holds a whole table, and ten seconds of nothing."""
    first = next(seen for seen in saved_hand("tranque").observations if seen.looks)
    centre = np.mean(first.looks[0].frames, axis=0) * [0, 0, 1]
    frames = ((first.looks[0].frames - centre) * enlarged + centre).tolist()
    look = replace(first.looks[0], arrival=arrival, frames=frames)
    seen = [Observation(2, first.size, (look,)), Observation(12, first.size)]
    return of_kind(ChainChanged, followed("tranque", seen))


@pytest.mark.parametrize("enlarged", [1, 4])
def test_a_tile_that_is_painted_on_the_table_is_no_chain(enlarged):
    assert chains_of_one_tile(Arrival(None, 2), enlarged) == []


def test_the_squares_of_a_mottled_top_are_no_chain_and_set_no_size_of_tile():
    saved = start_of("mottled-top")
    tracker = GameTracker(saved.rules, south=saved.south)
    for seen in saved.observations:
        assert (list(tracker.observe(seen)), tracker.area) == ([], None)


def test_a_first_tile_is_published_alone_only_once_the_table_is_known():
    assert chains_of_one_tile(Arrival(1, 1.6)) == []
    first = saved_hand("tranque").observations
    start = first[-1].time + 20
    chains = of_kind(ChainChanged, followed("tranque", [*first, *later(first, start, 1000)]))
    assert next(len(one.tiles) for one in chains if one.time > start) == 1


def test_the_squares_of_a_cloth_open_no_hand():
    """They read as blanks, and lie tight against each other as a chain does."""
    blank = (0.0, *[-9.0] * 6)
    saved = [seen for seen in saved_hand("tranque").observations if seen.time < 20]

    def squares(seen):
        faint = {"odds": ((-1.7, -0.2, *[-9.0] * 5), blank), "presence": 2.6}
        clear = {"odds": (blank, blank), "presence": 6}
        looks = (replace(one, **(faint if one.spot % 3 == 0 else clear)) for one in seen.looks)
        return replace(seen, looks=tuple(looks))

    assert of_kind(ChainChanged, followed("tranque", saved))
    assert of_kind(ChainChanged, followed("tranque", list(map(squares, saved)))) == []
