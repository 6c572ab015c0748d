import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from harness.pictures import encoded, row_of, scene_of, sorted_tiles
from tranque.scoring.messages import Refusal
from tranque.vision.photos import MOST_BYTES, decode_photo, open_photo

TILES = "6-4 3-0 5-5 2-1"
SCENE = scene_of(row_of(TILES), (640, 400), 60)
IMAGE = Image.fromarray(SCENE.picture)
STORED_AS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}


def turned(orientation, form="JPEG", image=IMAGE):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return encoded(
        image.transpose(Image.Transpose[STORED_AS[orientation]]), form, exif=exif.tobytes()
    )


def sixteen_bits(pixels):
    return cv2.imencode(".png", pixels.astype(np.uint16) * 257)[1].tobytes()


def see_through():
    alpha = np.full((400, 640, 1), 255, np.uint8)
    alpha[:60] = 0
    return encoded(np.dstack([SCENE.picture, alpha]), "PNG")


FORMS = {
    "progressive": lambda: encoded(IMAGE, progressive=True),
    "cmyk": lambda: encoded(IMAGE.convert("CMYK")),
    "grey": lambda: encoded(IMAGE.convert("L")),
    "two pictures in one": lambda: encoded(
        IMAGE, "MPO", save_all=True, append_images=[IMAGE.resize((64, 40))]
    ),
    "bytes after the end": lambda: encoded(IMAGE) + b"a phone's motion clip" * 99,
    "heic": lambda: encoded(IMAGE, "HEIF"),
    "webp": lambda: encoded(IMAGE, "WEBP"),
    "alpha": see_through,
    "grey with alpha": lambda: encoded(IMAGE.convert("LA"), "PNG"),
    "palette": lambda: encoded(IMAGE.quantize(), "PNG"),
    "16-bit colour": lambda: sixteen_bits(SCENE.picture[..., ::-1]),
    "16-bit grey": lambda: sixteen_bits(SCENE.picture[..., 1]),
    **{f"exif {n}": lambda n=n: turned(n) for n in STORED_AS},
    **{
        f"turned {form}": lambda form=form: turned(6, form)
        for form in ("HEIF", "WEBP", "PNG", "TIFF")
    },
}


def assert_reads_alike(reading, zoom=1):
    assert reading.size == (640 * zoom, 400 * zoom)
    tiles = sorted(reading.tiles, key=lambda tile: tile.centre[0])
    assert [sorted_tiles([tile.pips]) for tile in tiles] == [
        sorted_tiles(tile) for tile in TILES.split()
    ]
    assert np.allclose(
        [tile.centre for tile in tiles], SCENE.frames[..., 2].mean(axis=1) * zoom, atol=4 * zoom
    )
    assert reading.sure


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike_whatever_its_name(table_reader, tmp_path, form):
    (tmp_path / "mesa.gif").write_bytes(FORMS[form]())
    assert_reads_alike(table_reader.read(open_photo(tmp_path / "mesa.gif")))


@pytest.mark.parametrize("form", ["JPEG", "BMP"])
def test_fifty_megapixels_are_reported_at_their_own_size(table_reader, form):
    large = IMAGE.resize((640 * 14, 400 * 14), Image.Resampling.BILINEAR)
    photo = decode_photo(
        turned(6, image=large) if form == "JPEG" else encoded(large.convert("L"), form)
    )
    assert photo.pixels.size < 3 * 14_000_000
    assert_reads_alike(table_reader.read(photo), 14)


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\x0d"
        + chunk
        + struct.pack(">I", zlib.crc32(chunk))
        + b"\0\0\0\0IDAT"
    )


REFUSED = {
    "empty": (lambda: b"", "empty"),
    "text": (lambda: b"<html>404</html>", "not an image"),
    "bytes": (lambda: bytes(MOST_BYTES + 1), "limit is 60 MB"),
    "pixels": (lambda: png_header(9000, 9000), "65 megapixels"),
    "a bomb": (lambda: png_header(90000, 90000), "65 megapixels"),
    "a ribbon": (lambda: png_header(30000, 20), "pixels a side"),
    "a speck": (lambda: encoded(IMAGE.resize((1, 1))), "1 x 1"),
    "only a start": (lambda: encoded(IMAGE)[:30], "cut off"),
    **{
        f"half a {form}": (
            lambda form=form: (whole := encoded(IMAGE, form))[: len(whole) // 2],
            "cut off",
        )
        for form in ("JPEG", "PNG", "WEBP", "HEIF")
    },
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        decode_photo(content())


@pytest.mark.parametrize(("name", "cause"), [("nothing.jpg", "No such file"), (".", "directory")])
def test_a_path_that_is_no_file(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        open_photo(tmp_path / name)
