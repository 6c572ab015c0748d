"""A small JSON file with a format version, for what is not part of the scores."""

import logging
from pathlib import Path
from typing import ClassVar, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from tranque.app.store.files.atomic import write_whole

_log = logging.getLogger(__name__)


class Document(BaseModel):
    """One is `expendable` if no person sets it, and play goes on when it cannot be saved."""

    expendable: ClassVar[bool] = False

    format: Literal[1] = 1

    def save(self, path: Path) -> None:
        """On a full disk it raises OSError, unless it is expendable. The old file stays."""
        try:
            write_whole(path, self.model_dump_json(indent=1).encode())
        except OSError as error:
            if not self.expendable:
                raise
            _log.warning("%s was not saved: %s", path.name, error.strerror)


D = TypeVar("D", bound=Document)


def load(kind: type[D], path: Path) -> D:
    """A file that cannot be understood is set aside, never overwritten."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return kind()
    except ValidationError:
        names = (path.with_suffix(f".unread-{n}.json") for n in range(1, 10**6))
        kept = path.rename(next(name for name in names if not name.exists()))
        _log.warning(
            "%s is damaged or from a newer Tranque. It is kept as %s", path.name, kept.name
        )
        return kind()
