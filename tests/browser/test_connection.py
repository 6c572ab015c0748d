from urllib.parse import urlsplit

from playwright.sync_api import expect

from harness.pictures import DOMINO, table_jpeg
from tests.browser.chromium import TELEVISION
from tests.forked_server import ForkedServer


def test_a_score_is_not_lost_when_the_phone_sleeps(phone, server):
    phone.type_hand("us", 10)
    phone.shows(10, 0)
    phone.set_hidden(True)
    server.write("hands", winner="them", points=20)
    phone.set_hidden(False)
    phone.shows(10, 20)
    phone.start_hand("them", 42, "Capicúa")
    phone.page.reload()
    phone.tap("Anotar 67 a Ellos")
    phone.shows(10, 87)


def test_an_offline_phone_says_so_and_loses_nothing(phone, device, server):
    television = device("/tv")
    phone.shows(0, 0)
    phone.page.context.set_offline(True)
    phone.sees("Sin conexión")
    for side, pips in (("us", 10), ("them", 20), ("them", 99)):
        phone.type_hand(side, pips)
    phone.tap("Deshacer")
    phone.sees("2 apuntes guardados")
    expect(phone.page.locator(".entry.pending")).to_have_count(2)
    phone.page.goto("about:blank")
    phone.page.context.set_offline(False)
    phone.page.goto(server.url)
    television.shows(10, 20)
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_a_write_whose_answer_is_lost_counts_once(device, server):
    server.start_match(rules="dominicano")
    phone = device()

    def deliver_and_drop(route):
        server.write("writes", **route.request.post_data_json)
        route.abort()

    phone.page.route("**/writes", deliver_and_drop, times=1)
    phone.tap("Pase corrido +25, Ellos")
    phone.sees("1 apunte guardado")
    expect(phone.page.locator(".notice")).to_have_count(0)
    assert server.match["score"] == {"us": 0, "them": 25}


def test_two_phones_that_disagree_are_asked(phone, server):
    for number, (choice, score) in enumerate(
        [("En la libreta", (0, 5)), ("También se anotó", (30, 5)), ("Son dos manos", (60, 10))], 1
    ):
        phone.start_hand("us", 30)
        server.write("hands", winner="them", points=5)
        phone.confirm()
        phone.sees(f"Mano {number}: ¿cuál vale?")
        phone.choose(choice)
        phone.shows(*score)


def test_pages_catch_up_after_the_server_is_killed(phone, device, server):
    room = device("/tables", TELEVISION)
    phone.type_hand("us", 10)
    phone.shows(10, 0)
    room.shows(10, 0)
    server.kill()
    phone.sees("Sin conexión")
    phone.type_hand("them", 20)
    phone.shoot(table_jpeg(DOMINO), "us")
    phone.sees("No hay conexión con la mesa")
    with ForkedServer(server.folder, server.port):
        phone.shows(10, 20)
        phone.tap("Probar otra vez", "Anotar 36 a Nosotros")
        phone.shows(46, 20)
        expect(room.page.locator(".banner .pair b")).to_have_text(["46", "20"])
        expect(room.page.locator(".notice")).to_have_count(0)


def test_a_damaged_file_is_announced_and_restored(phone, device, server):
    owner = device(owner=True)
    server.write("hands", winner="us", points=168)
    server.write("hands", winner="us", points=40)
    phone.shows(208, 0)
    server.process.terminate()
    server.process.wait()
    (server.folder / "tranque.sqlite3").write_bytes(b"\x55" * 5000)
    options = ["--source", "none", "--https-port", str(urlsplit(owner.page.url).port)]
    with ForkedServer(server.folder, server.port, options):
        phone.sees("Avisa al dueño")
        owner.sees("estaba dañado")
        owner.tap("Restaurar la última copia")
        phone.shows(208, 0)


def test_a_device_without_the_key_can_only_watch_until_it_joins(device, server):
    server.start_match()
    stranger = device("/")
    stranger.sees("escanea el código QR")
    stranger.follow("Solo mirar")
    stranger.shows(0, 0)
    stranger.page.mouse.move(9, 9)
    stranger.follow("Anotar")
    stranger.page.get_by_role("textbox").fill("no es")
    stranger.tap("Unirse a la mesa")
    stranger.sees("Esa clave no es la de esta mesa")
    stranger.page.get_by_role("textbox").fill(server.key.upper())
    stranger.tap("Unirse a la mesa")
    stranger.type_hand("us", 5)
    stranger.shows(5, 0)


def test_renewing_the_key_locks_out_a_phone_but_keeps_what_it_typed(phone, device, server):
    host = device(owner=True)
    phone.start_hand("us", 12)
    host.follow("Invitar")
    host.tap("Cambiar la clave", "Cambiar la clave")
    host.sees("La mesa tiene clave nueva")
    host.sees(f"{server.url}/join/{server.key}")
    phone.confirm()
    phone.sees("El código de este teléfono ya no vale")
    assert server.match["hands"] == []
    phone.page.goto(f"{server.url}/join/{server.key}")
    phone.shows(12, 0)


def test_another_site_cannot_write_through_the_owners_browser(phone, server):
    form = f'<form method=post action="{server.owner.base_url}/api/matches"><button>Go</button>'
    phone.page.route(
        "**/elsewhere", lambda route: route.fulfill(body=form, content_type="text/html")
    )
    phone.page.goto(f"{server.url}/elsewhere")
    phone.tap("Go")
    phone.sees("Another site may not use this table")
    assert len(server.owner.get("/api/matches").json()["matches"]) == 1
