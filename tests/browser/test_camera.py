"""A camera keeps the score while the page only watches."""

import pytest
from playwright.sync_api import expect

from harness.films import SHORT_TRANQUE, plain_hand
from harness.pictures import LOCKED_DOMINO
from tests.app.sightings import ended
from tests.browser.chromium import TELEVISION
from tests.browser.looks import faults_of
from tests.forked_server import ForkedServer
from tests.saved_hands import of_kind
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.store.folder import Store
from tranque.firmware.uptime import Uptime
from tranque.vision.live.events import HandEnded
from tranque.vision.live.hand_file import open_hand
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker

SPY_ON_SPEECH = "window.spoken = []; speechSynthesis.speak = (words) => spoken.push(words.text)"
LINES_OF_TEXT = """button => {
    const range = new Range();
    range.selectNode(document.createTreeWalker(button, NodeFilter.SHOW_TEXT).nextNode());
    return range.getClientRects().length;
}"""


@pytest.fixture
def server(tmp_path, request):
    """A video plays, or two questions were left over from before a restart."""
    then = Uptime().now() - 300
    options, mode = [], getattr(request, "param", None)
    if mode == "video":
        options = ["--source", request.getfixturevalue("tranque_video")]
    elif mode == "questions":
        store = Store(tmp_path / "data", uptime=Uptime(lambda: then))
        scorer = AutoScorer(store, lambda: 0)
        scorer.see(ended(LOCKED_DOMINO))
        scorer.see(ended(serial=2, watched=False))
        store.close()
        options = ["--source", "99", "--control", tmp_path]
    with ForkedServer(tmp_path / "data", options=options) as running:
        yield running


@pytest.mark.parametrize("server", ["video"], indirect=True)
def test_a_hand_is_entered_and_spoken_with_no_tap(device, server):
    truth = plain_hand(SHORT_TRANQUE).truth
    server.start_match()
    phone, television = device(), device("/tv", TELEVISION, "en")
    television.page.evaluate(f"() => {{ {SPY_ON_SPEECH} }}")
    television.shows(0, 0)
    television.page.mouse.move(9, 9)
    television.tap("Say results aloud")
    phone.follow("Indicar")
    phone.sees("Buena imagen")
    phone.sees("Toca la mesa delante de")
    picture = phone.page.locator(".aim")
    box = picture.bounding_box()
    picture.click(position={"x": 0.5 * box["width"], "y": 0.8 * box["height"]})
    expect(phone.button("Cambiar los asientos")).to_be_visible()
    picture.click(position={"x": 0.1 * box["width"], "y": 0.6 * box["height"]})
    assert server.owner.get("/api/camera").json()["south"] == pytest.approx([0.5, 0.8], abs=0.01)
    assert faults_of(phone.page) == []
    phone.follow("Tranque: Marcador")
    television.page.wait_for_selector(".countdown", timeout=90_000)
    phone.shows(*(truth.points * (side == truth.hand.winner) for side in ("us", "them")))
    line = server.match["hands"][0]["explanation"]["message"]
    score = "Us {us}, Them {them}".format(**server.match["score"])
    assert television.page.evaluate("spoken")[1:] == [line, score]
    phone.follow("Cámara")
    with phone.page.expect_download() as saving:
        phone.unfold()
        phone.follow("Guardar la última mano")
    saved = open_hand(saving.value.path())
    events = follow_observations(saved.observations, GameTracker(saved.rules, south=saved.south))
    assert [one.result.verdict for one in of_kind(HandEnded, events)] == [truth.verdict]


@pytest.mark.parametrize("server", ["questions"], indirect=True)
def test_questions_are_answered_while_the_camera_is_away(device, server, tmp_path):
    phone = device()
    phone.sees("La cámara no responde.")
    phone.follow("Cámara")
    phone.sees("La cámara 99 está desconectada")
    phone.page.go_back()
    phone.sees("Hay 1 más en espera")
    assert faults_of(phone.page) == []
    phone.tap("1-0")
    phone.sees("¿Falta anotarla?")
    assert phone.button("Descartar").evaluate(LINES_OF_TEXT) == 1
    phone.tap("Revisar")
    phone.offers("Anotar 36 a Nosotros")
    phone.confirm()
    expect(phone.page.locator(".seen")).to_have_count(0)
    phone.type_hand("them", 7)
    phone.shows(ended(LOCKED_DOMINO, last_tile=(1, 0)).result.points + 36, 7)
    phone.follow("Ajustes")
    phone.tap("Apagar la Raspberry Pi", "Apagar la Raspberry Pi")
    phone.sees("Apagando")
    assert (tmp_path / "shutdown").exists()


def test_the_demo_is_marked_and_leaves_no_trace(device, server):
    phone = device()
    phone.follow("Cámara")
    phone.tap("Ver una demostración")
    phone.sees("Demostración dibujada")
    phone.sees("Puntas")
    assert faults_of(phone.page) == []
    phone.page.wait_for_selector(".countdown", timeout=120_000)
    phone.tap("Detener", "Anotarlo")
    phone.page.wait_for_selector(".entry")
    phone.tap("Salir")
    phone.sees("Empezar partida")
    assert server.owner.get("/api/matches").json() == {"matches": []}
    assert not (server.folder / "photos").exists()
