"""The training loop, with checkpoints that a later run resumes from."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader

from tranque.arrays import Crops
from tranque.datasets.photographed import LabelledPhoto
from tranque.models.layout import FAST_SUFFIX
from tranque.models.training.export import export
from tranque.models.training.mining import mostly_hard
from tranque.models.training.optimiser import Optimiser, learning_rate
from tranque.models.training.quantise import quantise
from tranque.models.training.recipes import RECIPES, Recipe
from tranque.models.training.stream import SampleStream
from tranque.models.training.warm_start import load_exported

_SAVE_EVERY = 1000
_FEWEST_CALIBRATION_BATCHES, _MOST_CALIBRATION_BATCHES = 16, 200  # the fewest for a trial run
_AVERAGE_EVERY = 8
_BATCHES_SHUFFLED = 250
_PACE_FROM_WEIGHTS = 0.15  # of the learning rate, to keep what they know


@dataclass(frozen=True)
class Run:
    name: str
    folder: Path
    steps: int
    device: str
    threads: int
    seed: int
    start_from: Path | None = None
    photos: tuple[LabelledPhoto, ...] = ()
    seated: float = 0.0


def train(run: Run) -> None:
    recipe = RECIPES[run.name]
    torch.set_num_threads(run.threads)
    torch.manual_seed(run.seed)
    network: Any = recipe.network()
    network.to(run.device, memory_format=torch.channels_last)
    checkpoint = run.folder / f"{run.name}.pt"
    if run.start_from and not checkpoint.exists():
        typical = DataLoader(
            SampleStream(recipe.scenes, recipe.sampler, 16 * recipe.batch, (run.seed,)),
            8 * recipe.batch,
        )
        pictures = next(iter(typical))["picture"].to(run.device)
        load_exported(network, run.start_from / recipe.file, pictures)
    optimiser = Optimiser(network)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    parts: dict[str, Any] = {"network": network, "average": average, "optimiser": optimiser}
    fast_copy = (run.folder / recipe.file).with_suffix(FAST_SUFFIX)
    fast_copy.unlink(missing_ok=True)  # an earlier run's would be used in place of the new exports
    done = _resume(checkpoint, parts, run.device)
    print(f"{run.name}: starting at step {done} of {run.steps}", flush=True)

    loss_of = recipe.loss(network)
    # What still waits to be shuffled at the end was rendered for nothing.
    shuffled = recipe.batch * min(_BATCHES_SHUFFLED, max((run.steps - done) // 4, 1))
    sampler, pace = recipe.sampler, 1.0
    if run.start_from:
        sampler, pace = mostly_hard(sampler, recipe.judge(run.start_from)), _PACE_FROM_WEIGHTS
    seed = (run.seed, recipe.batch, done)
    samples = SampleStream(recipe.scenes, sampler, shuffled, seed, run.photos, run.seated)
    workers = 0 if run.device == "cpu" else max((os.cpu_count() or 2) // 2 - 1, 1)
    batches = DataLoader(samples, recipe.batch, num_workers=workers)
    losses: list[float] = []
    started = time.monotonic()
    for step, loaded in zip(range(done, run.steps), batches, strict=False):
        batch = {key: value.to(run.device) for key, value in loaded.items()}
        with torch.autocast(run.device, torch.bfloat16, enabled=_has_bfloat16(run.device)):
            outputs = network(batch["picture"])
        loss = loss_of(outputs, batch)
        network.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 10, error_if_nonfinite=True)
        optimiser.step(pace * learning_rate(step, run.steps))
        losses.append(loss.item())
        if step % _AVERAGE_EVERY == 0:
            average.update_parameters(network)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == run.steps:
            _save(checkpoint, parts, step + 1)
            export(average.module, recipe, run.folder)
            minutes, mean = (time.monotonic() - started) / 60, sum(losses) / len(losses)
            print(f"{run.name}: step {step + 1}, loss {mean:.3f}, {minutes:.1f} min", flush=True)
            losses.clear()
    path = export(average.module, recipe, run.folder)
    calibration = min(_MOST_CALIBRATION_BATCHES, max(run.steps, _FEWEST_CALIBRATION_BATCHES))
    quantise(path, fast_copy, _typical_pictures(recipe, run.seed, calibration))
    print(f"{run.name}: wrote {path}", flush=True)


def _typical_pictures(recipe: Recipe, seed: int, batches: int) -> Iterator[Crops]:
    """In small batches, since the 8-bit range is the mean of each batch's extremes."""
    size = recipe.batch // 16
    fresh = iter(SampleStream(recipe.scenes, recipe.sampler, batches * size, (seed,)))
    for _ in range(batches):
        yield np.stack([next(fresh)["picture"] for _ in range(size)])


def _has_bfloat16(device: str) -> bool:
    """Where the hardware lacks it, bfloat16 is emulated and slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def _resume(checkpoint: Path, parts: dict[str, Any], device: str) -> int:
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, map_location=device, weights_only=True)
    for name, part in parts.items():
        part.load_state_dict(saved[name])
    return int(saved["step"])


def _save(checkpoint: Path, parts: dict[str, Any], step: int) -> None:
    unfinished = checkpoint.with_suffix(".part")
    torch.save(
        {"step": step} | {name: part.state_dict() for name, part in parts.items()}, unfinished
    )
    unfinished.replace(checkpoint)
