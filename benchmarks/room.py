"""Six tables in play on one server, in real time, while hands are typed at a seventh."""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.camera import megabytes
from benchmarks.live import heard, open_page, report
from benchmarks.phone import COUNTDOWN, entered, open_table
from harness.phones import page_posts, play
from harness.serving import Server
from tranque.firmware.cameras.recording import video_frames

VIDEOS = ("corner.mp4", *(f"mixed-{number}.mp4" for number in range(5)))
KEYPAD_TABLE = 7


async def watch(server, number, results, overloads):
    """Notes when each hand's result first reaches a page of this table."""
    reader, _writer = await open_page(server.port, number)
    async for line in reader:
        camera = json.loads(line[6:])["camera"] if line.startswith(b"data: {") else {}
        for waiting in (camera.get("waiting"), camera.get("entering")):
            if waiting and waiting["kind"] == "hand" and waiting["final"]:
                results.setdefault(waiting["id"], time.monotonic())
        overloads.append(bool(camera.get("overloaded")))


async def keep_typing(server, delays):
    reader, _writer = await open_page(server.port, KEYPAD_TABLE)
    while True:
        match = (await asyncio.to_thread(server.start_match, table=KEYPAD_TABLE))["id"]
        for number in range(1, 10):
            await asyncio.sleep(0.5)
            hand, started = {"number": number, "winner": "us", "points": 9}, time.perf_counter()
            sent = asyncio.to_thread(server.owner.post, f"/api/matches/{match}/hands", json=hand)
            arrived, _ = await asyncio.gather(heard(reader, match, number), sent)
            delays.append(1000 * (arrived - started))


async def evening(server, videos, posts):
    tables = dict(enumerate(videos, 1))
    results, overloads, typed = {number: {} for number in tables}, [], []
    for number, name in tables.items():
        open_table(server, number, videos[name]["rules"], videos[name]["south"])
    jobs = [asyncio.create_task(watch(server, n, results[n], overloads)) for n in tables]
    jobs.append(asyncio.create_task(keep_typing(server, typed)))
    started = time.monotonic()
    with ThreadPoolExecutor(len(tables)) as phones:
        films = [
            phones.submit(play, server.owner, posts[name], started, table=number)
            for number, name in tables.items()
        ]
        await asyncio.gather(*map(asyncio.wrap_future, films))
    for job in jobs:
        job.cancel()
    await asyncio.sleep(COUNTDOWN)
    waits = []
    for number, name in tables.items():
        hands = videos[name]["hands"]
        told = zip(results[number].values(), hands, strict=False)
        own = [at - started - hand["revealed"] for at, hand in told]
        waits += own
        print(f"{name}: {entered(server, number, hands)}; after", *(f"{s:.1f} s" for s in own))
    print(f"results: median {statistics.median(waits):.1f} s, at most {max(waits):.1f} s")
    report("a typed hand", typed)
    print(f"peak memory: {megabytes('VmHWM:', server.process.pid):.0f} MB")
    print("it said that it had too many cameras" * any(overloads))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--club", type=Path, default=Path("../shared/club"))
    parser.add_argument("--videos", nargs="+", default=VIDEOS)
    options = parser.parse_args()
    truth = json.loads((options.club / "truth.json").read_text())["videos"]
    posts = {name: page_posts(video_frames(options.club / name)) for name in options.videos}
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        asyncio.run(evening(running, {name: truth[name] for name in posts}, posts))
