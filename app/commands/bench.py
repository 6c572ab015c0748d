"""`tranque bench`."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from tranque.app.commands.common import AsJson, Weights, print_json
from tranque.app.commands.timing import Job, Workload, median_seconds
from tranque.arrays import Picture
from tranque.models.runtime import session_for
from tranque.vision.table_reader import TableReader

_STOCK_SIZE = (576, 1024)
_BARE = "stock yolo26n-obb, bare forward pass"


def bench(
    threads: Annotated[int, typer.Option(min=1, max=64, help="For every contestant.")] = 1,
    rounds: Annotated[int, typer.Option(min=1, max=1000)] = 15,
    stock: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="yolo26n-obb as ONNX, for a machine without torch."),
    ] = None,
    as_json: AsJson = False,
    weights: Weights = None,
    photo: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Time reading this photo too.")
    ] = None,
) -> None:
    """Time reading a 28-tile 1080p frame, beside stock YOLO at 1024 x 576."""
    workload = Workload(TableReader(weights, threads))
    with tempfile.TemporaryDirectory() as scratch:
        rivals = _stock_jobs(stock, Path(scratch), workload.table, threads)
        cv2.setNumThreads(threads)
        own = {file.name: workload.photo(file.read_bytes()) for file in photo or ()}
        seconds = median_seconds(rivals | workload.jobs() | workload.crowds() | own, rounds)
    for name, spent in seconds.items():
        share = round(spent / seconds[_BARE], 2) if _BARE in seconds else None
        if as_json:
            print_json(
                {"job": name, "ms": round(1000 * spent, 1), "of_stock": share, "threads": threads}
            )
        else:
            print(f"{name:40}{1000 * spent:7.1f} ms" + (f"{share:7.2f} x stock" if share else ""))


def _stock_jobs(file: Path | None, scratch: Path, frame: Picture, threads: int) -> dict[str, Job]:
    jobs: dict[str, Job] = {}
    if file is None:
        try:
            stock_yolo = import_module("tranque.models.training.stock").stock_yolo
        except ImportError:
            print("Stock YOLO is left out: it needs the train extra, or --stock.", file=sys.stderr)
            return jobs
        exported, predict = stock_yolo(scratch, _STOCK_SIZE, threads)
        jobs["stock yolo26n-obb, ultralytics' predict"] = lambda: predict(frame)
    session = session_for(file or exported, threads, steady_size=True)
    if session.get_inputs()[0].shape != [1, 3, *_STOCK_SIZE]:
        raise typer.BadParameter("it must be exported at 1024 x 576", param_hint="--stock")
    small = cv2.resize(frame, _STOCK_SIZE[::-1]).transpose(2, 0, 1)[None] / np.float32(255)
    inputs = {session.get_inputs()[0].name: np.ascontiguousarray(small)}
    return {_BARE: lambda: session.run(None, inputs)} | jobs
