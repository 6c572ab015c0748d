"""Older televisions, as a new Chromium without what they lack, and OBS's hidden sources."""

from playwright.sync_api import expect

from tests.browser.chromium import TELEVISION

SINCE_CHROMIUM_85 = """
    for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
    delete String.prototype.at;
    delete Object.hasOwn;
    delete Element.prototype.replaceChildren;
"""


def test_a_television_of_2022_shows_the_whole_page(device, server):
    server.start_match()
    television = device("/tv", TELEVISION)
    television.page.add_init_script(SINCE_CHROMIUM_85)
    television.page.reload()
    server.write("hands", winner="us", points=31)
    television.shows(31, 0)


def test_an_older_television_shows_plain_scores_and_follows_them(device, server):
    server.start_match(us="<b>Los Primos</b>")
    television = device("/tv", TELEVISION)
    television.page.add_init_script("delete Promise.any")
    television.page.route("**/main.js", lambda route: route.abort())
    television.page.reload()
    television.sees("<b>Los Primos</b>")
    server.write("hands", winner="them", points=31)
    expect(television.page.locator(".old-points")).to_have_text(["0", "31"])
    television.set_online(False)


def test_the_overlay_keeps_up_outside_the_live_scene(device, server):
    server.start_match()
    overlay = device("/overlay", TELEVISION)
    overlay.shows(0, 0)
    overlay.set_hidden(True)
    server.write("hands", winner="us", points=31)
    overlay.shows(31, 0)
