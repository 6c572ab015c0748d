"""When the machine's address changes."""

from tranque.app.store.files.keys import OWNER
from tranque.app.tables.address import AddressWatch

HOME, NEW, CABLE, VIRTUAL = (
    f"http://{address}:8000"
    for address in ("192.168.1.20", "192.168.1.35", "10.0.0.7", "192.168.56.1")
)


def former(watch):
    change = watch.change()
    return [one.url.split("/handover")[0] for one in change.rescue] if change else []


def test_a_change_is_told_once_and_only_when_an_address_that_phones_had_is_gone(tmp_path):
    links = []
    watch = AddressWatch(tmp_path, lambda: links)
    for links[:], told, gone in [
        ([HOME, VIRTUAL], None, []),
        ([CABLE, HOME, VIRTUAL], None, []),
        ([], None, []),
        ([HOME, CABLE], None, []),
        ([NEW, CABLE], NEW, [HOME]),
        ([NEW, CABLE], None, [HOME]),
        ([HOME, NEW, CABLE], None, []),
        ([NEW], NEW, [HOME, CABLE]),
    ]:
        assert (watch.look(), former(watch)) == (told, gone), links
    watch.dismiss()
    assert (watch.look(), watch.change()) == (None, None)


def test_a_change_between_two_starts_is_told_at_the_second_alone(tmp_path):
    told = [AddressWatch(tmp_path, lambda link=link: [link]).look() for link in (HOME, NEW, NEW)]
    assert told == [None, NEW, None]


def test_a_phone_takes_its_own_keys_along_and_gains_none(api):
    players = api.owner.get("/api/night/link").json()["url"]
    before = api.phone(f"/join/{api.key()}", players)
    keys = before.get("/api/address").json()["keys"]
    after = api.phone()
    assert after.get("/api/address").json()["keys"] == []
    after.post("/api/address/keys", json={"keys": ["made-up", "", *keys]}).raise_for_status()
    assert after.get("/api/me").json() == before.get("/api/me").json()
    assert after.get("/api/me").json()["has_key"]
    assert after.post("/api/address/keys", json={"keys": ["a"] * 302}).status_code in (400, 422)


def test_the_owners_key_never_travels_with_a_page(api):
    key = api.store.keys.token(OWNER)
    owner = api.phone(f"/owner/{key}", scheme="https")
    assert owner.get("/api/me").json()["owner"]
    assert key not in owner.get("/api/address").text
    assert "set-cookie" not in owner.post("/api/address/keys", json={"keys": [key]}).headers


def test_a_page_that_came_by_name_goes_on_to_the_address_that_it_reached(api):
    answer = api.client("192.168.1.30", "192.168.1.35:8000").get("/handover/by-name")
    assert answer.headers["location"] == f"{NEW}/handover"
