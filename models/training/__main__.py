"""Render, train, resume and export: `python -m tranque.models.training`."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
import yaml

from tranque.datasets.photographed import LabelledPhoto, labelled_photos
from tranque.models.training.loop import Run, train
from tranque.models.training.recipes import RECIPES
from tranque.models.training.stages import train_in_stages


def _photos_in(folder: Path) -> tuple[LabelledPhoto, ...]:
    described = yaml.safe_load((folder / "data.yaml").read_bytes())
    names = described.get("names") if isinstance(described, dict) else None
    if not isinstance(names, list | dict):
        raise ValueError("data.yaml has no names")
    in_order = [names[n] for n in sorted(names)] if isinstance(names, dict) else names
    return tuple(labelled_photos(folder, [str(name) for name in in_order]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tranque.models.training", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("runs"), help="checkpoints and ONNX files")
    parser.add_argument("--only", choices=list(RECIPES), help="train one network, not all")
    parser.add_argument("--steps", type=int, help="one run of this length, and no stages")
    parser.add_argument("--device", choices=["cpu", "cuda"], help="default: a GPU if there is one")
    parser.add_argument("--threads", type=int, help="for each network; default: share the cores")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--start-from",
        type=Path,
        metavar="FOLDER",
        help="ONNX weights to go on from, mostly with what they get wrong",
    )
    parser.add_argument("--photos", type=Path, metavar="FOLDER", help="an OBB data set to mix in")
    parser.add_argument(
        "--seated",
        type=float,
        default=0.0,
        metavar="SHARE",
        help="of the scenes, from 0 to 1, with racks, hands and glare, seen from a seat",
    )
    options = parser.parse_args()
    if not 0 <= options.seated <= 1:
        parser.error("--seated: a share runs from 0 to 1")
    try:
        photos = _photos_in(options.photos) if options.photos else ()
    except (OSError, ValueError, yaml.YAMLError) as error:
        parser.error(f"--photos: {error}")

    names = [options.only] if options.only else list(RECIPES)
    if options.start_from:
        names = [name for name in names if (options.start_from / RECIPES[name].file).exists()]
    if not names:
        parser.error(f"--start-from: {options.start_from} has no weights to go on from")
    options.out.mkdir(parents=True, exist_ok=True)
    runs = [
        Run(
            name=name,
            folder=options.out,
            steps=options.steps or RECIPES[name].steps,
            device=options.device or ("cuda" if torch.cuda.is_available() else "cpu"),
            threads=options.threads or max((os.cpu_count() or 1) // len(names), 1),
            seed=options.seed,
            photos=photos,
            seated=options.seated,
            start_from=options.start_from,
        )
        for name in names
    ]
    with ProcessPoolExecutor(len(runs), multiprocessing.get_context("spawn")) as processes:
        list(processes.map(train if options.steps or options.start_from else train_in_stages, runs))


if __name__ == "__main__":
    main()
