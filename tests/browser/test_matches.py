from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import TELEVISION
from tests.browser.time_passes import let_time_pass
from tests.scoring.match.test_match import EVENING


def test_a_whole_match_on_two_phones_and_a_television(device, server):
    phones = {"us": device(), "them": device()}
    television = device("/tv", TELEVISION)
    television.sees("Esperando la primera partida")
    phones["us"].tap("Empezar partida")
    television.shows(0, 0)
    score = {"us": 0, "them": 0}
    for winner, pips in EVENING:
        capicua = pips == 18
        let_time_pass(server, 200, *phones.values())  # or two phones' hands would be asked about
        phones[winner].type_hand(winner, pips, *["Capicúa"] * capicua)
        score[winner] += pips + 25 * capicua
        for screen in (*phones.values(), television):
            screen.shows(*score.values())
    television.shows(203, 152)
    television.sees("¡Partida para Nosotros!")

    phones["them"].page.locator(".entry").nth(2).click()
    phones["them"].tap("Corregir", "Capicúa", "Anotar 18 a Nosotros")
    television.shows(178, 152)
    television.sees("Faltan 22")
    phones["us"].tap("Deshacer")
    television.shows(203, 152)
    phones["them"].tap("Revancha")
    television.shows(0, 0)
    television.sees("Partidas de hoy: Nosotros 1 · Ellos 0")


def test_names_a_pollona_the_card_and_winners_stay(
    device,
    server,
):
    phone = device()
    phone.page.get_by_text("Nombres (opcional)").click()
    for seat, name in {
        "Sur": "Ana",
        "Norte": "Luis",
        "Este": "<b>Eva</b>",
        "Oeste": "Toño",
    }.items():
        phone.page.get_by_label(seat, exact=True).fill(name)
    phone.tap("Empezar partida")
    phone.type_hand("us", 150, "Luis")
    phone.sees("Sale: Luis")
    phone.sees("Baraja: <b>Eva</b>")
    phone.type_hand("us", 50)
    phone.sees("¡Pollona!")
    phone.tap("Tarjeta del resultado")
    with phone.page.expect_download() as download:
        phone.follow("Guardar la imagen")
    assert Image.open(download.value.path()).size == (1080, 1080)
    phone.tap("Cerrar")
    phone.follow("El que gana se queda")
    phone.page.get_by_label("Este", exact=True).fill("Rosa")
    phone.tap("Empezar partida")
    phone.shows(0, 0)
    assert server.match["names"] == {"south": "Ana", "north": "Luis", "east": "Rosa"}
    phone.follow("Historial")
    phone.follow("Ranking")
    expect(phone.page.get_by_role("row", name="Ana / Luis 1 1 1", exact=True)).to_be_visible()
    phone.page.go_back()
    phone.page.locator(".past").last.click()
    expect(phone.page.locator(".plot polyline")).to_have_count(2)


def test_a_new_match_in_two_taps_remembers_the_last(device, server):
    first = server.start_match(rules="cubano", options={"target": 150}, us="Los Primos")
    phone = device()
    phone.follow("Nueva")
    phone.tap("Empezar partida")
    phone.sees("Faltan 150")
    assert (server.match["id"] != first["id"], server.match["rules"], server.match["names"]) == (
        True,
        first["rules"],
        first["names"],
    )

    phone.tap("Más", "Repartir otra vez", "Nadie tiene el doble de salida")
    phone.page.locator(".entry").click()
    phone.sees("Se reparte otra vez: nadie tenía el doble de salida")
    phone.tap("Cerrar")

    phone.follow("Nueva")
    owner = device("/#/new", owner=True)
    expect(owner.page.get_by_role("link", name="Club")).to_have_attribute("href", "/home")
    expect(phone.page.get_by_role("link", name="Club")).to_have_count(0)
    phone.page.get_by_label("Otro", exact=True).press_sequentially("1000")
    phone.sees("Doble nueve · a 1000")
    phone.tap("100")
    phone.page.get_by_role("radio", name="Dominicano").check()
    phone.tap("Empezar partida")
    phone.sees("Faltan 100")
    assert server.match["preset"] == "dominicano"


def test_a_long_evening_leaves_the_pad_in_view(device, server):
    for number in range(31):
        names = {"us": f"Los Tigres {number % 29}", "them": f"Las Leonas del Barrio {number}"}
        server.start_match(options={"target": 50}, **names)
        server.write("hands", winner="us", points=50)
    server.start_match()
    server.write("hands", winner="us", points=30)
    phone = device()
    expect(phone.page.locator(".tally")).to_contain_text("Los Tigres 1: 2")
    expect(phone.page.locator(".entry")).to_be_in_viewport(ratio=1)
    phone.tap("y 57 más")
    expect(phone.sheet.locator("tbody tr:visible")).to_have_count(60)


def test_passes_and_de_caballeros(device, server):
    server.start_match(rules="dominicano")
    phone = device()
    phone.tap("Pase de salida +25, Ellos")
    phone.shows(0, 25)
    phone.button("Pase corrido +25, Nosotros").dblclick()
    phone.shows(25, 25)
    phone.tap("Más", "Sumar o restar puntos")
    phone.sheet.get_by_text("De caballeros").click()
    phone.shows(25, 5)


def test_an_sfda_match_with_penalties(device, server):
    server.start_match(rules="sfda")
    phone = device()
    expect(phone.page.get_by_role("timer")).to_contain_text("24:")

    def penalise(seat, offence):
        phone.tap("Más", "Advertencia o multa", seat)
        phone.sheet.get_by_text(offence).click()

    penalise("Este (Ellos)", "Tocó una ficha que no va")
    phone.sees("Ficha tocada: Este")
    phone.type_hand("them", 30, "Ficha tocada")
    phone.sees("Mano 2")
    penalise("Este (Ellos)", "Comentario, gesto o seña")
    phone.shows(0, -25)
    phone.type_hand("us", "", "Empate")
    phone.sees("tranque empatado")
    penalise("Norte (Nosotros)", "Pasó con ficha, a propósito")
    phone.sees("¡Partida para Ellos!")


def test_the_page_says_when_time_is_up(device, server):
    server.start_match(rules="sfda")
    server.write("hands", winner="us", points=10)
    phone = device()
    phone.page.clock.install()
    phone.page.reload()
    phone.shows(10, 0)
    phone.page.route("**/api/me", lambda route: None)  # or the page would ask for the true time
    phone.page.clock.fast_forward("26:00")
    phone.sees("Se acabó el tiempo. Terminen esta mano.")


def test_house_rules_are_changed_saved_and_loaded(device, server):
    phone = device()
    phone.tap("Cambiar las reglas")
    phone.sheet.get_by_label("Se juega", exact=False).first.select_option("individual")
    phone.sheet.get_by_text("Otros bonos").click()
    phone.sheet.get_by_label("Puntos por chuchazo").fill("")
    phone.sheet.get_by_text("Otros bonos").click()
    phone.tap("Usar estas reglas")
    expect(phone.sheet.get_by_label("Puntos por chuchazo")).to_be_focused()
    phone.page.keyboard.type("0")
    phone.sheet.get_by_label("Premios de las primeras manos").fill("diez")
    phone.tap("Usar estas reglas")
    phone.sees("«Premios de las primeras manos» no puede ser 'diez'")
    phone.sheet.get_by_label("Premios de las primeras manos").fill("10")
    phone.sheet.get_by_label("Guardar con este nombre").fill("La esquina")
    phone.tap("Usar estas reglas")
    expect(phone.page.get_by_role("radio", name="La esquina")).to_be_checked()
    phone.tap("Empezar partida")
    phone.type_hand("west", 31)
    phone.shows(0, 0, 0, 41)

    phone.follow("Nueva")
    phone.tap("Cambiar las reglas")
    phone.unfold()
    phone.give("Cargar un archivo TOML", b"target = cien", "casa.toml")
    phone.sees("no son TOML válido")
    phone.give("Cargar un archivo TOML", b'base = "cubano"\ntarget = 150', "casa.toml")
    phone.sees("Doble nueve · a 150")
    assert set(server.owner.get("/api/rules").json()["saved"]) == {"La esquina", "casa"}


def test_more_points_than_the_set_holds(phone):
    phone.start_hand("us", 169)
    phone.sees("el doble 6 tiene 168 puntos")
    expect(phone.sheet.locator(".sheet-foot .primary")).to_be_disabled()


def test_a_hand_by_keyboard_alone(phone):
    phone.page.locator("[data-side=them] button.panel").focus()
    phone.page.keyboard.press("Enter")
    phone.page.keyboard.type("2x7\n")
    phone.shows(0, 27)
    expect(phone.page.locator("#spoken")).to_have_text("Nosotros 0, Ellos 27")
    expect(phone.page.locator("[data-side=them] button.panel")).to_be_focused()


def test_a_double_tap_acts_once(phone, server):
    phone.type_hand("us", 10)
    phone.start_hand("us", 20)
    phone.sheet.locator(".sheet-foot .primary").dblclick(position={"x": 30, "y": 20}, delay=40)
    phone.shows(30, 0)
    phone.button("Deshacer").dblclick(delay=40)
    phone.shows(10, 0)
    phone.tap("Más")
    assert server.match["revision"] == 3


def test_a_backup_is_downloaded_and_restored(device, server):
    server.start_match()
    phone = device(owner=True)
    phone.follow("Ajustes")
    with phone.page.expect_download() as download:
        phone.follow("Descargar una copia")
    phone.give("Restaurar una copia", download.value.path().read_bytes(), "copia.zip")
    phone.sees("No faltaba ninguna partida")
    phone.give("Restaurar una copia", b"hola", "copia.zip")
    phone.sees("no es una copia de Tranque")


def test_a_name_in_two_seats_and_a_tie_between_players_are_asked_about(device, server):
    server.start_match(rules="cubano", options={"sides": "individual"}, players={"south": "José"})
    phone = device()
    phone.follow("Nueva")
    phone.page.get_by_label("Este", exact=True).fill("josé")
    phone.page.locator(".foot .primary").click()
    phone.sees("josé está en dos asientos")
    phone.tap("Son dos: Este será «josé 2»", "Más", "Nombres")
    assert server.match["names"] == {"south": "José", "east": "josé 2"}
    phone.sheet.get_by_label("Norte", exact=True).fill("JOSÉ")
    phone.confirm()
    phone.tap("Cambiar un nombre", "Cerrar")

    server.write("opener", opener="north")
    phone.sees("Sale: Norte")
    phone.start_hand("north", 30, "Empate")
    phone.sees("¿Quiénes empataron?")
    phone.tap("José", "josé 2", "Estos empataron")
    phone.offers("Anotar 30 a josé 2")  # the next after north, as Cubano goes to the left
    phone.confirm()
    phone.shows(0, 30, 0, 0)


def test_each_for_themselves_is_in_sight_and_stays_when_other_rules_are_chosen(device, server):
    phone = device()
    expect(phone.button("Cada quien por su cuenta")).to_be_in_viewport()
    phone.tap("Cada quien por su cuenta")
    phone.page.get_by_role("radio", name="Cubano").check()
    phone.tap("Empezar partida")
    phone.shows(0, 0, 0, 0)
    assert server.match["rules"]["set"] == 9


def test_a_question_and_a_warning_leave_the_pad_in_view(phone, server):
    server.write("hands", winner="us", points=22)
    server.write("hands", winner="them", points=33, author="B", seen=0)
    phone.sees("¿cuál vale?")
    phone.set_online(False)
    expect(phone.page.locator(".pad")).to_be_in_viewport(ratio=1)
    pad, actions = (phone.page.locator(one).bounding_box() for one in (".pad", ".actions"))
    assert pad["y"] + pad["height"] <= actions["y"]
    expect(phone.page.locator(".question h2")).to_be_in_viewport()
