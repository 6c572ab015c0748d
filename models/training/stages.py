"""The runs that gave the shipped weights, one after another."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tranque.models.training.loop import Run, train


@dataclass(frozen=True)
class Stage:
    """`steps` are for each network. Each stage after the first goes on from the one before."""

    steps: dict[str, int]
    seed: int


SHIPPED_STAGES = (
    Stage({"detector": 47_000, "reader": 66_000}, seed=0),
    Stage({"detector": 3_000, "reader": 3_000}, seed=0),
    Stage({"detector": 3_600, "reader": 3_600}, seed=1),
)


def train_in_stages(run: Run, stages: Sequence[Stage] = SHIPPED_STAGES) -> None:
    """Each has a folder of its own, so that one that was cut short resumes."""
    before = None
    for number, stage in enumerate(stages, 1):
        folder, steps = run.folder / f"stage-{number}", stage.steps[run.name]
        folder.mkdir(exist_ok=True)
        train(
            replace(run, folder=folder, steps=steps, seed=run.seed + stage.seed, start_from=before)
        )
        before = folder
    for weights in folder.glob(f"{run.name}*.onnx"):
        shutil.copy(weights, run.folder)
