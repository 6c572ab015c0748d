"""The files that hold what people set, as a backup carries them."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

MOST_BYTES = 50_000_000
# The table's number, where it is not the first, and the file's name.
NAME = re.compile(r"(?:tables/([0-9]{1,3})/)?(taught\.npz|(?:camera|referee|channel)\.json)")
_SECRETS = re.compile(r"(?<=://)[^/]*@|\?.*")


def settings_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    """A network camera's address goes without its password and its query, which may hold one."""
    for path in (*folder.glob("*.*"), *folder.glob("tables/*/*")):
        if NAME.fullmatch(name := path.relative_to(folder).as_posix()):
            if (camera := _camera(name, content := path.read_bytes())).get("source"):
                source = _SECRETS.sub("", str(camera["source"]))
                content = json.dumps(camera | {"source": source}, indent=1).encode()
            yield name, content


def digest(name: str, content: bytes) -> str | None:
    """Of what people set in it. None for a camera whose seats nobody has given yet."""
    if camera := _camera(name, content):
        content = json.dumps(camera | {"view": None}, sort_keys=True).encode()
    return None if camera.get("new") else hashlib.sha256(content).hexdigest()


def _camera(name: str, content: bytes) -> dict[str, object]:
    try:
        return dict(json.loads(content)) if name.endswith("camera.json") else {}
    except (ValueError, TypeError):
        return {}
