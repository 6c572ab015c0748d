"""Two or three players, All Fives and Mexican Train, on phones that are not the owner's."""

import re

from playwright.sync_api import expect

from harness.pictures import leftovers_jpeg
from tests.browser.chromium import TELEVISION
from tests.browser.looks import ZOOMED, Look, faults_of, overflow_of
from tests.forked_server import ForkedServer
from tranque.scoring.game.seats import ALL_SEATS

NARROW = (Look(320, 568), Look(320, 568, 200), ZOOMED)
EIGHT = ["Ana", "Maximiliano", "María de los Ángeles", "Mario", "Luis", "Rosa", "Eva", "Wenceslao"]


def faults(user, looks=NARROW):
    return faults_of(user.page) + overflow_of(user.page, looks)


def start_train(server, names, **options):
    seats = ("south", "north") if len(names) == 2 else ALL_SEATS
    players = dict(zip(seats, names, strict=False))
    options["players"] = len(names)
    server.start_match(rules="mexican-train", options=options, players=players)


def enter_for(phone, side, pips):
    phone.page.locator(f".rider[data-side={side}]").click()
    phone.tap(*str(pips))
    phone.confirm()


def has_totals(user, *totals):
    expect(user.page.locator(".pad tfoot td")).to_have_text([*map(str, totals)])


def test_three_draw_with_no_fourth_player_anywhere(device, server):
    phone, television = device(), device("/tv", TELEVISION)
    phone.tap("Robando", "5", "6", "3", "Empezar partida")  # by way of too many for that game
    phone.type_hand("north", 23)
    phone.sees("Sale: Norte")
    assert server.match["preset"] == "robando"
    phone.give("Foto", leftovers_jpeg("6-4 3-2"))
    expect(phone.sheet.locator("[data-side]")).to_have_text(["Sur", "Este", "Norte"])
    phone.answer("south")
    phone.sheet.locator(".notice [data-side=east]").click()
    phone.offers("Anotar 15 a Este")
    phone.confirm()
    for user in (phone, television):
        user.shows(0, 15, 23)
        assert "Oeste" not in user.page.inner_text("body")
    assert faults(phone) == []


def test_all_fives_scores_in_one_tap_and_can_win_so_offline(device, server):
    server.start_match(rules="all-fives", options={"target": 50})
    phone = device()
    phone.tap("Puntas +15, Sur", "Puntas +15, Sur")
    phone.start_hand("north", 13)
    phone.offers("Anotar 15 a Norte")
    phone.confirm()
    phone.shows(30, 15)
    expect(phone.page.get_by_role("link", name="Cámara")).to_have_count(0)
    assert faults(phone) == []
    phone.set_online(False)
    phone.tap("Puntas +35, Norte")
    phone.sees("¡Partida para Norte!")
    phone.set_online(True)
    expect(phone.button("Revancha")).to_be_visible()
    assert server.match["score"] == {"south": 30, "north": 50}


def test_each_enters_their_own_leftovers_at_the_same_time(device, server):
    start_train(server, ["Ana", "Luis", "Rosa"], hands=2, double_blank=50)
    ana, luis = device(), device()
    ana.sees("Sale el doble 12")
    ana.tap("Escribir", "Ana", "3")
    luis.give("Foto", leftovers_jpeg("0-0 12-11 10-3"))
    luis.tap("Luis", "Anotar 86 a Luis")
    ana.sees("Faltan Ana y Rosa")
    ana.tap("4", "Anotar 34 a Ana")
    luis.sees("Falta Rosa")
    luis.tap("Deshacer")
    ana.sees("Faltan Luis y Rosa")
    enter_for(ana, "north", 0)
    luis.page.reload()
    luis.tap("Escribir", "1", "0", "Anotar 10 a Luis")
    has_totals(ana, 34, 10, 0)

    # Two numbers for one player are a question. A correction then makes the win a shared one.
    luis.tap("Escribir", "7")
    enter_for(ana, "east", 9)
    luis.confirm()
    ana.sees("Mano 2, Luis: ¿cuál vale?")
    ana.choose("También se anotó")
    server.write("hands", number=2, left={"south": 0, "north": 20})
    luis.sees("¡Partida para Luis!")
    luis.tap("Mano 2 · doble 11")
    luis.answer("north")
    luis.tap("Corregir")
    luis.sheet.get_by_label("Jugador").select_option("south")
    luis.sees("Rosa sigue con 20 en la mano 2")
    luis.sheet.get_by_label("Jugador").select_option("north")
    luis.tap("1", "7", "Anotar 17 a Rosa")
    ana.sees("¡Luis y Rosa comparten la victoria!")
    ana.follow("Historial")
    expect(ana.page.locator(".past .who.won")).to_have_count(2)


def test_a_phone_runs_ahead_while_the_server_is_down(device, server):
    start_train(server, ["Ana", "Luis"], set=9)
    ana = device()
    enter_for(ana, "north", 12)
    ana.sees("Falta Ana")
    server.kill()
    ana.sees("Sin conexión")
    ana.tap("Escribir", "Ana", "8", "Anotar 8 a Ana")
    has_totals(ana, 8, 12)
    ana.tap("Escribir", "8", "Anotar 8 a Ana")
    ana.sees("Ana ya tiene 8 en la mano 1")
    ana.tap("Anotar la mano 2, del doble 8", "Escribir", "Anotar la mano 3, del doble 7", "5")
    ana.page.get_by_role("button", name=re.compile("^Anotar 5")).click()
    with ForkedServer(server.folder, server.port) as again:
        expect(ana.page.locator(".notice")).to_have_count(0)
        again.write("hands", number=2, left={"north": 1})
        again.write("hands", number=3, left={"north": 2})
        has_totals(ana, 21, 15)


def test_the_pad_stays_at_its_last_line_when_a_notice_goes(device, server):
    server.start_match(rules="all-fives")
    for side in ("south", "north") * 5:
        server.write("bonuses", kind="ends", side=side, points=5)
    phone = device()
    phone.shows(25, 25)
    phone.set_online(False)
    phone.set_online(True)
    expect(phone.page.locator(".notice")).to_have_count(0)
    phone.set_online(False)
    expect(phone.page.locator(".entry").last).to_be_in_viewport(ratio=0.9)


def test_eight_players_fit_a_phone_and_the_television(device, server):
    start_train(server, EIGHT)
    for number in range(1, 12):
        left = {side: (37 * number + 23 * n) % 160 for n, side in enumerate(ALL_SEATS)}
        server.write("hands", number=number, left=left)
    server.write("hands", number=12, left={"south": 104, "fifth": 0, "east": 7, "west": 31})
    phone, television = device(), device("/tv", TELEVISION, locale="en")
    phone.sees("Faltan 4 por anotar")
    expect(phone.page.locator(".pad tfoot")).to_be_in_viewport(ratio=1)
    assert faults(phone) == []
    phone.page.locator(".rider[data-side=north]").click()
    assert faults(phone) == []
    phone.tap("Cerrar")
    phone.follow("Nueva")
    phone.sees("Cuántas manos")
    assert faults(phone) == []
    television.sees("Waiting for María de los Ángeles, Rosa, Eva and Wenceslao")
    expect(television.page.locator(".pad tbody tr").first).to_be_in_viewport(ratio=1)
    assert faults(television, [Look(1920, 1080), Look(360, 740)]) == []
