"""The room's television channel, and the overlay that follows the featured match."""

import re

from playwright.sync_api import expect

from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.browser.chromium import TABLET, TELEVISION
from tests.browser.looks import Look, faults_of, overflow_of
from tests.browser.test_tournament import COARSE

# The tables whose card leaves the felt, or has a name that is cut short or under 12 pixels.
UNREADABLE = """() => {
    const felt = document.querySelector(".stage").getBoundingClientRect();
    const isBad = (line) =>
        line.scrollWidth > line.clientWidth || parseFloat(getComputedStyle(line).fontSize) < 12;
    return [...document.querySelectorAll(".at-table")].filter((card) => {
        const { right, bottom } = card.getBoundingClientRect();
        const lines = [...card.querySelectorAll(".fit > span")];
        return right > felt.right || bottom > felt.bottom || lines.some(isBad);
    }).map((card) => card.textContent);
}"""


def test_64_tables_fit_with_long_names(device, server):
    names = [f"María de los Ángeles {n} / Luis Báez" for n in range(120)]
    names += [f"Los Invencibles de la Loma {n}" for n in range(8)]
    Desk(server).start_a_round("\n".join(names))
    page = device("/room", TELEVISION, **COARSE).page
    expect(page.locator(".at-table .number")).to_have_text([str(n + 1) for n in range(64)])
    assert page.evaluate(UNREADABLE) == []


def test_a_night_is_shown_and_a_table_near_its_end_is_cut_to(device, server):
    club = Club(server).open("Ana+<b>Luis</b> C+D E+F G+H I+J Zoe", tables=2)
    club("/channel", "PATCH", place="La Esquina", shows_players_code=True)
    hands = f"/api/matches/{club('/night/tables/2/start')['id']}/hands"
    television = device("/night", TELEVISION, **COARSE)
    page = television.page
    expect(page.locator("h1")).to_have_text("La Esquina")
    expect(page.locator(".called .fit span")).to_have_text(["Ana", "<b>Luis</b>", "C", "D"])
    expect(page.locator(".list .fit")).to_have_text(["I / J", "Zoe"])
    television.sees("Escanea y apúntate")
    assert faults_of(page) + overflow_of(page, [Look(1280, 720), Look(320, 568)]) == []

    server.owner.post(hands, json={"winner": "them", "points": 80})
    television.sees("Mesa 2: cerca del final")
    television.shows(0, 80)
    expect(page.locator(".summons h2").filter(visible=True)).to_have_text("¡A la mesa 1!")
    server.owner.post(hands, json={"winner": "them", "points": 20})
    expect(page.locator(".victory")).to_contain_text("G / H")
    expect(page.locator(".list").last).to_contain_text("G1-0")


def test_one_tap_at_the_desk_gives_an_overlay_that_follows_the_featured_match(device, server):
    desk = Desk(server).start_a_round()
    server.owner.post(f"{desk.path(2)}/hands", json={"winner": "us", "points": 22})
    laptop = device("/desk", TABLET, owner=True, **COARSE)
    laptop.tap("Transmitir")
    address = laptop.sheet.get_by_label("Dirección")
    expect(address).to_have_value(re.compile(f"^{server.url}/overlay"))
    overlay = device(address.input_value().removeprefix(server.url), TELEVISION, **COARSE)
    overlay.sees("Copa · Ronda 1")
    overlay.shows(22, 0)
    laptop.sheet.get_by_label("Partida destacada").select_option("1")
    overlay.sees("Mesa 1")
    overlay.shows(0, 0)
