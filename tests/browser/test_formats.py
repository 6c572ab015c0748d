"""Rotating partners on one table, then a final: the desk, the projector and a player's phone."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import TABLET
from tests.browser.looks import PHONES, Look, faults_of, overflow_of
from tests.browser.test_tournament import COARSE, NO_SHIELD


def test_rotating_partners_on_one_table_and_a_final(device, server):
    def view():
        return server.owner.get("/api/tournament").json()["tournament"]

    def win(table):
        match = view()["round"]["tables"][table - 1]["match"]
        hand = {"winner": "us", "points": 150 + table}
        server.owner.post(f"/api/matches/{match}/hands", json=hand).raise_for_status()

    desk = device("/desk", TABLET, owner=True, **COARSE)
    desk.page.add_init_script(NO_SHIELD)
    desk.page.reload()  # so that the script applies
    desk.tap("Nuevo torneo")
    desk.sheet.get_by_label("Formato").select_option("rotating")
    desk.sheet.get_by_text("Mesas y desempates").click()
    desk.sheet.get_by_label("Cuántas mesas hay").fill("1")
    desk.sheet.get_by_label("Criterio 2").select_option("points")
    desk.confirm()
    desk.tap("Inscribir jugadores")
    names = ["<b>Ana</b>", "Bartolomé de las Casas y Sotomayor", *"CDEFGHI"]
    desk.sheet.locator("textarea").fill("\n".join(names))
    desk.confirm()
    desk.tap("Inscribir 9 jugadores")
    desk.follow("Pasar al sorteo")
    desk.tap("Emparejar la ronda 1", "Empezar la ronda 1")
    desk.sees("Espera mesa")
    assert view()["plan"]["tie_breaks"] == ["wins", "points", "efectividad"]

    player, partner = (names[n] for n in view()["round"]["tables"][1]["sides"][0])
    other = device("/where", locale="en", **COARSE)
    other.page.get_by_role("searchbox").fill(player)
    card = other.page.locator("li", has=other.page.get_by_role("heading", name=player, exact=True))
    expect(card).to_contain_text(f"Waiting for a tableYou are next.Your partner: {partner}.")
    other.page.set_viewport_size({"width": 1280, "height": 720})
    other.page.clock.install()
    other.page.goto(f"{server.url}/room")
    other.sees("Waiting for a table")
    win(1)
    desk.page.get_by_role("button", name="Empezar en la mesa 1: ").click()
    expect(other.page.locator(".own-clock")).to_have_text(re.compile(r"25:00|24:\d\d"))
    win(2)

    desk.tap("Jugar una final")
    desk.sheet.get_by_label("Quiénes pasan").select_option("8")
    desk.sheet.get_by_label("Puntos para ganar").fill("150")
    desk.confirm()
    # The losers scored nothing, so they are level for the last places.
    desk.sees("Empate por un puesto en la final")
    expect(desk.button("Empezar la ronda 2")).to_be_disabled()
    (tie,) = view()["flags"]
    desk.tap("Desempatar")
    for one in tie["pairs"][:0:-1]:
        desk.tap(names[one])
    expect(desk.button("Empezar la ronda 2")).to_be_enabled()
    assert tie["pairs"][0] not in view()["finalists"]
    desk.tap("Empezar la ronda 2")
    other.sees("Semi-finals")
    other.page.clock.fast_forward(24_000)  # until the bracket has its turn
    expect(other.page.locator(".bracket h2")).to_have_text(["Semi-finals", "Final"])
    win(1)
    desk.tap("A la mesa 1")
    expect(desk.page.locator("[data-table='2'] h2")).to_have_text("Mesa 1")
    win(2)
    desk.tap("Emparejar la ronda 3", "Empezar la ronda 3")
    desk.page.get_by_role("link", name="Libreta").wait_for()
    server.owner.put("/api/tournament/rounds/2/tables/1/result", json={"points": [3, 150]})
    desk.sees("le tocaba a otra pareja")
    assert faults_of(desk.page) + overflow_of(desk.page, [PHONES[0], Look(1280, 720)]) == []
    desk.tap("Repetirla", "Repetirla", "A la mesa 1")
    desk.page.get_by_role("link", name="Libreta").wait_for()
    win(1)
    champions = view()["bracket"][0][0]["sides"][1]
    desk.tap("Terminar el torneo", "Terminar el torneo")
    expect(other.page.locator(".podium span").first).to_have_text(
        " / ".join(names[n] for n in champions)
    )
