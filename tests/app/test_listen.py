from tranque.app.store.folder import Store
from tranque.app.web.listen import greeting
from tranque.app.web.state import AppState


def test_the_greeting_has_the_address_the_code_and_the_link_for_the_television(tmp_path):
    table = AppState(Store(tmp_path), lambda: ["http://192.168.1.20:8000"])
    text = greeting(table, "http://localhost:8000")
    table.close()
    assert f"http://192.168.1.20:8000/join/{table.store.key.value}" in text
    assert "http://192.168.1.20:8000/tv" in text
    assert text.count("\n") > 18
