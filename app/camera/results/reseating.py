"""Give the results that wait to the right players, once somebody has said who sits where."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from tranque.app.camera.results.proposals import Proposal
from tranque.firmware.camera_worker import Aim
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat, Side, pair_of, seat_after, seats_of
from tranque.scoring.messages import Message

# The most that a change of seats may differ from whole quarter turns, as a share of one.
_MOST_ASKEW = 0.3
_SEATS_CHANGED = Message(
    "seats_changed",
    "The seats have changed since. Is this right?",
    "Los asientos cambiaron después. ¿Es correcto?",
)
_WHO_MOVED = Message(
    "need_seats",
    "The seats have changed since. Did people move, or was the set-up wrong?",
    "Los asientos cambiaron después. ¿Se cambiaron de sitio, o estaban mal indicados?",
)
_CAMERA_MOVED = Message(
    "camera_moved",
    "The camera had been moved, and nobody confirmed the seats. Is this right?",
    "La cámara se había movido, y nadie confirmó los asientos. ¿Es correcto?",
)


def quarter_turns(proposals: Sequence[Proposal], before: Aim, after: Aim) -> float:
    """How far south's chair has moved round the table of these results."""
    size, centre = _table_in(proposals)
    angle = cmath.phase(_southwards(after, size, centre) / _southwards(before, size, centre))
    return angle / (cmath.pi / 2)


def follow_the_seats(proposal: Proposal, turns: float, rules: Rules) -> None:
    """Move a result that was seen with a wrong set-up round to the right seats."""
    if steps := round(turns) % len(SEATS):
        _turn(proposal, steps, rules)
    if abs(turns - round(turns)) > _MOST_ASKEW and not proposal.lost:
        _doubt(proposal, _SEATS_CHANGED)


def ask_who_moved(proposal: Proposal, turns: float, rules: Rules) -> None:
    """Ask whether people moved, as the seats that it was seen with may have been right then."""
    turns += take_the_question(proposal)
    if round(turns) % len(SEATS) == 0:
        follow_the_seats(proposal, turns, rules)
    elif not proposal.lost:
        proposal.turns_in_question = turns
        proposal.doubts.insert(0, _WHO_MOVED)


def take_the_question(proposal: Proposal) -> float:
    """Remove the question about seats. Gives the quarter turns that it was about."""
    turns, proposal.turns_in_question = proposal.turns_in_question, 0
    proposal.doubts = [doubt for doubt in proposal.doubts if doubt != _WHO_MOVED]
    return turns


def told_again(earlier: Proposal, later: Proposal) -> None:
    """Doubt a hand that was reported before and after a change of seats."""
    if earlier.turns_in_question and not later.lost:
        _doubt(later, _SEATS_CHANGED)


def left_unconfirmed(proposal: Proposal) -> None:
    """Doubt a result whose view is gone, as seats that are confirmed now are another view's."""
    if proposal.of_a_new_view and not proposal.lost:
        _doubt(proposal, _CAMERA_MOVED)
    proposal.of_a_new_view = False


def _doubt(proposal: Proposal, doubt: Message) -> None:
    if doubt not in proposal.doubts:
        proposal.doubts.append(doubt)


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


def _turn(proposal: Proposal, quarters: int, rules: Rules) -> None:
    """Seats go to the chairs that are taken, in their order from south's."""
    moves = (proposal.evidence or {}).get("moves", [])
    seen_at = {move["seat"]: move["chair"] for move in moves if "chair" in move}
    seats = rules.seats
    chairs = [seat_after(seen_at.get(seat, seat), steps=quarters) for seat in seats]
    steps = sorted(chairs, key=SEATS.index).index(chairs[0])

    def moved(seat: Seat) -> Seat:
        return seat_after(seat, "right", steps, seats) if seat in seats else seat

    def turned(side: Side) -> Side:
        seat = moved(seats_of(side)[0])
        return seat if side in SEATS else pair_of(seat)

    if len(rules.seats) < len(SEATS) and not (seen_at or proposal.lost):
        _doubt(proposal, _SEATS_CHANGED)  # nothing says where its players sat
        return
    proposal.seat = proposal.seat and moved(proposal.seat)
    if proposal.kind != "hand":
        return
    position, evidence = proposal.position, proposal.evidence or {}
    for tile in evidence.get("tiles", []):
        tile["place"] = turned(tile["place"]) if tile["place"] in SEATS else tile["place"]
    for move in moves:
        move["seat"] = turned(move["seat"])
        if "chair" in move:
            move["chair"] = seat_after(move["chair"], steps=quarters)
    seen = {
        name: turned(side)
        for name in ("winner", "opener", "last")
        if (side := getattr(position, name)) and name not in proposal.said
    }
    hands = {moved(seat): tiles for seat, tiles in position.hands.items()}
    proposal.position = replace(position, hands=hands, **seen)  # type: ignore[arg-type]
    proposal.turned += steps
    if proposal.lost:
        return
    # Its doubts name the players of before.
    doubted = any(not doubt.code.startswith("need_") for doubt in proposal.doubts)
    proposal.doubts = [_SEATS_CHANGED] * (doubted or SEATS[0] not in chairs)
    proposal.told({}, rules)
