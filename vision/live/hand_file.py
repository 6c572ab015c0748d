"""One hand's observations as a file. It holds numbers only, and no picture of anybody."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Message, Refusal
from tranque.vision.live.tiles.observations import Arrival, Look, Observation

SUFFIX = ".json"
MOST_OBSERVATIONS = 3000
MOST_BYTES = 10**7

_NOT_A_HAND = Message(
    "not_a_hand_file",
    "{file} is not a hand as Tranque saves it: {cause}",
    "{file} no es una mano como las guarda Tranque: {cause}",
)
_TOO_LARGE = Message(
    "too_large",
    "{file} is too large for a saved hand: the limit is {most} MB.",
    "{file} es demasiado grande para ser una mano guardada: el límite es de {most} MB.",
)


def _with_areas(seen: Observation) -> Observation:
    for look in seen.looks:
        if (np.abs(np.linalg.det(np.array(look.frames)[..., :2])) < 1).any():
            raise ValueError(f"the tile at spot {look.spot} has no area")
    return seen


Coordinate = Annotated[float, Field(ge=-10, le=10)]


class HandFile(BaseModel):
    """`bottom` and `south` are as in `Table`."""

    format: Literal[1] = 1
    rules: Annotated[Rules, AfterValidator(lambda rules: rules.with_options(rules.as_options()))]
    bottom: Seat = "south"
    south: tuple[Coordinate, Coordinate] | None = None
    observations: Annotated[
        list[Annotated[Observation, AfterValidator(_with_areas)]],
        Field(max_length=MOST_OBSERVATIONS),
    ]

    def as_text(self) -> str:
        """Its times count from its first observation, and not on the camera's clock."""
        start = self.observations[0].time if self.observations else 0
        observations = [_earlier(seen, start) for seen in self.observations]
        return self.model_copy(update={"observations": observations}).model_dump_json()


def _earlier(seen: Observation, seconds: float) -> Observation:
    def shifted(look: Look) -> Look:
        if not (came := look.arrival):
            return look
        since = None if came.since is None else round(came.since - seconds, 2)
        return replace(look, arrival=Arrival(since, round(came.time - seconds, 2), came.arm))

    return replace(seen, time=round(seen.time - seconds, 2), looks=tuple(map(shifted, seen.looks)))


def open_hand(path: Path) -> HandFile:
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(_TOO_LARGE(file=path.name, most=MOST_BYTES // 10**6))
    try:
        return HandFile.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([".".join(map(str, first["loc"])), first["msg"]]).strip()
        raise Refusal(_NOT_A_HAND(file=path.name, cause=cause)) from error
