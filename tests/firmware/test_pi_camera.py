import sys
import threading
from contextlib import closing

import pytest

from tests.firmware.fake_picamera2 import COLOUR, TABLE_DIOPTRES, library
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.pi import PiCamera
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.watchdog import Watchdog


@pytest.fixture
def pi_with(monkeypatch):
    def install(*models):
        monkeypatch.setitem(sys.modules, "picamera2", library(*models))
        return sys.modules["picamera2"].pi

    return install


@pytest.mark.parametrize(
    ("model", "shape", "focuses"), [("imx708", (1296, 2304), True), ("imx219", (1232, 1640), False)]
)
@pytest.mark.parametrize(("hertz", "period"), [(60, 8333), (50, 10000)])
def test_the_whole_field_in_rgb_without_flicker(pi_with, model, shape, focuses, hertz, period):
    pi = pi_with(model, "webcam")
    with closing(PiCamera(hertz)) as camera:
        frame = camera.read()
    (used,) = pi.opened
    assert frame.shape == (*shape, 3)
    assert frame[0, 0].tolist() == COLOUR.tolist()
    assert (used.mode["crop_limits"][:2], used.mode["bit_depth"]) == ((0, 0), 10)
    assert (used.controls["AeFlickerMode"], used.controls["AeFlickerPeriod"]) == (1, period)
    assert (used.focused, used.closed) == (focuses, True)


def test_bare_cloth_gets_the_tables_distance_and_tiles_a_second_focus(pi_with):
    pi = pi_with("imx708")
    pi.bare = True
    with closing(PiCamera()) as camera:
        (used,) = pi.opened
        camera.read()
        assert (used.lens, used.scans) == (1, 1)
        pi.bare = False
        camera.tiles_seen()
        assert used.scans == 1, "the reading thread must not drive the camera"
        camera.read()
        assert (used.lens, used.scans) == (TABLE_DIOPTRES, 2)


@pytest.mark.parametrize(
    ("model", "bare", "pause", "scans", "lens"),
    [
        ("imx708", False, 0, 1, TABLE_DIOPTRES),
        ("imx708", True, 60, 2, 1),
        ("imx708", True, 0, 4, 1),
        ("imx219", True, 0, 0, 1),
    ],
)
def test_the_lens_does_not_hunt(pi_with, monkeypatch, model, bare, pause, scans, lens):
    monkeypatch.setattr("tranque.firmware.cameras.pi._SECONDS_BETWEEN_SCANS", pause)
    pi = pi_with(model)
    pi.bare = bare
    with closing(PiCamera()) as camera:
        for _ in range(5):
            camera.tiles_seen()
            camera.read()
    assert (pi.opened[0].scans, pi.opened[0].lens) == (scans, lens)


@pytest.mark.parametrize(
    ("models", "busy", "says"),
    [((), False, "ribbon"), (("webcam",), False, "ribbon"), (("imx708",), True, "busy")],
)
def test_a_camera_that_cannot_open_says_why(pi_with, models, busy, says):
    pi_with(*models).busy = busy
    with pytest.raises(CameraLost, match=says):
        PiCamera()


def test_the_watchdog_reopens_a_stalled_camera(pi_with):
    pi, seen = pi_with("imx708"), []

    def reopen():
        seen.append(watchdog.status)
        pi.stalled = len(seen) == 2
        return PiCamera()

    watchdog = Watchdog(reopen, threading.Event())
    with closing(watchdog.shots()) as shots:
        next(shots)
        pi.stalled = True
        next(shots)
        assert watchdog.status == ("watching", None)
    assert [(state, why and why.code) for state, why in seen] == [
        ("starting", None),
        *[("lost", "camera_stalled")] * 2,
    ]
    assert [camera.closed for camera in pi.opened] == [True] * 3


@pytest.mark.parametrize(
    ("models", "before", "chosen"),
    [(("imx219",), None, "pi"), (("imx219",), "2", "usb"), (("webcam",), None, "none")],
)
def test_auto(pi_with, models, before, chosen):
    pi_with(*models)
    assert source_named("auto", before).kind == chosen


def test_auto_without_the_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert source_named("auto").kind == "none"
