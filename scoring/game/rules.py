"""A table's house rules, and the presets."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from tranque.scoring.game.doubts import NOT_PLAYING
from tranque.scoring.game.seats import (
    ALL_SEATS,
    PAIRS,
    SEATS,
    AnySeat,
    Direction,
    Seat,
    Side,
    pair_of,
    players_of,
    seat_after,
    seats_for,
)
from tranque.scoring.game.tiles import HAND_SIZE, set_size
from tranque.scoring.messages import Message, Refusal, quoted, side_name

MOST_POINTS = 100_000
MOST_PREMIOS = 20

S = TypeVar("S", bound=AnySeat)

Worth = Literal["pips", "tens", "one", "fives"]
FirstOpener = Literal[
    "double-six", "highest-double", "lowest-double", "highest-double-or-tile", "draw"
]


@dataclass(frozen=True)
class Rules:
    """The defaults are the `parejas` preset. docs/reference/rules.md explains each option."""

    set: Literal[6, 9, 12] = 6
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
    players: Literal[2, 3, 4, 5, 6, 7, 8] = 4
    draw: bool = False
    score_ends: bool = False
    lowest_wins: bool = False
    hands: int = 0
    double_blank: int = 0

    def __post_init__(self) -> None:
        if self.players != len(SEATS) or self.lowest_wins:
            object.__setattr__(self, "sides", "individual")

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those of the four that play. `all_seats` has the fifth to the eighth too."""
        return seats_for(self.players)

    @property
    def all_seats(self) -> tuple[AnySeat, ...]:
        return (*self.seats, *ALL_SEATS[len(SEATS) : self.players])

    @property
    def all_sides(self) -> tuple[Side, ...]:
        return PAIRS if self.sides == "pairs" else self.all_seats

    @property
    def hand_size(self) -> int:
        return HAND_SIZE.get(self.set, HAND_SIZE[9])

    @property
    def dealt(self) -> int:
        return self.players * self.hand_size

    @property
    def all_dealt(self) -> bool:
        """Whether no tile is left over, so that the set gives a hand that is not shown."""
        return self.dealt >= set_size(self.set)

    @property
    def draws(self) -> bool:
        """Whether a hand can grow: there is drawing, and something to draw."""
        return self.draw and not self.all_dealt

    @property
    def branches(self) -> bool:
        """Whether the line can have more than two ends: from a spinner, or as trains."""
        return self.score_ends or self.lowest_wins

    @property
    def most_in_play(self) -> int:
        return set_size(self.set) if self.draw or self.lowest_wins else self.dealt

    @property
    def hand_count(self) -> int | None:
        """None where the match is played to a target."""
        return (self.hands or self.set + 1) if self.lowest_wins else None

    @property
    def most_for_ends(self) -> int:
        """The four highest doubles at the four ends of a spinner, down to a multiple of five."""
        return (8 * self.set - 12) // 5 * 5 if self.score_ends else 0

    def seat_after(self, seat: Seat, steps: int = 1, direction: Direction | None = None) -> Seat:
        return seat_after(seat, direction or self.direction, steps, self.seats)

    def side_of(self, seat: AnySeat) -> Side:
        return pair_of(seat) if self.sides == "pairs" else seat

    def checked_seat(self, seat: S) -> S:
        if seat not in self.all_seats:
            raise Refusal(self.not_playing(seat))
        return seat

    def not_playing(self, seat: AnySeat) -> Message:
        return NOT_PLAYING(seat=side_name(seat), seats=", ".join(self.all_seats))

    def checked_side(self, side: Side) -> Side:
        """The side that scores for a pair or a seat. A pair is refused in individual play."""
        if self.sides == "individual" and side in PAIRS:
            raise Refusal(_NO_PAIRS)
        return self.side_of(self.checked_seat(players_of(side)[0]))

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
        given = {key: _parsed(key, value) for key, value in options.items()}
        rules = replace(self, **given)
        for clash in _clashes(rules, given):
            raise Refusal(clash)
        return rules

    def as_options(self) -> dict[str, Any]:
        return asdict(self) | {"premios": list(self.premios)}


_ROBANDO = Rules(
    players=2,
    draw=True,
    target=100,
    tranque="player",
    capicua=0,
    first_opener="highest-double-or-tile",
    after_tie="next",
)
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
    "robando": _ROBANDO,
    "all-fives": replace(_ROBANDO, target=150, score_ends=True, worth="fives"),
    "mexican-train": Rules(
        set=12, draw=True, lowest_wins=True, target=0, capicua=0, first_opener="highest-double"
    ),
}

# What pays a hand's winner or ends a match, and so has this value where the lowest total wins.
_NOT_WITH_LOWEST = {
    **dict.fromkeys(("target", "minutes", "capicua", "chuchazo"), 0),
    **dict.fromkeys(("opening_pass", "opening_pass_mixed", "all_pass"), 0),
    **dict.fromkeys(("streak", "score_ends"), False),
    "premios": (),
    "worth": "pips",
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
_ALONE = Message(
    "bad_combination",
    "sides cannot be pairs with {other}: each plays alone.",
    "sides no puede ser pairs con {other}: cada quien juega solo.",
)
_NEEDS_LOWEST = Message(
    "bad_combination",
    "{option} needs lowest_wins, as in mexican-train.",
    "{option} necesita lowest_wins, como en mexican-train.",
)
_NOT_LOWEST = Message(
    "bad_combination",
    "{key} does not apply where the lowest total wins: set it to {value}.",
    "{key} no se aplica cuando gana quien menos suma: ponlo en {value}.",
)
_TOO_FEW_TILES = Message(
    "bad_combination",
    "A double-six set is too small for {players} players: choose set 9 or 12.",
    "El doble seis no alcanza para {players} jugadores: elige set 9 o 12.",
)
_TOO_MANY_HANDS = Message(
    "bad_combination",
    "hands cannot be {hands}: each opens with a double, and a double-{set} set has {most}.",
    "hands no puede ser {hands}: cada una sale con un doble, y el doble {set} tiene {most}.",
)
_ONE_OF = Message("", "choose from {choices}", "elige entre {choices}")
_A_NUMBER = Message(
    "", "give a whole number from {low} to {high}", "pon un número entero de {low} a {high}"
)
_A_SHORT_LIST = Message("", "give {most} numbers at most", "pon {most} números como mucho")


def preset(name: str, others: Mapping[str, Rules] | None = None) -> Rules:
    """A preset, or one of `others`, by name."""
    known = PRESETS | dict(others or {})
    plain = re.sub(r"[\s_]+", "-", name.strip().lower().replace("ñ", "n"))
    rules = known.get(name) or PRESETS.get(plain)
    if rules is None:
        raise Refusal(_UNKNOWN_PRESET(name=quoted(name), known=", ".join(known)))
    return rules


def _clashes(rules: Rules, given: Mapping[str, object]) -> Iterator[Message]:
    """Why these options cannot go together."""
    if given.get("sides", rules.sides) != rules.sides:
        yield _ALONE(other="lowest_wins" if rules.lowest_wins else f"players={rules.players}")
    if not rules.lowest_wins:
        if not rules.target:
            yield _bad("target", 0, _A_NUMBER(low=1, high=MOST_POINTS)).message
        for key, most in {"players": len(SEATS), "set": 9, "hands": 0, "double_blank": 0}.items():
            if (value := getattr(rules, key)) > most:
                yield _NEEDS_LOWEST(option=f"{key}={value}")
        return
    for key, neutral in _NOT_WITH_LOWEST.items():
        if getattr(rules, key) != neutral:
            yield _NOT_LOWEST(key=key, value="[]" if neutral == () else str(neutral).lower())
    if rules.players > len(SEATS) and rules.set == 6:
        yield _TOO_FEW_TILES(players=rules.players)
    if rules.hands > rules.set + 1:
        yield _TOO_MANY_HANDS(hands=rules.hands, set=rules.set, most=rules.set + 1)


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
    text = str(value).strip()
    if not (re.fullmatch("[0-9]{1,9}", text) and int(text) <= MOST_POINTS):
        raise _bad(key, value, _A_NUMBER(low=int(key == "target"), high=MOST_POINTS))
    return int(text)


def _bad(key: str, value: object, wanted: Message) -> Refusal:
    return Refusal(_BAD_VALUE(key=key, value=quoted(value), wanted=wanted))
