"""What a table with its own Tranque and the desk say to each other.

Each keeps its own log of the match. The table sends every entry of its log that the desk has not
counted; the desk remembers which of its own entries each one is, and answers with the rest.
"""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tranque.scoring import events
from tranque.scoring.events import Event
from tranque.scoring.seats import Side

MOST_ENTRIES = 20  # in one message

Name = Annotated[str, Field(max_length=64)]


class Written(BaseModel):
    """An entry under its sender's number. What it points at has the table's numbers."""

    number: Annotated[int, Field(ge=1, le=10**6)]
    kind: Name
    body: str
    elapsed: Annotated[float, Field(ge=0, le=10**9)]
    hand_number: int | None = None  # the hand that was in play when it was written
    copy_of: int | None = None  # the desk's entry that this one came from


class Report(BaseModel):
    """With no `match` it only asks what to play."""

    match: Name | None = None
    own_match: Name = ""
    entries: Annotated[list[Written], Field(max_length=MOST_ENTRIES)] = []
    length: int = 0  # of the table's whole log


class Assignment(BaseModel):
    match: Name
    round: int
    table: int
    preset: Name
    rules: dict[str, Any]
    names: dict[Side, Name]
    elapsed: float
    running: bool


class Reply(BaseModel):
    tournament: Name
    table: int
    assignment: Assignment | None = None
    counted: int = 0  # how many of the table's entries the desk has
    disputed: bool = False
    entries: list[Written] = []
    wanted_photos: list[Name] = []


def retargeted(event: Event, numbers: dict[int, int]) -> Event | None:
    """The event with the other side's number for what it points at. None if there is none."""
    if isinstance(event, events.HandEdited | events.Struck):
        return replace(event, target=numbers[event.target]) if event.target in numbers else None
    return event
