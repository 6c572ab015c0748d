"""What one table costs: the processor and the Wi-Fi for each hand, and the time of a replay."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2
import psutil

from harness.phone_page import Meter, open_table
from harness.phones import cut_at_set_up, page_posts, play
from harness.serving import HOST, Server
from tranque.firmware.cameras.recording import video_frames

PARTS = ("live", "replay")
SETTLING = 7  # seconds after a shuffle begins, by which the hand is entered
# It uses only the documented API, so that an older checkout can run it. Decoding is timed apart.
REPLAY = """
import sys, time, av, tranque
follow = tranque.follow
started = time.process_time()
for frame in av.open(sys.argv[1]).decode(video=0):
    frame.to_ndarray(format="rgb24")
decoded = time.process_time()
list(follow(sys.argv[1], sys.argv[2], south=tuple(map(float, sys.argv[3:]))))
print(time.process_time() - decoded - (decoded - started))
"""


def processor_seconds(server):
    """Of the server and its workers."""
    own = psutil.Process(server.process.pid)
    return sum(sum(one.cpu_times()[:2]) for one in (own, *own.children()))


def live(folder, video, posts):
    """In real time and over https. The first hand also pays for finding the table."""
    with Server(folder) as server:
        open_table(server, 1, video["rules"], video["south"])
        link = server.owner.post("/api/camera/link").json()["path"]
        meter = Meter(httpx2.URL(server.owners_link).port)
        phone = httpx2.Client(
            base_url=f"https://127.0.0.1:{meter.port}",
            headers={"Host": f"{HOST}:{meter.port}"},
            verify=False,
            timeout=60,
            trust_env=False,
        )
        phone.get(link)
        play(phone, posts[:1], sender="before")
        time.sleep(SETTLING)  # for a worker to start
        began, start = time.monotonic(), 0
        for number, hand in enumerate(video["hands"], 1):
            end, used, sent = hand["shuffled"] + SETTLING, processor_seconds(server), meter.bytes
            play(phone, [one for one in posts if start <= one.time < end], began)
            cores = (processor_seconds(server) - used) / (end - start)
            megabits, start = 8 * (meter.bytes - sent) / (end - start) / 1e6, end
            print(f"hand {number}: {cores:.3f} of a core, {megabits:.2f} Mbit/s", flush=True)
        time.sleep(SETTLING)
        for name, hands in (("entered", server.match["hands"]), ("true", video["hands"])):
            print(f"{name}:", [(one["winner"], one["points"]) for one in hands])


def replay(path, video, checkouts):
    """The checkouts run at once, so that a busy machine slows them alike."""
    command = [sys.executable, "-c", REPLAY, path.resolve(), video["rules"]]
    runs = [
        subprocess.Popen(
            [*command, *map(str, video["south"])],
            cwd=checkout,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(checkout.resolve())},
            stdout=subprocess.PIPE,
        )
        for checkout in checkouts
    ]
    own, *others = (float(run.communicate()[0]) for run in runs)
    print(f"replay, less decoding: {own:.1f} s")
    for checkout, seconds in zip(checkouts[1:], others, strict=True):
        print(f"{checkout}: {seconds:.1f} s, of which that is {own / seconds:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--video", type=Path, default=Path("../shared/room/shelf-slow.mp4"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--against", type=Path, nargs="+", default=[], help="Other checkouts, after `make run`"
    )
    options = parser.parse_args()
    truth = json.loads(options.video.with_name("truth.json").read_text())["videos"]
    if "live" in options.only:
        posts = page_posts(video_frames(options.video), cut_at_set_up(video_frames(options.video)))
        with tempfile.TemporaryDirectory() as scratch:
            live(Path(scratch), truth[options.video.name], posts)
    if "replay" in options.only:
        replay(options.video, truth[options.video.name], [Path(), *options.against])
