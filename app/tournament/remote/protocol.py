"""What a table with its own Tranque and the desk say to each other.

Each keeps its own log of the match. The table sends every entry of its log that the desk has not
counted; the desk remembers which of its own entries each one is, and answers with the rest.
"""

import re
from importlib.metadata import version
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from tranque.app.match.evidence import Evidence
from tranque.app.schemas import CameraHealth
from tranque.app.store.codec import decode
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.game.seats import Side
from tranque.scoring.match.events import Event, HandEdited, HandPlayed, Stamp
from tranque.scoring.messages import Conflict, Message, Refusal

MOST_ENTRIES = 20  # in one message
VERSION = version("tranque")
VERSION_HEADER = "Tranque-Version"  # on each request and each answer

_UPGRADE_THE_TABLE = Message(
    "other_version",
    "This table has an older Tranque than the desk. Upgrade the table. Its hands are kept.",
    "Esta mesa tiene un Tranque más viejo que el de la organización. Actualiza la mesa."
    " Sus manos no se pierden.",
)
_UPGRADE_THE_DESK = Message(
    "other_version",
    "The desk has an older Tranque than this table. Upgrade the desk. The table's hands are kept.",
    "La organización tiene un Tranque más viejo que el de esta mesa. Actualiza el de la"
    " organización. Las manos de la mesa no se pierden.",
)
_BAD_ENTRY = Message(
    "bad_entry", "Entry {number} cannot be read.", "No se puede leer el apunte {number}."
)


def _sound(stamp: Stamp) -> Stamp:
    times = (stamp.made, stamp.age, stamp.stored)
    if len(stamp.author) > 64 or not all(abs(one or 0) <= 10**9 for one in times):
        raise ValueError("the author is too long, or the time is out of range")
    return stamp


Name = Annotated[str, Field(max_length=64)]


class Written(BaseModel):
    """An entry under its sender's number. What it points at has the table's numbers."""

    number: Annotated[int, Field(ge=1, le=10**6)]
    kind: Name
    body: str
    elapsed: Annotated[float, Field(ge=0, le=10**9)]
    hand_number: int | None = None  # the hand that was in play when it was written
    copy_of: int | None = None  # the desk's entry that this one came from
    stamp: Annotated[Stamp, AfterValidator(_sound)] = Stamp()


class Report(BaseModel):
    """With no `match` it only asks what to play."""

    match: Name | None = None
    own_match: Name = ""
    entries: Annotated[list[Written], Field(max_length=MOST_ENTRIES)] = []
    length: int = 0  # of the table's whole log
    camera: CameraHealth | None = None


class Assignment(BaseModel):
    """The match that the table is to play, with the time on its clock."""

    match: Name
    round: int
    table: int
    preset: Name
    rules: dict[str, Any]
    names: dict[Side, Name]
    elapsed: float
    running: bool
    age: float | None = None


class Reply(BaseModel):
    tournament: Name
    table: int
    assignment: Assignment | None = None
    counted: int = 0  # how many of the table's entries the desk has
    disputed: bool = False
    entries: list[Written] = []
    wanted_photos: list[Name] = []
    settled: bool = False  # the desk has the match's result, and play on it should stop
    verdict: Outcome | None = None  # typed at the desk, in place of the table's result


def check_versions(desk: str, table: str) -> None:
    """A side that names no version is the older."""
    if desk != table:
        at_desk, at_table = (list(map(int, re.findall("[0-9]{1,9}", one))) for one in (desk, table))
        raise Conflict(_UPGRADE_THE_TABLE if at_table < at_desk else _UPGRADE_THE_DESK)


def event_of(written: Written) -> Event:
    try:
        event = decode(written.kind, written.body)
        if isinstance(event, HandPlayed | HandEdited) and event.evidence:
            Evidence.model_validate(event.evidence)
    except (KeyError, ValidationError) as error:
        raise Refusal(_BAD_ENTRY(number=written.number)) from error
    return event
