"""Phones as cameras, in real time: hands entered, delay, Wi-Fi used, and a failing link."""

import argparse
import json
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, takewhile
from pathlib import Path

import cv2
import numpy as np

import tranque
from benchmarks.camera import hand_in_1080p
from harness.films import SHORT_DOMINO, SHORT_TRANQUE
from harness.phone_page import open_table, real_page
from harness.phones import hand_in_4k, megabits_a_second, page_posts, plain_posts, play
from harness.serving import Server
from tranque.firmware.cameras.recording import video_frames
from tranque.scoring.game.tiles import canonical

VIDEOS = ("corner.mp4", "sway.mp4")
PARTS = ("tables", "plain", "cut", "loss", "wifi", "still", "delay", "4k", "room")
ROOM_VIDEO = "shelf-raised.mp4"
SET_UP = 16  # seconds that a few tiles lie on the table before a 4K hand
COUNTDOWN = 9  # seconds: the countdown, and a little more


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


def watched(server, meter, began, hands):
    """Follows the film to its end. Gives the Wi-Fi used, and what `/api/table` gave away.

    That is each tile in its chain that was played over two moves later, or never.
    """
    started, before, early = time.monotonic(), meter.bytes, set()
    while (now := time.monotonic() - began) < hands[-1]["shuffled"] + 2 * COUNTDOWN:
        shown = server.owner.get("/api/table").json()["camera"]["chain"] or {"tiles": []}
        tiles = {canonical(tuple(tile)) for tile in shown["tiles"]}
        for number, hand in enumerate(hands):
            if hand["dealt"] < now < hand["ended"]:
                order = [canonical(tuple(tile)) for _, tile in hand["moves"]]
                early |= {(number, tile) for tile in tiles - set(order[: len(tiles) + 2])}
        if now < hands[-1]["shuffled"]:
            rate = 8 * (meter.bytes - before) / (time.monotonic() - started) / 1e6
        time.sleep(0.5)
    return f"{rate:.2f} Mbit/s; {len(early)} tiles shown before they were played"


def resting(frames):
    """With the last frame held while results go in, as Chromium would start the film again."""
    for timed in frames:
        yield timed
    yield from [timed] * 5 * 2 * COUNTDOWN


def what_is_read(server):
    setup = server.owner.get("/api/camera").json()
    (left, top, right, bottom), (width, height) = setup["area"], setup["sight"]["size"]
    return f"cut to {round((right - left) * width)} by {round((bottom - top) * height)}"


def in_4k(folder, seed):
    """The page is set up on the first few tiles of a chain. `replay` reads the uncut film."""
    hand = hand_in_4k(seed)
    play, south, truth = hand.screenplay, hand.film.south, hand.truth.hand
    laid = hand.film.frame(play.shots[round(5 * 0.5 * play.ended)])
    film = chain([(0, laid)] * 5 * SET_UP, resting(hand.frames()))
    times = {"dealt": SET_UP + 5, "ended": SET_UP + play.ended, "shuffled": SET_UP + play.shuffled}
    moves = [(move.seat, move.tile) for move in hand.game.moves if move.tile]
    wanted = times | {"winner": truth.winner, "points": hand.truth.points, "moves": moves}
    with real_page(folder, film, "parejas", south, ".verdict .icon") as (server, meter, began):
        seen = watched(server, meter, began, [wanted])
        hands = [(one["ending"], one["winner"], one["points"]) for one in server.match["hands"]]
        print(f"4K page: {hands}, {entered(server, 1, [wanted])}; {what_is_read(server)}; {seen}")
    events = tranque.follow(hand.frames(), "parejas", south=south)
    results = [one for one in events if one.event == "hand"]
    print("4K replay:", [(one.ending, one.winner, one.points, one.sure) for one in results])


def in_a_room(folder, path):
    """Nobody lays tiles for the set-up, so the picture is cut after the first hand."""
    video = json.loads(path.with_name("truth.json").read_text())["videos"][path.name]
    dealt = [0] + [hand["shuffled"] + COUNTDOWN for hand in video["hands"]]
    hands = [hand | {"dealt": at} for hand, at in zip(video["hands"], dealt, strict=False)]
    film = resting(video_frames(path))
    with real_page(folder, film, video["rules"], video["south"]) as (server, meter, began):
        seen = watched(server, meter, began, hands)
        print(f"Chromium, {path.name}: {entered(server, 1, hands)}; {what_is_read(server)}; {seen}")


def main(folder, club, room, parts):
    truth = json.loads((club / "truth.json").read_text())["videos"]
    videos, posts = {name: truth[name] for name in VIDEOS}, {}
    for part in parts:
        if part == "wifi":
            for name, video in videos.items():
                wifi(folder, club / name, video)
        elif part == "4k":
            in_4k(folder, SHORT_TRANQUE)
        elif part == "room":
            in_a_room(folder, room / ROOM_VIDEO)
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
    parser.add_argument("--room", type=Path, default=Path("../shared/room"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), options.club, options.room, options.only)
