"""The owner's card for many cameras."""

from playwright.sync_api import expect

from tests.browser.looks import faults_of, overflow_of


def test_the_owner_gets_a_code_for_another_laptop_and_ends_it(server, device):
    owner = device("/home", owner=True)
    owner.tap("Sumar otra computadora")
    command = owner.page.locator("code", has_text="tranque worker")
    expect(command).to_be_visible(timeout=60_000)
    assert (
        command.inner_text() == f"tranque worker {server.owner.get('/api/workers').json()['code']}"
    )
    assert faults_of(owner.page) + overflow_of(owner.page) == []
    owner.tap("Anular el código")
    owner.page.get_by_role("dialog").get_by_role("button", name="Anular el código").click()
    expect(command).to_have_count(0)
    assert server.owner.get("/api/workers").json()["code"] is None
