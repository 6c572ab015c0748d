"""Turn views and their readings into observations: the last step that needs pixels."""

from dataclasses import dataclass, replace
from operator import eq

import numpy as np

from tranque.arrays import Array, Colours, Mask
from tranque.scoring.game.tiles import canonical, flipped
from tranque.vision.config.live import SPOTS
from tranque.vision.geometry import covered, turned_round
from tranque.vision.live.frames.view import View, footprint, under
from tranque.vision.live.tiles.arrivals import Patch, cloth_of, look_back, unlikeness
from tranque.vision.live.tiles.observations import MOST_SPOTS, Arrival, Look, Observation
from tranque.vision.reading import Reading, SeenTile

_LEAST_ODDS = -20


@dataclass(eq=False)
class _Spot:
    number: int
    tile: SeenTile  # its latest place, and its latest clear pips
    patch: Patch
    face: Colours  # the patch's colours with the tile
    bare: Colours | None  # and before it came
    first_seen_at: float
    seen_at: float
    told: Look | None = None  # None while it is out of sight


class Observer:
    def __init__(self) -> None:
        self._spots: list[_Spot] = []
        self._count = 0
        self._before: tuple[float, tuple[int, ...]] | None = None

    def observe(self, view: View, reading: Reading) -> Observation:
        still, since = not view.recent, self._before[0] if self._before else None
        resized = bool(self._before and self._before[1] != view.cells.shape)
        gone = self._spots if resized else []
        self._spots = [spot for spot in self._spots if spot not in gone]
        self._before = (view.time, view.cells.shape)
        # Where something is moving, the picture is an old one.
        held = np.zeros_like(view.changed) if view.held is None else view.held
        read = reading.tiles if still else (*reading.tiles, *reading.ignored)
        tiles = [tile for tile in read if not under(held, view, tile.halves).all()]
        looks, seen = [], []
        for tile, known in zip(tiles, self._matched(tiles, still), strict=True):
            if held[known.patch if known else _patch(view, tile)].mean() > SPOTS.held:
                seen += [known] if known else []
                continue
            spot, arrival = (known, None) if known else self._new_spot(view, tile, since)
            look = _look(spot, tile, arrival)
            told = spot.told
            if not told or told.odds != look.odds or look.presence > told.presence + 1:
                looks.append(look)
                spot.told, spot.face = look, view.cells[spot.patch]
            seen.append(spot)
            spot.seen_at = view.time
        unseen = [spot for spot in self._spots if spot not in seen]
        left = _left(unseen, view, tiles, held)
        gone = [*gone, *left, *unseen[: max(len(unseen) + len(seen) - MOST_SPOTS, 0)]]
        hidden = [spot for spot in unseen if spot.told and spot not in gone]
        for spot in hidden:
            spot.told = None
        self._spots = [spot for spot in unseen if spot not in gone] + seen
        changes = (tuple(looks), _numbers(hidden), _numbers(gone))
        moment = (still, view.astir, view.new_view or resized)
        return Observation(round(view.time, 2), reading.size, *changes, *moment)

    def _matched(self, tiles: list[SeenTile], still: bool) -> list[_Spot | None]:
        matched: list[_Spot | None] = [None] * len(tiles)
        if not (tiles and self._spots):
            return matched
        now = (np.array([tile.halves for tile in tiles]) @ [1, 1j])[:, None]
        then = np.array([spot.tile.halves for spot in self._spots]) @ [1, 1j]
        moved = np.minimum(*(np.abs(now - way).max(axis=2) for way in (then, then[:, ::-1])))
        near = moved < SPOTS.same_place * np.array([[tile.width] for tile in tiles])
        for tile, known in sorted(np.argwhere(near).tolist(), key=lambda at: moved[tuple(at)]):
            spot = self._spots[known]
            if not (matched[tile] or _is_another(tiles[tile], spot, still) or spot in matched):
                matched[tile] = spot
        return matched

    def _new_spot(self, view: View, tile: SeenTile, since: float | None) -> tuple[_Spot, Arrival]:
        patch = _patch(view, tile)
        arrival, bare = Arrival(since, view.time), None
        if view.recent:
            arrival, bare = look_back(view, tile, patch)
        self._count += 1
        face = view.cells[patch]
        return _Spot(self._count, tile, patch, face, bare, view.time, view.time), arrival


def _is_another(tile: SeenTile, spot: _Spot, still: bool) -> bool:
    """In video both halves must change, as a finger can change one. In photos, either.

    A tile that was only tried at an end shares a half with the one that is then played there.
    """
    before = spot.tile
    if still:
        return canonical(tile.pips) != canonical(before.pips)
    # Half by half: where a chain slides along itself, each tile takes its neighbour's place.
    pips = flipped(tile.pips) if _turned(tile, before) else tile.pips
    tried = not spot.told and spot.seen_at - spot.first_seen_at < SPOTS.tried_for
    same = (all if tried else any)(map(eq, pips, before.pips))
    return tile.confidence > SPOTS.clear and not same


def _turned(tile: SeenTile, before: SeenTile) -> bool:
    return bool(before.frames[0, :, 0] @ tile.frames[0, :, 0] < 0)


def _patch(view: View, tile: SeenTile) -> Patch:
    rows, columns = np.nonzero(footprint(view, tile.frames, SPOTS.inner_part))
    return (rows, columns) if len(rows) else (np.zeros(1, int), np.zeros(1, int))


def _numbers(spots: list[_Spot]) -> tuple[int, ...]:
    return tuple(spot.number for spot in spots)


def _look(spot: _Spot, tile: SeenTile, arrival: Arrival | None) -> Look:
    frames, odds, pips = tile.frames, tile.pip_odds, tile.pips
    if _turned(tile, spot.tile):
        frames, odds, pips = turned_round(frames), odds[::-1], flipped(pips)
    clear = tile.confidence > SPOTS.clear
    spot.tile = replace(spot.tile, pips=pips if clear else spot.tile.pips, frames=frames)
    first, second = ((tuple(x), tuple(y)) for x, y in frames.astype(float).round(1).tolist())
    one, other = map(tuple, odds.astype(float).clip(_LEAST_ODDS, 0).round(1).tolist())
    return Look(spot.number, (first, second), (one, other), round(tile.presence_odds, 1), arrival)


def _left(unseen: list[_Spot], view: View, tiles: list[SeenTile], held: Mask) -> list[_Spot]:
    """The spots that show the table again, or another tile."""
    if not unseen:
        return []
    clear = [tile.frames for tile in tiles if tile.confidence > SPOTS.clear]
    halves = np.array([spot.tile.halves for spot in unseen])
    taken: Array = covered(np.reshape(clear, (-1, 2, 3)), halves, SPOTS.overlaps).sum(axis=1) > 0
    cloth = cloth_of(view)

    def is_bare(spot: _Spot) -> bool:
        now, bare = view.cells[spot.patch], cloth if spot.bare is None else spot.bare
        return bool(unlikeness(now, bare) < SPOTS.bare_again * unlikeness(spot.face, bare))

    return [
        spot
        for spot, overlaid in zip(unseen, taken, strict=True)
        if overlaid or not view.recent or (not held[spot.patch].all() and is_bare(spot))
    ]
