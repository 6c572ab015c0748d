"""Two phones, a weak Wi-Fi and a camera's waiting hands, on one pad."""

import json

import pytest
from playwright.sync_api import expect

from harness.pictures import DOMINO, TRANQUE, table_jpeg
from tests.app.sightings import ended
from tests.browser.chromium import TELEVISION
from tests.browser.looks import faults_of
from tests.browser.time_passes import let_time_pass
from tests.forked_server import ForkedServer
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.store.folder import Store
from tranque.firmware.uptime import Uptime
from tranque.scoring.match.events import JudgeCalled, Stamp

SECOND_HAND = ended(TRANQUE, serial=2, at=200)


@pytest.fixture
def server(tmp_path, request):
    """The camera has seen that many hands, and the first (36 for us) was stopped."""
    if hands := getattr(request, "param", 0):
        now = [Uptime().now() - 300]
        store = Store(tmp_path / "data", uptime=Uptime(lambda: now[0]))
        scorer = AutoScorer(store, lambda: now[0])
        scorer.see(ended())
        scorer.stop(scorer.proposals[0].id)
        if hands == 2:
            now[0] += 150
            scorer.see(SECOND_HAND)
            scorer.confirm(scorer.proposals[1].id, {})
        store.close()
    with ForkedServer(tmp_path / "data") as running:
        yield running


def pending(phone):
    return phone.page.locator(".entry.pending b")


def test_a_run_typed_offline_shows_its_bonuses_and_counts_once(device, server):
    server.start_match(rules="cubano")
    ana, luis = device(), device()
    luis.shows(0, 0)
    luis.set_online(False)
    for phone in (ana, luis):
        phone.type_hand("us", 15)
        expect(phone.button("Pase de salida +20, Ellos")).to_have_count(0)
        phone.tap("Pase de salida +20, Nosotros")
        expect(phone.button("Pase de salida +20, Nosotros")).to_have_count(0)
        phone.type_hand("us", 5, "Capicúa")
    expect(pending(luis)).to_have_text(["+15", "+20", "+10"])
    assert faults_of(luis.page) == []
    luis.set_online(True)
    expect(pending(luis)).to_have_count(0)
    luis.shows(45, 0)
    assert server.match["questions"] == []


def test_the_same_hand_from_a_second_phone_counts_once(phone, device):
    luis = device()
    phone.type_hand("us", 18, "Capicúa")
    luis.shows(43, 0)
    luis.type_hand("us", 18, "Capicúa")
    luis.sees("Cuenta una sola vez")
    luis.shows(43, 0)


def test_a_phone_that_comes_back_adds_only_what_the_pad_lacks(phone, device):
    luis = device()
    luis.shows(0, 0)
    luis.set_online(False)
    luis.type_hand("us", 30)
    luis.type_hand("them", 40)
    phone.type_hand("them", 40)
    phone.shows(0, 40)
    luis.set_online(True)
    phone.shows(30, 40)


def test_a_hand_for_the_match_before_is_asked_about_everywhere(phone, device, server):
    television = device("/tv", TELEVISION)
    phone.shows(0, 0)
    phone.set_online(False)
    server.start_match()
    phone.type_hand("us", 44)
    phone.set_online(True)
    television.sees("seguía en la partida anterior")
    assert faults_of(television.page) == []
    phone.choose("Es de esta partida")
    television.shows(44, 0)


def test_a_phone_keeps_the_time_of_each_hand_while_offline(device, server):
    server.start_match(rules="sfda", options={"minutes": 1})
    server.write("hands", winner="us", points=10)
    phone = device()
    phone.shows(10, 0)
    phone.set_online(False)
    phone.type_hand("us", 15)
    phone.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 70_000 }")
    phone.type_hand("them", 50)
    server.kill()
    store = Store(server.folder)
    # An entry moves the server's clock on too.
    store.ledger.add(store.ledger.current(), JudgeCalled(False), Stamp(), at=100)
    store.close()
    with ForkedServer(server.folder, server.port):
        phone.set_online(True)
        phone.shows(25, 50)
        phone.sees("¡Partida para Ellos!")


def test_de_caballeros_and_a_tied_tranque_go_by_who_opened(device, server):
    server.start_match(rules="cubano")
    server.write("opener", opener="them")
    phone = device()
    phone.type_hand("us", 30)
    phone.shows(30, 0)
    phone.tap("Más", "Sumar o restar puntos")
    phone.sheet.get_by_role("button", name="De caballeros").click()
    phone.shows(30, -20)
    phone.start_hand("them", 12, "Empate")
    phone.offers("Anotar 12 a Nosotros")
    phone.confirm()
    phone.shows(42, -20)
    assert server.match["hands"][-1]["ending"] == "tranque"


@pytest.mark.parametrize("server", [2], indirect=True)
def test_typing_replaces_the_stopped_hand_and_not_the_next(device, server):
    phone = device()
    phone.sees("Provisional")
    phone.start_hand("us", 34)
    expect(phone.button("Mano 1, pendiente")).to_have_attribute("aria-pressed", "true")
    assert faults_of(phone.page) == []
    phone.confirm()
    expect(phone.page.locator(".seen")).to_have_count(0)
    assert [one["points"] for one in server.match["hands"]] == [34, SECOND_HAND.result.points]


@pytest.mark.parametrize("server", [1], indirect=True)
def test_a_swapped_winner_keeps_the_points_and_crosses_with_a_tap(device, server):
    ana, luis = device(), device()
    ana.tap("Revisar", "Cambiar ganador")
    ana.offers("Anotar 36 a Ellos")
    luis.tap("Anotarlo")
    luis.shows(36, 0)
    ana.confirm()
    luis.sees("Mano 1: ¿cuál vale?")
    assert faults_of(luis.page) == []
    luis.choose("También se anotó")
    ana.shows(0, 36)


def test_replacing_a_hand_by_photo_keeps_the_right_photo(phone, device, server):
    luis = device()
    phone.shoot(table_jpeg(DOMINO), "us")
    phone.offers("Anotar 36 a Nosotros")
    luis.shoot(table_jpeg(TRANQUE), "us")
    luis.confirm()
    expect(luis.page.locator(".entry:not(.pending)")).to_have_count(1)
    phone.confirm()
    phone.choose("También se anotó")
    phone.shows(36, 0)
    kept = server.owner.get(f"/api/matches/{server.match['id']}/hands/1").json()["evidence"]
    assert sum(tile["place"] == "chain" for tile in kept["tiles"]) == len(DOMINO[1].split())


def test_undo_says_undone_only_when_it_is(phone, server):
    toast = phone.page.locator(".toast")
    phone.type_hand("us", 10)
    phone.shows(10, 0)
    phone.set_online(False)
    phone.tap("Deshacer")
    phone.sees("por deshacer")
    expect(toast).to_have_count(0)
    phone.set_online(True)
    phone.sees("Deshecho")
    phone.shows(0, 0)

    held = []
    phone.page.route("**/writes", lambda route: held.append(route), times=1)
    phone.type_hand("them", 7)
    phone.tap("Deshacer")
    server.write("writes", **held[0].request.post_data_json)
    phone.shows(0, 7)
    held[0].abort()
    phone.shows(0, 0)


def test_entries_that_an_earlier_release_left_on_a_phone_arrive(phone, server):
    server.write("hands", winner="us", points=10)
    hands = [{"id": f"old-{n}", "number": n, "winner": "us", "points": 10 * n} for n in (1, 2)]
    stored = [
        {"match": server.match["id"], "method": "POST", "path": "hands", "label": "", "body": body}
        for body in hands
    ]
    stored[1]["problem"] = {"reason": "number_skips", "message": "", "message_es": ""}
    phone.page.evaluate("text => localStorage.setItem('tranque.outbox', text)", json.dumps(stored))
    phone.page.reload()
    phone.shows(30, 0)


def test_a_phone_counts_offline_through_a_win_and_comes_back_to_the_rematch(device, server):
    server.start_match(options={"target": 100})
    ana, luis = device(), device()
    ana.type_hand("us", 6)
    luis.shows(6, 0)
    luis.set_online(False)
    luis.page.locator("button.entry").click()
    luis.tap("Corregir", "6", "0")
    luis.confirm()
    luis.shows(60, 0)
    expect(luis.page.locator(".entry")).to_have_text("+60= 60corregida · sin enviar")
    for phone in (luis, ana):
        phone.type_hand("us", 94)
    luis.shows(154, 0)
    luis.sees("¡Partida para Nosotros!")
    luis.sees("Sin enviar: falta que la mesa lo confirme")
    ana.tap("Revancha")
    ana.shows(0, 0)
    for side, pips, phones in (
        ("them", 20, (ana, luis)),
        ("us", 33, [luis]),
        ("them", 9, (ana, luis)),
    ):
        for phone in phones:
            phone.type_hand(side, pips)
    luis.sees("La próxima partida va: Nosotros 33 · Ellos 29")
    assert faults_of(luis.page) == []
    luis.set_online(True)
    luis.choose("Es de esta partida")
    ana.shows(33, 29)
    expect(ana.page.locator(".question")).to_have_count(0)


def test_a_stopped_clock_counts_a_hand_once_and_undo_takes_back_ones_own(device, server):
    server.start_match(rules="sfda")
    server.write("clock", action="pause")
    ana, luis = device(), device()
    for phone in (ana, luis):
        phone.type_hand("us", 30)
    luis.sees("Cuenta una sola vez")
    ana.type_hand("them", 40)
    luis.shows(30, 40)
    luis.type_hand("them", 45)
    ana.sees("Mano 2: ¿cuál vale?")
    expect(ana.button("Deshacer")).to_have_attribute("title", "Dominó. 40 para Ellos")
    expect(pending(luis)).to_have_count(0)
    luis.tap("Deshacer")
    expect(ana.page.locator(".question")).to_have_count(0)
    ana.shows(30, 40)


def test_the_same_hand_that_comes_late_is_one_tap(phone, server):
    let_time_pass(server, 100)
    for author, made in (("A", 10), ("B", 55)):
        server.write("hands", winner="us", points=20, author=author, made=made, seen=0)
    phone.sees("Mano 1: ¿se anotó dos veces?")
    phone.choose("Es la misma mano")
    expect(phone.page.locator(".question")).to_have_count(0)
    phone.shows(20, 0)


def test_entries_that_have_no_age_arrive_and_count_once(phone, server):
    """The outbox is as 0.2.0 stored it."""
    server.write("hands", winner="us", points=10, author="ana", made=0)
    facts = {"author": "1-2-3", "seen": 0, "made": 0.4, "ending": "domino", "winner": "us"}
    stored = [
        {"match": server.match["id"], "path": "hands", "label": "", "tried": True, "delay": {}}
        | {"body": facts | {"id": f"old-{n}", "number": n, "points": 10 * n}}
        for n in (1, 2)
    ]
    phone.page.evaluate("text => localStorage.setItem('tranque.outbox', text)", json.dumps(stored))
    phone.page.reload()
    phone.shows(30, 0)
    assert (server.match["score"]["us"], server.match["questions"]) == (30, [])


def test_what_cannot_be_undone_asks_first_and_back_closes_a_sheet(phone, device, server):
    old = server.write("hands", winner="us", points=10)["id"]
    server.start_match()
    phone.page.goto(f"{server.url}/#/history/{old}")
    phone.page.locator("button.entry").click()
    phone.tap("Borrar")
    phone.sees("no se puede deshacer")
    phone.tap("Cerrar")
    phone.shows(10, 0)
    phone.follow("Tranque: Marcador")
    phone.start_hand("us", 5)
    phone.page.go_back()
    expect(phone.page.locator("dialog")).to_have_count(0)

    server.owner.post("/api/rules", json={"name": "Casa", "options": {"capicua": "double"}})
    guest, phone = phone, device(owner=True)
    for one in (guest, phone):
        one.follow("Nueva")
        one.page.get_by_role("radio", name="Casa").check()
        one.tap("Cambiar las reglas")
    expect(phone.button("Borrar estas reglas")).to_be_visible()
    expect(guest.button("Borrar estas reglas")).to_have_count(0)
    phone.sheet.locator("[name=capicua]").fill("50")
    phone.sheet.locator("[name=target]").fill("999999")
    phone.confirm()
    phone.sees("«Puntos para ganar» no puede ser")
    phone.sheet.locator("[name=target]").fill("150")
    phone.confirm()
    phone.sees("Ya hay otras reglas guardadas como Casa")
    phone.tap("Reemplazar")
    phone.sees("capicúa 50")
