"""Two phones and a television in a room of several tables."""

from playwright.sync_api import expect

from tests.browser.chromium import TELEVISION
from tests.browser.looks import overflow_of


def test_a_second_table_has_its_own_match_and_a_phone_moves_to_it(phone, device, server):
    phone.type_hand("us", 41)
    expect(phone.page.locator(".table-strip")).to_have_count(0)
    other, television = device(), device("/tables", TELEVISION)
    other.follow("Invitar")
    other.tap("Añadir una mesa")
    other.page.get_by_role("heading", name="Mesa 2").click()
    other.page.locator(".foot .primary").click()
    other.type_hand("them", 108)
    other.shows(0, 108)
    phone.shows(41, 0)
    phone.sees("Mesa 1")
    expect(television.page.locator(".glance-side b")).to_have_text(["41", "0", "0", "108"])
    assert television.page.get_by_role("button").count() == 0

    other.page.goto(server.url)
    other.shows(0, 108)
    other.follow("Cámara")
    other.tap("Usar otro teléfono")
    expect(other.sheet).to_contain_text("/c/2-")
    assert server.owner.get("/api/camera").json()["source"] == "none"

    phone.page.locator(".table-strip").click()
    phone.sees("Mano 2")
    assert overflow_of(phone.page) == []
    phone.tap("Quitar una mesa", "Mesa 2", "Quitar la mesa 2")
    expect(television.page.locator(".glance")).to_have_count(1)
