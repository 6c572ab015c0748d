"""Draw a reading on its photo."""

from collections.abc import Sequence

import cv2
import numpy as np

from tranque.arrays import Picture, Points
from tranque.vision.photos import Photo
from tranque.vision.reading import Reading

_CHAIN, _LOOSE, _DOUBT = (40, 160, 255), (30, 200, 90), (255, 60, 40)
_LEAST_TILE_WIDTH = 44  # a smaller picture is enlarged, so that the numbers do not hide the pips
_LONGEST_SIDE = 3200


def draw_reading(photo: Photo, reading: Reading, captions: Sequence[str] = ()) -> Picture:
    """Each tile outlined, read and captioned; the chain's ends and the doubts ringed."""
    width = float(np.median([tile.width for tile in reading.tiles] or [_LEAST_TILE_WIDTH]))
    zoom = min(max(_LEAST_TILE_WIDTH / width, 1), _LONGEST_SIDE / max(photo.size))
    picture = cv2.resize(photo.pixels, [round(side * zoom) for side in photo.size])
    width *= zoom
    pen = max(round(width / 22), 1)

    def pixel(point: Points) -> tuple[int, int]:
        return round(point[0] * zoom), round(point[1] * zoom)

    in_chain = {link.tile for link in reading.links}
    for index, tile in enumerate(reading.tiles):
        colour = _CHAIN if index in in_chain else _LOOSE
        cv2.polylines(
            picture, [np.array(list(map(pixel, tile.corners)))], True, colour, pen, cv2.LINE_AA
        )
        for pips, frame, outward in zip(tile.pips, tile.frames, (-0.08, 0.08), strict=True):
            _label(picture, str(pips), pixel(frame @ [outward, 0.5, 1]), width, colour)
        if captions and captions[index]:
            _label(picture, captions[index], pixel(tile.halves.mean(axis=0)), width, colour)
    for link, outer in zip(reading.links[:1] + reading.links[-1:], (0, 1), strict=False):
        end = reading.tiles[link.tile].halves[outer ^ link.turned]
        cv2.circle(picture, pixel(end), round(width * 0.8), _CHAIN, pen, cv2.LINE_AA)
    for doubt in reading.doubts:
        if doubt.at:
            cv2.circle(
                picture, pixel(np.array(doubt.at)), round(width * 1.3), _DOUBT, 2 * pen, cv2.LINE_AA
            )
    return picture


def _label(
    picture: Picture, text: str, at: tuple[int, int], tile_width: float, colour: tuple[int, ...]
) -> None:
    scale, pen = tile_width / 85, max(round(tile_width / 40), 1)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, pen)
    left, bottom = at[0] - width // 2, at[1] + height // 2
    cv2.rectangle(
        picture,
        (left - pen, bottom + 2 * pen),
        (left + width + pen, bottom - height - pen),
        colour,
        -1,
    )
    cv2.putText(
        picture, text, (left, bottom), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), pen, cv2.LINE_AA
    )
