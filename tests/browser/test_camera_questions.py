"""What the camera asks or remarks, on two phones that are not the owner's, in both languages."""

import socket
import threading
import zipfile
from dataclasses import replace
from itertools import count, takewhile

import httpx2
import pytest
import uvicorn
from playwright.sync_api import expect

from harness.phones import Post, jpeg, play
from harness.pictures import DOMINO, leftovers_jpeg
from harness.serving import HOST, Server
from tests.app.sightings import doubted, ended, lost
from tests.browser.chromium import TELEVISION
from tests.browser.looks import faults_of
from tests.rooms import room
from tranque.app.store.folder import Store
from tranque.app.web.server.app import create_app
from tranque.app.web.state import AppState
from tranque.scoring.game import doubts
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.messages import side_name
from tranque.vision.live.events import ChainChanged
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.tiles.observations import Observation

CHAIN = ChainChanged(1, tuple(parse_tiles(DOMINO[1])))


class Staged(Server):
    """On a thread of this process, so that a test can say what its camera sees."""

    def __init__(self, folder, port=0):
        self.folder, listening = folder, socket.create_server(("127.0.0.1", port))
        self.port, self.state = listening.getsockname()[1], AppState(Store(folder), source="auto")
        config = uvicorn.Config(
            create_app(self.state, [HOST]), log_config=None, timeout_graceful_shutdown=0.01
        )
        self._server, self.url = uvicorn.Server(config), f"http://{HOST}:{self.port}"
        self._thread = threading.Thread(target=self._server.run, args=([listening],))
        self._thread.start()
        self.owner = httpx2.Client(
            base_url=f"http://127.0.0.1:{self.port}", timeout=60, trust_env=False
        )
        self.owner.get("/api/me").raise_for_status()

    def kill(self):
        self.owner.close()
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.kill()
        self.__init__(self.folder, self.port)

    def sees(self, *events):
        for event in events:
            self.state.room.table(1).camera._see(event)

    def change(self, **settings):
        self.owner.patch("/api/camera", json=settings).raise_for_status()


@pytest.fixture
def server(tmp_path):
    with Staged(tmp_path / "data") as staged:
        staged.change(source="none", south=[0.3, 0.75], confirm_each=True)
        yield staged


@pytest.fixture
def phones(device, server):
    server.start_match(us="Los Primos")
    return device(), device(locale="en-US")


def faults_on(*devices):
    return [fault for one in devices for fault in faults_of(one.page)]


@pytest.fixture
def moved_camera(server):
    """A phone that films one place for a moment, and then another for as long as the test runs."""
    server.change(source="phone")
    first, second, done = jpeg(room(1)), jpeg(room(2, night=1)), threading.Event()

    def film():
        play(server.owner, [Post(n / 2, second if n > 1 else first) for n in range(18)])
        for second_number in takewhile(lambda _: not done.wait(1), count(10)):
            Post(second_number, second).send(server.owner)

    (filming := threading.Thread(target=film)).start()
    yield
    done.set()
    filming.join()


@pytest.mark.usefixtures("moved_camera")
def test_a_new_view_is_confirmed_with_one_tap_on_any_phone(phones, server, device):
    ana, ben = phones
    ana.sees("¿Están bien los asientos?")
    expect(ben.page.locator(".new-view .aim .seat")).to_have_count(4)
    television = device("/tv", TELEVISION, "en")
    television.sees("from a new place")
    assert faults_on(ana, ben, television) == []
    ana.follow("Cambiar los asientos")
    expect(ana.button("Así estamos sentados")).to_be_visible()
    assert faults_on(ana) == []
    ben.page.context.set_offline(True)
    ben.tap("That is how we sit")
    ben.page.wait_for_selector(".toast")
    ben.page.context.set_offline(False)
    ben.tap("That is how we sit")
    expect(ben.page.locator(".new-view")).to_have_count(0)
    expect(ana.button("Así estamos sentados")).to_have_count(0)


def test_a_waiting_hand_asks_who_moved_and_is_counted_and_exported(phones, server):
    ana, ben = phones
    server.sees(seen := ended(watched=False))
    observations = [Observation(seen.last_move_at, (80, 60))]
    server.state.room.table(1).camera.scorer.casebook.keep(
        HandFile(rules=PRESETS["parejas"], observations=observations)
    )
    server.change(south=[0.75, 0.75])
    server.restart()
    ana.sees("¿Se cambiaron de sitio")
    ben.sees("Did people move")
    assert faults_on(ana, ben) == []
    ben.tap("The set-up was wrong")
    ana.sees("para Ellos")
    ana.tap("Anotarlo")
    ben.shows(0, 36)
    ana.follow("Cámara")
    ben.follow("Camera")
    expect(ana.page.locator(".fates dd")).to_have_text(["0", "1", "0"])
    ben.sees("Export 1 hand")
    assert faults_on(ana, ben) == []
    with ana.page.expect_download() as saving:
        ana.follow("Exportar 1 mano")
    assert zipfile.ZipFile(saving.value.path()).namelist() == ["hand-1.json", "results.json"]


def test_tiles_that_were_never_seen_are_marked_wherever_they_go(phones, server, device):
    ana, ben = phones
    television = device("/tv", TELEVISION, "en")
    seen = replace(ended(hidden=["west"]), moves=(Move("south", (1, 1), None, 40),))
    server.sees(doubted(seen, doubts.NOT_SHOWN(seat=side_name("west"))))
    ana.tap("Revisar")
    ben.tap("Review")
    expect(ben.sheet).to_contain_text("has not shown any tiles")
    expect(ana.sheet.locator(".tile.inferred")).to_have_count(2)
    assert faults_on(ana, ben) == []
    ben.tap("It is fine")
    ben.offers("Enter 36 for Los Primos")
    expect(ben.sheet.locator(".verdict")).to_contain_text("2 tiles not seen")
    expect(ben.sheet).not_to_contain_text("It all adds up")
    ben.confirm()
    expect(television.page.locator(".count .tile.inferred")).to_have_count(2)
    ben.page.locator("button.entry").click()
    ben.tap("Watch the replay")
    expect(ben.sheet.get_by_role("img", name="not seen")).to_have_count(2)
    assert faults_on(ben) == []


def test_a_lost_hand_is_typed_into_its_line_even_offline(phones, server):
    ana, ben = phones
    server.sees(lost())
    ben.sees("Hand 1 is still to be entered")
    assert faults_on(ana, ben) == []
    ana.set_online(False)
    ana.tap("Anotar a mano", "1", "2")
    ana.confirm()
    expect(ana.page.locator(".seen")).to_have_count(0)
    ana.set_online(True)
    ben.shows(12, 0)
    expect(ben.page.locator(".seen")).to_have_count(0)


def test_the_direction_is_said_once_and_cubano_takes_one_tap(phones, server):
    ana, ben = phones
    server.sees(replace(CHAIN, direction="left"))
    ana.sees("hacia la izquierda")
    ben.tap("Got it")
    expect(ana.page.locator(".remark")).to_have_count(0)
    server.sees(replace(CHAIN, direction="left", highest=9))
    ben.sees("double-nine tiles")
    assert faults_on(ana, ben) == []
    ana.tap("Jugar cubano")
    expect(ben.page.locator(".remark")).to_have_count(0)
    assert (server.match["preset"], server.match["names"]) == ("cubano", {"us": "Los Primos"})


def test_a_photo_of_double_nine_offers_cubano(phones, server):
    ana, _ = phones
    ana.shoot(leftovers_jpeg("9-8 7-7 8-2"), "us")
    ana.sees("¿Doble nueve?")
    assert faults_on(ana) == []
    ana.tap("Jugar cubano")
    expect(ana.sheet.locator("[data-place=pool] h3")).to_contain_text("41")
    assert server.match["preset"] == "cubano"


def test_the_first_hand_starts_a_match_but_not_under_somebody_who_is_typing(device, server):
    ana, ben = device(), device(locale="en-US")
    ben.page.get_by_text("Names").first.click()
    ben.page.get_by_role("combobox").or_(ben.page.get_by_role("textbox")).last.fill("Ben")
    server.sees(*(replace(CHAIN, tiles=CHAIN.tiles[:length]) for length in (1, 2, 3)))
    ana.shows(0, 0)
    ben.tap("Start match")
    ben.shows(0, 0)
    assert "Ben" in server.match["names"].values()
    assert len(server.owner.get("/api/matches").json()["matches"]) == 1
