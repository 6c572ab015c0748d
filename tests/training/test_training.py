"""A tiny run of the training command: render, train, resume, export, and read with the result."""

import re
import subprocess
import sys

from tranque.datasets.training_scenes import training_scene
from tranque.vision.eyes import Eyes
from tranque.vision.photos import Photo


def train(folder, steps):
    command = [
        sys.executable,
        "-m",
        "tranque.models.training",
        "--out",
        folder,
        "--steps",
        str(steps),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def loss(output, network):
    return float(re.findall(rf"{network}: step \d+, loss ([\d.]+)", output)[-1])


def test_a_run_resumes_learns_and_exports(tmp_path):
    first, second = train(tmp_path, 10), train(tmp_path, 70)
    for network in ("detector", "reader"):
        assert f"{network}: starting at step 10 of 70" in second
        assert loss(second, network) < loss(first, network)
    assert Eyes(tmp_path).read(Photo.of(training_scene(1).picture)).size == (352, 352)
