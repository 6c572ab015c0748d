"""What the owner has chosen for the room's television and its overlay."""

import threading
from pathlib import Path

from tranque.app.store.files.document import Document, load

FILE_NAME = "channel.json"

_lock = threading.Lock()


class Choices(Document):
    place: str = ""
    shows_players_code: bool = False
    featured: int | None = None


def chosen(folder: Path) -> Choices:
    with _lock:
        return load(Choices, folder / FILE_NAME)


def choose(folder: Path, changes: dict[str, object]) -> None:
    with _lock:
        load(Choices, folder / FILE_NAME).model_copy(update=changes).save(folder / FILE_NAME)
