"""A tournament, as a pure function of its events. They are also its audit trail."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tranque.scoring.names import visible
from tranque.scoring.standings import Outcome
from tranque.scoring.swiss import Draw


@dataclass(frozen=True)
class Pair:
    name: str
    players: tuple[str, ...] = ()
    active: bool = True


@dataclass(frozen=True)
class Entered:
    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class PairChanged:
    """Renamed, withdrawn or back."""

    pair: int
    now: Pair


@dataclass(frozen=True)
class Drawn:
    """It replaces a draw that has not started. Only the first round has a `seed`."""

    draw: Draw
    seed: int | None = None
    results: str | None = None  # a digest of the results that it was drawn from


@dataclass(frozen=True)
class Swapped:
    first: int
    second: int


@dataclass(frozen=True)
class Started:
    matches: tuple[str, ...]  # of each table


@dataclass(frozen=True)
class ClockChanged:
    running: bool


@dataclass(frozen=True)
class ResultTyped:
    """It stands in place of the table's own. None gives the table's own its place back."""

    round: int
    table: int
    outcome: Outcome | None
    reported: Outcome | None = None  # what the table said at the time
    reason: str = ""


@dataclass(frozen=True)
class Closed:
    closed: bool = True


Step = Entered | PairChanged | Drawn | Swapped | Started | ClockChanged | ResultTyped | Closed


@dataclass
class Round:
    """Rounds and tables count from 1. `matches` is None until it starts."""

    number: int
    draw: Draw
    seed: int | None = None
    matches: tuple[str, ...] | None = None
    typed: dict[int, ResultTyped] = field(default_factory=dict)
    drawn_from: str | None = None

    def outcome(self, table: int, reported: Outcome | None) -> Outcome | None:
        return (self.typed[table].outcome if table in self.typed else None) or reported

    def disputed(self, table: int, reported: Outcome | None) -> bool:
        """Whether the table has reported a result that the desk neither typed nor knew of."""
        typed = self.typed.get(table)
        return bool(
            typed and typed.outcome and reported not in (None, typed.outcome, typed.reported)
        )


class Tournament:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.pairs: list[Pair] = []
        self.rounds: list[Round] = []
        self.closed = False
        for step in steps:
            self.apply(step)

    @property
    def started(self) -> list[Round]:
        return [one for one in self.rounds if one.matches is not None]

    @property
    def pending(self) -> Round | None:
        """A round that is drawn and has not started."""
        return next((one for one in self.rounds[-1:] if one.matches is None), None)

    @property
    def active(self) -> set[int]:
        return {index for index, pair in enumerate(self.pairs) if pair.active}

    def is_over(self, round_number: int) -> bool:
        """Whether a later draw, or the final standings, rest on that round."""
        return self.closed or round_number < len(self.rounds)

    def apply(self, step: Step) -> None:
        match step:
            case Entered(pairs):
                self.pairs += pairs
            case PairChanged(pair, now):
                self.pairs[pair] = now
            case Drawn(draw, seed, results):
                drawn = Round(len(self.started) + 1, draw, seed, drawn_from=results)
                self.rounds = [*self.started, drawn]
            case Swapped(first, second):
                self.rounds[-1].draw = _swapped(
                    self.rounds[-1].draw, {first: second, second: first}
                )
            case Started(matches):
                self.rounds[-1].matches = matches
            case ResultTyped():
                self.rounds[step.round - 1].typed[step.table] = step
            case Closed(closed):
                self.closed, self.rounds = closed, self.started


def _swapped(draw: Draw, other: dict[int, int]) -> Draw:
    tables = tuple((other.get(a, a), other.get(b, b)) for a, b in draw.tables)
    return replace(
        draw, tables=tables, bye=None if draw.bye is None else other.get(draw.bye, draw.bye)
    )


def name_key(name: str) -> str:
    """Names that differ only in letter case, spacing, quotes or unseen marks are one name."""
    quotes = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}
    plain = unicodedata.normalize("NFKC", visible(name)).translate(quotes)
    return " ".join(plain.casefold().split())
