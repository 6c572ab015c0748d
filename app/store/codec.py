"""Events as they are stored: a kind, and a JSON body."""

from typing import Any

from pydantic import TypeAdapter

from tranque.scoring import events
from tranque.scoring.events import Event

# These names are part of the stored format.
_KINDS: dict[type, str] = {
    events.HandPlayed: "hand",
    events.HandEdited: "edit",
    events.PassBonus: "pass",
    events.Adjusted: "adjustment",
    events.Infraction: "infraction",
    events.Redealt: "redeal",
    events.OpenerNamed: "opener",
    events.TimeCalled: "time",
    events.ClockSet: "clock",
    events.Renamed: "names",
    events.Ruled: "ruling",
    events.JudgeCalled: "judge",
    events.Struck: "strike",
}
_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


def encode(event: Event) -> tuple[str, str]:
    kind = _KINDS[type(event)]
    return kind, _ADAPTERS[kind].dump_json(event).decode()


def decode(kind: str, body: str) -> Event:
    event: Event = _ADAPTERS[kind].validate_json(body)
    return event
