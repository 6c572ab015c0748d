"""A club's own record of its matches: a date, four players and two totals on each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from tranque.app.spreadsheets import dates, scores
from tranque.app.spreadsheets.scores import POINTS, number_in, of_each_side
from tranque.app.spreadsheets.sheets import Headers, Row, Sheet, folded, read_sheets
from tranque.scoring.game.names import LONGEST_NAME, name_key, two_players
from tranque.scoring.messages import Message, Refusal, quoted

MOST_MATCHES = 5000

_PLAYERS = ("1_a", "2_a", "1_b", "2_b")
_PLAYER_WORDS = ("jugador", "player", "jugadora", "j")
_PARTNER_WORDS = ("compañero", "compañera", "partner")
_PAIR_WORDS = ("pair", "pareja", "equipo", "team")


def _names_of(seat: str) -> list[str]:
    """As in "a1", "Jugador A1", "Pareja A jugador 1", "Jugador 3" or "Compañero B"."""
    number, letter = seat.split("_")
    sides = [f"{pair} {mark}" for pair in _PAIR_WORDS for mark in (letter, "ab".index(letter) + 1)]
    marks = (letter + number, number + letter, _PLAYERS.index(seat) + 1)
    return [
        letter + number,
        letter.upper() + number,
        *(f"{word} {mark}" for word in _PLAYER_WORDS for mark in marks),
        *(f"{word} {letter}" for word in (_PLAYER_WORDS if number == "1" else _PARTNER_WORDS)),
        *(f"{side} {word} {number}" for side in sides for word in (*_PLAYER_WORDS, "")),
        *(f"{word} {number} {side}" for side in sides for word in _PLAYER_WORDS),
    ]


_HEADERS = Headers(
    {
        "date": ("date", "fecha", "fecha y hora", "date and time", "datetime", "played at"),
        "time": ("time", "hora"),
        **{seat: _names_of(seat) for seat in _PLAYERS},
        **of_each_side("pair", *_PAIR_WORDS),
        **of_each_side(
            "points",
            *scores.POINTS_WORDS,
            "total",
            *(f"{points} {pair}" for points in scores.POINTS_WORDS for pair in _PAIR_WORDS),
        ),
        "score": scores.SCORE_WORDS,
        "winner": ("winner", "ganador", "ganadora", "ganadores", "pareja ganadora"),
    },
    needed=["date", *_PLAYERS, *POINTS],
    repeated={
        _PLAYERS: (
            *(f"{word}{n}" for word in _PLAYER_WORDS for n in ("", 1, 2)),
            *_PARTNER_WORDS,
        ),
        ("pair_a", "pair_b"): _PAIR_WORDS,
        POINTS: scores.POINTS_WORDS,
        ("date",): ("día", "day"),
    },
    instead={POINTS: ["score"], _PLAYERS[:2]: ["pair_a"], _PLAYERS[2:]: ["pair_b"]},
)

_NO_MATCHES = Message("no_matches", "No match is listed.", "No hay ninguna partida en la lista.")
_TOO_MANY = Message(
    "too_many_matches",
    "One import takes {most} matches at most. Split the file, by year for example.",
    "Cada importación admite {most} partidas. Divide el archivo, por ejemplo por años.",
)(most=MOST_MATCHES)
_NO_PLAYER = Message("no_name", "a player is missing.", "falta un jugador.")
_LONG_NAME = Message(
    "long_name",
    "{name} is longer than {most} characters.",
    "{name} tiene más de {most} caracteres.",
)
_TWO_PLAYERS = Message("", "two players, such as Ana / Luis", "dos jugadores, como Ana / Luis")
_NO_WINNER = Message(
    "need_winner",
    "{first} to {second} does not say who won. Correct the totals, or delete the row.",
    "{first} a {second} no dice quién ganó. Corrige los totales, o borra la fila.",
)
_WINNER_BEHIND = Message(
    "winner_behind",
    "{name} is the winner, with fewer points. The higher total wins, so correct one or the other.",
    "{name} figura como ganador, con menos puntos. Gana el total más alto: corrige uno u otro.",
)


@dataclass(frozen=True)
class PastMatch:
    """`players` are side A's two and then side B's. `when` is naive unless the sheet has a zone."""

    row: Row
    when: datetime
    players: tuple[str, ...]
    points: tuple[int, int]


def past_matches(content: bytes, order: dates.DateOrder | None = None) -> list[PastMatch]:
    """In the order of the sheets and their rows."""
    rows = list(_rows(read_sheets(content, _HEADERS)))
    if not 0 < len(rows) <= MOST_MATCHES:
        raise Refusal(_TOO_MANY if rows else _NO_MATCHES)
    return [_match(*one) for one in zip(rows, dates.moments(rows, order), strict=True)]


def _rows(sheets: Sequence[Sheet]) -> Iterator[Row]:
    """No sheet that has most of the columns is passed over. An empty date is the one above."""
    nearest = min((sheet.missing for sheet in sheets), key=len, default=_HEADERS.needed)
    if nearest:
        raise Refusal(_HEADERS.missing(nearest))
    for sheet in sheets:
        if sheet.grid.hidden and not sheet.missing:
            raise sheet.hidden_refusal()
        if not sheet.grid.hidden and 0 < len(sheet.missing) <= len(_PLAYERS):
            raise sheet.refusal(_HEADERS.missing(sheet.missing))
        day = ""
        for row in () if sheet.missing else map(scores.with_points, sheet.rows()):
            day = row["date"] or day
            if any(cell for column, cell in row.cells.items() if column != "date"):
                yield replace(row, cells={**row.cells, "date": day})


def _match(row: Row, when: datetime) -> PastMatch:
    players = (*_side(row, "a"), *_side(row, "b"))
    for name in players:
        if not name.strip("-?"):
            raise row.refusal(_NO_PLAYER)
        if len(name) > LONGEST_NAME:
            raise row.refusal(_LONG_NAME(name=quoted(name), most=LONGEST_NAME))
    first, second = (number_in(row, column) for column in POINTS)
    if first == second or max(first, second) <= 0:
        raise row.refusal(_NO_WINNER(first=first, second=second))
    if _names_a_side(row, "a" if first < second else "b"):
        raise row.refusal(_WINNER_BEHIND(name=quoted(row["winner"])))
    return PastMatch(row, when, players, (first, second))


def _side(row: Row, letter: str) -> tuple[str, str]:
    if any(apart := (row[f"1_{letter}"], row[f"2_{letter}"])) or not row[f"pair_{letter}"]:
        return apart
    if not (both := two_players(row[f"pair_{letter}"])):
        raise scores.bad_cell(row, f"pair_{letter}", _TWO_PLAYERS)
    return both


def _names_a_side(row: Row, letter: str) -> bool:
    """Whether the row's `winner` is that side: by its letter, its name or its players."""
    if not (winner := row["winner"]):
        return False
    if set(map(name_key, two_players(winner) or [winner])) <= set(
        map(name_key, _side(row, letter))
    ):
        return True
    marks = (letter, "ab".index(letter) + 1)
    names = [f"{word}{mark}" for word in ("", *_PAIR_WORDS) for mark in marks]
    is_a_player = name_key(winner) in map(name_key, (*_side(row, "a"), *_side(row, "b")))
    return not is_a_player and folded(winner) in (*names, folded(row[f"pair_{letter}"]) or None)
