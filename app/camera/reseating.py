"""Give the results that wait to the right players, once somebody has said who sits where."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from tranque.app.camera.proposals import Proposal
from tranque.firmware.camera_worker import Aim
from tranque.scoring.messages import Message
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS, Side, pair_of, seat_after, seats_of

# Of a quarter turn. Further off, the camera had its chairs between the real ones.
_MOST_ASKEW = 0.3
_SEATS_CHANGED = Message(
    "seats_changed",
    "The seats have changed since. Is this right?",
    "Los asientos cambiaron después. ¿Es correcto?",
)


def reseat(proposals: Sequence[Proposal], before: Aim, after: Aim) -> None:
    size, centre = _table_in(proposals)
    angle = cmath.phase(_southwards(after, size, centre) / _southwards(before, size, centre))
    turns = angle / (cmath.pi / 2)
    steps = round(turns) % len(SEATS)
    for proposal in proposals:
        if steps:
            _turn(proposal, steps, after.rules)
        askew = abs(turns - round(turns)) > _MOST_ASKEW
        if askew and _SEATS_CHANGED not in proposal.doubts:
            proposal.doubts.append(_SEATS_CHANGED)


def _table_in(proposals: Sequence[Proposal]) -> tuple[complex, complex]:
    """The picture's size and the chain's centre, in pixels."""
    for evidence in (one.evidence for one in reversed(proposals) if one.evidence):
        chain = (tile for tile in evidence["tiles"] if tile["place"] == "chain")
        if corners := [complex(*point) for tile in chain for point in tile.get("corners", [])]:
            return complex(*evidence["photos"][0]["size"]), sum(corners) / len(corners)
    return 16 + 9j, 8 + 4.5j


def _southwards(aim: Aim, size: complex, centre: complex) -> complex:
    if south := aim.south_in_the_area:
        return (complex(south[0] * size.real, south[1] * size.imag) - centre) or 1j
    return 1j * 1j ** SEATS.index(aim.bottom)


def _turn(proposal: Proposal, steps: int, rules: Rules) -> None:
    def turned(side: Side) -> Side:
        seat = seat_after(seats_of(side)[0], steps=steps)
        return seat if side in SEATS else pair_of(seat)

    proposal.seat = proposal.seat and seat_after(proposal.seat, steps=steps)
    if proposal.kind != "hand":
        return
    position, evidence = proposal.position, proposal.evidence or {}
    for tile in evidence.get("tiles", []):
        tile["place"] = turned(tile["place"]) if tile["place"] in SEATS else tile["place"]
    for move in evidence.get("moves", []):
        move["seat"] = turned(move["seat"])
    seen = {
        name: turned(side)
        for name in ("winner", "opener", "last")
        if (side := getattr(position, name)) and name not in proposal.said
    }
    hands = {seat_after(seat, steps=steps): tiles for seat, tiles in position.hands.items()}
    # Its doubts name the players of before.
    doubted = any(not doubt.code.startswith("need_") for doubt in proposal.doubts)
    proposal.position = replace(position, hands=hands, **seen)  # type: ignore[arg-type]
    proposal.doubts = [_SEATS_CHANGED] * doubted
    proposal.told({}, rules)
