"""Setting a camera phone up, and what its camera may do to it, over a still table."""

import pytest
from playwright.sync_api import expect

from harness.phones import chromium_filming, table_in_a_room
from tests.app.tournament.test_desk_and_tables import eventually
from tests.browser.chromium import PHONE, find_chromium
from tests.browser.device import Device
from tests.browser.looks import faults_of, overflow_of
from tests.browser.test_phone import LOOKS

# An iPhone with two rear lenses, which films with the wrong one unless told. The pictures are
# Chromium's. `rig` counts the openings, and denies, mutes or freezes the camera.
IPHONE = """
Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
HTMLCanvasElement.prototype.toBlob = () => {};
window.rig = { opened: [], denied: !sessionStorage.allowed, muted: false, frozen: false };
if (isSecureContext) {
  const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
  const labels = { ultra: "Back Ultra Wide Camera", main: "Back Camera", front: "Front Camera" };
  devices.enumerateDevices = async () =>
    rig.opened.length
      ? Object.entries(labels).map(([deviceId, label]) => ({ kind: "videoinput", deviceId, label }))
      : [{ kind: "videoinput", deviceId: "", label: "" }];
  devices.getUserMedia = async ({ video: { deviceId, facingMode, ...size } }) => {
    if (rig.denied) throw new DOMException("", "NotAllowedError");
    const id = deviceId?.exact ?? "ultra";
    if (!labels[id]) throw new DOMException("", "OverconstrainedError");
    const stream = await open({ video: size }), [track] = stream.getTracks();
    track.getSettings = () => ({ deviceId: id });
    Object.defineProperty(track, "muted", { get: () => rig.muted });
    [sessionStorage.allowed, rig.frozen] = [true, false];
    rig.opened.push(id);
    return stream;
  };
  const video = HTMLVideoElement.prototype, onFrame = video.requestVideoFrameCallback;
  video.requestVideoFrameCallback = function (call) {
    return onFrame.call(this, () => rig.frozen || call());
  };
}
"""


@pytest.fixture
def phone(browser, server, tmp_path):
    picture, _ = table_in_a_room((2560, 1440), 29, (0.3, 0.5))
    flags = chromium_filming(tmp_path / "camera.y4m", [(0, picture)])
    chromium = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
    context = chromium.new_context(**PHONE, locale="en", ignore_https_errors=True)
    context.add_init_script(IPHONE)
    device = Device(context)
    server.owner.post("/api/camera/link").raise_for_status()
    device.page.goto(
        server.owner.get("/api/camera/secure").json()["url"].replace("127.0.0.1", "table.test")
    )
    yield device
    chromium.close()
    assert device.errors == []


def test_a_phone_is_set_up_sends_only_the_table_and_keeps_its_camera(phone, server):
    page = phone.page

    def sight():
        return server.owner.get("/api/camera/sight").json()

    def touch(x, y):
        box = page.locator(".preview").bounding_box()
        page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])

    phone.sees("It may not use the camera")
    phone.sees("The camera gives no picture")
    expect(phone.button("Done")).to_be_disabled()
    page.evaluate("rig.denied = false")
    phone.tap("Try again")
    phone.sees("This place will do")
    assert page.evaluate("[rig.opened, document.querySelector('video').videoWidth]") == [
        ["ultra", "main"],
        2560,
    ]
    page.get_by_text("Use another lens").click()
    phone.tap("Try the next one")
    phone.sees("Lens 2 of 2")
    expect(page.locator(".preview .outline polygon")).not_to_have_attribute("points", "")
    touch(0.2, 0.62)
    assert sight()["south"] is None
    assert faults_of(page) + overflow_of(page, LOOKS) == []
    phone.tap("Done")
    phone.sees("Watching the table")
    eventually(lambda: sight()["area"][2] < 0.7, True)
    placed = {name: sight()[name] for name in ("area", "south")}
    assert placed["south"] == pytest.approx([0.2, 0.62], abs=0.01)

    page.reload()
    phone.sees("Watching the table")
    assert page.evaluate("rig.opened") == ["ultra"]

    page.evaluate("rig.muted = true")  # a call
    phone.sees("The phone has paused the camera")
    phone.set_hidden(True)
    phone.set_hidden(False)
    page.evaluate("rig.muted = false")
    phone.sees("Watching the table")
    assert page.evaluate("rig.opened") == ["ultra"]
    page.evaluate("rig.frozen = true")
    phone.sees("Not sending")
    phone.sees("Watching the table")
    assert page.evaluate("rig.opened") == ["ultra", "ultra"]

    phone.tap("Adjust the camera")
    expect(page.locator(".preview .seat")).to_have_count(4)
    touch(0.45, 0.3)
    phone.tap("Keep the seats as they were", "Done: that is how we sit")
    phone.sees("Watching the table")
    assert {name: sight()[name] for name in placed} == placed
    assert not server.owner.get("/api/camera").json()["seats_to_confirm"]
