"""A followed hand, out of a line's stored evidence and back into it."""

from collections import Counter
from dataclasses import replace

from tranque.app.match.evidence import stored_moves
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import Tile, canonical, repeated
from tranque.scoring.match.events import Evidence
from tranque.scoring.match.state import Line
from tranque.scoring.messages import Message, Missing
from tranque.scoring.review.followed import FollowedHand, chains

_NOT_FOLLOWED = Message(
    "not_followed",
    "The camera did not follow hand {number}, so its moves are not known.",
    "La cámara no siguió la mano {number}, así que no se conocen sus jugadas.",
)


def has_moves(line: Line) -> bool:
    return any(move["tile"] for move in (line.evidence or {}).get("moves", ()))


def followed_hand(line: Line, rules: Rules) -> FollowedHand:
    if not (line.evidence and line.hand and has_moves(line)):
        raise Missing(_NOT_FOLLOWED(number=line.hand_number))
    moves = [
        Move(**move | {"tile": move["tile"] and tuple(move["tile"])})
        for move in line.evidence["moves"]
    ]
    if any(move.seat not in rules.seats for move in moves):  # seen under another match's rules
        raise Missing(_NOT_FOLLOWED(number=line.hand_number))
    places: dict[str, list[Tile]] = {}
    for tile in line.evidence.get("tiles", ()):
        places.setdefault(tile["place"], []).append((tile["pips"][0], tile["pips"][1]))
    if line.evidence.get("corrected"):
        moves = _as_corrected(moves, [*places.get("chain", ()), *places.get("played", ())])
    held = [tile for place in (*SEATS, "pool") for tile in places.get(place, ())]
    if repeated([*held, *(move.tile for move in moves if move.tile)]):
        moves = _unsure(moves)
    # A seat with no tile in view either went out or did not show its tiles.
    played = Counter(move.seat for move in moves if move.tile)
    last = next(move.seat for move in reversed(moves) if move.tile)
    out = {seat for seat in rules.seats if played[seat] >= rules.hand_size and not rules.draws}
    if not out and line.hand.ending == "domino":
        out = {last}
    hands: dict[Seat, list[Tile]] = {
        seat: places.get(seat, []) for seat in rules.seats if seat in places or seat in out
    }
    unseen = (canonical(one["pips"]) for one in line.evidence.get("tiles", ()) if one.get("unseen"))
    return FollowedHand(moves, hands, places.get("pool", []), frozenset(unseen))


def _as_corrected(moves: list[Move], chain: list[Tile]) -> list[Move]:
    """The moves, with a tile that somebody corrected in the photo corrected in them too."""
    played = {canonical(move.tile) for move in moves if move.tile}
    misread, true = played - set(map(canonical, chain)), set(map(canonical, chain)) - played
    if len(misread) == len(true) == 1:
        moves = [
            replace(move, tile=min(true), end=None) if _played(move) in misread else move
            for move in moves
        ]
    # The camera inferred the passes from what it had misread.
    return _unsure(moves) if misread or true else moves


def _played(move: Move) -> Tile | None:
    return move.tile and canonical(move.tile)


def _unsure(moves: list[Move]) -> list[Move]:
    return [replace(move, sure=False) for move in moves]


def evidence_with(evidence: Evidence, followed: FollowedHand) -> Evidence:
    """The same photos and outlines, with these moves and holders."""
    holders = {canonical(tile): seat for seat, hand in followed.hands.items() for tile in hand}
    tiles = [
        tile | {"place": holders.get(canonical(tile["pips"]), tile["place"])}
        if tile["place"] in (*SEATS, "pool")
        else tile
        for tile in evidence.get("tiles", ())
    ]
    return evidence | {"tiles": tiles, "moves": stored_moves(followed.moves)}


def evidence_without_photo(followed: FollowedHand) -> Evidence:
    chain = chains(followed.moves)[-1]
    placed: list[tuple[Tile, str]] = [(tile, "chain") for tile in chain]
    placed += [(tile, seat) for seat, hand in followed.hands.items() for tile in hand]
    placed += [(tile, "pool") for tile in followed.pooled]
    start = min((move.time for move in followed.moves if move.time is not None), default=0)
    return {
        "photos": [],
        "tiles": [
            {"pips": list(tile), "place": place}
            | ({"unseen": True} if canonical(tile) in followed.unseen else {})
            for tile, place in placed
        ],
        "links": [{"tile": n, "turned": False} for n in range(len(chain))],
        "moves": stored_moves(followed.moves, start),
    }
