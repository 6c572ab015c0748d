"""On a real disk of a few megabytes, where the tests may mount one."""

import io
import os
import subprocess
import zipfile
from contextlib import closing, suppress

import pytest

from tests.app.conftest import Api
from tests.app.desk_api import Desk
from tests.app.sightings import ended as hand_ended
from tests.forked_server import ForkedServer
from tranque.app.camera import service
from tranque.app.commands import records
from tranque.app.store.folder import Store
from tranque.app.store.restoring.archive import restore


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with suppress(OSError), (disk / "other").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def add_photos(folder, count):
    (folder / "photos").mkdir(exist_ok=True)
    for number in range(count):
        (folder / "photos" / f"{number:09}-{'0' * 16}.jpg").write_bytes(os.urandom(250_000))


def test_photos_give_way_to_every_kind_of_write_and_to_a_start(disk):
    with ForkedServer(disk / "data") as server:
        desk = Desk(server).start_a_round()
        add_photos(server.folder, 15)
        fill(disk)
        desk.result(1, 1, 100, 40)
        fill(disk)
        desk.result(1, 2, 100, 50)
        server.process.terminate()
        server.process.wait()
    fill(disk)
    with ForkedServer(disk / "data") as server:
        assert Desk(server)("/draw")["round"]["number"] == 2
    assert list((disk / "data" / "photos").iterdir()) == []


def test_with_no_photo_to_drop_it_still_starts_scores_and_gives_a_backup(disk):
    with ForkedServer(disk / "data") as server:
        server.start_match()
        server.process.terminate()
        server.process.wait()
    fill(disk)
    with ForkedServer(disk / "data") as server:
        assert server.write("hands", winner="us", points=30)["score"]["us"] == 30
        fill(disk)
        backup = server.owner.get("/api/backup").raise_for_status().content
    assert zipfile.ZipFile(io.BytesIO(backup)).namelist() == ["tranque.sqlite3"]


SETTINGS = [
    ("PUT", "/api/referee", {"on": True}),
    ("PATCH", "/api/camera", {"south": [0.1, 0.2]}),
    ("PATCH", "/api/camera", {"bottom": "west"}),
    ("PATCH", "/api/camera", {"area": [0, 0, 0.5, 0.5], "confirm_each": True, "mains_hertz": 50}),
    ("POST", "/api/camera/seat", {"south": [0.3, 0.4]}),
    ("POST", "/api/camera/seats/confirm", None),
    ("DELETE", "/api/camera/remarks/set", None),
    ("PATCH", "/api/camera", {"source": "none"}),
]


def test_a_setting_that_cannot_be_saved_is_refused_and_changes_nothing(disk):
    with closing((api := Api(disk / "data")).state):
        camera = api.camera
        camera.start()
        api.owner.patch("/api/camera", json={"source": "phone", "south": [0.5, 0.9]})

        def state():
            shown = [api.owner.get(path).json() for path in ("/api/referee", "/api/camera")]
            stored = (disk / "data" / "camera.json").read_bytes()
            return shown, stored, camera.settings, camera.worker, camera.worker.aim

        before = state()
        fill(disk)
        for method, path, body in SETTINGS:
            answer = api.owner.request(method, path, json=body)
            assert (answer.status_code, state()) == (507, before), (path, body)
        (disk / "other").unlink()
        for method, path, body in SETTINGS:
            assert api.owner.request(method, path, json=body).status_code == 200


def test_the_camera_starts_and_works_on_a_full_disk_and_saves_when_it_can(disk, monkeypatch):
    with closing((api := Api(disk / "data")).state):
        camera = api.start().camera
        fill(disk)
        camera.choose("phone")
        camera.seat((0.5, 0.9))
        camera.start()
        assert (camera.source.kind, camera.settings.south) == ("phone", (0.5, 0.9))
        camera.own_scorer.see(hand_ended())
        assert len(camera.own_scorer.proposals) == 1
        assert api.owner.patch("/api/camera", json={"source": "phone"}).status_code == 507
        monkeypatch.setattr(service, "_RETRY_SECONDS", 0)
        camera.tick()
        (disk / "other").unlink()
        camera.tick()
        assert '"phone"' in (disk / "data" / "camera.json").read_text()


@pytest.mark.parametrize("ended", ["terminate", "kill"])
@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_export_and_backup_work_when_the_folder_cannot_be_written(
    disk, tmp_path, capfdbinary, trouble, ended
):
    with ForkedServer(disk / "data") as server:
        server.start_match(us="Los Primos")
        server.write("hands", winner="us", points=30)
        getattr(server.process, ended)()
        server.process.wait()
    add_photos(disk / "data", 2)
    (disk / "data" / "tranque.sqlite3-shm").unlink(missing_ok=True)
    if trouble == "full":
        fill(disk)
    else:
        subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    records.export("csv", disk / "data")
    assert b"Los Primos" in capfdbinary.readouterr().out
    records.backup(tmp_path / "copy.zip", disk / "data")
    other = Store(tmp_path / "other")
    assert restore(other, tmp_path / "copy.zip") == 1
    assert (other.ledger.current().match.score["us"], len(other.album.kept())) == (30, 2)
    other.close()
