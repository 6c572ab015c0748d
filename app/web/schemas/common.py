"""What several answers share."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

Pips = tuple[int, int]
Pixel = tuple[int, int]


class Schema(BaseModel):
    # A field that a view gains must be declared, or it would be dropped without a word.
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


class Refused(Text):
    detail: str


class Doubt(Text):
    """`at` is its place in the picture, if it has one."""

    at: Pixel | None = left_out_if_none()


class Chain(Schema):
    tiles: list[Pips]
    ends: Pips


class QrLink(Schema):
    url: str
    qr: str
