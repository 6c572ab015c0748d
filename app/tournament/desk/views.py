"""A tournament as JSON. All of it is for the room to see."""

import sqlite3
from collections.abc import Sequence
from dataclasses import asdict

from tranque.app.match.views.match import Json
from tranque.app.store import rounds, tournaments
from tranque.app.store.folder import Store
from tranque.app.store.tournaments import Contest
from tranque.scoring.competition.knockout import Bracket, Node
from tranque.scoring.competition.standings import (
    SFDA_TIE_BREAKS,
    Sides,
    Standing,
    TieBreak,
    standings,
)
from tranque.scoring.competition.tournament import Pair, Round

_WITH_NO_TABLE = {
    **dict.fromkeys(("at", "match", "clock")),
    **{"score": (0, 0), "hands": 0, "calls_judge": False, "left_table": False},
}


def figures_shown(tie_breaks: Sequence[TieBreak]) -> list[str]:
    rare = ["opponents_wins"] if "opponents_wins" in tie_breaks else []
    return ["wins", "losses", "efectividad", "points", *rare]


def standing_rows(
    pairs: Sequence[Pair],
    ranked: Sequence[Standing],
    tie_breaks: Sequence[TieBreak] = SFDA_TIE_BREAKS,
) -> list[Json]:
    return [
        {"rank": rank, "pair": pairs[row.pair].name}
        | {name: getattr(row, name) for name in (*figures_shown(tie_breaks), "tied")}
        for rank, row in enumerate(ranked, 1)
    ]


def tournament_view(store: Store, shown: int | None = None) -> Json | None:
    """With the tables of the latest round, or of the one that is `shown`."""
    with store.database.transaction() as sql:
        contest = tournaments.load(sql)
        if contest is None:
            return None
        state = contest.state
        running = (
            state.started[-1] if state.started and not (state.pending or state.closed) else None
        )
        clocks = _clocks(store, sql, contest, running) if running else {}
        disputes = tournaments.matches_in_dispute(sql)
    chosen = [one for one in state.rounds if shown in (None, one.number)][-1:]
    competition = contest.competition
    drawn = contest.competition_of(state.rounds) if _opens_a_bracket(contest) else competition
    rules = contest.rules_of(state.rounds[-1]) if state.rounds else contest.rules
    return {
        "id": contest.id,
        "name": contest.name,
        "preset": contest.preset,
        "target": rules.target,
        "minutes": rules.minutes,
        "plan": asdict(state.plan),
        "closed": state.closed,
        "complete": competition.is_complete,
        "pairs": [asdict(pair) for pair in state.pairs],
        "suggested_rounds": drawn.suggested_rounds,
        "rounds": len(state.rounds),
        "round": _round_view(contest, chosen[0], disputes, drawn.bracket, clocks)
        if chosen
        else None,
        "disputed_rounds": [
            one.number for one in state.started if any(contest.disputed(one, disputes))
        ],
        "clock": clocks.get(""),
        "standings": standing_rows(state.pairs, contest.standings, state.plan.tie_breaks),
        "finalists": drawn.finalists,
        "bracket": drawn.bracket and [list(map(_node_view, one)) for one in drawn.bracket.levels],
    }


def _opens_a_bracket(contest: Contest) -> bool:
    pending = contest.state.pending
    if not pending or contest.competition.bracket:
        return False
    return bool(pending.final) or contest.state.plan.format == "knockout"


def _clocks(
    store: Store, sql: sqlite3.Connection, contest: Contest, round_: Round
) -> dict[str, Json]:
    """The round's clock under "", and those of matches that waited under their ids."""
    later = list(enumerate(round_.seatings))[len(round_.matches or ()) :]
    clocks = {}
    for key, seating in {"": 0, **{seat.match: n for n, seat in later}}.items():
        elapsed, running = rounds.read_clock(sql, store.uptime, contest.clock_of(round_, seating))
        clocks[key] = {"elapsed": round(elapsed, 1), "running": running}
    return clocks


def _node_view(node: Node) -> Json:
    outcome = node.meeting.outcome if node.meeting else None
    return {
        "sides": node.sides,
        "points": outcome.points if outcome and outcome.status != "no-show" else None,
        "winner": node.sides.index(node.winner) if node.winner else None,
        "misplaced": node.misplaced,
    }


def _round_view(
    contest: Contest,
    round_: Round,
    disputes: set[str],
    bracket: Bracket | None,
    clocks: dict[str, Json],
) -> Json:
    state, started = contest.state, round_.matches is not None
    bracket = bracket if round_.final or state.plan.format == "knockout" else None
    past = [] if bracket else state.rounds[: round_.number - 1]
    earlier = [one for before in past for one in contest.meetings(before)]
    together = {group for one in earlier for group in _not_to_repeat(one.sides)}
    swiss = earlier if state.plan.format == "swiss" else []
    rested = {row.pair for row in standings(len(state.pairs), swiss, 0) if row.byes}
    disputed, first_tables = contest.disputed(round_, disputes), contest.room_tables(round_)
    tables, stage = [], None
    for table, sides in enumerate(round_.draw.sides, 1):
        view = {
            "table": table,
            "at": table if table in first_tables else None,
            "pairs": round_.draw.tables[table - 1],
            "sides": sides,
            "rematch": not together.isdisjoint(_not_to_repeat(sides)),
        }
        found = bracket.find(sides) if bracket else None
        stage = found[0] if found else stage
        if started:
            misplaced = bool(found and found[1].misplaced)
            view |= _play_view(contest, round_, table, clocks) | {
                "disputed": disputed[table - 1],
                "misplaced": misplaced,
                "rightful": contest.rightful_sides(round_, table) if misplaced else None,
            }
        tables.append(view)
    may_seat = started and round_ is state.started[-1] and not state.closed
    return {
        "number": round_.number,
        "started": started,
        "seed": round_.seed,
        "stale": contest.is_stale(round_),
        "target": contest.rules_of(round_).target,
        "stage": stage,
        "may_swap": not (started or contest.competition.bracket),
        "bye": round_.draw.bye,
        "resting": round_.draw.resting,
        "second_bye": round_.draw.bye in rested,
        "free_tables": contest.free_tables(round_) if may_seat and contest.waiting(round_) else [],
        "tables": tables,
    }


def _not_to_repeat(sides: Sides) -> list[frozenset[int]]:
    """Two pairs as rivals, or two players as partners."""
    return list(map(frozenset, sides if sides[0][1:] else [sides[0] + sides[1]]))


def _play_view(contest: Contest, round_: Round, table: int, clocks: dict[str, Json]) -> Json:
    seat, reported = round_.seats.get(table), contest.reported(round_, table)
    outcome = round_.outcome(table, reported)
    results = {
        "outcome": outcome and asdict(outcome),
        "reported": reported and asdict(reported),
        "typed": round_.is_typed(table),
    }
    if not seat:
        return results | _WITH_NO_TABLE
    summary = contest.summaries[seat.match]
    return results | {
        "at": seat.at,
        "match": seat.match,
        "score": list(summary["score"].values()),
        "hands": summary["hand_count"],
        "calls_judge": summary["calls_judge"],
        "clock": clocks.get(seat.match),
        "left_table": round_.latest.get(seat.at) is not seat,
    }
