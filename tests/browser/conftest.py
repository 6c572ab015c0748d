import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, launch
from tests.browser.device import Device

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser, server):
    """Opens a device at the table. A script error or a breach of the policy fails the test."""
    opened = []

    def opener(path=None, screen=PHONE, locale="es-PR", **options):
        context = browser.new_context(**screen, locale=locale, reduced_motion="reduce", **options)
        opened.append(Device(context))
        opened[-1].page.goto(server.url + (path or f"/join/{server.key}"))
        assert opened[-1].page.evaluate("isSecureContext") is False
        return opened[-1]

    yield opener
    for one in opened:
        one.page.context.close()
    assert [error for one in opened for error in one.errors] == []


@pytest.fixture
def phone(device, server):
    """A phone that has joined a match of parejas."""
    server.start_match()
    return device()
