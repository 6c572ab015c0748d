"""Tell the tiles that lie on the table from those that stand on it, and from pictures of tiles."""

from collections.abc import Sequence

import numpy as np

from tranque.arrays import Colours, Frames
from tranque.models.crops import Pyramid
from tranque.vision.config.refine import LYING
from tranque.vision.detect.appearance import BLACK_LEVEL, body_colours, colour_distance
from tranque.vision.geometry import covered, turned_round
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.plane import Plane


def not_lying(pyramid: Pyramid, reading: Reading) -> tuple[SeenTile, ...]:
    """Loose tiles that stand, or are pictures of tiles. A chain's tiles are not checked."""
    tiles, links, size = reading.tiles, reading.links, reading.size
    loose = sorted(set(range(len(tiles))) - {link.tile for link in links if len(links) > 2})
    if not loose or len(tiles) < 2:
        return ()
    frames = np.array([tile.frames for tile in tiles]) * (pyramid.width / size[0])
    upright = [n for n in loose if _is_upright(frames[n])]
    colours = body_colours(pyramid, frames[:, 0]) if upright else frames
    standing = [n for n in upright if _shows_its_top(pyramid, frames, n, colours)]
    return tuple(tiles[n] for n in sorted({*standing, *_off_the_plane(tiles, loose, size)}))


def _off_the_plane(tiles: Sequence[SeenTile], loose: list[int], size: tuple[int, int]) -> list[int]:
    """Each suspect is checked on a plane fitted without it, as it would bias the fit."""
    clear = [tile for tile in tiles if tile.confidence > LYING.clear]
    if len(clear) <= LYING.fewest_for_a_plane:
        return []
    plane, found = Plane(clear, size), []
    for n in (n for n in loose if plane.misfit(tiles[n].frames) > LYING.suspect):
        others = [tile for tile in clear if tile is not tiles[n]]
        theirs = Plane(others, size)
        agree = max(theirs.misfit(tile.frames) for tile in others) < LYING.suspect
        found += [n] * (agree and theirs.misfit(tiles[n].frames) > LYING.off_the_plane)
    return found


def _is_upright(frames: Frames) -> bool:
    across, down = np.abs(frames[0, :, 0])
    return bool(across < LYING.lean * down)


def _shows_its_top(pyramid: Pyramid, frames: Frames, n: int, colours: Colours) -> bool:
    """Light comes from above: a standing face is dim, and its top as bright as a lying face."""
    upper = (turned_round(frames[n]) if frames[n, 0, 1, 0] < 0 else frames[n])[0]
    strip = upper @ [[LYING.top / 2, 0, -0.5 - LYING.top / 2], [0, 0.7, 0], [0, 0, 1]]
    around = np.array([strip] * 3)
    around[:, :, 2] += (upper[:, :2] @ [[-0.6, 0, 0], [0, -1, 1]]).T
    top, *table = body_colours(pyramid, np.array([strip, *around]))
    lying = np.quantile(np.delete(colours, n, axis=0), LYING.lying_rank, axis=0, method="higher")
    light = np.log(np.array([top, colours[n], lying, *table]).mean(axis=1) + BLACK_LEVEL)
    return bool(
        light[0] - light[1] > LYING.dimmer / 2
        and light[2] - light[1] > LYING.dimmer
        and np.median(np.abs(light[0] - light[3:])) > LYING.dimmer / 2
        and colour_distance(top, lying) < LYING.dimmer / 2
        and not covered(
            np.delete(frames, n, axis=0).reshape(-1, 2, 3), strip[:, 2], LYING.own_space
        )
    )
