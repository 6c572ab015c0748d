"""`make test-arm`: read pictures and replay a video as a Pi 4 on Bookworm would, under qemu.

It needs Debian's qemu-user and micromamba. It compares results with this machine's, not speed.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.films import SHORT_DOMINO, plain_hand, write_video
from harness.pictures import DOMINO, TRANQUE, table_jpeg

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "arm"
PYTHON, PACKAGES = WORK / "python", WORK / "packages"
SYSROOT = PYTHON / "aarch64-conda-linux-gnu" / "sysroot"
BOOKWORM_PYTHON, BOOKWORM_NUMPY = "3.11", "1.24.2"
BOOKWORM_WHEELS = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 37))]
# Plain tables and the end of a hand: a picture that needs second looks takes many minutes here.
TABLES = {"domino": DOMINO, "tranque": TRANQUE}
LAST_FRAMES = 50
PI_4_CORE = """\
processor\t: {}
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd08
CPU revision\t: 3

"""
ON_ARM = [
    *("qemu-aarch64", "-cpu", "cortex-a72", "-L", SYSROOT),
    *("-E", f"LD_LIBRARY_PATH={PYTHON / 'lib'}", "-E", f"PYTHONPATH={PACKAGES}"),
    PYTHON / "bin" / f"python{BOOKWORM_PYTHON}",
]
VERSIONS = """
import cv2, numpy, onnxruntime, platform
print(platform.machine(), "Python", platform.python_version(), end="")
for module in numpy, cv2, onnxruntime:
    print(",", module.__name__, module.__version__, end="")
"""


def run(*command):
    quiet = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    return subprocess.check_output(command, cwd=ROOT, env=quiet, text=True)


def install():
    """Once, and again when the dependencies change."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted, stamp = [*project["dependencies"], f"numpy=={BOOKWORM_NUMPY}"], WORK / "installed.json"
    if not (stamp.exists() and json.loads(stamp.read_text()) == wanted):
        shutil.rmtree(WORK, ignore_errors=True)
        run(
            *("micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON),
            *("--platform", "linux-aarch64", "--override-channels", "--channel", "conda-forge"),
            *(f"python={BOOKWORM_PYTHON}", "sysroot_linux-aarch64"),
        )
        run(
            *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"),
            *("--target", PACKAGES, "--python-version", BOOKWORM_PYTHON, "--only-binary=:all:"),
            *(f"--platform={wheel}_aarch64" for wheel in BOOKWORM_WHEELS),
            *wanted,
        )
        stamp.write_text(json.dumps(wanted))
    # ONNX Runtime reads this as it loads, and crashes on a PC's.
    (SYSROOT / "proc").mkdir(exist_ok=True)
    (SYSROOT / "proc" / "cpuinfo").write_text("".join(map(PI_4_CORE.format, range(os.cpu_count()))))


def answers(python, *arguments):
    lines = run(*python, "-m", "tranque.app", *arguments, "--json").splitlines()
    return [json.loads(line) for line in lines]


def readings(python, pictures):
    return {
        Path(one["file"]).name: (sorted(sorted(tile["pips"]) for tile in one["tiles"]), one["sure"])
        for one in answers(python, "read", "--set", "6", *pictures)
    }


def events(python, video):
    compared = ("event", "tiles", "ending", "winner", "points", "sure")
    return [
        {name: one[name] for name in compared if name in one}
        for one in answers(python, "replay", video)
    ]


def compare(what, here, on_arm):
    same = here == on_arm
    print(f"{what}: " + ("the same" if same else f"DIFFERENT\n  here {here}\n  Arm  {on_arm}"))
    return same


def main():
    if missing := [tool for tool in ("qemu-aarch64", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"make test-arm needs qemu-user and micromamba. Missing: {', '.join(missing)}")
    install()
    pythons = [sys.executable], ON_ARM
    pictures = [WORK / f"{name}.jpg" for name in TABLES]
    for picture in pictures:
        picture.write_bytes(table_jpeg(TABLES[picture.stem]))
    hand = plain_hand(SHORT_DOMINO)
    frames = map(hand.film.frame, hand.screenplay.shots[-LAST_FRAMES:])
    video = write_video(WORK / "hand.mp4", frames)

    with ThreadPoolExecutor() as pool:
        read = pool.map(lambda python: readings(python, pictures), pythons)
        replayed = pool.map(lambda python: events(python, video), pythons)
        for python in pythons:
            print(run(*python, "-c", VERSIONS), flush=True)
        here, on_arm = read
        same = [
            compare(f"{name}, {len(here[name][0])} tiles", here[name], on_arm[name])
            for name in here
        ]
        here, on_arm = replayed
    same.append(compare(f"A video, {len(here)} events", here, on_arm))
    right = [one["points"] for one in on_arm if one["event"] == "hand"] == [hand.truth.points]
    print(f"Its hand's points on Arm are {'right' if right else 'WRONG'}")
    sys.exit(not (right and all(same)))


if __name__ == "__main__":
    main()
