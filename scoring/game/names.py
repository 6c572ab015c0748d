"""What to call a pair or a player."""

import re
import unicodedata
from collections.abc import Mapping

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import ALL_SEATS, PAIRS, Side, players_of
from tranque.scoring.messages import Message, side_name

LONGEST_NAME = 40

Names = Mapping[Side, str]

_PLAYER = Message("player", "Player {number}", "Jugador {number}")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NONCHARACTERS = "".join(rf"\U{plane:04x}fffe\U{plane:04x}ffff" for plane in range(17))
# Soft hyphens, direction marks, zero-width spaces, fillers, and code points that are no character.
_UNWANTED = re.compile(
    r"[\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0"
    rf"\ud800-\udfff\ufdd0-\ufdef\ufff9-\ufffc{_NONCHARACTERS}]"
)
# Joiners, variation selectors and tags are unseen too, but emoji and some scripts need them.
_JOINERS = re.compile(r"[\u034f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]")


def tidy_name(text: str) -> str:
    """One line, without what cannot be seen, turns the text around, or breaks an XML file."""
    line = " ".join(_UNWANTED.sub("", _CONTROLS.sub(" ", text)).split())
    return unicodedata.normalize("NFC", line) if _JOINERS.sub("", line).strip() else ""


def name_key(name: str) -> str:
    """Names that differ only in letter case, spacing, quotes or unseen marks are one name."""
    visible = tidy_name(_JOINERS.sub("", name))
    quotes = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}
    plain = unicodedata.normalize("NFKC", visible).translate(quotes)
    return " ".join(plain.casefold().split())


def two_players(pair: str) -> tuple[str, str] | None:
    """Of a pair written as "Ana / Luis", "Ana y Luis" or the like. The plainest mark decides."""
    for mark in ("/", "[&+]", " (?:y|e|and) ", " [-\u2013] ", "[,;]"):
        halves = [half.strip() for half in re.split(mark, pair, flags=re.IGNORECASE)]
        if len(halves) > 1:
            return (halves[0], halves[1]) if len(halves) == 2 and all(halves) else None
    return None


def of_those_who_play(names: Names, rules: Rules) -> dict[Side, str]:
    """A name left in a seat that does not play would be ranked as a loser."""
    return {side: name for side, name in names.items() if side in (*PAIRS, *rules.all_seats)}


def seated_twice(names: Names) -> list[str]:
    """The players' names that an earlier seat has too."""
    keys = [name_key(names.get(seat, "")) for seat in ALL_SEATS]
    return [names[ALL_SEATS[n]] for n, key in enumerate(keys) if key and key in keys[:n]]


def given_name(side: Side, names: Names) -> str | None:
    """The side's own name, or else its players' if all of them have one."""
    players = [names.get(seat, "") for seat in players_of(side)]
    return names.get(side) or (" / ".join(players) if all(players) else None)


def name_of(side: Side, names: Names, rules: Rules | None = None) -> Message:
    """Where the lowest total wins by `rules`, a player with no name has a number, not a seat."""
    if name := given_name(side, names):
        return Message(side, name, name)
    if rules and rules.lowest_wins and side in rules.all_sides:
        return _PLAYER(number=rules.all_sides.index(side) + 1)
    return side_name(side)
