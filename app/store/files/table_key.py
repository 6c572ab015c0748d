"""The secret that lets another device write scores and see photos."""

import contextlib
import hmac
import re
import secrets
from pathlib import Path

from tranque.app.store.files.atomic import write_whole

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 16


class TableKey:
    """Kept apart from the scores, so that it is in no backup and outlives a damaged database."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "table.key"
        self.value = self._path.read_text(errors="replace").strip() if self._path.exists() else ""
        if not re.fullmatch(f"[{LETTERS}]{{{_LENGTH}}}", self.value):
            self.value = _new_key()
            # On a full disk the key lasts until the next start, and the score can still be seen.
            with contextlib.suppress(OSError):
                write_whole(self._path, self.value.encode())

    def renew(self) -> None:
        value = _new_key()
        write_whole(self._path, value.encode())
        self.value = value

    def camera_token(self, table: int) -> str:
        """What a table's camera phone holds in place of the key. A new key ends it."""
        return f"{table}-{self._token(f'camera {table}')}"

    @property
    def players_token(self) -> str:
        """Lets a phone check in and see the ranking. A new key ends it."""
        return self._token("players")

    def fits_players(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.players_token.encode())

    def _token(self, purpose: str) -> str:
        digest = hmac.digest(self.value.encode(), purpose.encode(), "sha256")
        return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:_LENGTH])

    def table_of_camera(self, offered: str) -> int | None:
        found = re.fullmatch("([1-9][0-9]{0,2})-[a-z0-9]+", offered)
        fits = found and secrets.compare_digest(offered, self.camera_token(int(found[1])))
        return int(found[1]) if found and fits else None

    def fits(self, offered: str) -> bool:
        typed = re.sub(r"[\s-]", "", offered).lower()
        return secrets.compare_digest(typed.encode(errors="replace"), self.value.encode())


def _new_key() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(_LENGTH))
