"""An evening, from sign-up to the podium: a laptop, a projector, and phones at the tables."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.chromium import TABLET, TELEVISION
from tests.browser.looks import PHONES, faults_of, overflow_of
from tranque.app.store.folder import Store
from tranque.scoring.match.events import JudgeCalled, Stamp

# The layout is the same at a quarter of the pixels, and painting them is much of this test's cost.
COARSE = {"device_scale_factor": 0.25}
# Taps are ignored for a moment after most actions, and Playwright spins until they count again.
NO_SHIELD = """{
    const style = new CSSStyleSheet();
    style.replaceSync(".shielded body, .shielded dialog { pointer-events: auto }");
    document.adoptedStyleSheets = [style];
}"""


def run_the_clock_out(server):
    """Table 1's match gets an entry at that time, as its clock cannot run ahead of its age."""
    store = Store(server.folder)
    store.ledger.add(store.tables.in_play(1), JudgeCalled(False), Stamp(), at=25 * 60 - 2)
    ((clock,),) = store.database.read("SELECT id FROM clocks WHERE running")
    store.clocks.set(clock, 25 * 60 - 2, running=True)
    store.close()
    for running in (False, True):  # only a change tells the pages
        server.owner.put("/api/tournament/clock", json={"on": running}).raise_for_status()


def test_a_whole_tournament(device, server):
    desk, faults = device(screen=TABLET, owner=True, **COARSE), []
    desk.page.add_init_script(NO_SHIELD)

    def check(*devices):
        faults.extend(fault for one in devices for fault in faults_of(one.page))

    def view():
        return server.owner.get("/api/tournament").json()["tournament"]

    def card(table):
        return desk.page.locator(f"[data-table='{table}']")

    def paper(table, *points):
        card(table).get_by_role("button", name="Resultado").click()
        for box, value in zip(desk.sheet.locator("[type=number]").all(), points, strict=True):
            box.fill(str(value))
        check(desk)
        desk.confirm()
        expect(card(table)).to_contain_text("Terminada")

    desk.follow("Club")
    desk.follow("Organizar un torneo")
    desk.tap("Nuevo torneo")
    desk.page.get_by_label("Nombre (opcional)").fill("Copa del Colmado")
    desk.confirm()
    desk.tap("Inscribir parejas")
    names = "Los Primos; Ana; José\nDoble Seis\nLa Esquina\n<b>Capicúa</b>\nLos Primos"
    desk.sheet.locator("textarea").fill(names)
    desk.confirm()
    desk.sees("Fila 5: 'Los Primos' está inscrita dos veces")
    desk.sheet.locator("textarea").fill(names.removesuffix("Los Primos"))
    desk.confirm()
    desk.tap("Inscribir 4 parejas", "Inscribir parejas")
    desk.give(
        "Importar una hoja de cálculo", "pareja;jugador 1\n=1+1;Toño".encode("cp1252"), "p.csv"
    )
    expect(desk.sheet.locator("li")).to_have_text(["1. =1+1Toño"])
    assert len(view()["pairs"]) == 4
    faults += overflow_of(desk.page, PHONES[:1])
    desk.tap("Inscribir 1 pareja")
    desk.sees("5 parejas. Se sugiere jugar 3 rondas.")
    check(desk)
    desk.follow("Pasar al sorteo")
    desk.tap("Emparejar la ronda 1", "Intercambiar dos parejas")
    desk.confirm()
    desk.tap("Empezar la ronda 1")
    room = device("/room", TELEVISION, "en", **COARSE)
    room.sees("Bye: ")

    codes = [one["code"] for one in server.owner.get("/api/tournament/codes").json()["tables"]]
    desk.page.goto(urljoin(desk.page.url, "#/papers/codes"))
    desk.sees(codes[1])
    check(desk)
    desk.follow("Ronda")
    # One phone goes from table to table, as each new device costs a cold start of the page.
    phone = device(f"/t/{codes[1]}", **COARSE)
    phone.page.add_init_script(NO_SHIELD)
    phone.shows(0, 0)
    server.owner.post(
        f"/api/matches/{view()['round']['tables'][1]['match']}/infractions",
        json={"seat": "south", "offence": "pass-on-purpose"},
    ).raise_for_status()
    phone.sees("Perdió")
    phone.page.goto(f"{server.url}/t/{codes[0]}")
    phone.type_hand("us", 60)
    phone.tap("Llamar al juez")
    desk.sees("Esta mesa llama al juez")
    expect(room.page.locator(".at-table").first.locator(".pair b")).to_have_text(["60", "0"])
    check(desk, room, phone)
    card(1).get_by_role("link").click()
    desk.tap("Más", "Advertencia o multa")
    desk.answer("them")
    desk.sheet.get_by_role("button", name="Pasó con ficha, por error").click()
    phone.shows(60, -25)
    desk.tap("Atendido", "Más", "Decisión del juez")
    desk.sheet.locator("textarea").fill("La ficha cayó sola")
    desk.confirm()
    phone.sees("decisión")
    expect(phone.button("Deshacer")).to_be_disabled()
    phone.page.locator("button.entry").nth(1).click()
    expect(phone.sheet.get_by_role("button")).to_have_count(1)
    phone.tap("Cerrar")
    run_the_clock_out(server)
    phone.sees("Se acabó el tiempo")
    phone.type_hand("them", 30)
    phone.sees("Por tiempo")

    desk.follow("Todas las mesas")
    desk.tap("Emparejar la ronda 2", "Empezar la ronda 2")
    phone.sees("Ronda 2 · Mesa 1")
    phone.type_hand("us", 101)
    expect(card(1)).to_contain_text("Terminada")
    phone.page.context.clear_cookies()
    phone.page.goto(f"{server.url}/where")
    phone.page.get_by_role("searchbox").fill("jose")
    expect(phone.page.locator("li h2")).to_have_text(["Los Primos"])
    paper(2, 40, 115)
    desk.tap("Terminar el torneo", "Terminar el torneo")
    ranked = view()["standings"]
    expect(room.page.locator(".podium span")).to_have_text([row["pair"] for row in ranked[:3]])
    assert sum(row["wins"] for row in ranked) == 6
    assert sum(row["efectividad"] for row in ranked) == 2 * 50 + 50 - 100
    check(desk, room, phone)
    for path, words in {
        "papers/scores": "Multas",
        "papers/pairings": "Descansa",
        "papers/standings": "<b>Capicúa</b>",
        "papers": "Todo (XLSX)",
        "audit": "El juez decide: La ficha cayó sola",
    }.items():
        desk.page.goto(urljoin(desk.page.url, f"#/{path}"))
        desk.sees(words)
        check(desk)
    assert faults == []
