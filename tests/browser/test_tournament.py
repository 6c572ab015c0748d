"""An evening, from sign-up to the podium: a laptop, a projector, and phones at the tables."""

from playwright.sync_api import expect

from tests.browser.chromium import TABLET, TELEVISION
from tests.browser.looks import faults_of
from tranque.app.store import rounds
from tranque.app.store.folder import Store


def run_the_clock_out(server):
    store = Store(server.folder)
    with store.database.transaction(write=True) as sql:
        (clock,) = sql.execute("SELECT id FROM clocks WHERE running").fetchone()
        rounds.set_clock(sql, store.uptime, clock, 25 * 60 - 2, running=True)
    store.close()


def test_a_whole_tournament(device, server):
    desk, room, faults = device(screen=TABLET), device("/room", TELEVISION, "en"), []

    def check(*devices):
        faults.extend(fault for one in devices for fault in faults_of(one.page))

    def card(table):
        return desk.page.locator(f"[data-table='{table}']")

    def paper(table, *points):
        card(table).get_by_role("button", name="Resultado").click()
        for box, value in zip(desk.sheet.locator("[type=number]").all(), points, strict=True):
            box.fill(str(value))
        check(desk)
        desk.confirm()
        expect(card(table)).to_contain_text("Terminada")

    def judge(table, player, offence):
        card(table).get_by_role("link").click()
        desk.tap("Más", "Advertencia o multa")
        desk.answer(player)
        desk.sheet.get_by_role("button", name=offence).click()

    desk.follow("Ajustes")
    desk.follow("Organizar un torneo")
    desk.tap("Nuevo torneo")
    desk.page.get_by_label("Nombre (opcional)").fill("Copa del Colmado")
    desk.confirm()
    desk.tap("Inscribir parejas")
    names = "Los Primos; Ana; José\nDoble Seis\nLa Esquina\n<b>Capicúa</b>\nLos Primos"
    desk.sheet.locator("textarea").fill(names)
    desk.confirm()
    desk.sees("Fila 5: 'Los Primos' está inscrita dos veces")
    desk.sheet.locator("textarea").fill(names.removesuffix("Los Primos") + "=1+1")
    desk.confirm()
    desk.sees("5 parejas. Se sugiere jugar 3 rondas.")
    check(desk)
    desk.follow("Pasar al sorteo")
    desk.tap("Emparejar la ronda 1", "Intercambiar dos parejas")
    desk.confirm()
    desk.tap("Empezar la ronda 1")
    room.sees("Bye: ")

    codes = [one["code"] for one in server.owner.get("/api/tournament/codes").json()["tables"]]
    first, second = (device(f"/t/{code}") for code in codes)
    first.type_hand("us", 60)
    first.tap("Llamar al juez")
    desk.sees("Esta mesa llama al juez")
    room.sees("60 : 0")
    check(desk, room, first)
    judge(1, "them", "Pasó con ficha, por error")
    first.shows(60, -25)
    desk.tap("Atendido", "Más", "Decisión del juez")
    desk.sheet.locator("textarea").fill("La ficha cayó sola")
    desk.confirm()
    desk.follow("Todas las mesas")
    judge(2, "us", "Pasó con ficha, a propósito")
    second.sees("Perdió")
    run_the_clock_out(server)
    first.page.reload()
    first.sees("Se acabó el tiempo")
    first.type_hand("them", 30)
    first.sees("Por tiempo")

    desk.follow("Todas las mesas")
    desk.tap("Emparejar la ronda 2", "Empezar la ronda 2")
    first.sees("Ronda 2 · Mesa 1")
    player = device("/where")
    player.page.get_by_role("searchbox").fill("jose")
    expect(player.page.locator("li h2")).to_have_text(["Los Primos"])
    first.type_hand("us", 101)
    paper(2, 40, 115)
    desk.tap("Terminar el torneo", "Terminar el torneo")
    ranked = server.owner.get("/api/tournament").json()["tournament"]["standings"]
    expect(room.page.locator(".podium span")).to_have_text([row["pair"] for row in ranked[:3]])
    assert sum(row["wins"] for row in ranked) == 6
    assert sum(row["efectividad"] for row in ranked) == 2 * 50 + 50 - 100
    check(desk, room, player)
    for path, words in {
        "papers/codes": codes[1],
        "papers/scores": "Multas",
        "papers/pairings": "Descansa",
        "papers/standings": "<b>Capicúa</b>",
        "papers": "Todo (XLSX)",
        "audit": "El juez decide: La ficha cayó sola",
    }.items():
        desk.page.goto(f"{server.url}/desk#/{path}")
        desk.sees(words)
        check(desk)
    assert faults == []
