"""What must hold on every screen: accessible, legible, and with no word missing."""

import re
from pathlib import Path
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

OVERFLOW = Path(__file__).with_name("overflow.js").read_text(encoding="utf-8")
TOO_WIDE = """[...document.querySelectorAll('html, main, .sheet-body, .button')]
    .filter(one => one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent.slice(0, 40))"""
TOO_SMALL = """[...document.querySelectorAll('button, a, select')].filter(one => {
    const { width, height } = one.getBoundingClientRect();
    return width > 0 && (width < 40 || height < 44);
}).map(one => one.textContent)"""
VIOLATIONS = """async options => (await axe.run({ resultTypes: ['violations'], ...options }))
    .violations.map(found => [found.id, found.nodes[0].html.slice(0, 90)])"""


class Look(NamedTuple):
    width: int
    height: int
    text: int = 100  # per cent, as set in the browser
    font: str = "DejaVu Sans"  # the widest of the usual system fonts


ZOOMED = Look(195, 422, font="Roboto")  # 390 wide, where large text zooms the whole page to 200%
PHONES = (Look(320, 568), Look(320, 568, 200), Look(390, 844, 150, "Roboto"), ZOOMED)
LARGE_SCREENS = (Look(820, 1180, 150, "Roboto"), Look(1920, 1080))


def each_look(page, looks):
    """Resizes and restyles the page for each look in turn, and then puts it back."""
    browser, size = page.context.new_cdp_session(page), page.viewport_size

    def show(look):
        page.set_viewport_size({"width": look.width, "height": look.height})
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * look.text // 100}})
        page.evaluate("font => { document.body.style.fontFamily = font }", look.font)
        # The browser's own event waits for the next frame, and some screens redraw on it.
        page.evaluate("dispatchEvent(new Event('resize'))")

    for look in looks:
        show(look)
        yield look
    show(Look(**size, font=""))
    browser.detach()


def overflow_of(page, looks=PHONES + LARGE_SCREENS):
    """Sideways scroll, and text that is clipped, leaves its card or overprints, in any look."""
    return [(*fault, look) for look in each_look(page, looks) for fault in page.evaluate(OVERFLOW)]


def violations_of(page, **options):
    """What axe finds. `runOnly=["color-contrast"]` is enough where only the theme differs."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return [tuple(found) for found in page.evaluate(VIOLATIONS, options)]


def faults_of(page, **axe_options):
    """The faults of the page at its present size."""
    lost_words = re.findall(r"undefined|null|false|NaN|\[object", page.inner_text("body"))
    return [
        *violations_of(page, **axe_options),
        *(("size", text) for text in page.evaluate(TOO_WIDE) + page.evaluate(TOO_SMALL)),
        *(("word", word) for word in lost_words),
    ]
