"""From pictures to tiles and games: `TableReader` reads one, and `GameTracker` follows many."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GameTracker", "TableReader"]

if TYPE_CHECKING:
    from tranque.vision.live.tracker import GameTracker
    from tranque.vision.table_reader import TableReader
else:
    # They load ONNX Runtime, which commands that read no picture should not wait for.
    _HOMES = {"GameTracker": ".live.tracker", "TableReader": ".table_reader"}

    def __getattr__(name: str) -> type:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)
