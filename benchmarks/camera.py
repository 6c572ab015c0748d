"""The live camera on one core: how soon it answers, what a still table costs, and its memory."""

import argparse
import json
import os
import queue
import statistics
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks.hands import one_thread_reader
from harness.films import SHORT_DOMINO, SHORT_TRANQUE, filmed_hand, write_video
from harness.serving import Server
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.store.folder import Store
from tranque.datasets.films.screenplay import TIDY
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.recording import FileCamera, video_frames
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.match.origin import Origin
from tranque.vision.live.events import HandEnded
from tranque.vision.live.pipeline import follow

PAREJAS = PRESETS["parejas"]


def hand_in_1080p(seed):
    return filmed_hand(seed, PAREJAS, TIDY, plain=True, size=(1920, 1080))


def megabytes(field, process="self"):
    return int(Path(f"/proc/{process}/status").read_text().split(field)[1].split()[0]) * 1024 / 1e6


def delay(folder, seed):
    """In real time, from the first frame that holds the last tile to the result."""
    hand, told = hand_in_1080p(seed), queue.Queue()
    shots = hand.screenplay.shots
    last = shots[round(5 * hand.screenplay.revealed)].pieces
    shown = next(n for n, shot in enumerate(shots) if shot.pieces == last) / 5
    video = write_video(folder / "hand.mp4", (frame for _, frame in hand.frames()))
    table_reader, started = one_thread_reader(), time.monotonic()
    worker = CameraWorker(lambda: FileCamera(video), table_reader, Aim(PAREJAS), told.put)
    next(event for event in iter(told.get, None) if isinstance(event, HandEnded))
    seconds = time.monotonic() - started - shown
    worker.stop()
    return seconds


def still_table(folder):
    """The whole server's share of a core, with decoding, and its memory."""
    hand = hand_in_1080p(SHORT_DOMINO)
    shot = hand.screenplay.shots[round(5 * hand.screenplay.ended) - 12]
    video = write_video(folder / "still.mp4", (hand.film.frame(shot) for _ in range(150)))
    with Server(folder / "data", options=["--source", video]) as server:
        server.start_match()

        def used():
            fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
            return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

        time.sleep(6)
        before = used()
        time.sleep(20)
        return (used() - before) / 20, megabytes("VmHWM:", server.process.pid)


def replay_speed(video, rules, south=None):
    started, times = time.perf_counter(), []
    frames = ((times.append(seconds) or seconds, frame) for seconds, frame in video_frames(video))
    list(follow(frames, one_thread_reader(), rules, south=south))
    return times[-1] / (time.perf_counter() - started)


def club_speeds(folder):
    for name, video in json.loads((folder / "truth.json").read_text())["videos"].items():
        speed = replay_speed(folder / name, PRESETS[video["rules"]], video["south"])
        print(f"{name}: {speed:.1f} x real time", flush=True)


def long_evening(folder, video, hours):
    """The video over and over, through the pipeline and into a ledger."""
    now, store, sizes = [0.0], Store(folder / "evening"), []
    scorer = AutoScorer(store, lambda: now[0])

    def frames():
        while (start := now[0] + 0.2) < 3600 * hours:
            for seconds, frame in video_frames(video):
                now[0] = start + seconds
                yield now[0], frame
            sizes.append(megabytes("VmRSS:"))
            if store.ledger.current().match.winner:
                store.ledger.start(Origin.CASUAL, "parejas", PAREJAS, {})

    for event in follow(frames(), one_thread_reader(), PAREJAS):
        scorer.see(event)
    quarters = [f"{np.median(part):.0f}" for part in np.array_split(sizes, 4)]
    hands = sum(match["hand_count"] for match in store.ledger.summaries())
    print(f"{hands} hands: {', '.join(quarters)} MB by quarter, peak {megabytes('VmHWM:'):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--video", nargs=2, action="append", default=[], metavar=("FILE", "PRESET"))
    parser.add_argument("--club", type=Path, help="only the speed, of the videos in its truth.json")
    parser.add_argument("--hours", type=float, help="only the memory, over the first video")
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        if options.hours:
            long_evening(Path(scratch), Path(options.video[0][0]), options.hours)
            raise SystemExit
        if options.club:
            club_speeds(options.club)
            raise SystemExit
        delays = [delay(Path(scratch), seed) for seed in (SHORT_TRANQUE, SHORT_DOMINO, 687)]
        print(f"result: median {statistics.median(delays):.2f} s, at most {max(delays):.2f} s")
        print("still table: {:.1%} of a core, {:.0f} MB".format(*still_table(Path(scratch))))
        for file, preset in options.video or [(f"{scratch}/hand.mp4", "parejas")]:
            print(f"{Path(file).name}: {replay_speed(Path(file), PRESETS[preset]):.1f} x real time")
