"""A hand's result as JSON, the same for the API and the command line."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from tranque.scoring.game.chain import chain_as_json
from tranque.scoring.game.hand import payout
from tranque.scoring.game.names import Names
from tranque.scoring.game.result import Result
from tranque.scoring.game.seats import SEATS, Side
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import canonical, pip_sum
from tranque.scoring.review.findings import Finding


def result_view(
    result: Result, names: Names | None = None, premio: int = 0, breakers: Collection[Side] = ()
) -> dict[str, Any]:
    hand, position = result.hand, result.position
    paid = hand and payout(hand, result.rules, names or {}, premio, breakers)
    hands = {seat: position.hands.get(seat) for seat in SEATS}
    return {
        "ending": hand and hand.ending,
        "winner": hand and hand.winner,
        "points": paid and paid.points,
        "capicua": bool(hand and hand.capicua),
        "sure": result.sure,
        "doubts": [doubt.as_json() for doubt in result.doubts],
        "hands": {
            seat: [list(canonical(tile)) for tile in tiles]
            for seat, tiles in hands.items()
            if tiles is not None
        },
        "pooled": [list(canonical(tile)) for tile in position.pooled],
        "chain": chain_as_json(position.chain),
        "pips": {seat: pip_sum(tiles) for seat, tiles in position.hands.items()},
        "counted": result.counted_seats,
        "sum": paid.parts if paid else {},
        "resets": bool(paid and paid.resets),
        "hand": hand and asdict(hand),
        "explanation": paid and paid.message.as_json(),
    }


def moves_view(moves: Iterable[Move], start: float = 0) -> list[dict[str, Any]]:
    """Times count from `start`. A tile that was not seen to arrive has none."""
    views = []
    for move in moves:
        view: dict[str, Any] = {"seat": move.seat, "tile": move.tile and list(move.tile)}
        if move.tile:
            time = None if move.time is None else round(move.time - start, 2)
            view |= {"end": move.end, "time": time}
        if move.lies:
            view["lies"] = move.lies
        views.append(view if move.sure else view | {"sure": False})
    return views


def finding_view(finding: Finding, names: Names | None = None) -> dict[str, Any]:
    message = finding.message(names or {})
    return {
        "kind": finding.kind,
        "move": finding.move,
        "seat": finding.seat,
        "tiles": [list(tile) for tile in finding.tiles],
        "offence": finding.offence,
        "message": message.en,
        "message_es": message.es,
    }


def review_view(findings: Sequence[Finding], names: Names | None = None) -> dict[str, Any]:
    """`notes` are left out where there is none."""
    faults = [finding_view(one, names) for one in findings if not one.is_a_note]
    notes = [finding_view(one, names) for one in findings if one.is_a_note]
    return {"findings": faults} | ({"notes": notes} if notes else {})
