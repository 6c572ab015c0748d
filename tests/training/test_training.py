"""A tiny run of the training command: render, train, resume, export, and read with the result."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import count, islice

import cv2
import numpy as np
import pytest
import torch

from tranque.app.commands.bench import bench
from tranque.datasets import training_scenes
from tranque.models.crops import Pyramid, half_crops
from tranque.models.reader import log_softmax
from tranque.models.runtime import WEIGHTS_FOLDER, session_for
from tranque.models.training.__main__ import main
from tranque.models.training.loop import Run, train
from tranque.models.training.mining import mostly_hard
from tranque.models.training.muon import Muon
from tranque.models.training.recipes import RECIPES
from tranque.models.training.stages import Stage, train_in_stages
from tranque.models.training.stream import SampleStream
from tranque.vision.photos import Photo
from tranque.vision.table_reader import TableReader

training_scene = cache(training_scenes.training_scene)


def loss(output, network):
    return float(re.findall(rf"{network}: step \d+, loss ([\d.]+)", output)[-1])


def outputs(path):
    """A network's first output for a rendered scene."""
    scene = training_scene(1)
    crops = half_crops(Pyramid(scene.picture), scene.frames.reshape(-1, 2, 3))
    pictures = crops if path.name.startswith("reader") else scene.picture[None]
    return session_for(path, 1).run(None, {"pictures": pictures})[0]


def test_a_run_resumes_learns_and_exports(tmp_path, monkeypatch, capsys):
    """It resumes in this process, where a short warm-up lets twenty steps show learning."""
    command = [sys.executable, "-m", "tranque.models.training", "--out", tmp_path, "--steps", "4"]
    first = subprocess.check_output(command, text=True)
    monkeypatch.setattr("tranque.models.training.optimiser._WARM_UP_STEPS", 8)
    for network in RECIPES:
        train(Run(network, tmp_path, 24, "cpu", 1, 0))
    second = capsys.readouterr().out
    for network in RECIPES:
        assert f"{network}: starting at step 4 of 24" in second
        assert loss(second, network) < loss(first, network)
        exact, fast = (outputs(tmp_path / f"{network}{kind}.onnx") for kind in ("", ".int8"))
        assert np.isfinite(exact).all()
        assert np.abs(fast - exact).mean() < 0.1 * exact.std()
    assert TableReader(tmp_path).read(Photo.of(np.full((352, 352, 3), 90, np.uint8))).tiles == ()


def test_it_goes_on_from_the_shipped_weights_with_corrected_photos(tmp_path, monkeypatch, capfd):
    scene = training_scene(1)
    for folder in ("images", "labels"):
        (tmp_path / folder / "train").mkdir(parents=True)
    cv2.imwrite(str(tmp_path / "images/train/a.png"), scene.picture)
    (tmp_path / "labels/train/a.txt").write_text("0 .4 .5 .4 .4 .6 .4 .6 .5\n")
    (tmp_path / "data.yaml").write_text("names: {0: 6-4}\n")
    folders = [f"--out={tmp_path}", f"--start-from={WEIGHTS_FOLDER}", f"--photos={tmp_path}"]
    monkeypatch.setattr(
        sys, "argv", ["training", "--steps=2", "--only=reader", "--threads=1", *folders]
    )
    main()
    assert loss(capfd.readouterr().out, "reader") < 1
    shipped, tuned = (outputs(folder / "reader.onnx") for folder in (WEIGHTS_FOLDER, tmp_path))
    clear = log_softmax(shipped).max(axis=1) > np.log(0.9)
    assert clear.sum() >= 4
    assert (tuned.argmax(axis=1) == shipped.argmax(axis=1))[clear].all()
    assert not np.allclose(tuned, shipped, atol=1e-3)


def test_it_goes_on_only_with_the_networks_that_the_folder_has(tmp_path, monkeypatch, capfd):
    folders = [f"--out={tmp_path / 'out'}", f"--start-from={tmp_path}"]
    monkeypatch.setattr(sys, "argv", ["training", "--steps=2", "--threads=1", *folders])
    with pytest.raises(SystemExit):
        main()
    assert "has no weights to go on from" in capfd.readouterr().err
    shutil.copy(WEIGHTS_FOLDER / "occlusion.onnx", tmp_path)
    main()
    assert [path.name for path in tmp_path.glob("out/*.pt")] == ["occlusion.pt"]
    shipped, tuned = (outputs(one / "occlusion.onnx") for one in (tmp_path, tmp_path / "out"))
    assert np.abs(tuned - shipped).mean() < 0.2 * shipped.std()


def test_each_stage_goes_on_from_the_one_before_and_the_last_is_kept(tmp_path, capsys):
    stages = [Stage({"reader": 2}, 0), Stage({"detector": 9}, 0), Stage({"reader": 1}, 1)]
    train_in_stages(Run("reader", tmp_path, 0, "cpu", 1, 0), stages)
    assert re.findall(r"starting at step 0 of (\d+)", capsys.readouterr().out) == ["2", "1"]
    first, last, kept = (
        (tmp_path / folder / "reader.onnx").read_bytes() for folder in ("stage-1", "stage-2", ".")
    )
    assert first != last == kept


@pytest.mark.parametrize("network", RECIPES)
def test_going_on_keeps_every_hard_sample_and_weighs_the_few_easy_ones_as_all(network):
    recipe, rng = RECIPES[network], np.random.default_rng(0)
    judge = recipe.judge(WEIGHTS_FOLDER)
    endless = (one for seed in count() for one in recipe.sampler(rng, training_scene(seed)))
    samples = list(islice(endless, 600))
    hard = judge(samples).sum()
    weights = np.array([one["weight"] for one in mostly_hard(lambda *_: samples, judge)(rng, None)])
    assert 0 < hard < len(samples) / 3
    assert (weights == 1).sum() == hard
    assert len(weights) < len(samples) / 2
    assert weights.sum() == pytest.approx(len(samples), rel=0.2)


@pytest.mark.parametrize("network", RECIPES)
def test_seated_scenes_give_other_samples_of_the_same_shape(network):
    recipe = RECIPES[network]
    usual, seated = (
        list(islice(SampleStream(recipe.scenes, recipe.sampler, 200, (0,), seated=share), 50))
        for share in (0, 1)
    )
    assert {one["picture"].shape for one in seated} == {usual[0]["picture"].shape}
    assert not np.array_equal(seated[0]["picture"], usual[0]["picture"])


def test_bench_has_stock_yolo_beside_it(capsys):
    bench(rounds=1, as_json=True)
    jobs = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [job["job"].split(", ")[1] for job in jobs[:2]] == [
        "bare forward pass",
        "ultralytics' predict",
    ]
    assert all(job["of_stock"] for job in jobs)


@pytest.mark.parametrize("shape", [(32, 144), (96, 64)])
def test_muon_steps_as_torchs_own_does(shape):
    generator = torch.Generator().manual_seed(0)
    ours, theirs = torch.ones(shape), torch.ones(shape)
    optimisers = (
        Muon([ours], weight_decay=0.03),
        torch.optim.Muon([theirs], weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(3):
        ours.grad = theirs.grad = torch.randn(shape, generator=generator)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 0.01
            optimiser.step()
    assert (ours - theirs).norm() < 0.05 * (theirs - 1).norm()
