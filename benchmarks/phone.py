"""Phones as cameras, in real time: hands entered, delay, Wi-Fi used, and a failing link."""

import argparse
import json
import random
import shutil
import socket
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.camera import hand_in_1080p
from harness.films import SHORT_DOMINO, SHORT_TRANQUE
from harness.phones import chromium_filming, megabits_a_second, page_posts, plain_posts, play
from harness.serving import HOST, Server
from tranque.firmware.cameras.recording import video_frames

VIDEOS = ("corner.mp4", "sway.mp4")
PARTS = ("tables", "plain", "cut", "loss", "wifi", "still", "delay")
COUNTDOWN = 9  # seconds: the countdown, and a little more


def open_table(server, number, rules, south):
    server.start_match(rules=rules, options={"target": 500}, table=number)
    setup = {"source": "phone", "south": south}
    server.owner.patch("/api/camera", params={"table": number}, json=setup).raise_for_status()


def entered(server, number, hands):
    match = server.owner.get("/api/table", params={"table": number}).json()["match"]
    seen = [(hand["winner"], hand["points"]) for hand in match["hands"]]
    right = sum((hand["winner"], hand["points"]) in seen for hand in hands)
    return f"{right} of {len(hands)} hands entered right with no tap, {len(seen) - right} others"


def tables_at_once(folder, part, videos, posts):
    """Each video to a table of its own. A cut begins 10 s before the first hand is shown."""
    with Server(folder / part) as server, ThreadPoolExecutor(len(videos)) as phones:

        def film(number, name):
            video, chance = videos[name], random.Random(number)
            sent = [post for post in posts[name] if part != "loss" or chance.random() > 0.05]
            shown = video["hands"][0]["revealed"]
            cut = (shown - 10, shown + 10) if part == "cut" else (0, 0)
            open_table(server, number, video["rules"], video["south"])
            play(server.owner, sent, time.monotonic(), cut, table=number)
            time.sleep(2 * COUNTDOWN)
            rate = megabits_a_second(sent, sent[-1].time)
            return f"{part}, {name}: {entered(server, number, video['hands'])}; {rate:.2f} Mbit/s"

        print(*phones.map(film, range(1, len(videos) + 1), videos), sep="\n", flush=True)


class Meter:
    """A relay to a local port that counts the bytes both ways, with their TLS and headers."""

    def __init__(self, port):
        self._to, self._listener, self.bytes = port, socket.create_server(("127.0.0.1", 0)), 0
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while True:
            ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._to))
            for pair in (ends, ends[::-1]):
                pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._copy, args=pair, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self.bytes += len(data)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def megabits_over(self, seconds):
        before = self.bytes
        time.sleep(seconds)
        return 8 * (self.bytes - before) / seconds / 1e6


@contextmanager
def real_page(folder, frames, rules="parejas", south=(0.5, 0.9)):
    """Chromium films the frames over https. Gives the server, the meter and when the film began."""
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory(dir=folder) as scratch, sync_playwright() as playwright:
        flags = chromium_filming(Path(scratch, "camera.y4m"), frames)
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        with Server(Path(scratch, "data")) as server:
            open_table(server, 1, rules, south)
            link = urlsplit(server.owner.get("/api/camera/secure").json()["url"])
            meter = Meter(link.port)
            page = browser.new_page(ignore_https_errors=True, locale="en")
            page.goto(f"https://{HOST}:{meter.port}{link.path}")
            page.locator(".preview .outline").wait_for()
            page.get_by_role("button", name="Done: ").click()
            played = page.evaluate("document.querySelector('video').currentTime")
            yield server, meter, time.monotonic() - played
            browser.close()


def wifi(folder, path, video):
    """The first hand only, as Chromium needs its film uncompressed: 16 MB a second."""
    hand = video["hands"][0]
    seconds = hand["shuffled"] + COUNTDOWN
    frames = takewhile(lambda timed: timed[0] < seconds, video_frames(path))
    with real_page(folder, frames, video["rules"], video["south"]) as (server, meter, began):
        rate = meter.megabits_over(began + seconds - time.monotonic())
        print(f"Chromium, {path.name}: {entered(server, 1, [hand])}; {rate:.2f} Mbit/s", flush=True)


def still(folder):
    """A grainy picture that sways by four pixels."""
    hand, rng = hand_in_1080p(SHORT_DOMINO), np.random.default_rng(0)
    table = hand.film.frame(hand.screenplay.shots[round(5 * hand.screenplay.ended) - 12])

    def frames():
        for angle in np.linspace(0, 2 * np.pi, 25, endpoint=False):
            shift = np.array([[1, 0, 4 * np.sin(2 * angle)], [0, 1, 4 * np.cos(3 * angle)]])
            moved = cv2.warpAffine(table, shift, (1920, 1080), borderMode=cv2.BORDER_REPLICATE)
            yield 0, (moved + rng.normal(0, 3, moved.shape)).clip(0, 255).astype(np.uint8)

    with real_page(folder, frames()) as (_, meter, _):
        time.sleep(3)
        print(f"Chromium, a still table: {meter.megabits_over(120):.3f} Mbit/s", flush=True)


def delay(folder, seed):
    """From the first frame that holds the last tile, to the result in another phone's stream."""
    hand = hand_in_1080p(seed)
    shots, frames = hand.screenplay.shots, hand.frames()
    last = shots[round(5 * hand.screenplay.revealed)].pieces
    shown = next(n for n, shot in enumerate(shots) if shot.pieces == last) / 5
    with (
        real_page(folder, frames) as (server, _, began),
        server.owner.stream("GET", "/api/live") as stream,
    ):
        for line in stream.iter_lines():
            state = json.loads(line[5:]) if line.startswith("data: {") else {}
            waiting = state.get("camera", {}).get("waiting")
            if (waiting and waiting["final"]) or time.monotonic() - began > len(shots) / 5:
                break
        return time.monotonic() - began - shown


def main(folder, club, parts):
    truth = json.loads((club / "truth.json").read_text())["videos"]
    videos, posts = {name: truth[name] for name in VIDEOS}, {}
    for part in parts:
        if part == "wifi":
            for name, video in videos.items():
                wifi(folder, club / name, video)
        elif part == "still":
            still(folder)
        elif part == "delay":
            delays = [delay(folder, seed) for seed in (SHORT_TRANQUE, SHORT_DOMINO, 687)]
            print(f"result: median {statistics.median(delays):.2f} s, at most {max(delays):.2f} s")
        else:
            sender = plain_posts if part == "plain" else page_posts
            if sender not in posts:
                posts[sender] = {name: sender(video_frames(club / name)) for name in videos}
            tables_at_once(folder, part, videos, posts[sender])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--club", type=Path, default=Path("../shared/club"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), options.club, options.only)
