"""The server comes back under another name and port, with cookies and storage of its own."""

from playwright.sync_api import expect

from harness.serving import HOST
from tests.browser.looks import faults_of
from tests.forked_server import ForkedServer

OLD, NEW = f"old.{HOST}", f"new.{HOST}"


def strand(phone, server):
    """It has two hands to send, and has been offline for a while."""
    phone.shows(0, 0)
    phone.page.wait_for_function("() => performance.getEntriesByName(origin + '/handover.js')[0]")
    server.kill()
    phone.sees("Sin conexión")
    phone.type_hand("us", 10)
    phone.type_hand("them", 20)
    phone.sees("2 apuntes guardados")


def sends_both(phone, server):
    phone.sees("Traes 2 apuntes sin enviar")
    assert server.match["hands"] == []
    phone.tap("Enviar")
    phone.shows(10, 20)
    expect(phone.page.locator(".entry.pending")).to_have_count(0)
    assert server.match["score"] == {"us": 10, "them": 20}


def test_an_open_page_finds_the_server_by_its_name(device, server):
    server.start_match()
    server.kill()
    with ForkedServer(server.folder, server.port, ["--source", "none", "--allow-host", OLD]) as old:
        phone, television = device("/tv"), device("/tv")
        phone.page.goto(f"http://{OLD}:{old.port}/join/{old.key}")
        television.page.goto(f"http://{OLD}:{old.port}/tv?table=1")
        television.shows(0, 0)
        strand(phone, old)
    with ForkedServer(server.folder, server.port) as moved:
        phone.page.wait_for_url(f"{moved.url}/", timeout=60_000)
        sends_both(phone, moved)
        television.shows(10, 20)
        assert television.page.url == f"{moved.url}/tv?table=1"


def test_a_typed_address_takes_the_key_and_the_hands_along(phone, server):
    strand(phone, server)
    with ForkedServer(server.folder, options=["--source", "none", "--allow-host", NEW]) as moved:
        phone.tap("Revisar")
        assert faults_of(phone.page) == []
        for typed, said in (
            ("192.168", "no es una dirección"),
            (server.url, "la dirección de antes"),
        ):
            phone.page.get_by_role("textbox").fill(typed)
            phone.tap("Ir a esa dirección")
            phone.sees(said)
        phone.page.get_by_role("textbox").fill(f" {NEW.upper()}:{moved.port}/ ")
        with phone.page.context.expect_page() as opened:
            phone.tap("Ir a esa dirección")
        phone.page = opened.value
        sends_both(phone, moved)


def test_a_closed_page_gives_up_its_hands_with_no_server_behind_it(phone, server):
    strand(phone, server)
    context = phone.page.context
    phone.page.close()
    phone.page = context.new_page()
    with ForkedServer(server.folder, options=["--source", "none", "--allow-host", NEW]) as moved:
        for _ in range(2):
            phone.page.goto(f"{server.url}/handover#to={NEW}:{moved.port}", wait_until="commit")
            phone.sees("Escanea el código de la mesa para enviar")
        phone.page.goto(f"http://{NEW}:{moved.port}/join/{moved.key}")
        sends_both(phone, moved)
