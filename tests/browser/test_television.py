"""The television and the overlay, through an evening's states."""

from playwright.sync_api import expect
from pydantic_core import to_jsonable_python

from tests.app.sightings import ended
from tests.browser.chromium import TELEVISION
from tests.browser.looks import Look, faults_of, overflow_of
from tests.vision.test_progress import chains_of
from tranque.app.camera.results.proposals import evidence_of
from tranque.app.camera.views.onlookers import play_view

SCREENS = (Look(1280, 720), Look(1024, 768), Look(320, 568))
NAMES = {
    "us": "Los Primos",
    "them": "Los Invencibles de la Esquina",
    "players": {"south": "Ana", "east": "María de los Ángeles", "west": "W" * 24},
}
PAIRS = [
    {"name": f"Pareja número {n}", "side": None, "played": 2, "won": 1, "shutouts": 0}
    for n in range(53)
]
WORDS = {"reason": "whose_tiles", "message_es": "La ficha 6-4 parece de María de los Ángeles. " * 2}
QUESTION = {"kind": "hand", "count": 2, "final": True, "explanation": WORDS, "doubt": WORDS}
# The page is given what a camera's snapshot holds, as filming a hand would take a minute.
SHOW = """async ({ camera, ...rest }) => {
    const { table, update } = await import("/page/js/core/table.js");
    update({ ...rest, camera: { ...table.camera, ...camera } });
}"""


def show(page, camera, **rest):
    page.evaluate(SHOW, to_jsonable_python({"camera": camera, **rest}))


def test_a_hand_is_shown_and_counted_and_reaches_the_overlay_late(device, server):
    server.owner.post("/api/matches", json=NAMES | {"table": 2, "options": {"minutes": 40}})
    match = server.owner.get("/api/table?table=2").json()["match"]
    hands = f"/api/matches/{match['id']}/hands"
    server.owner.post(hands, json={"winner": "them", "points": 108}).raise_for_status()
    television = device("/tv?table=2", TELEVISION)
    page = television.page
    television.sees("Mesa 2")
    television.shows(0, 108)
    assert overflow_of(page, SCREENS) == []
    expect(page.get_by_role("button")).to_have_count(0)

    chains = chains_of("taken-back")
    last = max(chains, key=lambda one: len(one.tiles))
    five = next(one for one in chains if len(one.tiles) == 5)
    page.clock.install()
    show(page, {"state": "watching", "play": play_view(five, True)}, evening=PAIRS)
    expect(page.locator(".player.turn")).to_have_class("player north turn")
    expect(page.locator(".rack")).to_have_text(["6", "5", "6", "6"])
    show(page, {"play": play_view(last, True)})
    expect(page.locator(".north .pass")).to_have_text("¡Pasó!")
    expect(page.locator(".lying .tile")).to_have_count(10)
    assert overflow_of(page, SCREENS) + faults_of(page) == []
    page.clock.fast_forward(4000)
    expect(page.locator(".pass")).to_have_count(0)
    show(page, {"waiting": QUESTION})
    television.sees("Respondan en un teléfono")
    assert overflow_of(page, SCREENS[:1]) == []

    hand = {"winner": "us", "points": 36, "evidence": evidence_of(ended(), None)}
    server.owner.post(hands, json=hand).raise_for_status()
    expect(page.locator(".count li strong")).to_have_text(["19", "17", ""])
    expect(page.locator(".count .sum strong")).to_have_text("+36")
    assert overflow_of(page, SCREENS) == []

    page.keyboard.press("Shift")
    television.tap("Para transmitir", "Jugadores")
    page.get_by_label("Retraso").fill("20")
    television.follow("Ver cómo queda")
    page.wait_for_selector(".overlay")
    assert "table=2&parts=score,status,chain,ends,count&delay=20" in page.url
    expect(page.locator(".panel")).to_have_count(0)
    page.clock.fast_forward(20_000)
    television.shows(36, 108)
    grounds = "[...document.querySelectorAll('html, body, main, .tv, .stage')]"
    colours = page.evaluate(f"{grounds}.map(one => getComputedStyle(one).backgroundColor)")
    assert set(colours) == {"rgba(0, 0, 0, 0)"}
    page.context.set_offline(True)
    expect(page.locator("#notices .notice").first).to_be_attached()
    expect(page.locator("#notices")).to_be_hidden()
