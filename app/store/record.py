"""A match as the store gives it out: whole, or summarised for lists."""

from dataclasses import dataclass
from typing import Literal

from tranque.app.schemas import Schema
from tranque.scoring.competition.standings import Outcome
from tranque.scoring.game.seats import PAIRS, Side
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match, WonBy
from tranque.scoring.match.timing import Moment

ByCamera = Literal["first", "next"]  # a table's first match, or the one after a match that was won


@dataclass(frozen=True)
class Fixture:
    """A match's place in a tournament. `desk_match` is the desk's id for a joined table's copy."""

    round: int
    table: int
    clock: str
    desk_match: str | None = None
    settled: bool = False  # the desk has typed or accepted its result
    verdict: Outcome | None = None  # typed at the desk, in place of the pad's result
    closed: bool = False  # at the desk: the tournament has ended


class Score(Schema):
    """What a match's summary and its whole view share. Older summaries lack the optional fields.

    `winner` is the first of `winners`, who are several where level players share the win.
    """

    id: str
    preset: str
    started_at: str
    names: dict[Side, str]
    score: dict[Side, int]
    winner: Side | None
    winners: list[Side]
    lowest_wins: bool = False
    won_by: WonBy | None = None
    shutout: bool
    six_love: bool = False
    calls_judge: bool = False


class Summary(Score):
    """What lists and statistics need. It is stored too, but only as a cache."""

    updated_at: str
    hand_count: int
    table: int = 1
    questions: int = 0


@dataclass(frozen=True)
class Record:
    """A stored match, with the seconds on its clock and its age when it was loaded."""

    id: str
    origin: Origin
    preset: str
    started_at: str
    match: Match
    table: int
    elapsed: float = 0
    fixture: Fixture | None = None
    by_camera: ByCamera | None = None
    age: float = 0  # seconds since it began, which run on while its clock is stopped
    request: str | None = None  # the name of the write that started it

    @property
    def now(self) -> Moment:
        return Moment(self.age, self.elapsed)

    @property
    def may_be_withdrawn(self) -> bool:
        """Whether Undo takes the match itself back, and returns to the one before it."""
        return self.by_camera == "next" and not self.has_begun

    @property
    def has_begun(self) -> bool:
        match = self.match
        return bool(match.lines or match.open_lines or any(one.left for one in match.rounds))

    @property
    def settled(self) -> bool:
        return bool(self.fixture and self.fixture.settled)

    @property
    def is_over(self) -> bool:
        return bool(self.match.winner) or self.settled

    @property
    def score(self) -> Score:
        """What every screen shows: the desk's result if it typed one, else the pad's."""
        own, verdict = self._pads_score(), self.fixture.verdict if self.fixture else None
        if not verdict:
            return own
        winner = None if verdict.winner is None else PAIRS[verdict.winner]
        agrees, played = winner == own.winner, verdict.status == "played"
        won_by = verdict.status if not played else own.won_by if agrees else "target"
        return own.model_copy(
            update={
                "score": dict(zip(PAIRS, verdict.points, strict=True)),
                "winner": winner,
                "winners": [winner] if winner else [],
                "won_by": won_by if winner else None,
                "shutout": own.shutout and agrees and played and min(verdict.points) <= 0,
                "six_love": own.six_love and agrees,
            }
        )

    def _pads_score(self) -> Score:
        match = self.match
        return Score(
            id=self.id,
            preset=self.preset,
            started_at=self.started_at,
            names=dict(match.names),
            score=match.score,
            winner=match.winner,
            winners=match.winners,
            lowest_wins=match.rules.lowest_wins,
            won_by=match.won_by,
            shutout=match.shutout,
            six_love=match.six_love,
            calls_judge=match.calls_judge,
        )

    def summary(self, updated_at: str) -> Summary:
        """A desk's has the pad's own result, which the tournament compares with what was typed."""
        return Summary(
            **dict(self._pads_score() if self.origin is Origin.DESK else self.score),
            updated_at=updated_at,
            hand_count=sum(hand.counted for hand in self.match.hands),
            table=self.table,
            questions=len(self.match.versions.questions),
        )
