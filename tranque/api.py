"""Read a picture, score a hand, follow a game and ask the coach, as the commands do."""

from collections.abc import Generator, Iterable, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tranque.app.camera.following import follow_camera, follow_recording
from tranque.app.camera.settings import Spot
from tranque.app.camera.views.events import (
    ChainEvent,
    HandEvent,
    Move,
    PassEvent,
    event_view,
    is_final,
)
from tranque.app.camera.views.events import EventView as Event
from tranque.app.camera.views.reading import Reading, Tile, reading_view
from tranque.app.coach.views import Choice, choice_view
from tranque.app.match.files.hand_record import HandRecord, WrittenSeat, WrittenTile
from tranque.app.match.files.rules_file import named_rules
from tranque.app.match.views.result import Chain, Result, result_view
from tranque.app.schemas import Doubt
from tranque.firmware.camera_worker import Aim
from tranque.firmware.cameras.sources import source_named
from tranque.scoring.coach import advice
from tranque.scoring.coach.asking import question_of
from tranque.scoring.game.position import Position
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.tiles import MOST_PIPS, checked_set
from tranque.scoring.messages import Message, Point, Refusal
from tranque.vision.live import pipeline
from tranque.vision.photos import AnyPicture, as_photo
from tranque.vision.table.result import score_reading, seating_for
from tranque.vision.table_reader import TableReader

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

_BAD_ARGUMENT = Message("bad_argument", "{name}: {problem}.", "{name} no es válido ({problem}).")

_reader = cache(TableReader)


def read(picture: AnyPicture, *, highest: int = MOST_PIPS) -> Reading:
    """The face-up tiles and the chain. `highest` is the most pips on a half: 6, 9 or 12."""
    reading = _reader().read(as_photo(picture), checked_set(highest))
    return reading_view(reading)


def score(
    picture: AnyPicture,
    rules: str = "parejas",
    *,
    options: Mapping[str, object] | None = None,
    bottom: Seat = "south",
    winner: Side | None = None,
    tranque: bool = False,
    capicua: bool | None = None,
    opener: Side | None = None,
    last: Seat | None = None,
    last_tile: tuple[int, int] | None = None,
) -> Result:
    """One finished hand. The arguments from `winner` on say what the tiles cannot tell."""
    chosen = named_rules(rules).with_options(options or {})
    said = Position(
        winner=_checked("winner", winner, Side | None),
        ending="tranque" if tranque else None,
        capicua=capicua,
        opener=_checked("opener", opener, Side | None),
        last=_checked("last", last, Seat | None),
        last_tile=_checked("last_tile", last_tile, tuple[int, int] | None),
    )
    reading = _reader().read(as_photo(picture), chosen.set)
    seating = seating_for(reading, chosen, _checked("bottom", bottom, Seat))
    return result_view(score_reading(reading, seating, chosen, said))


def follow(
    source: str | int | PathLike[str] | Iterable[tuple[float, AnyPicture]],
    rules: str | None = None,
    *,
    options: Mapping[str, object] | None = None,
    bottom: Seat | None = None,
    south: Point | None = None,
) -> Generator[Event, None, None]:
    """The events of a recording, a camera, or (seconds, picture) pairs.

    `rules` are `parejas` unless a saved hand has its own. Closing the generator stops a camera.
    """
    bottom, south = _checked("bottom", bottom, Seat | None), _checked("south", south, Spot | None)
    named = named_rules(rules) if rules else None
    chosen = (named or named_rules("parejas")).with_options(options or {})
    if not isinstance(source, str | int | PathLike):
        frames = ((seconds, as_photo(picture).pixels) for seconds, picture in source)
        seen = pipeline.follow(frames, _reader(), chosen, bottom or "south", south=south)
    elif isinstance(source, PathLike) or (isinstance(source, str) and Path(source).exists()):
        chosen, seen = follow_recording(Path(source), _reader, named, options or {}, bottom, south)
    else:
        aim = Aim(chosen, bottom or "south", south=south)
        seen = follow_camera(source_named(str(source)), _reader(), aim)
    return (event_view(one, chosen) for one in seen if is_final(one))


def advise(
    moves: Iterable[Move | Mapping[str, object]],
    seat: Seat,
    tiles: Iterable[tuple[int, int]],
    rules: str = "parejas",
    *,
    options: Mapping[str, object] | None = None,
) -> list[Choice]:
    """What each play is worth to the seat that holds `tiles`, best first. None, if it must pass."""
    written = [one.model_dump() if isinstance(one, Move) else one for one in moves]
    question = question_of(
        HandRecord.of({"moves": written, "hands": {}}).moves_made,
        _checked("seat", seat, WrittenSeat),
        _checked("tiles", tiles, list[WrittenTile]),
        named_rules(rules).with_options(options or {}),
    )
    return [choice_view(one) for one in advice.advise(question).choices]


def _checked(name: str, value: object, kind: Any) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        problem = " or ".join(one["msg"] for one in error.errors())
        raise Refusal(_BAD_ARGUMENT(name=name, problem=problem)) from error
