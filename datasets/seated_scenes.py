"""Small scenes of a game in play, from a seat or a shelf: racks, hands, thumbs and glare."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tranque.arrays import Canvas, SpacePoints
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.fingers import Skin, open_hand, thumb
from tranque.datasets.games import shuffled_set
from tranque.datasets.groups import any_heading, any_point
from tranque.datasets.hidden_pips import add_blur, add_glare, hidden_pips
from tranque.datasets.lighting import photograph
from tranque.datasets.looks import Look, random_look
from tranque.datasets.pieces import Piece, Pose, unit
from tranque.datasets.racks import Rack, Support, draw_rack, random_rack
from tranque.datasets.render import Solid, TileRenderer, solid_of
from tranque.datasets.scenes import Scene, lay_surface, visible_shares
from tranque.datasets.surfaces import painted_table
from tranque.datasets.training_scenes import backs_among, lying_tiles, training_table

_TILTS = ((0, 20), (20, 42), (42, 58), (58, 72))  # degrees from overhead


def seated_scene(seed: int, size: int = 320, widths: tuple[float, float] = (14, 60)) -> Scene:
    """A square scene whose tiles are between `widths` pixels wide."""
    rng = np.random.default_rng(seed)
    camera = _camera(rng, size, math.exp(rng.uniform(*np.log(widths))))
    look, highest = random_look(rng), int(rng.choice([6, 9, 12], p=[0.5, 0.33, 0.17]))
    reach = min(camera.reach, 8)
    lying = lying_tiles(rng, highest, reach) if rng.random() < 0.93 else []
    lying += backs_among(rng, lying, reach) if rng.random() < 0.15 else []
    racks: list[Rack] = []
    for _ in range(rng.choice(3, p=[0.15, 0.55, 0.3] if camera.tilt > 0.35 else [0.7, 0.3, 0])):
        rack = _rack(rng, highest, reach)
        if all(len(groups.clear_of(rack.pieces, one.pieces)) == len(rack.pieces) for one in racks):
            racks.append(rack)
            lying = groups.clear_of(lying, [*rack.pieces, *_behind(rack)])
    if rng.random() < 0.25:
        table = lay_surface(rng, camera, painted_table(rng), rng.uniform(10, 40))
    else:
        table = training_table(rng, camera, look)
    return compose_seated(
        rng,
        table,
        camera,
        look,
        lying,
        racks,
        harshness=rng.choice([0.9, 0.5, 0.2]),
        fingers=rng.choice([0, 0, 1, 2, 3]),
        flaws=rng.choice([0, 0, 2, 4, 6]),
    )


def compose_seated(
    rng: np.random.Generator,
    table: Canvas,
    camera: Camera,
    look: Look,
    lying: Sequence[Piece],
    racks: Sequence[Rack],
    *,
    harshness: float,
    fingers: int = 0,
    flaws: int = 0,
) -> Scene:
    """`fingers` touch lying tiles, and `flaws` are patches of glare or blur on any tile."""
    picture = table.copy()
    renderer = TileRenderer(rng, picture, camera, look)
    skin = Skin(rng, picture, renderer.owner, camera)
    solids = [solid_of(piece, look.thickness) for piece in lying]
    if fingers and solids and rng.random() < 0.25:
        # Tiles that lie flat beside a hand, or on one, are still to be counted.
        way = any_heading(rng)
        palm = _some_place(rng, solids) - _flat(way) * rng.uniform(0, 4)
        skin.paint(open_hand(rng, palm, _flat(way), _flat(way * 1j)))
    renderer.draw(solids)
    for _ in range(fingers if solids else 0):
        outward = _flat(any_heading(rng))
        tip = _some_place(rng, solids) + outward * rng.uniform(0, 0.6)
        skin.paint(thumb(rng, tip, outward + np.array([0, 0, 0.2])))
    eye = complex(*camera.position[:2])
    for rack in sorted(racks, key=lambda one: -abs(one.pieces[0].centre - eye)):
        renderer.standing_light = rng.uniform(0.55, 1.05)
        row = rack.solids(look.thickness)
        draw_rack(rng, renderer, skin, camera, rack.support, row, len(solids) + 1)
        solids += row
    final = photograph(rng, picture, camera.scale, harshness)
    for _ in range(flaws if solids else 0):
        flaw = add_glare if rng.random() < 0.88 else add_blur
        flaw(rng, final, camera.project(_some_place(rng, solids)), camera.scale)
    frames = np.array([one.half_frames(camera) for one in solids], np.float32).reshape(-1, 2, 2, 3)
    visible = visible_shares(frames, renderer.owner)
    visible[[not one.faces(camera) for one in solids]] = 0
    hidden = hidden_pips(picture, final, renderer.owner, camera, look, solids, renderer.pip_places)
    return Scene(final, [one.piece for one in solids], frames, visible, camera.scale, hidden)


def _camera(rng: np.random.Generator, size: int, scale: float) -> Camera:
    """Away from the middle of a phone's wide picture, upright things lean: that is `roll`."""
    tilt = math.radians(rng.uniform(*_TILTS[rng.choice(4, p=[0.2, 0.25, 0.33, 0.22])]))
    # Far enough that the horizon stays out of the picture.
    nearest = max(0.7 * size / scale * (1.5 * math.tan(tilt) + 0.8), 7)
    # A phone that points down does not know which way is up.
    any_way = rng.random() < np.interp(math.degrees(tilt), (20, 30, 45), (0.7, 0.12, 0.01))
    roll = rng.uniform(0, 2 * math.pi) if any_way else rng.normal(0, rng.choice([0.06, 0.15, 0.35]))
    return Camera(size, size, scale, nearest * rng.uniform(1.05, rng.choice([1.6, 4])), tilt, roll)


def _rack(rng: np.random.Generator, highest: int, reach: float) -> Rack:
    support = list(Support)[rng.choice(3, p=[0.4, 0.35, 0.25])]
    rack = random_rack(rng, shuffled_set(rng, highest)[: rng.integers(1, 9)], support)
    turn = (
        unit(rng.uniform(-1, 1) * rng.choice([0.3, 1.1, 1.1]))
        if rng.random() < 0.92
        else any_heading(rng)
    )
    return rack.moved(any_point(rng, reach * 0.6) + 0.3j * reach, turn)


def _behind(rack: Rack) -> list[Piece]:
    """The room that a holder or a hand takes."""
    taken = [
        replace(one, centre=one.centre - one.heading, pose=Pose.FACE_UP) for one in rack.pieces
    ]
    return [] if rack.support is Support.TABLE else taken


def _some_place(rng: np.random.Generator, solids: Sequence[Solid]) -> SpacePoints:
    """On a tile, and most often where a pip may be."""
    place = np.array([rng.choice([-0.5, 0.5]), 0]) + 0.26 * rng.choice([-1, 0, 0, 1], 2)
    return solids[int(rng.integers(len(solids)))].on_face(place + rng.normal(0, 0.06, 2))


def _flat(heading: complex) -> SpacePoints:
    return np.array([heading.real, heading.imag, 0])
