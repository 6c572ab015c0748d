"""Plain advice on a fixed camera's picture: distance, angle, focus, light and glare."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Array, Picture
from tranque.models.crops import CROP_PIXELS, CROP_SPAN, Pyramid, half_crops
from tranque.scoring.messages import Doubt, Message, Point
from tranque.vision.live.frames.view import cells_of
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.doubts import CUT_OFF
from tranque.vision.table.outline import tiles_in_the_middle
from tranque.vision.table.plane import Plane

GOOD_WIDTH = 22  # pixels: smaller tiles do not show whether they are in focus
LEAST_WIDTH = 15  # as from a shelf at 1080p
MOST_TILT = 65  # degrees from overhead: beyond it arms and racks hide the chain
_MOST_BLUR = 0.06  # of a tile's width: beyond it readings stop being sure
_DARK = 60
_BLOWN_OUT = 248
_LEAST_GLARE = 0.002  # of the picture

NO_TILES = Message(
    "no_tiles",
    "Lay a few tiles face up in the middle, to check distance and focus.",
    "Pon unas fichas boca arriba en el centro, para revisar distancia y enfoque.",
)
TOO_FAR = Message(
    "too_far",
    "Too far: tiles are {width} px wide, and {good} is needed. Bring the camera nearer.",
    "Muy lejos: las fichas miden {width} px de ancho y hacen falta {good}. Acerca la cámara.",
)
TOO_LOW = Message(
    "too_low",
    "Too low: the camera is {tilt} degrees from overhead, and {most} is the most. Raise it, or "
    "bring it nearer.",
    "Muy baja: la cámara está a {tilt} grados de la vertical, y el máximo es {most}. Súbela o "
    "acércala.",
)
OUT_OF_FOCUS = Message(
    "out_of_focus",
    "Out of focus. Wipe the lens, then focus it or restart the camera.",
    "Fuera de foco. Limpia el lente, y enfócalo o reinicia la cámara.",
)
TOO_DARK = Message(
    "too_dark", "Too dark. Add a lamp beside the table.", "Muy oscuro. Pon una luz junto a la mesa."
)
GLARE = Message(
    "glare",
    "Glare here. Move the lamp to one side, or shade it.",
    "Hay un reflejo aquí. Mueve la lámpara a un lado, o ponle pantalla.",
)
AT_THE_EDGE = Message(
    "at_the_edge",
    "A tile is cut off here. The whole table must be in view.",
    "Aquí hay una ficha cortada. La mesa entera tiene que verse.",
)
TABLE_CUT_OFF = Message(
    "table_cut_off",
    "The table is cut off here. Aim the camera this way, or move it back.",
    "La mesa queda cortada aquí. Apunta la cámara hacia este lado, o aléjala.",
)


@dataclass(frozen=True)
class ImageQuality:
    """`width` and `blur` are None without tiles to measure them on."""

    width: float | None
    blur: float | None
    brightness: float
    advice: tuple[Doubt, ...]
    sharp: bool | None  # None if the tiles are too small to tell


def assess(picture: Picture, reading: Reading, gain: float = 1) -> ImageQuality:
    """`gain` is how much larger the tiles will be, once the camera sends only the table."""
    middle = tiles_in_the_middle(reading)
    tiles = _with_pips(middle) or _with_pips(reading.tiles)
    cells = cells_of(picture)
    brightness = float(np.percentile(cells.max(axis=2), 99.8))
    width = float(np.median([tile.width for tile in tiles])) if tiles else None
    blur = _blur(picture, tiles) if tiles else None
    sharp = blur <= _MOST_BLUR if width and blur and round(width) >= GOOD_WIDTH else None
    width = width and gain * width
    advice = [Doubt(TOO_DARK)] if brightness < _DARK else []
    if width is None:
        advice.append(Doubt(NO_TILES))
    elif round(width) < LEAST_WIDTH:
        advice.append(Doubt(TOO_FAR(width=round(width), good=LEAST_WIDTH)))
    elif sharp is False:
        advice.append(Doubt(OUT_OF_FOCUS))
    if middle and (tilt := round(math.degrees(Plane(middle, reading.size).tilt))) > MOST_TILT:
        advice.append(Doubt(TOO_LOW(tilt=tilt, most=MOST_TILT)))
    if spot := _glare(cells, picture.shape[0] // cells.shape[0], reading):
        advice.append(Doubt(GLARE, spot))
    advice += [Doubt(AT_THE_EDGE, one.at) for one in reading.doubts if one.reason == CUT_OFF.code][
        :1
    ]
    return ImageQuality(width, blur, brightness, tuple(advice), sharp)


def _with_pips(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    return [tile for tile in tiles if tile.confidence > 0.5 and all(tile.pips)]


def _blur(picture: Picture, tiles: list[SeenTile]) -> float:
    """The spread of the pips' edges: their contrast over their steepest slope."""
    crops = half_crops(Pyramid(picture), np.concatenate([tile.frames for tile in tiles]))
    faces = crops[:, 9:-9, 9:-9].mean(axis=3).astype(np.float32)
    slopes = np.hypot(*np.gradient(faces, axis=(1, 2))).max(axis=(1, 2))
    spread = np.median(np.ptp(faces, axis=(1, 2)) / (slopes + 1e-3)) / np.sqrt(2 * np.pi)
    return float(spread * CROP_SPAN / CROP_PIXELS)


def _glare(cells: Array, cell_size: int, reading: Reading) -> Point | None:
    """The largest patch of pure white that is not a tile."""
    white = (cells.min(axis=2) > _BLOWN_OUT).astype(np.uint8)
    for tile in reading.tiles:
        cv2.fillConvexPoly(white, (tile.corners // cell_size).astype(np.int32), (0,))
    # Racks and tile edges are thin, and glare is not.
    boxes = cv2.connectedComponentsWithStats(cv2.erode(white, np.ones((5, 5), np.uint8)))[2][1:]
    if not len(boxes) or boxes[:, 4].max() < _LEAST_GLARE * white.size:
        return None
    left, top, width, height, _ = (boxes[boxes[:, 4].argmax()] * cell_size).tolist()
    return left + width / 2, top + height / 2
