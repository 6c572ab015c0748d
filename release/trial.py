"""`make test-bundle`: start the ZIP as a double-click does, score a photo and follow a video.

It runs on Windows, and elsewhere under Wine 10 or later.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from harness.films import SHORT_TRANQUE, plain_hand, write_video
from harness.phones import Post, plain_posts
from harness.pictures import DOMINO, table_jpeg
from release.bundle import ZIP
from tranque.app.store.files.server_lock import address_of

ON_WINDOWS = sys.platform == "win32"
PATIENCE_SECONDS = 600
PHOTO_POINTS = 36
# Wine's own C library lacks a function that NumPy calls, so it takes Microsoft's from the ZIP.
# The rest would open windows.
WINE = {
    "WINEPREFIX": str(ZIP.parents[1] / "build" / "wine"),
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winebrowser.exe=",
}


def show(lines):
    for line in lines:
        os.write(sys.stdout.fileno(), line)


@contextmanager
def started(folder, *command):
    """A batch file of the ZIP's, with its output in a pipe: under Wine, Python needs one."""
    environment, wine = (os.environ, []) if ON_WINDOWS else (os.environ | WINE, ["wine"])
    if wine:
        Path(WINE["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen([*wine, "cmd", "/c", *command], cwd=folder, env=environment, **pipes)
    try:
        yield process
    finally:
        stop = ["wineserver", "-k"] if wine else ["taskkill", "/f", "/t", "/pid", str(process.pid)]
        subprocess.run(stop, env=environment, capture_output=True)
        process.wait()


def wait_for(what, found, process):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if value := found():
                return value
        time.sleep(0.5)
    sys.exit(f"FAILED: {what} never came.")


def expect(what, got, wanted):
    if got != wanted:
        sys.exit(f"FAILED: {what} gave {got}, not {wanted}.")
    print(f"Right: {what} gave {got}.", flush=True)


def try_a_photo(ask):
    read = ask("POST", "/api/tables", files={"photo": table_jpeg(DOMINO)}).json()
    places = zip(read["tiles"], read["places"], strict=True)
    tiles = [{"pips": tile["pips"], "place": place} for tile, place in places]
    scored = ask("POST", "/api/score", json={"tiles": tiles, "links": read["links"]}).json()
    expect("the photo", scored["points"], PHOTO_POINTS)


def try_a_phone(server, process, frames, truth):
    """It sends as fast as the server takes, so that a slow machine loses no frame."""
    server.post("/api/matches", json={}).raise_for_status()
    server.patch("/api/camera", json={"source": "phone", "south": [0.5, 0.8]}).raise_for_status()
    for post in plain_posts(frames):
        wait_for("Room for a frame", lambda post=post: post.send(server).is_success, process)
    still = (Post(post.time + seconds) for seconds in itertools.count(1))

    def lines():
        next(still).send(server)
        return server.get("/api/table").json()["match"]["hands"]

    (line,) = wait_for("The phone's hand", lines, process)
    expect("the phone's hand", (line["side"], line["points"]), truth)
    workers = server.get("/api/workers").json()["workers"]
    expect("the worker's tables", [worker["tables"] for worker in workers], [[1]])


def try_the_server(folder, frames, truth):
    options = ["--host", "127.0.0.1", "--port", "0", "--data", "data", "--source", "none"]
    with started(folder, "Tranque.bat", *options, "--workers", "1") as process:
        threading.Thread(target=show, args=[process.stdout], daemon=True).start()
        address = wait_for("The server", lambda: address_of(folder / "data").address, process)
        server = httpx2.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)

        def ask(method, path, **sent):
            return server.request(method, path, **sent).raise_for_status()

        expect("the page", ask("GET", "/page/js/main.js").is_success, True)
        secure = ask("GET", "/api/camera/secure").json()["url"]
        answer = httpx2.get(secure, verify=False, timeout=PATIENCE_SECONDS, trust_env=False)
        expect("https", answer.is_redirect, True)
        try_a_photo(ask)
        try_a_phone(server, process, frames, truth)
        invited = ask("POST", "/api/workers/invitation").json()
        expect("inviting other laptops", bool(invited["code"]), True)


def try_a_video(folder, frames, truth):
    write_video(folder / "hand.mp4", (frame for _, frame in frames))
    with started(folder, "python\\tranque.bat", "replay", "hand.mp4", "--json") as process:
        lines = list(process.stdout)
    show(line for line in lines if not line.startswith(b"{"))
    events = [json.loads(line) for line in lines if line.startswith(b"{")]
    hands = [(one["winner"], one["points"]) for one in events if one["event"] == "hand"]
    expect("the video", hands, [truth])


def main():
    if not ZIP.exists():
        sys.exit(f"There is no {ZIP}. Run make bundle first.")
    with tempfile.TemporaryDirectory(prefix="Dominó de ", ignore_cleanup_errors=True) as folder:
        with zipfile.ZipFile(ZIP) as packed:
            packed.extractall(folder)
        hand = plain_hand(SHORT_TRANQUE)
        frames, truth = list(hand.frames()), (hand.truth.hand.winner, hand.truth.points)
        try_the_server(Path(folder), frames, truth)
        try_a_video(Path(folder), frames, truth)


if __name__ == "__main__":
    main()
