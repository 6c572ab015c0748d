"""Takes the guide's and the READMEs' pictures, of a sample evening on a server of its own.

Its arguments, such as `bar`, name the parts to take. By default it takes all.
"""

import io
import random
import re
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from harness.films import SHORT_DOMINO, plain_hand
from harness.pictures import encoded
from harness.serving import Server
from tests.browser.chromium import launch

DOCS = Path(__file__).parent
LOCALES = {"es": "es-PR", "en": "en-US"}
PHONE, LAPTOP, TELEVISION = (390, 700), (1024, 640), (1280, 720)
PLAYERS = """Ana Luis Marta Chucho Yolanda Papo Nereida Wilson Carmen Tito Milagros Rafa
    Zoila Cheo Iris Nelson Tata Junior Gladys Moncho Lourdes Pepín Sonia Kike""".split()  # noqa: SIM905
SEATS = ("south", "east", "north", "west")

_WORD = "key => import('/page/js/core/language.js').then(({ t }) => t(key))"
_FONT = "addEventListener('DOMContentLoaded', () => { document.body.style.fontFamily = 'Roboto' })"


class Screens:
    """One device for each language, which do the same."""

    def __init__(self, browser, size, *addresses):
        self.pages = {}
        for language, locale in LOCALES.items():
            context = browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                locale=locale,
                reduced_motion="reduce",
            )
            context.add_init_script(_FONT)
            self.pages[language] = context.new_page()
        for address in addresses:
            self.open(address)

    def open(self, address):
        for page in self.pages.values():
            page.goto(address)

    def press(self, selector):
        for page in self.pages.values():
            page.locator(selector).first.click()

    def tap(self, key):
        """The button with that entry of the page's words."""
        for page in self.pages.values():
            words = re.compile(f"^{re.escape(page.evaluate(_WORD, key))}$")
            page.get_by_role("button", name=words).last.click()

    def type(self, *keys):
        for page in self.pages.values():
            for key in keys:
                page.keyboard.press(key)

    def look(self, selector="body", settle_ms=700):
        for page in self.pages.values():
            page.wait_for_selector(selector)
        page.wait_for_timeout(settle_ms)
        return {
            language: Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            for language, page in self.pages.items()
        }

    def save(self, name, selector="main *"):
        for language, picture in self.look(selector).items():
            picture.thumbnail((1024, 1024), Image.Resampling.LANCZOS)
            picture.save(DOCS / "guide" / language / f"{name}.webp", quality=70, method=6)
        print(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for page in self.pages.values():
            page.context.close()


def owners(server, path):
    return f"http://127.0.0.1:{server.port}{path}"


def send(server, method, path, **body):
    answer = server.owner.request(method, f"/api{path}", json=body)
    assert answer.is_success, answer.text
    return answer.json()


def play(server, table, chance, most_hands=99):
    """Types hands at that table, until its match is won."""
    match = send(server, "GET", f"/table?table={table}")["match"]
    while not match["winner"] and len(match["hands"]) < most_hands:
        hand = {"winner": chance.choice(["us", "them"]), "points": chance.randint(9, 48)}
        path = f"/matches/{match['id']}/hands"
        match = send(server, "POST", path, number=len(match["hands"]) + 1, **hand)


def at_home(browser, server):
    server.start_match(players=dict(zip(SEATS, PLAYERS, strict=False)))
    server.write("hands", winner="us", points=31)
    server.write("hands", winner="them", points=22, capicua=True)
    server.write("hands", winner="us", points=43, ending="tranque")
    with Screens(browser, PHONE, f"{server.url}/join/{server.key}") as phone:
        phone.save("pad", ".pad")
        phone.press(".side[data-side=them] button.panel")
        phone.type("2", "7")
        phone.save("keypad", "dialog")
        phone.type("Escape")
        photograph(phone, server)
        film(browser, server, phone)
        phone.press(".pad button.entry >> nth=-1")
        phone.tap("seeReplay")
        phone.look("dialog .hand-graph")
        phone.type("End")
        phone.save("replay", "dialog")
        send(server, "PATCH", "/camera", source="none")
        phone.open(f"{server.url}/?table=1")
        phone.look(".pad")
        for page in phone.pages.values():
            page.context.set_offline(True)
        phone.press(".side[data-side=them] button.panel")
        phone.type("1", "8")
        phone.press("dialog .sheet-foot .primary")
        phone.save("offline", ".pending")
    link = send(server, "POST", "/camera/link")["path"]
    with Screens(browser, PHONE, server.url + link) as spare:
        spare.save("warning")


def photograph(phone, server):
    photo = {"name": "mesa.jpg", "mimeType": "image/jpeg"}
    photo["buffer"] = server.owner.get("/api/sample").raise_for_status().content
    for page in phone.pages.values():
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=page.evaluate(_WORD, "photo"), exact=True).click()
        chooser.value.set_files(photo)
    phone.press("dialog .choices button")
    phone.save("review", ".review .tiles")
    phone.type("Escape")


def film(browser, server, phone):
    """Sends a rendered hand as a phone would, and makes the READMEs' animation of it."""
    send(server, "PATCH", "/camera", source="phone", south=[0.5, 0.9])
    hands, moments = len(server.match["hands"]), []
    frames = plain_hand(SHORT_DOMINO).frames()
    with Screens(browser, TELEVISION, f"{server.url}/tv") as television:
        for count, (seconds, frame) in enumerate(frames):
            sent = {
                "content": encoded(frame, quality=90),
                "headers": {"Content-Type": "image/jpeg"},
            }
            server.owner.post(f"/api/camera/frames?time={seconds}", **sent).raise_for_status()
            if count % 10 == 9:
                moments.append((frame, phone.look(settle_ms=200)))
            if count == 139:
                television.save("television")
    moments.append((frame, phone.look(f".pad button.entry >> nth={hands}")))
    for language in LOCALES:
        first, *rest = (side_by_side(frame, seen[language]) for frame, seen in moments)
        first.save(
            DOCS / "pictures" / f"demo-{language}.webp",
            save_all=True,
            append_images=rest,
            duration=[500] * len(rest) + [3000],
            quality=55,
        )


def side_by_side(frame, screen, height=480):
    table = Image.fromarray(frame)
    table.thumbnail((9999, height), Image.Resampling.LANCZOS)
    screen.thumbnail((9999, height), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (table.width + 8 + screen.width, height), "white")
    both.paste(table)
    both.paste(screen, (table.width + 8, 0))
    return both


def in_a_bar(browser, server):
    chance, tables = random.Random(1), range(1, 5)
    send(server, "PATCH", "/channel", place="Club La Esquina")
    send(server, "PUT", "/night", tables=len(tables), options={"target": 150})
    for name in PLAYERS:
        send(server, "POST", "/night/arrivals", names=[name])
    for _ in range(5):
        for table in tables:
            send(server, "POST", f"/night/tables/{table}/start")
            play(server, table, chance)
    for table in tables[:-1]:
        send(server, "POST", f"/night/tables/{table}/start")
        play(server, table, chance, most_hands=2)  # or the channel would cut to one table
    with Screens(browser, PHONE, owners(server, "/home")) as phone:
        phone.save("club", "main .card")
        phone.open(owners(server, "/night"))
        phone.save("queue", "main .card")
    with Screens(browser, TELEVISION, f"{server.url}/tables") as television:
        television.save("channel")


def at_a_tournament(browser, server):
    chance, tables = random.Random(2), range(1, 7)
    pairs = [f"{one} / {other}" for one, other in zip(PLAYERS[::2], PLAYERS[1::2], strict=True)]
    send(server, "POST", "/tournament", name="Copa La Esquina", options={"target": 200})
    send(server, "POST", "/tournament/pairs", text="\n".join(pairs))
    for most_hands in (99, 2):
        send(server, "POST", "/tournament/draw", seed=7)
        send(server, "POST", "/tournament/start")
        for table in tables:
            play(server, table, chance, most_hands + table % 3)
    with Screens(browser, LAPTOP, owners(server, "/desk")) as laptop:
        laptop.save("desk", "main .card")
    with Screens(browser, TELEVISION, f"{server.url}/room") as projector:
        projector.save("projector")


PARTS = {"home": at_home, "bar": in_a_bar, "tournament": at_a_tournament}


def main(parts):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for part in parts:
            with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
                PARTS[part](browser, server)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
