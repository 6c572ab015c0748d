"""Remember each tile from view to view: under an arm, pushed along, or after a bump."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from tranque.models.crops import Array
from tranque.scoring.tiles import Tile, canonical, flipped
from tranque.vision.live.view import View, differing, exposed_like, grown, patches
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.doubts import SURE_CONFIDENCE

# Distances are in tile widths.
_SAME_PLACE = 0.45
_OVERLAPS = 0.7
_COVER_AREA = 4.0  # a change this much larger than the tiles under it is an arm
_UNCHANGED = 0.2  # of a tile's cells
_DIMMED_SECONDS = 1.0
_MOST_REMEMBERED = 150
_HALF_TURN = np.array([-1, -1, 1])


@dataclass(eq=False)
class Track:
    """One tile over time. Its first half stays the same half, however it is turned."""

    seen: SeenTile
    placed_at: float
    cells: Array  # the view in which it was last seen
    bare: Array  # the view before it came
    visible: bool = True
    gone: bool = False
    # How well each side of the table fits as the one that put it here.
    players: Array = field(default_factory=lambda: np.ones(4))
    reached_at: float = 0.0
    dimmed_at: float | None = None  # since when it has shown fewer pips than it has

    @property
    def pips(self) -> Tile:
        return self.seen.pips

    @property
    def name(self) -> Tile:
        return canonical(self.seen.pips)

    @property
    def sure(self) -> bool:
        return self.seen.confidence >= SURE_CONFIDENCE


def gap(first: SeenTile, second: SeenTile) -> float:
    """Between the nearest centres of their halves: 1 when they touch."""
    apart = np.abs((first.halves @ [1, 1j])[:, None] - second.halves @ [1, 1j])
    return float(apart.min() * 2 / (first.width + second.width))


class TileTracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._cells: Array | None = None

    def keep_only(self, tracks: list[Track]) -> None:
        self.tracks = tracks

    def update(self, view: View, reading: Reading) -> list[Track]:
        """The track of each of the reading's tiles."""
        if self._cells is None or self._cells.shape != view.cells.shape:
            self._cells = view.cells
            for track in self.tracks:
                track.cells = track.bare = view.cells
        changes = _Changes(view, [track.seen for track in self.tracks])
        matched = self._matched(reading.tiles)
        found = []
        for tile, known in zip(reading.tiles, matched, strict=True):
            if known:
                self._refresh(known, tile, view, changes)
            else:
                self.tracks.append(Track(tile, view.time, view.cells, self._cells))
            found.append(known or self.tracks[-1])
        for track in self.tracks:
            if track not in found and not track.gone:
                self._miss(track, reading, changes)
        self.tracks = [track for track in self.tracks if track.sure or not track.gone]
        del self.tracks[:-_MOST_REMEMBERED]
        self._cells = view.cells
        return found

    def _matched(self, tiles: tuple[SeenTile, ...]) -> list[Track | None]:
        """The same tile in the same place; then the same tile, moved; then another reading."""
        matched: list[Track | None] = [None] * len(tiles)
        if not (tiles and self.tracks):
            return matched
        here = _displacement(tiles, [track.seen for track in self.tracks]) < _SAME_PLACE
        names = [track.name for track in self.tracks]
        same = np.array([[canonical(tile.pips) == name for name in names] for tile in tiles])
        likely = np.array([[tile.confidence > 0.5] for tile in tiles])
        present = np.array([not track.gone for track in self.tracks])
        # A tile that is turned face down keeps its pips, though its back may read as a blank.
        back = np.array([[not any(tile.pips)] for tile in tiles]) & [
            one.sure for one in self.tracks
        ]
        for fits in (same & here, same & likely, here & present & ~back):
            for tile, track in np.argwhere(fits).tolist():
                if matched[tile] is None and self.tracks[track] not in matched:
                    matched[tile] = self.tracks[track]
        # While a chain slides, a tile can show in both places. The first of the two is the tile.
        for tile, track in np.argwhere(same & likely).tolist():
            first, twin = self.tracks[track], matched[tile]
            if twin and first.sure and first not in matched and track < self.tracks.index(twin):
                matched[tile], twin.gone, twin.visible = first, True, False
        return matched

    def _refresh(self, track: Track, tile: SeenTile, view: View, changes: "_Changes") -> None:
        old = track.seen
        if tile.frames is old.frames:
            track.cells = view.cells
            return
        moved = _displacement((tile,), [old])[0, 0] >= _SAME_PLACE
        reversed_ = tile.frames[0, :, 0] @ old.frames[0, :, 0] < 0
        same = canonical(tile.pips) == track.name
        if tile.pips != old.pips if same and len(set(old.pips)) > 1 else reversed_:
            rivals = tuple(map(flipped, tile.rivals))
            tile = SeenTile(
                flipped(tile.pips), tile.frames[::-1] * _HALF_TURN, tile.confidence, rivals
            )
        if same and old.confidence > tile.confidence:
            tile = replace(old, frames=tile.frames)
        elif not same and track.sure:
            # A finger or a shadow takes pips away. It adds none.
            if sum(tile.pips) < sum(old.pips):
                track.dimmed_at = view.time if track.dimmed_at is None else track.dimmed_at
                if view.time - track.dimmed_at < _DIMMED_SECONDS or changes.covers(
                    old, track.cells
                ):
                    return
            if tile.confidence < SURE_CONFIDENCE:
                return
        track.dimmed_at = None
        if moved or track.gone:
            track.placed_at, track.bare = view.time, track.cells
        track.seen, track.cells, track.visible, track.gone = tile, view.cells, True, False

    def _miss(self, track: Track, reading: Reading, changes: "_Changes") -> None:
        clear = [
            tile for tile in reading.tiles if tile.confidence >= min(track.seen.confidence, 0.9)
        ]
        if any(gap(tile, track.seen) < _OVERLAPS for tile in clear):
            track.gone = True
        elif changes.spares(track.seen, track.cells):
            track.gone = not track.sure
        else:
            track.visible = False
            bare_again = changes.spares(track.seen, track.bare)
            track.gone = bare_again or not track.sure or not changes.covers(track.seen, track.cells)
        track.visible &= not track.gone


class _Changes:
    """How a view differs from earlier ones, where a tile lay."""

    def __init__(self, view: View, tiles: list[SeenTile]) -> None:
        self._view, self._tiles = view, tiles
        self._masks: dict[int, Array] = {}
        self._covers: dict[int, Array] = {}

    def spares(self, tile: SeenTile, earlier: Array) -> bool:
        under = self._since(earlier)[self._footprint([tile])]
        return bool(under.sum() < _UNCHANGED * len(under))

    def covers(self, tile: SeenTile, earlier: Array) -> bool:
        if id(earlier) not in self._covers:
            changed = self._since(earlier)
            labels, boxes = patches(grown(changed, 1))
            beyond = changed & ~grown(self._footprint(self._tiles), 1)
            least = _COVER_AREA * (tile.width / self._view.cell_size) ** 2
            self._covers[id(earlier)] = (np.bincount(labels[beyond], None, len(boxes)) > least)[
                labels
            ]
        return bool(self._covers[id(earlier)][self._footprint([tile])].any())

    def _since(self, earlier: Array) -> Array:
        if id(earlier) not in self._masks:
            cells = self._view.cells
            self._masks[id(earlier)] = differing(cells, exposed_like(cells, earlier))
        return self._masks[id(earlier)]

    def _footprint(self, tiles: list[SeenTile]) -> Array:
        mask = np.zeros(self._view.changed.shape, np.uint8)
        for tile in tiles:
            cv2.fillConvexPoly(mask, (tile.corners // self._view.cell_size).astype(np.int32), (1,))
        return mask.view(bool)


def _displacement(tiles: tuple[SeenTile, ...], others: list[SeenTile]) -> Array:
    """How far each tile's halves are from each other tile's, whichever way round they lie."""
    first = (np.array([tile.halves for tile in tiles]) @ [1, 1j])[:, None]
    second = np.array([tile.halves for tile in others]) @ [1, 1j]
    apart = np.minimum(*(np.abs(first - way).max(axis=2) for way in (second, second[:, ::-1])))
    widths: Array = apart / np.array([[tile.width] for tile in tiles])
    return widths
