"""Events as they are stored: a kind, and a JSON body."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from tranque.scoring.match import events
from tranque.scoring.match.events import Event, Stamp

# These names are part of the stored format.
_KINDS: dict[type, str] = {
    events.HandPlayed: "hand",
    events.HandEdited: "edit",
    events.PipsLeft: "left",
    events.EndsScored: "ends",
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
    events.LeftOpen: "open",
    events.Questioned: "question",
    events.Answered: "answer",
}
_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}
_STAMP = TypeAdapter(Stamp)


def encode(event: Event) -> tuple[str, str]:
    kind = _KINDS[type(event)]
    return kind, _ADAPTERS[kind].dump_json(event).decode()


def decode(kind: str, body: str) -> Event:
    event: Event = _ADAPTERS[kind].validate_json(body)
    return event


def encode_stamp(stamp: Stamp) -> str:
    return _STAMP.dump_json(stamp, exclude_defaults=True).decode()


@lru_cache(maxsize=4096)
def decode_stamp(text: str) -> Stamp:
    return _STAMP.validate_json(text)
