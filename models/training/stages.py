"""The runs that gave the shipped weights, one after another."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tranque.models.training.loop import Run, train


@dataclass(frozen=True)
class Stage:
    """`steps` are for each network that it trains. A stage goes on from the one before."""

    steps: dict[str, int]
    seed: int


# The same later stages made the detector worse on real photos.
SHIPPED_STAGES = (
    Stage({"detector": 47_000, "reader": 66_000, "occlusion": 10_000}, seed=0),
    Stage({"reader": 3_000}, seed=0),
    Stage({"reader": 3_600}, seed=1),
)


def train_in_stages(run: Run, stages: Sequence[Stage] = SHIPPED_STAGES) -> None:
    """Each has a folder of its own, so that one that was cut short resumes."""
    before = None
    for number, stage in enumerate((one for one in stages if run.name in one.steps), 1):
        folder, steps = run.folder / f"stage-{number}", stage.steps[run.name]
        folder.mkdir(exist_ok=True)
        train(
            replace(run, folder=folder, steps=steps, seed=run.seed + stage.seed, start_from=before)
        )
        before = folder
    for weights in folder.glob(f"{run.name}*.onnx"):
        shutil.copy(weights, run.folder)
