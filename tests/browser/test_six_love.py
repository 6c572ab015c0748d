"""Hands for one point and by tens, and the two opening passes, on a phone."""

from playwright.sync_api import expect

from tests.browser.looks import PHONES, faults_of, overflow_of


def tap_winners(phone, *sides):
    for side in sides:
        phone.page.locator(f".side[data-side={side}] button.panel").click()


def test_six_love_takes_one_tap_a_hand_also_offline(server, device):
    server.start_match(rules="jamaicano", options={"target": 2})
    phone = device()
    tap_winners(phone, "us")
    phone.shows(1, 0)
    assert faults_of(phone.page) + overflow_of(phone.page, PHONES) == []
    phone.set_online(False)
    phone.tap("Anotar tranque empatado")
    phone.sees("Sale el doble seis")
    tap_winners(phone, "them", "them")
    expect(phone.page.locator(".entry.pending b")).to_have_text(["0", "0", "+1"])
    phone.set_online(True)
    phone.shows(0, 1)
    phone.page.get_by_role("button", name="todos a 0").click()
    phone.tap("Corregir", "Nosotros")
    phone.confirm()
    phone.shows(2, 0)
    phone.sees("¡Six-love!")


def test_the_keypad_pays_by_tens_and_a_pass_by_its_tile(server, device):
    passes = {"opening_pass": 2, "opening_pass_after": "any", "opening_pass_mixed": 4}
    server.start_match(rules="oriental", options=passes)
    phone = device()
    phone.start_hand("them", 21)
    phone.offers("Anotar 3 a Ellos")
    phone.confirm()
    phone.sees("Pase al")
    assert overflow_of(phone.page, PHONES) == []
    phone.tap("Pase a la mixta +4, Ellos")
    phone.shows(0, 7)
