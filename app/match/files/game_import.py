"""Read a hand's or a match's record, as a match that is not stored yet."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from tranque.app.match.bodies import Count, FindingId, Name, Options, Points, Reason
from tranque.app.match.evidence import MOST_TILES, Evidence
from tranque.app.match.files.game_record import HAND, MATCH, VERSION
from tranque.app.match.files.hand_record import HandRecord, WrittenTile, parse_json
from tranque.app.match.followed import evidence_without_photo
from tranque.app.schemas import Body
from tranque.app.store.ledger import MOST_EVENTS
from tranque.app.store.schema import EARLIEST, LATEST, stored_date
from tranque.scoring.game.hand import NEEDS_LEFT, Ending, Hand
from tranque.scoring.game.names import of_those_who_play
from tranque.scoring.game.rules import PRESETS, Rules, preset
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.state import Move
from tranque.scoring.match import events
from tranque.scoring.match.allowed import under_other_rules
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Message, Refusal, quoted
from tranque.scoring.review.checks import Opening
from tranque.scoring.review.followed import FollowedHand

MOST_ENTRIES = MOST_EVENTS - 1  # one more may stop the clock
MOST_SECONDS = 10**9

OF_OTHER_GAMES = ("players", "draw", "score_ends", "lowest_wins", "hands", "double_blank")
# The options that a record may leave out where they have their default.
_OPTIONAL = {"opening_pass_mixed", "worth", "streak", *OF_OTHER_GAMES}

M = TypeVar("M", bound=BaseModel)

_NOT_A_RECORD = Message(
    "not_a_record",
    "The file is not the record of a hand or of a match. Export one from a replay or the history.",
    "El archivo no es el registro de una mano ni de una partida."
    " Exporta uno desde una repetición o el historial.",
)
_SEVERAL_HANDS = Message(
    "several_hands",
    "The file holds {count} hands. Import one at a time.",
    "El archivo tiene {count} manos. Impórtalas de una en una.",
)
_NEWER = Message(
    "newer_record",
    "The record is of version {found}, and this Tranque reads version {known}. Upgrade it.",
    "El registro es de la versión {found}, y este Tranque lee la {known}. Actualízalo.",
)
_BAD_FIELD = Message("bad_record", "{field}: {problem}.", "El dato {field} no vale ({problem}).")
_IN_ENTRY = Message("bad_record", "Entry {number}. {problem}", "Apunte {number}. {problem}")
_NO_RESULT = Message(
    "no_result",
    'The tiles do not settle the result, so the record needs its "hand". {doubt}',
    'Las fichas no deciden el resultado, así que al registro le falta "hand". {doubt}',
)
_OTHER_SCORE = Message(
    "other_score",
    'The record\'s "{field}" is {said}, but under its rules it adds up to {counted}.',
    'El registro dice {said} en "{field}", pero con sus reglas suma {counted}.',
)
_NO_SUCH_HAND = Message(
    "bad_record", '"cites" names no hand of this match.', '"cites" no señala ninguna mano.'
)


class _Result(Body):
    winner: Side | None
    pips: Count
    ending: Ending = "domino"
    capicua: bool = False
    chuchazo: bool = False
    touched: bool = False
    leader: Seat | None = None
    compared: tuple[Count, Count] | None = None


class _Played(BaseModel):
    hand: _Result | None = None
    pooled: Annotated[list[WrittenTile], Field(max_length=MOST_TILES)] = []


class _Heading(BaseModel):
    started_at: Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)] | None = None
    rules: Name | None = None
    options: Options = {}
    names: dict[Side, Name] = {}


class _HandFile(_Heading):
    opening: Opening = Opening()
    premio: Count = 0
    points: Points | None = None


class _MatchFile(_Heading):
    score: dict[Side, int] | None = None
    entries: Annotated[list[dict[str, Any]], Field(max_length=MOST_ENTRIES)]


class _Timed(BaseModel):
    type: Literal[
        "hand",
        "left",
        "ends",
        "pass",
        "adjustment",
        "infraction",
        "redeal",
        "opener",
        "time",
        "ruling",
        "open",
    ]
    time: Annotated[float, Field(ge=-MOST_SECONDS, le=MOST_SECONDS)] = 0
    by_camera: bool = False


class _Cited(Body):
    hand: Count
    finding: FindingId


class _Left(BaseModel):
    number: Count
    side: Side
    pips: Count


class _Ends(BaseModel):
    side: Side
    points: Points


class _Pass(BaseModel):
    side: Side
    kind: Literal["opening", "all"]
    after_double: bool = True


class _Adjustment(BaseModel):
    side: Side
    points: Points
    reason: Literal["caballeros", "manual", "total"] = "manual"


class _Infraction(BaseModel):
    seat: Seat
    offence: events.Offence
    cites: _Cited | None = None


class _Redeal(BaseModel):
    seat: Seat | None = None
    reason: events.RedealReason | None = None


class _Opener(BaseModel):
    opener: Side


class _Ruling(BaseModel):
    reason: Reason
    side: Side | None = None
    points: Points = 0
    after_the_end: bool = False
    cites: _Cited | None = None


class _Open(BaseModel):
    kind: events.Kind
    proposal: Literal[""] = ""
    stopped: Literal[True] = True


_EVENTS: dict[str, tuple[type[BaseModel], type[Event]]] = {
    "left": (_Left, events.PipsLeft),
    "ends": (_Ends, events.EndsScored),
    "pass": (_Pass, events.PassBonus),
    "adjustment": (_Adjustment, events.Adjusted),
    "infraction": (_Infraction, events.Infraction),
    "redeal": (_Redeal, events.Redealt),
    "opener": (_Opener, events.OpenerNamed),
    "ruling": (_Ruling, events.Ruled),
    "open": (_Open, events.LeftOpen),
}


@dataclass(frozen=True)
class Imported:
    """A single hand comes as a match of that one hand."""

    preset: str
    started_at: str | None
    match: Match
    single_hand: bool


def parse_record(content: bytes, rules_name: str | None = None) -> Imported:
    """`rules_name` is a preset for a record that names none, such as `tranque replay` gives."""
    value = parse_json(content)
    if isinstance(value, list):
        hands = [one for one in value if isinstance(one, dict) and "moves" in one]
        if len(hands) > 1:
            raise Refusal(_SEVERAL_HANDS(count=len(hands)))
        value = hands[0] if hands else None
    if not isinstance(value, dict):
        raise Refusal(_NOT_A_RECORD)
    name = value.get("format", HAND if "moves" in value else None)
    if name not in (HAND, MATCH):
        raise Refusal(_NOT_A_RECORD)
    if value.get("version", VERSION) != VERSION:
        raise Refusal(_NEWER(found=quoted(value["version"]), known=VERSION))
    return _match(value, rules_name) if name == MATCH else _hand(value, rules_name)


def _hand(value: dict[str, Any], rules_name: str | None) -> Imported:
    file = _valid(_HandFile, value)
    tiles = (move.tile for move in HandRecord.of(value).moves if move.tile)
    likely = "cubano" if any(max(tile) > PRESETS["parejas"].set for tile in tiles) else "parejas"
    name, rules = _rules(file, rules_name or likely)
    premios = [file.premio] if file.premio else []
    rules = rules.with_options({"premios": premios, "first_opener": file.opening.rule})
    written: list[Event] = [events.OpenerNamed(file.opening.side)] if file.opening.side else []
    written.append(_hand_played(value, rules))
    log = [Entry(n, under_other_rules(event, rules)) for n, event in enumerate(written, 1)]
    imported = _imported(file, name, Match(rules, _names(file, rules), log), single_hand=True)
    if file.points not in (None, points := imported.match.hands[0].points):
        raise Refusal(_OTHER_SCORE(field="points", said=file.points, counted=points))
    return imported


def _match(value: dict[str, Any], rules_name: str | None) -> Imported:
    file = _valid(_MatchFile, value)
    name, rules = _rules(file, rules_name or "parejas")
    hands = {n for n, entry in enumerate(file.entries, 1) if entry.get("type") == "hand"}
    log = []
    for number, entry in enumerate(file.entries, 1):
        try:
            timed = _valid(_Timed, entry)
            event = under_other_rules(_event(timed.type, entry, rules, hands), rules)
        except Refusal as refusal:
            raise Refusal(_IN_ENTRY(number=number, problem=refusal.message)) from refusal
        log.append(Entry(number, event, timed.time, Stamp(events.CAMERA * timed.by_camera)))
    match = Match(rules, _names(file, rules), log)
    if file.score not in (None, match.score):
        said, counted = (quoted(dict(one or {})) for one in (file.score, match.score))
        raise Refusal(_OTHER_SCORE(field="score", said=said, counted=counted))
    return _imported(file, name, match, single_hand=False)


def _event(kind: str, entry: dict[str, Any], rules: Rules, hands: set[int]) -> Event:
    if kind == "hand":
        return _hand_played(entry, rules)
    if kind == "time":
        return events.TimeCalled()
    model, event = _EVENTS[kind]
    facts = dict(_valid(model, entry))
    if cited := facts.get("cites"):
        if cited.hand not in hands:
            raise Refusal(_NO_SUCH_HAND)
        facts["cites"] = events.Cited(**dict(cited))
    return event(**facts)


def _hand_played(value: dict[str, Any], rules: Rules) -> events.HandPlayed:
    if rules.lowest_wins:
        raise Refusal(NEEDS_LEFT)
    played = _valid(_Played, value)
    hand = Hand(**dict(played.hand)) if played.hand else None
    if hand and "moves" not in value:
        return events.HandPlayed(hand)
    record = HandRecord.of(value)
    moves = [Move(**dict(move)) for move in record.moves]
    hands = {seat: tiles for seat, tiles in record.hands.items() if tiles is not None}
    followed = FollowedHand(moves, hands, played.pooled, record.unseen_tiles)
    # With its result, a hand comes back as it was entered, even if a tile in it was misread.
    if not (hand and followed.plays):
        record.checked(rules)
        result = followed.scored(rules)
        if result.doubts or not result.hand:
            raise Refusal(_NO_RESULT(doubt=result.doubts[0].message))
        hand = result.hand
    evidence = _valid(Evidence, evidence_without_photo(followed))
    return events.HandPlayed(hand, evidence.model_dump(mode="json"))


def _rules(file: _Heading, otherwise: str) -> tuple[str, Rules]:
    """House rules come whole in `options`. Their name is unknown here, or is now a preset's."""
    name = file.rules or otherwise
    whole = file.options.keys() >= Rules().as_options().keys() - _OPTIONAL
    base = Rules() if whole or (file.options and name not in PRESETS) else preset(name)
    return name, base.with_options(file.options)


def _names(file: _Heading, rules: Rules) -> dict[Side, str]:
    return of_those_who_play({side: name for side, name in file.names.items() if name}, rules)


def _imported(file: _Heading, name: str, match: Match, single_hand: bool) -> Imported:
    started_at = stored_date(file.started_at.isoformat()) if file.started_at else None
    return Imported(name, started_at, match, single_hand)


def _valid(model: type[M], value: dict[str, Any]) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = quoted(".".join(map(str, first["loc"][:3])))
        raise Refusal(_BAD_FIELD(field=field, problem=first["msg"])) from error
