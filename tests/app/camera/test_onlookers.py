"""What a snapshot gives onlookers of a hand: the chain in play, and the count once it is over."""

import pytest

from harness.pictures import DOMINO, LOCKED_DOMINO, TRANQUE
from tests.app.sightings import ended
from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.events import ChainChanged, Progress


def in_play(tiles, moves=(), name="first"):
    tiles = tuple(parse_tiles(tiles))
    return ChainChanged(1, tiles, (), Progress(name, (None,) * len(tiles), moves, "west", {}))


@pytest.fixture
def scorer(api):
    api.start()
    return api.camera.scorer


def camera_of(api):
    stranger = api.client("192.168.1.9", "table.test")
    return stranger.get("/api/table").raise_for_status().json()["camera"]


def test_a_seat_is_named_only_when_it_is_sure_and_the_chairs_are_known(api, scorer):
    moves = (Move("south", (6, 6), sure=False), Move("east", None), Move("north", (6, 2), 6))
    scorer.see(in_play("2-6 6-6", moves))
    play = camera_of(api)["play"]
    assert [(one["order"], one["seat"]) for one in play["tiles"]] == [(2, "north"), (1, None)]
    assert (play["turn"], play["passed"]) == ("west", ["east"])
    scorer.seats_known = False
    play = camera_of(api)["play"]
    assert ([one["seat"] for one in play["tiles"]], play["turn"]) == ([None, None], None)
    assert play["passed"] == []


def test_the_count_lasts_from_a_sure_result_until_another_hand(api, scorer):
    scorer.see(in_play(DOMINO[1]))
    scorer.see(ended(final=False))
    assert camera_of(api)["count"] is None
    scorer.see(ended())
    count = camera_of(api)["count"]
    counted = {
        one["seat"]: sum(map(sum, one["tiles"])) for one in count["groups"] if one["counted"]
    }
    assert (counted, count["points"]) == ({"east": 19, "west": 17}, 36)
    api.seconds += COUNTDOWN_SECONDS
    scorer.tick()
    assert (api.match["score"]["us"], camera_of(api)["count"]) == (36, count)
    scorer.see(ChainChanged(200, ()))
    assert camera_of(api)["count"] == count
    scorer.see(in_play(TRANQUE[1], name="second"))
    assert camera_of(api)["count"] is None


@pytest.mark.parametrize("why", ["doubt", "stopped", "undone", "corrected", "played on"])
def test_there_is_no_count_where_the_hand_may_go_on_or_was_scored_otherwise(api, scorer, why):
    scorer.see(ended(LOCKED_DOMINO if why == "doubt" else DOMINO))
    (proposal,) = scorer.proposals
    if why == "stopped":
        scorer.stop(proposal.id)
    elif why != "doubt":
        scorer.confirm(proposal.id, {})
        assert camera_of(api)["count"]
    if why == "undone":
        api.post("undo").raise_for_status()
    elif why == "corrected":
        api.owner.patch(
            f"{api.path}/hands/1", json={"winner": "us", "points": 30}
        ).raise_for_status()
    elif why == "played on":
        leftover = "{}-{}".format(*proposal.position.hands["east"][0])
        scorer.see(in_play(f"{DOMINO[1]} {leftover}"))
    assert camera_of(api)["count"] is None
