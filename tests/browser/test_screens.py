"""Every screen, in both languages and themes, at each size: accessible, translated and legible."""

import re

import pytest

from harness.pictures import LOCKED_DOMINO, table_jpeg
from tests.browser.chromium import PHONE
from tests.browser.looks import ZOOMED, Look, faults_of, overflow_of

LONG_NAMES = {
    "south": "Ana",
    "east": "Maximiliano",
    "north": "María de los Ángeles Concepción",
    "west": "Wenceslao Montemayor Villavicencio Ortiz",
}


def screens(user, server):
    """Opens each screen in turn, with long names and wide scores, and yields its name."""
    page = user.page
    site = page.evaluate("location.origin")

    def word(key):
        return page.evaluate(
            "key => import('/page/js/core/language.js').then(({ t }) => t(key))", key
        )

    def visit(name, selector, close=False):
        page.wait_for_selector(selector)
        yield name
        if close:
            press("dialog:last-of-type .sheet-head button")

    # A real click waits out the guard against double taps, which other tests cover.
    def press(selector, **filters):
        page.locator(selector, **filters).first.dispatch_event("click")

    def tap(*keys):
        for key in keys:
            press("button", has_text=re.compile(f"^{word(key)}$"))

    yield from visit("welcome", ".welcome")
    tap("changeRules")
    yield from visit("house rules", "dialog form", close=True)
    server.start_match(
        rules="dominicano", options={"minutes": 25}, them="Los Inconquistables", players=LONG_NAMES
    )
    yield from visit("no hands", ".first-steps")
    user.give(word("photo"), table_jpeg(LOCKED_DOMINO))
    yield from visit("whose phone", "dialog .choices")
    press("dialog [data-side=us]")
    yield from visit("review", ".review .notice")
    press(".tiles button")
    yield from visit("tile", ".numbers", close=True)
    press(".review .notice button")
    press("[data-key=confirm]:enabled")
    press("button.entry")
    yield from visit("line", ".review", close=True)
    server.write("adjustments", side="us", points=108 - server.match["score"]["us"])
    server.write("adjustments", side="them", points=-125)
    user.shows(108, -125)
    yield "match"
    press("button.panel")
    page.locator(".amount").fill("168")
    yield from visit("keypad", ".keys", close=True)
    tap("more")
    yield from visit("more", ".menu", close=True)
    for item, selector in (
        ("adjust", "dialog select"),
        ("names", "dialog .team"),
        ("theseRules", "dialog table"),
    ):
        tap("more", item)
        yield from visit(item, selector, close=True)
    server.write("hands", winner="us", points=168)
    yield from visit("victory", ".victory")
    tap("card")
    yield from visit("card", ".result-card", close=True)
    for name, path, selector in (
        ("history", "history", ".past"),
        ("past match", f"history/{server.match['id']}", ".page .plot"),
        ("camera", "camera", ".menu"),
        ("invite", "invite", ".codes"),
        ("settings", "settings", ".menu"),
        ("winners stay", "new/winners-stay", ".team"),
    ):
        page.goto(f"{site}/#/{path}")
        yield from visit(name, selector)
    page.goto(f"{site}/home")
    yield from visit("home", "main h1")
    server.start_match(options={"sides": "individual", "target": 500}, players=LONG_NAMES)
    for side, points in (("south", 108), ("east", -125), ("west", 488)):
        server.write("adjustments", side=side, points=points)
    page.goto(f"{site}/#/")
    user.shows(108, -125, 0, 488)
    yield "individual"
    page.goto(f"{site}/#/new")
    yield from visit("new match", ".presets")
    page.context.clear_cookies()
    page.goto(server.url)
    yield from visit("join", "main form")


# Spanish has the longer words, so it gets the narrowest phone. The markup is the same in both
# walks, so the second has axe check only what its theme changes.
@pytest.mark.parametrize(
    ("locale", "theme", "looks", "axe_options"),
    [
        ("es", "light", [Look(320, 568), Look(320, 568, 200), Look(1920, 1080)], {}),
        ("en", "dark", [Look(390, 844, 150, "Roboto"), ZOOMED], {"runOnly": ["color-contrast"]}),
    ],
    ids=["es-light", "en-dark"],
)
def test_every_screen(device, server, locale, theme, looks, axe_options):
    screen = PHONE | {"viewport": {"width": looks[0].width, "height": looks[0].height}}
    user = device(screen=screen, locale=locale, color_scheme=theme, owner=locale == "es")
    faults = [
        (name, *fault)
        for name in screens(user, server)
        for fault in faults_of(user.page, **axe_options) + overflow_of(user.page, looks)
    ]
    assert faults == []


def test_each_kind_of_overflow_is_found(browser):
    page = browser.new_page()
    page.set_content(
        """<div style="width: 30px; overflow: auto"><p style="width: 90px">a</p></div>
        <p style="width: 20px; overflow: hidden">108</p>
        <p style="width: 20px; background: red">109</p>
        <p style="width: 25px; overflow-wrap: anywhere">110</p>
        <p style="height: 0; margin: 0">over</p><p style="margin: 0">under</p>
        <p style="width: 60px; overflow: hidden; text-overflow: ellipsis">Maximiliano</p>
        <p style="width: 12em; background: red">A line that wraps inside its card</p>"""
    )
    found = [fault[:2] for fault in overflow_of(page, [Look(320, 568)])]
    page.close()
    assert found == [
        ("scrolls sideways", "a"),
        ("clipped", "108"),
        ("leaves its card", "109"),
        ("splits a number", "110"),
        ("overprints", "over | under"),
    ]


@pytest.mark.parametrize(
    ("locale", "title"),
    [("en-GB", "Start match"), ("es-DO", "Empezar partida"), ("fr-HT", "Empezar partida")],
)
def test_the_browsers_language_or_else_spanish(device, locale, title):
    device(locale=locale).sees(title)
