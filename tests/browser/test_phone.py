"""A phone's browser as the camera, with a rendered game before its lens."""

import pytest
from playwright.sync_api import expect

import tranque
from harness.phones import Post, chromium_filming, jpeg
from tests.browser.chromium import PHONE, find_chromium
from tests.browser.device import Device
from tests.browser.looks import PHONES, Look, faults_of, overflow_of
from tests.forked_server import ForkedServer
from tranque.firmware.cameras.recording import video_frames

LOOKS = (*PHONES[:2], Look(740, 360))
# What a headless browser lacks. As on a phone, hiding the page takes its wake lock away.
HARDWARE = """
navigator.getBattery = async () => ({ level: 0.1, charging: false });
if (isSecureContext)
  navigator.wakeLock.request = async () => (window.awake = { released: false, release() {} });
document.addEventListener("visibilitychange", () => { awake.released ||= document.hidden });
speechSynthesis.speak = ({ text }) => (window.spoken = text);
"""


@pytest.fixture
def filming_phone(browser, tranque_video, tmp_path):
    frames, film = list(video_frames(tranque_video)), tmp_path / "camera.y4m"
    # The first picture lasts while the phone is placed.
    flags = chromium_filming(film, frames[:1] * 25 + frames)
    chromium = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
    context = chromium.new_context(**PHONE, locale="es-PR", ignore_https_errors=True)
    context.add_init_script(HARDWARE)
    phone = Device(context)
    yield phone
    chromium.close()
    film.unlink()
    assert phone.errors == []


def test_a_phone_scores_a_hand_as_replay_does_and_outlasts_its_troubles(
    filming_phone, server, tranque_video
):
    phone, page = filming_phone, filming_phone.page
    (hand,) = (event for event in tranque.follow(tranque_video) if event.event == "hand")
    link = server.owner.post("/api/camera/link").raise_for_status().json()

    page.goto(server.url + link["path"])
    phone.sees("Toca «Continuar a table.test (no seguro)»")
    phone.tap("iPhone")
    phone.sees("Toca «Mostrar detalles»")
    assert faults_of(page) + overflow_of(page, LOOKS) == []
    phone.follow("Entendido, continuar")
    expect(page.locator(".preview .outline")).to_be_visible()
    assert page.url.startswith("https://table.test:")
    expect(phone.button("Listo")).to_be_disabled()
    preview = page.locator(".preview").bounding_box()
    page.mouse.click(preview["x"] + preview["width"] / 2, preview["y"] + 0.9 * preview["height"])
    phone.tap("Cantar los resultados", "Listo")
    phone.sees("Mirando la mesa")
    assert page.locator("video").bounding_box()["width"] < 3
    camera = server.owner.get("/api/camera").json()
    assert camera["south"] == pytest.approx([0.5, 0.9], abs=0.01)
    assert camera["low_battery"]

    # The Wi-Fi is lost until the tiles have been shown and shuffled.
    page.context.set_offline(True)
    phone.sees("Sin conexión")
    page.wait_for_function("() => document.querySelector('video').currentTime > 31", timeout=90_000)
    page.context.set_offline(False)
    expect(page.locator(".dark b")).to_have_text([str(hand.points), "0"], timeout=90_000)
    server.owner.patch("/api/camera", json={"confirm_each": True})  # as the film starts again
    (entered,) = server.match["hands"]
    assert (entered["winner"], entered["points"]) == (hand.winner, hand.points)
    assert f"Nosotros {hand.points}" in page.evaluate("spoken")

    def is_filming():
        expect(page.locator(".dark .life")).to_be_visible()
        assert page.evaluate("awake.released") is False

    phone.set_hidden(True)
    phone.sees("No está enviando")
    phone.set_hidden(False)
    is_filming()
    page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")  # a call
    phone.sees("No está enviando")
    is_filming()
    page.reload()
    is_filming()
    assert faults_of(page) + overflow_of(page, LOOKS) == []

    Post(0, jpeg(next(video_frames(tranque_video))[1])).send(server.owner, sender="newer")
    phone.sees("es otro teléfono")
    page.reload()
    phone.tap("Volver a usar este")
    expect(page.locator(".preview .seat")).to_have_count(4)
    assert faults_of(page) + overflow_of(page, LOOKS) == []
    phone.tap("Listo: así nos sentamos")

    server.kill()
    phone.sees("Sin conexión")
    https_port = page.evaluate("location.port")
    with ForkedServer(server.folder, server.port, ["--https-port", https_port]) as again:
        is_filming()
        expect(page.locator(".dark b")).to_have_text([str(hand.points), "0"])
        assert again.owner.get("/api/camera").json()["source"] == "phone"
