"""A strict stand-in for picamera2 0.3.36: it refuses what the real one does, with its traps."""

from concurrent.futures import Future
from types import SimpleNamespace

import numpy as np
import pytest


def _mode(size, crop, depth=10):
    return {"format": object(), "bit_depth": depth, "size": size, "fps": 30, "crop_limits": crop}


MODES = {
    "imx708": [
        _mode((1536, 864), (768, 432, 3072, 1728)),
        _mode((2304, 1296), (0, 0, 4608, 2592)),
        _mode((4608, 2592), (0, 0, 4608, 2592)),
    ],
    "imx219": [
        _mode(size, crop, depth)
        for depth in (8, 10)
        for size, crop in (
            ((640, 480), (1000, 752, 1280, 960)),
            ((1640, 1232), (0, 0, 3280, 2464)),
            ((1920, 1080), (680, 692, 1920, 1080)),
            ((3280, 2464), (0, 0, 3280, 2464)),
        )
    ],
    "webcam": [{"format": "MJPEG"}],
}
CONTROLS = {
    "FrameDurationLimits": (17849, 112015443, None),
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1000000, None),
    "NoiseReductionMode": (0, 4, 0),
}
FOCUS = {"AfMode": (0, 2, 0), "AfTrigger": (0, 1, 0), "LensPosition": (0.0, 32.0, 1.0)}
CHANNELS = {"RGB888": [2, 1, 0], "BGR888": [0, 1, 2], "XBGR8888": [0, 1, 2, 0], "YUV420": None}
TABLE_DIOPTRES = 0.8
COLOUR = np.array([200, 120, 40], np.uint8)  # red, green, blue


def library(*models):
    """The module, on a Pi 4 with these cameras. Its `pi` lets a test stall or occupy them."""
    pi = SimpleNamespace(models=list(models), opened=[], stalled=False, busy=False, bare=False)

    class Picamera2(_Camera):
        @staticmethod
        def global_camera_info():
            bus = {"webcam": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0"}
            return [
                {"Model": model, "Id": bus.get(model, f"/base/soc/i2c@1/{model}@1a"), "Num": n}
                for n, model in enumerate(pi.models)
            ]

        def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
            model = pi.models[camera_num]
            if any(not one.closed for one in pi.opened):
                pytest.fail("a second Picamera2 takes the first one's frames")
            if pi.busy:
                raise RuntimeError("Camera __init__ sequence did not complete.") from OSError(
                    "busy"
                )
            super().__init__(pi, model)
            pi.opened.append(self)

    return SimpleNamespace(Picamera2=Picamera2, TimeoutError=TimeoutError, pi=pi)


def _refuse(wrong, why, error=RuntimeError):
    if wrong:
        raise error(why)


class _Camera:
    def __init__(self, pi, model):
        self._pi, self._model, self._modes_read, self._job_queued = pi, model, False, False
        self.closed = self.started = self.focused = False
        self.config, self.mode, self.controls = None, None, {}
        self.lens, self.scans = 1.0, 0
        self.camera_controls = CONTROLS | (FOCUS if model == "imx708" else {})

    @property
    def sensor_modes(self):
        _refuse(self.started and not self._modes_read, "Camera must be stopped")
        if not self._modes_read:
            self._modes_read, self.config = True, None
        return MODES[self._model]

    def create_video_configuration(
        self,
        main={},  # noqa: B006
        lores=None,
        raw={},  # noqa: B006
        transform=None,
        colour_space=None,
        buffer_count=6,
        controls={},  # noqa: B006
        display="main",
        encode="main",
        queue=True,
        sensor={},  # noqa: B006
        use_case="video",
    ):
        _refuse(self.closed, "Camera not opened")
        keys = set(main) | set(lores or {})
        _refuse(keys - {"format", "size", "stride", "preserve_ar"}, "Bad key", ValueError)
        _refuse({display, encode} - {None, "main", "lores" if lores else None}, "No such stream")
        stream = {"format": "XBGR8888", "size": (1280, 720)} | main
        stream["size"] = tuple(side // 2 * 2 for side in stream["size"])
        small = lores and {"format": "YUV420", "size": stream["size"]} | lores
        return {"main": stream, "lores": small, "sensor": sensor, "controls": controls}

    def configure(self, camera_config=None):
        _refuse(self.started, "Camera must be stopped before configuring")
        _refuse(not isinstance(camera_config, dict | str | None), "Bad configuration", TypeError)
        config = camera_config
        if not isinstance(config, dict):
            config = self.create_video_configuration({"size": (640, 480)})
        main, lores, sensor = config["main"], config["lores"], config["sensor"]
        _refuse(set(sensor) - {"output_size", "bit_depth"}, "Unexpected sensor key")
        _refuse(main["format"] not in CHANNELS, "Unrecognised format")
        size = main["size"]
        _refuse(
            not isinstance(size, tuple) or len(size) != 2 or (size[0] | size[1]) & 1, "Bad size"
        )
        if lores:
            _refuse(any(np.greater(lores["size"], size)), "lores is larger than main")
            _refuse(lores["format"] != "YUV420", "lores stream must be YUV")
        wanted = np.array(sensor.get("output_size", size))
        self.mode = min(
            MODES[self._model],
            key=lambda mode: (
                np.abs(wanted - mode["size"]).sum(),
                mode["bit_depth"] != sensor.get("bit_depth"),
            ),
        )
        self.config, self.controls = config, {}
        self.set_controls(config["controls"])

    def set_controls(self, controls):
        _refuse(self.closed, "Camera not opened")
        for name, value in controls.items():
            if name != "FrameRate":
                _refuse(name not in self.camera_controls, f"Control {name} is not advertised")
                low, high, _ = self.camera_controls[name]
                for one in value if name == "FrameDurationLimits" else [value]:
                    if type(one) is not type(low) or not low <= one <= high:
                        pytest.fail(f"{name} cannot be {value!r}")
        self.controls |= controls
        if "LensPosition" in controls and self.controls.get("AfMode") == 0:  # else it is ignored
            self.lens = controls["LensPosition"]

    def start(self, config=None, show_preview=False):
        if config or not self.config:
            self.configure(config)
        self.started = True

    def _wait(self, wait):
        if self.started and not self._pi.stalled:
            return
        if wait is None or wait is True:
            pytest.fail("this would wait for ever")
        self._job_queued = True
        raise TimeoutError

    def autofocus_cycle(self, wait=None, signal_function=None):
        self.set_controls({"AfMode": 1, "AfTrigger": 0})
        self._wait(wait)
        self.focused, self.scans = not self._pi.bare, self.scans + 1
        self.lens = TABLE_DIOPTRES if self.focused else 12.0
        return self.focused

    def capture_array(self, name="main", wait=None, signal_function=None):
        _refuse(self.config and not self.config.get(name), f"Stream {name} is not defined")
        if wait is not None and not wait:
            return Future()
        self._wait(wait)
        (width, height), channels = self.config[name]["size"], CHANNELS[self.config[name]["format"]]
        if channels is None:
            return np.zeros((height * 3 // 2, -(-width // 64) * 64), np.uint8)
        return np.tile(COLOUR[channels], (height, width, 1))

    def cancel_all_and_flush(self):
        self._job_queued = False

    def stop(self):
        if self._job_queued and self._pi.stalled:
            pytest.fail("stop() would wait for ever behind the job that timed out")
        self.started = False

    def close(self):
        self.stop()
        self.closed = True
