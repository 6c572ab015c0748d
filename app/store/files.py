"""Write files so that a power cut leaves the old one or the new one, never half."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Only the owner can read the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(path.name + ".part")
    try:
        with open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
