from urllib.parse import urljoin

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

    def opener(path=None, screen=PHONE, locale="es-PR", owner=False, **options):
        """It scans table 1's code unless it opens a `path`. The `owner` scans theirs first."""
        options |= {"locale": locale, "reduced_motion": "reduce", "ignore_https_errors": owner}
        opened.append(Device(browser.new_context(**screen, **options)))
        if owner:
            opened[-1].page.goto(server.owners_link)
            if path:
                opened[-1].page.goto(urljoin(server.owners_link, path))
            return opened[-1]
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
