"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import time
from importlib import import_module
from typing import Any

from tranque.arrays import Array, Picture
from tranque.firmware.cameras.camera import PATIENCE_SECONDS, STALLED, CameraLost, Pace
from tranque.scoring.messages import Message

_LEAST_HEIGHT = 1200  # the fewest rows of pixels that leave a whole table's tiles over 30 px wide
_FRAME_MICROSECONDS = 100_000
_FLICKER_MICROSECONDS = {50: 10_000, 60: 8_333}
_MANUAL_FLICKER = 1
_MANUAL_FOCUS, _AUTO_FOCUS = 0, 1
_FOCUS_SECONDS = 10
_TABLE_DIOPTRES = 1.0  # one metre: the camera hangs 75 to 135 cm over the table
_MOST_SCANS = 4  # tries at focusing, which are few because each interrupts the picture
_SECONDS_BETWEEN_SCANS = 60

_NO_LIBRARY = Message(
    "no_picamera2",
    "picamera2 cannot be loaded ({cause}). On a Raspberry Pi, run the installer again.",
    "No se pudo cargar picamera2 ({cause}). En una Raspberry Pi, repite la instalación.",
)
_NO_CAMERA = Message(
    "no_pi_camera",
    "No Pi camera was found. Switch off, and check both ends of its ribbon cable.",
    "No se encontró la cámara de la Pi. Apágala y revisa los dos extremos del cable plano.",
)
_BUSY = Message(
    "pi_camera_busy",
    "The Pi camera cannot be started. Another program may be using it ({cause}).",
    "La cámara de la Pi no arranca. Puede que la use otro programa ({cause}).",
)


def _library() -> Any:
    try:
        return import_module("picamera2").Picamera2
    except (ImportError, ValueError) as error:  # ValueError: it was built for another numpy
        raise CameraLost(_NO_LIBRARY(cause=error)) from error


def _module_number() -> int | None:
    """picamera2 lists USB cameras too, but cannot set them up like this."""
    listed = _library().global_camera_info()
    return next((n for n, one in enumerate(listed) if "usb" not in one["Id"].lower()), None)


def has_pi_camera() -> bool:
    try:
        return _module_number() is not None
    except (CameraLost, RuntimeError):
        return False


class PiCamera:
    def __init__(self, mains_hertz: int = 60, patience: float = PATIENCE_SECONDS) -> None:
        self._patience, self._pace, self._camera = patience, Pace(), None
        self._scans_left, self._next_scan, self._scan_wanted = 0, 0.0, False
        try:
            number = _module_number()
            if number is None:
                raise CameraLost(_NO_CAMERA)
            self._camera = _library()(number)
            self._start(self._camera, mains_hertz)
        except (IndexError, RuntimeError, OSError) as error:
            self.close()
            raise CameraLost(_BUSY(cause=error.__cause__ or error)) from error

    def _start(self, camera: Any, mains_hertz: int) -> None:
        mode = full_view_mode(camera.sensor_modes)
        camera.configure(
            camera.create_video_configuration(
                main={"size": mode["size"], "format": "BGR888"},  # which gives R, G, B order
                raw=None,
                buffer_count=3,
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            )
        )
        wanted = {
            "FrameDurationLimits": (_FRAME_MICROSECONDS, _FRAME_MICROSECONDS),
            "AeFlickerMode": _MANUAL_FLICKER,
            "AeFlickerPeriod": _FLICKER_MICROSECONDS[mains_hertz],
            "AfMode": _AUTO_FOCUS,
        }
        known = camera.camera_controls
        camera.set_controls({name: value for name, value in wanted.items() if name in known})
        camera.start()
        if "AfMode" in known:
            self._scans_left = _MOST_SCANS
            self._focus(camera)

    def _focus(self, camera: Any) -> None:
        """One scan, then the lens stays: continuous focus would chase every arm."""
        try:
            focused = camera.autofocus_cycle(wait=_FOCUS_SECONDS)
        except TimeoutError:
            camera.cancel_all_and_flush()
            focused = False
        self._scans_left = 0 if focused else self._scans_left - 1
        if not focused:  # a scan of bare cloth or in the dark fails, and leaves the lens anywhere
            camera.set_controls({"AfMode": _MANUAL_FOCUS, "LensPosition": _TABLE_DIOPTRES})

    def tiles_seen(self) -> None:
        """There is something to focus on. Any thread may call this: the next `read` scans."""
        if self._scans_left and time.monotonic() >= self._next_scan:
            self._scan_wanted, self._next_scan = True, time.monotonic() + _SECONDS_BETWEEN_SCANS

    def read(self) -> Picture:
        assert self._camera
        self._pace.wait()
        try:
            if self._scan_wanted:
                self._focus(self._camera)
                self._scan_wanted = False
            frame: Array = self._camera.capture_array("main", wait=self._patience)
        except (TimeoutError, RuntimeError) as error:
            raise CameraLost(STALLED) from error
        return frame

    def close(self) -> None:
        camera, self._camera = self._camera, None
        # A capture that timed out stays queued, and stop() would wait behind it for ever.
        for step in ("cancel_all_and_flush", "stop", "close") if camera else ():
            with contextlib.suppress(RuntimeError, OSError):
                getattr(camera, step)()


def full_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Left to itself, picamera2 picks a mode that crops the edges of the table off."""

    def merit(mode: dict[str, Any]) -> tuple[int, bool, int, int]:
        (_, _, width, height), rows = mode["crop_limits"], mode["size"][1]
        enough = rows >= _LEAST_HEIGHT
        return width * height, enough, -rows if enough else rows, mode["bit_depth"]

    return max(modes, key=merit)
