"""A real `tranque serve` process on loopback."""

import re
import subprocess
import sys

import httpx2

TRANQUE = [sys.executable, "-m", "tranque.app"]
HOST = "table.test"


class Server:
    """`owner` talks to it as the machine's owner does; `url` is its made-up name on the LAN."""

    def __init__(self, folder, port=0, options=(), **popen):
        self.folder = folder
        options = [
            "--host",
            "127.0.0.1",
            "--port",
            str(port),
            "--data",
            str(folder),
            "--allow-host",
            HOST,
            *(options or ["--source", "none"]),
        ]
        self.output = self.start(["serve", *options], **popen)
        self.port = int(re.search(r":(\d+)$", self.output.readline().strip())[1])
        self.url = f"http://{HOST}:{self.port}"
        self.owner = httpx2.Client(
            base_url=f"http://127.0.0.1:{self.port}", timeout=60, trust_env=False
        )
        self.owner.get("/api/me").raise_for_status()

    def start(self, words, **popen):
        """Sets `process`, and gives its standard output."""
        self.process = subprocess.Popen(
            [*TRANQUE, *words], stdout=subprocess.PIPE, text=True, **popen
        )
        return self.process.stdout

    @property
    def key(self):
        return self.owner.get("/api/invitation").json()["key"]

    @property
    def owners_link(self):
        """Over https, under its name on the LAN."""
        return self.owner.get("/api/owner").json()["url"].replace("127.0.0.1", HOST)

    @property
    def match(self):
        return self.owner.get("/api/table").json()["match"]

    def start_match(self, **body):
        return self.owner.post("/api/matches", json=body).raise_for_status().json()

    def write(self, path, **body):
        return (
            self.owner.post(f"/api/matches/{self.match['id']}/{path}", json=body)
            .raise_for_status()
            .json()
        )

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.output.close()
        self.owner.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
