"""Help, from the page."""

from playwright.sync_api import expect

from tests.browser.looks import PHONES, overflow_of, violations_of


def test_help_opens_over_the_pad_with_its_pictures(phone):
    address = phone.page.url
    phone.follow("Ayuda")
    phone.sees("Para empezar")
    assert violations_of(phone.page) == []
    phone.follow("En el bar")
    phone.follow("su propia cámara")
    expect(phone.sheet.get_by_role("heading", name="Que anote un teléfono")).to_be_in_viewport()
    expect(phone.sheet.locator("img").first).to_have_js_property("naturalWidth", 390)
    assert overflow_of(phone.page, PHONES[:2]) == []
    phone.tap("Cerrar")
    phone.shows(0, 0)
    assert phone.page.url == address


def test_a_phone_that_has_lost_the_server_reads_what_to_do(device, server):
    server.start_match()
    phone = device("/help")
    phone.sees("Si no conecta")
    with phone.page.expect_request_finished(lambda request: "/help?" in request.url):
        phone.page.goto(f"{server.url}/join/{server.key}")
    phone.set_online(False)
    phone.type_hand("us", 10)
    phone.page.locator("#notices").get_by_role("link", name="Ayuda").click()
    phone.sees("Apágale los datos móviles")
    phone.tap("Cerrar")
    phone.set_online(True)
    expect(phone.page.locator(".notice")).to_have_count(0)
    assert server.match["score"] == {"us": 10, "them": 0}
