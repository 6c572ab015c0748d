"""The camera that keeps score at a domino table. docs/reference/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Chain",
    "ChainEvent",
    "Choice",
    "Doubt",
    "Event",
    "HandEvent",
    "Move",
    "PassEvent",
    "Reading",
    "Refusal",
    "Result",
    "Tile",
    "advise",
    "follow",
    "read",
    "score",
]

if TYPE_CHECKING:
    from tranque.api import (
        Chain,
        ChainEvent,
        Choice,
        Doubt,
        Event,
        HandEvent,
        Move,
        PassEvent,
        Reading,
        Refusal,
        Result,
        Tile,
        advise,
        follow,
        read,
        score,
    )
else:
    # They load NumPy and ONNX Runtime, which most commands should not wait for.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("tranque.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
