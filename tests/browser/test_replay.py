"""A followed hand on the page: its replay, its seats, the referee and its file."""

from playwright.sync_api import expect

from tests.browser.looks import PHONES, faults_of, overflow_of
from tests.followed_hands import FALSE_PASS, body_of


def test_a_quarrel_is_settled_from_the_pad(server, device):
    server.start_match(options={"first_opener": "draw"}, players={"west": "Chucho"})
    phone, other = device(), device()
    page, tiles = phone.page, phone.page.locator(".cloth .laid .tile")
    other.follow("Ajustes")
    other.tap("Árbitro después de cada mano")
    expect(other.button("Árbitro después de cada mano")).to_have_attribute("aria-pressed", "true")
    other.page.goto(f"{server.url}/#/")
    server.write("hands", **body_of(FALSE_PASS))

    page.locator(".pad button.entry").click()
    phone.set_online(False)
    phone.tap("Ver la repetición")
    expect(phone.sheet.locator(".notice")).to_be_visible()
    phone.set_online(True)
    phone.tap("Probar otra vez")
    phone.sees("Norte sale con el 0-0")
    phone.tap("Jugada siguiente")
    expect(tiles).to_have_count(2)
    page.keyboard.press("End")
    expect(tiles).to_have_count(18)
    page.get_by_role("slider").fill("15")
    phone.sees("Sur pasa a")
    phone.tap("Reproducir")
    phone.sees("Norte juega el 3-2")
    phone.tap("Que la revise el árbitro")
    expect(page.locator(".caption b")).to_have_text("Chucho pasó teniendo el 6-0.")
    expect(page.locator(".seat .marked")).to_have_attribute("aria-label", "6-0")
    assert faults_of(page) + overflow_of(page, PHONES[:2]) == []

    other.sees("Chucho pasó teniendo el 6-0.")
    other.tap("Poner la multa")
    phone.tap("Poner la multa", "Poner la multa")
    phone.sees("Multa de 25 a Chucho")
    other.tap("Poner la multa")
    expect(other.page.locator(".referee")).to_be_hidden()
    other.shows(79, -25)

    phone.tap("Corregir de quién era una ficha", "¿De quién era el 6-6?", "Sur (Nosotros)")
    phone.sees("Sur tendría 8 fichas")
    expect(phone.button("Guardar")).to_be_disabled()
    phone.tap("¿De quién era el 4-0?", "Este (Ellos)", "Guardar")
    phone.sees("Quedarían así: Nosotros 71 · Ellos")
    phone.tap("Guardar y cambiar los puntos")
    other.shows(71, -25)

    phone.unfold()
    with page.expect_download() as download:
        phone.follow("Exportar esta mano")
    owner = device("/#/", owner=True)
    owner.follow("Historial")
    record = download.value.path().read_bytes()
    owner.page.get_by_role("heading", name="Historial").wait_for()
    owner.unfold()
    owner.give("Importar una mano o una partida", record, "mano.json")
    owner.sees("Ya estaba en el historial.")
