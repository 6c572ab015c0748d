"""Who is told of a camera's troubles, and who is not."""

import threading

import pytest
from playwright.sync_api import expect

from harness.phones import Post, jpeg
from tests.app.desk_api import Desk
from tests.browser.chromium import TABLET, TELEVISION
from tests.browser.looks import faults_of, overflow_of
from tests.firmware.test_phone import scene

GONE = "La cámara no responde."


@pytest.fixture
def unplug(server):
    """Table 2's camera is a phone with a low battery, until this is called."""
    gone, frame = threading.Event(), jpeg(scene())

    def film():
        for step in range(10**6):
            Post(step / 2, frame).send(server.owner, table=2, battery=0.15)
            if gone.wait(0.5):
                return

    server.owner.patch("/api/camera?table=2", json={"source": "phone", "bottom": "south"})
    (thread := threading.Thread(target=film)).start()
    yield gone.set
    gone.set()
    thread.join()


def test_the_desk_and_the_table_hear_of_a_dead_camera_and_no_television(server, device, unplug):
    desk = Desk(server).start_a_round()
    laptop, phone = device("/desk", TABLET, owner=True), device(f"/t/{desk.code(2)}")
    screens = [device(path, TELEVISION) for path in ("/tv?table=2", "/tables")]
    card = laptop.page.locator("[data-table='2']")
    expect(card.locator(".camera-health")).to_contain_text("Batería 15%")
    laptop.sees("Mesa 2: Hay que poner a cargar la cámara.")
    assert faults_of(laptop.page) + overflow_of(laptop.page) == []
    laptop.tap("Entendido")
    laptop.follow("Posiciones")
    expect(laptop.page.locator("#notices .notice")).to_have_count(0)

    unplug()
    laptop.sees(f"Mesa 2: {GONE}")
    phone.sees(GONE)
    assert faults_of(phone.page) + overflow_of(phone.page) == []
    for screen in screens:
        screen.sees("Mesa 2")
        expect(screen.page.locator(".notice")).to_have_count(0)
    phone.tap("Entendido")
    phone.page.reload()
    phone.shows(0, 0)
    expect(phone.page.locator("#notices .notice")).to_have_count(0)
    phone.follow("Cámara")
    phone.sees("Revisa que esté desbloqueado")
    laptop.page.evaluate("location.assign('/home')")
    expect(laptop.page.locator(".glance").last).to_contain_text(GONE)
