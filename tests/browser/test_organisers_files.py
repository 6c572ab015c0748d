"""Past matches from a sheet, and a knockout with a fixed table, a false start and third place."""

from playwright.sync_api import expect

from tests.browser.looks import PHONES, faults_of, overflow_of
from tests.browser.test_tournament import COARSE, NO_SHIELD

HEADER = "Fecha;A1;A2;B1;B2;Puntos A;Puntos B\n"
ROWS = "01/02/2025;<b>Ana</b>;Luis;Eva;Peña;200;40\n" * 4 + "03/02/2025;Pena;Tito;Eva;Luis;200;0\n"


def organiser(device, path):
    owner = device(path, owner=True, **COARSE)
    owner.page.add_init_script(NO_SHIELD)
    owner.page.reload()  # so that the script applies
    return owner


def test_past_matches_are_previewed_imported_and_taken_back(device, server):
    owner = organiser(device, "/night#/ranking")
    owner.follow("Importar partidas anteriores")
    owner.give("Elegir el archivo", f"{HEADER}2025-02-01;A;B;C;D;9;9".encode(), "club.csv")
    owner.sees("Fila 2: 9 a 9 no dice quién ganó")
    owner.give("Elegir el archivo", (HEADER + ROWS).encode("cp1252"), "club.csv")
    owner.tap("El 1 de febrero")
    owner.sees("5 partidas de 6 jugadores")
    owner.sees("¿Son la misma persona? Pena, Peña")
    assert faults_of(owner.page) + overflow_of(owner.page, PHONES[:1]) == []
    assert server.owner.get("/api/matches").json()["matches"] == []
    owner.tap("Importar 5 partidas")
    owner.follow("Ver el ranking")
    owner.sees("1. <b>Ana</b>")
    assert sorted(owner.page.locator("table").nth(1).get_by_role("link").all_inner_texts()) == [
        "Pena",
        "Tito",
    ]
    owner.follow("Importar partidas anteriores")
    owner.tap("Deshacer la importación", "Deshacer la importación")
    expect(owner.page.get_by_text("club.csv")).to_have_count(0)
    assert server.owner.get("/api/ratings").json()["players"] == []


def test_a_fixed_table_a_false_start_and_third_place(device, server):
    desk = organiser(device, "/desk")
    desk.tap("Nuevo torneo")
    desk.sheet.get_by_label("Formato").select_option("knockout")
    desk.sheet.get_by_label("Tercer puesto").select_option("true")
    desk.confirm()
    desk.button("Inscribir parejas").wait_for()
    server.owner.post("/api/tournament/pairs", json={"text": "A\nB\nC\nD"})
    desk.tap("Corregir A")
    desk.sheet.get_by_label("Mesa fija").fill("5")
    desk.confirm()
    desk.sees("Siempre en la mesa 5")
    desk.follow("Pasar al sorteo")
    desk.tap("Emparejar la ronda 1", "Empezar la ronda 1")
    desk.button("Resultado").wait_for()
    desk.tap(
        "Emparejar otra vez", "Conservar los cruces, y cambiar algo a mano", "Empezar la ronda 1"
    )
    desk.button("Resultado").wait_for()
    for table in (1, 2):
        path = f"/api/tournament/rounds/1/tables/{table}/result"
        server.owner.put(path, json={"points": [100, table]}).raise_for_status()
    desk.tap("Emparejar la ronda 2")
    expect(desk.page.locator(".bracket h2")).to_have_text(["Semifinales", "Final", "Tercer puesto"])
    expect(desk.page.locator(".table-card h2").last).to_have_text("Mesa 5")
    assert faults_of(desk.page) + overflow_of(desk.page, PHONES[:1]) == []
