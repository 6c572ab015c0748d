import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tranque.firmware.cameras import attached
from tranque.firmware.cameras.attached import Attached, ChosenCamera
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.cameras.streams import usb_cameras


def test_only_a_usb_cameras_picture_device_is_listed(tmp_path):
    for number, index, on_usb in ((0, 0, True), (1, 1, True), (10, 0, False)):
        device = tmp_path / f"video{number}"
        (device / "device").mkdir(parents=True)
        (device / "index").write_text(f"{index}\n")
        (device / "name").write_text("HD Webcam\n")
        if on_usb:
            (device / "device" / "bInterfaceClass").write_text("0e\n")
    assert usb_cameras(tmp_path) == {0: "HD Webcam"}


def test_a_replugged_camera_is_followed_and_never_taken_for_its_twin():
    def number(*ports):
        return chosen.number(1, [Attached("C920", port, n) for n, port in enumerate(ports)])

    chosen = ChosenCamera()
    assert number("other table", "left") == 1
    assert number("left", "other table") == 0
    assert number("other table") is None
    assert number("other table", "right") == 1
    assert ChosenCamera().number(7, []) == 7


@pytest.fixture
def laptop(monkeypatch):
    """Cameras by name, behind one backend. Each one's picture holds the length of its name."""
    laptop = SimpleNamespace(names=["Built in", "Webcam"], opened=[], settings=[])

    def listed(backend):
        assert backend == attached.BACKEND
        return [
            SimpleNamespace(index=n, name=name, path=f"id:{name}")
            for n, name in enumerate(laptop.names)
        ]

    def capture(number, backend):
        assert backend == attached.BACKEND
        laptop.opened.append(number)
        return SimpleNamespace(
            isOpened=lambda: number < len(laptop.names),
            set=lambda setting, _: laptop.settings.append(setting),
            grab=lambda: True,
            retrieve=lambda: (True, np.full((2, 2, 3), len(laptop.names[number]), np.uint8)),
            release=lambda: None,
        )

    library = SimpleNamespace(enumerate_cameras=listed)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", library)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    return laptop


@pytest.mark.parametrize(
    ("backend", "hint", "format_at"),
    [(cv2.CAP_DSHOW, "desktop apps", -1), (cv2.CAP_AVFOUNDATION, "Terminal", 0)],
)
def test_cameras_on_windows_and_macos(laptop, monkeypatch, backend, hint, format_at):
    monkeypatch.setattr(attached, "BACKEND", backend)
    assert (usb_cameras(), laptop.opened) == ({0: "Built in", 1: "Webcam"}, [])
    source = source_named("1")
    assert source.open().read()[0, 0, 0] == len("Webcam")
    assert laptop.settings[format_at] == cv2.CAP_PROP_FOURCC
    laptop.names = ["Virtual", "Built in"]
    with pytest.raises(CameraLost, match=f"unplugged.*{hint}"):
        source.open()
    laptop.names.append("Webcam")
    assert source.open().read()[0, 0, 0] == len("Webcam")
    assert laptop.opened == [1, 2]


def test_only_macos_is_asked_for_permission_and_no_camera_is_switched_on(laptop, monkeypatch):
    for backend in (cv2.CAP_ANY, cv2.CAP_DSHOW, cv2.CAP_AVFOUNDATION):
        monkeypatch.setattr(attached, "BACKEND", backend)
        attached.ask_for_camera_permission()
    (number,) = laptop.opened
    assert number > 10
