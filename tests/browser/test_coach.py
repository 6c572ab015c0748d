"""The coach on a phone: a replay that teaches, a second try, and what is taken home."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import PHONES, faults_of, overflow_of
from tests.followed_hands import random_body

PLAYERS = {"south": "Ana", "east": "Luis <b>", "north": "Marta", "west": "Chucho"}
PATIENCE_MS = 180_000  # the coach waits for every other process


def saved(phone, label, folder):
    with phone.page.expect_download(timeout=PATIENCE_MS) as download:
        phone.tap(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def opened(browser, path):
    """As in a chat's preview: with no network, and no scripts."""
    page = browser.new_context(java_script_enabled=False, offline=True).new_page()
    page.goto(path.as_uri())
    return page


def test_a_hand_is_coached_tried_again_and_taken_home(server, device, browser, tmp_path):
    match = server.start_match(players=PLAYERS, options={"first_opener": "draw", "target": 100})
    server.write("hands", **(body := random_body(1)))
    server.write("hands", winner="us", points=100)
    phone, address = device(), f"{server.url}/?replay={match['id']}&hand=1"
    page = phone.page
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)
    moment = page.locator(".moment:has(.mistake)").last
    moment.click()
    advice = moment.locator(".advice").inner_text()
    expect(page.locator(".caption .advice")).to_have_text(advice)
    assert faults_of(page) + overflow_of(page, PHONES[1:2]) == []

    page.get_by_role("combobox").select_option("west")
    page.get_by_role("slider").fill("0")
    expect(page.locator(".seat .tile")).to_have_count(7)
    expect(page.locator(".seat").first).to_have_attribute("aria-label", "Chucho: 7 fichas")

    moment.click()
    phone.tap("Jugarla yo")
    while (choice := page.locator(".attempt-foot button").first).get_attribute("aria-label"):
        choice.click()
    phone.sees("Esta vez:")
    phone.tap("Cerrar")

    hand = opened(browser, saved(phone, "Guardar como página", tmp_path))
    expect(hand.locator("h1")).to_have_text("Ana / Marta vs. Luis <b> / Chucho")
    hand.get_by_text("Jugada siguiente").filter(visible=True).click()
    expect(hand.locator(".laid .tile:visible")).to_have_count(2)
    hand.locator(".moment:has(.mistake)").last.click()
    expect(hand.locator(".caption .advice:visible")).to_have_text(advice)
    hand.context.close()

    with Image.open(saved(phone, "Guardar animación", tmp_path)) as animation:
        ivory = []
        for frame in (0, animation.n_frames - 1):
            animation.seek(frame)
            middle = animation.convert("L").crop((100, 100, 440, 560))
            ivory.append(sum(middle.histogram()[200:]))
        assert animation.n_frames == len(body["evidence"]["moves"]) + 1
        assert 0 < 8 * ivory[0] < ivory[1]

    phone.tap("Cerrar")
    assert "replay" not in page.url
    page.goto(f"{server.url}/night#/ranking")
    season = opened(browser, saved(phone, "Guardar como página", tmp_path))
    expect(season.get_by_role("rowheader", name="1. Ana")).to_be_visible()
    season.context.close()
    page.get_by_role("link", name="Marta").click()
    page.get_by_text("Son muy pocas manos").wait_for()
    assert faults_of(page) + overflow_of(page, PHONES[1:2]) == []
    phone.follow("Repetición: mano 1")
    phone.sees("sale con el")


def test_a_tournament_is_taken_home(server, device, browser, tmp_path):
    def desk(path, method="POST", **body):
        server.owner.request(method, f"/api/tournament{path}", json=body).raise_for_status()

    desk("", name="Copa Añil")
    desk("/pairs", text="Los Primos\nLas Tías\nC\nD")
    for number in (1, 2):
        desk("/draw", seed=3)
        desk("/start")
        for table in (1, 2):
            desk(
                f"/rounds/{number}/tables/{table}/result", "PUT", points=[100, 10 * number + table]
            )
    path = saved(device("/where"), "Guardar como página", tmp_path)
    page = opened(browser, path)
    assert path.name == "tranque-copa-anil.html"
    expect(page.locator(".standings tbody tr")).to_have_count(4)
    expect(page.locator(".past > :nth-child(4)")).to_have_text(["11", "12", "21", "22"])
    page.context.close()
