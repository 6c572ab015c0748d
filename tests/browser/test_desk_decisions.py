"""What the judge is shown, and decides, when the desk and a table differ."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.app.desk_api import Desk
from tests.browser.chromium import TABLET
from tests.browser.looks import faults_of
from tests.forked_server import ForkedServer


@pytest.fixture
def desk(server):
    return Desk(server).start_a_round()


@pytest.fixture
def laptop(desk, device):
    return device("/desk", TABLET, owner=True)


@pytest.fixture
def phone(desk, device):
    phone = device(f"/t/{desk.code(1)}")
    phone.shows(0, 0)
    return phone


def test_a_call_shows_on_standings_and_the_judge_settles_two_versions(desk, laptop, phone, server):
    phone.set_online(False)
    phone.type_hand("us", 12)
    server.owner.post(f"{desk.path(1)}/hands", json={"winner": "us", "points": 21})
    phone.set_online(True)
    phone.sees("Provisional")
    laptop.follow("Posiciones")
    phone.tap("Llamar al juez")
    laptop.sees("llama al juez")
    assert faults_of(laptop.page) == []
    laptop.follow("Ronda")
    laptop.tap("Decidir")
    laptop.sees("En la libreta")
    assert faults_of(laptop.page) == []
    laptop.sheet.get_by_role("button", name="Llegó después").click()
    phone.shows(12, 0)
    expect(laptop.button("Decidir")).to_have_count(0)


def test_two_phones_versions_are_not_put_down_to_the_desk(desk, laptop, phone, device):
    other = device(f"/t/{desk.code(1)}")
    other.shows(0, 0)
    other.set_online(False)
    phone.type_hand("us", 30)
    other.type_hand("us", 80)
    other.set_online(True)
    laptop.sees("Esta partida tiene dos versiones")
    laptop.tap("Decidir")
    expect(laptop.sheet.locator(".menu button")).to_contain_text(
        ["En la libretaDominó. 30 para", "Llegó despuésDominó. 80 para"]
    )
    expect(laptop.page.get_by_text("organización")).to_have_count(0)


def test_a_held_hand_stays_out_of_the_next_round(desk, phone):
    phone.set_online(False)
    phone.type_hand("us", 44)
    for table in (1, 2):
        desk.result(1, table, 100, 3)
    desk("/draw")
    desk("/start")
    phone.set_online(True)
    phone.sees("Ronda 2 · Mesa 1")
    expect(phone.button("Descartar")).to_be_visible()
    assert [seat["hands"] for seat in desk.view["round"]["tables"]] == [0, 0]


def test_a_result_keeps_its_reason_and_its_correction_flags_the_draw(desk, laptop):
    for table in (1, 2):
        desk.result(1, table, 100, 3, reason="En papel")
    desk("/draw")
    laptop.follow("Ronda 1")
    laptop.page.locator("[data-key=result-1]").click()
    expect(laptop.sheet.get_by_label("Motivo (opcional)")).to_have_value("En papel")
    for box, points in zip(laptop.sheet.locator("[type=number]").all(), ("3", "100"), strict=True):
        box.fill(points)
    laptop.confirm()
    laptop.follow("Ronda 2")
    laptop.sees("Empareja otra vez")
    expect(laptop.button("Empezar la ronda 2")).to_be_disabled()
    laptop.tap("Emparejar otra vez", "Empezar la ronda 2")
    laptop.sees("0 manos")


def test_an_open_form_a_late_call_and_a_correction_reach_the_judge(desk, laptop, phone, server):
    path = desk.path(1)
    laptop.page.locator("[data-key=result-1]").click()
    for box, points in zip(laptop.sheet.locator("[type=number]").all(), ("3", "100"), strict=True):
        box.fill(points)
    phone.type_hand("us", 120)
    expect(laptop.page.locator("[data-table='1']")).to_contain_text("Terminada")
    laptop.confirm()
    laptop.sheet.get_by_role("button", name="Según la mesa").click()
    expect(laptop.page.locator("[data-table='1'] b")).to_have_text(["120", "0"])

    desk.result(1, 2, 100, 3)
    desk("/draw")
    phone.tap("Llamar al juez")
    phone.sees("Se llamó al juez")
    laptop.page.goto(urljoin(laptop.page.url, "#/papers/pairings"))
    laptop.sees("llama al juez")
    server.owner.patch(f"{path}/hands/1", json={"points": 12}).raise_for_status()
    laptop.sees("se quedó sin resultado")
    assert faults_of(laptop.page) == []
    laptop.page.emulate_media(media="print")
    expect(laptop.page.locator(".notice:visible")).to_contain_text(["sin resultado", "ya no vale"])
    phone.page.goto(f"{server.url}/room")
    phone.sees("ya no vale")
    phone.page.goto(f"{server.url}/desk")
    phone.sees("El torneo lo lleva el dueño")


def test_a_joined_table_shows_a_new_name_and_a_typed_result(desk, device, server, tmp_path):
    with ForkedServer(tmp_path / "pi") as pi:
        joining = {"address": f"127.0.0.1:{server.port}", "code": desk.code(1)}
        pi.owner.put("/api/desk", json=joining).raise_for_status()
        phone = device()
        phone.page.goto(f"{pi.url}/join/{pi.key}")
        phone.sees("Ronda 1 · Mesa 1")
        desk(f"/pairs/{desk.view['round']['tables'][0]['pairs'][0]}", "PATCH", name="Los Primos")
        desk.result(1, 1, 100, 3)
        phone.sees("Los Primos")
        phone.sees("La organización ya anotó el resultado")


def test_a_call_reaches_the_desk_although_the_hand_before_it_is_refused(desk, phone):
    phone.set_online(False)
    phone.type_hand("us", 44)
    phone.tap("Llamar al juez")
    desk.result(1, 1, 100, 3)
    phone.set_online(True)
    phone.sees("La organización ya cerró esta partida")
    expect(phone.button("Atendido")).to_be_visible()
    expect(phone.button("Elegir una foto")).to_have_count(0)
    assert [flag["reason"] for flag in desk.view["flags"]] == ["calls_judge"]


def test_a_table_has_its_own_match_before_a_round_and_after_it(server, device):
    server.start_match(table=2)
    desk = Desk(server)
    desk(name="Copa")
    desk("/pairs", text="A\nB\nC\nD")
    guest = device(f"/t/{desk.code(2)}")
    guest.sees("¿Dónde me siento?")
    regular = device("/join/" + server.owner.get("/api/invitation?table=2").json()["key"])
    desk("/draw")
    desk("/start")
    guest.type_hand("us", 150)
    regular.follow("Nueva")
    regular.page.locator(".foot .primary").click()
    regular.shows(0, 0)
    guest.sees("¿Dónde me siento?")


def test_a_television_shows_no_line_of_the_pad_under_the_desks_own_winner(desk, device, server):
    server.owner.post(f"{desk.path(1)}/hands", json={"winner": "us", "points": 120})
    television = device("/tv?table=1")
    expect(television.page.locator(".latest")).to_contain_text("120")
    desk.result(1, 1, 40, 100)
    television.shows(40, 100)
    expect(television.page.locator(".latest")).to_have_count(0)
