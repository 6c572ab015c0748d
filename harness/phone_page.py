"""The camera's real page in Chromium, with a film before its lens and a meter on its Wi-Fi."""

import shutil
import socket
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from harness.phones import chromium_filming
from harness.serving import HOST, Server


def open_table(server, number, rules, south):
    server.start_match(rules=rules, options={"target": 500}, table=number)
    setup = {"source": "phone", "south": south}
    server.owner.patch("/api/camera", params={"table": number}, json=setup).raise_for_status()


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
def real_page(folder, frames, rules="parejas", south=(0.5, 0.9), ready=".preview .outline"):
    """Chromium films the frames over https, and Done is tapped once the page shows `ready`.

    Gives the server, the meter and when the film began.
    """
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
            page.locator(ready).wait_for()
            page.get_by_role("button", name="Done: ").click()
            played = page.evaluate("document.querySelector('video').currentTime")
            yield server, meter, time.monotonic() - played
            browser.close()
