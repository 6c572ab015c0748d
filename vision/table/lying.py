"""Tell the tiles that lie on the table from those that stand, are held, or are pictures of tiles.

Two things speak: how each tile looks, and whether it is a unit square on the plane of those that
look flat. A face that stands is sheared another way, and one that is held up is too large.
"""

import numpy as np
import rustworkx

from tranque.arrays import Array, Frames, Indices, LogOdds, Mask
from tranque.models.crops import Pyramid
from tranque.vision.config.refine import LYING
from tranque.vision.geometry import spacing
from tranque.vision.reading import Reading
from tranque.vision.table.plane import Plane
from tranque.vision.table.tops import looks_upright


def odds_of_not_lying(pyramid: Pyramid, reading: Reading) -> LogOdds:
    """In log odds, for each tile."""
    if not reading.tiles:
        return np.zeros(0)
    frames = np.array([tile.frames for tile in reading.tiles])
    line = np.array([link.tile for link in reading.links], int)
    # No rack matches for so long. A standing tile can still seem to join an end.
    played = line[LYING.end : -LYING.end] if len(line) >= LYING.surely_played else line[:0]
    asked = np.setdiff1d(np.arange(len(frames)), played)
    looks = np.full(len(frames), LYING.played)
    looks[asked] = looks_upright(pyramid, frames * (pyramid.width / reading.size[0]), asked)
    rows = _rows(frames)
    looks = _shared(looks, rows)
    looks[line] -= LYING.each_joint * max(len(line) - LYING.by_chance, 0)
    # The frames of a faint tile, such as a 0-0 that looks like a back, are rough.
    framed = np.array([tile.presence_odds > 0 for tile in reading.tiles])
    by_shape = _against_the_others(reading, frames, looks, line)
    odds: Array = looks + _shared(np.where(framed, by_shape, by_shape.clip(max=0)), rows)
    odds[played] = np.minimum(odds[played], LYING.played)
    return odds


def _rows(frames: Frames) -> list[Indices]:
    """Groups of neighbours whose faces are parallel: they all lie, or all stand."""
    halves, axes = frames.reshape(-1, 2, 3), frames[..., :2].mean(axis=1)
    steps = spacing(halves, halves[..., 2]).reshape(len(frames), 2, -1, 2).min(axis=(1, 3))
    pairs = np.argwhere(np.triu(np.maximum(steps, steps.T) < LYING.neighbours, 1))
    between = np.linalg.solve(axes[pairs[:, 0]], axes[pairs[:, 1]])
    alike = np.abs(np.log(np.linalg.svd(between, compute_uv=False))).max(axis=1) < LYING.parallel
    graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
    graph.extend_from_edge_list([(first, second) for first, second in pairs[alike].tolist()])
    return [np.array(list(row)) for row in rustworkx.connected_components(graph) if len(row) > 1]


def _shared(odds: LogOdds, rows: list[Indices]) -> LogOdds:
    shared = odds.copy()
    for row in rows:
        shared[row] += LYING.shared * (odds[row].mean() - odds[row])
    return shared


def _against_the_others(reading: Reading, frames: Frames, looks: LogOdds, line: Indices) -> LogOdds:
    clear = np.array([tile.presence_odds > LYING.well_framed for tile in reading.tiles])
    flat = clear & (looks < LYING.looks_flat)
    in_line = flat & np.isin(np.arange(len(frames)), line)
    seeds = in_line if in_line.sum() >= LYING.enough else _flattest(frames, looks, flat, in_line)
    on_it = _agreeing(reading, frames, seeds)
    if not on_it.any():
        return np.zeros(len(frames))
    plane = _plane_of(reading, on_it)
    shear, size = plane.misfits(frames)
    # A straight chain says little of the slope across it. Loose tiles that fit say more.
    wider = on_it | (flat & (np.maximum(shear, size) < LYING.fits))
    if wider.sum() > on_it.sum():
        plane = _plane_of(reading, wider)
        shear, size = plane.misfits(frames)
    slack = LYING.slack * max(LYING.enough - wider.sum(), 0)
    shear, size = (one - np.clip(one - LYING.fits, 0, slack) for one in (shear, size))
    odds = np.maximum(np.interp(shear, *LYING.by_shear), np.interp(size, *LYING.by_size))
    fit, known = odds < 0, min(wider.sum() / LYING.enough, 1)
    if plane.tilt < LYING.oblique:
        return np.asarray(odds + fit * known * LYING.fits_from_above)
    # Every lying tile shows its side below its face, so one that does not stands out.
    contrast = np.interp(looks - np.median(looks[wider].clip(LYING.flattest)), *LYING.by_contrast)
    joined = fit & np.isin(np.arange(len(frames)), line) & (in_line.sum() >= LYING.by_chance)
    return np.asarray(odds + np.where(joined, LYING.fits_and_joins, contrast))


def _flattest(frames: Frames, looks: LogOdds, flat: Mask, in_line: Mask) -> Mask:
    """The tiles that best stand for the table, as a rack also fits a plane of its own.

    A rack that faces the camera shows no top. But then it is not foreshortened either.
    """
    wide, high = np.linalg.norm(frames[..., :2].mean(axis=1), axis=2).T
    odds = looks - LYING.foreshortened * np.log(wide / high) - LYING.each_joint * in_line
    flattest: Array = flat & (odds < odds.min(where=flat, initial=np.inf) + LYING.as_flat)
    return flattest


def _agreeing(reading: Reading, frames: Frames, chosen: Mask) -> Mask:
    """The worst of the chosen tiles is dropped until the rest fit one plane."""
    chosen = chosen.copy()
    while chosen.sum() > 1:
        misfits = np.maximum(*_plane_of(reading, chosen).misfits(frames)) * chosen
        if misfits.max() < LYING.fits:
            break
        chosen[misfits.argmax()] = False
    return chosen


def _plane_of(reading: Reading, chosen: Mask) -> Plane:
    return Plane([reading.tiles[n] for n in np.flatnonzero(chosen)], reading.size)
