"""One hand's observations as a file. It holds numbers only, and no picture of anybody."""

from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from tranque.scoring.messages import Message, Refusal
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.vision.live.observations import Observation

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
        return self.model_dump_json()


def open_hand(path: Path) -> HandFile:
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(_TOO_LARGE(file=path.name, most=MOST_BYTES // 10**6))
    try:
        return HandFile.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([".".join(map(str, first["loc"])), first["msg"]]).strip()
        raise Refusal(_NOT_A_HAND(file=path.name, cause=cause)) from error
