"""A tournament, as a pure function of its events. They are also its audit trail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tranque.scoring.competition.draw import Draw
from tranque.scoring.competition.formats import Plan
from tranque.scoring.competition.standings import Outcome, Sides, Team
from tranque.scoring.game.names import name_key


@dataclass(frozen=True)
class Pair:
    """An entrant. With rotating partners it is one player, who has no `players`.

    `table` is the room's table that it keeps in every round, as for a wheelchair.
    """

    name: str
    players: tuple[str, ...] = ()
    active: bool = True
    table: int | None = None


@dataclass(frozen=True)
class Planned:
    """Without this step a tournament is Swiss, by the SFDA's defaults."""

    plan: Plan


@dataclass(frozen=True)
class Entered:
    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class PairChanged:
    """Renamed, withdrawn or back."""

    pair: int
    now: Pair


@dataclass(frozen=True)
class Final:
    """`seeds` are those who qualified, best first."""

    seeds: tuple[int, ...]
    target: int
    minutes: int


@dataclass(frozen=True)
class Drawn:
    """It replaces a draw that has not started. Only the first round has a `seed`."""

    draw: Draw
    seed: int | None = None
    results: str | None = None  # a digest of the results that it was drawn from
    final: Final | None = None  # in each round of a final


@dataclass(frozen=True)
class Swapped:
    first: int
    second: int


@dataclass(frozen=True)
class Started:
    """`places` has each match's number in the draw and its table in the room. Without them the
    draw's first matches are at tables 1, 2 and so on. Its further matches wait for one."""

    matches: tuple[str, ...]
    places: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Unstarted:
    """The latest round, with no hand played, is a draw again. Its empty matches are void."""


@dataclass(frozen=True)
class Seated:
    """The draw's match number `table` starts at the room's table `at`."""

    table: int
    at: int
    match: str


@dataclass(frozen=True)
class Replayed:
    """A knockout's match is void, and waits for a table again with those who should be in it."""

    table: int
    sides: Sides


@dataclass(frozen=True)
class ClockChanged:
    running: bool


@dataclass(frozen=True)
class ResultTyped:
    """A result typed at the desk, which replaces the table's. An `outcome` of None removes it."""

    round: int
    table: int
    outcome: Outcome | None
    reported: Outcome | None = None  # what the table said at the time
    reason: str = ""
    match: str | None = None  # an empty one, where the match never had a table


@dataclass(frozen=True)
class TakenBack:
    """That round and those after it are void: a draw that has not started, or a whole final."""

    round: int


@dataclass(frozen=True)
class TieSettled:
    """The organiser's order, best first, for entrants who are level on every tie-break."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class Closed:
    closed: bool = True


Step = (
    Planned
    | Entered
    | PairChanged
    | Drawn
    | Swapped
    | Started
    | Unstarted
    | Seated
    | Replayed
    | ClockChanged
    | ResultTyped
    | TakenBack
    | TieSettled
    | Closed
)


@dataclass
class Round:
    """Rounds and tables count from 1. `matches` is None until it starts.

    A `table` is a match's number in the draw. It is the room's table of that number too, unless
    the match had to wait for one, or a pair keeps its own.
    """

    number: int
    draw: Draw
    seed: int | None = None
    matches: tuple[str, ...] | None = None
    typed: dict[int, ResultTyped] = field(default_factory=dict)
    drawn_from: str | None = None
    final: Final | None = None
    active: frozenset[int] | None = None  # who had not withdrawn when it started
    seatings: list[Seated] = field(default_factory=list)  # in order, void ones too
    seats: dict[int, Seated] = field(default_factory=dict)  # those that count, by `table`
    latest: dict[int, Seated] = field(default_factory=dict)  # by `at`, unless it is void

    @property
    def tables(self) -> range:
        return range(1, len(self.draw.tables) + 1)

    def seat(self, seated: Seated) -> None:
        self.seatings.append(seated)
        self.seats[seated.table] = self.latest[seated.at] = seated

    def replay(self, table: int, sides: Sides) -> None:
        tables = self.draw.sides
        tables[table - 1] = sides
        self.draw = Draw.of(tables, self.draw.resting, self.draw.for_third)
        self.seats.pop(table, None)
        self.latest = {at: one for at, one in self.latest.items() if one.table != table}
        self.typed.pop(table, None)

    def match_of(self, table: int) -> str | None:
        source = self.seats.get(table) or self.typed.get(table)
        return source.match if source else None

    def is_typed(self, table: int) -> bool:
        return self.outcome(table, None) is not None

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
        self.plan = Plan()
        self.pairs: list[Pair] = []
        self.rounds: list[Round] = []
        self.settled: list[tuple[int, ...]] = []
        self._settled_before_the_round: list[tuple[int, ...]] = []
        self.closed = False
        self.dropped_its_final = False  # it ended with a final that was drawn and not started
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

    @property
    def opening_of_the_final(self) -> Round | None:
        """The final's first round, started or not."""
        return next((one for one in self.rounds if one.final), None)

    def is_over(self, round_number: int) -> bool:
        """Whether a later draw, or the final standings, rest on that round."""
        return self.closed or round_number < len(self.rounds)

    def apply(self, step: Step) -> None:
        match step:
            case Planned(plan):
                self.rounds = self.rounds if plan.format == self.plan.format else self.started
                self.plan = plan
            case Entered(pairs):
                self.pairs += pairs
            case PairChanged(pair, now):
                self.pairs[pair] = now
            case Drawn(draw, seed, results, final):
                drawn = Round(len(self.started) + 1, draw, seed, drawn_from=results, final=final)
                self.rounds = [*self.started, drawn]
            case Swapped(first, second):
                self.rounds[-1].draw = self.rounds[-1].draw.swapped(first, second)
            case Started(matches, places):
                self._settled_before_the_round = list(self.settled)
                self.rounds[-1].matches, self.rounds[-1].active = matches, frozenset(self.active)
                # New results make new ties. A knockout's rounds do not change who is level below.
                if not (self.rounds[-1].final or self.plan.format == "knockout"):
                    self.settled = []
                for n, match in enumerate(matches):
                    self.rounds[-1].seat(Seated(*(places[n] if places else (n + 1, n + 1)), match))
            case Unstarted():
                last, self.settled = self.rounds[-1], self._settled_before_the_round
                self.rounds[-1] = Round(
                    last.number, last.draw, last.seed, drawn_from=last.drawn_from, final=last.final
                )
            case Seated():
                self.rounds = self.started
                self.rounds[-1].seat(step)
            case Replayed(table, sides):
                self.rounds = self.started
                self.rounds[-1].replay(table, sides)
            case ResultTyped():
                self.rounds[step.round - 1].typed[step.table] = step
            case TakenBack(number):
                self.rounds = self.rounds[: number - 1]
            case TieSettled(order):
                self.settled.append(order)
            case Closed(closed):
                opening = self.opening_of_the_final
                self.dropped_its_final = opening is not None and opening is self.pending
                self.closed, self.rounds = closed, self.started


def players_of(pairs: Sequence[Pair], team: Team) -> tuple[str, ...]:
    """A pair that gave none may be named after them, as in "Ana / Luis"."""
    if len(team) > 1:
        return tuple(pairs[one].name for one in team)
    pair = pairs[team[0]]
    halves = tuple(half.strip() for half in pair.name.split("/"))
    return pair.players or (halves if len(halves) == 2 and all(halves) else ())


def player_twice(pair: Pair) -> str | None:
    players = players_of([pair], (0,))
    return players[0] if len(players) > len(set(map(name_key, players))) else None


def kept_tables(pairs: Sequence[Pair]) -> dict[int, int]:
    """By entrant, for those who keep a table."""
    return {index: pair.table for index, pair in enumerate(pairs) if pair.table}


def team_name(pairs: Sequence[Pair], team: Team) -> str:
    return " / ".join(pairs[one].name for one in team)
