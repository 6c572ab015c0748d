"""The real double-twelve photos through Mexican Train's screens in Chromium: totals and taps."""

import argparse
import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness.serving import HOST, Server

PHOTOS = Path(__file__).parents[2] / "shared" / "photos"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def enter(browser, server, photo):
    """On a phone that has never said whose it is. Gives the pad's number, any doubt, and the taps.

    The camera's own shutter is not counted.
    """
    server.start_match(rules="mexican-train", players={"south": "Ana"})
    page, taps = browser.new_page(**PHONE, locale="en"), []

    def tap(target):
        taps.append(target.click())

    page.goto(f"{server.url}/join/{server.key}")
    with page.expect_file_chooser() as chooser:
        tap(page.get_by_role("button", name="Photo", exact=True))
    chooser.value.set_files(photo)
    tap(page.locator("dialog").get_by_role("button", name="Ana"))
    page.wait_for_selector(".review")
    asked = page.locator(".review .notice").count() > 0
    tap(page.locator("[data-key=confirm]"))
    page.wait_for_function("() => localStorage['tranque.outbox'] === '[]'")
    page.close()
    return server.match["rounds"][0]["left"]["south"]["pips"], asked, len(taps)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=PHOTOS)
    folder = parser.parse_args().photos
    labels, counts = json.loads((folder / "labels.json").read_text()), Counter()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        for name, label in labels.items():
            if label["set"] != 12 and not name.startswith("double-twelve"):
                continue
            true = sum(sum(tile["pips"]) for tile in label["tiles"])
            pips, asked, taps = enter(browser, server, folder / name)
            outcome = f"{'right' if pips == true else 'wrong'}, {'asked' if asked else 'sure'}"
            counts[outcome] += 1
            print(f"{name}: {pips} of {true}, {outcome}, {taps} taps")
    print(dict(counts))


if __name__ == "__main__":
    main()
