"""`make test-bundle`: start the ZIP as a double-click does, score a photo and follow a video.

It runs on Windows, and elsewhere under Wine 10 or later. Arguments go to `tranque serve`.
"""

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
def started(folder, options):
    environment, wine = (os.environ, []) if ON_WINDOWS else (os.environ | WINE, ["wine"])
    if wine:
        Path(WINE["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
        subprocess.run([*wine, "winecfg", "-v", "win10"], env=environment, check=True)
    command = [*wine, "cmd", "/c", "Tranque.bat", *options]
    # Under Wine, Python does not start if its output is a file.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, cwd=folder, env=environment, **pipes)
    threading.Thread(target=show, args=[process.stdout], daemon=True).start()
    try:
        yield process
    finally:
        stop = ["wineserver", "-k"] if wine else ["taskkill", "/f", "/t", "/pid", str(process.pid)]
        subprocess.run(stop, env=environment)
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


def try_it(folder, options):
    hand = plain_hand(SHORT_TRANQUE)
    write_video(folder / "hand.mp4", (frame for _, frame in hand.frames()))
    own = ["--host", "127.0.0.1", "--port", "0", "--data", "data", "--south", "0.5,0.8"]
    with started(folder, [*own, "--source", "hand.mp4", "--workers", "1", *options]) as process:
        address = wait_for("The server", lambda: address_of(folder / "data").address, process)
        server = httpx2.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)

        def ask(method, path, **sent):
            return server.request(method, path, **sent).raise_for_status()

        ask("POST", "/api/matches", json={})
        expect("the page", ask("GET", "/page/js/main.js").is_success, True)
        secure = ask("GET", "/api/camera/secure").json()["url"]
        expect("https", httpx2.get(secure, verify=False, trust_env=False).is_redirect, True)

        read = ask("POST", "/api/tables", files={"photo": table_jpeg(DOMINO)}).json()
        places = zip(read["tiles"], read["places"], strict=True)
        tiles = [{"pips": tile["pips"], "place": place} for tile, place in places]
        scored = ask("POST", "/api/score", json={"tiles": tiles, "links": read["links"]}).json()
        expect("the photo", scored["points"], PHOTO_POINTS)

        def followers():
            workers = ask("GET", "/api/workers").json()["workers"]
            return [worker["tables"] for worker in workers if worker["tables"]]

        expect("the worker process", wait_for("A worker", followers, process), [[1]])

        def lines():
            return ask("GET", "/api/table").json()["match"]["hands"]

        (line,) = wait_for("The video's hand", lines, process)
        truth = hand.truth.hand.winner, hand.truth.points
        expect("the video", (line["side"], line["points"]), truth)
        invited = ask("POST", "/api/workers/invitation").json()
        expect("inviting other laptops", bool(invited["code"]), True)


def main():
    if not ZIP.exists():
        sys.exit(f"There is no {ZIP}. Run make bundle first.")
    with tempfile.TemporaryDirectory(prefix="Dominó de ", ignore_cleanup_errors=True) as folder:
        with zipfile.ZipFile(ZIP) as packed:
            packed.extractall(folder)
        try_it(Path(folder), sys.argv[1:])


if __name__ == "__main__":
    main()
