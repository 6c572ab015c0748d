"""The hands that people corrected, as an ultralytics OBB data set."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tranque.app.store.folder import Store
from tranque.scoring.game.tiles import MOST_PIPS, canonical, full_set, tile_name
from tranque.scoring.match.events import Evidence
from tranque.scoring.messages import Message, Missing

_CLASSES = full_set(MOST_PIPS)
_NONE_YET = Message(
    "no_corrections",
    "No photo has been corrected yet, or those that were are no longer kept.",
    "Todavía no se ha corregido ninguna foto, o ya no están guardadas.",
)


def write_corrections(store: Store, path: Path) -> int:
    """A zip file. Returns how many photos it holds."""
    found = list(_corrected(store))
    if not found:
        raise Missing(_NONE_YET)
    names = json.dumps([tile_name(tile) for tile in _CLASSES])
    with zipfile.ZipFile(path, "x", strict_timestamps=False) as archive:
        archive.writestr("data.yaml", f"train: images/train\nval: images/train\nnames: {names}\n")
        for photo, labels in found:
            archive.write(photo, f"images/train/{photo.name}")
            archive.writestr(f"labels/train/{photo.stem}.txt", labels)
    return len(found)


def _corrected(store: Store) -> Iterator[tuple[Path, str]]:
    """Only photos in which every tile has an outline: one without would be taught as no tile."""
    for record in store.ledger.records():
        cells = [cell for one in record.match.rounds for cell in one.left.values()]
        for evidence in [one.evidence or {} for one in record.match.hands] + [
            one.evidence or {} for one in cells
        ]:
            if not (evidence.get("corrected") and len(evidence["photos"]) == 1):
                continue
            photo, tiles = evidence["photos"][0], evidence["tiles"]
            path = store.album.find(photo["id"] or "")
            usable = all(tile.get("corners") and max(tile["pips"]) <= MOST_PIPS for tile in tiles)
            if path and usable and min(photo["size"]) > 0:
                yield path, "".join(_label(tile, photo["size"]) for tile in tiles)


def _label(tile: Evidence, size: list[int]) -> str:
    """The first two corners are on the half that the class names first."""
    pips, corners = tuple(tile["pips"]), tile["corners"]
    if pips != canonical(pips):
        corners = corners[2:] + corners[:2]
    shares = (
        min(max(at / side, 0), 1)
        for corner in corners
        for at, side in zip(corner, size, strict=True)
    )
    return f"{_CLASSES.index(canonical(pips))} {' '.join(f'{share:.5f}' for share in shares)}\n"
