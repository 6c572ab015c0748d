"""A tournament, as anyone may see it. Pairs go by their index in `pairs`."""

from collections.abc import Sequence
from itertools import groupby

from tranque.app.match.views.match import MatchClock
from tranque.app.schemas import Schema, left_out_if_none
from tranque.app.store.contest import Contest
from tranque.app.store.folder import Store
from tranque.app.tournament.desk.flags import Flag, flags_of
from tranque.scoring.competition.formats import Plan
from tranque.scoring.competition.knockout import Bracket, Node
from tranque.scoring.competition.podium import Place, podium
from tranque.scoring.competition.standings import (
    Outcome,
    Sides,
    Standing,
    Team,
    TieBreak,
    standings,
)
from tranque.scoring.competition.tournament import Pair, Round


class DrawnTable(Schema):
    """`table` is the match's number in the draw, and `at` its table in the room, once it has one.

    Each of `sides` is a pair, or two players who entered alone. `pairs` has the first of each.
    """

    table: int
    at: int | None
    pairs: tuple[int, int]
    sides: Sides
    for_third: bool
    rematch: bool


class StartedTable(DrawnTable):
    """`reported` is the table's own result, and `outcome` the one that counts.

    A match that waited for its table has its own `clock`. A knockout's is `misplaced` if a
    correction sends others to it, and can be played again if it names the `rightful` ones.
    """

    match: str | None
    score: list[int]
    hands: int
    calls_judge: bool
    outcome: Outcome | None
    reported: Outcome | None
    typed: bool
    disputed: bool
    clock: MatchClock | None
    left_table: bool
    misplaced: bool
    rightful: Sides | None


class RoundView(Schema):
    """`stage` is how many a knockout has places for in this round: 2 in the final."""

    number: int
    started: bool
    seed: int | None
    stale: bool
    target: int
    stage: int | None
    may_swap: bool
    may_unstart: bool
    bye: int | None
    resting: list[int]
    free_tables: list[int]
    second_bye: bool
    tables: list[StartedTable | DrawnTable]


class StandingView(Schema):
    rank: int
    pair: str
    wins: int
    losses: int
    efectividad: int
    points: int
    opponents_wins: int | None = left_out_if_none()
    tied: bool
    withdrawn: bool | None = left_out_if_none()


class Tie(Schema):
    """Entrants who are level on every tie-break, as they rank. `settled`: by the organiser."""

    pairs: list[int]
    settled: bool


class BracketMatch(Schema):
    """A side is null until it is known, and empty if nobody will come."""

    sides: tuple[Team | None, Team | None]
    points: tuple[int, int] | None
    winner: int | None
    misplaced: bool


class TournamentView(Schema):
    """`target` and `minutes` are the latest round's. It is `complete` when no match is left.

    `flags` has all that is unfinished, undecided or out of date. `podium` is empty until it ends.
    """

    id: str
    name: str
    preset: str
    target: int
    minutes: int
    plan: Plan
    closed: bool
    complete: bool
    pairs: list[Pair]
    suggested_rounds: int
    rounds: int
    round: RoundView | None
    disputed_rounds: list[int]
    clock: MatchClock | None
    standings: list[StandingView]
    ties: list[Tie]
    flags: list[Flag]
    podium: list[Place]
    finalists: list[int]
    bracket: list[list[BracketMatch]] | None
    third_place: BracketMatch | None


class DeskView(Schema):
    """`preview` has the pairs that would be entered, if only a look was asked for."""

    tournament: TournamentView | None
    preview: list[Pair] | None = left_out_if_none()


def figures_shown(tie_breaks: Sequence[TieBreak]) -> list[str]:
    rare = ["opponents_wins"] if "opponents_wins" in tie_breaks else []
    return ["wins", "losses", "efectividad", "points", *rare]


def standing_rows(
    pairs: Sequence[Pair], ranked: Sequence[Standing], tie_breaks: Sequence[TieBreak]
) -> list[StandingView]:
    shown = (*figures_shown(tie_breaks), "tied")
    return [
        StandingView(
            rank=rank,
            pair=pairs[row.pair].name,
            withdrawn=not pairs[row.pair].active or None,
            **{key: vars(row)[key] for key in shown},
        )
        for rank, row in enumerate(ranked, 1)
    ]


def desk_view(store: Store, shown: int | None = None) -> DeskView:
    """With the tables of the latest round, or of the one that is `shown`."""
    with store.transaction():
        if not (contest := store.tournaments.load()):
            return DeskView(tournament=None)
        state, disputes = contest.state, set(store.twins.held())
        running = state.started and not (state.pending or state.closed)
        clocks = _clocks(store, contest, state.started[-1]) if running else {}
    competition = contest.competition
    drawn = contest.competition_of(state.rounds) if _opens_a_bracket(contest) else competition
    chosen = [one for one in state.rounds if shown in (None, one.number)]
    rules = contest.rules_of(state.rounds[-1]) if state.rounds else contest.rules
    bracket = drawn.bracket
    view = TournamentView(
        id=contest.id,
        name=contest.name,
        preset=contest.preset,
        target=rules.target,
        minutes=rules.minutes,
        plan=state.plan,
        closed=state.closed,
        complete=competition.is_complete,
        pairs=state.pairs,
        suggested_rounds=drawn.suggested_rounds,
        rounds=len(state.rounds),
        round=_round_view(contest, chosen[-1], disputes, bracket, clocks) if chosen else None,
        disputed_rounds=[
            one.number for one in state.started if any(contest.disputed(one, disputes))
        ],
        clock=clocks.get(""),
        standings=standing_rows(state.pairs, contest.standings, state.plan.tie_breaks),
        ties=_ties(contest.standings) if state.started else [],
        flags=flags_of(contest, disputes),
        podium=podium(competition) if state.closed else [],
        finalists=list(drawn.finalists),
        bracket=[list(map(_node_view, one)) for one in bracket.levels] if bracket else None,
        third_place=_node_view(bracket.third) if bracket and bracket.third else None,
    )
    return DeskView(tournament=view)


def _ties(ranked: Sequence[Standing]) -> list[Tie]:
    groups = (list(rows) for _, rows in groupby(ranked, lambda row: row.level))
    return [
        Tie(pairs=[row.pair for row in rows], settled=not rows[0].tied)
        for rows in groups
        if rows[1:]
    ]


def _opens_a_bracket(contest: Contest) -> bool:
    pending = contest.state.pending
    if not pending or contest.competition.bracket:
        return False
    return bool(pending.final) or contest.state.plan.format == "knockout"


def _clocks(store: Store, contest: Contest, round_: Round) -> dict[str, MatchClock]:
    """The round's clock under "", and those of matches that waited under their ids."""
    later = list(enumerate(round_.seatings))[len(round_.matches or ()) :]
    clocks = {}
    for key, seating in {"": 0, **{seat.match: n for n, seat in later}}.items():
        elapsed, running = store.clocks.read(contest.clock_of(round_, seating))
        clocks[key] = MatchClock(elapsed=round(elapsed, 1), running=running)
    return clocks


def _node_view(node: Node) -> BracketMatch:
    outcome = node.meeting.outcome if node.meeting else None
    return BracketMatch(
        sides=node.sides,
        points=outcome.points if outcome and outcome.status != "no-show" else None,
        winner=node.sides.index(node.winner) if node.winner else None,
        misplaced=node.misplaced,
    )


def _round_view(
    contest: Contest,
    round_: Round,
    disputes: set[str],
    bracket: Bracket | None,
    clocks: dict[str, MatchClock],
) -> RoundView:
    state, started = contest.state, round_.matches is not None
    bracket = bracket if round_.final or state.plan.format == "knockout" else None
    past = [] if bracket else state.rounds[: round_.number - 1]
    earlier = [one for before in past for one in contest.meetings(before)]
    together = {group for one in earlier for group in _not_to_repeat(one.sides)}
    swiss = earlier if state.plan.format == "swiss" else []
    rested = {row.pair for row in standings(len(state.pairs), swiss, 0) if row.byes}
    disputed, places = contest.disputed(round_, disputes), contest.places(round_)
    tables, stage, misplaced = [], None, contest.misplaced(round_)
    for table, sides in enumerate(round_.draw.sides, 1):
        view = DrawnTable(
            table=table,
            at=places.get(table),
            pairs=round_.draw.tables[table - 1],
            sides=sides,
            for_third=round_.draw.meeting(table).for_third,
            rematch=not together.isdisjoint(_not_to_repeat(sides)),
        )
        found = bracket.find(round_.draw.meeting(table)) if bracket else None
        stage = found[0] if found else stage
        if started:
            view = _started_view(
                contest, round_, view, clocks, disputed[table - 1], table in misplaced
            )
        tables.append(view)
    may_seat = started and round_ is state.started[-1] and not state.closed
    return RoundView(
        number=round_.number,
        started=started,
        seed=round_.seed,
        stale=contest.is_stale(round_),
        target=contest.rules_of(round_).target,
        stage=stage,
        may_swap=not (started or contest.competition.bracket),
        may_unstart=contest.is_unplayed(round_),
        bye=round_.draw.bye,
        resting=list(round_.draw.resting),
        second_bye=round_.draw.bye in rested,
        free_tables=contest.free_tables(round_) if may_seat and contest.waiting(round_) else [],
        tables=tables,
    )


def _not_to_repeat(sides: Sides) -> list[frozenset[int]]:
    """Two pairs as rivals, or two players as partners."""
    return list(map(frozenset, sides if sides[0][1:] else [sides[0] + sides[1]]))


def _started_view(
    contest: Contest,
    round_: Round,
    drawn: DrawnTable,
    clocks: dict[str, MatchClock],
    disputed: bool,
    misplaced: bool,
) -> StartedTable:
    table, seat = drawn.table, round_.seats.get(drawn.table)
    summary = contest.summaries[seat.match] if seat else None
    return StartedTable(
        **drawn.model_dump(exclude={"at"}),
        at=seat.at if seat else None,
        match=seat.match if seat else None,
        score=list(summary.score.values()) if summary else [0, 0],
        hands=summary.hand_count if summary else 0,
        calls_judge=bool(summary and summary.calls_judge),
        outcome=contest.outcome(round_, table),
        reported=contest.reported(round_, table),
        typed=round_.is_typed(table),
        disputed=disputed,
        clock=clocks.get(seat.match) if seat else None,
        left_table=bool(seat and round_.latest.get(seat.at) is not seat),
        misplaced=misplaced,
        rightful=contest.rightful_sides(round_, table) if misplaced else None,
    )
