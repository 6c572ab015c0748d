"""A tournament as JSON. All of it is for the room to see."""

from collections.abc import Sequence
from dataclasses import asdict

from tranque.app.store import rounds, tournaments
from tranque.app.store.folder import Store
from tranque.app.store.tournaments import Contest
from tranque.app.views.match import Json
from tranque.scoring.standings import Standing, standings
from tranque.scoring.swiss import suggested_rounds
from tranque.scoring.tournament import Pair, Round


def standing_rows(pairs: Sequence[Pair], ranked: Sequence[Standing]) -> list[Json]:
    return [
        {"rank": rank, "pair": pairs[row.pair].name}
        | {name: getattr(row, name) for name in ("wins", "losses", "efectividad", "points")}
        for rank, row in enumerate(ranked, 1)
    ]


def tournament_view(store: Store, shown: int | None = None) -> Json | None:
    """With the tables of the latest round, or of the one that is `shown`."""
    with store.database.transaction() as sql:
        contest = tournaments.load(sql)
        if contest is None:
            return None
        state, clock = contest.state, None
        if state.started and not (state.pending or state.closed):
            elapsed, running = rounds.read_clock(
                sql, store.uptime, contest.clock_of(state.started[-1])
            )
            clock = {"elapsed": round(elapsed, 1), "running": running}
        disputes = tournaments.matches_in_dispute(sql)
    chosen = [one for one in state.rounds if shown in (None, one.number)][-1:]
    return {
        "id": contest.id,
        "name": contest.name,
        "preset": contest.preset,
        "target": contest.rules.target,
        "minutes": contest.rules.minutes,
        "closed": state.closed,
        "pairs": [asdict(pair) for pair in state.pairs],
        "suggested_rounds": suggested_rounds(len(state.active)),
        "rounds": len(state.rounds),
        "round": _round_view(contest, chosen[0], disputes) if chosen else None,
        "disputed_rounds": [
            one.number for one in state.started if any(contest.disputed(one, disputes))
        ],
        "clock": clock,
        "standings": standing_rows(state.pairs, contest.standings),
    }


def _round_view(contest: Contest, round_: Round, disputes: set[str]) -> Json:
    earlier = [
        one for past in contest.state.rounds[: round_.number - 1] for one in contest.meetings(past)
    ]
    met = {frozenset((one.first, one.second)) for one in earlier}
    rested = {row.pair for row in standings(len(contest.state.pairs), earlier, 0) if row.byes}
    tables: list[Json] = [
        {"table": table, "pairs": pairs, "rematch": frozenset(pairs) in met}
        for table, pairs in enumerate(round_.draw.tables, 1)
    ]
    for view, match, disputed in zip(
        tables, round_.matches or (), contest.disputed(round_, disputes), strict=False
    ):
        summary, reported = contest.summaries[match], contest.reported(round_, view["table"])
        outcome, typed = round_.outcome(view["table"], reported), round_.typed.get(view["table"])
        view |= {
            "match": match,
            "score": list(summary["score"].values()),
            "hands": summary["hand_count"],
            "calls_judge": summary["calls_judge"],
            "outcome": outcome and asdict(outcome),
            "reported": reported and asdict(reported),
            "typed": bool(typed and typed.outcome),
            "disputed": disputed,
        }
    return {
        "number": round_.number,
        "started": round_.matches is not None,
        "seed": round_.seed,
        "stale": contest.is_stale(round_),
        "bye": round_.draw.bye,
        "second_bye": round_.draw.bye in rested,
        "tables": tables,
    }
