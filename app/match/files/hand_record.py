"""A finished hand's record as JSON: its `moves` and `hands`. See docs/reference/referee.md."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, ValidationError
from pydantic_core import from_json

from tranque.app.text import as_text
from tranque.scoring.game import doubts
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Lie, Move
from tranque.scoring.game.tiles import Tile, canonical, parse_tiles, repeated, tile_name
from tranque.scoring.messages import Message, Refusal, quoted, side_name
from tranque.scoring.review.followed import FollowedHand

MOST_BYTES = 5 * 10**6
MOST_MOVES = 200  # 40 tiles, with three passes after each, are fewer

_TOO_LARGE = Message(
    "too_large",
    "A hand's record may be {most} MB at most.",
    "El registro de una mano admite {most} MB como mucho.",
)(most=MOST_BYTES // 10**6)
_NOT_JSON = Message(
    "not_json",
    "The record is not valid JSON ({cause}).",
    "El registro no es JSON válido ({cause}).",
)
_TOO_DEEP = Message(
    "too_deep",
    "The record is nested more than 200 levels deep.",
    "El registro tiene más de 200 niveles anidados.",
)
_NO_HAND = Message(
    "no_hand",
    'There is no finished hand here. A record is an object with "moves" and "hands".',
    'Aquí no hay una mano terminada. Un registro es un objeto con "moves" y "hands".',
)
_NO_TILE_PLAYED = Message(
    "no_moves", "The record has no played tile.", "El registro no tiene ninguna ficha jugada."
)
_DREW_TOO_MANY = Message(
    "drew_too_many",
    "The record has {count} tiles drawn, and these rules leave {most} to draw.",
    "El registro tiene {count} fichas robadas, y con estas reglas hay {most} para robar.",
)
_BAD_PART = Message("bad_record", "{where}: {wanted}.", "{where}: {wanted}.")
_MOVE = Message("", "Move {number}", "Jugada {number}")
_INSTEAD = Message("", "{wanted}, not {value}", "{wanted}, no {value}")
_A_MOVE = Message(
    "",
    'a move is like {"seat": "east", "tile": [6, 4]}',
    'una jugada es como {"seat": "east", "tile": [6, 4]}',
)
_WANTED = {
    "moves": Message(
        "", f"give a list of {MOST_MOVES} at most", f"pon una lista de {MOST_MOVES} como mucho"
    ),
    "hands": Message(
        "",
        'give each seat\'s tiles, like {"south": [], "east": [[6, 4]]}',
        'pon las fichas de cada puesto, como {"south": [], "east": [[6, 4]]}',
    ),
    "unseen": Message("", "give tiles, like [[6, 4]]", "pon fichas, como [[6, 4]]"),
    "seat": Message(
        "", '"seat" is south, east, north or west', '"seat" es south, east, north o west'
    ),
    "tile": Message(
        "", '"tile" is like [6, 4], or null for a pass', '"tile" es como [6, 4], o null si pasó'
    ),
    "end": Message("", '"end" is a number of pips', '"end" es un número de puntos'),
    "time": Message("", '"time" is a number of seconds', '"time" es un número de segundos'),
    "sure": Message("", '"sure" is true or false', '"sure" es true o false'),
    "lies": Message(
        "", '"lies" is across, low-near or high-near', '"lies" es across, low-near o high-near'
    ),
    "drew": Message("", '"drew" is a number of tiles', '"drew" es un número de fichas'),
    "chair": Message(
        "", '"chair" is south, east, north or west', '"chair" es south, east, north o west'
    ),
}


def _tile(written: object) -> object:
    tiles = parse_tiles(written) if isinstance(written, str) else []
    return tiles[0] if len(tiles) == 1 else written


def _seat(written: object) -> object:
    return written.strip().lower() if isinstance(written, str) else written


Pips = Annotated[StrictInt, Field(ge=0, le=99)]
WrittenTile = Annotated[tuple[Pips, Pips], BeforeValidator(_tile)]
WrittenSeat = Annotated[Seat, BeforeValidator(_seat)]


class RecordedMove(BaseModel):
    seat: WrittenSeat
    tile: WrittenTile | None
    end: Pips | None = None
    time: Annotated[float, Field(ge=-1e10, le=1e10)] | None = None
    sure: bool = True
    lies: Lie | None = None
    drew: Pips = 0
    chair: WrittenSeat | None = None


class HandRecord(BaseModel):
    """A seat that is left out of `hands`, or is null there, did not show its tiles.

    `unseen` tiles were worked out from the others.
    """

    moves: Annotated[list[RecordedMove], Field(max_length=MOST_MOVES)]
    hands: dict[WrittenSeat, Annotated[list[WrittenTile], Field(max_length=MOST_MOVES)] | None]
    unseen: Annotated[list[WrittenTile], Field(max_length=MOST_MOVES)] = []

    @staticmethod
    def of(value: object) -> "HandRecord":
        """From parsed JSON. Other fields, such as a `hand` event's, are ignored."""
        if not (isinstance(value, dict) and "moves" in value):
            raise Refusal(_NO_HAND)
        try:
            return HandRecord.model_validate(value)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(_explained(first["loc"], first["type"], first["input"])) from error

    def checked(self, rules: Rules) -> tuple[list[Move], dict[Seat, list[Tile]]]:
        """The moves and the shown hands, if one set of these rules can make them."""
        moves = self.moves_made
        hands = {seat: hand for seat, hand in self.hands.items() if hand is not None}
        played = [move.tile for move in moves if move.tile]
        tiles = [*played, *(tile for hand in hands.values() for tile in hand)]
        if not played:
            raise Refusal(_NO_TILE_PLAYED)
        if beyond := [tile for tile in tiles if max(tile) > rules.set]:
            raise Refusal(doubts.NOT_IN_SET(tile=tile_name(beyond[0]), set=rules.set))
        if twice := repeated(tiles):
            raise Refusal(doubts.TILE_TWICE(tile=tile_name(twice[0])))
        for seat in (*hands, *(move.seat for move in moves)):
            rules.checked_seat(seat)
        pool = rules.most_in_play - rules.dealt
        if (drawn := sum(move.drew for move in moves)) > pool:
            raise Refusal(_DREW_TOO_MANY(count=drawn, most=pool))
        for seat, hand in hands.items():
            if len(hand) > (most := rules.hand_size + pool):
                raise Refusal(doubts.HAND_TOO_BIG(seat=side_name(seat), count=len(hand), most=most))
        return moves, hands

    @property
    def moves_made(self) -> list[Move]:
        return [Move(**dict(move)) for move in self.moves]

    @property
    def unseen_tiles(self) -> frozenset[Tile]:
        return frozenset(map(canonical, self.unseen))

    def followed(self, rules: Rules) -> FollowedHand:
        return FollowedHand(*self.checked(rules), unseen=self.unseen_tiles)


def _explained(place: tuple[int | str, ...], fault: str, value: object) -> Message:
    match place:
        case ("moves", int(index), *field):
            where: object = _MOVE(number=index + 1)
            wanted = _WANTED[str(field[0])] if field else _A_MOVE
        case _:
            where, wanted = f'"{place[0]}"', _WANTED[str(place[0])]
    if fault not in ("missing", "too_long"):
        wanted = _INSTEAD(wanted=wanted, value=quoted(value))
    return _BAD_PART(where=where, wanted=wanted)


def parse_json(content: bytes) -> Any:
    """One value, or a list of them from a file that has one a line."""
    if len(content) > MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    text = as_text(content).strip()
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    by_line = len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines)
    try:
        return [from_json(line) for line in lines] if by_line else from_json(text or "null")
    except ValueError as error:
        deep = "recursion" in str(error)
        raise Refusal(_TOO_DEEP if deep else _NOT_JSON(cause=error)) from error


def _is_no_record(line: dict[str, Any]) -> bool:
    """Another event, or a hand that was lost before its moves were known."""
    return "event" in line and (line["event"] != "hand" or line.get("moves") == [])


def parse_records(content: bytes) -> list[HandRecord]:
    """One record, or the hands among the lines of `tranque replay --json`."""
    value = parse_json(content)
    values = value if isinstance(value, list) else [value]
    hands = [one for one in values if not (isinstance(one, dict) and _is_no_record(one))]
    if not hands:
        raise Refusal(_NO_HAND)
    return [HandRecord.of(one) for one in hands]
