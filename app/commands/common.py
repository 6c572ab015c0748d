"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from PIL import Image

from tranque.app.schemas import Schema
from tranque.arrays import Picture
from tranque.scoring.game.tiles import Tile, tile_name
from tranque.scoring.messages import Doubt

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Draw = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save annotated pictures here.")]
Weights = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Other networks than the shipped ones.")
]
Data = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Where scores and photos are kept.")
]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The port that Tranque serves on.")]

SOURCES = (
    "auto, phone, pi, a USB camera's number, an RTSP or HTTP address, a video file, demo or none."
)

T = TypeVar("T")


def with_progress(items: Sequence[T], doing: str) -> Iterable[T]:
    """The bar goes to standard error, and only on a terminal."""
    if len(items) < 3 or not sys.stderr.isatty():
        yield from items
        return
    # Loaded here, as it would add a tenth to the time for one photo.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, description=doing)


def print_json(value: Schema | Mapping[str, object]) -> None:
    """An answer's fields that were not set are left out, such as a pass's `end`."""
    plain = (
        value.model_dump(mode="json", exclude_unset=True) if isinstance(value, Schema) else value
    )
    print(json.dumps(plain), flush=True)


def written(tiles: Iterable[Tile]) -> str:
    return " ".join(map(tile_name, tiles))


def print_doubts(doubts: Iterable[Doubt]) -> None:
    for doubt in doubts:
        place = f" (at {doubt.at[0]:.0f}, {doubt.at[1]:.0f})" if doubt.at else ""
        print(f"  ? {doubt.message.en}{place}")


def save_drawing(picture: Picture, photo: Path, folder: Path) -> Path:
    """Never over another file: the folder may be the photos' own, and names may repeat."""
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"{photo.stem}.read{f'-{n}' if n > 1 else ''}.png" for n in range(1, 10**6))
    path = next(name for name in names if not name.exists())
    Image.fromarray(picture).save(path, compress_level=2)
    return path
