"""What the terminal says when the server has started."""

from tranque.app.store.files.keys import FIRST_TABLE
from tranque.app.tables.links import terminal_code
from tranque.app.web.state import AppState


def greeting(state: AppState, here: str) -> str:
    store, camera = state.store, state.room.table(1).camera
    lines = [f"Tranque is at {here}", f"Scores are kept in {store.folder}"]
    if camera.source.kind == "none" and not camera.demo:
        lines += ["No camera is on. Under Camera, the page offers a spare phone, and a demo."]
    # Under a service, standard output is the system's log, which is no place for the key.
    for link in [] if state.control else state.links()[:1]:
        join = f"{link}/join/{store.keys.token(FIRST_TABLE)}"
        lines += ["", *terminal_code(join), ""]
        lines += [f"Phones on this network: scan the code, or open {join}"]
        lines += [f"Television (score only): {link}/tv"]
        lines += ["That code only keeps score. For the owner's, see Invite on this computer."]
    if store.database.damage:
        offer = " The page offers the last backup." if store.backups.latest() else ""
        lines += ["", store.database.damage.en + offer]
    return "\n".join(lines)
