"""Render, train, resume and export: `python -m tranque.models.training`."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch

from tranque.models.training.loop import Run, train
from tranque.models.training.recipes import RECIPES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tranque.models.training", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("runs"), help="checkpoints and ONNX files")
    parser.add_argument("--only", choices=list(RECIPES), help="train one network, not both")
    parser.add_argument("--steps", type=int, help="total steps, in place of each recipe's own")
    parser.add_argument("--device", choices=["cpu", "cuda"], help="default: a GPU if there is one")
    parser.add_argument("--threads", type=int, help="for each network; default: share the cores")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--start-from", type=Path, metavar="FOLDER", help="ONNX weights to go on from"
    )
    options = parser.parse_args()

    names = [options.only] if options.only else list(RECIPES)
    options.out.mkdir(parents=True, exist_ok=True)
    runs = [
        Run(
            name=name,
            folder=options.out,
            steps=options.steps or RECIPES[name].steps,
            device=options.device or ("cuda" if torch.cuda.is_available() else "cpu"),
            threads=options.threads or max((os.cpu_count() or 1) // len(names), 1),
            seed=options.seed,
            start_from=options.start_from,
        )
        for name in names
    ]
    with ProcessPoolExecutor(len(runs), multiprocessing.get_context("spawn")) as processes:
        list(processes.map(train, runs))


if __name__ == "__main__":
    main()
