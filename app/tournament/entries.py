"""The pairs and the results in an organiser's spreadsheet."""

import re
from collections.abc import Sequence

from tranque.app.tournament.sheets import Row, folded, read_sheet
from tranque.scoring.messages import Message, Refusal, quoted
from tranque.scoring.names import LONGEST_NAME
from tranque.scoring.standings import Meeting, Outcome, Status
from tranque.scoring.swiss import MOST_PAIRS
from tranque.scoring.tournament import Pair, name_key

# The second name of each column is the Spanish one that a refusal suggests.
_PAIRS = {
    "pair": (
        "pair",
        "pareja",
        "pairs",
        "parejas",
        "team",
        "equipo",
        "pair name",
        "nombre de la pareja",
    ),
    "active": ("active", "activa", "activo", "activas"),
    **{f"player_{n}": (f"player {n}", f"jugador {n}", f"jugadora {n}") for n in "12"},
}
_RESULTS = {
    "round": ("round", "ronda", "vuelta", "jornada"),
    **{
        f"{column}_{letter}": [f"{name}_{mark}" for mark in (letter, number) for name in names]
        for column, names in (
            ("pair", ("pair", "pareja", "equipo")),
            ("points", ("points", "puntos", "tantos")),
        )
        for letter, number in ("a1", "b2")
    },
    "winner": ("winner", "ganador", "ganadora", "ganadores", "pareja ganadora"),
    "status": ("status", "estado", "estatus"),
}
_YES = {"", "yes", "y", "true", "1", "si", "s", "verdadero", "active", "activa", "activo"}
_NO = {
    "no",
    "n",
    "false",
    "0",
    "falso",
    "inactive",
    "inactiva",
    "inactivo",
    "withdrawn",
    "retirada",
}
_WORDS: dict[Status, str] = {
    "played": "played ok normal jugada jugado bye descanso descansa",
    "no-show": "noshow absent ausente ausencia nosepresento nopresentada incomparecencia",
    "forfeit": "forfeit forfeited forfait abandono descalificada descalificado descalificacion",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split()}
_BYE = {"", "bye", "descansa", "descanso", "libre"}
_NEITHER = {"neither", "none", "nobody", "ninguna", "ninguno", "nadie"}

_NO_NAME = Message("no_name", "the pair has no name.", "falta el nombre de la pareja.")
_LONG_NAME = Message(
    "long_name",
    "{name} is longer than {most} characters.",
    "{name} tiene más de {most} caracteres.",
)
DOUBLED = Message("pair_twice", "{name} is entered twice.", "{name} está inscrita dos veces.")
TOO_MANY_PAIRS = Message(
    "too_many_pairs", "A tournament takes {most} pairs at most.", "Un torneo admite {most} parejas."
)(most=MOST_PAIRS)
_NO_PAIRS = Message("no_pairs", "No pair is listed.", "No hay ninguna pareja en la lista.")
_NOT_ONE_OF = Message(
    "bad_cell",
    "{column} is {cell}, and must be {wanted}.",
    "{column} dice {cell}, y debe ser {wanted}.",
)
_YES_OR_NO = Message("", "yes or no", "sí o no")
_A_NUMBER = Message(
    "", "a whole number of up to four digits", "un número entero de hasta cuatro cifras"
)
_A_STATUS = Message("", "no-show, forfeit or empty", "ausente, abandono o nada")
_A_RIVAL = Message("", "one of the row's two pairs", "una de las dos parejas de la fila")
_UNKNOWN = Message("unknown_pair", "{name} is not among the pairs.", "{name} no está inscrita.")
_PLAYS_TWICE = Message(
    "plays_twice",
    "{name} is twice in round {round}; see row {earlier}.",
    "{name} aparece dos veces en la ronda {round}; mira la fila {earlier}.",
)
NEEDS_WINNER = Message(
    "need_winner",
    "the points do not say who won: name the winner.",
    "los puntos no dicen quién ganó: indica el ganador.",
)
_BYE_WITH_RIVAL = Message(
    "missing_rival", "pair_b is empty, but has points.", "falta la pareja B, pero tiene puntos."
)


def read_pairs(content: bytes) -> list[Pair]:
    return _pairs(read_sheet(content, _PAIRS, ["pair"]))


def pasted_pairs(text: str) -> list[Pair]:
    """A pair a line. Its players may follow, after tabs or semicolons."""
    lines = (
        [" ".join(cell.split()) for cell in re.split("[\t;]", line)] for line in text.splitlines()
    )
    columns = ("pair", "player_1", "player_2")
    rows = [
        Row(n, dict(zip(columns, cells, strict=False)))
        for n, cells in enumerate(lines, 1)
        if any(cells)
    ]
    has_header = rows and folded(rows[0]["pair"]) in ("pair", "pareja")
    return read_pairs(text.encode()) if has_header else _pairs(rows)


def _pairs(rows: Sequence[Row]) -> list[Pair]:
    pairs: dict[str, Pair] = {}
    for row in rows:
        name, players = row["pair"], tuple(filter(None, (row["player_1"], row["player_2"])))
        if not name:
            raise row.refusal(_NO_NAME)
        for one in (name, *players):
            if len(one) > LONGEST_NAME:
                raise row.refusal(_LONG_NAME(name=quoted(one), most=LONGEST_NAME))
        if name_key(name) in pairs:
            raise row.refusal(DOUBLED(name=quoted(name)))
        active = folded(row["active"])
        if active not in _YES | _NO or (row["active"] and not active):
            raise _bad_cell(row, "active", _YES_OR_NO)
        pairs[name_key(name)] = Pair(name, players, active in _YES)
    if not 0 < len(pairs) <= MOST_PAIRS:
        raise Refusal(TOO_MANY_PAIRS if pairs else _NO_PAIRS)
    return list(pairs.values())


def read_results(content: bytes, pairs: Sequence[Pair]) -> list[tuple[int, Meeting]]:
    """Each meeting, after the number of its round."""
    known = {name_key(pair.name): index for index, pair in enumerate(pairs)}
    rows: dict[tuple[int, int], int] = {}
    results = []
    for row in read_sheet(content, _RESULTS, ["round", "pair_a", "pair_b", "points_a", "points_b"]):
        number = _number(row, "round", r"(?:r|round|ronda)? ?([0-9]{1,3})")
        is_bye = folded(row["pair_b"]) in _BYE and name_key(row["pair_b"]) not in known
        seated = []
        for name in (
            [row["pair_a"]]
            if is_bye and not _is_name(row["pair_b"])
            else [row["pair_a"], row["pair_b"]]
        ):
            if name_key(name) not in known:
                raise row.refusal(_UNKNOWN(name=quoted(name)) if name else _NO_NAME)
            seated.append(known[name_key(name)])
            if earlier := rows.get((number, seated[-1])):
                raise row.refusal(_PLAYS_TWICE(name=quoted(name), round=number, earlier=earlier))
            rows[number, seated[-1]] = row.number
        if len(seated) == 1 and row["points_b"].strip("-0.,"):
            raise row.refusal(_BYE_WITH_RIVAL)
        meeting = Meeting(seated[0], seated[1], _outcome(row)) if seated[1:] else Meeting(seated[0])
        results.append((number, meeting))
    return results


def _is_name(cell: str) -> bool:
    """Any script or signs make a name, but a dash stands for nobody."""
    return not folded(cell) and bool(cell.strip("-\u2013\u2014"))


def _outcome(row: Row) -> Outcome:
    status = _STATUSES.get(folded(row["status"]) or "played")
    if status is None:
        raise _bad_cell(row, "status", _A_STATUS)
    first, second = (
        _number(row, column, r"([-+]?[0-9]{1,4})") if row[column] or status == "played" else 0
        for column in ("points_a", "points_b")
    )
    named = name_key(row["winner"])
    for names in ((row["pair_a"], row["pair_b"]), ("a", "b")):
        if named in (keys := [name_key(name) for name in names]):
            return Outcome((first, second), keys.index(named), status)
    if status == "no-show" and named in _NEITHER:
        return Outcome((0, 0), None, status)
    if named:
        raise _bad_cell(row, "winner", _A_RIVAL)
    # After a forfeit the offenders have 0, so only a positive score against 0 shows who won.
    if first == second or (status != "played" and min(first, second) != 0):
        raise row.refusal(NEEDS_WINNER)
    return Outcome((first, second), int(second > first), status)


def _number(row: Row, column: str, pattern: str) -> int:
    written = row[column].casefold().translate({0x2212: "-", 0x2013: "-"})
    if found := re.fullmatch(f"{pattern}(?:[.,]00?)?", written):
        return int(found[1])
    raise _bad_cell(row, column, _A_NUMBER)


def _bad_cell(row: Row, column: str, wanted: Message) -> Refusal:
    return row.refusal(_NOT_ONE_OF(column=column, cell=quoted(row[column]), wanted=wanted))
