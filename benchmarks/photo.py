"""Time and memory to answer a 12-megapixel photo, on the command line and through the server."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from harness.pictures import encoded
from harness.serving import TRANQUE, Server
from tranque.datasets.tables import finished_hand

SIZE = (4032, 3024)
RUNS = 5


def photos():
    near = finished_hand(1000, size=SIZE).scene.picture
    small = finished_hand(1000, size=(800, 600)).scene.picture
    spare = [(SIZE[1] - 600) // 2] * 2 + [(SIZE[0] - 800) // 2] * 2
    grain = np.random.default_rng(0).integers(0, 6, near.shape, np.uint8)
    far = cv2.add(cv2.copyMakeBorder(small, *spare, cv2.BORDER_REPLICATE), grain)
    return {"a whole table": near, "tiles 20 px wide": far, "no tiles": grain + 100}


def command_line(path):
    """Seconds from start to exit, and peak megabytes."""
    started = time.perf_counter()
    # A fresh parent, because a child's peak memory starts at its parent's.
    wrapper = "import subprocess, sys; subprocess.check_output(sys.argv[1:])"
    report = "; import resource; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    peak = subprocess.check_output(
        [TRANQUE[0], "-S", "-c", wrapper + report, *TRANQUE, "read", path, "--json"]
    )
    return time.perf_counter() - started, int(peak) * 1024 / 10**6


def upload(server, content):
    started = time.perf_counter()
    server.owner.post("/api/read", files={"photo": content}).raise_for_status()
    return time.perf_counter() - started


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 10**6


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, median of {RUNS}")
    for name, picture in photos().items():
        for form in ("JPEG", "HEIF") if name == "a whole table" else ("JPEG",):
            with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
                content = encoded(picture, form, quality=90 if form == "JPEG" else 50)
                (Path(folder) / "photo").write_bytes(content)
                seconds, peaks = zip(
                    *(command_line(Path(folder) / "photo") for _ in range(RUNS)), strict=True
                )
                served = statistics.median(upload(server, content) for _ in range(RUNS))
                print(
                    f"{name}, {form}, {len(content) / 10**6:.1f} MB:",
                    f"tranque read {statistics.median(seconds):.2f} s, {max(peaks):.0f} MB;",
                    f"server {served:.2f} s, {peak_megabytes(server.process.pid):.0f} MB",
                )
