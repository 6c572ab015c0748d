"""The labels.json of a folder of photos. docs/reference/commands.md gives the format."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, PositiveInt, TypeAdapter, ValidationError

from tranque.app.text import as_text
from tranque.scoring.game.tiles import Tile, parse_tiles
from tranque.scoring.messages import Message, Refusal
from tranque.vision.tools.evaluation import Label, LabelledTile

MOST_BYTES = 50_000_000

_BAD_LABELS = Message("bad_labels", "{file}: {problem}.", "{file}: {problem}.")


def _chain(written: object) -> object:
    return parse_tiles(written) if isinstance(written, str) else written or []


class PhotoLabel(BaseModel):
    tiles: list[LabelledTile]
    set: Literal[6, 9, 12] = 12
    size: tuple[PositiveInt, PositiveInt] | None = None
    chain: Annotated[list[Tile], BeforeValidator(_chain)] = []
    ignore: list[tuple[float, float, float]] = []

    def at_width(self, width: int) -> Label:
        """The labels may have been made on a larger or smaller copy of the photo."""
        zoom = width / self.size[0] if self.size else 1
        tiles = [
            LabelledTile(tile.pips, ((ax * zoom, ay * zoom), (bx * zoom, by * zoom)))
            for tile in self.tiles
            for (ax, ay), (bx, by) in [tile.halves]
        ]
        return Label(
            tiles, self.chain, [(x * zoom, y * zoom, radius * zoom) for x, y, radius in self.ignore]
        )


def read_labels(folder: Path) -> dict[str, PhotoLabel]:
    path = folder / "labels.json"
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(_BAD_LABELS(file=path, problem=f"larger than {MOST_BYTES // 10**6} MB"))
    try:
        labels = TypeAdapter(dict[str, PhotoLabel]).validate_json(as_text(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise Refusal(_BAD_LABELS(file=path, problem=problem)) from error
    if not labels:
        raise Refusal(_BAD_LABELS(file=path, problem="it names no photo"))
    return labels
