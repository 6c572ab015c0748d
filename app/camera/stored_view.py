"""A camera's view as its settings hold it: places and codes, and no pixels."""

import base64
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, model_validator

from tranque.vision.live.frames.viewpoint import CODE_BYTES, Landmarks, Look

_STEPS = 8  # to a pixel
_PLACE = np.dtype([("point", "<u2", 2), ("code", "u1", CODE_BYTES)])

Share = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=1)]


class StoredLook(BaseModel):
    """As `Look`. `places` has each landmark's point and code, in base 64."""

    part: tuple[Share, Share, Share, Share]
    size: tuple[Side, Side]
    spot: tuple[FiniteFloat, FiniteFloat]
    turn: FiniteFloat
    cloth: tuple[Share, Share] | None
    places: str

    @staticmethod
    def of(look: Look) -> "StoredLook":
        seen = look.landmarks
        places = np.empty(len(seen.points), _PLACE)
        places["point"], places["code"] = np.rint(seen.points * _STEPS), seen.codes
        return StoredLook(
            part=seen.part,
            size=seen.size,
            spot=(look.spot.real, look.spot.imag),
            turn=look.turn,
            cloth=seen.cloth,
            places=base64.b64encode(places.tobytes()).decode(),
        )

    def look(self) -> Look:
        places = np.frombuffer(base64.b64decode(self.places, validate=True), _PLACE)
        points, codes = (places["point"] / _STEPS).astype(np.float32), places["code"].copy()
        seen = Landmarks(self.part, self.size, points, codes, self.cloth)
        return Look(seen, complex(*self.spot), self.turn)

    @model_validator(mode="after")
    def _can_be_compared(self) -> "StoredLook":
        left, top, right, bottom = self.part
        if not (left < right and top < bottom and len(self.look().landmarks.points)):
            raise ValueError("a look needs an area and landmarks")
        return self
