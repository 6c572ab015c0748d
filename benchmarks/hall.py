"""A hall in real time: a phone at every table, over https, while hands are typed at one more.

With `--stand-ins` every table is on other laptops, whose followers only repeat what real ones
told of the same film. That leaves the server's own share. `--hours` plays one table at full speed.
With `--at-once` each phone sends as fast as it is answered, which overloads any machine: that gives
the processor time, the memory and the results, but no delay.
"""

import argparse
import asyncio
import json
import pickle
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import httpx2
import psutil

from benchmarks.live import heard, open_page, report
from harness.films import room_hand
from harness.phone_page import open_table
from harness.phones import cut_at_set_up, megabits_a_second, page_posts, play
from harness.serving import HOST, Server
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.screenplay import TIDY
from tranque.firmware.cameras.recording import video_frames
from tranque.firmware.workers.rehearsal import seconds_a_frame
from tranque.scoring.game.rules import PRESETS

VIDEO = "shelf-slow.mp4"
OWN_FILMS = {1: "stand", 2: "shelf"}  # seeds, with their mounts
STARTS_WITHIN = 45  # seconds
TABLES_A_LAPTOP = 16
ELSEWHERE = ["--source", "none", "--workers", "0"]
SETTLING = 10  # seconds after a reveal: its countdown, and a little more


@dataclass(frozen=True)
class Film:
    """`hands` are the time of each reveal, its winner and its points."""

    name: str
    south: tuple[float, float]
    hands: list[tuple[float, str, int]]
    posts: list

    @property
    def seconds(self):
        return self.posts[-1].time + 0.2

    def again_and_again(self, seconds):
        """Its posts and hands for so long."""
        starts = [n * self.seconds for n in range(1 + int(seconds / self.seconds))]
        posts = [one.later(at) for at in starts for one in self.posts if at + one.time < seconds]
        hands = [(at + shown, *rest) for at in starts for shown, *rest in self.hands]
        return posts, [one for one in hands if one[0] < seconds - SETTLING]


def films_of(room, seeds):
    video = json.loads((room / "truth.json").read_text())["videos"][VIDEO]
    hands = [(one["revealed"], one["winner"], one["points"]) for one in video["hands"]]
    cut = cut_at_set_up(video_frames(room / VIDEO))
    yield VIDEO, video["south"], hands, page_posts(video_frames(room / VIDEO), cut)
    for seed, mount in seeds.items():
        hand = room_hand(seed, PRESETS["parejas"], Habits(mount, pace=True), TIDY, plain=True)
        hands = [(hand.screenplay.revealed, *hand.truth.verdict[1:])]
        cut = cut_at_set_up(hand.frames())
        yield f"seed {seed}", hand.film.south, hands, page_posts(hand.frames(), cut)


def kept_films(path, room):
    if not path.exists():
        path.write_bytes(pickle.dumps(list(films_of(room, OWN_FILMS))))
    return [Film(*one) for one in pickle.loads(path.read_bytes())]


class Phone(httpx2.Client):
    def post(self, *given, **named):
        """As the page does, it tries again while the server has no room."""
        while (answer := super().post(*given, **named)).status_code == 429:
            time.sleep(1)
        return answer


def phone_at(server, number, film):
    """With the camera's link, and from an address of its own, as the limits are for each."""
    open_table(server, number, "parejas", film.south)
    path = server.owner.post(f"/api/camera/link?table={number}").json()["path"]
    port = httpx2.URL(server.owners_link).port
    phone = Phone(
        base_url=f"https://127.0.0.1:{port}",
        headers={"Host": f"{HOST}:{port}"},
        transport=httpx2.HTTPTransport(verify=False, local_address=f"127.0.1.{number}"),
        timeout=60,
        trust_env=False,
    )
    phone.get(path)
    return phone


def entered(server, number):
    match = server.owner.get(f"/api/table?table={number}").json()["match"]
    return [(one["winner"], one["points"]) for one in match["hands"]], len(match["questions"])


class Usage:
    """Of the server, and of its worker processes."""

    def __init__(self, server):
        self._server, self.peak = psutil.Process(server.process.pid), 0
        self.start()

    def start(self):
        self._since, self._before = time.monotonic(), self._seconds()

    def _seconds(self):
        workers = sum(sum(one.cpu_times()[:2]) for one in self._server.children())
        return sum(self._server.cpu_times()[:2]), workers

    def cores(self, seconds=None):
        spent = (now - then for now, then in zip(self._seconds(), self._before, strict=True))
        return [one / (seconds or time.monotonic() - self._since) for one in spent]

    def megabytes(self):
        """A library that several of them share counts once."""
        processes = (self._server, *self._server.children())
        now = sum(one.memory_full_info().pss for one in processes) / 1e6
        self.peak = max(self.peak, now)
        return now


async def watch(server, number, results):
    """Notes when each hand's result first reaches a page of this table."""
    reader, _writer = await open_page(server.port, number)
    async for line in reader:
        camera = json.loads(line[6:])["camera"] if line.startswith(b"data: {") else {}
        for waiting in (camera.get("waiting"), camera.get("entering")):
            if waiting and waiting["kind"] == "hand" and waiting["final"]:
                results.setdefault(waiting["id"], time.monotonic())


async def keep_typing(server, table, delays):
    reader, _writer = await open_page(server.port, table)
    while True:
        match = (await asyncio.to_thread(server.start_match, table=table))["id"]
        for number in range(1, 10):
            await asyncio.sleep(1)
            hand, started = {"number": number, "winner": "us", "points": 9}, time.perf_counter()
            sent = asyncio.to_thread(server.owner.post, f"/api/matches/{match}/hands", json=hand)
            arrived, _ = await asyncio.gather(heard(reader, match, number), sent)
            delays.append(1000 * (arrived - started))


async def evening(server, films, seconds, typing):
    """`films` are by table. Processor time counts from when every table is in play."""
    phones = {number: phone_at(server, number, film) for number, film in films.items()}
    results, typed, chance = {number: {} for number in films}, [], random.Random(0)
    jobs = [asyncio.create_task(watch(server, n, results[n])) for n in films]
    began, usage, tables, senders = time.monotonic(), Usage(server), {}, []
    for number, film in films.items():
        start = chance.uniform(0, STARTS_WITHIN)
        posts, hands = film.again_and_again(seconds - start - 2)
        tables[number], sending = (began + start, hands), (phones[number], posts, began + start)
        senders.append(threading.Thread(target=play, args=sending, kwargs={"table": number}))
        senders[-1].start()
    await asyncio.sleep(STARTS_WITHIN)
    usage.start()
    if typing:
        jobs.append(asyncio.create_task(keep_typing(server, len(films) + 1, typed)))
    while time.monotonic() < began + seconds:
        await asyncio.to_thread(usage.megabytes)
        await asyncio.sleep(5)
    own, workers = (one / len(films) for one in usage.cores())
    for sender in senders:
        await asyncio.to_thread(sender.join)
    for job in jobs:
        job.cancel()
    print_usage(usage, own, workers)
    print_results(server, films, tables, results)
    if typed:
        report("a typed hand", typed)
    return own, workers


async def at_once(server, films, seconds, _):
    phones = {number: phone_at(server, number, film) for number, film in films.items()}
    jobs = [asyncio.create_task(watch(server, n, {})) for n in films]
    sent = {number: film.again_and_again(seconds) for number, film in films.items()}
    usage = Usage(server)
    with ThreadPoolExecutor(len(films)) as threads:
        sending = [threads.submit(play, phones[n], sent[n][0], table=n) for n in films]
        while not all(one.done() for one in sending):
            usage.megabytes()
            await asyncio.sleep(5)
    await asyncio.sleep(3 * SETTLING)  # for the frames that still wait
    own, workers = usage.cores(seconds * len(films))
    for job in jobs:
        job.cancel()
    print_usage(usage, own, workers)
    print_results(server, films, {n: (0, sent[n][1]) for n in films}, {n: {} for n in films})
    return own, workers


def print_usage(usage, own, workers):
    print(f"cores for each table: {own:.4f} in the server, {workers:.4f} in its own workers")
    print(f"memory: {usage.megabytes():.0f} MB at the end, {usage.peak:.0f} MB at the most")


def print_results(server, films, tables, results):
    waits, right = [], 0
    for number, (start, hands) in tables.items():
        seen, lines = entered(server, number)
        if seen[: len(hands)] == [one[1:] for one in hands] and not lines:
            right += 1
            told = zip(results[number].values(), hands, strict=False)
            waits += [at - start - shown for at, (shown, *_) in told]
        else:
            print(f"table {number}, {films[number].name}: {seen} and {lines} lines, for {hands}")
    played = sum(len(hands) for _, hands in tables.values())
    print(f"{right} of {len(tables)} tables had every hand right with no tap, in {played} hands")
    if waits:
        print(
            f"after the reveal: median {statistics.median(waits):.1f} s, at most {max(waits):.1f}"
        )


@contextmanager
def laptops(server, many, *words):
    code = server.owner.post("/api/workers/invitation").raise_for_status().json()["code"]
    with ExitStack() as running:
        for _ in range(many):
            command = [sys.executable, "-m", "benchmarks.stand_in", *map(str, words)]
            laptop = running.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE))
            laptop.stdin.write(f"{code} 127.0.0.1\n".encode())
            laptop.stdin.flush()
        while len(server.owner.get("/api/workers").json()["workers"]) < many:
            time.sleep(0.5)
        yield


def record(folder, film, path):
    """The film alone and at full speed, on a real follower whose reports are kept."""
    with Server(folder / "alone", options=ELSEWHERE) as server, laptops(server, 1, "record", path):
        open_table(server, 1, "parejas", film.south)
        play(server.owner, film.posts)
        time.sleep(3 * SETTLING)
        print(f"{film.name} alone: {entered(server, 1)[0]}")


def long_evening(server, film, hours):
    open_table(server, 1, "parejas", film.south)
    usage, rounds = Usage(server), count()
    for quarter in range(1, round(4 * hours) + 1):
        for number in rounds:
            server.start_match(options={"target": 500})
            play(server.owner, [one.later(number * film.seconds) for one in film.posts])
            if (number + 1) * film.seconds >= 900 * quarter:
                break
        print(f"after {15 * quarter} minutes of film: {usage.megabytes():.0f} MB", flush=True)


def main(options, folder):
    kept = options.keep or folder
    films = kept_films(kept / "films.pickle", options.room)
    tables, run = range(1, options.tables + 1), at_once if options.at_once else evening
    if options.hours:
        with Server(folder / "hall") as server:
            long_evening(server, films[0], options.hours)
    elif options.stand_ins:
        if not (recording := kept / "reports.pickle").exists():
            record(folder, films[0], recording)
        many = -(-options.tables // TABLES_A_LAPTOP) * 2  # two processes on each
        with (
            Server(folder / "hall", options=ELSEWHERE) as server,
            laptops(server, many, "repeat", recording),
        ):
            asyncio.run(run(server, dict.fromkeys(tables, films[0]), options.seconds, False))
    else:
        for film in films:
            print(f"{film.name}: {megabits_a_second(film.posts, film.seconds):.2f} Mbit/s")
        chosen = {n: films[0] if n % 2 else films[1 + n // 2 % len(OWN_FILMS)] for n in tables}
        with Server(folder / "hall") as server:
            own, workers = asyncio.run(run(server, chosen, options.seconds, True))
        frame = seconds_a_frame(time.process_time)
        print(
            f"for the rehearsal: {workers / frame:.2f} in a worker, {own / frame:.2f} in the server"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--room", type=Path, default=Path("../shared/room"))
    parser.add_argument("--keep", type=Path, help="A folder that keeps the films between runs")
    parser.add_argument("--tables", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=240)
    parser.add_argument("--stand-ins", action="store_true")
    parser.add_argument("--at-once", action="store_true")
    parser.add_argument("--hours", type=float)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
