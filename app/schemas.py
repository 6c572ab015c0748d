"""The base of the JSON that Tranque takes and gives, and the parts that many answers share."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from tranque.scoring import messages

Pips = tuple[int, int]
Pixel = tuple[int, int]
Signal = Literal["good", "weak", "none"]
Seats = Literal["set", "unset", "to_confirm"]
CameraTrouble = Literal["lost", "seats", "battery", "late", "weak"]

_BAD_FIELD = messages.Message(
    "bad_request", "{field}: {problem}.", "El dato {field} no es válido ({problem})."
)


class Body(BaseModel):
    # A misspelt field would otherwise be dropped, and a bonus with it.
    model_config = ConfigDict(extra="forbid")


def bad_field(place: Sequence[int | str], problem: str) -> messages.Message:
    field = ".".join(part for part in place if isinstance(part, str))[:60] or "body"
    return _BAD_FIELD(field=field.encode(errors="replace").decode(), problem=problem)


class Schema(BaseModel):
    """An answer. The page's types and the Python API's results come from these."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def left_out_if_none() -> Any:
    return Field(None, exclude_if=lambda value: value is None)


class Nothing(Schema):
    pass


class Text(Schema):
    """A sentence in both languages, with a code for programs."""

    reason: str
    message: str
    message_es: str

    @classmethod
    def of(cls, message: messages.Message, **more: object) -> Self:
        return cls(reason=message.code, message=message.en, message_es=message.es, **more)


def text_or_none(message: messages.Message | None) -> Text | None:
    return Text.of(message) if message else None


class Doubt(Text):
    """`at` is its place in the picture, if it has one."""

    at: Pixel | None = left_out_if_none()


def doubt_view(doubt: messages.Doubt) -> Doubt:
    return Doubt.of(doubt.message, at=doubt.at and tuple(map(round, doubt.at)))


class CameraHealth(Schema):
    """`battery` is in percent. `delay` is the seconds from a frame's arrival until it is followed.

    `trouble` is the worst of what needs somebody. What is not known is null.
    """

    signal: Signal
    battery: int | None = Field(default=None, ge=0, le=100)
    charging: bool = False
    seats: Seats | None = None
    delay: int | None = Field(default=None, ge=0, le=10**9)
    trouble: CameraTrouble | None = None
