"""The keys that let other devices in. They are in no backup, and outlive a damaged database."""

import contextlib
import hmac
import re
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tranque.app.store.files.atomic import write_whole
from tranque.app.store.files.document import Document, load

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
MOST_PLAYERS_KEYS = 2000  # beyond which the oldest ends
_LENGTH = 16

# `players` is the link that a club shows, and `player` what one phone gets for using it.
Role = Literal["owner", "table", "camera", "players", "player"]


class Scope(BaseModel):
    """What a key is for. It ends with `made_by`: another key's token, or a tournament's id."""

    model_config = ConfigDict(frozen=True)

    role: Role
    table: int | None = None
    player: str | None = None
    made_by: str | None = None


OWNER, PLAYERS, FIRST_TABLE = (
    Scope(role="owner"),
    Scope(role="players"),
    Scope(role="table", table=1),
)


class _Stored(Document):
    keys: dict[str, Scope] = {}
    # The tables where the desk has ended the camera, each with the tournament whose code is barred.
    barred: dict[int, str] = {}


class Keys:
    """A change that cannot be written raises OSError, and changes nothing."""

    def __init__(self, folder: Path) -> None:
        self._path, self._first = folder / "keys.json", folder / "table.key"
        self._lock, is_new = threading.RLock(), not self._path.exists()
        self._stored = load(_Stored, self._path)
        if not self._stored.keys:
            self._stored = _Stored(keys=self._first_keys(is_new))
            # On a full disk they last until the next start, and the score can still be seen.
            with contextlib.suppress(OSError):
                self._change()

    def find(self, offered: str) -> Scope | None:
        return self._stored.keys.get(re.sub(r"[\s-]", "", offered).lower())

    def players(self) -> set[str]:
        """Those whose phone has a key."""
        return {one.player for one in self._stored.keys.values() if one.player}

    def token(self, scope: Scope) -> str:
        """The key for that, which is made if there is none."""
        with self._lock:
            keys = self._stored.keys
            if known := next((token for token, one in keys.items() if one == scope), None):
                return known
            surplus = [token for token, one in keys.items() if one.player][:-MOST_PLAYERS_KEYS]
            kept = {token: one for token, one in keys.items() if token not in surplus}
            self._change(keys=kept | {(token := _new_token()): scope})
            return token

    def end(self, ends: Callable[[Scope], bool], renew: Scope | None = None) -> None:
        """With the keys that those made. A key for `renew` takes their place."""
        with self._lock:
            keys = self._stored.keys
            ended = {token for token, one in keys.items() if ends(one)}
            kept = {
                token: one for token, one in keys.items() if ended.isdisjoint((token, one.made_by))
            }
            self._change(keys=kept | ({_new_token(): renew} if renew else {}))

    def renew(self, scope: Scope) -> None:
        """A table's camera links end with its key, whoever made them."""
        self.end(lambda one: one == scope or bool(one.table and one.table == scope.table), scope)

    def end_cameras(self, table: int, bar: str | None = None) -> None:
        """`bar` is a tournament whose code may then make no other there."""
        with self._lock:
            self.end(lambda one: (one.role, one.table) == ("camera", table))
            if bar:
                self._change(barred=self._stored.barred | {table: bar})

    def camera_makers(self, table: int) -> set[str | None]:
        keys = self._stored.keys.values()
        return {one.made_by for one in keys if (one.role, one.table) == ("camera", table)}

    def is_barred(self, table: int, tournament: str) -> bool:
        return self._stored.barred.get(table) == tournament

    def lift_bar(self, table: int) -> None:
        with self._lock:
            if table in (barred := self._stored.barred):
                self._change(barred={n: one for n, one in barred.items() if n != table})

    def _change(self, **changes: object) -> None:
        stored = self._stored.model_copy(update=changes)
        first = next(token for token, one in stored.keys.items() if one == FIRST_TABLE)
        if first != self._kept_first():
            write_whole(self._first, first.encode())
        write_whole(self._path, stored.model_dump_json(indent=1, exclude_none=True).encode())
        self._stored = stored

    def _kept_first(self) -> str:
        """Table 1's key has its own file too, so that its printed card outlives `keys.json`."""
        return self._first.read_text(errors="replace").strip() if self._first.exists() else ""

    def _first_keys(self, is_new: bool) -> dict[str, Scope]:
        """A folder from before `keys.json` keeps its players' link, and table 1's camera phone."""
        first, keys = self._kept_first(), {_new_token(): OWNER}
        if not re.fullmatch(f"[{LETTERS}]{{{_LENGTH}}}", first):
            return keys | {_new_token(): FIRST_TABLE}
        if is_new:
            keys[derived(first, "players")] = PLAYERS
            keys["1" + derived(first, "camera 1")] = Scope(role="camera", table=1, made_by=first)
        return keys | {first: FIRST_TABLE}


def derived(secret: str, purpose: str, length: int = _LENGTH) -> str:
    digest = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:length])


def _new_token() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(_LENGTH))
