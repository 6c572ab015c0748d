"""`tranque eval`."""

import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from tranque.app.commands.common import (
    AsJson,
    Draw,
    Weights,
    print_json,
    save_drawing,
    with_progress,
)
from tranque.app.formats.labels import read_labels
from tranque.scoring.messages import Refusal
from tranque.vision.photos import open_photo
from tranque.vision.reading import Reading
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.draw import draw_reading
from tranque.vision.tools.evaluation import RATES, Verdict, judge, mean_rates


def evaluate(
    folder: Annotated[Path, typer.Argument(help="Photos, and their labels.json.")],
    faults: Annotated[bool, typer.Option("--faults", help="List every wrong tile.")] = False,
    as_json: AsJson = False,
    draw: Draw = None,
    weights: Weights = None,
) -> None:
    """Measure the reading of a folder of labelled photos. --draw saves those with a fault."""
    labels, eyes, unreadable = read_labels(folder), TableReader(weights), False
    sources: dict[str, list[Verdict]] = defaultdict(list)
    found: dict[str, list[str]] = {}
    for name, label in with_progress(list(labels.items()), "Reading"):
        try:
            photo = open_photo(folder / name)
        except Refusal as refusal:
            print(f"tranque: {name}: {refusal}", file=sys.stderr)
            photo, unreadable = None, True
        reading = (
            eyes.read(photo, label.set) if photo else Reading(label.size or (1, 1), sure=False)
        )
        verdict = judge(label.at_width(reading.size[0]), reading)
        sources[re.sub(r"[-_ ]*[0-9]*$", "", Path(name).stem) or "photos"].append(verdict)
        if verdict.faults:
            found[name] = verdict.faults
        if verdict.faults and draw and photo:
            save_drawing(draw_reading(photo, reading), Path(name), draw)
    rows = {source: mean_rates(verdicts) for source, verdicts in sources.items()}
    overall = mean_rates([Verdict(rates, []) for rates in rows.values()])
    if as_json:
        print_json({"photos": len(labels), "sources": rows, "faults": found} | overall)
    else:
        for name in found if faults else ():
            print(f"{name}: {'; '.join(found[name])}")
        print(f"{'source':20}{'photos':>7}", *(f"{rate:>7}" for rate in RATES))
        for source, rates in rows.items():
            _print_row(source, len(sources[source]), rates)
        _print_row("mean of sources", len(labels), overall)
    raise typer.Exit(int(unreadable))


def _print_row(name: str, count: int, rates: dict[str, float]) -> None:
    print(
        f"{name:20}{count:7}",
        *(f"{rates[rate]:7.1%}" if rate in rates else f"{'-':>7}" for rate in RATES),
    )
