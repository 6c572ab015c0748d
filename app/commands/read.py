"""`tranque read`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tranque.app.camera.views.reading import FileReading, reading_view
from tranque.app.commands.common import (
    AsJson,
    Draw,
    Weights,
    print_doubts,
    print_json,
    save_drawing,
    with_progress,
    written,
)
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.tiles import MOST_PIPS, canonical, checked_set
from tranque.scoring.messages import Refusal
from tranque.vision.photos import open_photo
from tranque.vision.reading import Reading
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.draw import draw_reading


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...")],
    highest: Annotated[
        int, typer.Option("--set", metavar="6|9|12", help="The most pips on a half.")
    ] = MOST_PIPS,
    as_json: AsJson = False,
    draw: Draw = None,
    weights: Weights = None,
) -> None:
    """List the face-up tiles and the chain in each photo."""
    checked_set(highest)
    table_reader, failed = TableReader(weights), False
    for name in with_progress(photos, "Reading"):
        try:
            photo = open_photo(Path(name))
        except Refusal as refusal:
            failed = True
            print(f"tranque: {name}: {refusal}", file=sys.stderr)
            if as_json:
                print_json({"file": name, "error": str(refusal)})
            continue
        reading = table_reader.read(photo, highest)
        drawing = draw and save_drawing(draw_reading(photo, reading), Path(name), draw)
        if as_json:
            drawn = str(drawing) if drawing else None
            print_json(FileReading(**dict(reading_view(reading)), file=name, drawing=drawn))
        else:
            _print_reading(name, reading, drawing)
    raise typer.Exit(int(failed))


def _print_reading(name: str, reading: Reading, drawing: Path | None) -> None:
    count = len(reading.tiles)
    verdict = "" if reading.sure else ", not sure"
    print(f"{name}: {count} tile{'s' * (count != 1)}, {reading.total} pips{verdict}")
    in_chain = {link.tile for link in reading.links}
    if in_chain:
        print(
            "  Chain: {}  (ends {} and {})".format(written(reading.chain), *ends_of(reading.chain))
        )
    if loose := [canonical(tile.pips) for n, tile in enumerate(reading.tiles) if n not in in_chain]:
        print(f"  Loose: {written(loose)}")
    print_doubts(reading.doubts)
    if drawing:
        print(f"  Drawn in {drawing}")
