"""Chromium, with the made-up host name mapped to loopback, so that it is no secure context."""

import os
import shutil

from harness.serving import HOST

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

# The headless shell is first: a whole browser builds its own toolbars for every device.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


def find_chromium():
    return os.environ.get("TRANQUE_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    """Without one on PATH, Playwright takes the Chromium that it has installed itself."""
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.{HOST} 127.0.0.1"
    return playwright.chromium.launch(executable_path=find_chromium(), args=[rules, *_QUIET])


if __name__ == "__main__":
    raise SystemExit(not find_chromium())
