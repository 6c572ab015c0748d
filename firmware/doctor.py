"""Check a table's machine and camera, and say what to do."""

import shutil
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tranque.datasets.tables import sample_table
from tranque.firmware.workers.rehearsal import rehearse
from tranque.scoring.messages import Refusal
from tranque.vision.photos import Photo
from tranque.vision.table_reader import TableReader
from tranque.vision.tools import advice

SENSORS = Path("/sys/class")
_SLOW_SECONDS = 4.0
_LEAST_FREE_MB = 300
_HOT_CELSIUS = 75  # a Pi slows itself down from 80


@dataclass(frozen=True)
class Finding:
    check: str
    state: Literal["ok", "fix", "unknown"]
    says: str


def _judged(check: str, measured: str, remedy: str | None) -> Finding:
    return Finding(check, "fix" if remedy else "ok", f"{measured} {remedy or ''}".strip())


def check_sight(
    width: int | None, brightness: int, advised: Mapping[str, str]
) -> Iterator[Finding]:
    """`advised` holds the advice on the picture, by its code."""
    if width is None:
        for check in ("tile size", "focus"):
            yield Finding(check, "unknown", advice.NO_TILES.en)
    elif too_far := advised.get(advice.TOO_FAR.code):
        yield Finding("tile size", "fix", too_far)
        yield Finding("focus", "unknown", "The tiles are too small to tell.")
    else:
        yield _judged("tile size", f"{width} px wide.", advised.get(advice.AT_THE_EDGE.code))
        blurred = advised.get(advice.OUT_OF_FOCUS.code)
        yield _judged("focus", "" if blurred else "Sharp.", blurred)
    remedy = advised.get(advice.TOO_DARK.code) or advised.get(advice.GLARE.code)
    yield _judged("light", f"The brightest parts are {brightness} of 255.", remedy)


def check_speed(table_reader: TableReader) -> Finding:
    photo, started = Photo.of(sample_table(6).scene.picture), time.perf_counter()
    table_reader.read(photo, 6)
    seconds = time.perf_counter() - started
    remedy = "Results will come late. Close other programs, and check cooling and power."
    measured = f"A whole table is read in {seconds:.2f} s."
    return _judged("speed", measured, remedy if seconds > _SLOW_SECONDS else None)


def check_capacity() -> Finding:
    try:
        found = rehearse()
    except Refusal as failure:
        return Finding("cameras", "unknown", failure.message.en)
    if not found.cameras:
        return Finding("cameras", "unknown", "As it is now, it would read even one camera late.")
    says = (
        f"This machine will carry about {found.cameras}. They need {found.megabits} Mbit/s of the "
        f"Wi-Fi, {found.megabits_each} for each, and {found.gigabytes} GB of memory."
    )
    return Finding("cameras", "ok", says)


def check_disk(folder: Path) -> Finding:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    free = shutil.disk_usage(existing).free // 10**6
    remedy = "Free some space, or lower --photo-cap." if free < _LEAST_FREE_MB else None
    return _judged("disk", f"{free:,} MB free for {folder}.", remedy)


def check_temperature(sensors: Path = SENSORS) -> Finding:
    try:
        celsius = int((sensors / "thermal/thermal_zone0/temp").read_text()) // 1000
    except (OSError, ValueError):
        return Finding("temperature", "unknown", "This machine does not report it.")
    remedy = "Fit a heat sink or a fan, and keep it out of the sun and away from the lamp."
    return _judged("temperature", f"{celsius} C.", remedy if celsius >= _HOT_CELSIUS else None)


def check_power(sensors: Path = SENSORS) -> Iterator[Finding]:
    """Only a Pi reports this."""
    for alarm in sensors.glob("hwmon/*/in0_lcrit_alarm"):
        if (alarm.parent / "name").read_text().strip() == "rpi_volt":
            low = alarm.read_text().strip() == "1"
            remedy = "The voltage is low. Use the official supply, with a shorter cable."
            yield _judged("power", "" if low else "The voltage holds.", remedy if low else None)
