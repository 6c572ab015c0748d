"""A club's night: the organiser's phone, a player's own, and a television."""

import pytest
from playwright.sync_api import expect

from tests.app.club_api import Club
from tests.browser.chromium import TELEVISION
from tests.browser.looks import Look, faults_of, overflow_of

LOOKS = [Look(320, 568), Look(320, 568, 200), Look(1920, 1080)]
LONG = "María de los Ángeles Concepción"


def is_legible(user):
    assert faults_of(user.page) + overflow_of(user.page, LOOKS) == []


def test_a_night_from_the_first_arrival_to_the_group_chat(device, server):
    for name in ("Ramón", "Ana", LONG, "<b>Luis</b>", "Eva"):
        server.owner.post("/api/players", json={"name": name})
    organiser, television = device("/", owner=True), device("/tv", TELEVISION)
    organiser.follow("¿Llevas un bar, un club o un torneo?")
    organiser.follow("Llevar una noche")
    organiser.tap("Abrir la noche", "100", "Abrir la noche")
    organiser.tap("Apuntar", "Ana", LONG, "En pareja", "<b>Luis</b>", "Eva")
    organiser.sees("En la cola: <b>Luis</b> / Eva")
    organiser.tap("Listo")
    expect(television.page.locator(".call b")).to_have_text(["Ana", LONG, "<b>Luis</b>", "Eva"])

    link = server.owner.get("/api/night/link").json()["url"]
    player = device(link[link.index("/p/") :])
    player.tap("Llegué")
    player.page.get_by_label("Nombre").fill("ramon")
    player.page.keyboard.press("Enter")
    expect(player.sheet.locator(".people button")).to_have_text(["Ramón", "Añadir a ramon"])
    player.page.get_by_label("Nombre").fill("ramón")
    player.page.keyboard.press("Enter")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.sees("Te falta pareja")
    server.owner.post("/api/night/arrivals", json={"names": ["Ramon"]})
    player.sees("No tienes a nadie delante")
    is_legible(organiser)

    organiser.tap("Empezar")
    organiser.follow("Marcador")
    organiser.type_hand("them", 100)
    player.sees("¡Te toca! Ve a la mesa 1")
    assert overflow_of(television.page, LOOKS[-1:]) == []
    organiser.tap("Deshacer")
    player.sees("No tienes a nadie delante")
    organiser.type_hand("us", 100)
    expect(television.page.locator(".call b")).to_have_text(["Ana", LONG, "Ramón", "Ramon"])
    player.tap("Me voy")
    expect(television.page.locator(".call b")).to_have_text(["Ana", LONG, "<b>Luis</b>", "Eva"])
    organiser.tap("Empezar")
    organiser.shows(0, 0)

    organiser.page.locator(".table-strip").click()
    organiser.follow("Jugadores")
    organiser.tap("Unirlos", "Ramón")
    expect(organiser.button("Ramon")).to_have_count(0)
    player.follow("Ranking")
    player.page.get_by_role("link", name=LONG).click()
    player.sees("Zapatos (pollonas) dados")
    is_legible(player)
    player.follow("Compartir")
    assert f"Ana / {LONG} ganaron a <b>Luis</b> / Eva: 100-0" in player.page.input_value("textarea")
    assert player.page.locator(".night-picture").evaluate("one => one.naturalWidth") == 1080


def line_of(user):
    return expect(user.page.locator(".turns li > :first-child"))


def double_tap(user, name):
    """Two taps on one spot, the second after the screen has had time to change.

    The page times them, so that a busy machine cannot stretch them into two separate taps.
    """
    user.button(name).click(trial=True)
    box = user.button(name).bounding_box()
    user.page.evaluate(
        """async ([x, y]) => {
            for (const _ of [1, 2]) {
                const tap = new MouseEvent("click", { bubbles: true });
                document.elementFromPoint(x, y).dispatchEvent(tap);
                await new Promise((done) => setTimeout(done, 150));
            }
        }""",
        [box["x"] + 20, box["y"] + box["height"] / 2],
    )


def test_two_taps_on_a_slow_network_open_one_list_of_players(device, server):
    server.owner.put("/api/night", json={})
    link = server.owner.get("/api/night/link").json()["url"]
    player, held = device(link[link.index("/p/") :]), []
    player.page.route("**/api/players", lambda route: held.append(route))
    player.tap("Llegué", "Llegué")
    player.page.unroute("**/api/players")
    expect(player.page.locator("dialog")).to_have_count(1)
    assert len(held) == 1


def test_a_player_checks_in_with_the_longest_secret_that_a_phone_can_draw(device, server):
    server.owner.post("/api/players", json={"name": "Beto"})
    server.owner.put("/api/night", json={})
    link = server.owner.get("/api/night/link").json()["url"]
    player = device(link[link.index("/p/") :])
    player.page.add_init_script("crypto.getRandomValues = (numbers) => numbers.fill(2 ** 32 - 1)")
    player.page.reload()
    player.tap("Llegué", "Beto")
    player.sees("Te falta pareja")


def test_slips_on_the_organisers_phone_and_on_a_players(device, server):
    for name in ("Ana", "Beto", "Ciro", "Zoe"):
        server.owner.post("/api/players", json={"name": name})
    server.owner.put("/api/night", json={"options": {"target": 100}})
    link = server.owner.get("/api/night/link").json()["url"]
    organiser, player = device("/night", owner=True), device(link[link.index("/p/") :])
    organiser.tap("Apuntar")
    organiser.page.get_by_label("Nombre").fill("zo")
    double_tap(organiser, "Zoe")
    organiser.tap("Listo")
    double_tap(player, "Llegué")
    player.tap("Beto")
    line_of(organiser).to_have_text(["Zoe", "Beto"])

    organiser.tap("Deshacer Llegada de Zoe")
    line_of(organiser).to_have_text(["Beto"])
    player.sees("Te falta pareja")
    is_legible(organiser)
    organiser.tap("Rehacer Llegada de Zoe", "Apuntar", "Ciro", "Listo")
    double_tap(player, "Me voy")
    player.sees("Saliste de la cola")
    line_of(organiser).to_have_text(["Zoe", "Ciro"])
    player.tap("Volver a la cola")
    line_of(organiser).to_have_text(["Zoe", "Beto", "Ciro"])

    ids = {one["name"]: one["id"] for one in server.owner.get("/api/players").json()["players"]}
    server.owner.post(f"/api/players/{ids['Beto']}/merge", json={"into": ids["Ana"]})
    expect(player.page.locator(".own-turn h2")).to_have_text("Ana")
    player.sees("Tienes 1 persona delante")
    expect(player.page.locator("button.person, .night-steps")).to_have_count(0)

    for name in ("Eva", "Luis", "Iris"):
        server.owner.post("/api/night/arrivals", json={"names": [name]})
    at_the_table = device()
    at_the_table.tap("Empezar")
    at_the_table.type_hand("them", 100)
    at_the_table.tap("Empezar")
    at_the_table.shows(0, 0)


@pytest.fixture
def back_online(device, server):
    """A phone that typed a win, and then a 12 on the losers' side, while it was offline."""
    club = Club(server).open("Juan+Maria Chelo+Dani Eva+Fito")
    phone = device()
    phone.tap("Empezar")
    phone.shows(0, 0)
    phone.set_online(False)
    phone.type_hand("them", 110)
    phone.type_hand("us", 12)
    phone.sees("La próxima partida va: Sur / Norte 12 · Este / Oeste 0")
    phone.set_online(True)
    expect(phone.page.locator(".question h2")).to_have_text("Dominó. 12 para Eva / Fito")
    return club, phone


@pytest.mark.parametrize("started_first", [False, True])
def test_a_hand_typed_after_an_offline_win_goes_to_the_called_match(back_online, started_first):
    club, phone = back_online
    if started_first:
        phone.tap("Empezar")
        phone.shows(0, 0)
        expect(phone.page.locator(".question h2")).to_have_text("Dominó. 12 para Eva / Fito")
    phone.choose("Es de esta partida" if started_first else "Empezar con eso otra partida")
    phone.shows(12, 0)
    expect(phone.page.locator(".panel .name")).to_have_text(["Eva / Fito", "Chelo / Dani"])
    expect(phone.page.locator(".question")).to_have_count(0)
    assert (club.line, len(club.get("/matches")["matches"])) == ("Juan+Maria", 2)


def test_a_hand_that_may_be_of_either_match_names_both_pairs(device, server):
    club = Club(server).open("Juan+Maria Chelo+Dani Eva+Fito")
    path = "/matches/" + club("/night/tables/1/start")["id"]
    club(f"{path}/hands", winner="them", points=110)
    club("/night/tables/1/start")
    club(f"{path}/hands", status=202, winner="us", points=17, author="B", seen=1)
    phone = device()
    phone.sees("17 para Juan / Maria")
    phone.choose("Es de esta partida Dominó. 17 para Eva / Fito")
    phone.shows(17, 0)
