"""The events of /api/events."""

from typing import Annotated, Literal

from pydantic import Field

from tranque.app.match.views.match import QuestionCause, QuestionKind
from tranque.app.schemas import Pips, Schema, Text, left_out_if_none
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.match.state import WonBy

MoveChange = Literal["played", "passed", "corrected", "taken_back"]
HandChange = Literal["entered", "corrected", "removed"]
MatchChange = Literal["current", "started", "changed", "won", "reopened"]


class AnyEvent(Schema):
    """`time` is in Unix seconds. `match` is the match's id. The `demo`'s match is never stored."""

    table: int
    time: float
    match: str | None
    demo: bool


class StreamedMove(AnyEvent):
    """A pass has no `tile`. `seat` is null where the camera is not sure of it.

    `end` is the number that the tile was joined to, and `ends` are the chain's as it lies now.
    """

    event: Literal["move"]
    change: MoveChange
    seat: Seat | None
    tile: Pips | None
    end: int | None
    ends: Pips


class HandInBrief(Schema):
    """`entry` names it within its match for good, while its `number` may change."""

    entry: int
    number: int
    winner: Side | None
    points: int
    ending: Ending
    capicua: bool
    counted: bool
    left: dict[Side, int] | None = left_out_if_none()


class StreamedHand(HandInBrief, AnyEvent):
    """`score` is the match's, after this change."""

    event: Literal["hand"]
    change: HandChange
    explanation: Text
    score: dict[Side, int]


class StreamedQuestion(AnyEvent):
    """`question` is the same when it is `asked` and when it is `settled`."""

    event: Literal["question"]
    change: Literal["asked", "settled"]
    question: str
    cause: QuestionCause
    kind: QuestionKind
    number: int | None
    text: Text | None


class StreamedMatch(AnyEvent):
    """The whole score. `missed` says that events since the client's last one may be lost."""

    event: Literal["match"]
    change: MatchChange
    missed: bool = False
    names: dict[Side, str]
    target: int
    score: dict[Side, int]
    winner: Side | None
    winners: list[Side]
    won_by: WonBy | None
    provisional: bool
    hands: list[HandInBrief]


StreamedEvent = Annotated[
    StreamedMove | StreamedHand | StreamedQuestion | StreamedMatch, Field(discriminator="event")
]
