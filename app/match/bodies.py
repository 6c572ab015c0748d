"""The JSON that the API takes, with its limits."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints

from tranque.app.match.evidence import MOST_TILES, Evidence, Pips, PlacedTile
from tranque.app.schemas import Body
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.names import LONGEST_NAME, tidy_name
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import MOST_POINTS
from tranque.scoring.game.seats import PAIRS, AnySeat, Direction, Seat, Side
from tranque.scoring.match.events import Keep, Offence, RedealReason
from tranque.vision.reading import Link

MOST_IN_A_RUN = 100

Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(tidy_name)]
Reason = Annotated[str, StringConstraints(max_length=300), AfterValidator(tidy_name)]
Points = Annotated[StrictInt, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
Count = Annotated[StrictInt, Field(ge=0, le=10**9)]
Tiles = Annotated[list[tuple[Pips, Pips]], Field(max_length=MOST_TILES)]
FindingId = Annotated[str, StringConstraints(max_length=80)]
Options = Annotated[dict[str, StrictBool | int | str | list[int | str]], Field(max_length=40)]


class Write(Body):
    id: Annotated[str, StringConstraints(min_length=1, max_length=128)] | StrictInt | None = Field(
        None, description="The client's name for this write. Sending it again changes nothing."
    )

    author: Annotated[str, StringConstraints(max_length=64)] = Field(
        "", description="The device. With one, a write that crosses another becomes a question"
    )
    made: Annotated[float, Field(ge=0, le=10**9)] | None = Field(
        None, description="When it was made, in seconds on the match's clock"
    )
    age: Annotated[float, Field(ge=0, le=10**9)] | None = Field(
        None, description="The same with `stopped_for` added, so that it never stops"
    )
    seen: Count | None = Field(None, description="The match's `revision` that its author had seen")

    @property
    def request(self) -> str | None:
        return None if self.id is None else str(self.id)


class ChosenRules(Body):
    rules: Name = Field("parejas", description="A preset, or saved house rules")
    options: Options = {}


class Naming(Write):
    us: Name | None = None
    them: Name | None = None
    players: dict[AnySeat, Name] = {}

    @property
    def names(self) -> dict[Side, str]:
        given: list[tuple[Side, str | None]] = [
            *zip(PAIRS, (self.us, self.them), strict=True),
            *self.players.items(),
        ]
        return {side: name for side, name in given if name}


class NewMatch(ChosenRules, Naming):
    pass


class SavedRules(ChosenRules):
    name: Name


class HandFields(Write):
    """What is left out keeps its default in a new hand, and its value in an edited one."""

    winner: Side | None = None
    points: Count = Field(
        0, description="The pips, before `worth` and bonuses. Under `worth=one`, optional"
    )
    ending: Ending | None = None
    capicua: bool = False
    chuchazo: bool = False
    touched: bool = Field(False, description="Went out with a touched tile")
    leader: Seat | None = Field(None, description="Who went out, or the winners' lower hand")
    compared: tuple[Count, Count] | None = Field(
        None, description="The counts that decided a tranque"
    )
    left: Annotated[dict[Side, Count], Field(min_length=1)] | None = Field(
        None, description="Under `lowest_wins`, in place of all the above: some sides' own pips"
    )
    evidence: Evidence | None = Field(None, description="In an edit, only with one side's `left`")

    def changes(self) -> dict[str, Any]:
        facts = set(HandFields.model_fields) - {*Write.model_fields, "left", "evidence"}
        given = self.model_dump(include=self.model_fields_set & facts)
        if "points" in given:
            given["pips"] = given.pop("points")
        return {key: value for key, value in given.items() if (key, value) != ("ending", None)}


class NewHand(HandFields):
    number: Annotated[StrictInt, Field(ge=1, le=10**9)] | None = None
    winner: Side | None = Field(None, description="Needed unless `left` is given. null is a tie")
    fills: Count | None = Field(None, description="The `event` of the open line that it is for")


class HandEdit(HandFields):
    event: Count | None = Field(
        None, description="The hand's entry, to be sure that it is the same hand"
    )


class Bonus(Write):
    kind: Literal["opening", "all", "ends"]
    side: Side | None = None
    points: Points | None = Field(None, description="Only for `ends`: what they add up to")
    after_double: bool = Field(True, description="False if the hand opened with a mixed tile")
    partner_passed: bool = False


class Adjustment(Write):
    side: Side | None = None
    points: Points | None = Field(None, description="Left out, this is De caballeros")


class Infraction(Write):
    seat: Seat
    offence: Offence
    finding: FindingId | None = Field(
        None, description="The referee's finding that it is for, which is penalised only once"
    )


class Dismissal(Write):
    finding: FindingId


class SeatedTile(Body):
    tile: tuple[Pips, Pips]
    seat: Seat


class SeatCorrection(Write):
    """Who really played or held some tiles of a followed hand."""

    event: Count = Field(description="The hand's entry")
    version: Count | None = Field(
        None, description="The replay's `version`, to be sure that nobody has changed it since"
    )
    turn: Annotated[StrictInt, Field(ge=0, le=3)] = Field(
        0, description="Moves every tile this many seats to the right, before `tiles`"
    )
    tiles: Annotated[list[SeatedTile], Field(max_length=MOST_TILES)] = []
    score: Literal["change", "keep"] | None = Field(
        None, description="Needed where the corrected tiles give another result"
    )


class Ruling(Write):
    reason: Annotated[Reason, Field(min_length=1)]
    side: Side | None = None
    points: Points = 0


class JudgeCall(Write):
    waiting: bool = Field(True, description="False once the judge has come")


class Redeal(Write):
    seat: Seat | None = None
    reason: RedealReason | None = None


class Opener(Write):
    opener: Side


class Clock(Write):
    action: Literal["pause", "resume", "end"]


class Undo(Write):
    event: Count | None = None
    write: Annotated[str, StringConstraints(max_length=128)] | None = Field(
        None, description="The `id` of one's own write. If that has not come yet, it never counts"
    )


class Removal(Write):
    event: Count


class Answer(Write):
    event: Count
    keep: Keep | Literal["next"] = Field(description="`next` gives the write to the next match")


class RunItem(Body):
    path: Annotated[str, StringConstraints(max_length=40)] = Field(
        description="The write's own route, after the match's: `hands`, `hands/3`, `undo`"
    )
    body: dict[str, Any]


class Run(Body):
    writes: Annotated[list[RunItem], Field(max_length=MOST_IN_A_RUN)]


class Scoring(ChosenRules):
    """Typed `hands`, or placed `tiles` from a photo. With `match`, its rules and names apply."""

    match: Name | None = None
    fills: Count | None = Field(None, description="The `event` of the open line that it is for")
    hands: dict[Seat, Tiles] | None = None
    chain: Tiles = []
    tiles: Annotated[list[PlacedTile], Field(max_length=MOST_TILES)] = []
    links: Annotated[list[Link], Field(max_length=MOST_TILES)] = []
    winner: Side | None = None
    ending: Ending | None = None
    capicua: bool | None = None
    opener: Side | None = None
    last: Seat | None = None
    last_tile: tuple[Pips, Pips] | None = None
    direction: Direction | None = Field(None, description="As the hand was played")

    @property
    def said(self) -> Position:
        return Position(
            hands=self.hands or {},
            chain=self.chain,
            **self.model_dump(
                include={"winner", "ending", "capicua", "opener", "last", "last_tile"}
            ),
        )


class RefereeSetting(Body):
    on: bool
