"""Hands that need a heuristic, and hands in which the likeliest story is not the true one."""

import json
import lzma
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from harness.switches import switched_off
from tests.saved_hands import TRUTH, later, of_kind, saved_hand
from tranque.scoring.game.tiles import canonical
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import ChainChanged, HandEnded
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tiles.observations import Arrival, Look, Observation
from tranque.vision.live.tiles.track import TileTracker
from tranque.vision.live.tracker import GameTracker

FOLDER = Path(__file__).parent / "doubts"
DOUBTFUL = json.loads((FOLDER / "truth.json").read_text())


def doubtful_hand(name):
    return HandFile.model_validate_json(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def events_of(saved, without=None):
    tracker = GameTracker(saved.rules, saved.bottom, saved.south, switched_off(without))
    return list(follow_observations(saved.observations, tracker))


def result_of(saved, without=None):
    (ended,) = of_kind(HandEnded, events_of(saved, without))
    return list(ended.result.verdict), ended.result.sure


CLOSE_RIVALS = ("faint-half-after-many-passes", "last-tile-never-read", "double-never-read")
BAD_FITS = (
    *("picture-against-moves", "chain-folded-on-itself", "last-tile-read-late"),
    *("double-pulled-out", "leftover-gone-during-play", "two-unseen-at-an-end"),
    *("played-beside-an-unread-tile", "last-tile-loosely-joined", "moved-after-the-count"),
    *("double-first-read-in-the-shuffle", "faint-leftover-of-double-nine"),
    *("put-down-and-not-seen-again", "sleeper-after-a-faint-leftover", "slammed-among-leftovers"),
)
UNSEEN_TILES = (
    *("unseen-tile-beside-shown-ones", "out-or-holding-one", "hidden-among-sleepers"),
    *("loop-unread-at-a-break", "chain-misjoined-at-a-break"),
    *("last-tile-supposed-of-a-hidden-hand", "last-two-tiles-off-the-line"),
)


@pytest.mark.parametrize("name", [*CLOSE_RIVALS, *BAD_FITS, *UNSEEN_TILES])
def test_a_hand_that_misleads_is_right_or_asked_about(name):
    verdict, sure = result_of(doubtful_hand(name))
    assert verdict == DOUBTFUL[name]["result"] or not sure


def test_a_short_chain_that_is_lost_and_found_where_it_lay_leaves_no_open_line():
    name = "short-chain-found-again"
    assert result_of(doubtful_hand(name)) == (DOUBTFUL[name]["result"], True)


def test_a_short_chain_that_is_pushed_leaves_no_open_line():
    name = "short-chain-pushed"
    ended = [one for one in events_of(doubtful_hand(name)) if isinstance(one, HandEnded)]
    verdicts = [one.result.hand and list(one.result.verdict) for one in ended if one.final]
    assert verdicts == [DOUBTFUL[name]["result"]]


def test_phantoms_do_not_crowd_out_the_right_names():
    assert result_of(doubtful_hand("many-phantoms")) == (DOUBTFUL["many-phantoms"]["result"], True)


def test_sleeping_tiles_that_are_turned_up_are_no_leftovers():
    saved, true = doubtful_hand("sleepers-turned-up"), DOUBTFUL["sleepers-turned-up"]["result"]
    assert result_of(saved) == (true, True)
    assert result_of(saved, "sleepers")[0] != true


def test_tiles_that_are_pulled_from_the_chain_of_a_hand_in_doubt_stay_played():
    saved = doubtful_hand("pulled-from-the-chain")

    def last_guess(without):
        config = switched_off(without)
        config = replace(config, voting=replace(config.voting, sure=1))
        tracker = GameTracker(saved.rules, saved.bottom, saved.south, config)
        (ended,) = of_kind(HandEnded, follow_observations(saved.observations, tracker))
        return list(ended.result.verdict)

    assert (
        last_guess(None) == DOUBTFUL["pulled-from-the-chain"]["result"] != last_guess("pulled-out")
    )


def test_a_faint_glimpse_does_not_say_whose_a_clear_leftover_is():
    saved = doubtful_hand("glimpsed-on-another-side")
    assert result_of(saved)[0] == DOUBTFUL["glimpsed-on-another-side"]["result"]


def test_a_tile_that_is_first_read_in_a_raked_heap_is_not_surely_the_rakers():
    name = "first-read-in-a-raked-heap"
    saved, true = doubtful_hand(name), DOUBTFUL[name]["result"]
    assert result_of(saved)[0] == true
    verdict, sure = result_of(saved, "raked-in")
    assert sure
    assert verdict != true


def test_a_tile_that_was_played_behind_a_back_is_not_counted_against_its_player():
    saved, true = doubtful_hand("end-behind-a-back"), DOUBTFUL["end-behind-a-back"]["result"]
    assert result_of(saved)[0] == true
    assert result_of(saved, "unseen-tile")[0] != true


def test_a_finished_table_is_counted_as_a_photo():
    saved, true = saved_hand("already-over"), TRUTH["already-over"]["result"]
    assert result_of(saved)[0] == true
    assert result_of(saved, "counting-as-a-photo")[0] != true


def test_a_tile_that_was_seen_to_land_is_no_stray():
    name = "chance-tranque-in-the-shuffle"
    assert result_of(saved_hand(name)) == (TRUTH[name]["result"], True)
    assert result_of(saved_hand(name), "landed") == (TRUTH[name]["result"], False)


def test_a_tile_in_a_face_up_shuffle_opens_no_hand():
    saved, shuffled = doubtful_hand("crowded-shuffle"), DOUBTFUL["crowded-shuffle"]["shuffled"]

    chains = of_kind(ChainChanged, events_of(saved))
    assert not any(one.tiles for one in chains if not 8 < one.time < shuffled + 3)


def test_a_tile_that_turns_up_among_others_that_lie_face_up_opens_no_hand():
    saved = saved_hand("tranque")
    first = next(seen for seen in saved.observations if seen.looks)
    look, blank = first.looks[0], (0.0, *[-9.0] * 6)
    width = np.linalg.norm(np.array(look.frames)[0, :, 0])

    def beside(spot, right, down):
        frames = np.array(look.frames)
        frames[:, :, 2] += width * np.array([right, down])
        return Look(spot, frames.tolist(), (blank, blank), 6, Arrival(None, 0))

    there = Observation(0, first.size, (beside(101, 5, 3), beside(102, -5, 3)))
    came = Observation(4, first.size, (replace(look, arrival=Arrival(3, 3.6)),))
    start = saved.observations[-1].time + 20  # after a hand, so that the table is known
    next_deal = later([there, came, Observation(12, first.size)], start, 1000)
    saved = saved.model_copy(update={"observations": [*saved.observations, *next_deal]})
    chains = (of_kind(ChainChanged, events_of(saved, off)) for off in (None, "crowded-start"))
    assert [any(one.tiles and one.time > start for one in each) for each in chains] == [False, True]


@pytest.mark.parametrize(
    ("name", "held"),
    [("misread-beside-an-end", {(2, 1), (2, 0)}), ("two-faint-neighbours", {(9, 6), (8, 6)})],
)
def test_a_chain_is_not_published_past_a_misreading(name, held):
    chains = of_kind(ChainChanged, events_of(doubtful_hand(name)))
    published = {canonical(tile) for chain in chains for tile in chain.tiles}
    assert len(published) > 10
    assert not published & held


def test_a_half_that_reads_as_a_nine_in_double_six_is_not_taken_for_its_runner_up():
    seen = next(seen for seen in saved_hand("tranque").observations if seen.looks)
    nine, four = (-6.0, *[-20.0] * 8, 0.0), (*[-20.0] * 4, 0.0, *[-20.0] * 5)
    tiles = TileTracker(6, TRACKING.evidence)
    tiles.update(replace(seen, looks=(replace(seen.looks[0], odds=(nine, four)),)))
    (track,) = tiles.tracks()
    assert np.exp(track.odds[:, 4]) == pytest.approx([1 / 7] * 7, abs=0.01)


def test_a_rack_says_whose_a_tile_was_when_no_arm_does():
    def armless(look):
        return replace(look, arrival=look.arrival and replace(look.arrival, arm=None))

    saved = doubtful_hand("end-behind-a-back")
    seen = [replace(one, looks=tuple(map(armless, one.looks))) for one in saved.observations]
    saved = saved.model_copy(update={"observations": seen})

    def sure_moves(without):
        (ended,) = of_kind(HandEnded, events_of(saved, without))
        return sum(move.sure for move in ended.moves)

    assert sure_moves(None) > sure_moves("racks") + 10


def test_a_painted_tile_that_comes_and_goes_behind_a_head_is_no_leftover():
    name = "painted-tile-behind-a-head"
    assert result_of(doubtful_hand(name)) == (DOUBTFUL[name]["result"], True)


def test_a_misread_tile_is_not_taken_for_a_misplay():
    name = "misread-like-a-misplay"
    assert result_of(doubtful_hand(name)) == (DOUBTFUL[name]["result"], True)


def test_the_halves_at_a_joint_are_no_double_in_the_chain():
    (ended,) = of_kind(HandEnded, events_of(doubtful_hand("false-double-across-a-joint")))
    assert not {(6, 6), (5, 5)} & set(ended.result.position.chain)


def with_looks(saved, change):
    seen = [replace(one, looks=tuple(map(change, one.looks))) for one in saved.observations]
    return saved.model_copy(update={"observations": seen})


def pips_of(look):
    return sorted(np.argmax(look.odds, axis=1).tolist())


def test_a_leftover_of_double_nine_that_reads_as_a_played_tile_is_asked_about():
    """Only one other name is near, and the reader has just shown that it cannot be trusted."""
    saved = doubtful_hand("misread-like-a-misplay")

    def misread(look):
        if pips_of(look) != [4, 8]:
            return look
        first = [-20.0] * 6 + [0.0, -20.0, -20.0, -4.0]  # as the 6-5, or else the 9-5
        five = [-20.0] * 5 + [0.0] + [-20.0] * 4
        return replace(look, odds=(tuple(first), tuple(five)))

    assert not result_of(with_looks(saved, misread))[1]
