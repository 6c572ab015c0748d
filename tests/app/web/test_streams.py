"""What a change costs, and which streams it reaches."""

import asyncio
import json
import threading

import pytest

from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tranque.app.camera.results import auto_scorer
from tranque.app.store import database
from tranque.app.store.bus import Change
from tranque.app.store.files import atomic
from tranque.app.web.streams import hub
from tranque.scoring.messages import Refusal


@pytest.fixture
def watch(api):
    """Opens a stream as a page does, and gives a function for the next snapshot on it."""
    api.seconds = 1000  # well after the start
    loop, streams = asyncio.new_event_loop(), []

    def opened(broadcast):
        streams.append(stream := broadcast.stream())

        def following():
            return json.loads(loop.run_until_complete(anext(stream)).raw_data)

        following()
        return following

    yield opened
    for stream in streams:
        loop.run_until_complete(stream.aclose())
    loop.close()


@pytest.fixture
def built(monkeypatch):
    numbers, build = [], hub.table_view
    monkeypatch.setattr(hub, "table_view", lambda room, n: numbers.append(n) or build(room, n))
    return numbers


def test_one_change_builds_one_snapshot_for_all_who_watch_the_table(api, watch, built):
    api.start(table=2).start()
    pages = [watch(api.state.streams.pages(named)) for named in (None, 1, 1)]
    watch(api.state.streams.pages(2))
    asyncio.run(api.state.streams.journal(None))
    built.clear()
    api.hand("us", 30)
    assert built == [1]
    assert [page()["match"]["score"]["us"] for page in pages] == [30] * 3


def test_tables_that_nobody_watches_or_that_do_not_exist_cost_nothing(api, watch, built):
    club = Club(api).open("A B C", tables=2)
    for number in range(3, 40):
        api.client("192.168.1.9", "table.test").get(f"/api/table?table={number}").raise_for_status()
        watch(api.state.streams.pages(number))
    second = watch(api.state.streams.pages(2))
    built.clear()
    club("/night/arrivals", names=["D"])
    assert (built, list(api.state.room.tables)) == ([2], [1, 2])
    assert len(second()["night"]["calls"]) == 1


def test_a_page_is_told_when_its_table_is_added_removed_or_given_a_tournaments_match(api, watch):
    page = watch(api.state.streams.pages(2))
    api.owner.put("/api/room/tables/2")
    assert page()["tables"] == [1, 2]
    api.owner.delete("/api/room/tables/2")
    assert page()["tables"] == [1]
    Desk(api).start_a_round()
    assert page()["in_tournament"]


def test_each_overview_follows_a_hand(api, watch):
    desk, streams = Desk(api).start_a_round(), api.state.streams
    room, tournament = watch(streams.room), watch(streams.tournament)
    desk.phone(2).post(f"{desk.path(2)}/hands", json={"winner": "us", "points": 9})
    assert room()["room"][1]["match"]["score"]["us"] == 9
    assert tournament()["tournament"]["round"]["tables"][1]["score"] == [9, 0]


def test_a_failed_snapshot_is_logged_and_the_write_and_other_streams_go_on(
    api, watch, monkeypatch, caplog
):
    api.start()
    watch(api.state.streams.pages(None))
    named = watch(api.state.streams.pages(1))
    monkeypatch.setattr(hub, "home_view", lambda *_: 1 / 0)
    assert api.hand("us", 5)["score"] == named()["match"]["score"] == {"us": 5, "them": 0}
    assert "ZeroDivisionError" in caplog.text


def test_a_change_is_published_only_once_it_is_committed(api):
    heard = []
    unsubscribe = api.store.bus.subscribe(heard.append)
    with pytest.raises(Refusal), api.store.transaction(write=True):  # noqa: PT012
        api.store.tables.add(2)
        raise Refusal(database.DISK_FAILED)
    assert heard == []
    api.start()
    unsubscribe()
    api.hand("us", 5)
    assert heard == [Change("match", 1)]


def test_a_removed_table_frees_its_threads(api):
    def threads():
        names = ("CameraService.tick", "_capture", "_read")
        return {one for one in threading.enumerate() if one.name in names}

    api.state.room.start()
    before = threads()
    api.owner.post("/api/camera/link?table=2").raise_for_status()
    assert len(threads() - before) == 3
    api.owner.delete("/api/room/tables/2").raise_for_status()
    assert threads() <= before


def test_no_picture_is_encoded_and_no_file_written_while_snapshots_must_wait(api, monkeypatch):
    scorer, held = api.start(options={"target": 30}).camera.scorer, []

    def noted(slow):
        return lambda *given: held.append(scorer.lock._lock._is_owned()) or slow(*given)

    monkeypatch.setattr(auto_scorer, "as_jpeg", noted(auto_scorer.as_jpeg))
    monkeypatch.setattr(atomic.os, "fsync", noted(atomic.os.fsync))
    scorer.see(ended(opener="east"))
    api.camera.seat(None, "south")
    scorer.confirm(scorer.proposals[0].id, {})
    assert (api.match["winner"], len(api.store.album.kept())) == ("us", 1)
    assert set(held) == {False}
