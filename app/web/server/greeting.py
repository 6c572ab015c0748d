"""What the terminal says when the server has started."""

import io
import sys

import segno

from tranque.app.web.state import AppState

# A code must be dark on light, whatever the terminal's own colours are.
_LIGHT_ON_DARK, _DARK, _LIGHT, _PLAIN = "\x1b[97;40m", "\x1b[40m", "\x1b[107m", "\x1b[0m"


def greeting(state: AppState, here: str) -> str:
    store, camera = state.store, state.room.table(1).camera
    lines = [f"Tranque is at {here}", f"Scores are kept in {store.folder}"]
    if camera.source.kind == "none" and not camera.demo:
        lines += ["No camera is on. Under Camera, the page offers a spare phone, and a demo."]
    # Under a service, standard output is the system's log, which is no place for the key.
    for link in [] if state.control else state.links()[:1]:
        join = f"{link}/join/{store.key.value}"
        lines += ["", *terminal_code(join), ""]
        lines += [f"Phones on this network: scan the code, or open {join}"]
        lines += [f"Television (score only): {link}/tv"]
    if store.database.damage:
        offer = " The page offers the last backup." if store.backups.latest() else ""
        lines += ["", store.database.damage.en + offer]
    return "\n".join(lines)


def terminal_code(link: str) -> list[str]:
    code = segno.make(link)
    if (sys.stdout.encoding or "").lower() != "utf-8":
        rows = code.matrix_iter(border=2)
        return ["".join(f"{_DARK if dark else _LIGHT}  " for dark in row) + _PLAIN for row in rows]
    code.terminal(blocks := io.StringIO(), compact=True, border=2)
    return [_LIGHT_ON_DARK + row + _PLAIN for row in blocks.getvalue().splitlines()]
