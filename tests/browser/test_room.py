"""Two phones and a television in a room of several tables."""

import time

from playwright.sync_api import expect

from tests.browser.chromium import TELEVISION
from tests.browser.looks import overflow_of


def test_a_second_table_has_its_own_match_and_a_phone_moves_to_it(phone, device, server):
    phone.type_hand("us", 41)
    expect(phone.page.locator(".table-strip")).to_have_count(0)
    other, television = device(owner=True), device("/tables", TELEVISION)
    other.follow("Invitar")
    other.tap("Añadir una mesa")
    other.page.get_by_role("heading", name="Mesa 2").click()
    other.page.locator(".foot .primary").click()
    other.type_hand("them", 108)
    other.shows(0, 108)
    phone.shows(41, 0)
    phone.sees("Mesa 1")
    expect(television.page.locator(".at-table .pair b")).to_have_text(["41", "0", "0", "108"])
    assert television.page.get_by_role("button").count() == 0

    other.page.goto(other.page.evaluate("location.origin"))
    other.shows(0, 108)
    other.follow("Cámara")
    other.tap("Usar otro teléfono")
    expect(other.sheet).to_contain_text(f"{server.url}/c/")
    assert server.owner.get("/api/camera").json()["source"] == "none"

    phone.page.locator(".table-strip").click()
    phone.sees("Mano 2")
    assert overflow_of(phone.page) == []
    expect(phone.page.get_by_role("button")).to_have_count(0)
    other.tap("Cerrar")
    other.follow("Club")
    other.tap("Quitar una mesa", "Mesa 2", "Quitar la mesa 2")
    television.shows(41, 0)


def test_a_removed_tables_phones_are_told_and_offered_another(device, server):
    server.start_match(table=2)
    card = "/join/" + server.owner.get("/api/invitation?table=2").json()["key"]
    regular, guest = device(), device(card)
    regular.page.goto(server.url + card)
    guest.shows(0, 0)
    guest.set_online(False)
    guest.type_hand("us", 12)
    server.owner.delete("/api/room/tables/2")
    guest.set_online(True)
    for phone in (regular, guest):
        phone.sees("Quitaron la mesa 2")
    guest.sees("escanea el código de otra mesa")
    expect(guest.page.get_by_text("Sin conexión")).to_have_count(0)
    regular.follow("Anotar en la mesa 1")
    regular.sees("Empezar partida")
    server.owner.put("/api/room/tables/2")
    guest.shows(12, 0)
    expect(guest.page.get_by_text("Quitaron")).to_have_count(0)


def test_a_tables_phone_is_offered_only_what_its_key_may_do(device, server):
    def offered(user, screen, heading):
        user.follow(screen)
        user.page.get_by_role("heading", name=heading, exact=True).wait_for()
        return user.page.locator("main").text_content()

    server.start_match()
    phone, owner = device(), device(owner=True)
    for screen, heading, words in [
        ("Invitar", "Para anotar", ["Cambiar la clave", "Añadir una mesa"]),
        ("Ajustes", "Tus fichas", ["Descargar una copia", "Restaurar", "Exportar"]),
        ("Historial", "Historial", ["Importar"]),
    ]:
        theirs, owners = (offered(user, screen, heading) for user in (phone, owner))
        assert [(word in theirs, word in owners) for word in words] == [(False, True)] * len(words)
    owner.follow("Invitar")
    owner.sees(f"{server.url}/join/")
    owner.tap("Cambiar la clave", "Cambiar la clave")
    owner.sees("La mesa tiene clave nueva")
    phone.page.reload()
    phone.sees("El código de este teléfono ya no vale")


def test_an_open_phone_is_told_that_its_key_has_ended(phone, server):
    server.owner.post("/api/invitation").raise_for_status()
    phone.page.clock.set_system_time(time.time() + 20)
    phone.sees("El código de este teléfono ya no vale")


def test_a_phone_with_two_keys_keeps_its_hand_until_it_scans_the_renewed_one(device, server):
    server.start_match(table=2)
    phone = device()
    phone.page.goto(
        f"{server.url}/join/{server.owner.get('/api/invitation?table=2').json()['key']}"
    )
    phone.shows(0, 0)
    phone.start_hand("us", 22)
    renewed = server.owner.post("/api/invitation?table=2").json()["key"]
    phone.confirm()
    phone.sees("guarda 1 apunte")
    phone.shows(22, 0)
    phone.page.goto(f"{server.url}/join/{renewed}")
    phone.page.wait_for_function("() => localStorage['tranque.outbox'] === '[]'")
    assert server.owner.get("/api/table?table=2").json()["match"]["score"] == {"us": 22, "them": 0}


def test_another_tables_past_match_can_only_be_read(device, server):
    match = server.start_match(table=2)["id"]
    server.owner.post(f"/api/matches/{match}/hands", json={"winner": "us", "points": 22})
    phone = device()
    phone.page.goto(f"{server.url}/#/history/{match}")
    phone.shows(22, 0)
    expect(phone.button("Seguir esta partida")).to_have_count(0)
    phone.page.locator("button.entry").click()
    expect(phone.sheet.get_by_role("button")).to_have_count(1)
