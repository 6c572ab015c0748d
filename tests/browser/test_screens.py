"""Every screen, in both languages and themes: accessible, translated and within the width."""

import pytest

from harness.pictures import LOCKED_DOMINO, table_jpeg
from tests.browser.chromium import PHONE, TABLET, TELEVISION
from tests.browser.looks import faults_of


@pytest.mark.parametrize(
    ("screen", "locale", "theme"),
    [
        (PHONE, "es", "light"),
        (PHONE, "en", "dark"),
        (TABLET, "es", "dark"),
        (TELEVISION, "en", "light"),
    ],
    ids=["phone-es", "phone-en", "tablet", "1080p"],
)
def test_every_screen(device, server, screen, locale, theme):
    user = device(screen=screen, locale=locale, color_scheme=theme)
    page, faults = user.page, []

    def word(key):
        return page.evaluate(
            "key => import('/page/js/core/language.js').then(({ t }) => t(key))", key
        )

    def check(selector, close=False):
        page.wait_for_selector(selector)
        faults.extend((selector, *fault) for fault in faults_of(page))
        if close:
            user.tap(word("close"))

    check(".welcome")
    user.tap(word("changeRules"))
    check("dialog form", close=True)
    server.start_match(
        rules="dominicano",
        options={"minutes": 25},
        players={"south": "Ana", "north": "María de los Ángeles Concepción"},
    )
    check(".first-steps")
    page.locator("button.panel").first.click()
    check(".keys", close=True)
    user.give(word("photo"), table_jpeg(LOCKED_DOMINO))
    check("dialog .choices")
    user.answer("us")
    check(".review .notice")
    page.locator(".tiles button").first.click()
    check(".numbers", close=True)
    page.locator(".review .notice button").first.click()
    user.confirm()
    page.locator("button.entry").click()
    check(".review", close=True)
    for item, selector in (
        ("adjust", "dialog select"),
        ("names", "dialog .team"),
        ("theseRules", "dialog table"),
    ):
        user.tap(word("more"), word(item))
        check(selector, close=True)
    user.tap(word("more"))
    check(".menu", close=True)
    server.write("hands", winner="us", points=168)
    check(".victory")
    user.tap(word("card"))
    check(".result-card", close=True)
    for path, selector in (
        ("history", ".past"),
        (f"history/{server.match['id']}", ".page .plot"),
        ("camera", ".menu"),
        ("invite", ".codes"),
        ("settings", ".menu"),
        ("new/winners-stay", ".team"),
    ):
        page.goto(f"{server.url}/#/{path}")
        check(selector)
    server.start_match(options={"sides": "individual"})
    page.goto(f"{server.url}/tv")
    check(".tv .board.four")
    page.context.clear_cookies()
    page.goto(server.url)
    check("main form")
    assert faults == []


@pytest.mark.parametrize(
    ("locale", "title"),
    [("en-GB", "Start match"), ("es-DO", "Empezar partida"), ("fr-HT", "Empezar partida")],
)
def test_the_browsers_language_or_else_spanish(device, locale, title):
    device(locale=locale).sees(title)
