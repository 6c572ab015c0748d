"""Open a photo as people have it, whatever its name says, or refuse it with the cause."""

import io
import math
import warnings
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from tranque.arrays import Array, Picture
from tranque.models.crops import PADDING_GREY
from tranque.scoring.messages import Message, Refusal

MOST_BYTES = 60_000_000
MOST_PIXELS = 65_000_000
LONGEST_SIDE = 20_000
SHORTEST_SIDE = 16
_WORKING_PIXELS = 13_000_000  # a 12-megapixel photo is read at its full size

pillow_heif.register_heif_opener()
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "TIFF", "BMP", "GIF")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"WEBP", b"ftyphei", b"ftypmif", b"II*\0", b"MM\0*")
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_EMPTY = Message("empty_file", "The file is empty.", "El archivo está vacío.")
TOO_MANY_BYTES = Message(
    "too_many_bytes",
    "The file is too large: the limit is {most} MB.",
    "El archivo pesa demasiado: el límite es de {most} MB.",
)
_TOO_MANY_PIXELS = Message(
    "too_many_pixels",
    "The photo is too large: the limit is {most} megapixels, and {side} pixels a side.",
    "La foto es demasiado grande: el límite es de {most} megapíxeles y {side} píxeles por lado.",
)(most=MOST_PIXELS // 10**6, side=LONGEST_SIDE)
_TOO_SMALL = Message(
    "too_few_pixels",
    "The photo is only {width} x {height} pixels, too small to show a tile.",
    "La foto solo mide {width} x {height} píxeles, muy poco para ver una ficha.",
)
_NOT_A_PHOTO = Message(
    "not_a_photo",
    "The file is not an image that Tranque reads. Use a JPEG, HEIC, PNG or WebP photo.",
    "El archivo no es una imagen que Tranque lea. Usa una foto JPEG, HEIC, PNG o WebP.",
)
_NOT_PIXELS = Message(
    "not_pixels",
    "A picture is an array of uint8 with the shape (height, width, 3), not of {kind} with {shape}.",
    "Una imagen es una matriz de uint8 con forma (alto, ancho, 3), no de {kind} con {shape}.",
)
_CUT_OFF = Message(
    "damaged_photo",
    "The photo is cut off or damaged. Copy it or take it again.",
    "La foto está incompleta o dañada. Cópiala o tómala otra vez.",
)
_UNREADABLE = Message(
    "unreadable_file",
    "The file cannot be opened: {cause}.",
    "No se puede abrir el archivo: {cause}.",
)


@dataclass(frozen=True)
class Photo:
    """Upright RGB pixels. A very large photo is held reduced; `size` stays the original's."""

    pixels: Picture
    size: tuple[int, int]

    @staticmethod
    def of(pixels: Picture) -> "Photo":
        return Photo(pixels, (pixels.shape[1], pixels.shape[0]))


AnyPicture = str | PathLike[str] | bytes | Image.Image | Array


def as_photo(picture: AnyPicture) -> Photo:
    """From a file's path or bytes, a PIL image, or an array of RGB, RGBA or grey bytes."""
    if isinstance(picture, str | PathLike):
        return open_photo(Path(picture))
    if isinstance(picture, bytes):
        return decode_photo(picture)
    if isinstance(picture, Image.Image):
        return _decoded(picture.copy())  # decoding may shrink an image, and this is the caller's
    array = np.asarray(picture)
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise Refusal(_NOT_PIXELS(shape=array.shape, kind=array.dtype))
    return _decoded(Image.fromarray(array))


def open_photo(path: Path) -> Photo:
    try:
        with path.open("rb") as file:
            return decode_photo(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refusal(_UNREADABLE(cause=error.strerror)) from error


def decode_photo(content: bytes) -> Photo:
    if not content:
        raise Refusal(_EMPTY)
    if len(content) > MOST_BYTES:
        raise Refusal(TOO_MANY_BYTES(most=MOST_BYTES // 10**6))
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, and of sizes that are refused below.
            warnings.simplefilter("ignore")
            return _decoded(Image.open(io.BytesIO(content), formats=_FORMATS))
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        starts_well = any(signature in content[:16] for signature in _SIGNATURES)
        raise Refusal(_CUT_OFF if starts_well else _NOT_A_PHOTO) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal(_CUT_OFF) from error


def _decoded(image: Image.Image) -> Photo:
    width, height = image.size
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise Refusal(_TOO_MANY_PIXELS)
    if min(width, height) < SHORTEST_SIDE:
        raise Refusal(_TOO_SMALL(width=width, height=height))
    # A JPEG can be decoded straight to half its size, which saves both time and memory.
    if width * height > 2 * _WORKING_PIXELS:
        image.draft(None, (width // 2, height // 2))
    turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if image.format == "TIFF":  # Pillow has turned it already
        turn = None
    image = _as_rgb(image)
    if image.width * image.height > 2 * _WORKING_PIXELS:
        image = image.reduce(round(math.sqrt(image.width * image.height / _WORKING_PIXELS) + 0.1))
    if turn is not None:
        image = image.transpose(turn)
    if (image.width > image.height) != (width > height):
        width, height = height, width
    return Photo(np.asarray(image), (width, height))


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        see_through = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, (PADDING_GREY,) * 3)
        image.paste(see_through, mask=see_through)
    image.load()
    return image if image.mode == "RGB" else image.convert("RGB")
