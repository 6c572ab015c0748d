import io
import json
import zipfile

import numpy as np
import pytest

from harness.pictures import DOMINO, encoded, leftovers_jpeg, table_jpeg, whole_set
from tests.vision.test_teaching import CROSSES
from tranque.app.camera.learning import personalisation
from tranque.datasets.looks import classic_look
from tranque.datasets.photographed import labelled_photos, photo_scene
from tranque.models.crops import Pyramid


def test_a_lesson_lasts_through_restarts_and_new_weights_until_it_is_undone(open_api):
    def sure_tiles(api):
        answer = api.owner.post("/api/read?set=6", files={"photo": jpegs[2]}).json()
        return sum(tile["confidence"] > 0.93 for tile in answer["tiles"])

    def restarted():
        api = open_api()
        personalisation.recall(
            api.state.room.table(1).table_reader, api.state.room.table(1).lessons
        )
        return api

    api, jpegs = open_api(), [encoded(whole_set(CROSSES, n).picture, "JPEG") for n in range(3)]
    before = sure_tiles(api)
    assert api.owner.post("/api/teaching", files=[("photo", jpegs[0])] * 4).status_code == 422
    assert api.owner.post("/api/teaching", files=[("photo", one) for one in jpegs[:2]]).json()[
        "kept"
    ]
    assert sure_tiles(api) == sure_tiles(restarted()) > before
    with np.load(path := api.store.folder / "taught.npz") as stored:
        older = dict(stored) | {"reader": "older weights", "correction": np.zeros(1)}
    np.savez(path, **older)
    assert sure_tiles(restarted()) > before
    api.owner.delete("/api/teaching")
    assert sure_tiles(api) == sure_tiles(restarted()) == before


@pytest.mark.parametrize("whole", [True, False], ids=["needs no lesson", "no longer the set"])
def test_a_lesson_that_new_weights_cannot_use_keeps_its_photos_and_is_tried_once(api, whole):
    jpeg = encoded(whole_set(classic_look(), 0).picture) if whole else leftovers_jpeg("6-4")
    api.state.room.table(1).lessons.save(np.zeros(1), 6, [jpeg])
    with np.load(path := api.store.folder / "taught.npz") as stored:
        older = dict(stored) | {"reader": "older weights"}
    np.savez(path, **older)
    personalisation.recall(api.state.room.table(1).table_reader, api.state.room.table(1).lessons)
    kept = api.state.room.table(1).lessons.load()
    assert (kept.jpegs, kept.correction.any()) == ([jpeg], False)
    read = api.owner.post("/api/read", files={"photo": leftovers_jpeg("6-4 3-0")}).json()
    assert read["total"] == 13


def test_corrected_photos_become_scenes_to_train_on(api, table_reader, tmp_path):
    api.start()
    read = api.owner.post("/api/tables", files={"photo": table_jpeg(DOMINO)}).json()
    tiles = [
        {"pips": tile["pips"], "corners": tile["corners"], "photo": 0, "place": "pool"}
        for tile in read["tiles"]
    ]
    evidence = {"photos": [{"id": read["photo"], "size": read["size"]}], "tiles": tiles}
    api.hand("us", 36, evidence=evidence)
    assert api.owner.get("/api/corrections.zip").json()["reason"] == "no_corrections"
    api.hand("us", 36, evidence=evidence | {"corrected": True})
    zipfile.ZipFile(io.BytesIO(api.owner.get("/api/corrections.zip").content)).extractall(tmp_path)
    names = json.loads((tmp_path / "data.yaml").read_text().split("names:")[1])
    (photo,) = labelled_photos(tmp_path, names)
    scene = photo_scene(np.random.default_rng(0), photo)
    seen = scene.visible > 0
    halves = table_reader.reader.read(Pyramid(scene.picture), scene.frames[seen])
    assert seen.sum() > 4
    assert halves.classes.argmax(axis=1).tolist() == np.array(photo.pips)[seen].tolist()


def test_a_teaching_photo_that_cannot_be_opened_is_named(api):
    photos = [("photo", table_jpeg(DOMINO)), ("photo", b"no picture")]
    answer = api.owner.post("/api/teaching", files=photos)
    assert (answer.status_code, answer.json()["message_es"][:8]) == (422, "Foto 2: ")
