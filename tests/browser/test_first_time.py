"""Where somebody who has read no manual needs the screen to say what comes next."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.chromium import TABLET
from tests.browser.looks import PHONES, faults_of, overflow_of
from tests.browser.test_tournament import COARSE, NO_SHIELD


def organiser_at(device, path):
    organiser = device(path, TABLET, owner=True, **COARSE)
    organiser.page.add_init_script(NO_SHIELD)
    organiser.page.reload()  # so that the script applies
    return organiser


def path_in(code):
    link = urlsplit(code.inner_text())
    return f"{link.path}?{link.query}"


def test_a_bar_prints_its_tables_codes_and_takes_a_name_back_from_a_stranger(device, server):
    server.owner.put("/api/night", json={"tables": 2}).raise_for_status()
    organiser = organiser_at(device, "/night")
    organiser.follow("Códigos de las mesas")
    expect(organiser.page.locator(".slip h2")).to_have_text(["Mesa 1", "Mesa 2"])
    assert faults_of(organiser.page) + overflow_of(organiser.page, PHONES[:1]) == []
    phone = device(path_in(organiser.page.locator(".slip code").last), **COARSE)
    assert phone.page.evaluate("fetch('/api/me').then(one => one.json())")["tables"] == [2]
    phone.page.goto(f"{server.url}/home")
    phone.sees("toca allí «Ver el código del dueño»")

    link = server.owner.get("/api/night/link").json()["url"]
    phone.page.goto(server.url + urlsplit(link).path)
    phone.tap("Llegué")
    phone.page.get_by_label("Nombre").fill("Fela")
    phone.tap("Añadir a Fela")
    phone.sees("Me voy")
    organiser.follow("Cola")
    organiser.tap("Fela", "Código personal de Fela")
    organiser.sees("El teléfono que se apuntó como Fela deja de valer")
    organiser.tap("Crear el código")
    organiser.sees("Enséñaselo solo a Fela")
    phone.page.reload()
    phone.sees("Este teléfono solo sigue tu turno")

    server.owner.delete("/api/night").raise_for_status()
    phone.sees("Ahora no hay cola")


def test_a_pair_that_waits_comes_late_and_another_wins(device, server):
    server.owner.post("/api/tournament", json={}).raise_for_status()
    desk = organiser_at(device, "/desk#/pairs")
    desk.tap("Inscribir parejas")
    desk.sheet.locator("textarea").fill("1. Gallos\n2. Primos\n\nLista de espera\nTardones")
    desk.confirm()
    expect(desk.sheet.locator("li")).to_have_text(
        ["1. Gallos", "2. Primos", "3. TardonesNo entra en el sorteo"]
    )
    desk.tap("Inscribir 3 parejas")
    desk.follow("Pasar al sorteo")
    desk.follow("Códigos de las mesas")
    desk.sees("Escanéalo para anotar")
    desk.follow("Ronda")
    desk.tap("Emparejar la ronda 1", "Empezar la ronda 1")
    desk.sees("0 manos")
    player = device("/where", **COARSE)
    player.sees("No entra en el sorteo")
    expect(player.page.get_by_text("Puesto")).to_have_count(0)

    code = server.owner.get("/api/tournament/codes").json()["tables"][0]["code"]
    player.page.goto(f"{server.url}/t/{code}")
    player.type_hand("us", 100)
    player.sees("Si cambias de mesa, escanea el código de la nueva")
    first = server.owner.get("/api/tournament").json()["tournament"]["standings"]
    winner, loser = (row["pair"] for row in first if row["wins"] + row["losses"])
    desk.follow("Parejas")
    desk.tap(f"Retirar: {loser}")
    desk.follow("Posiciones")
    desk.sees(f"{loser} (se retiró)")
    desk.sees("Tardones (no juega)")
    desk.follow("Parejas")
    desk.tap("Admitir: Tardones")
    desk.follow("Ronda")
    desk.sees("Para el próximo sorteo: Tardones")

    server.owner.put("/api/tournament/closed", json={"on": True}).raise_for_status()
    player.page.goto(f"{server.url}/where")
    expect(player.page.locator("li", has_text="Ganaste el torneo").locator("h2")).to_have_text(
        [winner]
    )
