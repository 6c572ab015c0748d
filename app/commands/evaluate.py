"""`tranque eval`."""

import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated, get_args

import typer

from tranque.app.camera.learning.labels import read_labels
from tranque.app.camera.learning.samples import Called, hand_of, list_cases
from tranque.app.commands.common import (
    AsJson,
    Draw,
    Weights,
    print_json,
    save_drawing,
    with_progress,
)
from tranque.scoring.messages import Refusal
from tranque.vision.photos import open_photo
from tranque.vision.reading import Reading
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.draw import draw_reading
from tranque.vision.tools.evaluation import (
    RATES,
    HandVerdict,
    Verdict,
    followed_result,
    judge,
    judge_hand,
    mean_rates,
)


def evaluate(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER|HANDS.zip",
            help="Photos and their labels.json, or the hands that Camera exports.",
        ),
    ],
    faults: Annotated[
        bool, typer.Option("--faults", help="List every wrong tile or hand.")
    ] = False,
    as_json: AsJson = False,
    draw: Draw = None,
    weights: Weights = None,
) -> None:
    """Measure the reading of labelled photos, or the following of exported hands.

    --draw saves the photos with a fault.
    """
    if folder.is_file() or (folder.suffix.lower() == ".zip" and not folder.is_dir()):
        _evaluate_hands(folder, faults, as_json)
        return
    labels, table_reader, unreadable = read_labels(folder), TableReader(weights), False
    sources: dict[str, list[Verdict]] = defaultdict(list)
    found: dict[str, list[str]] = {}
    for name, label in with_progress(list(labels.items()), "Reading"):
        try:
            photo = open_photo(folder / name)
        except Refusal as refusal:
            print(f"tranque: {name}: {refusal}", file=sys.stderr)
            photo, unreadable = None, True
        reading = (
            table_reader.read(photo, label.set)
            if photo
            else Reading(label.size or (1, 1), sure=False)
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


def _evaluate_hands(path: Path, faults: bool, as_json: bool) -> None:
    rows = []
    for listed in with_progress(list_cases(path), "Following"):
        result, right = followed_result(hand_of(path, listed)), listed.right
        now = Called.of(result.hand, result.rules) if result and result.hand else None
        rows.append(
            (listed, now, judge_hand(result, (right.winner, right.points) if right else None))
        )
    counts = {name: sum(row[2] == name for row in rows) for name in get_args(HandVerdict)}
    if as_json:
        each = [
            listed.model_dump() | {"now": now and now.model_dump(), "verdict": verdict}
            for listed, now, verdict in rows
        ]
        print_json({"hands": len(rows), **counts, "results": each})
        return
    for listed, now, verdict in rows if faults else ():
        if verdict != "alone":
            print(f"{listed.file}: {verdict}, {_written(now)} for {_written(listed.right)}")
    for name, count in {"hands": len(rows), **counts}.items():
        print(f"{name:12}{count:4}")


def _written(result: Called | None) -> str:
    return f"{result.points} to {result.winner or 'nobody'}" if result else "no result"


def _print_row(name: str, count: int, rates: dict[str, float]) -> None:
    print(
        f"{name:20}{count:7}",
        *(f"{rates[rate]:7.1%}" if rate in rates else f"{'-':>7}" for rate in RATES),
    )
