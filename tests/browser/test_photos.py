import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from harness.pictures import (
    DOMINO,
    LOCKED_DOMINO,
    TRANQUE,
    encoded,
    leftovers_jpeg,
    table_jpeg,
    table_scene,
    whole_set,
)
from tests.browser.looks import faults_of
from tests.vision.test_teaching import CROSSES


def test_a_newcomer_tries_the_sample(device):
    phone = device()
    phone.unfold()
    phone.tap("Probar con una muestra")
    phone.sees("Todo cuadra")
    expect(phone.sheet.locator(".photo polygon")).to_have_count(28)
    phone.sees("Puntas")
    sums = phone.sheet.locator(".group[data-side]:has(.tile) h3").all_text_contents()
    expect(phone.sheet.locator(".held li")).to_have_text(sums)
    assert sums[0] == "Sur (Nosotros)6"
    phone.tap("Anotar 33 a Nosotros")
    phone.shows(33, 0)


def test_each_phone_is_asked_once_whose_it_is(phone, device):
    theirs = device()
    theirs.shoot(table_jpeg(DOMINO), "them")
    theirs.tap("Anotar 36 a Ellos")
    phone.shows(0, 36)
    theirs.shoot(table_jpeg(TRANQUE))
    theirs.sees("Tranque: 21 contra 25. 25 para Ellos")
    theirs.confirm()
    phone.shows(0, 61)

    phone.page.locator(".entry").first.click()
    phone.sees("Dominó. 36 para Ellos")
    expect(phone.sheet.locator(".photo polygon")).to_have_count(28)
    address = phone.sheet.locator(".photo image").get_attribute("href")
    fetch = "address => fetch(address).then(answer => answer.status)"
    assert (phone.page.evaluate(fetch, address), device("/tv").page.evaluate(fetch, address)) == (
        200,
        401,
    )


def test_two_phones_that_confirm_the_same_hand_count_it_once(phone, device, server):
    other = device()
    other.start_hand("us", 36)
    phone.shoot(table_jpeg(DOMINO), "us")
    phone.tap("Anotar 36 a Nosotros")
    other.shows(36, 0)
    other.confirm()
    other.sees("Esta mano ya estaba anotada")
    assert len(server.match["hands"]) == 1


def test_every_correction_moves_the_sum(phone):
    phone.shoot(table_jpeg(DOMINO), "us")
    phone.open_tile(6, 6)
    phone.set_tile(6, 5)
    phone.sees("La ficha 6-5 ya está en la mesa")
    phone.tap("Listo")
    phone.offers("Anotar 35 a Nosotros de todos modos")
    expect(phone.sheet.locator(".doubtful")).to_have_count(2)
    phone.open_tile(6, 5)
    phone.tap("Quitar")
    phone.sees("Falta: 6-6")
    phone.tap("Añadir ficha", "Este (Ellos)")
    expect(phone.button("Listo")).to_be_disabled()
    phone.set_tile(6, 6)
    phone.tap("Listo")
    phone.offers("Anotar 36 a Nosotros")
    phone.open_tile(5, 4)
    phone.tap("Norte (Nosotros)", "Listo")
    phone.offers("Anotar 27 a Nosotros")
    phone.tap("Capicúa")
    phone.offers("Anotar 52 a Nosotros")
    phone.tap("Cambiar ganador")
    phone.offers("Anotar 52 a Ellos")
    phone.page.reload()
    phone.tap("Anotar 52 a Ellos")
    phone.shows(0, 52)


def test_one_tap_says_which_tile_came_last(phone):
    phone.shoot(table_jpeg(LOCKED_DOMINO), "us")
    expect(phone.button("Responde la pregunta para anotar")).to_be_disabled()
    phone.sheet.locator(".notice button:not(:has([aria-label='1-1']))").click()
    phone.offers("Anotar 61 a Nosotros")


def test_leftovers_in_several_photos(phone):
    phone.shoot(leftovers_jpeg("6-6 4-3"), "us")
    phone.sees("¿Quién ganó la mano?")
    phone.answer("them")
    phone.offers("Anotar 19 a Ellos")
    phone.give("Otra foto", leftovers_jpeg("4-3 5-4 5-3"))
    phone.sees("1 ficha ya salía en otra foto")
    phone.tap("Tranque")
    phone.sees("Tranque. 36 para Ellos")
    phone.confirm()
    phone.shows(0, 36)


def test_a_corrected_tile_is_not_counted_again_from_the_same_photo(phone):
    photo = leftovers_jpeg("6-6 6-3 5-4")
    phone.shoot(photo, "us")
    phone.sees("¿Quién ganó la mano?")
    phone.answer("them")
    phone.open_tile(6, 3)
    phone.set_tile(2, 3)
    phone.tap("Listo")
    phone.give("Otra foto", photo)
    phone.sees("ya salían en otra foto")
    phone.offers("Anotar 26 a Ellos")


def test_a_large_turned_photo_is_shrunk_on_the_phone(phone, server):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    large = (
        Image.fromarray(table_scene(*DOMINO).picture)
        .resize((4200, 3850))
        .transpose(Image.Transpose.ROTATE_90)
    )
    phone.shoot(encoded(large, quality=97, exif=exif), "us")
    phone.tap("Anotar 36 a Nosotros")
    phone.shows(36, 0)
    evidence = server.owner.get(f"/api/matches/{server.match['id']}/hands/1").json()["evidence"]
    assert evidence["photos"][0]["size"] == [2400, 2200]


def test_heic_goes_as_it_is(phone):
    phone.shoot(encoded(table_scene(*DOMINO).picture, "HEIF", quality=99), "us")
    phone.offers("Anotar 36 a Nosotros")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"hola", "no es una imagen"), (leftovers_jpeg("6-6")[:3000], "incompleta o dañada")],
    ids=["text", "cut off"],
)
def test_a_bad_file_is_refused_in_spanish(phone, content, cause):
    phone.shoot(content, "us")
    phone.sees(cause)


def test_a_photo_of_nothing_leads_to_typing(phone):
    phone.shoot(encoded(Image.new("RGB", (640, 480), "green")), "us")
    phone.sees("No se encontró ninguna ficha")
    phone.tap("Anotar a mano", "7")
    phone.confirm()
    phone.shows(7, 0)


def test_teaching_a_set_past_a_bad_photo_and_undoing_it(phone):
    phone.follow("Ajustes")
    phone.tap("Enséñale tus fichas")
    for button, seed in (("Foto", 0), ("Otra foto", 1)):
        phone.give(button, encoded(whole_set(CROSSES, seed).picture, "JPEG"))
    phone.give("Otra foto", b"hola")
    phone.tap("Aprender de 3 fotos")
    phone.sees("Foto 3: ")
    phone.tap("Quitar: Foto 3")
    phone.offers("Aprender de 2 fotos")
    assert faults_of(phone.page) == []
    phone.confirm()
    expect(phone.sheet).to_contain_text("Aprendido. De 28 fichas", timeout=120_000)
    phone.tap("Listo", "Deshacer lo aprendido")
    phone.sees("Vuelve a leer como al principio")
