"""What a review of a hand can find, and how it is said."""

from dataclasses import dataclass
from typing import Literal

from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.tiles import Tile, is_double, tile_name
from tranque.scoring.match.events import Offence
from tranque.scoring.messages import Message

Kind = Literal["false-pass", "false-tranque", "no-match", "wrong-opening", "wrong-way"]

_PASSED = Message("", "{name} passed while holding {tiles}.", "{name} pasó teniendo {tiles}.")
_SKIPPED = Message(
    "",
    "{name} did not play, and held {tiles}.",
    "{name} no jugó en su turno, y tenía {tiles}.",
)
_COUNTED = Message(
    "",
    "The hand was counted as a tranque, but {name} could play {tiles}.",
    "La mano se contó como tranque, pero {name} podía jugar {tiles}.",
)
_NO_MATCH = Message(
    "",
    "{name} played {tiles}, which fitted neither end.",
    "{name} jugó {tiles}, que no iba por ninguna punta.",
)
_WRONG_OPENER = Message(
    "",
    "{name} opened, but the salida belonged to {due}.",
    "Salió {name}, pero la salida era de {due}.",
)
_WRONG_TILE = Message(
    "",
    "{name} opened with {tiles}, but this hand opens with {due}.",
    "{name} salió con {tiles}, pero en esta mano se sale con {due}.",
)
_NOT_ACROSS = Message(
    "",
    "{name} opened with {tiles} lengthwise. A double lies across.",
    "{name} salió con {tiles} a lo largo. Un doble se pone atravesado.",
)
_WRONG_WAY = Message(
    "",
    "{name} laid {tiles} the wrong way. It lies lengthwise, its lower half towards the opener.",
    "{name} puso mal {tiles}. Va a lo largo, con la mitad menor hacia quien sale.",
)
_A_DOUBLE = Message("", "a double", "un doble")


@dataclass(frozen=True)
class Finding:
    """`move` counts from 1, passes included. `offence` is what a person could penalise."""

    kind: Kind
    move: int
    seat: Seat
    tiles: tuple[Tile, ...]
    offence: Offence | None = None
    skipped: bool = False  # the record has no pass: `move` is the one that came in its place
    due: Side | Tile | None = None  # who or what should have opened

    @property
    def is_a_note(self) -> bool:
        """How the first tile lies is a matter of form, and accuses nobody."""
        return self.kind == "wrong-way"

    def message(self, names: Names) -> Message:
        due = self.due
        words = self._template()(
            name=name_of(self.seat, names),
            tiles=_listed(self.tiles),
            due=name_of(due, names) if isinstance(due, str) else _listed((due,) if due else ()),
        )
        return Message(self.kind, words.en, words.es)

    def _template(self) -> Message:
        match self.kind:
            case "false-pass":
                return _SKIPPED if self.skipped else _PASSED
            case "false-tranque":
                return _COUNTED
            case "no-match":
                return _NO_MATCH
            case "wrong-opening":
                return _WRONG_OPENER if isinstance(self.due, str) else _WRONG_TILE
            case "wrong-way":
                return _NOT_ACROSS if is_double(self.tiles[0]) else _WRONG_WAY


def _listed(tiles: tuple[Tile, ...]) -> Message:
    if not tiles:
        return _A_DOUBLE

    def joined(article: str, conjunction: str) -> str:
        *others, last = (f"{article} {tile_name(tile)}" for tile in tiles)
        return f"{', '.join(others)} {conjunction} {last}" if others else last

    return Message("", joined("the", "and"), joined("el", "y"))
