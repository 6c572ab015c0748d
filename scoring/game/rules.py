"""A table's house rules, and the presets."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from tranque.scoring.game.seats import PAIRS, SEATS, Direction, Seat, Side, pair_of, seats_of
from tranque.scoring.messages import Message, Refusal, quoted

MOST_POINTS = 100_000
MOST_PREMIOS = 20

Worth = Literal["pips", "tens", "one"]
FirstOpener = Literal[
    "double-six", "highest-double", "lowest-double", "highest-double-or-tile", "draw"
]


@dataclass(frozen=True)
class Rules:
    """The defaults are the `parejas` preset. docs/reference/rules.md explains each option."""

    set: Literal[6, 9] = 6
    sides: Literal["pairs", "individual"] = "pairs"
    target: int = 200
    minutes: int = 0
    count: Literal["opponents", "all"] = "opponents"
    tranque: Literal["pair", "player", "duel"] = "pair"
    tie: Literal["nobody", "opener", "non-blocker", "blocker"] = "nobody"
    capicua: int | Literal["double"] = 25
    capicua_needs: Literal["two-numbers", "or-double", "any-fit"] = "two-numbers"
    opening_pass: int = 0
    opening_pass_after: Literal["double", "any"] = "double"
    opening_pass_needs_partner: bool = False
    all_pass: int = 0
    pass_bonus_can_win: bool = True
    chuchazo: int = 0
    premios: tuple[int, ...] = ()
    first_opener: FirstOpener = "double-six"
    next_opener: Literal["winner", "winning-pair", "rotate"] = "winner"
    after_tie: Literal["next", "same", "double-six"] = "same"
    direction: Direction = "right"
    opening_pass_mixed: int = 0
    worth: Worth = "pips"
    streak: bool = False

    @property
    def all_sides(self) -> tuple[Side, ...]:
        return PAIRS if self.sides == "pairs" else SEATS

    def side_of(self, seat: Seat) -> Side:
        return pair_of(seat) if self.sides == "pairs" else seat

    def checked_side(self, side: Side) -> Side:
        """The side that scores for a pair or a seat. A pair is refused in individual play."""
        if self.sides == "individual" and side in PAIRS:
            raise Refusal(_NO_PAIRS)
        return self.side_of(seats_of(side)[0])

    def pass_points(self, kind: Literal["opening", "all"], after_double: bool = True) -> int:
        """What a pass pays, or 0. `after_double` is about the hand's first tile."""
        if kind == "all":
            return self.all_pass
        if after_double:
            return self.opening_pass
        earned = self.opening_pass_after == "any"
        return (self.opening_pass_mixed or self.opening_pass) if earned else 0

    @property
    def pays_an_opening_pass(self) -> bool:
        return bool(self.opening_pass or self.pass_points("opening", after_double=False))

    @property
    def only_the_winner_matters(self) -> bool:
        """Whether a hand pays the same whatever its tiles were."""
        return self.worth == "one" and not (self.capicua or self.chuchazo)

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        """These rules with some options changed. A value may also be given as text."""
        return replace(self, **{key: _parsed(key, value) for key, value in options.items()})

    def as_options(self) -> dict[str, Any]:
        return asdict(self) | {"premios": list(self.premios)}


PRESETS = {
    "parejas": Rules(),
    "cubano": Rules(
        set=9,
        target=100,
        tranque="player",
        tie="opener",
        capicua="double",
        opening_pass=20,
        first_opener="highest-double",
        after_tie="next",
        direction="left",
    ),
    "sfda": Rules(target=100, minutes=25, capicua=0, next_opener="rotate", after_tie="next"),
    "dominicano": Rules(
        count="all",
        tranque="duel",
        tie="opener",
        opening_pass=25,
        opening_pass_after="any",
        all_pass=25,
        pass_bonus_can_win=False,
        after_tie="next",
    ),
    "puertorriqueno": Rules(
        target=500,
        count="all",
        capicua=100,
        chuchazo=100,
        premios=(100, 75, 50, 25),
        after_tie="next",
    ),
    "oriental": Rules(
        target=20, worth="tens", count="all", tranque="player", tie="opener", capicua=0
    ),
    "jamaicano": Rules(
        target=6,
        worth="one",
        streak=True,
        tranque="player",
        capicua=0,
        next_opener="winning-pair",
        after_tie="double-six",
    ),
    "venezolano": Rules(target=100, capicua=0, next_opener="rotate", after_tie="next"),
}

_TYPES = get_type_hints(Rules)
CHOICES: dict[str, tuple[Any, ...]] = {
    key: (False, True) if kind is bool else get_args(kind)
    for key, kind in _TYPES.items()
    if kind is bool or get_origin(kind) is Literal
}

_NO_PAIRS = Message(
    "no_pairs",
    "In individual play each seat scores alone: name a seat, not a pair.",
    "En el juego individual cada quien anota lo suyo: indica un puesto, no una pareja.",
)
_UNKNOWN_PRESET = Message(
    "unknown_rules",
    "There are no rules called {name}. Choose from: {known}.",
    "No hay reglas llamadas {name}. Elige entre: {known}.",
)
_UNKNOWN_OPTION = Message(
    "unknown_option",
    "There is no option {key}. The options are: {known}.",
    "No existe la opción {key}. Las opciones son: {known}.",
)
_BAD_VALUE = Message(
    "bad_option", "{key} cannot be {value}: {wanted}.", "{key} no puede ser {value}: {wanted}."
)
_ONE_OF = Message("", "choose from {choices}", "elige entre {choices}")
_A_NUMBER = Message(
    "", "give a whole number from {low} to {high}", "pon un número entero de {low} a {high}"
)
_A_SHORT_LIST = Message("", "give {most} numbers at most", "pon {most} números como mucho")


def preset(name: str, others: Mapping[str, Rules] | None = None) -> Rules:
    """A preset, or one of `others`, by name."""
    known = PRESETS | dict(others or {})
    rules = known.get(name) or PRESETS.get(name.strip().lower().replace("ñ", "n"))
    if rules is None:
        raise Refusal(_UNKNOWN_PRESET(name=quoted(name), known=", ".join(known)))
    return rules


def _parsed(key: str, value: object) -> Any:
    if key not in _TYPES:
        raise Refusal(_UNKNOWN_OPTION(key=quoted(key), known=", ".join(_TYPES)))
    text = str(value).strip().lower()
    if key in CHOICES:
        choices = {str(choice).lower(): choice for choice in CHOICES[key]}
        if text not in choices:
            raise _bad(key, value, _ONE_OF(choices=", ".join(choices)))
        return choices[text]
    if key == "premios":
        items = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;\[\]]+", text)
        if len(items) > MOST_PREMIOS:
            raise _bad(key, value, _A_SHORT_LIST(most=MOST_PREMIOS))
        return tuple(_number(key, item) for item in items)
    return text if (key, text) == ("capicua", "double") else _number(key, value)


def _number(key: str, value: object) -> int:
    low = 1 if key == "target" else 0
    text = str(value).strip()
    if not (re.fullmatch("[0-9]{1,9}", text) and low <= int(text) <= MOST_POINTS):
        raise _bad(key, value, _A_NUMBER(low=low, high=MOST_POINTS))
    return int(text)


def _bad(key: str, value: object, wanted: Message) -> Refusal:
    return Refusal(_BAD_VALUE(key=key, value=quoted(value), wanted=wanted))
