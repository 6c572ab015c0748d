"""The hands that the camera asked about or got wrong, as one zip. It has no picture, name or date.

`results.json` lists them, and each `hand-N.json` is a saved hand.
docs/reference/camera.md gives the format.
"""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field, ValidationError

from tranque.scoring.game.hand import Ending, Hand, hand_sum
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat, Side, pair_of, seat_after, seats_of
from tranque.scoring.messages import Message, Refusal, quoted
from tranque.vision.live import hand_file
from tranque.vision.live.hand_file import HandFile

MOST_HANDS = 100
MOST_BYTES = 100 * 10**6
_RESULTS = "results.json"
_NO_DATE = (1980, 1, 1, 0, 0, 0)

Fate = Literal["alone", "asked", "corrected"]
M = TypeVar("M", bound=BaseModel)

_NOT_HANDS = Message(
    "not_exported_hands",
    "{file} is not a file of hands as Camera exports it: {cause}",
    "{file} no es un archivo de manos como los que exporta Cámara: {cause}",
)
_NO_ZIP = Message("", "it is not a whole zip.", "no es un zip completo.")
_MISSING = Message("", "it has no {name}.", "le falta {name}.")
_DAMAGED = Message("", "{name} is damaged.", "{name} está dañado.")
_TOO_LARGE = Message("", "{name} is over {most} MB.", "{name} pasa de {most} MB.")
_INVALID = Message("", "{name}: {where} {problem}", "{name}: {where} {problem}")


class Called(BaseModel):
    """A hand's result by itself, without the premio or the streak of its place in a match."""

    ending: Ending
    winner: Side | None
    points: int

    @staticmethod
    def of(hand: Hand, rules: Rules) -> "Called":
        points = sum(hand_sum(hand, rules).values())
        return Called(ending=hand.ending, winner=hand.winner, points=points)

    def pays_as(self, other: "Called | None") -> bool:
        """People who type a hand seldom say how it ended."""
        return bool(other and (self.winner, self.points) == (other.winner, other.points))

    def turned(self, steps: int, among: tuple[Seat, ...] = SEATS) -> "Called":
        if not self.winner:
            return self
        seat = seat_after(seats_of(self.winner)[0], "right", steps, among)
        return self.model_copy(update={"winner": seat if self.winner in SEATS else pair_of(seat)})


class Listed(BaseModel):
    """`said` is None where the camera had no result, and `right` where no hand was entered."""

    file: str
    fate: Fate
    said: Called | None
    right: Called | None


class _Results(BaseModel):
    format: Literal["tranque-hands"]
    version: Literal[1]
    hands: Annotated[list[Listed], Field(max_length=MOST_HANDS)]


class Sample(NamedTuple):
    fate: Fate
    said: Called | None
    right: Called | None
    saved_hand: bytes


def write_cases(samples: Iterable[Sample], path: Path) -> None:
    listed = []
    with zipfile.ZipFile(path, "w") as archive:
        for number, (fate, said, right, saved_hand) in enumerate(samples, 1):
            name = f"hand-{number}.json"
            archive.writestr(zipfile.ZipInfo(name, _NO_DATE), saved_hand, zipfile.ZIP_DEFLATED)
            listed.append(Listed(file=name, fate=fate, said=said, right=right))
        results = _Results(format="tranque-hands", version=1, hands=listed)
        archive.writestr(zipfile.ZipInfo(_RESULTS, _NO_DATE), results.model_dump_json(indent=1))


def list_cases(path: Path) -> list[Listed]:
    return _read(path, _RESULTS, _Results).hands


def hand_of(path: Path, listed: Listed) -> HandFile:
    return _read(path, listed.file, HandFile)


def _read(path: Path, name: str, kind: type[M]) -> M:
    try:
        return kind.model_validate_json(_member(path, name))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        cause = _INVALID(name=quoted(name), where=where, problem=first["msg"])
        raise _refusal(path, cause) from error


def _member(path: Path, name: str) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise _refusal(path, _TOO_LARGE(name=path.name, most=MOST_BYTES // 10**6))
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _refusal(path, _NO_ZIP) from error
    try:
        with archive, archive.open(name) as member:
            content = member.read(hand_file.MOST_BYTES + 1)
    except KeyError as error:
        raise _refusal(path, _MISSING(name=quoted(name))) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise _refusal(path, _DAMAGED(name=quoted(name))) from error
    if len(content) > hand_file.MOST_BYTES:
        raise _refusal(path, _TOO_LARGE(name=quoted(name), most=hand_file.MOST_BYTES // 10**6))
    return content


def _refusal(path: Path, cause: Message) -> Refusal:
    return Refusal(_NOT_HANDS(file=path.name, cause=cause))
