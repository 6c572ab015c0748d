"""The count of the camera's hands, the file of those that went wrong, and `tranque eval` on it."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from harness.pictures import LOCKED_DOMINO
from tests.app.camera.test_auto_scorer import Watched
from tests.app.sightings import ended, lost
from tests.forked_server import run_tranque
from tranque.app.camera.learning import casebook
from tranque.app.camera.learning.samples import hand_of, list_cases
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.messages import Refusal
from tranque.vision.live.hand_file import MOST_BYTES, HandFile
from tranque.vision.live.tiles.observations import Observation

VERSION_1 = Path(__file__).with_name("hands-1.zip")


class Kept(Watched):
    serial = 0

    def play(self, sighting=ended, **how):
        self.serial += 1
        self.wait(120)
        seen = sighting(serial=self.serial, at=self.api.seconds, **how)
        self.scorer.see(seen)
        # Its size tells one hand's observations from another's.
        observations = [Observation(seen.time + late, (self.serial, 1)) for late in (-60, 0)]
        self.scorer.casebook.keep(HandFile(rules=PRESETS["parejas"], observations=observations))
        self.wait()

    @property
    def tally(self):
        counts = self.owner.get("/api/camera/hands").json()
        return [counts[name] for name in ("alone", "asked", "corrected")]

    @property
    def exported(self):
        """Each hand's serial and fate, and its right winner and points."""
        with zipfile.ZipFile(io.BytesIO(self.owner.get("/api/camera/hands.zip").content)) as file:
            return [
                (
                    json.loads(file.read(one["file"]))["observations"][0]["size"][0],
                    one["fate"],
                    one["right"] and (one["right"]["winner"], one["right"]["points"]),
                )
                for one in json.loads(file.read("results.json"))["hands"]
            ]

    def correct(self, number, **hand):
        path = f"/api/matches/{self.state['match']['id']}/hands/{number}"
        self.owner.patch(path, json=hand).raise_for_status()


@pytest.fixture
def table(open_api):
    table = Kept(open_api)
    table.api.start(options={"target": 1000}, us="Los Primos")
    table.path = table.api.path
    return table


def test_each_hand_is_counted_and_follows_later_corrections_through_restarts(table):
    table.play()
    table.play()
    table.play(table=LOCKED_DOMINO)
    assert (table.tally, table.exported) == ([2, 1, 0], [])
    table.restart()
    table.tap("enter", last_tile=[1, 0])
    asked = (3, "asked", ("us", table.points[-1]))
    table.correct(1, winner="them", points=9)
    table.restart()
    assert (table.tally, table.exported) == ([1, 1, 1], [(1, "corrected", ("them", 9)), asked])
    table.owner.post(f"{table.path}/undo")
    assert (table.tally, table.exported) == ([2, 1, 0], [asked])


@pytest.mark.parametrize("typed_again", [True, False])
def test_a_hand_that_was_undone_is_not_mistaken_for_the_next(table, typed_again):
    table.play()
    table.api.post("undo")
    if typed_again:
        table.api.hand("them", 7)
    table.play()
    assert table.exported == [(1, "corrected", ("them", 7) if typed_again else None)]


@pytest.mark.parametrize(("points", "tally"), [(36, [0, 0, 0]), (30, [0, 0, 1])])
def test_a_hand_that_is_typed_over_the_cameras_counts_only_if_it_differs(table, points, tally):
    table.scorer.see(ended())
    assert table.tally == [0, 0, 0]
    table.api.hand("us", points)
    table.wait()
    assert table.tally == tally


def test_the_right_result_has_the_seats_that_its_observations_have(table):
    table.play(watched=False)
    table.owner.patch("/api/camera", json={"bottom": "east"})
    table.tap("enter")
    assert table.state["match"]["score"]["them"] == 36
    assert table.exported == [(1, "asked", ("us", 36))]


@pytest.mark.parametrize("until", ["the next hand", "much later"])
def test_a_lost_hand_may_be_in_play_and_is_given_to_nobody(table, until):
    table.play(lost)
    table.api.hand("them", 7, number=1)
    table.wait()
    assert (table.exported, table.owner.get("/api/camera/last-hand").status_code) == ([], 404)
    table.play() if until == "the next hand" else table.wait(casebook.LOST_SECONDS)
    assert table.exported == [(1, "asked", ("them", 7))]
    assert table.owner.get("/api/camera/last-hand").status_code == 200


def test_old_hands_give_way_and_stay_in_the_count(table, monkeypatch):
    for name, value in {"MOST_HANDS": 2, "RECENT": 3}.items():
        monkeypatch.setattr(casebook, name, value)
    for number in range(1, 11):
        table.play()
        if number < 5:
            table.correct(number, winner="them", points=number)
    assert (table.tally, [one[0] for one in table.exported]) == ([6, 0, 4], [3, 4])
    assert len(list(table.api.store.folder.rglob("*.json.gz"))) == 5


def test_the_file_needs_the_key_and_has_no_name_date_or_picture(table):
    table.play()
    table.correct(1, winner="them", points=9)
    answer = table.owner.get("/api/camera/hands.zip")
    with zipfile.ZipFile(io.BytesIO(answer.content)) as file:
        assert file.namelist() == ["hand-1.json", "results.json"]
        assert {one.date_time[0] for one in file.infolist()} == {1980}
        assert not any(b"Primos" in file.read(name) for name in file.namelist())
    assert table.api.client("192.168.1.9", "table.test").get(answer.url.path).status_code == 401


def test_eval_follows_a_file_of_version_1_again():
    measured = json.loads(run_tranque("eval", VERSION_1, "--json").stdout)
    assert [one["verdict"] for one in measured["results"]] == ["alone", "silent"]
    assert (measured["hands"], measured["alone"], measured["silent"]) == (2, 1, 1)
    assert "hand-2.json: silent" in run_tranque("eval", VERSION_1, "--faults").stdout


def changed(**members):
    with zipfile.ZipFile(VERSION_1) as file:
        contents = {name: file.read(name) for name in file.namelist()}
    for name, change in members.items():
        name = f"{name.replace('_', '-')}.json"
        contents[name] = change(contents[name])
    with zipfile.ZipFile(
        packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        for name, content in contents.items():
            if content is not None:
                file.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a whole zip"),
        (lambda: VERSION_1.read_bytes()[:2000], "not a whole zip"),
        (lambda: VERSION_1.read_bytes().replace(b"asked", b"ASKED"), "results.json.* is damaged"),
        (lambda: changed(results=lambda _: None), "has no .*results.json"),
        (lambda: changed(results=lambda _: b"[" * 10**5), "recursion"),
        (
            lambda: changed(results=lambda old: old.replace(b'"version": 1', b'"version": 2')),
            "version",
        ),
        (lambda: changed(hand_1=lambda _: None), "has no .*hand-1.json"),
        (lambda: changed(hand_1=lambda old: old[:999]), "hand-1.json.*EOF"),
        (lambda: changed(hand_1=lambda _: bytes(MOST_BYTES + 1)), "over 10 MB"),
    ],
)
def test_a_file_that_is_not_of_hands_is_refused_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "manos.zip").write_bytes(content())
    with pytest.raises(Refusal, match=f"manos.zip is not .*{cause}"):
        [hand_of(path, one) for one in list_cases(path)]
